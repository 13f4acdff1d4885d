//! Describes a translated stage to the runtime.

use bevel_ast::{Access, Interpolation, Module, Qualifiers, Storage};
use bevel_builtins::BasicType;
use bevel_tree_ops::Needs;

use super::entry_point;
use super::resources::{Handle, Resources};
use crate::leaves::fields;
use crate::reflection::{
    DefaultUniforms, DriverUniform, DriverUniforms, FunctionConstant, Image, ImageAccess,
    MetalOptions, StageInterface, Texture, gl_type,
};
use crate::shader::Compiled;
use crate::{Stage, TranslateOptions};

/// Whether a varying of a pruned module, or a member of one, is `flat`.
pub(super) fn has_flat_varyings(stage: Stage, module: &Module) -> bool {
    let storage = if stage == Stage::Vertex { Storage::Output } else { Storage::Input };
    let is_flat = |qualifiers: Qualifiers| qualifiers.interpolation == Interpolation::Flat;
    let globals = module.globals.iter().map(|&id| &module[id]);
    globals.filter(|one| one.storage == storage && one.builtin.is_none()).any(|varying| {
        let members = fields(&module.types, module.types.innermost(varying.ty));
        is_flat(varying.qualifiers) || members.iter().any(|member| is_flat(member.qualifiers))
    })
}

pub(super) fn describe(
    shader: &Compiled,
    resources: Resources,
    needs: &Needs,
    options: &TranslateOptions,
) -> StageInterface {
    let entry_point = entry_point::name(options, shader.stage);
    let can_discard = options.rasterizer_discard || !resources.feedback.is_empty();
    let mut interface = StageInterface {
        discard_entry_point: (can_discard && shader.stage == Stage::Vertex)
            .then(|| [&entry_point, bevel_msl::DISCARD_SUFFIX].concat()),
        entry_point,
        default_uniforms: (!resources.default_members.is_empty()).then(|| DefaultUniforms {
            slot: resources.default_slot,
            size: resources.default_extent.stride(),
            members: resources.default_members,
        }),
        driver_uniforms: driver_uniforms(needs, resources.driver_slot),
        atomic_counter_buffers: resources.counters,
        feedback_buffers: resources.feedback,
        function_constants: (needs.function_constants.iter())
            .map(|constant| FunctionConstant {
                name: constant.name().into(),
                index: constant.index(),
            })
            .collect(),
        per_sample_shading: needs.per_sample_shading,
        local_size: shader.module.modes.local_size,
        compile_options: MetalOptions {
            language_version: options.msl_version,
            platform: options.platform,
            fast_math: !needs.exact_math,
            preserve_invariance: needs.preserve_invariance,
            fp_contract: !needs.no_contraction,
        },
        ..StageInterface::default()
    };
    for (variable, block) in resources.blocks {
        match shader.module[variable].storage {
            Storage::Buffer => interface.storage_blocks.push(block),
            _ => interface.blocks.push(block),
        }
    }
    resources.handles.into_iter().for_each(|handle| list_handle(handle, needs, &mut interface));
    interface
}

fn driver_uniforms(needs: &Needs, slot: u32) -> Option<DriverUniforms> {
    let size = needs.driver_uniforms.last()?.end();
    let fields = (needs.driver_uniforms.iter())
        .map(|field| DriverUniform { name: field.name().into(), offset: field.offset() });
    Some(DriverUniforms { slot, size, fields: fields.collect() })
}

fn list_handle(handle: Handle, needs: &Needs, interface: &mut StageInterface) {
    let Handle { name, ty, slots, .. } = handle;
    let (gl_type, texture_slot) = (gl_type(ty), slots.texture);
    if let BasicType::Image(_) = ty {
        let access = match needs.image_access.iter().find(|&&(slot, _)| slot == texture_slot) {
            Some((_, Access::Write)) => ImageAccess::Write,
            Some((_, Access::ReadWrite)) => ImageAccess::ReadWrite,
            _ => ImageAccess::Read,
        };
        interface.images.push(Image { name, gl_type, texture_slot, access });
    } else {
        interface.textures.push(Texture {
            name,
            gl_type,
            texture_slot,
            sampler_slot: slots.sampler,
        });
    }
}
