//! Stands in for `document` without the feature `json`.

use std::ffi::c_char;

use bevel::Reflection;

use super::json::Found;

pub(super) struct Json;

impl Json {
    pub unsafe fn new(_: &Reflection) -> Self {
        Self
    }

    pub fn text(&self) -> *const c_char {
        std::ptr::null()
    }

    pub fn find(&self, _: &str) -> Option<Found> {
        None
    }
}
