//! The Cargo features of this build, and the errors for what it lacks.

use bevel_ast::Code;
use bevel_builtins::built;

use crate::{Diagnostic, Spec, Stage};

/// Views of the tree and of the passes, and source maps.
pub(crate) const INSPECT: bool = cfg!(feature = "inspect");

/// Refuses a shader whose code this build lacks. All that stands behind [`built`] relies on it.
pub(crate) fn check(stage: Stage, spec: Spec) -> Result<(), Box<Diagnostic>> {
    Err(Box::new(match (stage, spec) {
        (_, Spec::Vulkan) if !built::VULKAN => lacking("vulkan", "the `vulkan` spec"),
        (Stage::TessControl | Stage::TessEvaluation | Stage::Geometry, _) if !built::STAGES => {
            lacking("stages", "a tessellation or geometry shader")
        }
        (Stage::Compute, _) if !built::GLES => lacking("gles", "a compute shader"),
        (_, Spec::Gles) if !built::GLES => lacking("gles", "the `gles` spec")
            .with_help("it is the default: set the spec to `webgl1` or `webgl2`"),
        _ => return Ok(()),
    }))
}

#[cold]
pub(crate) fn lacking(feature: &str, what: &str) -> Diagnostic {
    let message = format!("{what} needs the Cargo feature `{feature}`, which this build lacks");
    Diagnostic::general(Code::InvalidOption, message)
}
