//! Names that Metal's compiler and headers take at file scope, whether or not the stand-in does.

use super::checker::Checker;

const KEYWORDS: &str = "as_type bfloat coherent constant device half object_data ray_data thread \
    threadgroup threadgroup_imageblock";
const NAMESPACES: &str = "metal simd std";
const SCALAR_TYPES: &str = "uchar ushort uint ulong llong ullong quad complex imaginary size_t \
    ptrdiff_t intptr_t uintptr_t int8_t uint8_t int16_t uint16_t int32_t uint32_t int64_t uint64_t \
    sampler_t patch_control_point_t";
const VECTOR_ELEMENTS: &str =
    "bool char uchar short ushort int uint long ulong llong ullong half bfloat float double quad";
const MACROS: &str = "assert NULL NAN INFINITY MAXFLOAT MAXHALF MAXBFLOAT CHAR_BIT";
const MACRO_PREFIXES: &str = "FLT_ HALF_ BFLT_ DBL_ HUGE_VAL FP_ METAL_ ATOMIC_";
const LIMITED_TYPES: &str = "CHAR SCHAR UCHAR SHRT USHRT INT UINT LONG ULONG";
const MATH_CONSTANTS: &str =
    "E LOG2E LOG10E LN2 LN10 PI PI_2 PI_4 1_PI 2_PI 2_SQRTPI SQRT2 SQRT1_2";

impl Checker<'_, '_> {
    pub(super) fn file_scope_names(&mut self) {
        for &at in &self.outline.global_names {
            let name = self.tokens.text(at);
            if let Some(kind) = taken_as(name) {
                self.report(at, format!("`{name}` is {kind} of Metal"));
            }
        }
    }
}

fn taken_as(name: &str) -> Option<&'static str> {
    let is_opaque = name.ends_with("_t") && without_prefix(name, "texture_ depth_") != name;
    if is_in(name, KEYWORDS) {
        Some("a keyword")
    } else if is_in(name, NAMESPACES) {
        Some("a namespace")
    } else if is_in(name, SCALAR_TYPES) || is_opaque || is_vector(name) || is_matrix(name) {
        Some("a type")
    } else if is_macro(name) {
        Some("a macro")
    } else {
        name.starts_with("__").then_some("a reserved name")
    }
}

fn is_vector(name: &str) -> bool {
    let name = without_prefix(name, "packed_ vector_ simd_");
    let element = without_suffix(name, "2 3 4 8 16");
    element != name && is_in(element, VECTOR_ELEMENTS)
}

/// A plain `float4x4` belongs to the namespace `metal`.
fn is_matrix(name: &str) -> bool {
    let matrix = without_prefix(name, "matrix_ simd_");
    let shape = without_prefix(matrix, "half float");
    matrix != name
        && shape != matrix
        && matches!(shape.as_bytes(), [b'2'..=b'4', b'x', b'2'..=b'4'])
}

fn is_macro(name: &str) -> bool {
    let limited = without_suffix(name, "_MIN _MAX");
    let constant = without_suffix(name, "_F _H _BF").strip_prefix("M_");
    is_in(name, MACROS)
        || without_prefix(name, MACRO_PREFIXES) != name
        || limited != name && is_in(limited, LIMITED_TYPES)
        || constant.is_some_and(|constant| is_in(constant, MATH_CONSTANTS))
}

fn is_in(name: &str, words: &str) -> bool {
    words.split_whitespace().any(|word| word == name)
}

fn without_prefix<'n>(name: &'n str, prefixes: &str) -> &'n str {
    prefixes.split_whitespace().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(name)
}

fn without_suffix<'n>(name: &'n str, suffixes: &str) -> &'n str {
    suffixes.split_whitespace().find_map(|suffix| name.strip_suffix(suffix)).unwrap_or(name)
}
