// The interface to the Rust host. src/compiler/abi.rs is its other half, and documents it.

namespace __sim {

enum class trap_kind : unsigned {
    signed_overflow, division, negative_remainder, float_to_integer, index_out_of_bounds,
    invalid_bool, missing_return, bit_field, undefined_function_constant,
};

enum class axis : unsigned { x, y };
enum class interpolate_at : unsigned { center, centroid, sample, offset };

struct interpolate_call {
    unsigned long interpolant;
    interpolate_at at;
    unsigned sample;
    float offset[2];
    float value[4];
};

enum class texture_kind : unsigned {
    d1, d1_array, d2, d2_array, d3, cube, cube_array, d2_ms, d2_ms_array, buffer,
};

enum class texel_type : unsigned { floating, signed_integer, unsigned_integer, depth };

enum class texture_op : unsigned {
    sample, sample_compare, gather, gather_compare, read, write, fence,
    size, mip_count, sample_count, clamped_lod, unclamped_lod,
    atomic_load, atomic_store, atomic_exchange, atomic_compare_exchange,
    atomic_fetch_add, atomic_fetch_sub, atomic_fetch_and, atomic_fetch_or, atomic_fetch_xor,
    atomic_fetch_min, atomic_fetch_max,
};

enum class lod_mode : unsigned { implicit, bias, level, gradient };

struct texture_call {
    unsigned long texture;
    unsigned long sampler;
    texture_op op;
    texture_kind kind;
    texel_type texel;
    lod_mode mode;
    float coord[3];
    unsigned position[3];
    unsigned face, layer, mip, sample;
    float lod;
    float dpdx[3], dpdy[3];
    float min_lod;
    int offset[3];
    float reference;
    unsigned component;
    unsigned expected;
    unsigned value[4];
    bool has_min_lod, sparse, resident;
};

static_assert(sizeof(texture_call) == 152 && sizeof(interpolate_call) == 40, "see abi.rs");

// The host's table, in order. F takes the result, the name, the parameters and the arguments.
#define __SIM_HOST_FUNCTIONS(F)                                                                    \
    F(void, trap, (trap_kind kind), (kind))                                                        \
    F(void, texture, (texture_call* call, void* frame), (call, frame))                             \
    F(void, derivative, (axis along, float* values, unsigned count, void* frame),                  \
      (along, values, count, frame))                                                               \
    F(void, discard, (), ())                                                                       \
    F(bool, is_helper_thread, (), ())                                                              \
    F(void, barrier, (unsigned flags), (flags))                                                    \
    F(void, partial_store, (void* vector, unsigned size), (vector, size))                          \
    F(void*, threadgroup_memory, (unsigned id, unsigned size), (id, size))                         \
    F(void, interpolate, (interpolate_call* call), (call))                                         \
    F(bool, function_constant, (unsigned index, void* value, unsigned size), (index, value, size)) \
    F(unsigned, sample_count, (), ())                                                              \
    F(void, sample_position, (unsigned index, float* position), (index, position))

// OpenCL has no function pointers, so bridge.cpp holds the table and defines these.
#define __SIM_DECLARE(Result, name, parameters, arguments) extern "C" Result host_##name parameters;
__SIM_HOST_FUNCTIONS(__SIM_DECLARE)
extern "C" void set_host(const void* table);

} // namespace __sim
