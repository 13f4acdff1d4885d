//! Changes to a source that keep every line where it is.

use std::borrow::Cow;
use std::ops::Range;

use crate::compiler::syntax::Tokens;

type Text = Cow<'static, str>;

pub struct Edits<'t, 'a> {
    tokens: &'t Tokens<'a>,
    list: Vec<(Range<usize>, Text)>,
}

impl<'t, 'a> Edits<'t, 'a> {
    pub fn new(tokens: &'t Tokens<'a>) -> Self {
        Self { tokens, list: Vec::new() }
    }

    pub fn replace_bytes(&mut self, span: Range<usize>, text: impl Into<Text>) {
        self.list.push((span, text.into()));
    }

    pub fn replace(&mut self, token: usize, text: impl Into<Text>) {
        self.replace_bytes(self.tokens.list[token].span(), text);
    }

    pub fn remove(&mut self, range: Range<usize>) {
        range.for_each(|token| self.replace(token, " "));
    }

    /// Insertions at one place appear in the order that they are made.
    pub fn insert_before(&mut self, token: usize, text: impl Into<Text>) {
        let offset = self.tokens.list.get(token).map_or(self.tokens.source.len(), |t| t.offset);
        self.replace_bytes(offset..offset, text);
    }

    pub fn insert_after(&mut self, token: usize, text: impl Into<Text>) {
        let offset = self.tokens.list.get(token).map_or(self.tokens.source.len(), |t| t.span().end);
        self.replace_bytes(offset..offset, text);
    }

    /// Of two replacements of the same text, the first made wins.
    pub fn apply(mut self) -> String {
        let source = self.tokens.source;
        self.list.sort_by_key(|(span, _)| (span.start, span.end));
        let mut result = String::with_capacity(source.len() + source.len() / 8);
        let mut done = 0;
        for (span, text) in self.list {
            if span.start >= done {
                result.push_str(&source[done..span.start]);
                result.push_str(&text);
                let lost_lines =
                    source[span.clone()].matches('\n').skip(text.matches('\n').count());
                result.extend(lost_lines);
                done = span.end;
            }
        }
        result + &source[done..]
    }
}
