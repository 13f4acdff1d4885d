//! Gives every attribute and fragment output its location.

use std::collections::BTreeMap;

use bevel_ast::{Code, Storage, VariableId, sort_by_number};
use bevel_builtins::{Limit, Version};

use super::Errors;
use crate::declared::Declared;
use crate::shader::Compiled;
use crate::{LinkOptions, Spec, Stage};

#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub variable: VariableId,
    pub location: u32,
    /// The dual-source blending index.
    pub index: u32,
    /// How many locations it takes.
    pub count: u32,
}

/// The placements, in the order of the declarations.
pub(super) fn assign(
    shader: &Compiled,
    options: &LinkOptions,
    errors: &mut Errors,
) -> Vec<Placement> {
    let mut table = Table { shader, errors, placements: Vec::new(), taken: BTreeMap::new() };
    match shader.stage {
        Stage::Vertex => table.attributes(options),
        Stage::Fragment => {
            table.outputs(options);
            table.check_dual_source();
            table.check_blend_sources();
        }
        Stage::TessControl | Stage::TessEvaluation | Stage::Geometry | Stage::Compute => {}
    }
    sort_by_number(&mut table.placements, |placement| placement.variable.index() as u64);
    table.placements
}

struct Table<'a> {
    shader: &'a Compiled,
    errors: &'a mut Errors,
    placements: Vec<Placement>,
    /// The explicit placements, by index and location.
    taken: BTreeMap<(u32, u32), VariableId>,
}

impl<'a> Table<'a> {
    fn attributes(&mut self, options: &LinkOptions) {
        let is_es100 = self.shader.module.version == Version::Es100;
        let may_alias = is_es100 && self.shader.spec == Spec::Gles;
        let mut automatic = Vec::new();
        for attribute in self.shader.interface(Storage::Input) {
            let bound = || options.attribute_locations.get(attribute.name()).copied();
            match attribute.qualifiers.layout.location.or_else(bound) {
                // From ES 3.00 on, unused attributes take part in the check for aliasing.
                Some(at) if attribute.is_used() || !is_es100 => {
                    self.place(attribute, (at, 0), may_alias);
                }
                None if attribute.is_used() => automatic.push(attribute),
                _ => {}
            }
        }
        self.place_in_gaps(&automatic);
    }

    fn outputs(&mut self, options: &LinkOptions) {
        let mut automatic = Vec::new();
        let is_output = |global: &Declared<'_>| {
            matches!(global.storage, Storage::Output | Storage::InOut) && global.builtin.is_none()
        };
        for output in self.shader.globals().filter(is_output) {
            let layout = output.qualifiers.layout;
            let declared = layout.location.map(|location| (location, layout.index.unwrap_or(0)));
            let bound = |name: &str| options.output_locations.get(name).copied();
            let first_element = || bound(&[output.name(), "[0]"].concat());
            match declared.or_else(|| bound(output.name())).or_else(first_element) {
                Some(at) => self.place(output, at, false),
                None => automatic.push(output),
            }
        }
        self.place_in_gaps(&automatic);
    }

    fn place(&mut self, variable: Declared<'a>, (location, index): (u32, u32), may_alias: bool) {
        let Some(count) = self.record(variable, location, index) else { return };
        let claim = |at| self.taken.insert((index, at), variable.id).map(|other| (at, other));
        let clash = (location..location + count).map(claim).fold(None, Option::or);
        if let Some((at, other)) = clash.filter(|_| !may_alias) {
            let other = self.shader.declared(other);
            self.errors.add(|| {
                let (one, two) = (other.describe(), variable.describe());
                let message = format!("{one} and {two} both have location {at}");
                variable.conflict(other, Code::OverlapInProgram, message)
            });
        }
    }

    /// An output with index 1 lowers the limit for all of them.
    fn check_dual_source(&mut self) {
        let active =
            self.placements.iter().filter(|at| self.shader.declared(at.variable).is_used());
        if active.clone().any(|at| at.index == 1) {
            let needed = active.map(|at| at.location + at.count).max().unwrap_or(0);
            let what = || "output locations in a program that has an output with index 1".into();
            self.errors.check_limit(
                self.shader,
                Limit::MaxDualSourceDrawBuffers,
                needed.into(),
                what,
            );
        }
    }

    /// The two sources of one attachment have the same type of component.
    fn check_blend_sources(&mut self) {
        for (&(_, at), &second) in self.taken.range((1, 0)..) {
            let Some(&first) = self.taken.get(&(0, at)) else { continue };
            let [first, second] = [first, second].map(|id| self.shader.declared(id));
            let scalar = |output: Declared<'_>| output.types().innermost(output.ty).scalar();
            if scalar(first) != scalar(second) {
                let (one, two) = (first.describe(), second.describe());
                let message =
                    format!("{one} and {two} have different component types at location {at}");
                self.errors.add(|| second.conflict(first, Code::OverlapInProgram, message));
            }
        }
    }

    /// Each takes the lowest locations that are free.
    fn place_in_gaps(&mut self, variables: &[Declared<'a>]) {
        let mut lowest_free = 0;
        for &variable in variables {
            let is_taken = |at| self.taken.contains_key(&(0, at));
            while is_taken(lowest_free) {
                lowest_free += 1;
            }
            let mut location = lowest_free;
            while let Some(at) = (location..location + count(variable)).rfind(|&at| is_taken(at)) {
                location = at + 1;
            }
            let errors_before = self.errors.0.len();
            self.place(variable, (location, 0), false);
            if self.errors.0.len() > errors_before {
                return;
            }
        }
    }

    /// Returns how many locations the variable takes, unless they are past the limit.
    fn record(&mut self, variable: Declared<'a>, location: u32, index: u32) -> Option<u32> {
        let limit = match (self.shader.stage, index) {
            (Stage::Vertex, _) => Limit::MaxVertexAttribs,
            (_, 0) => Limit::MaxDrawBuffers,
            _ => Limit::MaxDualSourceDrawBuffers,
        };
        let (count, allowed) = (count(variable), self.shader.limit(limit));
        let last = u64::from(location) + u64::from(count) - 1;
        if last < allowed && index <= 1 {
            self.placements.push(Placement { variable: variable.id, location, index, count });
            return Some(count);
        }
        self.errors.add(|| {
            let subject = variable.describe();
            let message = match index {
                0 | 1 => format!("{subject} needs location {last}; {} is {allowed}", limit.name()),
                _ => format!("{subject} is bound to index {index}, which must be 0 or 1"),
            };
            variable.error(Code::TooManyResources, message)
        });
        None
    }
}

fn count(variable: Declared<'_>) -> u32 {
    variable.ty.numeric().map_or_else(|| variable.elements(), |ty| ty.columns.into())
}
