//! Finds users' shaders, pairs them, and makes each one text that both sides can compile.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result, bail, ensure};
use bevel::Spec;
use regex::Regex;
use walkdir::WalkDir;

use super::partner;
use crate::browser::Record;

/// The extensions of a vertex shader, and of the fragment shader that goes with it.
const EXTENSIONS: [[&str; 2]; 3] = [["vert", "frag"], ["vs", "fs"], ["vsh", "fsh"]];

const DEEPEST_INCLUDE: usize = 64;
const LONGEST_TEXT: usize = 8 << 20;

#[derive(Debug, clap::Args)]
#[group(id = "text")]
pub struct Arguments {
    /// Define a macro in both stages; repeatable
    #[arg(short = 'D', long, value_name = "NAME[=VALUE]")]
    define: Vec<String>,
    /// A folder to search for #include files; repeatable
    #[arg(short = 'I', long, value_name = "DIR")]
    include_dir: Vec<PathBuf>,
}

pub struct Shader {
    /// `None` if the harness wrote it.
    pub path: Option<PathBuf>,
    pub text: String,
}

pub struct Pair {
    pub name: String,
    pub vertex: Shader,
    pub fragment: Shader,
}

impl Pair {
    /// A record's name seeds its inputs, which must not depend on how a path is spelt.
    pub fn record(&self, seed: u64) -> Record {
        Record::linking(seed.to_string(), Spec::Gles, &self.vertex.text, &self.fragment.text)
    }
}

pub fn find(paths: &[PathBuf], arguments: &Arguments) -> Result<Vec<Pair>> {
    let (mut pairs, mut seen) = (Vec::new(), HashSet::new());
    for entry in paths.iter().flat_map(|path| WalkDir::new(path).sort_by_file_name()) {
        let entry = entry?;
        let file = entry.path();
        match pair_of(file) {
            _ if file.is_dir() => {}
            Some(files) => {
                let whole = file.canonicalize().with_context(|| cannot_read(file))?;
                if seen.insert(whole.with_file_name(files[0].file_name().unwrap_or_default())) {
                    pairs.push(pair(file, files, arguments)?);
                }
            }
            None if entry.depth() == 0 => bail!(
                "{} is not named as a vertex or fragment shader: .{}",
                file.display(),
                EXTENSIONS.as_flattened().join(", .")
            ),
            None if file.extension().is_some_and(|it| it == "comp") => {
                eprintln!("warning: {file:?} is left out, since a compute shader draws nothing")
            }
            None => {}
        }
    }
    Ok(pairs)
}

/// The names of both shaders of a file's program. A stage's name may be upper case, or before `.glsl`.
fn pair_of(file: &Path) -> Option<[PathBuf; 2]> {
    let outer = file.extension().filter(|it| it.eq_ignore_ascii_case("glsl"));
    let inner = if outer.is_some() { file.with_extension("") } else { file.to_owned() };
    let stage = inner.extension()?.to_str()?;
    let kind = EXTENSIONS.iter().find(|kind| kind.contains(&&*stage.to_lowercase()))?;
    Some(kind.map(|name| {
        let spelt = match stage {
            _ if stage.eq_ignore_ascii_case(name) => stage.to_owned(),
            _ if stage == stage.to_uppercase() => name.to_uppercase(),
            _ => name.to_owned(),
        };
        inner.with_extension(spelt).with_added_extension(outer.unwrap_or_default())
    }))
}

fn pair(file: &Path, files: [PathBuf; 2], arguments: &Arguments) -> Result<Pair> {
    let [vertex, fragment] = files.map(|path| {
        let path = Some(path).filter(|path| path.is_file());
        path.map(|path| anyhow::Ok(Shader { text: arguments.text_of(&path)?, path: Some(path) }))
    });
    let written = |text| Shader { path: None, text };
    let (vertex, fragment) = match (vertex.transpose()?, fragment.transpose()?) {
        (Some(vertex), Some(fragment)) => (vertex, fragment),
        (None, Some(fragment)) => (written(partner::vertex_for(&fragment.text)), fragment),
        (Some(vertex), None) => {
            let fragment = written(partner::fragment_for(&vertex.text));
            (vertex, fragment)
        }
        (None, None) => bail!(cannot_read(file)),
    };
    let name = fragment.path.as_deref().unwrap_or(file).display().to_string();
    Ok(Pair { name, vertex, fragment })
}

impl Arguments {
    /// Mesa has neither includes nor macros from outside, so both go into the text.
    fn text_of(&self, path: &Path) -> Result<String> {
        static VERSION: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"(?m)^[ \t]*#[ \t]*version.*\n").unwrap());
        let mut text = String::new();
        self.include(path, &mut text, &mut Vec::new(), &mut HashSet::new())?;
        let defines = self.define.iter().map(|define| {
            let (name, value) = define.split_once('=').unwrap_or((define, "1"));
            format!("#define {name} {value}\n")
        });
        let after_version = VERSION.find(&text).map_or(0, |version| version.end());
        text.insert_str(after_version, &defines.collect::<String>());
        Ok(text)
    }

    /// An include that is not found stays, and is an error only if the preprocessor reaches it.
    fn include(
        &self,
        path: &Path,
        text: &mut String,
        open: &mut Vec<PathBuf>,
        once: &mut HashSet<PathBuf>,
    ) -> Result<()> {
        static DIRECTIVE: LazyLock<Regex> = LazyLock::new(|| {
            let forms = r#"include\s*["<](?<file>[^">]+)[">]|(?<once>pragma\s+once)|extension\s+GL_(GOOGLE_include_directive|ARB_shading_language_include)"#;
            Regex::new(&format!(r"^\s*#\s*({forms})")).unwrap()
        });
        let whole = path.canonicalize().with_context(|| cannot_read(path))?;
        if once.contains(&whole) || open.contains(&whole) {
            return Ok(());
        }
        ensure!(open.len() < DEEPEST_INCLUDE, "includes nest too deeply at {}", path.display());
        open.push(whole.clone());
        for line in read(path)?.lines() {
            let directive = DIRECTIVE.captures(line);
            let group = |name| directive.as_ref()?.name(name);
            let folders = path.parent().into_iter().chain(self.include_dir.iter().map(|it| &**it));
            let included = group("file").map(|name| {
                folders.map(|folder| folder.join(name.as_str())).find(|file| file.is_file())
            });
            match included {
                Some(Some(file)) => self.include(&file, text, open, once)?,
                None if directive.is_some() => once.extend(group("once").map(|_| whole.clone())),
                _ => text.push_str(line),
            }
            text.push('\n');
            ensure!(
                text.len() <= LONGEST_TEXT,
                "{} is over 8 MiB with its includes",
                open[0].display()
            );
        }
        open.pop();
        Ok(())
    }
}

fn read(path: &Path) -> Result<String> {
    let bytes = fs::read(path).with_context(|| cannot_read(path))?;
    // A byte-order mark overrides the encoding.
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}
