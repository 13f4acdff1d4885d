//! Integer literals, and the words that qualify a type.

use crate::compiler::signature::AddressSpace;

pub fn integer(literal: &str) -> Option<u32> {
    let digits = literal.trim_end_matches(['u', 'U']);
    match digits.strip_prefix("0x") {
        Some(hexadecimal) => u32::from_str_radix(hexadecimal, 16).ok(),
        None => digits.parse().ok(),
    }
}

pub fn address_space(word: &str) -> Option<AddressSpace> {
    match word {
        "thread" => Some(AddressSpace::Thread),
        "constant" => Some(AddressSpace::Constant),
        "device" => Some(AddressSpace::Device),
        "threadgroup" => Some(AddressSpace::Threadgroup),
        _ => None,
    }
}

/// Also true of the spaces that the stand-in library lacks, which may stand under an `#ifdef`.
pub fn is_address_space(word: &str) -> bool {
    address_space(word).is_some()
        || matches!(word, "threadgroup_imageblock" | "ray_data" | "object_data")
}

pub fn is_qualifier(word: &str) -> bool {
    is_address_space(word)
        || matches!(
            word,
            "const"
                | "volatile"
                | "constexpr"
                | "static"
                | "inline"
                | "coherent"
                | "__restrict"
                | "vertex"
                | "fragment"
                | "kernel"
        )
}
