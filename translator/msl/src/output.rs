//! The text under construction. It is kept as bytes, so that short pieces take one store each.

use std::fmt;

use bevel_ast::VariableId;

use crate::MAX_OUTPUT_BYTES;

/// Of the names that are remembered.
const LONGEST_SPELLING: u8 = 32;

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
    /// Where each variable was first spelled. The length is 0 until then.
    spellings: Vec<(u32, u8)>,
}

impl Output {
    /// It remembers the spellings of the first `variables`.
    pub fn new(capacity: usize, variables: usize) -> Self {
        Self { bytes: Vec::with_capacity(capacity), spellings: vec![(0, 0); variables] }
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
        let len = u8::try_from(self.len() - start).ok().filter(|&len| len <= LONGEST_SPELLING);
        if let Some(spelling) = self.spellings.get_mut(variable.index()) {
            *spelling = (start as u32, len.unwrap_or(0));
        }
    }

    /// Spells a variable as before, if it can.
    #[inline]
    pub fn repeats(&mut self, variable: VariableId) -> bool {
        if let Some(&(start, len @ 1..)) = self.spellings.get(variable.index())
            && let Some(chunk) = self.bytes.get(start as usize..).and_then(<[u8]>::first_chunk)
        {
            self.start_of::<{ LONGEST_SPELLING as usize }>(*chunk, len.into());
            return true;
        }
        false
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
