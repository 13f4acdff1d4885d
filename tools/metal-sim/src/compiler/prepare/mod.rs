//! Turns a source into C++ that clang can compile beside hundreds of others.

mod constants;
mod edits;
mod exports;
mod pragmas;
mod rewrite;

pub use exports::Interface;
pub use pragmas::requested_build;

use crate::compiler::cost::Specialization;
use crate::compiler::error::Rejection;
use crate::compiler::rules::Hazards;
use crate::compiler::source::{Build, Source};
use crate::compiler::syntax::{Outline, Tokens};
use crate::compiler::target::Target;
use crate::compiler::{library, rules};

/// How far a source is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal<'a> {
    /// The verdict of Apple's front end, which lets hazards pass.
    FrontEnd,
    Check,
    Run,
    Count(Specialization<'a>),
}

impl Goal<'_> {
    pub fn is_code(self) -> bool {
        matches!(self, Self::Run | Self::Count(_))
    }
}

pub struct Prepared {
    /// What clang is to compile it for.
    pub target: Target,
    pub build: Build,
    pub is_counted: bool,
    /// The source, line for line.
    pub body: String,
    /// What follows the body if it is to run.
    pub exports: String,
    pub interface: Interface,
    /// The macros that the source defines.
    pub macros: Vec<String>,
    /// Whether a namespace around the source would change its meaning.
    pub needs_global_scope: bool,
}

/// Applies our own rules to a source, then rewrites it.
pub fn prepare(source: Source, goal: Goal) -> Result<Prepared, Rejection> {
    let text = source.text.trim_start_matches('\u{feff}');
    let tokens =
        Tokens::new(text).map_err(|diagnostic| Rejection { diagnostics: vec![diagnostic] })?;
    let outline = Outline::new(&tokens);
    let (hazards, specialization) = match goal {
        Goal::FrontEnd => (Hazards::Allowed, Specialization::Open),
        Goal::Check | Goal::Run => (Hazards::Rejected, Specialization::Open),
        Goal::Count(specialization) => (Hazards::Allowed, specialization),
    };
    let diagnostics = rules::check(&tokens, &outline, source.target, hazards);
    if !diagnostics.is_empty() {
        return Err(Rejection { diagnostics });
    }
    let constants = constants::Constants::new(&tokens, &outline, hazards, specialization);
    let (exports, interface) = match goal {
        Goal::Run => exports::exports(&tokens, &outline, &constants),
        Goal::Count(_) => (exports::counted(&tokens, &outline, &constants), Interface::default()),
        Goal::FrontEnd | Goal::Check => Default::default(),
    };
    let is_counted = matches!(goal, Goal::Count(_));
    let build = match source.build {
        Build::Trapping if is_counted => Build::XCODE_DEFAULT,
        build if goal.is_code() => build,
        _ => Build::Trapping,
    };
    Ok(Prepared {
        build,
        is_counted,
        target: match text.contains("__METAL_") {
            true => source.target,
            false => library::equivalent_target(source.target),
        },
        body: rewrite::rewrite(&tokens, &outline, &constants, build),
        exports,
        interface,
        macros: macros(&tokens),
        needs_global_scope: needs_global_scope(&tokens, &outline),
    })
}

fn macros(tokens: &Tokens) -> Vec<String> {
    let definitions = tokens.directives.iter();
    definitions
        .filter_map(|directive| directive.text[1..].trim_start().strip_prefix("define"))
        .filter_map(|rest| rest.trim_start().split([' ', '\t', '(', '\r']).next())
        .map(str::to_owned)
        .collect()
}

/// Inside a namespace, a source's own `sign` would hide `metal::sign` and not overload it.
fn needs_global_scope(tokens: &Tokens, outline: &Outline) -> bool {
    let names_global_scope = |at| match tokens.text(at) {
        "::" => !(tokens.is_word(at.wrapping_sub(1)) || tokens.previous(at) == ">"),
        "metal" => tokens.previous(at) == "namespace" && tokens.text(at + 1) == "{",
        _ => false,
    };
    outline.global_names.iter().any(|&at| library::mentions(tokens.text(at)))
        || macros(tokens).iter().any(|name| library::mentions(name))
        || (0..tokens.list.len()).any(names_global_scope)
}
