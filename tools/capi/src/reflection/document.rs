//! The JSON of one reflection, which is written only for callers that ask.

use std::ffi::{CString, c_char};
use std::ptr::null;
use std::sync::OnceLock;

use bevel::Reflection;
use serde_json::Value;

use super::json::Found;
use crate::boundary::{c_string, guarded};

pub(super) struct Json {
    reflection: *const Reflection,
    /// The text, and a tree in which each string ends in a NUL, so that C can borrow it.
    written: OnceLock<(CString, Value)>,
}

// SAFETY: the pointer stands for a shared reference, and `Reflection` is `Sync`.
unsafe impl Send for Json {}
// SAFETY: likewise.
unsafe impl Sync for Json {}

impl Json {
    /// `reflection` must neither move nor be dropped while this is in use.
    pub unsafe fn new(reflection: &Reflection) -> Self {
        Self { reflection, written: OnceLock::new() }
    }

    pub fn text(&self) -> *const c_char {
        self.written().map_or(null(), |(text, _)| text.as_ptr())
    }

    pub fn find(&self, path: &str) -> Option<Found> {
        match self.written()?.1.pointer(path)? {
            Value::Array(items) => Some(Found::List(items.len())),
            Value::String(text) => Some(Found::Text(text.as_ptr().cast())),
            value => value.as_i64().or(value.as_bool().map(i64::from)).map(Found::Integer),
        }
    }

    fn written(&self) -> Option<&(CString, Value)> {
        let write = || {
            // SAFETY: the caller of `new` vouches for it.
            let reflection = unsafe { &*self.reflection };
            let mut tree = serde_json::to_value(reflection).expect("reflection is JSON");
            let text = c_string(&tree.to_string());
            terminate_strings(&mut tree);
            (text, tree)
        };
        guarded(|| self.written.get_or_init(write))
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
