// The interface to the Rust host. src/abi.rs is its other half, and documents it.

namespace __sim {

enum class trap_kind : unsigned {
    signed_overflow, division, negative_remainder, float_to_integer, index_out_of_bounds,
    invalid_bool, missing_return, bit_field, undefined_function_constant, not_simulated,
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

#pragma OPENCL EXTENSION __cl_clang_function_pointers : enable
struct host_table {
    void (*trap)(trap_kind);
    void (*texture)(texture_call*, void* frame);
    void (*derivative)(axis, float* values, unsigned count, void* frame);
    void (*discard)();
    bool (*is_helper_thread)();
    void (*barrier)(unsigned flags);
    void* (*threadgroup_memory)(unsigned id, unsigned size);
    void (*interpolate)(interpolate_call*);
    bool (*function_constant)(unsigned index, void* value, unsigned size);
    unsigned (*sample_count)();
    void (*sample_position)(unsigned index, float* position);
};
#pragma OPENCL EXTENSION __cl_clang_function_pointers : disable

// Each thunk sets this before it calls its entry point.
inline const host_table* __global host;

[[noreturn]] inline void trap(trap_kind kind) {
    host->trap(kind);
    __builtin_trap();
}

}
