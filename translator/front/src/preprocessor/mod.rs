//! From source text to the tokens that the parser reads.

mod extensions;

use bevel_ast::{Diagnostic, Interner, Span};
use bevel_builtins::Version;

pub use extensions::{ExtensionState, Extensions};

use crate::options::Options;
use crate::source_map::SourceMap;
use crate::token::Lexeme;

/// A shader after preprocessing.
#[derive(Debug)]
pub struct Preprocessed {
    pub tokens: Vec<Lexeme>,
    /// The end of the main file.
    pub end: Span,
    pub version: Version,
    pub names: Interner,
    pub extensions: Extensions,
    /// Where `#pragma STDGL invariant(all)` stands, if it does.
    pub invariant_all: Option<Span>,
    pub source_map: SourceMap,
    /// In the order of the text, and no more than a stated number.
    pub diagnostics: Vec<Diagnostic>,
    /// Whether an error left the tokens in doubt, so that parsing them would only add noise.
    pub abandoned: bool,
}

/// Runs the directives, expands the macros and recognizes the keywords.
pub fn preprocess(source: &str, options: &Options<'_>) -> Preprocessed {
    unimplemented!("{source} {}", options.file_name)
}
