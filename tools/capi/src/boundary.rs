//! What crosses between C and Rust: strings, owned objects, and failures.

use std::borrow::Cow;
use std::ffi::{CStr, CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::{BEVEL_INTERNAL_ERROR, BEVEL_INVALID_ARGUMENT, BEVEL_OK, BevelStatus};

/// A status other than success, and its log.
pub(crate) type Failure = (BevelStatus, String);

/// What a step made, or why it made nothing.
pub(crate) struct Outcome<T> {
    value: Result<T, BevelStatus>,
    log: CString,
}

impl<T> Outcome<T> {
    /// Runs a step that gives a value and a log. A panic stops here.
    pub fn of(step: impl FnOnce() -> Result<(T, String), Failure>) -> Self {
        let (value, log) = match catch_unwind(AssertUnwindSafe(step)) {
            Ok(Ok((value, log))) => (Ok(value), log),
            Ok(Err((status, log))) => (Err(status), log),
            Err(_) => (Err(BEVEL_INTERNAL_ERROR), "ERROR: an internal error in Bevel\n".into()),
        };
        Self { value, log: c_string(&log) }
    }

    pub fn value(&self) -> Option<&T> {
        self.value.as_ref().ok()
    }

    pub fn status(outcome: Option<&Self>) -> BevelStatus {
        outcome.map_or(BEVEL_INVALID_ARGUMENT, |found| {
            *found.value.as_ref().err().unwrap_or(&BEVEL_OK)
        })
    }

    pub fn log(outcome: Option<&Self>) -> *const c_char {
        outcome.map_or(c"", |found| &found.log).as_ptr()
    }
}

pub(crate) fn invalid(message: impl std::fmt::Display) -> Failure {
    (BEVEL_INVALID_ARGUMENT, format!("ERROR: {message}\n"))
}

/// A NUL that a message quotes from the source would cut the text short.
pub(crate) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{FFFD}")).expect("no NUL is left")
}

/// `text` must be null or end in a NUL.
pub(crate) unsafe fn text<'a>(text: *const c_char) -> Option<Cow<'a, str>> {
    // SAFETY: it is not null, and the caller vouches for the rest.
    (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_string_lossy())
}

/// `items` must be null or point to `count` items.
pub(crate) unsafe fn slice<'a, T>(items: *const T, count: usize) -> Option<&'a [T]> {
    match count {
        0 => Some(&[]),
        // SAFETY: it is not null, and the caller vouches for the rest.
        _ => (!items.is_null()).then(|| unsafe { std::slice::from_raw_parts(items, count) }),
    }
}
