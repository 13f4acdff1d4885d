//! Compiling.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use bevel::Shader;
use bstr::ByteSlice;

use crate::boundary::{Failure, Outcome, invalid, slice};
use crate::{BEVEL_REJECTED, BevelDiagnostic, BevelOptions, BevelStage, BevelStatus, stages};

/// The result of compiling a shader, whether or not it succeeded.
pub struct BevelShader(pub(crate) Outcome<Shader>);

/// Checks a shader of `length` bytes, as `glCompileShader` does. Null options are the defaults.
/// The result is never null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bevel_compile(
    source: *const c_char,
    length: usize,
    stage: BevelStage,
    options: Option<&BevelOptions>,
) -> Box<BevelShader> {
    // SAFETY: the header requires `length` readable bytes.
    let source = unsafe { slice(source.cast::<u8>(), length) };
    Box::new(BevelShader(Outcome::of(|| {
        let shader = compile(source, stage, options)?;
        let warnings = shader.warnings().clone();
        Ok((shader, warnings))
    })))
}

pub(crate) fn compile(
    source: Option<&[u8]>,
    stage: BevelStage,
    options: Option<&BevelOptions>,
) -> Result<Shader, Failure> {
    let source = source.ok_or_else(|| invalid("the source is null"))?.to_str_lossy();
    let stage =
        stages::from_c(stage).ok_or_else(|| invalid(format!("{stage:#X} is not a stage")))?;
    let shader = bevel::compile(&source, stage, &BevelOptions::for_compile(options));
    shader.map_err(|errors| Failure::Refused(BEVEL_REJECTED, errors))
}

/// `BEVEL_OK` if the shader compiled.
#[unsafe(no_mangle)]
pub extern "C" fn bevel_shader_status(shader: Option<&BevelShader>) -> BevelStatus {
    Outcome::status(shader.map(|shader| &shader.0))
}

/// The info log, which may hold warnings after a success. It is never null.
#[unsafe(no_mangle)]
pub extern "C" fn bevel_shader_log(shader: Option<&BevelShader>) -> *const c_char {
    Outcome::log(shader.map(|shader| &shader.0))
}

/// The errors and warnings of the log, whose number is stored in `count`.
#[unsafe(no_mangle)]
pub extern "C" fn bevel_shader_diagnostics(
    shader: Option<&BevelShader>,
    count: Option<&mut MaybeUninit<usize>>,
) -> *const BevelDiagnostic {
    Outcome::diagnostics(shader.map(|shader| &shader.0), count)
}

/// Frees a shader. Programs that it was linked into stay valid.
#[unsafe(no_mangle)]
pub extern "C" fn bevel_shader_free(shader: Option<Box<BevelShader>>) {
    drop(shader);
}
