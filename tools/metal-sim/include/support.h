// What the rewriting in src/compiler/prepare inserts into a source, and what its thunks call.

namespace __sim {

// `(by_value(), arm)` drops the address space of an arm of `?:`. Scalars lose theirs unaided.
struct by_value {
    template <class T, when<__is_class(T)> = 0> constexpr T operator,(T value) const { return value; }
};

template <class A, class B> constexpr auto checked_remainder(A a, B b) -> decltype(a % b) {
    if constexpr (__is_class(A) || __is_class(B)) return a % b;
    else return remainder(a, b);
}

// `a % b` becomes `a % modulo() % b`.
struct modulo {};
template <class A> struct dividend {
    A a;
    template <class B> constexpr auto operator%(B b) const -> decltype(A() % b) { return checked_remainder(a, b); }
};
template <class A> constexpr dividend<A> operator%(A a, modulo) { return {a}; }

// `a %= b` becomes `a %= modulo_assign() = b`.
template <class B> struct divisor {
    B b;
    template <class A> friend constexpr auto operator%(A a, divisor d) -> decltype(a % B()) {
        return checked_remainder(a, d.b);
    }
    template <class A> friend constexpr auto operator%=(A& a, divisor d) { return a = a % d; }
};
struct modulo_assign {
    template <class B> constexpr divisor<B> operator=(B b) const { return {b}; }
};

// Whether the function that defines `marker` at its end is still being compiled. The call, which is
// never made, has clang answer at once and not wait for the optimizer.
bool unknown();
#define __SIM_UNFINISHED(marker) !__builtin_constant_p(marker || __sim::unknown())

#ifdef __SIM_COUNTED
template <class T> __attribute__((const)) bool is_defined(uint index);
template <class T> __attribute__((const)) T function_constant(uint index);

// One call for each scalar that an entry point returns.
template <class T> void output_scalar(T value);
template <class T> void output(T value) {
    if constexpr (__is_arithmetic(T)) output_scalar(value);
    else for (auto component : value.__v) output_scalar(component);
}
template <class T> void output_each(T& values) {
    for (auto value : values) output(value);
}
#else
template <class T> bool is_defined(uint index) {
    T value;
    return host_function_constant(index, &value, sizeof(T));
}

template <class T> T function_constant(uint index) {
    T value;
    if (!host_function_constant(index, &value, sizeof(T))) trap(trap_kind::undefined_function_constant);
    return value;
}
#endif

template <class T> constexpr uint length = 0;
template <class T, size_t N> constexpr uint length<T[N]> = N;
template <class T, size_t N> constexpr uint length<metal::array<T, N>> = N;

// An argument passed by value; poison where its guard leaves it out.
template <class T> T argument(ulong address) {
    T value;
    if (address) value = *(const T*)address;
    return value;
}

} // namespace __sim

#define __SIM_VISIBLE extern "C" __attribute__((visibility("default")))
