//! The parser: it reads tokens and tells the builder what they say.

mod actions;
mod operators;
mod recovery;
mod syntax_error;
mod terminal;

lalrpop_util::lalrpop_mod!(
    #[allow(clippy::all, clippy::pedantic, unused_parens)]
    grammar,
    "/grammar.rs"
);

use lalrpop_util::ParseError;

use crate::check::Builder;
use crate::token::{Lexeme, Token};
use actions::Actions;
use terminal::Terminal;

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
    let failure = run(&mut actions, &[], 0);
    let mut builder = actions.finish();
    if let Some(failure) = failure {
        recovery::report_all(&mut builder, tokens, failure);
    }
    builder
}

/// Parses the tokens from `start` on, as if `prefix` came before them.
fn run(actions: &mut Actions<'_>, prefix: &[Token], start: usize) -> Option<Failure> {
    let tokens = actions.tokens;
    let (mut prefix, mut next) = (prefix.iter(), start);
    let terminals = std::iter::from_fn(|| {
        let at = next as u32;
        let token = match prefix.next() {
            Some(&token) => token,
            None => {
                next += 1;
                tokens.get(at as usize)?.token
            }
        };
        Some(Ok((at, Terminal::from(token), at)))
    });
    Some(match grammar::ShaderParser::new().parse(actions, terminals).err()? {
        ParseError::UnrecognizedToken { token: (at, ..), expected } => {
            Failure { at: at as usize, expected }
        }
        ParseError::UnrecognizedEof { expected, .. } => Failure { at: tokens.len(), expected },
        ParseError::ExtraToken { token: (at, ..) } | ParseError::InvalidToken { location: at } => {
            Failure { at: at as usize, expected: Vec::new() }
        }
    })
}
