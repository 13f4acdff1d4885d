// Integer and relational functions.

#define INT_MAX 2147483647
#define INT_MIN (-2147483647 - 1)
#define UINT_MAX 4294967295u

namespace __sim {
// Holds any sum or difference of two integers, and any product but that of two large ulongs.
typedef __int128 wide;

template <class T> constexpr int bits = 8 * sizeof(T);
template <class T> ulong pattern(T x) { return ulong(x) & ~0ul >> (64 - bits<T>); }

template <class T> T saturated(wide value) {
    wide top = (wide(1) << (bits<T> - __is_signed(T))) - 1, bottom = __is_signed(T) ? -top - 1 : 0;
    return T(value > top ? top : value < bottom ? bottom : value);
}

template <class T> T high_product(T x, T y) { return T((unsigned __int128)wide(x) * wide(y) >> bits<T>); }

template <class T> ulong field_mask(uint offset, uint count) {
    if (__SIM_STRICT && ulong(offset) + count > bits<T>) trap(trap_kind::bit_field);
    return count ? ~0ul >> (64 - count) << offset : 0;
}

template <class T> T extract(T x, uint offset, uint count) {
    ulong field = (pattern(x) & field_mask<T>(offset, count)) >> offset;
    ulong sign = __is_signed(T) && count ? 1ul << (count - 1) : 0;
    return T((field ^ sign) - sign);
}

template <class T> T insert(T base, T field, uint offset, uint count) {
    ulong mask = field_mask<T>(offset, count);
    return T((pattern(base) & ~mask) | (pattern(field) << offset & mask));
}

template <class T> T rotated(T x, T by) {
    int count = by & (bits<T> - 1);
    return count ? T(pattern(x) << count | pattern(x) >> (bits<T> - count)) : x;
}
} // namespace __sim

#define __SIM_EXTRACT_AT(i, _) __sim::extract(x.__v[i], offset, count)
#define __SIM_INSERT_AT(i, _) __sim::insert(x.__v[i], y.__v[i], offset, count)
#define __SIM_BIT_FIELDS(N, T)                                                                                 \
    inline T##N extract_bits(T##N x, uint offset, uint count) { return {__SIM_EACH##N(__SIM_EXTRACT_AT, _)}; } \
    inline T##N insert_bits(T##N x, T##N y, uint offset, uint count) { return {__SIM_EACH##N(__SIM_INSERT_AT, _)}; }

// `abs` of the least int overflows, and so traps.
#define __SIM_INTEGER(T, _)                                                                                \
    __SIM_MAP1(T, abs, x < 0 ? -x : x)                                                                     \
    __SIM_MAP2(T, max, x < y ? y : x)                                                                      \
    __SIM_MAP2(T, min, y < x ? y : x)                                                                      \
    __SIM_MAP3(T, clamp, min(max(x, y), z))                                                                \
    __SIM_THREE_WAY(T, __SIM_2_1, )                                                                        \
    __SIM_MAP2(T, addsat, __sim::saturated<T>(__sim::wide(x) + y))                                         \
    __SIM_MAP2(T, subsat, __sim::saturated<T>(__sim::wide(x) - y))                                         \
    __SIM_MAP2(T, hadd, (__sim::wide(x) + y) >> 1)                                                         \
    __SIM_MAP2(T, rhadd, (__sim::wide(x) + y + 1) >> 1)                                                    \
    __SIM_MAP2(T, mulhi, __sim::high_product(x, y))                                                        \
    __SIM_MAP3(T, madhi, mulhi(x, y) + z)                                                                  \
    __SIM_MAP2(T, rotate, __sim::rotated(x, y))                                                            \
    __SIM_MAP1(T, clz, x ? __builtin_clzl(__sim::pattern(x)) - (64 - __sim::bits<T>) : __sim::bits<T>)     \
    __SIM_MAP1(T, ctz, x ? __builtin_ctzl(__sim::pattern(x)) : __sim::bits<T>)                             \
    __SIM_MAP1(T, popcount, __builtin_popcountl(__sim::pattern(x)))                                        \
    __SIM_MAP1(T, reverse_bits, __builtin_bitreverse64(__sim::pattern(x)) >> (64 - __sim::bits<T>))        \
    inline T extract_bits(T x, uint offset, uint count) { return __sim::extract(x, offset, count); }       \
    inline T insert_bits(T x, T y, uint offset, uint count) { return __sim::insert(x, y, offset, count); } \
    __SIM_WIDTHS(__SIM_BIT_FIELDS, T)

#define __SIM_DIFFERENCE(T, U) __SIM_MIXED2(, U, absdiff, T, T, x < y ? U(y) - U(x) : U(x) - U(y))
#define __SIM_DIFFERENCES(T) __SIM_DIFFERENCE(T, u##T) __SIM_DIFFERENCE(u##T, u##T)
#define __SIM_SELECT(T, _) __SIM_MIXED3(, T, select, T, T, bool, z ? y : x)

namespace metal {
__SIM_INTEGERS(__SIM_INTEGER, _)
__SIM_DIFFERENCES(char) __SIM_DIFFERENCES(short) __SIM_DIFFERENCES(int) __SIM_DIFFERENCES(long)

__SIM_NUMBERS(__SIM_SELECT, _)
__SIM_SELECT(bool, _)

template <class A, __sim::when<__is_arithmetic(A)> = 0> bool all(A) = delete;
template <class A, __sim::when<__is_arithmetic(A)> = 0> bool any(A) = delete;
inline bool all(bool x) { return x; }
inline bool all(bool2 x) { return x.__v[0] & x.__v[1]; }
inline bool all(bool3 x) { return x.__v[0] & x.__v[1] & x.__v[2]; }
inline bool all(bool4 x) { return x.__v[0] & x.__v[1] & x.__v[2] & x.__v[3]; }
inline bool any(bool x) { return x; }
inline bool any(bool2 x) { return !all(!x); }
inline bool any(bool3 x) { return !all(!x); }
inline bool any(bool4 x) { return !all(!x); }
}
