//! Slots from `layout(binding = N)`.

use std::borrow::Cow;
use std::collections::BTreeMap;

use bevel_builtins::{BasicType, Separate, built};

use crate::link::Linked;
use crate::reflection::gl_type;
use crate::{BindingMap, Slots, Stage, TranslateOptions};

type Table = BTreeMap<String, u32>;

/// The options, with the program's declared bindings in their binding map if they ask for that.
pub(crate) fn with_declared_slots<'a>(
    program: &Linked,
    options: &'a TranslateOptions,
) -> Cow<'a, TranslateOptions> {
    // WebGL has no `layout(binding = N)` but for planes, which are no resources.
    if !built::GLES || options.slots == Slots::Auto {
        return Cow::Borrowed(options);
    }
    let mut extended = options.clone();
    let map = extended.bindings.get_or_insert_default();
    if program.stages[0].shader.is_vulkan() {
        add_descriptors(program, map);
    } else {
        add_bindings(program, map);
    }
    Cow::Owned(extended)
}

#[cold]
fn add_bindings(program: &Linked, map: &mut BindingMap) {
    let (reflection, given) = (program.reflect(), map.clone());
    // The programs of a pipeline can give one name different bindings.
    let mut add = |table: fn(&mut BindingMap) -> &mut Table, stages: &[Stage], name: &str, slot| {
        if stages.is_empty() {
            table(map).insert(name.into(), slot);
        }
        for &stage in stages {
            let own = table(map.stages.entry(stage).or_default());
            if !covers(own, name) {
                own.insert(name.into(), slot);
            }
        }
    };
    for block in reflection.blocks.iter().chain(&reflection.storage_blocks) {
        if let Some(slot) = block.binding.filter(|_| !covers(&given.blocks, &block.name)) {
            add(|map| &mut map.blocks, &block.declared_in, &block.name, slot);
        }
    }
    let mut counters = Vec::new();
    for uniform in &reflection.uniforms {
        let Some(binding) = uniform.binding else { continue };
        let name = uniform.name.strip_suffix("[0]").unwrap_or(&uniform.name);
        if uniform.gl_type == gl_type(BasicType::AtomicUint) {
            counters.push(binding);
        } else if !covers(&given.textures, name) {
            add(|map| &mut map.textures, &uniform.declared_in, name, binding);
        }
    }
    for binding in counters {
        map.atomic_counter_buffers.entry(binding).or_insert(binding);
    }
}

/// A name of the caller's comes before a set and a binding.
#[cold]
fn add_descriptors(program: &Linked, map: &mut BindingMap) {
    for resource in program.stages.iter().flat_map(|stage| stage.shader.resources()) {
        let table = match resource.types().innermost(resource.ty).separate() {
            Some(Separate::Sampler { .. }) => &mut map.samplers,
            _ if resource.block().is_some() => &mut map.blocks,
            _ => &mut map.textures,
        };
        if let Some((name, binding)) =
            resource.descriptor_name().zip(resource.qualifiers.layout.binding)
        {
            table.entry(name).or_insert(binding);
        }
    }
}

/// Whether the caller gave a slot to this resource, or to the array that it lies in.
fn covers(slots: &Table, name: &str) -> bool {
    slots.contains_key(name)
        || name.split(['[', '.']).next().is_some_and(|it| slots.contains_key(it))
}
