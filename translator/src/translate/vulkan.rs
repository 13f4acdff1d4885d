//! Describes a function's descriptors and specialization constants to the runtime.

use bevel_ast::{Module, Storage, VariableId};
use bevel_builtins::{BasicType, Dimension, Separate};
use bevel_tree_ops::plan::{MetalFunction, Resources, Role};
use hashbrown::HashMap;

use crate::declared::Declared;
use crate::plan::Tree;
use crate::reflection::{Descriptor, DescriptorKind, SpecializationConstant, gl_type};

/// What only a Vulkan shader has in its interface.
#[derive(Default)]
pub(super) struct Interface {
    pub descriptors: Vec<Descriptor>,
    pub constants: Vec<SpecializationConstant>,
}

pub(super) fn describe(tree: &Tree<'_>, function: &MetalFunction) -> Interface {
    if tree.role != Role::Shader || !tree.stage.shader.is_vulkan() {
        return Interface::default();
    }
    Interface {
        descriptors: descriptors(tree, &function.resources),
        constants: constants(&tree.module),
    }
}

fn descriptors(tree: &Tree<'_>, resources: &Resources) -> Vec<Descriptor> {
    let describe = |variable: VariableId, element: u32, name: &String| {
        let declared = tree.declared(variable);
        let layout = declared.qualifiers.layout;
        Descriptor {
            name: name.clone(),
            kind: kind(declared),
            set: declared.set(),
            binding: layout.binding,
            element,
            input_attachment_index: layout.index.map(|first| first + element),
            color_attachment: None,
        }
    };
    let blocks = resources.block_variables().flat_map(|elements| (0..).zip(elements));
    let mut all: Vec<_> = (blocks.map(|(element, it)| describe(it.variable, element, &it.name)))
        .chain(resources.handles.iter().map(|it| describe(it.variable, it.element, &it.name)))
        .chain(resources.lone_samplers.iter().map(|it| describe(it.variable, it.element, &it.name)))
        .chain(resources.fetched_inputs.iter().map(|it| Descriptor {
            color_attachment: Some(it.location),
            ..describe(it.variable, it.element, &it.name)
        }))
        .collect();
    // A texture can have two views.
    all.dedup();
    all
}

fn kind(declared: Declared<'_>) -> DescriptorKind {
    use DescriptorKind as K;
    match declared.types().innermost(declared.ty).as_basic() {
        Some(BasicType::Image(it)) if it.dimension == Dimension::Buffer => K::StorageTexelBuffer,
        Some(BasicType::Image(_)) => K::StorageImage,
        Some(BasicType::Sampler(it)) if it.dimension == Dimension::Buffer => K::UniformTexelBuffer,
        Some(BasicType::Sampler(_)) => K::CombinedImageSampler,
        Some(BasicType::Separate(separate)) => match separate {
            Separate::Texture { dimension: Dimension::Buffer, .. } => K::UniformTexelBuffer,
            Separate::Texture { .. } => K::SampledImage,
            Separate::Sampler { .. } => K::Sampler,
            Separate::SubpassInput { .. } => K::InputAttachment,
        },
        _ if declared.storage == Storage::Buffer => K::StorageBuffer,
        _ if declared.set().is_none() => K::PushConstants,
        _ => K::UniformBuffer,
    }
}

fn constants(module: &Module) -> Vec<SpecializationConstant> {
    let (mut all, mut positions) = (Vec::new(), HashMap::new());
    for constant in &module.specializations {
        let position = *positions.entry(constant.id).or_insert_with(|| {
            let variable = &module[constant.variable];
            all.push(SpecializationConstant {
                name: module.source_name(variable.name).into(),
                id: constant.id,
                gl_type: variable.ty.as_basic().map_or(0, gl_type),
                bits: constant.value,
                fixed: !constant.is_free,
                index: constant.index(),
                local_size_axes: Vec::new(),
            });
            all.len() - 1
        });
        all[position].local_size_axes.extend(constant.axis.map(|axis| axis as u32));
    }
    all
}
