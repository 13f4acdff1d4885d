//! The names of entry points.

use bevel_ast::Code;
use bevel_builtins::BasicType;

use super::Failure;
use crate::{Diagnostic, Stage, TranslateOptions};

/// The keywords of C++17 and of Metal, and the names that the output needs at file scope.
const RESERVED: &str = "alignas alignof and and_eq asm auto bitand bitor bool break case catch \
    char char16_t char32_t class compl const const_cast constant constexpr continue decltype \
    default delete device do double dynamic_cast else enum explicit export extern false float for \
    fragment friend goto half if inline int kernel long main metal mutable namespace new noexcept \
    not not_eq nullptr operator or or_eq private protected public ray_data object_data register \
    reinterpret_cast return short signed sizeof static static_assert static_cast struct switch \
    template this thread thread_local threadgroup threadgroup_imageblock throw true try typedef \
    typeid typename union unsigned using vertex virtual void volatile wchar_t while xor xor_eq \
    as_type bfloat ptrdiff_t size_t uchar uint ulong ushort NAN INFINITY MAXFLOAT MAXHALF";

pub(super) fn name(options: &TranslateOptions, stage: Stage) -> String {
    options.entry_points[stage as usize].clone().unwrap_or_else(|| [stage.name(), "_main"].concat())
}

/// The caller's name for the entry point, if there is one. It becomes code, so it is checked.
pub(super) fn checked(options: &TranslateOptions, stage: Stage) -> Result<Option<&str>, Failure> {
    let Some(name) = options.entry_points[stage as usize].as_deref() else { return Ok(None) };
    let is_word = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let reason = if !is_word || !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        "it must be a letter followed by letters, digits and underscores"
    } else if RESERVED.split(' ').any(|word| word == name)
        || is_vector_or_matrix(name)
        || is_macro(name)
    {
        "Metal reserves it"
    } else if BasicType::KEYWORDS
        .iter()
        .any(|&(keyword, ty)| keyword == name && matches!(ty, BasicType::Sampler(_)))
    {
        "the output has a type of this name"
    } else {
        return Ok(Some(name));
    };
    let message = format!("`{}` cannot name an entry point: {reason}", name.escape_debug());
    Err(Diagnostic::general(Code::InvalidOption, message).into())
}

fn is_vector_or_matrix(name: &str) -> bool {
    const SCALARS: [&str; 11] = [
        "bool", "char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "half", "float",
    ];
    let mut shapes =
        SCALARS.iter().filter_map(|scalar| name.trim_start_matches("packed_").strip_prefix(scalar));
    shapes.any(|shape| matches!(shape.as_bytes(), [b'2'..=b'4'] | [b'2'..=b'4', b'x', b'2'..=b'4']))
}

fn is_macro(name: &str) -> bool {
    const STARTS: [&str; 6] = ["M_", "FLT_", "HALF_", "HUGE_VAL", "METAL_", "FP_ILOGB"];
    let is_constant = STARTS.iter().any(|start| name.starts_with(start))
        || name.ends_with("_MAX")
        || name.ends_with("_MIN");
    is_constant && !name.contains(char::is_lowercase)
}
