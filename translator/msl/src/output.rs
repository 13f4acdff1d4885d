//! The text under construction. It is kept as bytes, so that short pieces take one store each.

use std::fmt;
use std::num::NonZeroU8;
use std::ops::Range;

use crate::MAX_OUTPUT_BYTES;

const LONGEST_REPEAT: usize = 32;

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
}

/// Where a short piece of the text stands, to be written again.
#[derive(Clone, Copy)]
pub struct Earlier {
    start: u32,
    len: NonZeroU8,
}

impl Output {
    pub fn with_capacity(capacity: usize) -> Self {
        Self { bytes: Vec::with_capacity(capacity) }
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

    /// The text from `start` on, if it is short.
    #[inline]
    pub fn since(&self, start: usize) -> Option<Earlier> {
        let len = Some(self.len() - start).filter(|&len| len <= LONGEST_REPEAT)?;
        Some(Earlier { start: start as u32, len: NonZeroU8::new(len as u8)? })
    }

    /// Writes the text again, unless it is too near the end to be read as a whole chunk.
    #[inline]
    pub fn repeats(&mut self, Earlier { start, len }: Earlier) -> bool {
        let rest = self.bytes.get(start as usize..).unwrap_or_default();
        let Some(&chunk) = rest.first_chunk::<LONGEST_REPEAT>() else { return false };
        self.start_of(chunk, len.get().into());
        true
    }

    /// Takes back the text from `start` on.
    pub fn split_off(&mut self, start: usize) -> String {
        Self { bytes: self.bytes.split_off(start) }.into_string()
    }

    /// Moves the end of the text to `at`. The `parts` make up that end, in their new order.
    pub fn move_end(&mut self, at: usize, parts: &[Range<usize>]) {
        let end = self.len();
        parts.iter().for_each(|part| self.bytes.extend_from_within(part.clone()));
        let moved = self.len() - end;
        self.bytes.copy_within(at..end - moved, at + moved);
        self.bytes.copy_within(end.., at);
        self.bytes.truncate(end);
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
