// Library features by MSL version and platform. Each gate is empty where the feature exists.
// `equivalent_target` in src/compiler/library.rs knows which targets these tell apart.

#ifdef __METAL_MACOS__
#define __SIM_SINCE(macos, ios) (__METAL_VERSION__ >= macos)
#else
#define __SIM_SINCE(macos, ios) (__METAL_VERSION__ >= ios)
#endif
#define __SIM_NEEDS(version) __attribute__((unavailable("needs MSL " version)))

#if __METAL_VERSION__ >= 210
#define __SIM_2_1
#else
#define __SIM_2_1 __SIM_NEEDS("2.1")
#endif

#if __METAL_VERSION__ >= 220
#define __SIM_2_2
#else
#define __SIM_2_2 __SIM_NEEDS("2.2")
#endif

#if __METAL_VERSION__ >= 230
#define __SIM_2_3
#else
#define __SIM_2_3 __SIM_NEEDS("2.3")
#endif

#if __METAL_VERSION__ >= 310
#define __SIM_3_1
#else
#define __SIM_3_1 __SIM_NEEDS("3.1")
#endif

#if __METAL_VERSION__ >= 320
#define __SIM_3_2
#else
#define __SIM_3_2 __SIM_NEEDS("3.2")
#endif

#if __METAL_VERSION__ >= 400
#define __SIM_4_0
#else
#define __SIM_4_0 __SIM_NEEDS("4.0")
#endif

#if __SIM_SINCE(230, 220)
#define __SIM_SPARSE
#else
#define __SIM_SPARSE __SIM_NEEDS("2.3 on macOS, 2.2 on iOS")
#endif

#if __SIM_SINCE(220, 230)
#define __SIM_CALCULATE_LOD
#else
#define __SIM_CALCULATE_LOD __SIM_NEEDS("2.2 on macOS, 2.3 on iOS")
#endif

#if __SIM_SINCE(210, 230)
#define __SIM_HELPER_THREAD
#else
#define __SIM_HELPER_THREAD __SIM_NEEDS("2.1 on macOS, 2.3 on iOS")
#endif

#if __SIM_SINCE(200, 230)
#define __SIM_MULTISAMPLE_ARRAY
#else
#define __SIM_MULTISAMPLE_ARRAY __SIM_NEEDS("2.3 on iOS")
#endif

// Before 2.3, macOS compares and writes at level 0 only.
#if __SIM_SINCE(230, 200)
#define __SIM_COMPARE_OPTIONS
#define __SIM_LEVEL_ZERO(level)
#else
#define __SIM_COMPARE_OPTIONS __SIM_NEEDS("2.3 on macOS")
#define __SIM_LEVEL_ZERO(level) \
    __attribute__((enable_if(level == 0, "a level other than a constant 0 needs MSL 2.3 on macOS")))
#endif
