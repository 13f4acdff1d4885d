//! The rules of Metal that clang and the stand-in library cannot enforce.

mod attribute_table;
mod calls;
mod declarations;
mod entry;
mod hazards;
mod names;
mod resources;
mod stores;
mod words;

pub use attribute_table::is_standard_attribute;
pub use calls::may_call_itself;

use crate::syntax::{Outline, Tokens};
use crate::{Diagnostic, Target};

/// Whether forms that compile, but are reported to fail on devices, are rejected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hazards {
    Rejected,
    Allowed,
}

struct Checker<'c, 'a> {
    tokens: &'c Tokens<'a>,
    outline: &'c Outline<'a>,
    target: Target,
    found: Vec<Diagnostic>,
}

impl Checker<'_, '_> {
    fn report(&mut self, token: usize, message: impl Into<String>) {
        self.found.push(self.tokens.error(token, message));
    }
}

/// Every rule that the source breaks, by line.
pub fn check(
    tokens: &Tokens,
    outline: &Outline,
    target: Target,
    hazards: Hazards,
) -> Vec<Diagnostic> {
    let mut checker = Checker { tokens, outline, target, found: Vec::new() };
    checker.words();
    checker.directives();
    checker.declarations();
    checker.file_scope_names();
    checker.resources();
    checker.calls();
    checker.attribute_names();
    for (function, stage) in outline.entries() {
        checker.entry(function, stage);
    }
    if hazards == Hazards::Rejected {
        checker.hazards();
    }
    checker.found.sort_by_key(|diagnostic| diagnostic.line);
    checker.found.dedup();
    checker.found
}
