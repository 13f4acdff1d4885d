//! The parts of the language that this build has, by its Cargo features.
//!
//! `bevel` refuses a shader or an option that needs a missing part. So code for that part may stand
//! behind its constant, which lets the optimizer drop it, and is still compiled and linted.

/// The `gles` spec: ES 3.10 and 3.20 with compute shaders, `#include`, and lenient checks.
pub const GLES: bool = cfg!(feature = "gles");
/// Tessellation and geometry shaders.
pub const STAGES: bool = cfg!(feature = "stages");
/// The `vulkan` spec.
pub const VULKAN: bool = cfg!(feature = "vulkan");
/// Computing `mediump` floats in `half`.
pub const HALF: bool = cfg!(feature = "half");
