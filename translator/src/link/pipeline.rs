//! Program pipelines: stages that were linked apart (OpenGL ES 3.2, sections 7.4 and 11.1.3.11).

use std::sync::Arc;

use bevel_builtins::built;

use super::matching::Seam;
use super::stages::{check_one_spec, has, refusal};
use super::{Errors, Linked, LinkedStage, Program, limits, varyings};
use crate::{Diagnostics, Stage};

/// Joins the stages of separable programs, as `glUseProgramStages` and `glValidateProgramPipeline`
/// do. Each program comes with the stages that it is used for; those that it lacks stay empty.
///
/// Where two programs meet, every output needs an input and every input an output, with the same
/// location or name, type and precision. Each program keeps its own uniforms and blocks, so
/// reflection lists a name once for each program that has it, with `declared_in`.
///
/// ```
/// use bevel::{CompileOptions, LinkOptions, Stage};
///
/// let separable = |source: &str, stage| {
///     let source = format!("#version 310 es\n{source} void main() {{}}");
///     let shader = bevel::compile(&source, stage, &CompileOptions::new())?;
///     bevel::link(&[&shader], &LinkOptions::new().separable(true))
/// };
/// let vertex = separable("layout(location = 2) out lowp vec2 uv;", Stage::Vertex)?;
/// let fragment = separable("layout(location = 2) in lowp vec2 at;", Stage::Fragment)?;
/// let pipeline =
///     bevel::link_pipeline(&[(&vertex, &[Stage::Vertex]), (&fragment, &[Stage::Fragment])])?;
/// assert_eq!(pipeline.translate(&bevel::TranslateOptions::new())?.stages().len(), 2);
/// # Ok::<(), bevel::Diagnostics>(())
/// ```
///
/// # Errors
///
/// Why the pipeline would not be valid. A compute shader cannot share one with other stages, since
/// a [`Program`] is either drawn or dispatched.
pub fn link_pipeline(programs: &[(&Program, &[Stage])]) -> Result<Program, Diagnostics> {
    if !built::GLES {
        return Err(crate::features::lacking("gles", "a program pipeline").into());
    }
    let active = active_programs(programs)?;
    let mut stages: Vec<LinkedStage> = Vec::new();
    let (mut resources, mut seams) = (Vec::new(), Vec::new());
    for program in &active {
        if let Some(before) = stages.last().map(|stage| &stage.shader) {
            let next = &program.stages[0].shader;
            if next.stage <= before.stage {
                let (inner, last) = (next.stage_name(), before.stage_name());
                return Err(refusal(format!(
                    "the {inner} shader comes between the stages of the program that has the {last} shader"
                )));
            }
            seams.push(stages.len());
        }
        resources.extend(program.resources.iter().map(|resource| resource.shifted(stages.len())));
        stages.extend(program.stages.iter().cloned());
    }
    check_stages(&stages)?;
    limits::check_interface_size(&stages)?;

    let capturing = active.iter().rfind(|program| program.last_vertex_stage().is_some());
    let (feedback, feedback_mode) = capturing
        .map(|program| (program.feedback.clone(), program.feedback_mode))
        .unwrap_or_default();
    let mut errors = Errors::default();
    limits::check(&stages, &mut errors);
    for at in seams {
        varyings::link_edge(
            &mut stages[at - 1..=at],
            Seam::BetweenPrograms,
            &feedback,
            &mut errors,
        );
    }
    errors.into_result()?;
    let (is_separable, is_pipeline) = (false, active.len() > 1);
    Ok(Program(Arc::new(Linked {
        stages,
        feedback,
        feedback_mode,
        resources,
        is_separable,
        is_pipeline,
    })))
}

/// The programs that give the pipeline a stage, by their first.
fn active_programs<'a>(
    programs: &[(&'a Program, &[Stage])],
) -> Result<Vec<&'a Linked>, Diagnostics> {
    let mut owners = [None; Stage::ALL.len()];
    for &(Program(program), stages) in programs {
        if !program.is_separable {
            return Err(refusal(
                "a pipeline takes only programs that are linked as separable".into(),
            ));
        }
        for &stage in stages.iter().filter(|&&stage| has(&program.stages, stage)) {
            let earlier = owners[stage as usize].replace(&**program);
            if earlier.is_some_and(|earlier| !std::ptr::eq(earlier, &**program)) {
                let stage = stage.internal().name();
                return Err(refusal(format!("two programs are used for the {stage} stage")));
            }
        }
    }
    let mut active: Vec<&Linked> = Vec::new();
    for program in owners.into_iter().flatten() {
        let is_used = |stage: &&LinkedStage| {
            owners[stage.shader.stage as usize].is_some_and(|owner| std::ptr::eq(owner, program))
        };
        if let Some(idle) = program.stages.iter().find(|stage| !is_used(stage)) {
            return Err(refusal(format!(
                "a program must be used for all of its stages, and its {} shader is left out",
                idle.shader.stage_name()
            )));
        }
        if !active.iter().any(|&known| std::ptr::eq(known, program)) {
            active.push(program);
        }
    }
    Ok(active)
}

fn check_stages(stages: &[LinkedStage]) -> Result<(), Diagnostics> {
    let has = |stage| has(stages, stage);
    let rule = if stages.is_empty() {
        "the pipeline has no stage"
    } else if has(Stage::Compute) && stages.len() > 1 {
        "a compute shader cannot be translated with other stages: use its program alone"
    } else if has(Stage::TessControl) != has(Stage::TessEvaluation) {
        "a pipeline that tessellates needs a control and an evaluation shader"
    } else if (has(Stage::TessControl) || has(Stage::Geometry)) && !has(Stage::Vertex) {
        "a pipeline with a tessellation or geometry shader needs a vertex shader"
    } else {
        return check_one_spec(stages);
    };
    Err(refusal(rule.into()))
}
