//! Block contents for dEQP's uniform-buffer programs.
//!
//! These compare each member with a constant. With any other contents they would paint the same
//! colour however they were translated, so the constants are read from the source.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;

use crate::browser::Record;
use crate::differential::recipe::{Geometry, Recipe};

/// The components that each compared expression must have.
pub struct Comparisons(HashMap<String, Vec<f64>>);

impl Comparisons {
    pub fn new(record: &Record) -> Self {
        static CALL: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(?-u)result \*= compare_\w+\(([\w.\[\]]+), (?:\w+\()?([-\w., ]+)\)")
                .unwrap()
        });
        let calls = record.sources().flat_map(|(_, source)| CALL.captures_iter(source));
        Self(
            calls
                .map(|call| (call[1].to_lowercase(), call[2].split(", ").map(component).collect()))
                .collect(),
        )
    }
}

fn component(literal: &str) -> f64 {
    literal.trim_end_matches('u').parse().unwrap_or(f64::from(literal == "true"))
}

impl Recipe for Comparisons {
    fn geometry(&self) -> Geometry {
        Geometry::Cells { width: 1, height: 1 }
    }

    /// An instance has the name of its block, but for case.
    fn block_member(&self, block: &str, member: &str) -> Option<&[f64]> {
        let qualified =
            member.strip_prefix(crate::interface::stem(block)).filter(|path| path.starts_with('.'));
        let expression = qualified.map_or(member.to_owned(), |path| format!("{block}{path}"));
        self.0.get(&expression.to_lowercase()).map(Vec::as_slice)
    }
}
