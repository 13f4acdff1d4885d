//! Describes a translated function to the runtime, from the plan and what the passes found.

use bevel_ast::{Access, ImageFormat, Target};
use bevel_builtins::{BasicType, Numeric, Scalar, Stage};
use bevel_tree_ops::Needs;
use bevel_tree_ops::plan::{self, FunctionIndex, Place, Plan, Resources};

use super::code::Code;
use super::{Function, Msl, Views, requirements};
use crate::reflection::{
    AtomicCounterBuffer, BlockBuffer, ColorOutput, DefaultUniform, DefaultUniforms, DriverUniform,
    DriverUniforms, FeedbackBuffer, FunctionConstant, GeneratedFunction, Image, ImageAccess,
    MetalOptions, OptionalConstant, Plane, Reflection, Role, Sampler, StageInterface, Texture,
    gl_type,
};
use crate::{MslVersion, Platform};

/// It takes the function's resources out of the plan to save copies. No other function reads them.
pub(super) fn describe(
    reflection: &mut Reflection,
    (plan, index): (&mut Plan, FunctionIndex),
    Function { code: Code { text, needs, key }, stage, views, vulkan }: Function,
) -> Msl {
    let needs = &needs;
    requirements::add(&mut reflection.requires, (plan, index), needs);
    let function = &plan[index];
    let entry_point = function.name();
    let driver = function.resources.driver_uniforms;
    let mut interface = StageInterface {
        entry_point: entry_point.to_owned(),
        discard_entry_point: plan
            .can_discard(index)
            .then(|| [entry_point, bevel_msl::DISCARD_SUFFIX].concat()),
        driver_uniforms: driver_uniforms(needs, driver),
        free_buffer_slots: match function.stage {
            Stage::Vertex => free_buffer_slots(&function.resources, needs),
            _ => Vec::new(),
        },
        color_outputs: needs.color_outputs.iter().map(color_output).collect(),
        blend_equations: needs.blend_equations.gl_enums().collect(),
        writes_depth: needs.writes_depth,
        writes_sample_mask: needs.writes_sample_mask,
        writes_point_size: needs.writes_point_size,
        discards: needs.discards,
        flat_varyings: plan.drawn_primitive().is_none()
            && !plan.state.is_vulkan
            && plan.end(index).is_some_and(|(edge, _)| edge.is_flat_read()),
        per_sample_shading: needs.per_sample_shading,
        local_size: plan.threads_per_group(index),
        compile_options: compile_options(plan.target, needs),
        key,
        descriptors: vulkan.descriptors,
        specialization_constants: vulkan.constants,
        ..StageInterface::default()
    };
    list_constants(needs, &mut interface);
    let function = &mut plan.functions[index.0];
    list_resources(
        std::mem::replace(&mut function.resources, Resources::new(driver)),
        needs,
        &mut interface,
    );
    let (role, Views { source_map, changes, dump }) = (super::steps::role(function), views);
    let msl = Msl { stage, role, text, source_map, changes, dump };
    let slot = match role {
        Role::Vertex => &mut reflection.vertex,
        Role::TessControl => &mut reflection.tess_control,
        Role::TessEvaluation => &mut reflection.tess_evaluation,
        Role::Geometry => &mut reflection.geometry,
        Role::Fragment => &mut reflection.fragment,
        Role::Compute => &mut reflection.compute,
        name @ (Role::Tessellator | Role::PrimitiveList | Role::RasterizerFeed) => {
            reflection.generated.push(GeneratedFunction { name, interface });
            return msl;
        }
    };
    *slot = Some(interface);
    msl
}

pub(super) fn compile_options(target: Target, needs: &Needs) -> MetalOptions {
    let version = MslVersion::ALL.iter().find(|it| it.internal() == target.version);
    let platform = Platform::ALL.iter().find(|it| it.internal() == target.platform);
    MetalOptions {
        language_version: *version.expect("each version is public"),
        platform: *platform.expect("each platform is public"),
        fast_math: !needs.exact_math,
        preserve_invariance: needs.preserve_invariance,
        fp_contract: !needs.no_contraction,
    }
}

fn vector_type(scalar: Scalar, rows: u8) -> u32 {
    gl_type(BasicType::Numeric(Numeric::vector(scalar, rows)))
}

fn list_constants(needs: &Needs, interface: &mut StageInterface) {
    interface.optional_constants.reserve_exact(needs.function_constants.len());
    for constant in &needs.function_constants {
        let (name, index) = (constant.name().into(), constant.index());
        if constant.is_optional() {
            let gl_type = vector_type(constant.scalar(), 1);
            interface.optional_constants.push(OptionalConstant { name, index, gl_type });
        } else {
            interface.function_constants.push(FunctionConstant { name, index });
        }
    }
}

fn color_output(output: &bevel_tree_ops::ColorOutput) -> ColorOutput {
    let bevel_tree_ops::ColorOutput { location, index, scalar, is_used } = *output;
    ColorOutput { location, index, gl_type: vector_type(scalar, 4), unused: !is_used }
}

fn free_buffer_slots(resources: &Resources, needs: &Needs) -> Vec<u32> {
    let Resources {
        driver_uniforms,
        default_uniforms,
        argument_buffer,
        blocks,
        counters,
        feedback,
        scratch,
        handles: _,
        lone_samplers: _,
        fetched_inputs: _,
        planes: _,
    } = resources;
    let places = (needs.driver_uniforms.first().map(|_| *driver_uniforms).into_iter())
        .chain(default_uniforms.iter().map(|buffer| buffer.place))
        .chain(*argument_buffer)
        .chain(scratch.iter().map(|&(_, place)| place))
        .chain(blocks.iter().map(|buffer| buffer.place).filter(|place| !place.is_entry()))
        .chain(counters.iter().map(|buffer| buffer.place))
        .chain(feedback.iter().map(|buffer| buffer.place));
    let taken = places.fold(0u32, |taken, place| taken | 1 << place.slot());
    let mut free = Vec::with_capacity(crate::plan::BUFFERS as usize);
    free.extend((0..crate::plan::BUFFERS).filter(|slot| taken >> slot & 1 == 0));
    free
}

fn driver_uniforms(needs: &Needs, place: Place) -> Option<DriverUniforms> {
    let size = needs.driver_uniforms.last()?.end();
    let fields = (needs.driver_uniforms.iter())
        .map(|field| DriverUniform { name: field.name().into(), offset: field.offset() });
    Some(DriverUniforms { slot: place.slot(), size, fields: fields.collect() })
}

fn list_resources(mut resources: Resources, needs: &Needs, interface: &mut StageInterface) {
    interface.argument_buffer = super::argument_buffer::take(&mut resources);
    interface.default_uniforms = resources.default_uniforms.map(|all| DefaultUniforms {
        slot: all.place.slot(),
        size: all.size,
        members: all.members.into_iter().map(default_uniform).collect(),
    });
    for plan::BlockBuffer { name, is_storage, size, place, .. } in resources.blocks {
        let list = if is_storage { &mut interface.storage_blocks } else { &mut interface.blocks };
        list.push(BlockBuffer { name, slot: place.slot(), size });
    }
    resources.handles.into_iter().for_each(|handle| list_handle(handle, needs, interface));
    for home in &resources.planes {
        interface.pixel_local_storage.push(plane(home, needs));
    }
    for plan::LoneSampler { name, place, .. } in resources.lone_samplers {
        interface.samplers.push(Sampler { name, slot: place.slot() });
    }
    for &plan::CounterBuffer { binding, place } in &resources.counters {
        interface.atomic_counter_buffers.push(AtomicCounterBuffer { binding, slot: place.slot() });
    }
    for &plan::FeedbackBuffer { buffer, stride, place, .. } in &resources.feedback {
        interface.feedback_buffers.push(FeedbackBuffer { buffer, slot: place.slot(), stride });
    }
}

fn plane(&plan::Plane { number, format, home }: &plan::Plane, needs: &Needs) -> Plane {
    let (color_attachment, texture_slot) = match home {
        Some(plan::PlaneHome::Attachment(location)) => (Some(location), None),
        Some(plan::PlaneHome::Texture(place)) => (None, Some(place.slot())),
        None => (None, None),
    };
    let format = match format {
        ImageFormat::Rgba8 => 0x8058,
        ImageFormat::Rgba8i => 0x8D8E,
        ImageFormat::Rgba8ui => 0x8D7C,
        ImageFormat::R32f => 0x822E,
        ImageFormat::R32i => 0x8235,
        _ => 0x8236,
    };
    let written = needs.written_planes >> number & 1 == 1;
    Plane { plane: number, format, color_attachment, texture_slot, written }
}

fn default_uniform(member: plan::DefaultUniform) -> DefaultUniform {
    let plan::DefaultUniform { name, ty, length, offset, array_stride, matrix_stride } = member;
    DefaultUniform { name, gl_type: gl_type(ty), size: length, offset, array_stride, matrix_stride }
}

fn list_handle(handle: plan::Handle, needs: &Needs, interface: &mut StageInterface) {
    let (gl_type, texture_slot) = (gl_type(handle.ty), handle.texture.slot());
    if handle.is_image() {
        let access = match needs.image_access.iter().find(|&&(place, _)| place == handle.texture) {
            Some((_, Access::Write)) => ImageAccess::Write,
            Some((_, Access::ReadWrite)) => ImageAccess::ReadWrite,
            _ => ImageAccess::Read,
        };
        let is_float = matches!(handle.ty, BasicType::Image(it) if it.texel == Scalar::Float);
        let uint_view = is_float && needs.atomic_images.contains(&handle.texture);
        interface.images.push(Image {
            name: handle.name,
            gl_type,
            texture_slot,
            access,
            uint_view,
        });
    } else {
        let sampler_slot = handle.sampler.map(Place::slot);
        interface.textures.push(Texture { name: handle.name, gl_type, texture_slot, sampler_slot });
    }
}
