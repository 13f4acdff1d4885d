//! The parser: it reads tokens and tells the builder what they say.

mod actions;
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
use terminal::{At, Terminal};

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

pub(crate) fn parse<'a>(builder: Builder<'a>, tokens: &'a [Lexeme]) -> Builder<'a> {
    let mut actions = Actions::new(builder, tokens);
    let failure = run(&mut actions);
    let mut builder = actions.finish();
    if let Some(failure) = failure {
        recovery::report_all(&mut builder, tokens, failure);
    }
    builder
}

fn run(actions: &mut Actions<'_>) -> Option<Failure> {
    let tokens = actions.tokens;
    let terminals = tokens.iter().enumerate().map(|(at, it)| Terminal(it.token.into(), at as At));
    Some(
        match grammar::ShaderParser::new()
            .parse(actions, terminals.map(|it| Ok(((), it, ()))))
            .err()?
        {
            ParseError::UnrecognizedToken { token: (_, Terminal(_, at), _), expected } => {
                Failure { at: at as usize, expected }
            }
            ParseError::UnrecognizedEof { expected, .. } => Failure { at: tokens.len(), expected },
            // A shader runs to the last token, and every token is a terminal.
            _ => Failure { at: tokens.len(), expected: Vec::new() },
        },
    )
}
