//! Finds the case files under a path, and groups their cases into suites.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use super::case::{Case, SelfChecking};
use super::parser::{CaseFile, read};

/// A folder with one of these names is a suite, wherever it lies.
const SUITE_FOLDERS: [&str; 5] = ["gles2", "gles3", "es31", "es32", "cases"];

/// dEQP's suites, and where a VK-GL-CTS checkout has them. The rest of it is for desktop GL and Vulkan.
const DEQP_SUITES: [(&str, &str); 4] = [
    ("gles2", "data/gles2/shaders"),
    ("gles3", "data/gles3/shaders"),
    ("es31", "data/gles31/shaders/es31"),
    ("es32", "data/gles31/shaders/es32"),
];

#[derive(Debug)]
pub struct Collection {
    pub name: String,
    /// A hash of the files' contents.
    pub digest: String,
    pub cases: Vec<Case>,
}

/// Where each of dEQP's suites belongs, in a corpus folder or a VK-GL-CTS checkout.
pub fn deqp_folders(corpus: &Path) -> [PathBuf; 4] {
    DEQP_SUITES.map(|(suite, in_checkout)| match corpus.join("deqp").is_dir() {
        true => corpus.join("deqp").join(suite),
        false => corpus.join(in_checkout),
    })
}

pub fn discover(path: &Path) -> Result<Vec<Collection>> {
    let path = path.canonicalize().with_context(|| format!("cannot read {}", path.display()))?;
    let mut roots: Vec<PathBuf> = DEQP_SUITES.iter().map(|(_, folder)| path.join(folder)).collect();
    roots.retain(|root| root.is_dir());
    if roots.is_empty() {
        roots.push(path.clone());
    }
    let top = if path.is_dir() { &path } else { path.parent().unwrap_or(&path) };
    let mut suites: BTreeMap<PathBuf, Vec<PathBuf>> = BTreeMap::new();
    for entry in
        roots.iter().flat_map(|root| WalkDir::new(root).follow_links(true).sort_by_file_name())
    {
        let file = entry?.into_path();
        if file.is_file() && (has_extension(&file, "test") || has_extension(&file, "frag")) {
            let named = file
                .ancestors()
                .find(|folder| SUITE_FOLDERS.iter().any(|name| folder.ends_with(name)));
            suites.entry(named.unwrap_or(top).to_owned()).or_default().push(file);
        }
    }
    suites.iter().map(|(folder, files)| collect(folder, files)).collect()
}

fn has_extension(file: &Path, extension: &str) -> bool {
    file.extension().is_some_and(|found| found == extension)
}

fn collect(folder: &Path, files: &[PathBuf]) -> Result<Collection> {
    let name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let mut digest = blake3::Hasher::new();
    let mut read_files = Vec::new();
    for file in files {
        digest.update(&fs::read(file).with_context(|| format!("cannot read {}", file.display()))?);
        let below = file.strip_prefix(folder)?.with_extension("");
        let parts = below.iter().filter(|&part| part != "shaders");
        let prefix =
            parts.fold(name.clone(), |prefix, part| format!("{prefix}.{}", part.display()));
        read_files.push(match has_extension(file, "test") {
            true => read(file, &prefix)?,
            false => {
                CaseFile { cases: vec![SelfChecking::read(file, prefix)?], imports: Vec::new() }
            }
        });
    }
    let imported: HashSet<PathBuf> =
        read_files.iter().flat_map(|file| file.imports.clone()).collect();
    let top_level = files.iter().zip(read_files).filter(|(path, _)| !imported.contains(*path));
    let cases = top_level.flat_map(|(_, file)| file.cases).collect();
    Ok(Collection { name, digest: digest.finalize().to_hex()[..16].to_owned(), cases })
}
