//! The parser: it reads tokens and tells the builder what they say.

mod actions;
mod driver;
mod operators;
mod recovery;
mod syntax_error;
mod terminal;

lalrpop_util::lalrpop_mod!(
    #[allow(clippy::all, unused_imports)]
    grammar,
    "/grammar.rs"
);

use lalrpop_util::ParseError;

use crate::check::Builder;
use crate::token::Lexeme;
use actions::Actions;
use terminal::{Terminal, terminals};

/// The first token that cannot continue the shader.
struct Failure {
    /// One past the last token if the shader ended too soon.
    at: usize,
    /// The grammar's names for the terminals that could have.
    expected: Vec<String>,
}

impl Failure {
    fn allows(&self, terminal: &str) -> bool {
        self.expected.iter().any(|name| name.trim_matches('"') == terminal)
    }
}

#[inline(always)]
pub(crate) fn parse<'a>(builder: Builder<'a>, tokens: &'a [Lexeme]) -> Builder<'a> {
    let mut actions = Actions::new(builder, tokens);
    let failure = run(&mut actions);
    actions.finish();
    if let Some(failure) = failure {
        recovery::report_all(&mut actions.builder, tokens, failure);
    }
    actions.builder
}

#[inline(never)]
fn run(actions: &mut Actions<'_>) -> Option<Failure> {
    let input = terminals(actions.tokens);
    match grammar::ShaderParser::new().parse(actions, input) {
        Err(ParseError::UnrecognizedToken { token: (_, Terminal(_, at), _), expected }) => {
            Some(Failure { at: at as usize, expected })
        }
        // The driver has no other error.
        _ => None,
    }
}
