//! Recognizes a file that lies wholly inside `#ifndef NAME`, so that it need not be read again.

use bevel_ast::Symbol;

use crate::lexer::{Intern, Lexer, Line, Scanned};
use crate::token::Token;

/// The macro that leaves nothing of the file while it is defined.
pub(super) fn guard_of(mut file: Lexer, intern: Intern<'_>) -> Option<Symbol> {
    file.eat('\u{feff}');
    if file.next_line() != Line::Directive {
        return None;
    }
    let guard = tested_macro(&mut file, intern)?;
    let mut nesting = 0_usize;
    while file.skip_to_directive() {
        match (file.word(), nesting) {
            ("if" | "ifdef" | "ifndef", _) => nesting += 1,
            ("else" | "elif", 0) => return None,
            ("endif", 0) => return (file.next_line() == Line::EndOfFile).then_some(guard),
            ("endif", _) => nesting -= 1,
            _ => {}
        }
    }
    None
}

/// The name in `ifndef NAME`, `if !defined NAME` or `if !defined(NAME)`.
fn tested_macro(file: &mut Lexer, intern: Intern<'_>) -> Option<Symbol> {
    let is_parenthesized = match file.word() {
        "ifndef" => false,
        "if" => {
            if file.next(intern) != Scanned::Token(Token::Bang) || file.word() != "defined" {
                return None;
            }
            file.eat_paren(false)
        }
        _ => return None,
    };
    let Scanned::Token(Token::Identifier(name)) = file.next(intern) else { return None };
    let is_closed = !is_parenthesized || file.next(intern) == Scanned::Token(Token::RightParen);
    (is_closed && file.at_end_of_line()).then_some(name)
}
