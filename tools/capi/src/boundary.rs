//! What crosses between C and Rust: strings, owned objects, and failures.

use std::borrow::Cow;
use std::ffi::{CStr, CString, c_char};
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::null;

use bevel::{Diagnostic, Diagnostics};
use bstr::ByteSlice;

use crate::diagnostics::{BevelDiagnostic, diagnostic};
use crate::store::{Lent, List};
use crate::{BEVEL_INTERNAL_ERROR, BEVEL_INVALID_ARGUMENT, BEVEL_OK, BevelStatus};

/// A status other than success, and why.
pub(crate) enum Failure {
    /// There are diagnostics.
    Refused(BevelStatus, Diagnostics),
    /// There is only a line for the log.
    Other(BevelStatus, String),
}

/// What a step made, or why it made nothing.
pub(crate) struct Outcome<T> {
    value: Result<T, BevelStatus>,
    report: Option<Box<Report>>,
}

/// What a step has to say. Most say nothing.
struct Report {
    log: CString,
    diagnostics: Lent<List<BevelDiagnostic>>,
}

impl Report {
    fn new(log: &str, found: &[Diagnostic]) -> Box<Self> {
        let diagnostics = Lent::new(0, |store| store.list(found, diagnostic));
        Box::new(Self { log: c_string(log), diagnostics })
    }

    fn of(found: &Diagnostics) -> Option<Box<Self>> {
        (!found.is_empty()).then(|| Self::new(&found.to_string(), found))
    }

    /// No failure stands for a panic.
    #[cold]
    fn of_failure(failure: Option<Failure>) -> (BevelStatus, Option<Box<Self>>) {
        let (status, why) = match failure {
            Some(Failure::Refused(status, errors)) => return (status, Self::of(&errors)),
            Some(Failure::Other(status, why)) => (status, why),
            None => (BEVEL_INTERNAL_ERROR, "an internal error in Bevel".into()),
        };
        (status, Some(Self::new(&format!("ERROR: {why}\n"), &[])))
    }
}

impl<T> Outcome<T> {
    /// Runs a step that gives a value and its warnings.
    pub fn of(step: impl FnOnce() -> Result<(T, Diagnostics), Failure>) -> Self {
        let failure = match guarded(step) {
            Some(Ok((value, warnings))) => {
                return Self { value: Ok(value), report: Report::of(&warnings) };
            }
            Some(Err(failure)) => Some(failure),
            None => None,
        };
        let (status, report) = Report::of_failure(failure);
        Self { value: Err(status), report }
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
        outcome.and_then(|it| it.report.as_ref()).map_or(c"", |report| &report.log).as_ptr()
    }

    pub fn diagnostics(outcome: Option<&Self>, count: Out<'_, usize>) -> *const BevelDiagnostic {
        let list =
            outcome.and_then(|it| it.report.as_ref()).map(|report| &report.diagnostics.value);
        give(count, list.map_or(0, |list| list.count));
        list.map_or(null(), |list| list.items)
    }
}

/// Where a function stores a second result. The caller need not have set it, and may pass null.
pub(crate) type Out<'a, T> = Option<&'a mut MaybeUninit<T>>;

pub(crate) fn give<T>(place: Out<'_, T>, value: T) {
    if let Some(place) = place {
        place.write(value);
    }
}

/// A panic stops here.
pub(crate) fn guarded<T>(work: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}

pub(crate) fn invalid(message: impl ToString) -> Failure {
    Failure::Other(BEVEL_INVALID_ARGUMENT, message.to_string())
}

/// A NUL that a message quotes from the source would cut the text short.
pub(crate) fn without_nul(text: &str) -> String {
    text.replace('\0', "\u{FFFD}")
}

pub(crate) fn c_string(text: &str) -> CString {
    CString::new(without_nul(text)).expect("no NUL is left")
}

/// `text` must be null or end in a NUL.
pub(crate) unsafe fn text<'a>(text: *const c_char) -> Option<Cow<'a, str>> {
    // SAFETY: it is not null, and the caller vouches for the rest.
    (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_bytes().to_str_lossy())
}

/// `items` must be null or point to `count` items.
pub(crate) unsafe fn slice<'a, T>(items: *const T, count: usize) -> Option<&'a [T]> {
    match count {
        0 => Some(&[]),
        // SAFETY: it is not null, and the caller vouches for the rest.
        _ => (!items.is_null()).then(|| unsafe { std::slice::from_raw_parts(items, count) }),
    }
}
