//! Options by name, so that new ones need no new functions.

use std::borrow::Cow;
use std::ffi::c_char;

use bevel::Options;

use crate::boundary::{Outcome, invalid, text};
use crate::{BEVEL_INVALID_ARGUMENT, BevelStatus};

/// The options of all three steps. Each step reads its own, and keeps no pointer to them.
#[derive(Default)]
pub struct BevelOptions {
    chosen: Options,
    last_change: Option<Outcome<()>>,
}

impl BevelOptions {
    pub(crate) fn or_default(options: Option<&Self>) -> Cow<'_, Options> {
        options.map_or_else(Cow::default, |options| Cow::Borrowed(&options.chosen))
    }
}

/// Makes options with the defaults, or a copy of `original` if that is not null.
#[unsafe(no_mangle)]
pub extern "C" fn bevel_options_new(original: Option<&BevelOptions>) -> Box<BevelOptions> {
    let chosen = BevelOptions::or_default(original).into_owned();
    Box::new(BevelOptions { chosen, last_change: None })
}

/// Sets an option, or adds to one that is a list. The manual has the names and values. After a
/// failure the options are as they were.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bevel_options_set(
    options: Option<&mut BevelOptions>,
    name: *const c_char,
    value: *const c_char,
) -> BevelStatus {
    let Some(options) = options else { return BEVEL_INVALID_ARGUMENT };
    // SAFETY: the header requires strings or nulls.
    let given = unsafe { text(name).zip(text(value)) };
    options.last_change = Some(Outcome::of(|| {
        let (name, value) = given.ok_or_else(|| invalid("an option's name or value is null"))?;
        options.chosen.set(&name, &value).map_err(invalid)?;
        Ok(((), String::new()))
    }));
    Outcome::status(options.last_change.as_ref())
}

/// Why the last `bevel_options_set` failed. It is never null, and lasts until the next.
#[unsafe(no_mangle)]
pub extern "C" fn bevel_options_log(options: Option<&BevelOptions>) -> *const c_char {
    Outcome::log(options.and_then(|options| options.last_change.as_ref()))
}

/// Frees options.
#[unsafe(no_mangle)]
pub extern "C" fn bevel_options_free(options: Option<Box<BevelOptions>>) {
    drop(options);
}
