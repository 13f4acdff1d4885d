//! `#include`, answered by the caller.

use std::ffi::{c_char, c_void};

use bevel::{Include, SourceFile};
use bstr::ByteSlice;

use crate::boundary::{c_string, slice, text};

/// An `#include` directive.
#[repr(C)]
pub struct BevelInclude {
    /// What stands between the quotes or angle brackets.
    pub path: *const c_char,
    /// The name of the file that holds the directive.
    pub includer: *const c_char,
    /// Whether the path is in angle brackets.
    pub is_system: bool,
}

/// Where an include callback leaves its answer. Without one, the file was not found.
pub struct BevelIncludeAnswer(Result<SourceFile, String>);

/// Answers a directive, on the thread that compiles. `include` and `answer` last until it returns.
/// It must return, and not throw or jump out.
pub type BevelIncludeCallback = Option<
    unsafe extern "C" fn(
        user_data: *mut c_void,
        include: &BevelInclude,
        answer: &mut BevelIncludeAnswer,
    ),
>;

/// A callback with its `user_data`.
#[derive(Clone, Copy)]
pub(crate) struct Includer {
    pub callback: unsafe extern "C" fn(*mut c_void, &BevelInclude, &mut BevelIncludeAnswer),
    pub user_data: *mut c_void,
}

// SAFETY: only the callback looks behind the pointer, on the thread that the caller compiles on.
unsafe impl Send for Includer {}
// SAFETY: likewise.
unsafe impl Sync for Includer {}

impl Includer {
    pub fn resolve(&self, include: Include<'_>) -> Result<SourceFile, String> {
        let texts = [include.path, include.includer].map(c_string);
        let (path, includer, is_system) = (texts[0].as_ptr(), texts[1].as_ptr(), include.is_system);
        let mut answer = BevelIncludeAnswer(Err("there is no such file".into()));
        // SAFETY: the caller gave the callback with this data.
        unsafe {
            (self.callback)(
                self.user_data,
                &BevelInclude { path, includer, is_system },
                &mut answer,
            )
        };
        answer.0
    }
}

/// Answers with a file of `length` bytes, which is copied. `#pragma once` takes equal names for the
/// same file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bevel_include_found(
    answer: Option<&mut BevelIncludeAnswer>,
    name: *const c_char,
    source: *const c_char,
    length: usize,
) {
    let Some(answer) = answer else { return };
    // SAFETY: the header requires a string, and `length` readable bytes, or nulls.
    answer.0 = match unsafe { text(name).zip(slice(source.cast::<u8>(), length)) } {
        Some((name, source)) => Ok(SourceFile::new(name, source.to_str_lossy())),
        None => Err("the include callback gave a null name or source".into()),
    };
}

/// Answers with why there is no file, for the error message.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bevel_include_failed(
    answer: Option<&mut BevelIncludeAnswer>,
    reason: *const c_char,
) {
    let Some(answer) = answer else { return };
    // SAFETY: the header requires a string or null.
    answer.0 = Err(unsafe { text(reason) }.unwrap_or("it cannot be read".into()).into());
}
