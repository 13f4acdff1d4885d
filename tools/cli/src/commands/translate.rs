//! `bevel translate`.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Result, ensure};
use bevel::Translation;

use super::bindings::HostFiles;
use super::each::each_shader;
use super::{dumps, generated, reflection_json};
use crate::args::TranslateArgs;
use crate::entry_points::check_entry_points;
use crate::files::{
    Claims, Destination, Found, Input, Place, check_sources_survive, find_inputs, make_rule,
    without_stage, write_all,
};
use crate::report::{Report, Reporter, Status};
use crate::settings::Settings;

/// A shader, and where its outputs go.
struct Job<'a> {
    input: &'a Input,
    msl: Option<Place>,
    reflection: Option<Place>,
    depfile: Option<Place>,
    host: &'a HostFiles,
    /// Kept for the bindings.
    translation: OnceLock<Translation>,
}

pub fn translate(args: &TranslateArgs, reporter: &mut Reporter) -> Result<()> {
    let settings = Settings::new(&args.options, Some(&args.dumps))?;
    let mut found = find_inputs(&args.inputs)?;
    found.shaders.iter_mut().try_for_each(|input| input.start_at(args.root.as_deref()))?;
    let host = HostFiles::new(&args.host)?;
    let jobs = plan(args, &found, &host)?;
    check_places(&jobs, &settings, &host)?;
    reporter.show(check_entry_points(&found.shaders, &args.options.metal.entry_point)?);
    let read = each_shader("translated", &found, &settings, reporter, |index, report| {
        jobs[index].run(&settings, report)
    });
    write_bindings(&jobs, &host, &read, reporter)?;
    write_depfiles(&jobs, read, &settings, reporter)
}

fn plan<'a>(
    args: &'a TranslateArgs,
    found: &'a Found,
    host: &'a HostFiles,
) -> Result<Vec<Job<'a>>> {
    let destination = |path: &'a Option<PathBuf>, option, other| match path {
        Some(path) if found.is_many => Destination::folder(path, option).map(Some),
        path => Ok(path.as_deref().map(|path| Destination::beside(path, &[other]))),
    };
    let mut msl = destination(&args.output, "-o", args.reflect.as_deref().map(Destination::new))?;
    let reflection = destination(&args.reflect, "--reflect", msl)?;
    let depfile = args.depfile.as_deref().map(|path| Destination::beside(path, &[msl, reflection]));
    ensure!(
        depfile.is_none() || matches!(msl, Some(Destination::File(_) | Destination::Folder(_))),
        "--depfile needs -o, to name what depends on the sources"
    );
    let has_other_work = args.dumps.any() || host.are_wanted();
    if msl.is_none() && !has_other_work && !matches!(reflection, Some(Destination::Stdout)) {
        ensure!(!found.is_many, "to translate a folder or several shaders, name a folder with -o");
        msl = Some(Destination::Stdout);
    }
    let job = |input: &'a Input| {
        let place =
            |to: Option<Destination>, extension| Some(to?.place(&input.relative, extension));
        let (msl, reflection) = (place(msl, "metal"), place(reflection, "json"));
        Job {
            input,
            msl,
            reflection,
            depfile: place(depfile, "d"),
            host,
            translation: OnceLock::new(),
        }
    };
    Ok(found.shaders.iter().map(job).collect())
}

fn check_places(jobs: &[Job<'_>], settings: &Settings<'_>, host: &HostFiles) -> Result<()> {
    let mut claims = Claims::default();
    let inputs = jobs.iter().filter_map(|job| job.input.path.as_ref());
    inputs.chain(settings.files()).for_each(|path| claims.input(path));
    host.claim(&mut claims)?;
    let mut last_depfile = None;
    for job in jobs {
        let depfile =
            job.depfile.as_ref().filter(|&place| last_depfile.replace(place) != Some(place));
        let (msl, reflection) = (job.msl.as_ref(), job.reflection.as_ref());
        for (place, what) in [(msl, "MSL"), (reflection, "reflection"), (depfile, "depfile")] {
            if let Some(place) = place {
                claims.output(place, format!("the {what} of {}", job.input.name()))?;
            }
        }
        for place in msl.iter().flat_map(|msl| generated::possible_places(msl, job.input.stage)) {
            claims.output(&place, format!("a generated function of {}", job.input.name()))?;
        }
    }
    Ok(())
}

impl Job<'_> {
    fn run(&self, settings: &Settings<'_>, report: &mut Report) -> Result<()> {
        let shader = settings.compile(self.input, report)?;
        if self.depfile.is_some() {
            // An output without its rule would never be made again.
            self.rule(&report.read, settings)?;
        }
        let Some(shader) = shader else { return Ok(()) };
        settings.check_line_directives(&report.read)?;
        check_sources_survive(self.msl.iter().chain(&self.reflection), &report.read)?;
        if settings.dumps_ast {
            report.stdout += &shader.dump_ast();
        }
        let stage = shader.stage();
        let options = settings.translate_options([(&*self.input.nested, stage)]);
        let program = bevel::link(&[&shader], &settings.options.for_link().separable(true));
        drop(shader);
        let translation = program.and_then(|program| program.into_translation(&options));
        let Some(translation) = report.accept(&self.input.name(), translation) else {
            return Ok(());
        };
        report.stdout.extend(dumps(&translation));
        let json = self.reflection.as_ref().map(|_| reflection_json(&translation)).transpose()?;
        let msl = self.msl.as_ref().zip(translation.msl(stage).map(|msl| msl.text()));
        let added: Vec<_> =
            self.msl.iter().flat_map(|msl| generated::files(msl, &translation)).collect();
        check_sources_survive(added.iter().map(|(place, _)| place), &report.read)?;
        if self.msl == Some(Place::Stdout) && !translation.generated().is_empty() {
            let name = self.input.name();
            report.warn(format!("{name} also needs generated functions, which only -o writes"));
        }
        let outputs: Vec<_> = (msl.into_iter())
            .chain(added.iter().map(|(place, text)| (place, *text)))
            .chain(self.reflection.as_ref().zip(json.as_deref()))
            .collect();
        write_all(&outputs, &mut report.stdout)?;
        if self.host.are_wanted() {
            self.translation.get_or_init(|| translation);
        }
        Ok(())
    }

    fn rule(&self, read: &[PathBuf], settings: &Settings<'_>) -> Result<String> {
        let is_source = |path: &Path| self.input.path.as_deref() == Some(path);
        let outputs = self.msl.iter().chain(&self.reflection).chain(self.host.places());
        make_rule(outputs, read.iter().chain(settings.files()), is_source)
    }
}

/// Unless every shader was translated, the old bindings stay.
fn write_bindings(
    jobs: &[Job<'_>],
    host: &HostFiles,
    read: &[Vec<PathBuf>],
    reporter: &mut Reporter,
) -> Result<()> {
    if !host.are_wanted() || reporter.status() != Status::Success {
        return Ok(());
    }
    check_sources_survive(host.places(), &read.concat())?;
    let named = jobs
        .iter()
        .filter_map(|job| Some((without_stage(&job.input.nested), job.translation.get()?)));
    let (texts, mut report) = (host.texts_of(named)?, Report::default());
    write_all(
        &Vec::from_iter(texts.iter().map(|(place, text)| (*place, &**text))),
        &mut report.stdout,
    )?;
    reporter.show(report);
    Ok(())
}

/// A rejected shader gets its rule too, so that the edit that broke it keeps its output stale.
fn write_depfiles(
    jobs: &[Job<'_>],
    read: Vec<Vec<PathBuf>>,
    settings: &Settings<'_>,
    reporter: &mut Reporter,
) -> Result<()> {
    let mut depfiles: Vec<(&Place, String)> = Vec::new();
    for (job, needed) in jobs.iter().zip(read) {
        let Some(place) = &job.depfile else { continue };
        check_sources_survive([place], &needed)?;
        // The job has failed already if there can be no rule.
        let Ok(rule) = job.rule(&needed, settings) else { continue };
        match depfiles.last_mut() {
            Some((last, rules)) if *last == place => *rules += &rule,
            _ => depfiles.push((place, rule)),
        }
    }
    let mut report = Report::default();
    for (place, rules) in &depfiles {
        write_all(&[(place, rules)], &mut report.stdout)?;
    }
    reporter.show(report);
    Ok(())
}
