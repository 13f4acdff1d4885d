//! File names as text.

use std::borrow::Cow;
use std::path::Path;

/// The path, with `\xFF` for each byte that is not UTF-8, so that different paths stay different.
pub fn name_of(path: &Path) -> String {
    let mut name = String::new();
    for chunk in path.as_os_str().as_encoded_bytes().utf8_chunks() {
        name.push_str(chunk.valid());
        name.extend(chunk.invalid().iter().map(|byte| format!("\\x{byte:02X}")));
    }
    name
}

/// The text with an escape for each character that would break its line, reorder it, or drive a
/// terminal.
pub fn escaped(text: &str) -> Cow<'_, str> {
    let is_active = |letter: char| {
        letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    if !text.contains(is_active) {
        return text.into();
    }
    let spell = |letter: char| {
        if is_active(letter) { letter.escape_default().to_string() } else { letter.into() }
    };
    text.chars().map(spell).collect()
}
