//! The loop that reads most of a shader: runs of tokens that are no concern of the preprocessor.

use bevel_ast::Span;

use super::spelling::{Spelling, WINDOW};
use super::{Lexer, number, punctuation};
use crate::token::{Lexeme, Token};

/// In bytes. The caller counts the tokens between runs.
const LONGEST_RUN: usize = 1 << 16;

/// What a byte begins.
#[derive(Clone, Copy)]
enum Class {
    Space,
    Letter,
    /// A token of one byte, whatever follows.
    Separator,
    /// A number, a comment or an operator, as the next byte decides.
    Other,
}

const CLASSES: [Class; 256] = {
    let (mut table, mut byte) = ([Class::Other; 256], 0);
    while byte < 256 {
        table[byte] = match byte as u8 {
            b' ' | b'\t' | b'\n' | b'\r' => Class::Space,
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => Class::Letter,
            byte if punctuation::separator(byte).is_some() => Class::Separator,
            _ => Class::Other,
        };
        byte += 1;
    }
    table
};

impl Lexer {
    /// Reads tokens, across lines, up to a comment, a directive, a flaw, a name for which
    /// `plain_token` has none, or the last few bytes. It stops right after a token, so no line is
    /// begun.
    #[inline(never)]
    pub fn read_plain_run(
        &mut self,
        tokens: &mut Vec<Lexeme>,
        mut plain_token: impl FnMut(Spelling<'_>) -> Option<Token>,
    ) {
        let (text, earlier) = (&*self.text, tokens.len());
        let reach = text.len().min(self.at + LONGEST_RUN);
        let (mut rest, end) = (&text.as_bytes()[self.at..reach], self.base + reach as u32);
        while let Some(window) = rest.first_chunk::<WINDOW>() {
            let mut emit = |token, length: usize| {
                let start = end - rest.len() as u32;
                tokens.push(Lexeme { token, span: Span::new(start, start + length as u32) });
                length
            };
            let length = match CLASSES[usize::from(window[0])] {
                Class::Space => {
                    // Most of these begin a line's indentation.
                    let is_space = |at: &usize| matches!(window[*at], b' ' | b'\t');
                    rest = &rest[(1..WINDOW).find(|at| !is_space(at)).unwrap_or(WINDOW)..];
                    continue;
                }
                Class::Letter => {
                    let name = Spelling::through(window, text, reach - rest.len(), 1);
                    if !name.is_short() {
                        let fits = name.len() <= rest.len().min(self.lexicon.longest_token);
                        let Some(token) = fits.then(|| plain_token(name)).flatten() else { break };
                        rest = &rest[emit(token, name.len())..];
                        continue;
                    }
                    let Some(token) = plain_token(name) else { break };
                    emit(token, name.len())
                }
                Class::Separator => {
                    let Some(token) = punctuation::separator(window[0]) else { break };
                    emit(token, 1)
                }
                Class::Other => {
                    let found = match window {
                        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => {
                            number::short_decimal(window)
                        }
                        [b'/', b'/' | b'*', ..] => None,
                        _ => punctuation::operator(window),
                    };
                    let Some((token, length)) = found else { break };
                    emit(token, length)
                }
            };
            // Half the tokens have one space after them, which so takes no turn of its own.
            rest = &rest[length + usize::from(window[length] == b' ')..];
        }
        if let Some(last) = tokens[earlier..].last() {
            self.at = (last.span.end - self.base) as usize;
        }
    }
}
