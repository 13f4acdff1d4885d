//! Line continuation.

use std::cell::LazyCell;

use super::{is_blank, is_newline};

/// Removes each backslash that ends a line, with its newline. `None` if there is no such line.
///
/// The removed bytes come back as spaces beside the next white space, where they mean nothing. So
/// the text keeps its length, and offsets into it are offsets into the source.
pub(super) fn join_continued_lines(text: &str) -> Option<String> {
    let bytes = text.as_bytes();
    let (mut joined, mut copied, mut owed) = (String::new(), 0, 0);
    let was_not_utf8 = LazyCell::new(|| text.contains(char::REPLACEMENT_CHARACTER));
    for at in memchr::memchr_iter(b'\\', bytes) {
        let length = match bytes[at + 1..] {
            [b'\r', b'\n', ..] | [b'\n', b'\r', ..] => 3,
            [b'\r' | b'\n', ..] => 2,
            _ => continue,
        };
        // In Shift JIS, GBK and Big5 this byte can be the second half of a character.
        if text[..at].ends_with(|before: char| !before.is_ascii()) && *was_not_utf8 {
            continue;
        }
        append(&mut joined, &text[copied..at], &mut owed);
        (copied, owed) = (at + length, owed + length);
    }
    if copied == 0 {
        return None;
    }
    append(&mut joined, &text[copied..], &mut owed);
    joined.extend(std::iter::repeat_n(' ', owed));
    Some(joined)
}

fn append(joined: &mut String, piece: &str, owed: &mut usize) {
    let is_space = |byte| is_blank(byte) || is_newline(byte);
    let after_space = joined.bytes().next_back().is_none_or(is_space);
    match if after_space { Some(0) } else { piece.bytes().position(is_space) } {
        Some(gap) => {
            joined.push_str(&piece[..gap]);
            joined.extend(std::iter::repeat_n(' ', std::mem::take(owed)));
            joined.push_str(&piece[gap..]);
        }
        None => joined.push_str(piece),
    }
}
