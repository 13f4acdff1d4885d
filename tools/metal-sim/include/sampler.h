// Samplers, sampling options, and how each argument of a texture method reaches the host.

namespace metal {

enum class access { sample, read, write, read_write };
enum memory_coherence { memory_coherence_threadgroup, memory_coherence_device };
enum class component { x, y, z, w };

enum class coord { normalized, pixel };
enum class filter { nearest, linear };
enum class mag_filter { nearest, linear };
enum class min_filter { nearest, linear };
enum class mip_filter { none, nearest, linear };
enum class compare_func { never, less, less_equal, greater, greater_equal, equal, not_equal, always };
#define __SIM_ADDRESS_MODES(name) enum class name { repeat, mirrored_repeat, clamp_to_edge, clamp_to_zero };
__SIM_ADDRESS_MODES(address)
__SIM_ADDRESS_MODES(s_address) __SIM_ADDRESS_MODES(t_address) __SIM_ADDRESS_MODES(r_address)

template <class T, class... Choices> constexpr bool __is_one_of = (__is_same(T, Choices) || ...);

struct sampler {
    ulong __handle;

    template <class... State,
              __sim::when<(__is_one_of<State, coord, filter, mag_filter, min_filter, mip_filter, compare_func, address,
                                       s_address, t_address, r_address> && ...)> = 0>
    constexpr sampler(State...) : __handle(~0ul) {}
};

#define __SIM_OPTION(name, gate)                              \
    struct name {                                             \
        float __value;                                        \
        gate constexpr explicit name(float v) : __value(v) {} \
    };
__SIM_OPTION(bias, ) __SIM_OPTION(level, ) __SIM_OPTION(min_lod_clamp, __SIM_2_2)

#define __SIM_GRADIENT(name, V)                            \
    struct name {                                          \
        V __dpdx, __dpdy;                                  \
        constexpr name(V x, V y) : __dpdx(x), __dpdy(y) {} \
    };
__SIM_GRADIENT(gradient2d, float2) __SIM_GRADIENT(gradient3d, float3) __SIM_GRADIENT(gradientcube, float3)

template <class T> class sparse_color {
    T __value;
    bool __resident;

public:
    __SIM_SPARSE constexpr sparse_color(T v, bool mapped) : __value(v), __resident(mapped) {}
    constexpr bool resident() const { return __resident; }
    constexpr T value() const { return __value; }
};

}

namespace __sim {

// Arguments whose type does not say what they mean.
#define __SIM_ROLE(name, T, field) \
    struct name { T value; };      \
    inline void set(texture_call& call, name role) { call.field = role.value; }
__SIM_ROLE(face, uint, face) __SIM_ROLE(layer, uint, layer) __SIM_ROLE(mip, uint, mip)
__SIM_ROLE(sample_index, uint, sample) __SIM_ROLE(reference, float, reference) __SIM_ROLE(expected, uint, expected)

template <class V> struct texel { V value; };
template <class T> void set(texture_call& call, texel<vec<T, 4>> role) {
    for (int i = 0; i < 4; i++) {
        T component = role.value.__v[i];
        call.value[i] = __is_integral(T) ? uint(component) : as_type<uint>(float(component));
    }
}

#define __SIM_FIELD(N, T, As, field) inline void set(texture_call& call, T##N v) { put<As>(call.field, v); }
#define __SIM_FIELDS(...) __SIM_FIELD(, __VA_ARGS__) __SIM_FIELD(2, __VA_ARGS__) __SIM_FIELD(3, __VA_ARGS__)
__SIM_FIELDS(float, float, coord) __SIM_FIELDS(int, int, offset)
__SIM_FIELDS(uint, uint, position) __SIM_FIELDS(ushort, uint, position)

inline void set(texture_call& call, metal::sampler s) { call.sampler = s.__handle; }
inline void set(texture_call& call, metal::component c) { call.component = uint(c); }
inline void set(texture_call& call, metal::bias b) { call.mode = lod_mode::bias, call.lod = b.__value; }
inline void set(texture_call& call, metal::level l) { call.mode = lod_mode::level, call.lod = l.__value; }
inline void set(texture_call& call, metal::min_lod_clamp m) { call.has_min_lod = true, call.min_lod = m.__value; }
template <class G> auto set(texture_call& call, G g) -> decltype(void(g.__dpdx)) {
    call.mode = lod_mode::gradient;
    put<float>(call.dpdx, g.__dpdx);
    put<float>(call.dpdy, g.__dpdy);
}

// Takes a method's result out of a finished call.
template <class R> struct result {
    static constexpr bool sparse = false;
    static R at(const texture_call& call, int i) {
        if constexpr (__is_integral(R)) return R(call.value[i]);
        else return R(as_type<float>(call.value[i]));
    }
    static R of(const texture_call& call) { return at(call, 0); }
};
template <class T> struct result<vec<T, 4>> : result<T> {
    static vec<T, 4> of(const texture_call& call) {
        return {result::at(call, 0), result::at(call, 1), result::at(call, 2), result::at(call, 3)};
    }
};
template <class R> struct result<metal::sparse_color<R>> {
    static constexpr bool sparse = true;
    static metal::sparse_color<R> of(const texture_call& call) { return {result<R>::of(call), call.resident}; }
};

template <class T>
constexpr texel_type texel_type_of = !__is_integral(T) ? texel_type::floating
                                     : __is_signed(T)  ? texel_type::signed_integer
                                                       : texel_type::unsigned_integer;

#ifdef __SIM_COUNTED
// One call for each use of a texture. Only one that reads may be merged with its like, or dropped.
template <class T> using lanes = T __attribute__((ext_vector_type(4)));
template <class T, class... A> __attribute__((const)) lanes<T> texture_read(A...);
template <class T, class... A> lanes<T> texture_update(A...);

template <class T> lanes<T> opaque_lookup(texture_call c, bool changes) {
#define __SIM_THREE(field) c.field[0], c.field[1], c.field[2]
#define __SIM_OPERANDS                                                                                         \
    c.texture, c.sampler, c.op, c.mode, __SIM_THREE(coord), __SIM_THREE(position), c.face, c.layer, c.mip,     \
    c.sample, c.lod, __SIM_THREE(dpdx), __SIM_THREE(dpdy), c.min_lod, __SIM_THREE(offset), c.reference,        \
    c.component, c.expected, __SIM_THREE(value), c.value[3]
    return changes ? texture_update<T>(__SIM_OPERANDS) : texture_read<T>(__SIM_OPERANDS);
}

template <class R> constexpr bool has_integers = __is_integral(R);
template <class T> constexpr bool has_integers<vec<T, 4>> = __is_integral(T);
#endif

namespace base {
template <texture_kind Kind, texel_type Texel> struct texture {
    ulong __handle;

    template <class R, class... Arguments> __SIM_OWN_FRAME R __run(texture_op op, Arguments... arguments) const {
        texture_call call = {__handle, 0, op, Kind, Texel};
        call.sparse = result<R>::sparse;
        call.resident = true;
        (__sim::set(call, arguments), ...);
#ifdef __SIM_COUNTED
        bool changes = op == texture_op::write || op == texture_op::fence || op >= texture_op::atomic_load;
        if constexpr (has_integers<R>) {
            lanes<uint> found = opaque_lookup<uint>(call, changes);
            for (int i = 0; i < 4; i++) call.value[i] = found[i];
        } else {
            lanes<float> found = opaque_lookup<float>(call, changes);
            for (int i = 0; i < 4; i++) call.value[i] = as_type<uint>(float(found[i]));
        }
#else
        host_texture(&call, __builtin_frame_address(0));
#endif
        return result<R>::of(call);
    }
};
}

} // namespace __sim
