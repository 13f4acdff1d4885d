//! Reflection as JSON, and by path for callers without a JSON parser.

use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::null;
use std::sync::OnceLock;

use serde_json::Value;

use crate::boundary::{c_string, text};

/// A program's interface. Its parts are named by JSON Pointers, such as `/uniforms/0/name`.
pub struct BevelReflection {
    json: CString,
    /// Each string ends in a NUL, so that C can borrow it.
    tree: Value,
}

impl BevelReflection {
    pub(crate) fn new(reflection: &bevel::Reflection) -> Self {
        let mut tree = serde_json::to_value(reflection).expect("reflection is JSON");
        let json = c_string(&tree.to_string());
        terminate_strings(&mut tree);
        Self { json, tree }
    }

    /// Makes the reflection on its first use. A panic stops here.
    pub(crate) fn cached(cell: &OnceLock<Self>, make: impl FnOnce() -> Self) -> Option<&Self> {
        catch_unwind(AssertUnwindSafe(|| cell.get_or_init(make))).ok()
    }
}

fn terminate_strings(value: &mut Value) {
    match value {
        Value::String(text) => text.push('\0'),
        Value::Array(items) => items.iter_mut().for_each(terminate_strings),
        Value::Object(fields) => fields.values_mut().for_each(terminate_strings),
        _ => {}
    }
}

unsafe fn find(reflection: Option<&BevelReflection>, path: *const c_char) -> Option<&Value> {
    // SAFETY: the header requires a string or null.
    reflection?.tree.pointer(&unsafe { text(path) }?)
}

/// The whole reflection as JSON. It is null only if `reflection` is.
#[unsafe(no_mangle)]
pub extern "C" fn bevel_reflection_json(reflection: Option<&BevelReflection>) -> *const c_char {
    reflection.map_or(null(), |reflection| reflection.json.as_ptr())
}

/// The length of the list at `path`, or 0 if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bevel_reflection_count(
    reflection: Option<&BevelReflection>,
    path: *const c_char,
) -> usize {
    // SAFETY: the header requires a string or null.
    unsafe { find(reflection, path) }.and_then(Value::as_array).map_or(0, Vec::len)
}

/// The number at `path`, 0 or 1 for a boolean, or `absent` if there is neither.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bevel_reflection_integer(
    reflection: Option<&BevelReflection>,
    path: *const c_char,
    absent: i64,
) -> i64 {
    // SAFETY: the header requires a string or null.
    let found = unsafe { find(reflection, path) };
    found.and_then(|value| value.as_i64().or(value.as_bool().map(i64::from))).unwrap_or(absent)
}

/// The string at `path`, or null if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bevel_reflection_string(
    reflection: Option<&BevelReflection>,
    path: *const c_char,
) -> *const c_char {
    // SAFETY: the header requires a string or null.
    let found = unsafe { find(reflection, path) };
    found.and_then(Value::as_str).map_or(null(), |text| text.as_ptr().cast())
}
