// Fragment functions and interpolants.

namespace __sim {
template <class V> V from_floats(const float* values) {
    if constexpr (__is_arithmetic(V)) {
        return V(values[0]);
    } else {
        V result;
        for (auto& component : result.__v) component = *values++;
        return result;
    }
}

__attribute__((const)) float opaque_derivative(axis along, float value);

template <class V> __SIM_OWN_FRAME V derivative(axis along, V p) {
    float values[4];
    int count = put<float>(values, p) - values;
#ifdef __SIM_COUNTED
    for (int i = 0; i < count; i++) values[i] = opaque_derivative(along, values[i]);
#else
    host_derivative(along, values, count, __builtin_frame_address(0));
#endif
    return from_floats<V>(values);
}
} // namespace __sim

namespace metal {

#define __SIM_DERIVATIVES(N, T)                                               \
    inline T##N dfdx(T##N p) { return __sim::derivative(__sim::axis::x, p); } \
    inline T##N dfdy(T##N p) { return __sim::derivative(__sim::axis::y, p); } \
    inline T##N fwidth(T##N p) { return fabs(dfdx(p)) + fabs(dfdy(p)); }
__SIM_DERIVATIVES(, half) __SIM_WIDTHS(__SIM_DERIVATIVES, half)
__SIM_DERIVATIVES(, float) __SIM_WIDTHS(__SIM_DERIVATIVES, float)

inline void discard_fragment() { __sim::host_discard(); }
__SIM_HELPER_THREAD inline bool simd_is_helper_thread() { return __sim::host_is_helper_thread(); }
__SIM_HELPER_THREAD inline bool quad_is_helper_thread() { return __sim::host_is_helper_thread(); }
inline uint get_num_samples() { return __sim::host_sample_count(); }

inline float2 get_sample_position(uint index) {
    float2 p;
    __sim::host_sample_position(index, p.__v);
    return p;
}

namespace interpolation {
struct perspective;
struct no_perspective;
}

template <class T, class P> class __SIM_2_3 interpolant {
    ulong __handle;

    T __at(__sim::interpolate_at at, uint index, float2 offset) const {
        __sim::interpolate_call call = {__handle, at, index, {offset.x, offset.y}};
        __sim::host_interpolate(&call);
        return __sim::from_floats<T>(call.value);
    }

public:
    T interpolate_at_center() const { return __at(__sim::interpolate_at::center, 0, 0); }
    T interpolate_at_centroid() const { return __at(__sim::interpolate_at::centroid, 0, 0); }
    T interpolate_at_sample(uint index) const { return __at(__sim::interpolate_at::sample, index, 0); }
    T interpolate_at_offset(float2 offset) const { return __at(__sim::interpolate_at::offset, 0, offset); }
};

}
