//! Keeps Mesa from computing in 16 bits, which it does wherever precision qualifiers allow.

use std::sync::LazyLock;

use regex::Regex;

/// The types whose default precision is less than `highp`.
const DEFAULTS: &str =
    "precision highp int; precision highp sampler2D; precision highp samplerCube;\n";

pub fn raise(source: &str) -> String {
    static LOW: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?-u)\b(lowp|mediump)\b").unwrap());
    with_preamble(&LOW.replace_all(source, "highp"), DEFAULTS)
}

/// Puts whole lines after `#version`, and keeps the numbers of the others.
pub fn with_preamble(source: &str, preamble: &str) -> String {
    static VERSION: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m)^[ \t]*#[ \t]*version.*\n").unwrap());
    let (head, body) = source.split_at(VERSION.find(source).map_or(0, |version| version.end()));
    format!("{head}{preamble}#line {}\n{body}", head.lines().count() + 1)
}
