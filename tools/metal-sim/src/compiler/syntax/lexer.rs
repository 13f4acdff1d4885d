//! Splits MSL into tokens, with attributes and directives set aside and brackets paired.

use std::ops::Range;

use crate::compiler::error::Diagnostic;
use crate::compiler::signature::Attribute;

/// Clang's default, which Metal keeps.
const MAX_BRACKET_DEPTH: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    Number,
    Other,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    pub kind: Kind,
    pub offset: usize,
    pub line: u32,
    /// For a bracket, the index of its partner.
    partner: usize,
}

impl Token<'_> {
    pub fn span(&self) -> Range<usize> {
        self.offset..self.offset + self.text.len()
    }
}

/// One `[[..]]`.
#[derive(Debug)]
pub struct AttributeGroup {
    /// The index of the token that follows it.
    pub before: usize,
    pub span: Range<usize>,
    pub line: u32,
    pub list: Vec<Attribute>,
}

pub struct Tokens<'a> {
    pub source: &'a str,
    pub list: Vec<Token<'a>>,
    pub attributes: Vec<AttributeGroup>,
    /// Each preprocessor line, whole.
    pub directives: Vec<Token<'a>>,
}

impl<'a> Tokens<'a> {
    pub fn new(source: &'a str) -> Result<Self, Diagnostic> {
        let mut tokens = Self {
            source,
            list: Vec::with_capacity(source.len() / 4),
            attributes: Vec::new(),
            directives: Vec::new(),
        };
        let mut cursor = Cursor { source, offset: 0, line: 1 };
        while let Some(token) = cursor.next_token()? {
            match token.text.as_bytes() {
                [b'#', ..] => tokens.directives.push(token),
                [b'[', b'['] => {
                    let group = cursor.attribute_group(token, tokens.list.len())?;
                    tokens.attributes.push(group);
                }
                _ => tokens.list.push(token),
            }
        }
        tokens.pair_brackets()?;
        Ok(tokens)
    }

    fn pair_brackets(&mut self) -> Result<(), Diagnostic> {
        let mut open = Vec::new();
        for index in 0..self.list.len() {
            let opener = match self.list[index].text.as_bytes()[0] {
                b'(' | b'[' | b'{' if open.len() == MAX_BRACKET_DEPTH => {
                    return Err(self.error(index, "brackets nest more than 256 deep"));
                }
                b'(' | b'[' | b'{' => {
                    open.push(index);
                    continue;
                }
                b')' => "(",
                b']' => "[",
                b'}' => "{",
                _ => continue,
            };
            let partner = (open.pop().filter(|&start| self.text(start) == opener))
                .ok_or_else(|| self.error(index, "this bracket closes nothing"))?;
            self.list[partner].partner = index;
            self.list[index].partner = partner;
        }
        match open.pop() {
            Some(index) => Err(self.error(index, "this bracket is never closed")),
            None => Ok(()),
        }
    }

    /// The text of a token; empty outside the list, so `index - 1` may wrap.
    pub fn text(&self, index: usize) -> &'a str {
        self.list.get(index).map_or("", |token| token.text)
    }

    pub fn previous(&self, index: usize) -> &'a str {
        self.text(index.wrapping_sub(1))
    }

    pub fn is_word(&self, index: usize) -> bool {
        self.list.get(index).is_some_and(|t| t.kind == Kind::Word)
    }

    pub fn texts(&self, range: Range<usize>) -> impl DoubleEndedIterator<Item = &'a str> + Clone {
        self.list[range].iter().map(|token| token.text)
    }

    pub fn contains(&self, range: Range<usize>, text: &str) -> bool {
        self.texts(range).any(|found| found == text)
    }

    pub fn partner(&self, index: usize) -> usize {
        self.list[index].partner
    }

    /// The index after this token, or after the bracketed group that it opens.
    pub fn skip(&self, index: usize) -> usize {
        index.max(self.list[index].partner) + 1
    }

    /// As [`Self::skip`], also taking `<..>` as a group. For declarations, where `<` compares nothing.
    pub fn skip_angles(&self, index: usize) -> usize {
        if self.text(index) != "<" || self.previous(index) == "operator" {
            return self.skip(index);
        }
        let (mut depth, mut at) = (0, index);
        loop {
            match self.text(at) {
                "<" => depth += 1,
                ">" if depth == 1 => return at + 1,
                ">" => depth -= 1,
                "" | ";" | ")" | "]" | "}" => return index + 1,
                _ => {}
            }
            at = self.skip(at);
        }
    }

    /// The attribute groups that touch a range of tokens.
    pub fn attributes_of(&self, range: &Range<usize>) -> &[AttributeGroup] {
        let from = self.attributes.partition_point(|g| g.before < range.start);
        let to = self.attributes.partition_point(|g| g.before <= range.end);
        &self.attributes[from..to]
    }

    pub fn error(&self, index: usize, message: impl Into<String>) -> Diagnostic {
        let token = self.list.get(index).or(self.list.last());
        Diagnostic { line: token.map_or(1, |token| token.line), message: message.into() }
    }
}

struct Cursor<'a> {
    source: &'a str,
    offset: usize,
    line: u32,
}

impl<'a> Cursor<'a> {
    fn error(&self, message: &str) -> Diagnostic {
        Diagnostic { line: self.line, message: message.into() }
    }

    /// Moves past text that may hold line breaks.
    fn advance(&mut self, length: usize) {
        let passed = &self.source[self.offset..self.offset + length];
        self.line += passed.matches('\n').count() as u32;
        self.offset += length;
    }

    fn skip_blanks(&mut self) -> Result<(), Diagnostic> {
        loop {
            match &self.source.as_bytes()[self.offset..] {
                [b' ' | b'\t' | b'\r', ..] => self.offset += 1,
                [b'\n', ..] => (self.offset, self.line) = (self.offset + 1, self.line + 1),
                [b'/', b'/', ..] => self.advance(logical_line(&self.source[self.offset..])),
                [b'/', b'*', ..] => {
                    let end = self.source[self.offset + 2..].find("*/");
                    self.advance(end.ok_or_else(|| self.error("the comment is never closed"))? + 4);
                }
                _ => return Ok(()),
            }
        }
    }

    fn next_token(&mut self) -> Result<Option<Token<'a>>, Diagnostic> {
        self.skip_blanks()?;
        let (offset, line) = (self.offset, self.line);
        let rest = &self.source[offset..];
        let (kind, length) = match rest.as_bytes() {
            [] => return Ok(None),
            [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => (Kind::Word, word(rest.as_bytes())),
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (Kind::Number, number(rest.as_bytes())),
            [b'#', ..] => (Kind::Other, logical_line(rest)),
            [b'"', ..] => {
                let end = rest[1..logical_line(rest)].find('"');
                let end = end.ok_or_else(|| self.error("the string is never closed"))?;
                (Kind::Other, end + 2)
            }
            [b'[', b'[', ..]
            | [b':', b':', ..]
            | [b'-', b'>', ..]
            | [b'&', b'&', ..]
            | [b'<', b'<', ..]
            | [b'%' | b'*' | b'&' | b'=' | b'!' | b'<' | b'>', b'=', ..] => (Kind::Other, 2),
            [0..0x80, ..] => (Kind::Other, 1),
            _ => return Err(self.error("a character that is not ASCII, outside a comment")),
        };
        match rest.as_bytes()[0] {
            b'#' => self.advance(length),
            _ => self.offset += length,
        }
        Ok(Some(Token { text: &rest[..length], kind, offset, line, partner: 0 }))
    }

    fn attribute_group(
        &mut self,
        open: Token,
        before: usize,
    ) -> Result<AttributeGroup, Diagnostic> {
        let mut list = vec![String::new()];
        let mut depth = 0;
        loop {
            let token = self.next_token()?;
            match token.map_or("", |token| token.text) {
                "]" if self.next_token()?.is_some_and(|token| token.text == "]") => break,
                "" | "]" => return Err(self.error("the attribute is never closed")),
                "," if depth == 0 => list.push(String::new()),
                text => {
                    depth += i32::from(text == "(") - i32::from(text == ")");
                    list.last_mut().expect("it starts with one").push_str(text);
                }
            }
        }
        Ok(AttributeGroup {
            before,
            span: open.offset..self.offset,
            line: open.line,
            list: list.iter().map(|text| attribute(text)).collect(),
        })
    }
}

fn attribute(text: &str) -> Attribute {
    let parts = text.strip_suffix(')').and_then(|text| text.split_once('('));
    let argument = parts.map(|(_, argument)| match super::words::integer(argument) {
        Some(value) => value.to_string(),
        None => argument.to_owned(),
    });
    Attribute { name: parts.map_or(text, |(name, _)| name).to_owned(), argument }
}

/// The length of the first line, with its continuations and without its end.
fn logical_line(text: &str) -> usize {
    let mut ends = text.match_indices('\n').map(|(end, _)| end);
    ends.find(|&end| !text[..end].trim_end_matches('\r').ends_with('\\')).unwrap_or(text.len())
}

fn word(bytes: &[u8]) -> usize {
    let mut length = 1;
    while length < bytes.len()
        && matches!(bytes[length], b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_')
    {
        length += 1;
    }
    length
}

fn number(bytes: &[u8]) -> usize {
    let continues = |pair: &[u8]| match pair {
        [b'e' | b'E' | b'p' | b'P', b'+' | b'-'] => true,
        _ => pair[1].is_ascii_alphanumeric() || pair[1] == b'.',
    };
    1 + bytes.windows(2).take_while(|pair| continues(pair)).count()
}
