//! Leaves out the standard library's reader of debug information, a seventh of the small library.
//!
//! It names the frames of a panic's backtrace, which a stripped library has no names for. Only the
//! callback of `_Unwind_Backtrace` reaches it, so with one here that visits no frame, link-time
//! optimization drops it. Unwinding does not use that function.
//!
//! The symbol is hidden, so the host of a shared library keeps its own. A static library would
//! share it with its host, and must be built without this module.

use std::ffi::{c_int, c_void};

const END_OF_STACK: c_int = 5;

#[unsafe(export_name = "_Unwind_Backtrace")]
extern "C" fn visit_no_frames(_visit: *const c_void, _data: *mut c_void) -> c_int {
    END_OF_STACK
}

std::arch::global_asm!(".hidden _Unwind_Backtrace");
