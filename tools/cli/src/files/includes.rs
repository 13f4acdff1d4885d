//! Finds the files of `#include`.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use bevel::{Include, SourceFile};

use super::read_text;

/// The includes of one shader.
pub struct Includes {
    folders: Vec<PathBuf>,
    /// Where the shader itself is.
    home: PathBuf,
    seen: Mutex<Vec<Seen>>,
}

/// A file keeps the first path that led to it, so that `#pragma once` knows it by any other.
struct Seen {
    path: PathBuf,
    canonical: PathBuf,
    file: SourceFile,
}

impl Includes {
    pub fn new(folders: &[PathBuf], shader: Option<&Path>) -> Self {
        let home = shader.and_then(Path::parent).map(PathBuf::from).unwrap_or_default();
        Self { folders: folders.to_vec(), home, seen: Mutex::default() }
    }

    /// Looks beside the includer, unless the path is in angle brackets, and then in each folder.
    pub fn resolve(&self, include: Include<'_>) -> Result<SourceFile, String> {
        let mut seen = self.seen();
        let includer = seen.iter().find(|seen| seen.file.name() == include.includer);
        let beside = includer.and_then(|seen| seen.path.parent()).unwrap_or(&self.home);
        let beside = (!include.is_system).then_some(beside);
        let folders: Vec<_> =
            beside.into_iter().chain(self.folders.iter().map(AsRef::as_ref)).collect();

        let wanted = include.path.replace('\\', "/");
        let found = folders.iter().map(|folder| folder.join(&wanted)).find(|path| path.is_file());
        let path = found.ok_or_else(|| not_found(&folders))?;
        let canonical = path.canonicalize().map_err(|error| error.to_string())?;
        if let Some(earlier) = seen.iter().find(|seen| seen.canonical == canonical) {
            return Ok(earlier.file.clone());
        }
        let text = read_text(&path).map_err(|error| format!("{error:#}"))?;
        let file = SourceFile::new(path.display().to_string(), text);
        seen.push(Seen { path, canonical, file: file.clone() });
        Ok(file)
    }

    /// Each file that was read, once.
    pub fn files(&self) -> Vec<PathBuf> {
        self.seen().iter().map(|seen| seen.path.clone()).collect()
    }

    fn seen(&self) -> MutexGuard<'_, Vec<Seen>> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn not_found(folders: &[&Path]) -> String {
    let shown = |folder: &&Path| match folder.display().to_string() {
        name if name.is_empty() => "the current folder".to_owned(),
        name => name,
    };
    if folders.is_empty() {
        return "paths in angle brackets are searched for in the folders given with -I".into();
    }
    let places: Vec<_> = folders.iter().map(shown).collect();
    format!("no such file in {} (-I adds a folder)", places.join(" or "))
}
