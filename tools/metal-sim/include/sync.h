// Barriers and atomics. Threads take turns on one host thread, so plain operations are atomic.

namespace __sim {
inline __global bool failed_last_time;

// A weak compare-exchange that should succeed fails every other time.
inline bool fails_spuriously() { return failed_last_time = !failed_last_time; }
} // namespace __sim

namespace metal {

enum class mem_flags : uint { mem_none = 0, mem_device = 1, mem_threadgroup = 2, mem_texture = 4 };
constexpr mem_flags operator|(mem_flags a, mem_flags b) { return mem_flags(uint(a) | uint(b)); }

inline void threadgroup_barrier(mem_flags flags) { __sim::host_barrier(uint(flags)); }

enum memory_order { memory_order_relaxed, memory_order_seq_cst __SIM_3_2 };
enum thread_scope { thread_scope_thread, thread_scope_simdgroup, thread_scope_threadgroup, thread_scope_device };

__SIM_3_2 inline void atomic_thread_fence(mem_flags, memory_order, thread_scope = thread_scope_device) {}

template <class T> struct atomic {
    static_assert(__is_same(T, int) || __is_same(T, uint) || __is_same(T, bool) || __is_same(T, ulong) ||
                      __is_same(T, float) && __METAL_VERSION__ >= 300,
                  "an atomic holds int, uint, bool or ulong; float needs MSL 3.0");
    T __value;

    atomic() = default;
    atomic(const atomic&) = delete;
    atomic& operator=(const atomic&) = delete;
};
typedef atomic<int> atomic_int;
typedef atomic<uint> atomic_uint;

#define __SIM_RELAXED(order) \
    __attribute__((enable_if(order == memory_order_relaxed, "the order must be memory_order_relaxed")))

#define __SIM_ATOMIC_UPDATE(T, space, name, value)                                                  \
    inline T name(volatile space atomic<T>* object, T y, memory_order order) __SIM_RELAXED(order) { \
        T x = object->__value;                                                                      \
        object->__value = value;                                                                    \
        return x;                                                                                   \
    }

// Atomic arithmetic wraps, also for signed types.
#define __SIM_ATOMICS(T, space)                                                                              \
    inline T atomic_load_explicit(const volatile space atomic<T>* object, memory_order order)                \
        __SIM_RELAXED(order) { return object->__value; }                                                     \
    inline void atomic_store_explicit(volatile space atomic<T>* object, T y, memory_order order)             \
        __SIM_RELAXED(order) { object->__value = y; }                                                        \
    inline bool atomic_compare_exchange_weak_explicit(volatile space atomic<T>* object, thread T* expected,  \
                                                      T desired, memory_order success, memory_order failure) \
        __SIM_RELAXED(success) __SIM_RELAXED(failure) {                                                      \
        T found = object->__value;                                                                           \
        bool stores = found == *expected && !__sim::fails_spuriously();                                      \
        if (stores) object->__value = desired;                                                               \
        *expected = found;                                                                                   \
        return stores;                                                                                       \
    }                                                                                                        \
    __SIM_ATOMIC_UPDATE(T, space, atomic_exchange_explicit, y)                                               \
    __SIM_ATOMIC_UPDATE(T, space, atomic_fetch_add_explicit, uint(x) + uint(y))                              \
    __SIM_ATOMIC_UPDATE(T, space, atomic_fetch_sub_explicit, uint(x) - uint(y))                              \
    __SIM_ATOMIC_UPDATE(T, space, atomic_fetch_and_explicit, x & y)                                          \
    __SIM_ATOMIC_UPDATE(T, space, atomic_fetch_or_explicit, x | y)                                           \
    __SIM_ATOMIC_UPDATE(T, space, atomic_fetch_xor_explicit, x ^ y)                                          \
    __SIM_ATOMIC_UPDATE(T, space, atomic_fetch_min_explicit, min(x, y))                                      \
    __SIM_ATOMIC_UPDATE(T, space, atomic_fetch_max_explicit, max(x, y))

__SIM_ATOMICS(int, device) __SIM_ATOMICS(int, threadgroup)
__SIM_ATOMICS(uint, device) __SIM_ATOMICS(uint, threadgroup)

#if __METAL_VERSION__ >= 300
typedef atomic<float> atomic_float;
__SIM_ATOMIC_UPDATE(float, device, atomic_exchange_explicit, y)
__SIM_ATOMIC_UPDATE(float, device, atomic_fetch_add_explicit, x + y)
__SIM_ATOMIC_UPDATE(float, device, atomic_fetch_sub_explicit, x - y)
#endif

}
