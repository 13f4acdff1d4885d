//! From source text to the tokens that the parser reads.
//!
//! No version of GLSL ES has the `#` and `##` operators, and browsers do not add them.

mod conditional;
mod define;
mod directive;
mod expand;
mod expression;
mod extensions;
mod flaws;
mod foreign;
mod include;
mod include_guard;
mod lenient;
mod setup;
#[cfg(test)]
mod tests;
pub(crate) mod version;
mod vocabulary;
mod words;

use std::sync::Arc;

use bevel_ast::{Code, Diagnostic, Interner, Severity, Span, Symbol};
use bevel_builtins::Version;
use hashbrown::HashMap;

pub use extensions::{ExtensionState, Extensions};
pub use foreign::foreign_language;

use self::conditional::Conditional;
use self::define::Macros;
use self::expand::{Expander, Item};
use self::include::Includes;
use self::vocabulary::Vocabulary;
use crate::check::implied_names;
use crate::lexer::{Lexer, Line, Scanned, Spelling};
use crate::limits::{MAX_PREPROCESSOR_DIAGNOSTICS, MAX_SOURCE_BYTES, MAX_TOKENS};
use crate::options::Options;
use crate::source_map::{Origin, SourceMap};
use crate::token::Lexeme;

/// A shader after preprocessing.
#[derive(Debug)]
pub struct Preprocessed {
    pub tokens: Vec<Lexeme>,
    /// The end of the main file.
    pub end: Span,
    pub version: Version,
    /// The desktop version that a lenient shader was written for.
    pub desktop_version: Option<u32>,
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
    let fits = source.len() <= MAX_SOURCE_BYTES;
    // C strings often bring their terminator along.
    let text = if fits { source.trim_end_matches('\0') } else { "" };
    let mut preprocessor = Preprocessor::new(text, options);
    let outcome = if fits { preprocessor.run() } else { Err(source_too_large(Span::NONE)) };
    let mut output = preprocessor.output;
    output.extensions.finish();
    // A long list may be half empty, and it lives as long as the tree grows.
    if output.tokens.len() > MOST_EXPECTED_TOKENS {
        output.tokens.shrink_to_fit();
    }
    if let Err(error) = outcome {
        output.diagnostics.push(*error);
        output.abandoned = true;
    }
    output
}

/// A longer source is likely to be mostly comments or skipped text.
const MOST_EXPECTED_TOKENS: usize = 1 << 14;

/// An error here ends preprocessing. Those that leave the tokens sound are reported instead.
type Fallible<T = ()> = Result<T, Box<Diagnostic>>;

struct Preprocessor<'a> {
    options: &'a Options<'a>,
    lexer: Lexer,
    vocabulary: Vocabulary,
    macros: Macros,
    expander: Expander,
    conditionals: Vec<Conditional>,
    /// For each conditional that is open inside skipped text, its `#else`.
    skipped: Vec<Option<Span>>,
    includes: Includes,
    extension_state: ExtensionState,
    /// How many tokens the prelude gave, or `None` while it is read.
    prelude_tokens: Option<usize>,
    /// Room for the tokens of a condition, kept from one to the next.
    directive_line: Vec<Item>,
    /// The file names of `#line`, stored once however often a macro repeats them.
    line_names: HashMap<Symbol, Arc<str>>,
    output: Preprocessed,
}

impl<'a> Preprocessor<'a> {
    fn new(source: &str, options: &'a Options<'a>) -> Self {
        let (text, mut source_map) = (Arc::from(source), SourceMap::default());
        let lexer = Lexer::new(&text, 0, version::lexicon(Version::Es100, options.spec));
        source_map.add_file(options.file_name.to_owned(), text, Origin::Main);
        let end = source.trim_end().len() as u32;
        let expected_names = (source.len() / 32 + 32).min(800);
        let output = Preprocessed {
            tokens: Vec::with_capacity((source.len() / 3).min(MOST_EXPECTED_TOKENS) + 8),
            end: Span::new(end, end),
            version: Version::Es100,
            desktop_version: None,
            names: Interner::with_capacity(expected_names),
            extensions: Extensions::default(),
            invariant_all: None,
            source_map,
            diagnostics: Vec::new(),
            abandoned: false,
        };
        Self {
            options,
            lexer,
            vocabulary: Vocabulary::with_capacity(expected_names),
            macros: Macros::default(),
            expander: Expander::default(),
            conditionals: Vec::new(),
            skipped: Vec::new(),
            includes: Includes::default(),
            extension_state: ExtensionState::default(),
            prelude_tokens: Some(0),
            directive_line: Vec::new(),
            line_names: HashMap::new(),
            output,
        }
    }

    fn run(&mut self) -> Fallible {
        self.read_version()?;
        self.apply_setup()?;
        while self.next_text_line()? {
            self.text_lines()?;
        }
        if self.first_own_token().is_none() {
            return Err(self.no_code());
        }
        for name in implied_names(&self.output.names) {
            self.vocabulary.intern(Spelling::of(name), &mut self.output.names);
        }
        Ok(())
    }

    /// Runs directives up to the next line of text. False at the end of the main file.
    #[inline]
    fn next_text_line(&mut self) -> Fallible<bool> {
        loop {
            match self.lexer.next_line() {
                Line::Text => return Ok(true),
                Line::Directive => self.directive()?,
                Line::EndOfFile if self.leave_file()? => {}
                Line::EndOfFile => return Ok(false),
            }
        }
    }

    /// Reads to the end of this line, or of a later one that comes before any directive.
    fn text_lines(&mut self) -> Fallible {
        loop {
            let Preprocessed { tokens, names, .. } = &mut self.output;
            self.lexer.read_plain_run(
                tokens,
                #[inline(always)]
                |name| self.vocabulary.plain_token(name, names),
            );
            if let Some(excess) = tokens.get(MAX_TOKENS) {
                return Err(too_many_tokens(excess.span));
            }
            match self.scan() {
                Scanned::End => return Ok(()),
                scanned => self.expand_and_emit(Item::from_source(scanned, self.lexer.span()))?,
            }
        }
    }

    /// Notes a problem that preprocessing can go on from.
    #[cold]
    fn report(&mut self, diagnostic: Diagnostic) {
        if self.has_room_to_report() {
            self.output.diagnostics.push(diagnostic);
        } else if diagnostic.severity == Severity::Error && !self.output.abandoned {
            // However many warnings came first, an error must still reject the shader.
            self.output.diagnostics.push(diagnostic);
            self.output.abandoned = true;
        }
    }

    fn has_room_to_report(&self) -> bool {
        self.output.diagnostics.len() < MAX_PREPROCESSOR_DIAGNOSTICS
    }

    fn no_code(&self) -> Box<Diagnostic> {
        let message = if self.output.end.end == 0 {
            "the shader is empty"
        } else {
            "the shader has no code, only comments, directives or lines that `#if` leaves out"
        };
        let error = Diagnostic::error(Code::EmptyShader, self.output.end, message);
        error.with_help("a shader needs at least `void main() { }`").into()
    }
}

#[cold]
fn fail<T>(code: Code, span: Span, message: impl Into<String>) -> Fallible<T> {
    Err(Diagnostic::error(code, span, message).into())
}

#[cold]
fn too_many_tokens(span: Span) -> Box<Diagnostic> {
    let message = format!("the shader has too many tokens: the limit is {MAX_TOKENS}");
    Diagnostic::error(Code::LimitExceeded, span, message).into()
}

#[cold]
fn source_too_large(span: Span) -> Box<Diagnostic> {
    let message = format!("the source is over the limit of {} MiB", MAX_SOURCE_BYTES >> 20);
    Diagnostic::error(Code::LimitExceeded, span, message).into()
}

/// Users' text for a message: short, and without control characters.
fn excerpt(text: &str) -> String {
    shortened(text, 40)
}

fn shortened(text: &str, length: usize) -> String {
    let printable = |letter: char| if letter.is_control() { '\u{fffd}' } else { letter };
    let mut letters = text.chars();
    let mut short: String = letters.by_ref().take(length).map(printable).collect();
    if letters.next().is_some() {
        short.push_str("...");
    }
    short
}
