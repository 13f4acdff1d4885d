//! The C library of Bevel. The header, `include/bevel.h`, states the rules for pointers once.

#![allow(unsafe_code, clippy::missing_safety_doc)]

mod boundary;
mod cache;
mod diagnostics;
mod driver_uniforms;
mod includes;
/// cbindgen:ignore
#[cfg(all(bevel_shared_only, target_os = "linux"))]
mod no_backtrace;
mod options;
mod program;
mod reflection;
mod shader;
mod stages;
mod store;
#[cfg(test)]
mod tests;
mod translation;

use std::ffi::c_char;

pub use cache::*;
pub use diagnostics::*;
pub use driver_uniforms::*;
pub use includes::*;
pub use options::*;
pub use program::*;
pub use reflection::*;
pub use shader::*;
pub use stages::*;
pub use translation::*;

/// How a call ended. Later releases may add values, none of which means success.
pub type BevelStatus = u32;
/// Success.
pub const BEVEL_OK: BevelStatus = 0;
/// GL would not compile the shader, or not link the program.
pub const BEVEL_REJECTED: BevelStatus = 1;
/// The program is valid, but cannot be translated for this target with these options.
pub const BEVEL_UNSUPPORTED: BevelStatus = 2;
/// A null pointer, or an unknown stage, option or value.
pub const BEVEL_INVALID_ARGUMENT: BevelStatus = 3;
/// A bug in Bevel. Other objects are unharmed.
pub const BEVEL_INTERNAL_ERROR: BevelStatus = 4;
/// The bytes are damaged, foreign or of another release. Translate the program again.
pub const BEVEL_UNREADABLE: BevelStatus = 5;

/// The library's version, such as `1.2.3`.
#[unsafe(no_mangle)]
pub extern "C" fn bevel_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Whether the library was built with a Cargo feature: `gles`, `stages`, `vulkan`, `half` or `json`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bevel_has_feature(name: *const c_char) -> bool {
    let all = [
        ("gles", cfg!(feature = "gles")),
        ("stages", cfg!(feature = "stages")),
        ("vulkan", cfg!(feature = "vulkan")),
        ("half", cfg!(feature = "half")),
        ("json", cfg!(feature = "json")),
    ];
    // SAFETY: the header requires a string or null.
    unsafe { boundary::text(name) }.is_some_and(|name| all.contains(&(&name, true)))
}
