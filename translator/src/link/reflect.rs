//! Lists a program's interface as GL's queries report it.

use std::borrow::Cow;

use bevel_ast::{Field, Length, MemoryLayout, Storage, Struct, StructKind};
use bevel_builtins::{BasicType, BuiltinVariable, Extension};

use super::reflect_layouts::list_layouts;
use super::resources::Resource;
use super::{Linked, LinkedStage};
use crate::declared::Declared;
use crate::leaves::{Leaf, Leaves, as_leaf, element_names, listed};
use crate::reflection::{
    Attribute, Block, FORMAT_VERSION, Feedback, Multiview, Output, Uniform, gl_type,
};
use crate::{Reflection, Stage};

impl Linked {
    pub fn reflect(&self) -> Reflection {
        let mut reflection = Reflection::default();
        self.reflect_into(&mut reflection);
        reflection
    }

    /// Fills one that is empty.
    pub fn reflect_into(&self, reflection: &mut Reflection) {
        reflection.format_version = FORMAT_VERSION;
        reflection.uniforms.reserve(self.resources.len());
        for &resource in &self.resources {
            let Some(declared) = resource.declarations(&self.stages).find(Declared::is_active)
            else {
                continue;
            };
            let starts = list_lengths(reflection);
            match declared.block() {
                Some(block) => self.list_block(resource, declared, block, reflection),
                None => self.list_uniform(resource, declared, &mut reflection.uniforms),
            }
            if self.is_pipeline {
                let stages = resource.declarations(&self.stages).map(|it| it.shader.stage);
                note_stages(reflection, starts, &stages.collect::<Vec<_>>());
            }
        }
        for stage in &self.stages {
            list_placements(stage, reflection);
            list_layouts(&stage.shader.module.modes, reflection);
            for builtin in stage.shader.globals().filter(|global| global.builtin.is_some()) {
                list_builtin(builtin, reflection);
            }
        }
        reflection.multiview = self.multiview();
        reflection.feedback = (!self.feedback.is_empty()).then(|| Feedback {
            mode: self.feedback_mode,
            varyings: self.feedback.iter().map(|captured| captured.entry.clone()).collect(),
        });
    }

    /// Under Vulkan a shader need not name its view to be drawn into several.
    pub fn multiview(&self) -> Option<Multiview> {
        let views = self.stages[0].shader.module.modes.views;
        let is_masked = self.stages.iter().any(|LinkedStage { shader, .. }| {
            shader.stage != Stage::Compute
                && shader.module.extensions.contains(Extension::ExtMultiview)
        });
        (views.is_some() || is_masked).then_some(Multiview { views })
    }

    fn list_uniform(&self, resource: Resource, declared: Declared<'_>, list: &mut Vec<Uniform>) {
        let mut location = resource.location(&self.stages).map(|(location, _)| location);
        let mut binding = resource.binding(&self.stages);
        let mut offset = declared.qualifiers.layout.offset;
        for_each_leaf(declared, &mut |leaf| {
            let entry = list.push_mut(uniform(&leaf));
            (entry.location, entry.binding) = (location, binding);
            location = location.map(|at| at + entry.size);
            if declared.shader.is_vulkan() {
                entry.set = declared.set();
            } else if leaf.ty == BasicType::AtomicUint {
                entry.offset = offset;
                entry.array_stride = Some(leaf.length.map_or(0, |_| 4));
                offset = offset.map(|at| at + 4 * entry.size);
            } else {
                binding = binding.map(|unit| unit + entry.size);
            }
        });
    }

    fn list_block(
        &self,
        resource: Resource,
        declared: Declared<'_>,
        block: &Struct,
        reflection: &mut Reflection,
    ) {
        let (blocks, members) = match declared.storage {
            Storage::Buffer => (&mut reflection.storage_blocks, &mut reflection.buffer_variables),
            _ => (&mut reflection.blocks, &mut reflection.uniforms),
        };
        let (types, layout) = (declared.types(), declared.block_layout());
        let owner = self.stages.iter().find(|stage| stage.shader.stage == declared.shader.stage);
        let own_name = owner.map_or(declared.name(), |stage| stage.block_name(declared));
        let names = element_names(types, own_name, declared.ty);
        let mut whole = layout.empty_struct();
        members.reserve(block.fields.len());
        for field in &block.fields {
            let offset = layout.append_field(&mut whole, types, field);
            list_member((declared, block), field, offset, [own_name, &names[0]], members);
        }
        // Browsers leave out the padding after the last member.
        let size = if declared.shader.spec.is_webgl() { whole.size } else { whole.stride() };
        let users = resource.declarations(&self.stages).filter(Declared::is_used);
        let referenced_by: Vec<_> = users.map(|user| user.shader.stage).collect();
        let first_binding = resource.binding(&self.stages);
        let step = u32::from(!declared.shader.is_vulkan());
        blocks.extend(names.into_iter().zip(0..).map(|(name, element)| Block {
            name,
            size,
            set: declared.set(),
            binding: first_binding.map(|first| first + element * step),
            push_constants: declared.shader.is_vulkan() && declared.set().is_none(),
            referenced_by: referenced_by.clone(),
            declared_in: Vec::new(),
        }));
    }
}

fn list_lengths(all: &Reflection) -> [usize; 4] {
    [all.uniforms.len(), all.buffer_variables.len(), all.blocks.len(), all.storage_blocks.len()]
}

/// Marks the entries that were added since the lists had these lengths.
fn note_stages(all: &mut Reflection, starts: [usize; 4], stages: &[Stage]) {
    let members =
        all.uniforms[starts[0]..].iter_mut().chain(&mut all.buffer_variables[starts[1]..]);
    members.for_each(|member| member.declared_in = stages.into());
    let blocks = all.blocks[starts[2]..].iter_mut().chain(&mut all.storage_blocks[starts[3]..]);
    blocks.for_each(|block| block.declared_in = stages.into());
}

fn for_each_leaf(declared: Declared<'_>, visit: &mut dyn FnMut(Leaf<'_>)) {
    let value = (declared.ty, MemoryLayout::DEFAULT_UNIFORMS);
    Leaves::new(declared.module()).of(declared.name(), value, 0, visit);
}

#[inline(always)]
fn uniform(leaf: &Leaf<'_>) -> Uniform {
    let (name, gl_type, size) = (leaf.gl_name(), gl_type(leaf.ty), leaf.size());
    Uniform { name, gl_type, size, ..Uniform::default() }
}

fn list_member(
    (declared, block): (Declared<'_>, &Struct),
    field: &Field,
    offset: u32,
    [block_name, first_element]: [&str; 2],
    list: &mut Vec<Uniform>,
) {
    let (types, layout) = (declared.types(), declared.block_layout().within(field));
    let own_name = declared.module().source_name(field.name);
    let mut name: Cow<'_, str> = match block.kind {
        StructKind::Block { has_instance_name: true } => {
            [block_name, ".", own_name].concat().into()
        }
        _ => own_name.into(),
    };
    let mut ty = field.ty;
    let mut top_level = (declared.storage == Storage::Buffer).then_some((1, 0));
    // Of a buffer's array of aggregates, GL lists the first element only.
    if top_level.is_some()
        && let (None, Some((element, length))) = (as_leaf(types, ty), types.as_array(ty))
    {
        let size = if length == Length::Unsized { 0 } else { listed(length) };
        top_level = Some((size, layout.array_stride(types, element)));
        name.to_mut().push_str("[0]");
        ty = element;
    }
    Leaves::new(declared.module()).of(&name, (ty, layout), offset, &mut |leaf| {
        list.push(Uniform {
            block: Some(first_element.into()),
            offset: Some(leaf.offset),
            array_stride: Some(leaf.array_stride()),
            matrix_stride: Some(leaf.matrix_stride()),
            row_major: Some(leaf.is_row_major()),
            top_level_array_size: top_level.map(|(size, _)| size),
            top_level_array_stride: top_level.map(|(_, stride)| stride),
            ..uniform(&leaf)
        });
    });
}

fn list_placements(stage: &LinkedStage, reflection: &mut Reflection) {
    for placement in &stage.placements {
        let declared = stage.shader.declared(placement.variable);
        for_each_leaf(declared, &mut |leaf| {
            let (location, index) = (placement.location, placement.index);
            if stage.shader.stage == Stage::Fragment {
                let Uniform { name, gl_type, size, .. } = uniform(&leaf);
                reflection.outputs.push(Output { name, gl_type, size, location, index });
            } else if declared.is_used() {
                reflection.attributes.push(attribute(&leaf, Some(location)));
            }
        });
    }
}

fn attribute(leaf: &Leaf<'_>, location: Option<u32>) -> Attribute {
    Attribute { name: leaf.gl_name(), gl_type: gl_type(leaf.ty), size: leaf.size(), location }
}

fn list_builtin(declared: Declared<'_>, reflection: &mut Reflection) {
    use BuiltinVariable as B;
    match declared.builtin {
        Some(B::VertexId | B::InstanceId) => {
            for_each_leaf(declared, &mut |leaf| reflection.attributes.push(attribute(&leaf, None)));
        }
        Some(B::DepthRange | B::NumSamples | B::DrawId | B::BaseVertex | B::BaseInstance) => {
            for_each_leaf(declared, &mut |leaf| {
                let is_listed = reflection.uniforms.iter().any(|other| other.name == leaf.name);
                reflection.uniforms.extend((!is_listed).then(|| uniform(&leaf)));
            });
        }
        _ => {}
    }
}
