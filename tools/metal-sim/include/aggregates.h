// Arrays and matrices.

// `operator[]`, giving a reference in the object's own address space. Only threadgroup objects fall
// through to the generic overloads.
#define __SIM_SUBSCRIPT(specifier, result, object, items, length) \
    specifier result operator[](long i) object { return items[__sim::checked(i, length)]; }
#define __SIM_THREADGROUP_SUBSCRIPT(E, object, items, length)               \
    threadgroup E& operator[](long i) object {                              \
        return *(threadgroup E*)(ulong)(items + __sim::checked(i, length)); \
    }
#define __SIM_SUBSCRIPTS(specifier, E, ...)                                 \
    __SIM_SUBSCRIPT(, thread E&, thread&, __VA_ARGS__)                      \
    __SIM_SUBSCRIPT(specifier, const thread E&, const thread&, __VA_ARGS__) \
    __SIM_SUBSCRIPT(, device E&, device&, __VA_ARGS__)                      \
    __SIM_SUBSCRIPT(specifier, const device E&, const device&, __VA_ARGS__) \
    __SIM_SUBSCRIPT(specifier, constant E&, constant&, __VA_ARGS__)         \
    __SIM_SUBSCRIPT(specifier, E, const&&, __VA_ARGS__)                     \
    __SIM_THREADGROUP_SUBSCRIPT(E, &, __VA_ARGS__)                          \
    __SIM_THREADGROUP_SUBSCRIPT(const E, const&, __VA_ARGS__)

namespace metal {

template <class T, size_t N> struct array {
    T __elements[N];

    __SIM_SUBSCRIPTS(constexpr, T, __elements, N)
    constexpr size_t size() const { return N; }
};

#define __SIM_COLUMNWISE(value)                            \
    matrix result{};                                       \
    for (int c = 0; c < C; c++) result.columns[c] = value; \
    return result;

// Nothing of a matrix is `constexpr`, so only a zeroed one can stand at program scope.
template <class T, int C, int R = C> struct matrix {
    static_assert(__is_floating_point(T), "a matrix holds half or float");
    static_assert(C >= 2 && C <= 4, "a matrix has 2 to 4 columns");
    typedef vec<T, R> __column;
    __column columns[C];

    matrix() = default;
    explicit matrix(T diagonal) : columns{} {
        for (int c = 0; c < C && c < R; c++) columns[c].__v[c] = diagonal;
    }
    template <class... A, __sim::when<sizeof...(A) == C && ((__sim::width<A, T> == R) && ...)> = 0>
    matrix(A... vectors) : columns{vectors...} {}
    template <class... A, __sim::when<sizeof...(A) == C * R && (__is_arithmetic(A) && ...)> = 0>
    explicit matrix(A... scalars) : columns{} {
        int i = 0;
        ((columns[i / R].__v[i % R] = T(scalars), i++), ...);
    }
    template <class U, __sim::when<!__is_same(U, T)> = 0>
    explicit matrix(matrix<U, C, R> other) : columns{} {
        for (int c = 0; c < C; c++) columns[c] = __column(other.columns[c]);
    }

    __SIM_SUBSCRIPTS(, __column, columns, C)

    friend matrix operator+(matrix a, matrix b) { __SIM_COLUMNWISE(a.columns[c] + b.columns[c]) }
    friend matrix operator-(matrix a, matrix b) { __SIM_COLUMNWISE(a.columns[c] - b.columns[c]) }
    // Apple's products deduce T from both operands, so neither is converted.
    template <class A> using __scalar = __sim::when<__is_same(A, T)>;
    template <class V, int N> using __vector = __sim::when<__is_same(V, vec<T, N>)>;
    template <class A, __scalar<A> = 0> friend matrix operator*(matrix a, A b) { __SIM_COLUMNWISE(a.columns[c] * b) }
    template <class A, __scalar<A> = 0> friend matrix operator*(A a, matrix b) { __SIM_COLUMNWISE(a * b.columns[c]) }
    friend matrix operator/(matrix a, T b) __SIM_2_3 { __SIM_COLUMNWISE(a.columns[c] / b) }

    template <class V, __vector<V, C> = 0> friend __column operator*(matrix m, V v) {
        __column sum = m.columns[0] * v.__v[0];
        for (int c = 1; c < C; c++) sum = sum + m.columns[c] * v.__v[c];
        return sum;
    }
    template <class V, __vector<V, R> = 0> friend vec<T, C> operator*(V v, matrix m) {
        vec<T, C> sums{};
        for (int c = 0; c < C; c++) {
            sums.__v[c] = v.__v[0] * m.columns[c].__v[0];
            for (int r = 1; r < R; r++) sums.__v[c] += v.__v[r] * m.columns[c].__v[r];
        }
        return sums;
    }
    template <int K> friend matrix<T, K, R> operator*(matrix a, matrix<T, K, C> b) {
        matrix<T, K, R> product{};
        for (int k = 0; k < K; k++) product.columns[k] = a * b.columns[k];
        return product;
    }

    friend matrix operator+=(matrix& a, matrix b) { return a = a + b; }
    friend matrix operator-=(matrix& a, matrix b) { return a = a - b; }
    friend matrix operator*=(matrix& a, T b) { return a = a * b; }
    friend matrix operator*=(matrix& a, matrix<T, C, C> b) { return a = a * b; }
    friend matrix operator/=(matrix& a, T b) __SIM_2_3 { return a = a / b; }
};

template <class T, int N> vec<T, N> operator*=(vec<T, N>& v, matrix<T, N, N> m) { return v = v * m; }

#define __SIM_MATRIX_NAME(R, T, C) typedef matrix<T, C, R> T##C##x##R;
#define __SIM_MATRIX_NAMES(T, _) \
    __SIM_WIDTHS(__SIM_MATRIX_NAME, T, 2) __SIM_WIDTHS(__SIM_MATRIX_NAME, T, 3) __SIM_WIDTHS(__SIM_MATRIX_NAME, T, 4)
__SIM_FLOATS(__SIM_MATRIX_NAMES, _)

template <class T, int C, int R> matrix<T, R, C> transpose(matrix<T, C, R> m) {
    matrix<T, R, C> result;
    for (int c = 0; c < C; c++)
        for (int r = 0; r < R; r++) result.columns[r].__v[c] = m.columns[c].__v[r];
    return result;
}

template <class T, int N> T determinant(matrix<T, N, N> m) {
    if constexpr (N == 2) {
        return m.columns[0].__v[0] * m.columns[1].__v[1] - m.columns[1].__v[0] * m.columns[0].__v[1];
    } else {
        T sum = 0;
        for (int skipped = 0; skipped < N; skipped++) {
            matrix<T, N - 1, N - 1> rest;
            for (int c = 0; c < N - 1; c++)
                for (int r = 0; r < N - 1; r++) rest.columns[c].__v[r] = m.columns[c + (c >= skipped)].__v[r + 1];
            T term = m.columns[skipped].__v[0] * determinant(rest);
            sum += skipped % 2 ? -term : term;
        }
        return sum;
    }
}

}
