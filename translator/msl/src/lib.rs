//! Prints a lowered tree as Metal Shading Language. Whatever changes meaning is a pass instead.
//!
//! This crate is internal to Bevel and has no stable interface.

mod attribute;
mod constant;
mod draft;
mod dump;
mod expr;
mod items;
mod output;
mod precedence;
mod printer;
mod stmt;
mod support;
mod types;

use bevel_ast::{Code, Diagnostic, Module, Span};

pub use draft::draft;
pub use dump::dump;
use printer::Printer;

/// Clang, which Metal's compiler is built on, gives up at 256 nested brackets of one kind.
pub const MAX_BRACKET_DEPTH: u32 = 250;

pub const MAX_OUTPUT_BYTES: usize = 64 << 20;

/// Finds the file name and line of a span.
pub type Locate<'a> = &'a dyn Fn(Span) -> Option<(String, u32)>;

#[derive(Clone, Copy, Default)]
pub struct PrintOptions<'a> {
    /// An identifier to call the entry point. Everything else then goes into a namespace.
    pub entry_point: Option<&'a str>,
    /// Asks for `#line` directives.
    pub locate: Option<Locate<'a>>,
    /// Asks for [`Printed::mappings`].
    pub mappings: bool,
    /// Turns off fast math, by a pragma. A constant that is not finite does so too.
    pub exact_math: bool,
    /// Forbids fusing products with sums, by a pragma.
    pub no_contraction: bool,
}

pub struct Printed {
    pub source: String,
    /// The byte offset of each function and statement that comes from the GLSL, with its span.
    pub mappings: Vec<(u32, Span)>,
    /// Whether a constant is infinite or NaN, which fast math assumes that none is.
    pub has_non_finite: bool,
}

/// What a vertex entry point's name is extended by, for the one that returns nothing.
pub const DISCARD_SUFFIX: &str = "_discard";

/// What an entry point's own name is extended by, for the namespace of everything else.
const NAMESPACE_SUFFIX: &str = "_shader";

/// Less room than this is not worth giving back.
const SPARE_BYTES: usize = 2048;

pub fn print(module: &Module, options: &PrintOptions) -> Result<Printed, Diagnostic> {
    let mut printer = Printer::new(module, options);
    printer.translation_unit();
    if let Some(fault) = printer.fault.take() {
        return Err(fault);
    }
    if let Some(span) = printer.too_deep {
        let message = format!("this would nest more than {MAX_BRACKET_DEPTH} brackets deep in MSL");
        let error = Diagnostic::error(Code::LimitExceeded, span, message);
        return Err(error.with_help("split it up with variables or functions"));
    }
    if printer.out.is_too_long() {
        let message = format!("the MSL would be longer than {} MiB", MAX_OUTPUT_BYTES >> 20);
        return Err(Diagnostic::error(Code::LimitExceeded, Span::NONE, message));
    }
    let mut source = std::mem::take(&mut printer.out).into_string();
    source.shrink_to(source.len() + SPARE_BYTES);
    let (mappings, has_non_finite) = (printer.mappings, printer.has_non_finite);
    Ok(Printed { source, mappings, has_non_finite })
}
