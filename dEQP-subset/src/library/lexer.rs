//! The tokens of a `.test` file.

use anyhow::{Result, bail};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    /// A keyword, a name, a number or one punctuation mark.
    Word(&'a str),
    /// A string, or a shader between `""` marks.
    Text(String),
    End,
}

#[derive(Clone)]
pub struct Lexer<'a> {
    file: &'a str,
    rest: &'a str,
}

impl<'a> Lexer<'a> {
    pub fn new(file: &'a str) -> Self {
        Self { file, rest: file.trim_start_matches('\u{feff}') }
    }

    /// The line on which the last token ended.
    pub fn line(&self) -> usize {
        self.file[..self.file.len() - self.rest.len()].matches('\n').count() + 1
    }

    pub fn next(&mut self) -> Result<Token<'a>> {
        self.skip_blanks();
        let Some(first) = self.rest.chars().next() else { return Ok(Token::End) };
        if self.rest.starts_with("\"\"") {
            return Ok(Token::Text(unindent(&self.quoted("\"\"")?)));
        }
        if first == '"' || first == '\'' {
            return Ok(Token::Text(self.quoted(&self.rest[..1])?));
        }
        let (word, rest) = self.rest.split_at(word_length(self.rest).max(first.len_utf8()));
        self.rest = rest;
        Ok(Token::Word(word))
    }

    fn skip_blanks(&mut self) {
        self.rest = self.rest.trim_start();
        while self.rest.starts_with('#') {
            self.rest = self.rest.trim_start_matches(|c| c != '\n').trim_start();
        }
    }

    fn quoted(&mut self, quote: &str) -> Result<String> {
        let mut chars = self.rest[quote.len()..].chars();
        let mut text = String::new();
        while !chars.as_str().starts_with(quote) {
            text.push(match chars.next() {
                None => bail!("the text that starts with {quote} never ends"),
                Some('\\') => match chars.next() {
                    Some('n') => '\n',
                    Some('t') => '\t',
                    other => other.unwrap_or('\\'),
                },
                Some(plain) => plain,
            });
        }
        self.rest = &chars.as_str()[quote.len()..];
        Ok(text)
    }
}

/// A word runs over names with dots and over numbers, the sign of an exponent included.
fn word_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let is_exponent_sign = |at: usize| {
        bytes[0].is_ascii_digit()
            && matches!(bytes[at], b'+' | b'-')
            && matches!(bytes[at - 1], b'e' | b'E')
    };
    let continues = |at: usize| {
        bytes[at].is_ascii_alphanumeric() || b"_.".contains(&bytes[at]) || is_exponent_sign(at)
    };
    (0..bytes.len()).find(|&at| !continues(at)).unwrap_or(bytes.len())
}

/// Drops the line break after the opening marks, and the first line's indentation from every line.
fn unindent(shader: &str) -> String {
    let mut lines = shader.lines().peekable();
    lines.next_if(|line| line.trim().is_empty());
    let indentation = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let margin = lines.peek().map_or(0, |line| indentation(line));
    lines.map(|line| &line[indentation(line).min(margin)..]).collect::<Vec<_>>().join("\n")
}
