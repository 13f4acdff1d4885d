//! Cuts one file into preprocessing tokens, a line at a time.

pub(crate) mod keyword;
pub(crate) mod number;
mod plain;
mod punctuation;
mod spelling;
mod splice;

use std::sync::Arc;

use bevel_ast::{Span, Symbol};
use bevel_builtins::Version;
use memchr::{memchr, memchr2};

pub(crate) use self::spelling::{Packed, Spelling};
use crate::token::Token;

/// Gives a text its symbol.
pub(crate) type Intern<'a> = &'a mut dyn FnMut(Spelling<'_>) -> Symbol;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scanned {
    /// Keywords are still identifiers here.
    Token(Token),
    /// Text that is no token. That is an error only if it outlives preprocessing.
    Flawed(Symbol),
    /// The end of the line, which is not consumed.
    End,
}

/// What a line begins with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Line {
    /// A `#`, which is consumed.
    Directive,
    Text,
    EndOfFile,
}

/// The rules that tokens are held to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lexicon {
    pub version: Version,
    pub longest_token: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Lexer {
    /// Has no line continuations.
    text: Arc<str>,
    /// The offset that spans give the first byte.
    base: u32,
    at: usize,
    /// Where the last token or `#` began.
    start: usize,
    /// The start of a comment that ran into the end of the file.
    pub unclosed_comment: Option<Span>,
    pub lexicon: Lexicon,
}

const IN_NAME: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0);
    while byte < 256 {
        table[byte] = (byte as u8).is_ascii_alphanumeric() || byte as u8 == b'_';
        byte += 1;
    }
    table
};

#[inline(always)]
fn end_of_name(bytes: &[u8], mut at: usize) -> usize {
    while at < bytes.len() && IN_NAME[bytes[at] as usize] {
        at += 1;
    }
    at
}

const fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | 0x0b | 0x0c)
}

const fn is_newline(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

impl Lexer {
    pub fn new(text: &Arc<str>, base: u32, lexicon: Lexicon) -> Self {
        let text = splice::join_continued_lines(text).map_or_else(|| text.clone(), Arc::from);
        Self { text, base, at: 0, start: 0, unclosed_comment: None, lexicon }
    }

    /// The span of what was last read.
    #[inline]
    pub fn span(&self) -> Span {
        Span::new(self.base + self.start as u32, self.base + self.at as u32)
    }

    /// The text that was last read.
    #[inline]
    pub fn text(&self) -> &str {
        &self.text[self.start..self.at]
    }

    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &self.text.as_bytes()[self.start..self.at]
    }

    pub fn text_at(&self, span: Span) -> &str {
        &self.text[(span.start - self.base) as usize..(span.end - self.base) as usize]
    }

    /// Consumes `prefix` if the text goes on with it.
    pub fn eat(&mut self, prefix: char) -> bool {
        let found = self.text[self.at..].starts_with(prefix);
        if found {
            (self.start, self.at) = (self.at, self.at + prefix.len_utf8());
        }
        found
    }

    /// Consumes `(` if only white space and comments come before it.
    pub fn eat_paren(&mut self, across_lines: bool) -> bool {
        let before = self.at;
        if across_lines {
            self.skip_blank_lines()
        } else {
            self.skip_blanks()
        };
        let found = self.eat('(');
        if !found {
            self.at = before;
        }
        found
    }

    /// The next token on this line.
    pub fn next(&mut self, intern: Intern<'_>) -> Scanned {
        let first = self.skip_blanks();
        self.start = self.at;
        let bytes = self.text.as_bytes();
        let token = match first {
            None | Some(b'\n' | b'\r') => return Scanned::End,
            Some(b'a'..=b'z' | b'A'..=b'Z' | b'_') => {
                let name = Spelling::at(&self.text, self.at, 1);
                self.at += name.len();
                if name.len() > self.lexicon.longest_token {
                    return self.flawed(intern);
                }
                Token::Identifier(intern(name))
            }
            Some(b'0'..=b'9') => return self.number(intern),
            Some(b'.') if bytes.get(self.at + 1).is_some_and(u8::is_ascii_digit) => {
                return self.number(intern);
            }
            Some(_) => match punctuation::recognize(&bytes[self.at..]) {
                Some((token, length)) => {
                    self.at += length;
                    token
                }
                None => return self.stray(intern),
            },
        };
        Scanned::Token(token)
    }

    fn number(&mut self, intern: Intern<'_>) -> Scanned {
        let rest = &self.text[self.at..];
        let (token, length) = number::scan(rest, self.lexicon.version);
        self.at += length;
        match token {
            Some(token) if length <= self.lexicon.longest_token => Scanned::Token(token),
            _ => self.flawed(intern),
        }
    }

    /// A quoted string, `##`, or one character outside the language.
    #[cold]
    fn stray(&mut self, intern: Intern<'_>) -> Scanned {
        if self.delimited('"', '"').is_none() {
            let rest = &self.text[self.at..];
            self.at += if rest.starts_with("##") { 2 } else { rest.ceil_char_boundary(1) };
        }
        self.flawed(intern)
    }

    #[cold]
    fn flawed(&self, intern: Intern<'_>) -> Scanned {
        Scanned::Flawed(intern(Spelling::of(self.text())))
    }

    /// Reads from `open` to `close` on this line, and returns what is between them.
    pub fn delimited(&mut self, open: char, close: char) -> Option<&str> {
        self.skip_blanks();
        let rest = self.text[self.at..].strip_prefix(open)?;
        let length = rest.find([close, '\n', '\r']).filter(|&at| rest[at..].starts_with(close))?;
        (self.start, self.at) = (self.at, self.at + length + 2);
        Some(&rest[..length])
    }

    /// Reads the letters, digits and underscores that come next on this line, if any.
    pub fn word(&mut self) -> &str {
        self.skip_blanks();
        (self.start, self.at) = (self.at, end_of_name(self.text.as_bytes(), self.at));
        self.text()
    }

    /// The same after a `#`, which a shader can have on every other line.
    #[inline(always)]
    pub fn directive_name(&mut self) -> &[u8] {
        self.skip_blanks();
        let name = Spelling::at(&self.text, self.at, 0);
        (self.start, self.at) = (self.at, self.at + name.len());
        self.bytes()
    }

    pub fn at_end_of_line(&mut self) -> bool {
        self.skip_blanks().is_none_or(is_newline)
    }

    /// Reads the rest of the line, and returns it with a space for each comment.
    pub fn rest_of_line(&mut self) -> String {
        let (mut line, start) = (String::new(), self.at);
        let mut end = start;
        while !self.at_end_of_line() {
            if self.at > end && !line.is_empty() {
                line.push(' ');
            }
            let word = end_of_name(self.text.as_bytes(), self.at);
            end = self.text.ceil_char_boundary(word.max(self.at + 1));
            line.push_str(&self.text[self.at..end]);
            self.at = end;
        }
        (self.start, self.at) = (start, end);
        line
    }

    /// From the end of a line, the offset at which the next one begins.
    pub fn start_of_next_line(&self) -> u32 {
        let rest = &self.text.as_bytes()[self.at..];
        let length = if rest.starts_with(b"\r\n") { 2 } else { rest.len().min(1) };
        self.base + (self.at + length) as u32
    }

    /// From the end of a line or the start of the file, goes to the next line that is not blank.
    #[inline]
    pub fn next_line(&mut self) -> Line {
        let first = self.skip_blank_lines();
        self.start = self.at;
        match first {
            None => Line::EndOfFile,
            Some(b'#') => {
                self.at += 1;
                Line::Directive
            }
            Some(_) => Line::Text,
        }
    }

    /// Passes the rest of this line and any lines of text. False at the end of the file.
    pub fn skip_to_directive(&mut self) -> bool {
        // Whether only blanks and comments stand between the start of a line and `self.at`.
        let mut leading = false;
        while let Some(distance) = memchr2(b'#', b'/', &self.text.as_bytes()[self.at..]) {
            let bytes = self.text.as_bytes();
            let found = self.at + distance;
            if let Some(&byte) = bytes[self.at..found].iter().rfind(|&&byte| !is_blank(byte)) {
                leading = is_newline(byte);
            }
            self.at = found;
            let is_hash = bytes[found] == b'#';
            if is_hash || !self.skip_comment() {
                (self.start, self.at) = (found, found + 1);
                if is_hash && leading {
                    return true;
                }
                leading = false;
            }
        }
        self.at = self.text.len();
        false
    }

    /// Passes blanks and comments, and returns the byte after them.
    #[inline(always)]
    fn skip_blanks(&mut self) -> Option<u8> {
        self.skip_while(is_blank)
    }

    #[inline(always)]
    fn skip_blank_lines(&mut self) -> Option<u8> {
        self.skip_while(|byte| is_blank(byte) || is_newline(byte))
    }

    #[inline(always)]
    fn skip_while(&mut self, is_space: impl Fn(u8) -> bool) -> Option<u8> {
        loop {
            let (bytes, mut at) = (self.text.as_bytes(), self.at);
            while at < bytes.len() && is_space(bytes[at]) {
                at += 1;
            }
            self.at = at;
            let next = bytes.get(at).copied();
            if next != Some(b'/') || !self.skip_comment() {
                return next;
            }
        }
    }

    /// At a `/`, passes the comment that it opens, if it opens one.
    fn skip_comment(&mut self) -> bool {
        let bytes = self.text.as_bytes();
        let inside = self.at + 2;
        self.at = match bytes.get(self.at + 1) {
            Some(b'/') => {
                memchr2(b'\n', b'\r', &bytes[inside..]).map_or(bytes.len(), |end| inside + end)
            }
            Some(b'*') => end_of_block_comment(bytes, inside).unwrap_or_else(|| {
                let start = self.base + self.at as u32;
                self.unclosed_comment = Some(Span::new(start, start + 2));
                bytes.len()
            }),
            _ => return false,
        };
        true
    }
}

fn end_of_block_comment(bytes: &[u8], inside: usize) -> Option<usize> {
    let mut at = inside + 1;
    loop {
        at += memchr(b'/', bytes.get(at..)?)? + 1;
        if bytes[at - 2] == b'*' {
            return Some(at);
        }
    }
}
