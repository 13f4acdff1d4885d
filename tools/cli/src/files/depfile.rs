//! Dependency files, in the syntax that Make and Ninja share.

use std::path::{Path, PathBuf};

use super::Place;

/// The rule for `outputs`. Each of `needed` that is not a source also gets an empty rule, so
/// that deleting an include does not stop Make.
pub fn make_rule<'a>(
    outputs: impl IntoIterator<Item = &'a Place>,
    needed: &[PathBuf],
    is_source: impl Fn(&Path) -> bool,
) -> String {
    let targets: Vec<_> = outputs.into_iter().filter_map(Place::path).map(escape).collect();
    let mut rule = targets.join(" ") + ":";
    rule.extend(needed.iter().map(|path| format!(" \\\n  {}", escape(path))));
    rule.push('\n');
    rule.extend(needed.iter().filter(|path| !is_source(path)).map(|path| escape(path) + ":\n"));
    rule
}

fn escape(path: &Path) -> String {
    let mut escaped = String::new();
    for letter in path.to_string_lossy().chars() {
        match letter {
            ' ' | '\t' | '#' | ':' => escaped.push('\\'),
            '$' => escaped.push('$'),
            _ => {}
        }
        escaped.push(letter);
    }
    escaped
}
