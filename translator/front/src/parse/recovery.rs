//! After a syntax error, parses again from the next statement to find more of them.
//!
//! The checks are silent by then, since what the skipped tokens declared is unknown.

use super::actions::Actions;
use super::{Failure, run, syntax_error};
use crate::check::Builder;
use crate::limits;
use crate::token::{Lexeme, Token};

pub(super) fn report_all(builder: &mut Builder<'_>, tokens: &[Lexeme], mut failure: Failure) {
    builder.give_up();
    syntax_error::report(builder, tokens, &failure);
    let mut position = Position::default();
    for _ in 0..limits::MAX_SYNTAX_ERRORS {
        let Some(prefix) = position.resume(tokens, failure.at) else { return };
        let lead_in =
            prefix.iter().map(|&token| Lexeme { token, span: tokens[position.next].span });
        let rest: Vec<_> = lead_in.chain(tokens[position.next..].iter().copied()).collect();
        let Some(next) = run(&mut Actions::new(builder.scratch(), &rest)) else { return };
        failure = Failure { at: position.next + next.at - prefix.len(), ..next };
        let may_end_what_was_skipped = match tokens.get(failure.at).map(|lexeme| lexeme.token) {
            None | Some(Token::Else) => true,
            Some(Token::RightBrace) => failure.allows("precision"),
            Some(_) => false,
        };
        if !may_end_what_was_skipped {
            syntax_error::report(builder, tokens, &failure);
        }
    }
}

/// A place in the tokens, and the braces that are open there.
#[derive(Default)]
struct Position {
    next: usize,
    /// Those of functions and statements.
    blocks: usize,
    /// Those of structs, interface blocks and anything else that holds no statements.
    lists: usize,
    /// In the header of a `for`, how many parentheses are open.
    header: Option<usize>,
}

impl Position {
    /// Moves to the first statement after the token `failed`, and gives the tokens that lead there.
    fn resume(&mut self, tokens: &[Lexeme], failed: usize) -> Option<Vec<Token>> {
        while !self.advance(tokens)? || self.next <= failed {}
        if self.next == tokens.len() || self.blocks > limits::MAX_NESTING {
            return None;
        }
        let mut prefix = Vec::new();
        if self.blocks > 0 {
            let name =
                tokens.iter().map(|it| it.token).find(|it| matches!(it, Token::Identifier(_)))?;
            let void = Token::Type(bevel_ast::TypeId::VOID);
            prefix.extend([void, name, Token::LeftParen, Token::RightParen]);
            prefix.extend(std::iter::repeat_n(Token::LeftBrace, self.blocks));
        }
        Some(prefix)
    }

    /// Passes one token, and says whether a statement can start after it.
    fn advance(&mut self, tokens: &[Lexeme]) -> Option<bool> {
        let previous = self.next.checked_sub(1).map(|at| tokens[at].token);
        let token = tokens.get(self.next)?.token;
        self.next += 1;
        let opens_list =
            matches!(previous, Some(Token::Identifier(_) | Token::Struct | Token::Assign));
        self.header = match token {
            Token::For => Some(0),
            Token::LeftParen => self.header.map(|open| open + 1),
            Token::RightParen => self.header.filter(|&open| open > 1).map(|open| open - 1),
            Token::LeftBrace | Token::RightBrace => None,
            _ => self.header,
        };
        match token {
            Token::LeftBrace if self.lists > 0 || opens_list => self.lists += 1,
            Token::LeftBrace => self.blocks += 1,
            Token::RightBrace if self.lists > 0 => {
                self.lists -= 1;
                return Some(false);
            }
            Token::RightBrace => self.blocks = self.blocks.saturating_sub(1),
            Token::Semicolon if !syntax_error::ends_macro(tokens, self.next - 1) => {}
            _ => return Some(false),
        }
        Some(self.lists == 0 && self.header.is_none())
    }
}
