//! Connects the outputs of each stage to the inputs of the next.

use bevel_ast::{Code, Storage, Usage, VariableId};
use bevel_builtins::{BuiltinVariable, built};
use hashbrown::{HashMap, HashSet};

use super::matching::{Matcher, Seam};
use super::resources::check_member_names;
use super::{Captured, Errors, LinkedStage, varying_limits};
use crate::declared::Declared;
use crate::shader::Compiled;
use crate::{Diagnostic, Stage};

pub(super) fn link(stages: &mut [LinkedStage], feedback: &[Captured], errors: &mut Errors) {
    for at in 1..stages.len() {
        link_edge(&mut stages[at - 1..=at], Seam::InProgram, feedback, errors);
    }
    // The open ends of a separable program.
    let (first, last) = (&stages[0].shader, &stages[stages.len() - 1].shader);
    if first.stage != Stage::Vertex {
        check_used(first, Storage::Input, varying_limits::rasterized_builtins(None, first), errors);
    }
    if last.stage != Stage::Fragment {
        check_used(last, Storage::Output, 0, errors);
    }
}

/// `edge` is two stages in a row.
pub(super) fn link_edge(
    edge: &mut [LinkedStage],
    seam: Seam,
    feedback: &[Captured],
    errors: &mut Errors,
) {
    let [from, to] = edge else { unreachable!("an edge has two ends") };
    let (writer, reader) = (&*from.shader, &*to.shader);
    to.sources = connect([writer, reader], seam, errors);
    let mut is_needed = vec![false; writer.module.variables.len()];
    to.sources.iter().for_each(|&(_, output)| is_needed[output.index()] = true);
    if reader.stage == Stage::Fragment {
        let captured = feedback.iter().filter_map(|captured| captured.variable);
        captured.for_each(|output| is_needed[output.index()] = true);
        check_builtins(writer, reader, errors);
    } else if built::STAGES && !reader.is_vulkan() {
        check_per_vertex(writer, reader, errors);
    }
    let all = writer.interface(Storage::Output);
    if !reader.is_vulkan() {
        check_member_names(all.clone().chain(reader.interface(Storage::Input)), errors);
    }
    // The invocations of a control shader can read each other's outputs.
    let is_shared = writer.stage == Stage::TessControl;
    let is_needed =
        |output: &Declared<'_>| is_needed[output.id.index()] || is_shared && output.is_used();
    varying_limits::check(writer, Storage::Output, all.clone().filter(is_needed), 0, errors);
    from.unused_varyings = all.filter(|output| !is_needed(output)).map(|it| it.id).collect();
    let builtins = varying_limits::rasterized_builtins(Some(writer), reader);
    check_used(reader, Storage::Input, builtins, errors);
}

fn check_used(shader: &Compiled, storage: Storage, builtins: u64, errors: &mut Errors) {
    let used = shader.interface(storage).filter(Declared::is_used);
    varying_limits::check(shader, storage, used, builtins, errors);
}

/// Returns each input that the reader names, with its output.
fn connect(
    [writer, reader]: [&Compiled; 2],
    seam: Seam,
    errors: &mut Errors,
) -> Vec<(VariableId, VariableId)> {
    let (mut by_name, mut by_location) = (HashMap::new(), HashMap::new());
    for output in writer.interface(Storage::Output) {
        by_name.insert((output.name(), output.block().is_some()), output);
        by_location.extend(matching_location(output).map(|location| (location, output)));
    }
    if reader.is_vulkan() {
        by_name.clear();
    }
    let is_exact = seam == Seam::BetweenPrograms && !reader.is_vulkan();
    let mut matcher = Matcher::new([writer, reader], seam);
    let mut sources = Vec::new();
    let mut matched = is_exact.then(HashSet::new);
    for input in reader.interface(Storage::Input) {
        let located = matching_location(input).and_then(|location| by_location.get(&location));
        match located.or_else(|| by_name.get(&(input.name(), input.block().is_some()))) {
            Some(&output) => {
                matcher.check([output, input], errors);
                sources.extend(input.is_used().then_some((input.id, output.id)));
                matched.iter_mut().for_each(|matched| matched.extend([output.id]));
            }
            None if input.is_used() => errors.add(|| unmatched(input, "reads", writer)),
            None if is_exact => errors.add(|| unmatched(input, "takes", writer)),
            None => {}
        }
    }
    if let Some(matched) = matched {
        for output in writer.interface(Storage::Output).filter(|it| !matched.contains(&it.id)) {
            errors.add(|| {
                unmatched(output, "gives", reader)
                    .with_help("between the programs of a pipeline, every output needs an input")
            });
        }
    }
    sources
}

#[cold]
fn unmatched(varying: Declared<'_>, verb: &str, other: &Compiled) -> Diagnostic {
    let (own, what, other) = (varying.shader.stage_name(), varying.describe(), other.stage_name());
    let message =
        format!("the {own} shader {verb} {what}, which the {other} shader does not declare");
    let is_input = varying.storage == Storage::Input;
    varying.error(if is_input { Code::MissingVarying } else { Code::InterfaceMismatch }, message)
}

/// Blocks match by name alone, except under Vulkan.
fn matching_location(varying: Declared<'_>) -> Option<u32> {
    let own = varying.qualifiers.layout.location;
    match varying.block() {
        None => own,
        Some(block) if varying.shader.is_vulkan() => {
            block.fields[0].qualifiers.layout.location.or(own)
        }
        Some(_) => None,
    }
}

fn check_builtins(writer: &Compiled, fragment: &Compiled, errors: &mut Errors) {
    let output = |builtin| writer.module.builtin(builtin).map(|id| writer.declared(id));
    for input in fragment.globals() {
        let (source, name) = match input.builtin {
            Some(BuiltinVariable::FragCoord) => (BuiltinVariable::Position, "gl_Position"),
            Some(BuiltinVariable::PointCoord) => (BuiltinVariable::PointSize, "gl_PointSize"),
            Some(distances @ (BuiltinVariable::ClipDistance | BuiltinVariable::CullDistance)) => {
                check_distances(writer, output(distances), input, errors);
                continue;
            }
            _ => continue,
        };
        let is_invariant = |output: Declared<'_>| output.qualifiers.invariant;
        if input.qualifiers.invariant
            && !writer.module.modes.invariant_all
            && !output(source).is_some_and(is_invariant)
        {
            let message = format!("`{}` can be invariant only if `{name}` is", input.name());
            errors.add(|| input.error(Code::InterfaceMismatch, message));
        }
    }
}

fn check_distances(
    writer: &Compiled,
    output: Option<Declared<'_>>,
    input: Declared<'_>,
    errors: &mut Errors,
) {
    let (written, read) = (output.map_or(0, |output| output.elements()), input.elements());
    let is_redeclared = |side: Declared<'_>| side.usage.contains(Usage::REDECLARED);
    // Browsers also hold sizes that come from use to the extension's rule for declared ones.
    let must_be_equal =
        input.shader.spec.is_webgl() || is_redeclared(input) || output.is_some_and(is_redeclared);
    if input.is_used() && (read > written || must_be_equal && read < written) {
        let message = format!(
            "`{}` has {written} elements in the {} shader and {read} in the fragment shader",
            input.name(),
            writer.stage_name()
        );
        errors.add(|| input.error(Code::InterfaceMismatch, message));
    }
}

/// Where both stages declare `gl_PerVertex` again, they list the same members.
fn check_per_vertex(writer: &Compiled, reader: &Compiled, errors: &mut Errors) {
    let Some(input) = redeclared(reader, BuiltinVariable::InputVertices) else { return };
    let given = match redeclared(writer, BuiltinVariable::OutputVertices) {
        Some(output) => member_names(output),
        // The distances can also be declared outside the block, so they do not show that it is.
        None if [BuiltinVariable::Position, BuiltinVariable::PointSize]
            .into_iter()
            .any(|member| redeclared(writer, member).is_some()) =>
        {
            let is_member = |it: &Declared<'_>| {
                it.storage == Storage::Output && it.usage.contains(Usage::REDECLARED)
            };
            writer.globals().filter(is_member).map(|member| member.name()).collect()
        }
        None => return,
    };
    let taken = member_names(input);
    if given != taken {
        let message = format!(
            "the stages disagree about the members of `gl_PerVertex`: `{}` in the {} shader, `{}` \
             in the {} shader",
            given.join("`, `"),
            writer.stage_name(),
            taken.join("`, `"),
            reader.stage_name()
        );
        errors.add(|| input.error(Code::InterfaceMismatch, message));
    }
}

fn redeclared(shader: &Compiled, builtin: BuiltinVariable) -> Option<Declared<'_>> {
    let declared = shader.declared(shader.module.builtin(builtin)?);
    declared.usage.contains(Usage::REDECLARED).then_some(declared)
}

fn member_names(vertices: Declared<'_>) -> Vec<&str> {
    vertices.block().iter().flat_map(|block| &block.fields).map(|it| it.name.prefix()).collect()
}
