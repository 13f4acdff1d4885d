//! The loop that reads most of a shader: runs of tokens that are no concern of the preprocessor.

use bevel_ast::Span;

use super::{Lexer, end_of_name, number, punctuation};
use crate::token::{Lexeme, Token};

/// In bytes. The caller counts the tokens between runs.
const LONGEST_RUN: usize = 1 << 16;

/// What a byte begins.
#[derive(Clone, Copy)]
enum Class {
    Space,
    Letter,
    Symbol,
    /// A number, a comment or a symbol, as the next byte decides.
    Other,
}

const CLASSES: [Class; 256] = {
    let (mut table, mut byte) = ([Class::Symbol; 256], 0);
    while byte < 256 {
        table[byte] = match byte as u8 {
            b' ' | b'\t' | b'\n' | b'\r' => Class::Space,
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => Class::Letter,
            b'0'..=b'9' | b'.' | b'/' => Class::Other,
            _ => Class::Symbol,
        };
        byte += 1;
    }
    table
};

/// An identifier or keyword in the source.
#[derive(Clone, Copy)]
pub(crate) struct Spelling<'a> {
    source: &'a str,
    start: usize,
    end: usize,
    /// The bytes of a short name, padded with zeros.
    pub packed: Option<u128>,
}

impl<'a> Spelling<'a> {
    pub fn text(self) -> &'a str {
        &self.source[self.start..self.end]
    }

    #[inline(always)]
    fn read(source: &'a str, start: usize) -> Self {
        let bytes = source.as_bytes();
        let Some(window) = bytes[start..].first_chunk::<16>() else {
            return Self { source, start, end: end_of_name(bytes, start), packed: None };
        };
        let mut outside = [0; 16];
        mark_outside_names(window, &mut outside);
        let outside = u128::from_le_bytes(outside);
        if outside == 0 {
            return Self { source, start, end: end_of_name(bytes, start + 16), packed: None };
        }
        let end = start + outside.trailing_zeros() as usize / 8;
        let packed = u128::from_le_bytes(*window) & (outside - 1) & !outside;
        Self { source, start, end, packed: Some(packed) }
    }
}

impl Lexer {
    /// Reads tokens, across lines, up to a comment, a directive, a flaw, or a name for which
    /// `plain_token` has none. It stops right after a token, so no line is begun.
    #[inline(never)]
    pub fn read_plain_run(
        &mut self,
        tokens: &mut Vec<Lexeme>,
        mut plain_token: impl FnMut(Spelling<'_>) -> Option<Token>,
    ) {
        let (text, base, lexicon) = (&*self.text, self.base, self.lexicon);
        let (bytes, mut start) = (text.as_bytes(), self.at);
        let within_reach = &bytes[..bytes.len().min(start + LONGEST_RUN)];
        while let Some(&first) = within_reach.get(start) {
            let found = match CLASSES[first as usize] {
                Class::Space => {
                    start += 1;
                    continue;
                }
                Class::Letter => match Spelling::read(text, start) {
                    name if name.packed.is_none() && name.end - start > lexicon.longest_token => {
                        None
                    }
                    name => plain_token(name).map(|token| (token, name.end - start)),
                },
                Class::Symbol => punctuation::recognize(first, bytes, start + 1),
                Class::Other => match bytes[start..] {
                    [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => {
                        number::short_decimal(&bytes[start..])
                    }
                    [b'/', b'/' | b'*', ..] => None,
                    _ => punctuation::recognize(first, bytes, start + 1),
                },
            };
            let Some((token, length)) = found else { break };
            let end = start + length;
            tokens.push(Lexeme { token, span: Span::new(base + start as u32, base + end as u32) });
            (start, self.at) = (end, end);
        }
    }
}

/// Sets each mark whose byte cannot be in a name. As a function of its own, with no branch or
/// table, this becomes a dozen vector instructions.
#[inline(never)]
fn mark_outside_names(bytes: &[u8; 16], marks: &mut [u8; 16]) {
    for (byte, mark) in bytes.iter().zip(marks) {
        let is_letter = (byte | 0x20).wrapping_sub(b'a') < 26;
        *mark = if is_letter | byte.is_ascii_digit() | (*byte == b'_') { 0 } else { 0xff };
    }
}
