//! Linking.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::sync::OnceLock;

use bevel::{Diagnostics, Program, Reflection};

use crate::boundary::{Failure, Outcome, guarded, invalid, slice};
use crate::reflection::LazyReflection;
use crate::{
    BEVEL_REJECTED, BevelDiagnostic, BevelOptions, BevelReflection, BevelShader, BevelStatus,
    stages,
};

/// The result of linking, whether or not it succeeded.
pub struct BevelProgram(Outcome<Linked>);

struct Linked {
    program: Program,
    reflection: OnceLock<Box<(Reflection, LazyReflection)>>,
}

impl BevelProgram {
    fn of(link: impl FnOnce() -> Result<Result<Program, Diagnostics>, Failure>) -> Box<Self> {
        Box::new(Self(Outcome::of(|| {
            let program = link()?.map_err(|errors| Failure::Refused(BEVEL_REJECTED, errors))?;
            Ok((Linked { program, reflection: OnceLock::new() }, Diagnostics::default()))
        })))
    }

    pub(crate) fn linked(program: Option<&Self>) -> Result<&Program, Failure> {
        let linked = program.and_then(|program| program.0.value());
        Ok(&linked.ok_or_else(|| invalid("the program is null or did not link"))?.program)
    }
}

/// A separable program in a pipeline.
#[repr(C)]
pub struct BevelProgramStages<'a> {
    pub program: Option<&'a BevelProgram>,
    /// What it is used for, as `glUseProgramStages` takes it: `GL_VERTEX_SHADER_BIT` and so on.
    pub stages: u32,
}

/// Links `count` shaders, as `glLinkProgram` does. Null options are the defaults. The result is
/// never null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bevel_link(
    shaders: *const Option<&BevelShader>,
    count: usize,
    options: Option<&BevelOptions>,
) -> Box<BevelProgram> {
    // SAFETY: the header requires `count` pointers, each null or valid.
    let given = unsafe { slice(shaders, count) };
    BevelProgram::of(|| {
        let mut shaders = Vec::new();
        for shader in given.ok_or_else(|| invalid("the list of shaders is null"))? {
            let shader = shader.ok_or_else(|| invalid("a shader is null"))?.0.value();
            let not_compiled = || Failure::Other(BEVEL_REJECTED, "a shader did not compile".into());
            shaders.push(shader.ok_or_else(not_compiled)?);
        }
        Ok(bevel::link(&shaders, &BevelOptions::or_default(options).for_link()))
    })
}

/// Joins `count` separable programs, as `glValidateProgramPipeline` does, into a program that
/// translates like any other. The result is never null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bevel_link_pipeline(
    programs: *const BevelProgramStages<'_>,
    count: usize,
) -> Box<BevelProgram> {
    // SAFETY: the header requires `count` structs.
    let given = unsafe { slice(programs, count) };
    BevelProgram::of(|| {
        let mut used = Vec::new();
        for part in given.ok_or_else(|| invalid("the list of programs is null"))? {
            used.push((BevelProgram::linked(part.program)?, stages::from_bits(part.stages)));
        }
        let used: Vec<_> = used.iter().map(|(program, stages)| (*program, &stages[..])).collect();
        Ok(bevel::link_pipeline(&used))
    })
}

/// `BEVEL_OK` if the program linked.
#[unsafe(no_mangle)]
pub extern "C" fn bevel_program_status(program: Option<&BevelProgram>) -> BevelStatus {
    Outcome::status(program.map(|program| &program.0))
}

/// The info log. It is never null.
#[unsafe(no_mangle)]
pub extern "C" fn bevel_program_log(program: Option<&BevelProgram>) -> *const c_char {
    Outcome::log(program.map(|program| &program.0))
}

/// The errors of the log, whose number is stored in `count`.
#[unsafe(no_mangle)]
pub extern "C" fn bevel_program_diagnostics(
    program: Option<&BevelProgram>,
    count: Option<&mut MaybeUninit<usize>>,
) -> *const BevelDiagnostic {
    Outcome::diagnostics(program.map(|program| &program.0), count)
}

/// The answers to GL's queries, without the Metal interfaces. It is null if the link failed.
#[unsafe(no_mangle)]
pub extern "C" fn bevel_program_reflection(
    program: Option<&BevelProgram>,
) -> Option<&BevelReflection> {
    let Linked { program, reflection } = program?.0.value()?;
    let reflect = || Box::new((program.reflect(), LazyReflection::default()));
    let (reflection, structs) = &**guarded(|| reflection.get_or_init(reflect))?;
    // SAFETY: both lie in one box.
    unsafe { structs.of(reflection) }
}

/// Frees a program. Its translations stay valid.
#[unsafe(no_mangle)]
pub extern "C" fn bevel_program_free(program: Option<Box<BevelProgram>>) {
    drop(program);
}
