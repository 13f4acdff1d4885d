//! Uniforms and blocks: one name space for the whole program.

use std::ops::Range;

use bevel_ast::{Code, Contents, Storage, VariableId, sort_by_number};
use bevel_builtins::{Limit, Version, built};
use hashbrown::HashMap;

use super::matching::{Matcher, Seam};
use super::{Errors, LinkedStage};
use crate::Stage;
use crate::declared::Declared;
use crate::leaves::for_each_shape;

/// A uniform or block, as each of the program's stages declares it.
#[derive(Clone, Copy)]
pub(super) struct Resource([Option<VariableId>; MOST_STAGES]);

/// All but the compute stage.
const MOST_STAGES: usize = Stage::ALL.len() - 1;

impl Resource {
    pub fn new(stage: usize, declaration: VariableId) -> Self {
        let mut declarations = [None; MOST_STAGES];
        declarations[stage] = Some(declaration);
        Self(declarations)
    }

    pub fn add(&mut self, stage: usize, declaration: VariableId) {
        self.0[stage] = Some(declaration);
    }

    /// For a pipeline that has this many stages before those of its program.
    pub fn shifted(mut self, stages: usize) -> Self {
        self.0.rotate_right(stages);
        self
    }

    pub fn declarations(self, stages: &[LinkedStage]) -> impl Iterator<Item = Declared<'_>> {
        stages.iter().zip(self.0).filter_map(|(stage, id)| Some(stage.shader.declared(id?)))
    }

    /// The location that any stage gives it, with that stage's declaration.
    pub fn location(self, stages: &[LinkedStage]) -> Option<(u32, Declared<'_>)> {
        self.declarations(stages).find_map(|side| Some((side.qualifiers.layout.location?, side)))
    }

    pub fn binding(self, stages: &[LinkedStage]) -> Option<u32> {
        self.declarations(stages).find_map(|side| side.qualifiers.layout.binding)
    }
}

/// Pairs up the stages' declarations, and checks that they agree and do not overlap.
pub(super) fn link(stages: &[LinkedStage], errors: &mut Errors) -> Vec<Resource> {
    let first = &stages[0].shader;
    let mut resources = Vec::with_capacity(first.module.globals.len());
    resources.extend(first.resources().map(|declared| Resource::new(0, declared.id)));
    if stages.len() > 1 {
        let mut by_name = HashMap::with_capacity(resources.len());
        for later in 1..stages.len() {
            let known = by_name.len();
            by_name.extend(firsts(stages, &resources[known..]).map(key).zip(known..));
            // What two stages leave unsaid can differ from a third, so each pair is compared.
            for earlier in 0..later {
                pair_up(stages, [earlier, later], &by_name, &mut resources, errors);
            }
        }
        check_member_names(firsts(stages, &resources), errors);
    }
    if built::GLES && (first.module.version >= Version::Es310 || first.is_lenient) {
        check_locations(stages, &resources, errors);
        check_counter_offsets(stages, &resources, errors);
    }
    resources
}

/// Compares two stages. With the first stage, it also adds what only the later one declares.
fn pair_up(
    stages: &[LinkedStage],
    [earlier, later]: [usize; 2],
    by_name: &HashMap<(&str, u8), usize>,
    resources: &mut Vec<Resource>,
    errors: &mut Errors,
) {
    let [first, second] = [earlier, later].map(|at| &*stages[at].shader);
    let mut matcher = Matcher::new([first, second], Seam::InProgram);
    for declared in second.resources() {
        match by_name.get(&key(declared)) {
            Some(&at) => {
                resources[at].0[later] = Some(declared.id);
                if let Some(id) = resources[at].0[earlier] {
                    matcher.check([first.declared(id), declared], errors);
                }
            }
            None if earlier == 0 => resources.push(Resource::new(later, declared.id)),
            None => {}
        }
    }
}

pub(super) fn key(declared: Declared<'_>) -> (&str, u8) {
    let is_buffer = declared.storage == Storage::Buffer;
    (declared.name(), u8::from(declared.block().is_some()) + u8::from(is_buffer))
}

fn firsts<'a>(
    stages: &'a [LinkedStage],
    resources: &[Resource],
) -> impl Iterator<Item = Declared<'a>> + Clone {
    resources.iter().filter_map(|resource| resource.declarations(stages).next())
}

/// The members of a block without an instance name are global, so they can clash across stages.
pub(super) fn check_member_names<'a>(
    declarations: impl Iterator<Item = Declared<'a>> + Clone,
    errors: &mut Errors,
) {
    if declarations.clone().all(|declared| declared.nameless_block().is_none()) {
        return;
    }
    let mut owners = HashMap::new();
    for declared in declarations {
        let members = declared.nameless_block().into_iter().flat_map(|block| &block.fields);
        let members = members.map(|field| declared.module().source_name(field.name));
        for name in members.chain(declared.block().is_none().then(|| declared.name())) {
            if let Some(other) = owners.insert(name, declared)
                && key(other) != key(declared)
            {
                errors.add(|| {
                    let (one, two) = (other.describe(), declared.describe());
                    let message = format!("the name `{name}` belongs to both {one} and {two}");
                    declared.conflict(other, Code::AmbiguousInterfaceName, message)
                });
            }
        }
    }
}

#[cold]
fn check_locations(stages: &[LinkedStage], resources: &[Resource], errors: &mut Errors) {
    let mut taken = Vec::new();
    for (start, declared) in resources.iter().filter_map(|resource| resource.location(stages)) {
        let mut end = u64::from(start);
        for_each_shape(declared.types(), declared.ty, 1, &mut |_, length, copies| {
            end += u64::from(length) * u64::from(copies);
        });
        let what = || format!("uniform locations up to the end of `{}`", declared.name());
        errors.check_limit(declared.shader, Limit::MaxUniformLocations, end, what);
        taken.push((start.into()..end, declared));
    }
    check_overlaps(taken, "locations", errors);
}

#[cold]
fn check_counter_offsets(stages: &[LinkedStage], resources: &[Resource], errors: &mut Errors) {
    let is_counter = |declared: &Declared<'_>| {
        declared.types().contents(declared.ty).contains(Contents::ATOMIC_COUNTER)
    };
    let taken = firsts(stages, resources).filter(is_counter).map(|counter| {
        let layout = counter.qualifiers.layout;
        let [buffer, offset] = [layout.binding, layout.offset].map(|at| u64::from(at.unwrap_or(0)));
        let end = offset + 4 * u64::from(counter.elements());
        let what = || format!("bytes up to the end of the atomic counter `{}`", counter.name());
        errors.check_limit(counter.shader, Limit::MaxAtomicCounterBufferSize, end, what);
        // Each buffer gets a stretch of its own on one line.
        let base = buffer << 40;
        (base + offset..base + end, counter)
    });
    check_overlaps(taken.collect(), "offsets", errors);
}

fn check_overlaps(mut taken: Vec<(Range<u64>, Declared<'_>)>, what: &str, errors: &mut Errors) {
    sort_by_number(&mut taken, |(_, declared)| declared.id.index() as u64);
    sort_by_number(&mut taken, |(range, _)| range.start);
    for ((before, first), (after, second)) in taken.iter().zip(taken.iter().skip(1)) {
        if after.start < before.end {
            errors.add(|| {
                let (one, two) = (first.name(), second.name());
                let message = format!("the {what} of the uniforms `{one}` and `{two}` overlap");
                second.conflict(*first, Code::OverlapInProgram, message)
            });
        }
    }
}
