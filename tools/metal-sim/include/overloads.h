// Macros that define a function for a scalar type and its vectors. They make plain overloads and
// not templates, which gives Metal's ambiguities: `max(int, uint)` and `dot(float, float)` fail.

#define __SIM_CALL1_AT(i, f) f(x.__v[i])
#define __SIM_CALL2_AT(i, f) f(x.__v[i], y.__v[i])
#define __SIM_CALL3_AT(i, f) f(x.__v[i], y.__v[i], z.__v[i])

#define __SIM_VECTOR1(N, gate, R, f, X) \
    gate inline R##N f(X##N x) { return {__SIM_EACH##N(__SIM_CALL1_AT, f)}; }
#define __SIM_VECTOR2(N, gate, R, f, X, Y) \
    gate inline R##N f(X##N x, Y##N y) { return {__SIM_EACH##N(__SIM_CALL2_AT, f)}; }
#define __SIM_VECTOR3(N, gate, R, f, X, Y, Z) \
    gate inline R##N f(X##N x, Y##N y, Z##N z) { return {__SIM_EACH##N(__SIM_CALL3_AT, f)}; }

// Componentwise functions, from the scalar result in terms of x, y and z.
#define __SIM_MIXED1(gate, R, f, X, value) \
    gate inline R f(X x) { return value; } \
    __SIM_WIDTHS(__SIM_VECTOR1, gate, R, f, X)
#define __SIM_MIXED2(gate, R, f, X, Y, value)   \
    gate inline R f(X x, Y y) { return value; } \
    __SIM_WIDTHS(__SIM_VECTOR2, gate, R, f, X, Y)
#define __SIM_MIXED3(gate, R, f, X, Y, Z, value)     \
    gate inline R f(X x, Y y, Z z) { return value; } \
    __SIM_WIDTHS(__SIM_VECTOR3, gate, R, f, X, Y, Z)

#define __SIM_MAP1(T, f, value) __SIM_MIXED1(, T, f, T, value)
#define __SIM_MAP2(T, f, value) __SIM_MIXED2(, T, f, T, T, value)
#define __SIM_MAP3(T, f, value) __SIM_MIXED3(, T, f, T, T, T, value)

#define __SIM_THREE_WAY(T, gate, prefix)                            \
    __SIM_MIXED3(gate, T, prefix##max3, T, T, T, max(x, max(y, z))) \
    __SIM_MIXED3(gate, T, prefix##min3, T, T, T, min(x, min(y, z))) \
    __SIM_MIXED3(gate, T, prefix##median3, T, T, T, max(min(x, y), min(max(x, y), z)))
