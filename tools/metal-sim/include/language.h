// Turns C++ for OpenCL, the one clang language with real address spaces, into Metal's dialect.
//
// The library itself leaves pointers and `this` in OpenCL's generic space, which every other space
// converts to and none converts from.

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

// Fast math by pragma marks operations alone. Clang's option would also have it assume that no
// argument is NaN, which breaks `as_type`: that is a function here, and an operator in Metal.
#ifdef __SIM_LOOSE_MATH
#pragma float_control(precise, off)
// Apple's current compiler defines this under its default options.
#define __METAL_MATH_FP32_FUNCTIONS_FAST__ 1
#endif
#ifdef __SIM_CONTRACTION
#pragma clang fp contract(fast)
#else
#pragma clang fp contract(off)
#endif

// The host tells one lookup or derivative from another by the return addresses above this frame.
#ifdef __SIM_COUNTED
#define __SIM_OWN_FRAME
#else
#define __SIM_OWN_FRAME __attribute__((noinline))
#endif

// Whether the library traps, or gives NaN, where Metal's leaves a result undefined. Code that is only
// counted has none of that, since Metal's library has no such tests.
#ifdef __SIM_COUNTED
#define __SIM_STRICT false
#else
#define __SIM_STRICT true
#endif

// OpenCL's `__constant` cannot be copied from, and only these three can qualify a member function.
#define thread __private
#define device __local
#define constant const __global
#define threadgroup __attribute__((address_space(3)))

// Where `v[i]` lives. No reference or pointer that a source can spell binds to it.
// The way there leads through an integer, which would keep a counted vector in memory.
#ifdef __SIM_COUNTED
#define __SIM_ELEMENT
#define __SIM_ELEMENT_POINTER(T) (T*)
#else
#define __SIM_ELEMENT __attribute__((address_space(7)))
#define __SIM_ELEMENT_POINTER(T) (__SIM_ELEMENT T*)(ulong)
#endif

// Keywords and types of OpenCL that are plain names in Metal.
#define atomic_int __sim_atomic_int
#define atomic_uint __sim_atomic_uint
#define atomic_float __sim_atomic_float
#define global __sim_global
#define local __sim_local
#define generic __sim_generic
#define read_only __sim_read_only
#define write_only __sim_write_only
#define read_write __sim_read_write
#define pipe __sim_pipe
#define vec_step __sim_vec_step
#define addrspace_cast __sim_addrspace_cast

typedef unsigned char uchar, uint8_t;
typedef unsigned short ushort, uint16_t;
typedef unsigned int uint, uint32_t;
typedef unsigned long ulong, uint64_t, size_t;
typedef char int8_t;
typedef short int16_t;
typedef int int32_t;
typedef long int64_t, ptrdiff_t;

namespace std {
template <class T> class initializer_list {
    const T* first;
    size_t count;

public:
    constexpr const thread T* begin() const { return (const thread T*)first; }
    constexpr const thread T* end() const { return begin() + count; }
    constexpr size_t size() const { return count; }
};
}

namespace metal {
using ::size_t, ::uchar, ::uint, ::ulong, ::ushort, std::initializer_list;

template <bool, class T = void> struct enable_if {};
template <class T> struct enable_if<true, T> { typedef T type; };
template <bool B, class T = void> using enable_if_t = typename enable_if<B, T>::type;
template <class T> T declval();
template <class T> struct is_integral { static constexpr constant bool value = __is_integral(T); };
}

namespace __sim {
template <bool B> using when = typename metal::enable_if<B, int>::type;
} // namespace __sim

// Lists over the components of a vector: F(index, ...) for each, separated by commas.
#define __SIM_EACH2(F, ...) F(0, __VA_ARGS__), F(1, __VA_ARGS__)
#define __SIM_EACH3(F, ...) __SIM_EACH2(F, __VA_ARGS__), F(2, __VA_ARGS__)
#define __SIM_EACH4(F, ...) __SIM_EACH3(F, __VA_ARGS__), F(3, __VA_ARGS__)

#define __SIM_WIDTHS(F, ...) F(2, __VA_ARGS__) F(3, __VA_ARGS__) F(4, __VA_ARGS__)
#define __SIM_FLOATS(F, ...) F(half, __VA_ARGS__) F(float, __VA_ARGS__)
#define __SIM_INTEGERS(F, ...)                                                              \
    F(char, __VA_ARGS__) F(uchar, __VA_ARGS__) F(short, __VA_ARGS__) F(ushort, __VA_ARGS__) \
    F(int, __VA_ARGS__) F(uint, __VA_ARGS__) F(long, __VA_ARGS__) F(ulong, __VA_ARGS__)
#define __SIM_NUMBERS(F, ...) __SIM_FLOATS(F, __VA_ARGS__) __SIM_INTEGERS(F, __VA_ARGS__)

#define __SIM_ERROR_IF(condition, message) __attribute__((diagnose_if(condition, message, "error")))
#define METAL_CONST_ARG(x) __attribute__((enable_if(x == x, "`" #x "` must be known at compile time")))
