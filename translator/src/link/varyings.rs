//! Connects the vertex shader's outputs to the fragment shader's inputs.

use bevel_ast::{Code, Storage, Usage, VariableId};
use bevel_builtins::{BuiltinVariable, Limit, Version};
use hashbrown::HashMap;

use super::matching::Matcher;
use super::resources::check_member_names;
use super::{Captured, Errors, LinkedStage, packing};
use crate::declared::Declared;
use crate::shader::Compiled;
use crate::{Spec, Stage};

pub(super) fn link(stages: &mut [LinkedStage], feedback: &[Captured], errors: &mut Errors) {
    match stages {
        [vertex, fragment] => {
            let outputs = &*vertex.shader;
            let mut is_needed = vec![false; outputs.module.variables.len()];
            let captured = feedback.iter().filter_map(|captured| captured.variable);
            for id in connect(outputs, &fragment.shader, errors).into_iter().chain(captured) {
                is_needed[id.index()] = true;
            }
            check_builtins(outputs, &fragment.shader, errors);
            let all = outputs.interface(Storage::Output);
            check_member_names(
                all.clone().chain(fragment.shader.interface(Storage::Input)),
                errors,
            );
            let needed = all.clone().filter(|output| is_needed[output.id.index()]);
            check_limits(outputs, needed, errors);
            let unused = all.map(|output| output.id).filter(|id| !is_needed[id.index()]);
            vertex.unused_varyings = unused.collect();
            check_limits(&fragment.shader, used(&fragment.shader, Storage::Input), errors);
        }
        [LinkedStage { shader, .. }] if shader.stage != Stage::Compute => {
            let is_vertex = shader.stage == Stage::Vertex;
            let storage = if is_vertex { Storage::Output } else { Storage::Input };
            check_limits(shader, used(shader, storage), errors);
        }
        _ => {}
    }
}

fn used(shader: &Compiled, storage: Storage) -> impl Iterator<Item = Declared<'_>> + Clone {
    shader.interface(storage).filter(Declared::is_used)
}

/// Returns the outputs that the fragment shader reads.
fn connect(vertex: &Compiled, fragment: &Compiled, errors: &mut Errors) -> Vec<VariableId> {
    let (mut by_name, mut by_location) = (HashMap::new(), HashMap::new());
    for output in vertex.interface(Storage::Output) {
        by_name.insert((output.name(), output.block().is_some()), output);
        by_location.extend(matching_location(output).map(|location| (location, output)));
    }
    let mut matcher = Matcher::new(&vertex.module, &fragment.module);
    let mut read = Vec::new();
    for input in fragment.interface(Storage::Input) {
        let located = matching_location(input).and_then(|location| by_location.get(&location));
        match located.or_else(|| by_name.get(&(input.name(), input.block().is_some()))) {
            Some(&output) => {
                matcher.check([output, input], errors);
                read.extend(input.is_used().then_some(output.id));
            }
            None if input.is_used() => errors.add(|| {
                let message = format!(
                    "the fragment shader reads {}, which the vertex shader does not declare",
                    input.describe()
                );
                input.error(Code::MissingVarying, message)
            }),
            None => {}
        }
    }
    read
}

/// Blocks match by name alone.
fn matching_location(varying: Declared<'_>) -> Option<u32> {
    varying.qualifiers.layout.location.filter(|_| varying.block().is_none())
}

fn check_builtins(vertex: &Compiled, fragment: &Compiled, errors: &mut Errors) {
    let output = |builtin| vertex.module.builtin(builtin).map(|id| vertex.declared(id));
    for input in fragment.globals() {
        let (source, name) = match input.builtin {
            Some(BuiltinVariable::FragCoord) => (BuiltinVariable::Position, "gl_Position"),
            Some(BuiltinVariable::PointCoord) => (BuiltinVariable::PointSize, "gl_PointSize"),
            Some(distances @ (BuiltinVariable::ClipDistance | BuiltinVariable::CullDistance)) => {
                check_distances(output(distances), input, errors);
                continue;
            }
            _ => continue,
        };
        let is_invariant = |output: Declared<'_>| output.qualifiers.invariant;
        if input.qualifiers.invariant
            && !vertex.module.modes.invariant_all
            && !output(source).is_some_and(is_invariant)
        {
            let message = format!("`{}` can be invariant only if `{name}` is", input.name());
            errors.add(|| input.error(Code::InterfaceMismatch, message));
        }
    }
}

fn check_distances(output: Option<Declared<'_>>, input: Declared<'_>, errors: &mut Errors) {
    let (written, read) = (output.map_or(0, |output| output.elements()), input.elements());
    let is_redeclared = |side: Declared<'_>| side.usage.contains(Usage::REDECLARED);
    // Browsers also hold sizes that come from use to the extension's rule for declared ones.
    let must_be_equal = input.shader.spec != Spec::Gles
        || is_redeclared(input)
        || output.is_some_and(is_redeclared);
    if input.is_used() && (read > written || must_be_equal && read < written) {
        let message = format!(
            "`{}` has {written} elements in the vertex shader and {read} in the fragment shader",
            input.name()
        );
        errors.add(|| input.error(Code::InterfaceMismatch, message));
    }
}

fn check_limits<'a>(
    shader: &Compiled,
    varyings: impl Iterator<Item = Declared<'a>> + Clone,
    errors: &mut Errors,
) {
    // The other stage has the same varyings, and one error is enough.
    if errors.0.iter().any(|error| error.code == Code::TooManyVaryings.id()) {
        return;
    }
    let is_vertex = shader.stage == Stage::Vertex;
    let limit = if is_vertex {
        Limit::MaxVertexOutputComponents
    } else {
        Limit::MaxFragmentInputComponents
    };
    let components = packing::components(varyings.clone());
    let exceeded = if !packing::fits(shader, varyings, shader.limit(Limit::MaxVaryingVectors)) {
        Limit::MaxVaryingVectors
    } else if shader.module.version > Version::Es100 && components > shader.limit(limit) {
        limit
    } else {
        return;
    };
    errors.add(|| packing::error(shader, Code::TooManyVaryings, "varyings", exceeded));
}
