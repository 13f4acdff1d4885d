//! Dependency files, in the syntax that Make and Ninja share.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};

use super::{Place, name_of};

/// The rule for `outputs`. Each of `needed` that is not a source also gets an empty rule, so
/// that deleting an include does not stop Make.
pub fn make_rule<'a, 'b>(
    outputs: impl IntoIterator<Item = &'a Place>,
    needed: impl IntoIterator<Item = &'b PathBuf>,
    is_source: impl Fn(&Path) -> bool,
) -> Result<String> {
    let targets = outputs.into_iter().filter_map(Place::path).map(spell);
    let (mut rule, mut empty_rules) =
        (targets.collect::<Result<Vec<_>>>()?.join(" ") + ":", String::new());
    for path in needed {
        let name = spell(path)?;
        rule += &format!(" \\\n  {name}");
        if !is_source(path) {
            empty_rules += &format!("{name}:\n");
        }
    }
    Ok(rule + "\n" + &empty_rules)
}

fn spell(path: &Path) -> Result<String> {
    let refuse = |why| anyhow!("a depfile cannot name {}, because of {why}", name_of(path));
    let name = path.to_str().ok_or_else(|| refuse("its bytes that are not UTF-8".into()))?;
    if let Some(part) = unspellable(name) {
        return Err(refuse(format!("its `{part}`")));
    }
    // Make would take these for a directive, such as `include`, or for a library.
    let is_word = name.starts_with('-') || name.bytes().all(|byte| byte.is_ascii_lowercase());
    let mut spelled = String::from(if is_word { "./" } else { "" });
    for letter in name.chars() {
        match letter {
            ' ' | '#' | ':' => spelled.push('\\'),
            '$' => spelled.push('$'),
            _ => {}
        }
        spelled.push(letter);
    }
    Ok(spelled)
}

/// A part of the name that has a meaning to Make or Ninja, and no escape that both read.
fn unspellable(name: &str) -> Option<&str> {
    let special = name.char_indices().find(|&(at, letter)| {
        let rest = &name[at + letter.len_utf8()..];
        match letter {
            ';' | '=' | '|' | '%' | '*' | '?' | '<' | '>' | '^' | '`' => true,
            '[' => rest.contains(']'),
            '\\' => rest.is_empty() || rest.starts_with([' ', '#', ':', '$']),
            // A member of an archive, a group of targets, and a blank that Make strips.
            ')' | '&' | ' ' => rest.is_empty(),
            _ => letter.is_control(),
        }
    });
    let bare = name.trim_start_matches("./");
    let is_special_target = bare.strip_prefix('.').is_some_and(|word| {
        !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_')
    });
    (special.map(|(at, letter)| &name[at..at + letter.len_utf8()]))
        .or(bare.starts_with('~').then_some("~"))
        .or(is_special_target.then_some(bare))
}
