//! Compares Bevel's reflection with the browser's.

use std::collections::HashMap;
use std::sync::LazyLock;

use bevel::Reflection;
use regex::Regex;
use serde_json::Value;

use super::record::{Record, Reported};
use crate::metal::Fault;

/// Every entry of the browser's must be ours too, field for field. A browser also drops what only
/// dead code uses, so we may list more, but nothing that the shaders merely declare.
pub(super) fn compare(
    record: &Record,
    reported: &Reported,
    ours: &Reflection,
) -> Result<(), Fault> {
    let ours = serde_json::to_value(ours).expect("reflection is JSON");
    for (list, entries) in reported {
        let listed = ours[list].as_array().into_iter().flatten();
        let mut unmatched: HashMap<_, _> =
            listed.map(|entry| (name(&entry["name"]), entry)).collect();
        for expected in entries {
            let show = || Value::from(expected.clone());
            let Some(actual) = expected.get("name").and_then(|at| unmatched.remove(name(at)))
            else {
                return Err(Fault::new(
                    "the reflection lacks an entry",
                    format!("{list}: {}", show()),
                ));
            };
            let is_equal = expected.iter().all(|(field, value)| actual[field] == *value);
            if !is_equal || actual.get("block") != expected.get("block") {
                let log = format!("{list}: expected {}, found {actual}", show());
                return Err(Fault::new("the reflection differs", log));
            }
        }
        let never_used = unmatched.into_keys().filter(|name| !is_named_again(record, name)).min();
        if let Some(name) = never_used {
            return Err(Fault::new(
                "the reflection lists what is never used",
                format!("{list}: {name}"),
            ));
        }
    }
    Ok(())
}

fn name(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// Whether a shader's text has the variable's name anywhere besides its declaration.
fn is_named_again(record: &Record, name: &str) -> bool {
    static WORD_OR_COMMENT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?s)//[^\n]*|/\*.*?\*/|[A-Za-z0-9_]+").expect("a valid pattern")
    });
    let variable = name.split(['.', '[']).next().unwrap_or(name);
    let declarations = usize::from(!variable.starts_with("gl_"));
    record.sources().any(|(_, source)| {
        let words = WORD_OR_COMMENT.find_iter(source);
        words.filter(|word| word.as_str() == variable).nth(declarations).is_some()
    })
}
