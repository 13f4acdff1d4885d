//! Options by name, so that new ones need no new functions.

use std::borrow::Cow;
use std::ffi::{c_char, c_void};
use std::sync::OnceLock;

use bevel::{CompileOptions, Diagnostics, Options};

use crate::boundary::{Failure, Outcome, invalid, text};
use crate::includes::Includer;
use crate::{BEVEL_INVALID_ARGUMENT, BevelIncludeCallback, BevelStatus};

/// The options of all three steps. Each step reads its own, and keeps no pointer to them.
#[derive(Default)]
pub struct BevelOptions {
    chosen: Options,
    includer: Option<Includer>,
    last_change: Option<Outcome<()>>,
    /// With a GPU family these take a while to work out, so they are kept until the next change.
    for_compile: OnceLock<CompileOptions>,
}

impl BevelOptions {
    pub(crate) fn or_default(options: Option<&Self>) -> Cow<'_, Options> {
        options.map_or_else(Cow::default, |options| Cow::Borrowed(&options.chosen))
    }

    fn change(
        options: Option<&mut Self>,
        change: &dyn Fn(&mut Options) -> Result<(), Failure>,
    ) -> BevelStatus {
        let Some(options) = options else { return BEVEL_INVALID_ARGUMENT };
        options.for_compile.take();
        let outcome = Outcome::of(|| Ok((change(&mut options.chosen)?, Diagnostics::default())));
        Outcome::status(Some(options.last_change.insert(outcome)))
    }

    pub(crate) fn for_compile(options: Option<&Self>) -> Cow<'_, CompileOptions> {
        let Some(options) = options else { return Cow::default() };
        Cow::Borrowed(options.for_compile.get_or_init(|| {
            let plain = options.chosen.for_compile();
            match options.includer {
                Some(includer) => plain.includes(move |include| includer.resolve(include)),
                None => plain,
            }
        }))
    }
}

/// Makes options with the defaults, or a copy of `original` if that is not null.
#[unsafe(no_mangle)]
pub extern "C" fn bevel_options_new(original: Option<&BevelOptions>) -> Box<BevelOptions> {
    let chosen = BevelOptions::or_default(original).into_owned();
    let includer = original.and_then(|original| original.includer);
    Box::new(BevelOptions { chosen, includer, last_change: None, for_compile: OnceLock::new() })
}

/// Sets an option, or adds to one that is a list. The manual has the names and values. After a
/// failure the options are as they were.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bevel_options_set(
    options: Option<&mut BevelOptions>,
    name: *const c_char,
    value: *const c_char,
) -> BevelStatus {
    // SAFETY: the header requires strings or nulls.
    let given = unsafe { text(name).zip(text(value)) };
    BevelOptions::change(options, &|chosen| {
        let (name, value) =
            given.as_ref().ok_or_else(|| invalid("an option's name or value is null"))?;
        chosen.set(name, value).map_err(invalid)
    })
}

/// Sets one GL limit, such as `MAX_VARYING_VECTORS`, on top of the option `limits` and until that is
/// set again. A range takes its upper end. It needs no feature `json`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bevel_options_set_limit(
    options: Option<&mut BevelOptions>,
    name: *const c_char,
    value: i32,
) -> BevelStatus {
    // SAFETY: the header requires a string or null.
    let name = unsafe { text(name) };
    BevelOptions::change(options, &|chosen| {
        let name = name.as_ref().ok_or_else(|| invalid("a limit's name is null"))?;
        chosen.set_limit(name, value).map_err(invalid)
    })
}

/// Why the last call that set an option or a limit failed. It is never null, and lasts until the next.
#[unsafe(no_mangle)]
pub extern "C" fn bevel_options_log(options: Option<&BevelOptions>) -> *const c_char {
    Outcome::log(options.and_then(|options| options.last_change.as_ref()))
}

/// Allows `#include`, except under WebGL. A null callback forbids it again. Copies of the options
/// keep the callback, and it is called only during `bevel_compile`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bevel_options_set_include_callback(
    options: Option<&mut BevelOptions>,
    callback: BevelIncludeCallback,
    user_data: *mut c_void,
) {
    if let Some(options) = options {
        options.for_compile.take();
        options.includer = callback.map(|callback| Includer { callback, user_data });
    }
}

/// A GL limit that the options' target can run, as `bevel limits` prints it, or `absent` if there is
/// none of that name. With `gpu-family` set, shaders are compiled under these limits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bevel_options_limit(
    options: Option<&BevelOptions>,
    name: *const c_char,
    absent: i32,
) -> i32 {
    let limits = BevelOptions::or_default(options).target_limits();
    // SAFETY: the header requires a string or null.
    unsafe { text(name) }.and_then(|name| limits.get(&name)).unwrap_or(absent)
}

/// Whether the options' target can run a shader extension, by its `GL_` or its WebGL name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bevel_options_has_extension(
    options: Option<&BevelOptions>,
    name: *const c_char,
) -> bool {
    let mut extensions = BevelOptions::or_default(options).target_limits().extensions();
    // SAFETY: the header requires a string or null.
    unsafe { text(name) }.is_some_and(|name| extensions.any(|known| known == name))
}

/// Frees options.
#[unsafe(no_mangle)]
pub extern "C" fn bevel_options_free(options: Option<Box<BevelOptions>>) {
    drop(options);
}
