//! Errors and warnings as structs.

use std::ffi::c_char;

use bevel::{Diagnostic, Label, Location, Severity};

use crate::boundary::without_nul;
use crate::store::Store;

/// An error or a warning.
#[repr(C)]
pub struct BevelDiagnostic {
    /// Whether it stopped the step.
    pub is_error: bool,
    /// Its kind, such as `B300`. A code is never changed or reused.
    pub code: *const c_char,
    /// What is wrong.
    pub message: *const c_char,
    /// Where it is. It is null if it concerns the whole shader or the options.
    pub location: *const BevelLocation,
    /// Other places that bear on it.
    pub labels: *const BevelLabel,
    pub labels_count: usize,
    /// What to do about it.
    pub help: *const *const c_char,
    pub help_count: usize,
}

/// A second place that a diagnostic points at.
#[repr(C)]
pub struct BevelLabel {
    /// The place, which may be in another file or stage.
    pub location: BevelLocation,
    /// What is there.
    pub message: *const c_char,
}

/// A stretch of source text.
#[repr(C)]
pub struct BevelLocation {
    /// The option `file-name`, or the name that the include callback gave.
    pub file: *const c_char,
    /// Its first byte in that file. Each sequence that is not UTF-8 counts as three bytes.
    pub start: usize,
    /// The byte after its last.
    pub end: usize,
    /// The line on which it starts, from 1.
    pub line: u32,
    /// The character at which it starts, from 1.
    pub column: u32,
    /// The source string number, as `#line` directives set it.
    pub logical_string: u32,
    /// The line, as `#line` directives number it.
    pub logical_line: u32,
}

pub(crate) fn diagnostic(diagnostic: &Diagnostic, store: &Store) -> BevelDiagnostic {
    let labels = store.list(&diagnostic.labels, label);
    let help = store.list(&diagnostic.help, |help, store| store.text(&without_nul(help)));
    BevelDiagnostic {
        is_error: diagnostic.severity == Severity::Error,
        code: store.text(diagnostic.code),
        message: store.text(&without_nul(&diagnostic.message)),
        location: store.optional(diagnostic.location.as_ref(), location),
        labels: labels.items,
        labels_count: labels.count,
        help: help.items,
        help_count: help.count,
    }
}

fn label(label: &Label, store: &Store) -> BevelLabel {
    BevelLabel {
        location: location(&label.location, store),
        message: store.text(&without_nul(&label.message)),
    }
}

fn location(location: &Location, store: &Store) -> BevelLocation {
    let Location { file, range, line, column, logical_string, logical_line, .. } = location;
    BevelLocation {
        file: store.text(file.name()),
        start: range.start,
        end: range.end,
        line: *line,
        column: *column,
        logical_string: *logical_string,
        logical_line: *logical_line,
    }
}
