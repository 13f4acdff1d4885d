//! The text under construction. It is kept as bytes, so that short pieces take one store each.

use std::fmt;
use std::ops::Range;

use bevel_ast::VariableId;

use crate::MAX_OUTPUT_BYTES;

/// ASCII text, padded to a size that is copied without a loop or a call.
#[derive(Clone, Copy)]
pub struct Short {
    bytes: [u8; 8],
    len: u8,
}

impl Short {
    pub const EMPTY: Self = Self { bytes: [0; 8], len: 0 };

    #[must_use]
    pub const fn and(mut self, text: &str) -> Self {
        let mut at = 0;
        while at < text.len() {
            self = self.and_byte(text.as_bytes()[at]);
            at += 1;
        }
        self
    }

    #[must_use]
    pub const fn and_byte(mut self, byte: u8) -> Self {
        self.bytes[self.len as usize] = byte;
        self.len += 1;
        self
    }
}

#[derive(Default)]
pub struct Output {
    bytes: Vec<u8>,
    /// Where each variable was first spelled. The range is empty until then.
    spellings: Vec<[u32; 2]>,
}

impl Output {
    /// It remembers the spellings of the first `variables`.
    pub fn new(capacity: usize, variables: usize) -> Self {
        Self { bytes: Vec::with_capacity(capacity), spellings: vec![[0; 2]; variables] }
    }

    pub fn len(&self) -> usize {
        self.bytes.len()
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    #[inline]
    pub fn is_too_long(&self) -> bool {
        self.len() > MAX_OUTPUT_BYTES
    }

    #[inline(always)]
    pub fn push(&mut self, ascii: u8) {
        self.bytes.push(ascii);
    }

    #[inline(always)]
    pub fn put(&mut self, text: &str) {
        self.bytes.extend_from_slice(text.as_bytes());
    }

    #[inline(always)]
    pub fn short(&mut self, text: &Short) {
        self.start_of(text.bytes, text.len.into());
    }

    /// Writes all the bytes and takes back those past `len`, which is cheaper than writing `len`.
    #[inline(always)]
    pub fn start_of<const N: usize>(&mut self, ascii: [u8; N], len: usize) {
        let end = self.len() + len;
        self.bytes.extend_from_slice(&ascii);
        self.bytes.truncate(end);
    }

    #[inline]
    pub fn number(&mut self, number: u32) {
        match number {
            0..10 => self.push(b'0' + number as u8),
            _ => self.digits(number, 1),
        }
    }

    /// With zeros in front, if it has fewer than `least` digits.
    pub fn digits(&mut self, mut number: u32, least: usize) {
        let (mut text, mut len) = (0u128, 0);
        while number > 0 || len < least {
            text = text << 8 | u128::from(b'0' + (number % 10) as u8);
            (number, len) = (number / 10, len + 1);
        }
        self.start_of(text.to_le_bytes(), len);
    }

    #[inline]
    pub fn spaces(&mut self, count: usize) {
        match count {
            ..=32 => self.start_of([b' '; 32], count),
            _ => self.bytes.resize(self.len() + count, b' '),
        }
    }

    /// Notes that the text from `start` on spells a variable.
    #[inline]
    pub fn remember(&mut self, variable: VariableId, start: usize) {
        let end = self.len();
        if let Some(spelling) = self.spellings.get_mut(variable.index()) {
            *spelling = [start as u32, end as u32];
        }
    }

    #[inline]
    pub fn spelling(&self, variable: VariableId) -> Option<Range<usize>> {
        let &[start, end] = self.spellings.get(variable.index())?;
        (start < end).then_some(start as usize..end as usize)
    }

    #[inline]
    pub fn repeat(&mut self, earlier: Range<usize>) {
        match self.bytes[earlier.start..].first_chunk::<32>() {
            Some(&chunk) if earlier.len() <= chunk.len() => self.start_of(chunk, earlier.len()),
            // Names are what can make the text many times as long as the tree is large.
            _ if self.is_too_long() => {}
            _ => self.bytes.extend_from_within(earlier),
        }
    }

    pub fn append(&mut self, other: &Self) {
        self.bytes.extend_from_slice(&other.bytes);
    }

    /// Moves what is at `at` to make room for the text.
    pub fn insert(&mut self, at: usize, text: &[u8]) {
        let end = self.len();
        self.spellings.clear();
        self.bytes.extend_from_slice(text);
        self.bytes.copy_within(at..end, at + text.len());
        self.bytes[at..at + text.len()].copy_from_slice(text);
    }

    pub fn pop(&mut self) {
        self.bytes.pop();
    }

    pub fn into_string(self) -> String {
        String::from_utf8(self.bytes).expect("each piece is whole text")
    }
}

impl fmt::Write for Output {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.put(text);
        Ok(())
    }
}
