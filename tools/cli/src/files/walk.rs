//! Lists the files below a folder.

use std::collections::{HashSet, VecDeque};
use std::io;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

/// A path, and whether it could be read.
pub type Visit = (PathBuf, io::Result<()>);

/// The files that are not hidden, and what could not be read, in order of their paths.
///
/// Each folder is visited once. Links wait until the end, so that a folder keeps its own name.
pub fn files_below(folder: &Path) -> Vec<Visit> {
    let (mut found, mut visited) = (Vec::new(), HashSet::new());
    let mut roots = VecDeque::from([folder.to_owned()]);
    while let Some(root) = roots.pop_front() {
        let is_wanted = |entry: &DirEntry| {
            let is_root = entry.depth() == 0;
            let is_hidden = !is_root && entry.file_name().as_encoded_bytes().starts_with(b".");
            let is_folder = is_root || entry.file_type().is_dir();
            let mut is_new =
                || entry.path().canonicalize().map_or(true, |real| visited.insert(real));
            !is_hidden && (!is_folder || is_new())
        };
        // A root that is a link is no folder to `filter_entry` unless it ends in a slash.
        let walk = WalkDir::new(root.join("")).sort_by_file_name();
        for entry in walk.into_iter().filter_entry(is_wanted) {
            match entry {
                Ok(entry) if entry.file_type().is_symlink() => match entry.path().metadata() {
                    Ok(target) if target.is_dir() => roots.push_back(entry.into_path()),
                    Ok(target) if !target.is_file() => {}
                    target => found.push((entry.into_path(), target.map(drop))),
                },
                Ok(entry) if entry.file_type().is_file() => found.push((entry.into_path(), Ok(()))),
                Ok(_) => {}
                Err(error) => {
                    let path = error.path().unwrap_or(&root).to_owned();
                    found.extend(error.into_io_error().map(|why| (path, Err(why))));
                }
            }
        }
    }
    found.sort_by(|(a, _), (b, _)| a.cmp(b));
    found
}
