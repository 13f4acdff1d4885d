//! The text of the support functions: generic MSL that is written out on demand.

use bevel_ast::Intrinsic;

pub const fn definition(function: Intrinsic) -> Option<&'static str> {
    Some(match function {
        Intrinsic::Radians => RADIANS,
        Intrinsic::Degrees => DEGREES,
        Intrinsic::Mod => MOD,
        Intrinsic::Lerp => EXACT_MIX,
        Intrinsic::FusedLerp => MIX,
        Intrinsic::WrappingAbs => INTEGER_ABS,
        Intrinsic::ScalarFaceForward => SCALAR_FACE_FORWARD,
        Intrinsic::Mirror => REFLECT,
        Intrinsic::ScalarReflect => SCALAR_REFLECT,
        Intrinsic::ScalarRefract => SCALAR_REFRACT,
        Intrinsic::Inverse2 => INVERSE_2,
        Intrinsic::Inverse3 => INVERSE_3,
        Intrinsic::Inverse4 => INVERSE_4,
        Intrinsic::FindLsb => FIND_LSB,
        Intrinsic::FindMsb => SIGNED_FIND_MSB,
        Intrinsic::AddWithCarry => ADD_WITH_CARRY,
        Intrinsic::SubtractWithBorrow => SUBTRACT_WITH_BORROW,
        Intrinsic::UpperProduct => HIGH_PRODUCT,
        Intrinsic::UnpackSignedPair => UNPACK_SNORM_2X16,
        Intrinsic::UnpackUnsignedPair => UNPACK_UNORM_2X16,
        Intrinsic::TessellationFactor => TESSELLATION_FACTOR,
        Intrinsic::AdvancedBlend => include_str!("advanced_blend.metal"),
        Intrinsic::KeepLoop => KEEP_LOOP,
        _ => return None,
    })
}

const RADIANS: &str = "\
template <typename T>
static T radians(T angle) {
    return angle * T(0.017453292f);
}
";

const DEGREES: &str = "\
template <typename T>
static T degrees(T angle) {
    return angle * T(57.29578f);
}
";

const MOD: &str = "\
template <typename T, typename U>
static T mod(T x, U y) {
    return x - y * metal::floor(x / y);
}
";

const MIX: &str = "\
// GLSL's mix. Unlike Metal's, it takes any weight, and gives y itself for 1.
template <typename T, typename U>
static T lerp(T x, T y, U a) {
    return metal::fma(y, T(a), metal::fma(x, T(-a), x));
}
";

const EXACT_MIX: &str = "\
// GLSL's mix, for any weight, as its specification writes it.
template <typename T, typename U>
static T exact_lerp(T x, T y, U a) {
    return x * (U(1) - a) + y * a;
}
";

const INTEGER_ABS: &str = "\
template <typename T>
static T wrapping_abs(T x) {
    return T(metal::absdiff(x, T(0)));
}
";

const SCALAR_FACE_FORWARD: &str = "\
template <typename T>
static T scalar_faceforward(T n, T i, T reference) {
    return reference * i < T(0) ? n : -n;
}
";

const REFLECT: &str = "\
// GLSL's reflect, which unlike Metal's takes n as it is, of any length.
template <typename T>
static T mirror(T i, T n) {
    return i - n * metal::dot(n, i) * T(2);
}
";

const SCALAR_REFLECT: &str = "\
template <typename T>
static T scalar_reflect(T i, T n) {
    return i - T(2) * (n * i) * n;
}
";

const SCALAR_REFRACT: &str = "\
template <typename T>
static T scalar_refract(T i, T n, T eta) {
    T cosine = n * i;
    T k = T(1) - eta * eta * (T(1) - cosine * cosine);
    return k < T(0) ? T(0) : eta * i - (eta * cosine + metal::sqrt(k)) * n;
}
";

const INVERSE_2: &str = "\
static float2x2 inverse(float2x2 m) {
    float2x2 adjugate(float2(m[1].y, -m[0].y), float2(-m[1].x, m[0].x));
    return adjugate * (1.0f / metal::determinant(m));
}
";

const INVERSE_3: &str = "\
static float3x3 inverse(float3x3 m) {
    float3x3 cofactors(
        metal::cross(m[1], m[2]), metal::cross(m[2], m[0]), metal::cross(m[0], m[1]));
    return metal::transpose(cofactors) * (1.0f / metal::dot(m[0], cofactors[0]));
}
";

const INVERSE_4: &str = "\
static float4x4 inverse(float4x4 m) {
    float3 a = m[0].xyz, b = m[1].xyz, c = m[2].xyz, d = m[3].xyz;
    float3 s = metal::cross(a, b), u = a * m[1].w - b * m[0].w;
    float3 t = metal::cross(c, d), v = c * m[3].w - d * m[2].w;
    float4x4 cofactors(
        float4(metal::cross(b, v) + t * m[1].w, -metal::dot(b, t)),
        float4(metal::cross(v, a) - t * m[0].w, metal::dot(a, t)),
        float4(metal::cross(d, u) + s * m[3].w, -metal::dot(d, s)),
        float4(metal::cross(u, c) - s * m[2].w, metal::dot(c, s)));
    return metal::transpose(cofactors) * (1.0f / (metal::dot(s, v) + metal::dot(t, u)));
}
";

const FIND_LSB: &str = "\
template <typename T>
static T find_lsb(T x) {
    return metal::select(metal::ctz(x), T(-1), x == T(0));
}
";

const SIGNED_FIND_MSB: &str = "\
template <typename T>
static T find_msb(T x) {
    return T(31) - metal::clz(metal::select(x, ~x, x < T(0)));
}
";

const ADD_WITH_CARRY: &str = "\
template <typename T>
static T add_with_carry(T x, T y, thread T& carry) {
    carry = T(x + y < x);
    return x + y;
}
";

const SUBTRACT_WITH_BORROW: &str = "\
template <typename T>
static T subtract_with_borrow(T x, T y, thread T& borrow) {
    borrow = T(x < y);
    return x - y;
}
";

const HIGH_PRODUCT: &str = "\
// Metal's compiler can fail when it merges this with the low half of the product.
template <typename T>
[[clang::optnone]] static T upper_product(T x, T y) {
    return metal::mulhi(x, y);
}
";

const UNPACK_SNORM_2X16: &str = "\
// Metal's own function gives wrong values on some GPUs.
static float2 unpack_signed_pair(uint pair) {
    return metal::max(float2(int2(int(pair << 16u), int(pair)) >> 16) / 32767.0f, float2(-1.0f));
}
";

const UNPACK_UNORM_2X16: &str = "\
// Metal's own function gives wrong values on some GPUs.
static float2 unpack_unsigned_pair(uint pair) {
    return float2(uint2(pair & 65535u, pair >> 16u)) / 65535.0f;
}
";

const TESSELLATION_FACTOR: &str = "\
// Rounding up to a half keeps the number of segments. A level that is not positive, or is NaN, gives 0.
static half tessellation_factor(float level, float most) {
    bool is_positive = as_type<uint>(level) - 1u < 0x7f800000u;
    uint bits = metal::clamp(as_type<uint>(level), as_type<uint>(1.0f), as_type<uint>(most));
    return half(as_type<float>(is_positive ? (bits + 0x1fffu) & ~0x1fffu : 0u));
}
";

const KEEP_LOOP: &str = "\
// An effect that stops the optimizer from assuming that a loop ends.
static void keep_loop() {
    volatile bool turning;
    turning = true;
}
";

#[cfg(test)]
mod tests {
    use bevel_ast::Form;

    use super::*;

    #[test]
    fn each_support_function_and_nothing_else_is_defined_by_its_spelling() {
        for &function in Intrinsic::ALL {
            let row = function.row();
            let defines =
                definition(function).map(|text| text.contains(&format!(" {}(", row.spelling)));
            assert_eq!(defines, (row.form == Form::Support).then_some(true), "{function:?}");
        }
    }
}
