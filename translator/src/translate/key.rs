//! Names a function by its text and its compile options.

use crate::reflection::MetalOptions;

const DIGITS: &[u8; 16] = b"0123456789abcdef";

/// Pages choose the text, and may share a cache, so the hash must resist collisions.
pub(super) fn of(text: &str, options: &MetalOptions) -> String {
    let MetalOptions { language_version, platform, fast_math, preserve_invariance, fp_contract } =
        *options;
    let mut settings = [0; blake3::KEY_LEN];
    settings[..3].copy_from_slice(&[fast_math, preserve_invariance, fp_contract].map(u8::from));
    for (start, name) in [(8, language_version.name()), (16, platform.name())] {
        settings[start..start + name.len()].copy_from_slice(name.as_bytes());
    }
    let hash = blake3::keyed_hash(&settings, text.as_bytes());
    // `Hash::to_hex` takes three times as long.
    let mut digits = [[0; 2]; blake3::OUT_LEN];
    for (pair, &byte) in digits.iter_mut().zip(hash.as_bytes()) {
        *pair = [DIGITS[usize::from(byte >> 4)], DIGITS[usize::from(byte & 15)]];
    }
    str::from_utf8(digits.as_flattened()).expect("the digits are ASCII").into()
}
