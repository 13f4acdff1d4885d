//! Reflection as JSON, and by path for callers without a JSON parser.

use std::ffi::c_char;
use std::ptr::null;

use super::BevelReflection;
use super::document::Json;
use crate::boundary::text;

/// What a path leads to.
#[cfg_attr(not(feature = "json"), expect(dead_code))]
pub(super) enum Found {
    List(usize),
    Integer(i64),
    Text(*const c_char),
}

fn json(reflection: Option<&BevelReflection>) -> Option<&Json> {
    // SAFETY: it lives as long as the object that the reflection came from.
    unsafe { reflection?.internal.as_ref() }
}

/// `path` must be null or end in a NUL.
unsafe fn find(reflection: Option<&BevelReflection>, path: *const c_char) -> Option<Found> {
    // SAFETY: the caller vouches for it.
    json(reflection)?.find(&unsafe { text(path) }?)
}

/// The whole reflection as JSON. It is null if `reflection` is, and without the feature `json`.
#[unsafe(no_mangle)]
pub extern "C" fn bevel_reflection_json(reflection: Option<&BevelReflection>) -> *const c_char {
    json(reflection).map_or(null(), Json::text)
}

/// The length of the list at `path`, or 0 if there is none. A path is a JSON Pointer, such as
/// `/uniforms/0/name`. Without the feature `json`, no path leads anywhere.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bevel_reflection_count(
    reflection: Option<&BevelReflection>,
    path: *const c_char,
) -> usize {
    // SAFETY: the header requires a string or null.
    if let Some(Found::List(count)) = unsafe { find(reflection, path) } { count } else { 0 }
}

/// The number at `path`, 0 or 1 for a boolean, or `absent` if there is neither.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bevel_reflection_integer(
    reflection: Option<&BevelReflection>,
    path: *const c_char,
    absent: i64,
) -> i64 {
    // SAFETY: the header requires a string or null.
    if let Some(Found::Integer(value)) = unsafe { find(reflection, path) } { value } else { absent }
}

/// The string at `path`, or null if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bevel_reflection_string(
    reflection: Option<&BevelReflection>,
    path: *const c_char,
) -> *const c_char {
    // SAFETY: the header requires a string or null.
    if let Some(Found::Text(text)) = unsafe { find(reflection, path) } { text } else { null() }
}
