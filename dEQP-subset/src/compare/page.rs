//! The HTML page. Whatever is not a literal of this file passes through [`text`].

use std::fmt::{Display, Write};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use bevel::Stage;

use super::picture;
use super::sources::{Pair, Shader};
use crate::differential::{Drawn, Finding};
use crate::glsl::Type;
use crate::interface::Interface;
use crate::metal::Settings;
use crate::report::{Outcome, Totals, without_listings};

const HEAD: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src 'self' file:; style-src 'unsafe-inline'">
<title>Bevel beside Mesa</title>"#;

/// Pictures are written as each program ends, so a long run holds only the text.
pub struct Page {
    folder: PathBuf,
    contents: String,
    sections: String,
    programs: usize,
}

impl Page {
    pub fn new(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder).with_context(|| format!("cannot write {}", folder.display()))?;
        let (contents, sections) = Default::default();
        Ok(Self { folder: folder.to_owned(), contents, sections, programs: 0 })
    }

    pub fn add(&mut self, pair: &Pair, finding: &Finding) -> Result<()> {
        self.programs += 1;
        let (number, name, result) = (self.programs, text(&pair.name), finding.result(""));
        let (class, verdict) = match (&result.outcome, &result.proviso) {
            (Outcome::Passed, None) => ("equal", "Equal".to_owned()),
            (Outcome::Passed, Some(proviso)) => {
                ("open", format!("Differs as written, and is {proviso}"))
            }
            (Outcome::Failed { reason, .. }, _) => ("failed", format!("Failed: {reason}")),
            (Outcome::Skipped { reason }, _) => ("open", format!("Not compared: {reason}")),
        };
        let verdict = format!(r#"<span class="{class}">{}</span>"#, text(verdict));
        writeln!(self.contents, r##"<tr><td><a href="#p{number}">{name}</a><td>{verdict}"##)?;
        writeln!(self.sections, r#"<section id="p{number}"><h2>{name}</h2><p>{verdict}"#)?;

        let as_written = &finding.as_written;
        match &as_written.outcome {
            Outcome::Failed { detail, .. } => {
                writeln!(self.sections, "<pre>{}</pre>", text(without_listings(detail)))?
            }
            _ if as_written.draws.is_empty() => {}
            _ => writeln!(self.sections, "<p>{}.", text(as_written.tally()))?,
        }
        // Reversed, since the last of equals is the greatest.
        let worst = as_written.draws.iter().rev().max_by_key(|draw| draw.tally.differences.len());
        if let (Some(draw), Some(translation)) = (worst, &as_written.translation) {
            self.pictures(draw)?;
            self.uniforms(draw, &translation.reflection().into())?;
        }
        for (stage, shader) in [(Stage::Fragment, &pair.fragment), (Stage::Vertex, &pair.vertex)] {
            let mut stages = as_written.translation.iter().flat_map(|it| it.stages());
            self.listings(
                stage,
                shader,
                stages.find(|msl| msl.stage() == stage).map(|msl| msl.text()),
            )?;
        }
        Ok(writeln!(self.sections, "</section>")?)
    }

    fn pictures(&mut self, draw: &Drawn) -> Result<()> {
        let attachments = draw.on_mesa.colors.iter().zip(&draw.on_metal.colors);
        for (location, (on_mesa, on_metal)) in attachments.enumerate() {
            let files = ["mesa", "msl", "difference"]
                .map(|it| format!("{}-{location}-{it}.png", self.programs));
            let paths = files.each_ref().map(|file| self.folder.join(file));
            picture::write_attachment(&paths[0], on_mesa)?;
            picture::write_attachment(&paths[1], on_metal)?;
            picture::write_differences(&paths[2], on_mesa.size, location, &draw.tally)?;
            let captions =
                ["GLSL on Mesa", "MSL in the simulator", "Orange differs, blue is left out"];
            writeln!(self.sections, r#"<h3>Output {location}</h3><div class="pictures">"#)?;
            for (file, caption) in files.iter().zip(captions) {
                writeln!(
                    self.sections,
                    r#"<figure><img src="{file}" alt="{caption}"><figcaption>{caption}</figcaption></figure>"#
                )?;
            }
            writeln!(self.sections, "</div>")?;
        }
        Ok(())
    }

    fn uniforms(&mut self, draw: &Drawn, interface: &Interface) -> Result<()> {
        let lines = interface.uniforms.iter().filter_map(|uniform| {
            let (ty, words) =
                (Type::from_gl(uniform.gl_type)?, draw.job.uniforms.get(&uniform.name)?);
            let values: Vec<f64> = words.iter().map(|&word| ty.scalar.decode(word)).collect();
            let elements: Vec<_> = values.chunks(ty.components()).map(|it| ty.show(it)).collect();
            Some(format!("{} = {}\n", uniform.name, elements.join(", ")))
        });
        let lines = text(lines.collect::<String>());
        if !lines.is_empty() {
            writeln!(
                self.sections,
                "<details><summary>The uniforms of this draw</summary><pre>{lines}</pre></details>"
            )?;
        }
        Ok(())
    }

    fn listings(&mut self, stage: Stage, shader: &Shader, msl: Option<&str>) -> Result<()> {
        let (open, origin) = match &shader.path {
            Some(path) => (" open", text(path.display())),
            None => ("", "written for this comparison".to_owned()),
        };
        writeln!(
            self.sections,
            r#"<details{open}><summary>The {stage} shader, {origin}</summary><div class="listings">"#
        )?;
        for listing in [Some(&*shader.text), msl].into_iter().flatten() {
            let lines = listing.lines().map(|line| format!("<span>{}</span>\n", text(line)));
            writeln!(self.sections, "<pre>{}</pre>", lines.collect::<String>())?;
        }
        Ok(writeln!(self.sections, "</div></details>")?)
    }

    pub fn finish(self, totals: Totals, settings: &Settings) -> Result<PathBuf> {
        let Self { folder, contents, sections, .. } = self;
        let skipped = settings.skip_pass.iter().map(|pass| format!(", without the pass {pass}"));
        let target = format!(
            "MSL {} for {}{}",
            settings.msl_version,
            settings.platform,
            skipped.collect::<String>()
        );
        let html = format!(
            "{HEAD}\n<style>\n{}</style>\n<h1>Bevel beside Mesa</h1>\n\
             <p>{totals}. {}. The MSL ran in a simulator on the CPU, not on Apple hardware.\n\
             <table>\n{contents}</table>\n{sections}</html>\n",
            include_str!("page.css"),
            text(target),
        );
        let path = folder.join("index.html");
        fs::write(&path, html).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }
}

fn text(content: impl Display) -> String {
    let is_hidden = |c: char| c.is_control() && c != '\n' && c != '\t';
    quick_xml::escape::escape(content.to_string().replace(is_hidden, "\u{fffd}")).into_owned()
}
