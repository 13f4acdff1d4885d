//! Options by name, so that new ones need no new functions.

use std::borrow::Cow;
use std::error::Error;
use std::ffi::c_char;
use std::mem::take;

use bevel::{CompileOptions, FeedbackMode, LinkOptions, Stage, TranslateOptions};

use crate::boundary::{Outcome, invalid, text};
use crate::{BEVEL_INVALID_ARGUMENT, BevelStatus};

/// The options of all three steps. Each step reads its own, and keeps no pointer to them.
#[derive(Default)]
pub struct BevelOptions {
    chosen: Chosen,
    last_change: Option<Outcome<()>>,
}

#[derive(Clone, Default)]
pub(crate) struct Chosen {
    pub compile: CompileOptions,
    link: LinkOptions,
    feedback: Vec<String>,
    feedback_mode: FeedbackMode,
    pub translate: TranslateOptions,
}

type Problem = Box<dyn Error>;

impl BevelOptions {
    pub(crate) fn or_default(options: Option<&Self>) -> Cow<'_, Chosen> {
        options.map_or_else(Cow::default, |options| Cow::Borrowed(&options.chosen))
    }
}

impl Chosen {
    pub fn link_options(&self) -> LinkOptions {
        self.link.clone().feedback(&self.feedback, self.feedback_mode)
    }

    fn set(&mut self, name: &str, value: &str) -> Result<(), Problem> {
        use {CompileOptions as C, LinkOptions as L, TranslateOptions as T};
        let Self { compile, link, translate, .. } = self;
        match name {
            "spec" => apply(compile, C::spec, value.parse()?),
            "extension" => apply(compile, C::extension, value),
            "limits" => apply(compile, C::limits, serde_json::from_str(value)?),
            "file-name" => apply(compile, C::file_name, value),
            "define" => {
                let definition = value.split_once('=').unwrap_or((value, "1"));
                apply(compile, |options, (name, body)| options.define(name, body), definition);
            }
            "attrib" => {
                let (name, location) = value.rsplit_once('=').ok_or("expected NAME=LOCATION")?;
                apply(link, |options, at| options.attribute_location(name, at), location.parse()?);
            }
            "output" => {
                let (name, place) =
                    value.rsplit_once('=').ok_or("expected NAME=LOCATION[,INDEX]")?;
                let (location, index) = place.split_once(',').unwrap_or((place, "0"));
                let place = (location.parse()?, index.parse()?);
                apply(link, |options, (at, index)| options.output_location(name, at, index), place);
            }
            "feedback" => self.feedback.push(value.into()),
            "feedback-mode" => self.feedback_mode = value.parse()?,
            "separable" => apply(link, L::separable, value.parse()?),
            "msl-version" => apply(translate, T::msl_version, value.parse()?),
            "platform" => apply(translate, T::platform, value.parse()?),
            "gpu" => apply(translate, T::gpu, value.parse()?),
            "render-target" => apply(translate, T::render_target, value.parse()?),
            "clip-depth" => apply(translate, T::clip_depth, value.parse()?),
            "no-guard" => {
                apply(translate, |options, guard| options.guard(guard, false), value.parse()?)
            }
            "mediump" if value == "half" || value == "float" => {
                apply(translate, T::half_precision, value == "half");
            }
            "mediump" => return Err("expected float or half".into()),
            "sample-coverage" => apply(translate, T::sample_coverage, value.parse()?),
            "default-point-size" => apply(translate, T::default_point_size, value.parse()?),
            "rasterizer-discard" => apply(translate, T::rasterizer_discard, value.parse()?),
            "line-directives" => apply(translate, T::line_directives, value.parse()?),
            "bindings" => apply(translate, T::bindings, serde_json::from_str(value)?),
            _ => {
                let stage = name.strip_suffix("-entry-point").ok_or("there is no such option")?;
                apply(
                    translate,
                    |options, at: Stage| options.entry_point(at, value),
                    stage.parse()?,
                );
            }
        }
        Ok(())
    }
}

fn apply<T: Default, V>(options: &mut T, set: impl FnOnce(T, V) -> T, value: V) {
    *options = set(take(options), value);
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
        let outcome = options.chosen.set(&name, &value);
        outcome.map_err(|problem| invalid(format!("cannot set `{name}`: {problem}")))?;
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
