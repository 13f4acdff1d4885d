//! Names a function by its text and its compile options.

use crate::reflection::MetalOptions;

/// Pages choose the text, and may share a cache, so the hash must resist collisions.
pub(super) fn of(text: &str, options: &MetalOptions) -> String {
    let MetalOptions { language_version, platform, fast_math, preserve_invariance, fp_contract } =
        *options;
    let mut settings = [0; blake3::KEY_LEN];
    settings[..3].copy_from_slice(&[fast_math, preserve_invariance, fp_contract].map(u8::from));
    for (start, name) in [(8, language_version.name()), (16, platform.name())] {
        settings[start..start + name.len()].copy_from_slice(name.as_bytes());
    }
    blake3::keyed_hash(&settings, text.as_bytes()).to_hex().as_str().into()
}
