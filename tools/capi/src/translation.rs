//! Translating, and saving the result.

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;
use std::ptr::null;
use std::sync::OnceLock;

use bevel::{Diagnostics, Msl, Translation};

use crate::boundary::{Failure, Outcome, give, guarded, invalid, slice};
use crate::reflection::{LazyReflection, Mirror};
use crate::store::Store;
use crate::{
    BEVEL_REJECTED, BEVEL_UNREADABLE, BEVEL_UNSUPPORTED, BevelDiagnostic, BevelOptions,
    BevelProgram, BevelReflection, BevelStage, BevelStatus, stages,
};

/// The header declares it with the other types of reflection.
type BevelRole = u32;

/// The result of translating a program, whether or not it succeeded.
pub struct BevelTranslation(Outcome<Translated>);

struct Translated {
    /// It takes kilobytes, so it is boxed before it is moved about.
    translation: Box<Translation>,
    /// In the order of [`functions`], each with a NUL at its end.
    texts: Vec<String>,
    reflection: LazyReflection,
    saved: OnceLock<Option<Vec<u8>>>,
}

fn functions(translation: &Translation) -> impl Iterator<Item = &Msl> {
    translation.stages().iter().chain(translation.generated())
}

pub(crate) fn supported(
    result: Result<Translation, Diagnostics>,
) -> Result<Box<Translation>, Failure> {
    result.map(Box::new).map_err(|errors| Failure::Refused(BEVEL_UNSUPPORTED, errors))
}

impl BevelTranslation {
    /// `make` also gives the warnings.
    pub(crate) fn of(
        make: &dyn Fn() -> Result<(Box<Translation>, Diagnostics), Failure>,
    ) -> Box<Self> {
        Box::new(Self(Outcome::of(|| {
            let (translation, warnings) = make()?;
            let texts = functions(&translation).map(|msl| [msl.text(), "\0"].concat()).collect();
            let (reflection, saved) = Default::default();
            Ok((Translated { translation, texts, reflection, saved }, warnings))
        })))
    }

    fn text(translation: Option<&Self>, is_wanted: impl Fn(&Msl) -> bool) -> *const c_char {
        let Some(found) = translation.and_then(|it| it.0.value()) else { return null() };
        let position = functions(&found.translation).position(is_wanted);
        position.map_or(null(), |at| found.texts[at].as_ptr().cast())
    }
}

/// Translates every stage of a program. Null options are the defaults. The result is never null.
#[unsafe(no_mangle)]
pub extern "C" fn bevel_translate(
    program: Option<&BevelProgram>,
    options: Option<&BevelOptions>,
) -> Box<BevelTranslation> {
    BevelTranslation::of(&|| {
        let options = BevelOptions::or_default(options).for_translate();
        let translation = supported(BevelProgram::linked(program)?.translate(&options))?;
        Ok((translation, Diagnostics::default()))
    })
}

/// Compiles a shader of `length` bytes and translates it as a separable program of its own, which
/// is faster than the three steps. The status is `BEVEL_REJECTED` if it does not compile or link,
/// and `BEVEL_UNSUPPORTED` if it cannot be translated. After a success the log has the shader's
/// warnings. The result is never null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bevel_translate_source(
    source: *const c_char,
    length: usize,
    stage: BevelStage,
    options: Option<&BevelOptions>,
) -> Box<BevelTranslation> {
    // SAFETY: the header requires `length` readable bytes.
    let source = unsafe { slice(source.cast::<u8>(), length) };
    BevelTranslation::of(&|| {
        let shader = crate::shader::compile(source, stage, options)?;
        let warnings = shader.warnings().clone();
        let options = BevelOptions::or_default(options);
        let program = bevel::link(&[&shader], &options.for_link().separable(true))
            .map_err(|errors| Failure::Refused(BEVEL_REJECTED, errors))?;
        // The translation takes the tree, if nothing else holds it.
        drop(shader);
        Ok((supported(program.into_translation(&options.for_translate()))?, warnings))
    })
}

/// `BEVEL_OK` if there is MSL.
#[unsafe(no_mangle)]
pub extern "C" fn bevel_translation_status(translation: Option<&BevelTranslation>) -> BevelStatus {
    Outcome::status(translation.map(|translation| &translation.0))
}

/// Why the translation failed, or its warnings. It is never null.
#[unsafe(no_mangle)]
pub extern "C" fn bevel_translation_log(translation: Option<&BevelTranslation>) -> *const c_char {
    Outcome::log(translation.map(|translation| &translation.0))
}

/// The errors of the log, whose number is stored in `count`.
#[unsafe(no_mangle)]
pub extern "C" fn bevel_translation_diagnostics(
    translation: Option<&BevelTranslation>,
    count: Option<&mut MaybeUninit<usize>>,
) -> *const BevelDiagnostic {
    Outcome::diagnostics(translation.map(|translation| &translation.0), count)
}

/// The MSL of one stage. It is null if the program lacks that stage or the translation failed.
#[unsafe(no_mangle)]
pub extern "C" fn bevel_translation_msl(
    translation: Option<&BevelTranslation>,
    stage: BevelStage,
) -> *const c_char {
    let role = stages::from_c(stage).map(Into::into);
    BevelTranslation::text(translation, |msl| Some(msl.role()) == role)
}

/// The MSL of a stage or a generated function, as a step of reflection names it, or else null.
#[unsafe(no_mangle)]
pub extern "C" fn bevel_translation_function_msl(
    translation: Option<&BevelTranslation>,
    function: BevelRole,
) -> *const c_char {
    BevelTranslation::text(translation, |msl| msl.role().mirror(&Store::default()) == function)
}

/// The program's interface, in GL's terms and in Metal's. It is null if the translation failed.
#[unsafe(no_mangle)]
pub extern "C" fn bevel_translation_reflection(
    translation: Option<&BevelTranslation>,
) -> Option<&BevelReflection> {
    let Translated { translation, reflection, .. } = translation?.0.value()?;
    // SAFETY: both belong to the box that C holds.
    unsafe { reflection.of(translation.reflection()) }
}

/// The MSL and the reflection as bytes for a cache, whose number is stored in `length`. It is null
/// if the translation failed, and without the feature `json`.
#[unsafe(no_mangle)]
pub extern "C" fn bevel_translation_save(
    translation: Option<&BevelTranslation>,
    length: Option<&mut MaybeUninit<usize>>,
) -> *const c_void {
    let found = translation.and_then(|translation| translation.0.value());
    let bytes =
        found.and_then(|it| guarded(|| it.saved.get_or_init(|| save(&it.translation)).as_ref())?);
    give(length, bytes.map_or(0, Vec::len));
    bytes.map_or(null(), |bytes| bytes.as_ptr().cast())
}

/// Reads what `bevel_translation_save` gave. The result is never null. Without the feature `json`
/// its status is `BEVEL_UNREADABLE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bevel_translation_load(
    bytes: *const c_void,
    length: usize,
) -> Box<BevelTranslation> {
    // SAFETY: the header requires `length` readable bytes.
    let bytes = unsafe { slice(bytes.cast::<u8>(), length) };
    BevelTranslation::of(&|| {
        let translation = load(bytes.ok_or_else(|| invalid("the bytes are null"))?);
        let translation = translation.map_err(|why| Failure::Other(BEVEL_UNREADABLE, why))?;
        Ok((Box::new(translation), Diagnostics::default()))
    })
}

#[cfg(feature = "json")]
fn save(translation: &Translation) -> Option<Vec<u8>> {
    Some(translation.save())
}

#[cfg(feature = "json")]
fn load(bytes: &[u8]) -> Result<Translation, String> {
    Translation::load(bytes).map_err(|error| error.to_string())
}

#[cfg(not(feature = "json"))]
fn save(_: &Translation) -> Option<Vec<u8>> {
    None
}

#[cfg(not(feature = "json"))]
fn load(_: &[u8]) -> Result<Translation, String> {
    Err("a saved translation needs the Cargo feature `json`, which this build lacks".into())
}

/// Frees a translation, with its MSL and reflection.
#[unsafe(no_mangle)]
pub extern "C" fn bevel_translation_free(translation: Option<Box<BevelTranslation>>) {
    drop(translation);
}
