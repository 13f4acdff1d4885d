//! The text of a name, which for a short name is also a pair of integers.

use super::{IN_NAME, end_of_name};

/// How many bytes the lexer looks at without asking where the file ends.
pub(super) const WINDOW: usize = 16;

/// The bytes of a short name, padded with zeros.
pub(crate) type Packed = [u64; 2];

/// By length, the bits of a window that a name covers.
const MASKS: [Packed; WINDOW] = {
    let (mut masks, mut length) = ([[0; 2]; WINDOW], 0);
    while length < WINDOW {
        let mask = (1_u128 << (8 * length)) - 1;
        masks[length] = [mask as u64, (mask >> 64) as u64];
        length += 1;
    }
    masks
};

/// An identifier, a keyword, or text that is no token.
#[derive(Clone, Copy)]
pub(crate) struct Spelling<'a> {
    source: &'a str,
    start: usize,
    length: usize,
    pub packed: Option<Packed>,
}

impl<'a> Spelling<'a> {
    pub fn of(text: &'a str) -> Self {
        Self { source: text, start: 0, length: text.len(), packed: None }
    }

    /// The name that begins at `start`, of which `known` bytes need no second look.
    #[inline(always)]
    pub(super) fn at(source: &'a str, start: usize, known: usize) -> Self {
        match source.as_bytes()[start..].first_chunk() {
            Some(window) => Self::through(window, source, start, known),
            None => Self::long(source, start, known),
        }
    }

    /// The same, given the bytes there.
    #[inline(always)]
    pub(super) fn through(
        window: &[u8; WINDOW],
        source: &'a str,
        start: usize,
        known: usize,
    ) -> Self {
        let Some(length) = (known..WINDOW).find(|&at| !IN_NAME[usize::from(window[at])]) else {
            return Self::long(source, start, WINDOW);
        };
        let (bits, [low, high]) = (u128::from_le_bytes(*window), MASKS[length]);
        let packed = Some([bits as u64 & low, (bits >> 64) as u64 & high]);
        Self { source, start, length, packed }
    }

    #[inline(always)]
    fn long(source: &'a str, start: usize, known: usize) -> Self {
        let length = end_of_name(source.as_bytes(), start + known) - start;
        Self { source, start, length, packed: None }
    }

    pub fn len(self) -> usize {
        self.length
    }

    pub fn is_short(self) -> bool {
        self.packed.is_some()
    }

    #[inline]
    pub fn text(self) -> &'a str {
        &self.source[self.start..self.start + self.length]
    }
}
