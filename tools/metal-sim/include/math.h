// Floating-point functions. Where Metal leaves a result undefined and GLSL does not, it is NaN.
// Half versions compute in float and round once.

#define MAXFLOAT 0x1.fffffep127f
#define FLT_MAX MAXFLOAT
#define FLT_MIN 0x1p-126f
#define FLT_EPSILON 0x1p-23f
#define MAXHALF 65504.0h
#define HALF_MAX MAXHALF
#define INFINITY __builtin_inff()
#define HUGE_VALF INFINITY
#define HUGE_VALH half(INFINITY)
#define NAN __builtin_nanf("")
#define M_E_F 2.718281828f
#define M_LOG2E_F 1.442695041f
#define M_LOG10E_F 0.434294482f
#define M_LN2_F 0.693147181f
#define M_LN10_F 2.302585093f
#define M_PI_F 3.141592654f
#define M_PI_2_F 1.570796327f
#define M_PI_4_F 0.785398163f
#define M_1_PI_F 0.318309886f
#define M_2_PI_F 0.636619772f
#define M_2_SQRTPI_F 1.128379167f
#define M_SQRT2_F 1.414213562f
#define M_SQRT1_2_F 0.707106781f
#define M_PI_H half(M_PI_F)

namespace __sim {
// The fractional part stays below 1 even where subtracting the floor rounds up to it.
template <class T> T fraction(T x) {
    T part = x - T(__builtin_floorf(x));
    return part == T(1) ? T(__is_same(T, half) ? 0x1.ffcp-1f : 0x1.fffffep-1f) : part;
}

template <class T, int N> T dot(vec<T, N> x, vec<T, N> y) {
    T sum = x.__v[0] * y.__v[0];
    for (int i = 1; i < N; i++) sum += x.__v[i] * y.__v[i];
    return sum;
}

inline float mantissa(float x, thread int& exponent) {
    exponent = 0;
    if (x == 0 || !__builtin_isfinite(x)) return x;
    exponent = __builtin_ilogbf(x) + 1;
    return __builtin_ldexpf(x, -exponent);
}

inline float nan_if(bool is_undefined, float value) { return __SIM_STRICT && is_undefined ? NAN : value; }

inline float hermite(float t) { return t * t * (3 - 2 * t); }
} // namespace __sim

#define __SIM_LIBM1(T, name) __SIM_MAP1(T, name, __builtin_##name##f(x))
#define __SIM_LIBM2(T, name) __SIM_MAP2(T, name, __builtin_##name##f(x, y))

#define __SIM_WITH_OUTPUT_VECTOR(N, T, f, O)                            \
    inline T##N f(T##N x, thread O##N& out) {                           \
        for (int i = 0; i < N; i++) x.__v[i] = f(x.__v[i], out.__v[i]); \
        return x;                                                       \
    }
#define __SIM_WITH_OUTPUT(T, f, O, value)            \
    inline T f(T x, thread O& out) { return value; } \
    __SIM_WIDTHS(__SIM_WITH_OUTPUT_VECTOR, T, f, O)

#define __SIM_LENGTHS(N, T)                                               \
    inline T length(T##N x) { return __builtin_sqrtf(__sim::dot(x, x)); } \
    inline T distance(T##N x, T##N y) { return length(x - y); }           \
    inline T##N normalize(T##N x) { return x / length(x); }

// What `metal`, `metal::fast` and `metal::precise` all have, and all compute alike.
#define __SIM_MATH(T, _)                                                                      \
    __SIM_LIBM1(T, acos) __SIM_LIBM1(T, acosh) __SIM_LIBM1(T, asin) __SIM_LIBM1(T, asinh)     \
    __SIM_LIBM1(T, atan) __SIM_LIBM1(T, atanh) __SIM_LIBM1(T, cos) __SIM_LIBM1(T, cosh)       \
    __SIM_LIBM1(T, sin) __SIM_LIBM1(T, sinh) __SIM_LIBM1(T, tan)                              \
    __SIM_LIBM1(T, exp) __SIM_LIBM1(T, exp2) __SIM_LIBM1(T, log) __SIM_LIBM1(T, log2)         \
    __SIM_LIBM1(T, log10) __SIM_LIBM1(T, sqrt) __SIM_LIBM1(T, fabs)                           \
    __SIM_LIBM1(T, ceil) __SIM_LIBM1(T, floor) __SIM_LIBM1(T, trunc)                          \
    __SIM_LIBM1(T, rint) __SIM_LIBM1(T, round)                                                \
    __SIM_LIBM2(T, copysign) __SIM_LIBM2(T, fdim) __SIM_LIBM2(T, fmod)                        \
    __SIM_LIBM2(T, fmax) __SIM_LIBM2(T, fmin)                                                 \
    __SIM_MAP1(T, abs, fabs(x)) __SIM_MAP2(T, max, fmax(x, y)) __SIM_MAP2(T, min, fmin(x, y)) \
    __SIM_MAP1(T, cospi, __builtin_cosf(M_PI_F * x))                                          \
    __SIM_MAP1(T, sinpi, __builtin_sinf(M_PI_F * x))                                          \
    __SIM_MAP1(T, tanpi, __builtin_tanf(M_PI_F * x))                                          \
    __SIM_MAP1(T, exp10, __builtin_powf(10, x))                                               \
    __SIM_MAP1(T, rsqrt, 1 / __builtin_sqrtf(x))                                              \
    __SIM_MAP1(T, fract, __sim::fraction(x))                                                  \
    __SIM_MAP2(T, divide, x / y)                                                              \
    __SIM_MAP2(T, powr, __sim::nan_if(x < 0, __builtin_powf(x, y)))                           \
    __SIM_MAP3(T, fma, __builtin_fmaf(x, y, z))                                               \
    __SIM_MAP3(T, clamp, fmin(fmax(x, y), z))                                                 \
    __SIM_MAP1(T, saturate, clamp(x, T(0), T(1)))                                             \
    __SIM_THREE_WAY(T, __SIM_2_1, ) __SIM_THREE_WAY(T, __SIM_2_1, f)                          \
    __SIM_MIXED1(, int, ilogb, T, __builtin_ilogbf(x))                                        \
    __SIM_MIXED2(, T, ldexp, T, int, __builtin_ldexpf(x, y))                                  \
    __SIM_WITH_OUTPUT(T, frexp, int, __sim::mantissa(x, out))                                 \
    __SIM_WITH_OUTPUT(T, sincos, T, (out = cos(x), sin(x)))                                   \
    __SIM_WITH_OUTPUT(T, modf, T, (out = trunc(x), copysign(x == out ? T(0) : x - out, x)))   \
    __SIM_WIDTHS(__SIM_LENGTHS, T)

#define __SIM_PRECISE_MATH(T) __SIM_LIBM2(T, atan2) __SIM_LIBM1(T, tanh) __SIM_LIBM2(T, pow)

// The fast `tanh` is a quotient of `exp(2x)`s, and the fast `pow` goes through a logarithm.
#define __SIM_FAST_MATH                                                                     \
    __SIM_MAP2(float, atan2, __sim::nan_if(x == 0 || y == 0, __builtin_atan2f(x, y)))       \
    __SIM_MAP1(float, tanh, __sim::nan_if(__builtin_isinf(exp(2 * x)), __builtin_tanhf(x))) \
    __SIM_MAP2(float, pow, powr(x, y))

// In the headers of MSL 2.1 these are templates over `float` and its vectors, and convert nothing.
#define __SIM_FLOAT_ONLY(f) template <class A, __sim::when<__is_arithmetic(A)> = 0> float f(A) = delete;
#define __SIM_FLOAT_ONLY3(f, g, h) __SIM_FLOAT_ONLY(f) __SIM_FLOAT_ONLY(g) __SIM_FLOAT_ONLY(h)
#define __SIM_FLOATS_ONLY                                                        \
    __SIM_FLOAT_ONLY3(sin, cos, tan) __SIM_FLOAT_ONLY3(asin, acos, atan)         \
    __SIM_FLOAT_ONLY3(sinh, cosh, tanh) __SIM_FLOAT_ONLY3(asinh, acosh, atanh)   \
    __SIM_FLOAT_ONLY3(exp, exp2, exp10) __SIM_FLOAT_ONLY3(log, log2, saturate)   \
    __SIM_FLOAT_ONLY3(sqrt, rsqrt, abs) __SIM_FLOAT_ONLY3(ceil, floor, trunc)    \
    __SIM_FLOAT_ONLY3(rint, round, fabs) __SIM_FLOAT_ONLY3(sinpi, cospi, tanpi)

#define __SIM_GEOMETRY(N, T)                                                                   \
    inline T dot(T##N x, T##N y) { return __sim::dot(x, y); }                                  \
    inline T length_squared(T##N x) { return __sim::dot(x, x); }                               \
    inline T distance_squared(T##N x, T##N y) { return length_squared(x - y); }                \
    inline T##N faceforward(T##N n, T##N i, T##N r) { return __sim::dot(r, i) < 0 ? +n : -n; } \
    inline T##N reflect(T##N i, T##N n) {                                                      \
        T##N u = __SIM_STRICT ? normalize(n) : +n;                                             \
        return i - 2 * __sim::dot(u, i) * u;                                                   \
    }                                                                                          \
    inline T##N refract(T##N i, T##N n, T eta) {                                               \
        T d = __sim::dot(n, i), k = 1 - eta * eta * (1 - d * d);                               \
        if (k < 0) return T(0);                                                                \
        return eta * i - (eta * d + sqrt(k)) * n;                                              \
    }

// What only `metal` has.
#define __SIM_COMMON(T, _)                                                 \
    __SIM_MAP3(T, mix, __sim::nan_if(z < 0 || z > 1, x + (y - x) * z))     \
    __SIM_MAP1(T, sign, x > 0 ? T(1) : x < 0 ? T(-1) : x == 0 ? x : T(0))  \
    __SIM_MAP2(T, step, y < x ? 0 : 1)                                     \
    __SIM_MAP3(T, smoothstep, __sim::hermite(saturate((z - x) / (y - x)))) \
    __SIM_MIXED1(, bool, isfinite, T, __builtin_isfinite(x))               \
    __SIM_MIXED1(, bool, isinf, T, __builtin_isinf(x))                     \
    __SIM_MIXED1(, bool, isnan, T, x != x)                                 \
    __SIM_MIXED1(, bool, isnormal, T, __builtin_isnormal(x))               \
    __SIM_MIXED1(, bool, signbit, T, __builtin_signbitf(x))                \
    __SIM_MIXED2(, bool, isordered, T, T, x == x && y == y)                \
    __SIM_MIXED2(, bool, isunordered, T, T, x != x || y != y)              \
    __SIM_WIDTHS(__SIM_GEOMETRY, T)                                        \
    inline T##3 cross(T##3 x, T##3 y) { return x.yzx * y.zxy - y.yzx * x.zxy; }

namespace metal {
namespace precise { __SIM_MATH(float, _) __SIM_PRECISE_MATH(float) __SIM_FLOATS_ONLY }
namespace fast { __SIM_MATH(float, _) __SIM_FAST_MATH __SIM_FLOATS_ONLY }

// Fast math is Metal's default.
__SIM_FLOATS(__SIM_MATH, _)
__SIM_FAST_MATH
__SIM_PRECISE_MATH(half)
__SIM_FLOATS(__SIM_COMMON, _)

// Conversion to and from normalized integers of type I, whose greatest value is `top`.
#define __SIM_PACKING(T, format, N, I, bottom, top)                               \
    inline uint pack_##T##_to_##format(T##N x) {                                  \
        return as_type<uint>(I##N(rint(clamp(float##N(x), bottom, 1.0f) * top))); \
    }                                                                             \
    inline T##N unpack_##format##_to_##T(uint x) { return T##N(max(float##N(as_type<I##N>(x)) / top, bottom)); }
#define __SIM_PACKINGS(T, _)                               \
    __SIM_PACKING(T, unorm4x8, 4, uchar, 0.0f, 255.0f)     \
    __SIM_PACKING(T, snorm4x8, 4, char, -1.0f, 127.0f)     \
    __SIM_PACKING(T, unorm2x16, 2, ushort, 0.0f, 65535.0f) \
    __SIM_PACKING(T, snorm2x16, 2, short, -1.0f, 32767.0f)
__SIM_FLOATS(__SIM_PACKINGS, _)
}
