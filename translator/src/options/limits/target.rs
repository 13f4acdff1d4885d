//! The limits and extensions that one target can run all at once.

use bevel_ast::{Capability, Target};
use bevel_builtins::{Extension, ExtensionSet, Limit, Version, built};

use super::Limits;
use crate::options::family::Device;
use crate::plan::{BUFFERS, SAMPLERS, THREADGROUP_BYTES};
use crate::{ArgumentBuffers, GpuFamily, Platform, Spec, TranslateOptions};

/// Where an argument buffer allows more than 16. Browsers report no more.
const MANY_SAMPLERS: u32 = 32;
/// Each of the seven kinds of interpolation is packed apart, and these still fit in 32 inputs.
const VECTORS_WITHOUT_INTERPOLANTS: u32 = 27;
/// What ES 3.0 demands. The varying vectors still bound what reaches the fragment shader.
const LEAST_OUTPUT_COMPONENTS: u32 = 64;
const LEAST_ATTRIBUTES: u32 = 16;
/// The slots of the driver uniforms and of the default uniforms.
const UNIFORM_SLOTS: u32 = 2;
/// The most slots that a stage before the rasterizer needs for feedback or for scratch buffers.
const PIPELINE_SLOTS: u32 = 5;
/// A control shader's outputs lie in threadgroup memory, where a `float` and a `vec3` can take 32 bytes.
const PATCH_BYTES_PER_COMPONENT: u32 = 8;

/// The limits on the resources of one stage.
struct Resources {
    samplers: Limit,
    images: Limit,
    uniform_blocks: Limit,
    storage_blocks: Limit,
    counter_buffers: Limit,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Vertex,
    /// A stage between the vertex shader and the rasterizer.
    Later,
    Fragment,
    Compute,
}

#[rustfmt::skip]
const STAGES: [Resources; 6] = {
    use Limit::*;
    const fn stage(kind: Kind, [samplers, images, uniform_blocks, storage_blocks, counter_buffers]: [Limit; 5]) -> Resources {
        Resources { samplers, images, uniform_blocks, storage_blocks, counter_buffers, kind }
    }
    [
        stage(Kind::Vertex, [MaxVertexTextureImageUnits, MaxVertexImageUniforms, MaxVertexUniformBlocks, MaxVertexShaderStorageBlocks, MaxVertexAtomicCounterBuffers]),
        stage(Kind::Later, [MaxTessControlTextureImageUnits, MaxTessControlImageUniforms, MaxTessControlUniformBlocks, MaxTessControlShaderStorageBlocks, MaxTessControlAtomicCounterBuffers]),
        stage(Kind::Later, [MaxTessEvaluationTextureImageUnits, MaxTessEvaluationImageUniforms, MaxTessEvaluationUniformBlocks, MaxTessEvaluationShaderStorageBlocks, MaxTessEvaluationAtomicCounterBuffers]),
        stage(Kind::Later, [MaxGeometryTextureImageUnits, MaxGeometryImageUniforms, MaxGeometryUniformBlocks, MaxGeometryShaderStorageBlocks, MaxGeometryAtomicCounterBuffers]),
        stage(Kind::Fragment, [MaxTextureImageUnits, MaxFragmentImageUniforms, MaxFragmentUniformBlocks, MaxFragmentShaderStorageBlocks, MaxFragmentAtomicCounterBuffers]),
        stage(Kind::Compute, [MaxComputeTextureImageUnits, MaxComputeImageUniforms, MaxComputeUniformBlocks, MaxComputeShaderStorageBlocks, MaxComputeAtomicCounterBuffers]),
    ]
};

impl Limits {
    /// What a target can run: a program that links under these fits its slots and its GPUs.
    ///
    /// They follow from the platform, the MSL version, the GPU family, the use of argument buffers
    /// and the attribute slots. Without a family they hold for every GPU of the target.
    ///
    /// ```
    /// use bevel::{GpuFamily, Limits, Platform, TranslateOptions};
    ///
    /// let ios = TranslateOptions::new().platform(Platform::Ios);
    /// let limits = Limits::of_target(&ios.gpu_family(GpuFamily::Apple3));
    /// assert_eq!(limits.get("MAX_VARYING_VECTORS"), Some(15));
    /// assert!(limits.extensions().all(|name| name != "GL_EXT_texture_cube_map_array"));
    /// ```
    pub fn of_target(options: &TranslateOptions) -> Self {
        let device = options.least_family().device();
        let (version, platform) = (options.msl_version.internal(), options.platform.internal());
        let target = Target { version, platform, ..Target::default() };
        let mut limits = Self(Self::of_platform(options.platform).0, extensions(target, &device));
        for stage in &STAGES {
            limits.fit_textures(stage, options, target, &device);
            limits.fit_buffers(stage, options, target, &device);
        }
        let units = limits.0[Limit::MaxTextureImageUnits] * STAGES.len() as i32;
        limits.0[Limit::MaxCombinedTextureImageUnits] = units;

        limits.lower(Limit::MaxVaryingVectors, device.varying_components / 4);
        if options.least_family() == GpuFamily::Mac2 && !target.supports(Capability::Interpolants) {
            limits.lower(Limit::MaxVaryingVectors, VECTORS_WITHOUT_INTERPOLANTS);
        }
        let components = limits.0[Limit::MaxVaryingVectors].unsigned_abs() * 4;
        limits.lower(Limit::MaxFragmentInputComponents, components);
        for limit in [
            Limit::MaxVertexOutputComponents,
            Limit::MaxTessEvaluationOutputComponents,
            Limit::MaxGeometryOutputComponents,
        ] {
            limits.lower(limit, components.max(LEAST_OUTPUT_COMPONENTS));
        }
        if options.attribute_slots > 0 {
            limits.lower(Limit::MaxVertexAttribs, options.attribute_slots.max(LEAST_ATTRIBUTES));
        }
        for limit in Limit::WORK_GROUP_SIZE {
            limits.lower(limit, device.threads_per_group);
        }
        limits.lower(Limit::MaxComputeWorkGroupInvocations, device.threads_per_group);
        limits.lower(Limit::MaxComputeSharedMemorySize, device.threadgroup_bytes);
        if device.threadgroup_bytes < THREADGROUP_BYTES {
            let components = device.threadgroup_bytes / PATCH_BYTES_PER_COMPONENT;
            limits.lower(Limit::MaxTessControlTotalOutputComponents, components);
        }
        limits.lower(Limit::MaxTessGenLevel, device.tessellation_factor);
        if !target.supports(Capability::VertexStores) {
            limits.lower(Limit::MaxTransformFeedbackSeparateAttribs, 0);
            limits.lower(Limit::MaxTransformFeedbackInterleavedComponents, 0);
        }
        limits
    }

    /// Without the extensions that a version of WebGL cannot offer.
    pub(in crate::options) fn under(self, spec: Spec) -> Self {
        let offered = match spec {
            Spec::WebGl1 => ExtensionSet::existing_in(Version::Es100),
            Spec::WebGl2 => ExtensionSet::existing_in(Version::Es300),
            Spec::Gles | Spec::Vulkan => ExtensionSet::ALL,
        };
        Self(self.0, self.1.intersection(offered))
    }

    /// The defaults where no family is named. Only macOS counts the position among the varyings.
    pub(crate) fn of_platform(platform: Platform) -> Self {
        let mut limits = Self::new();
        if platform == Platform::Ios {
            limits.0[Limit::MaxVaryingVectors] += 1;
            limits.0[Limit::MaxVertexOutputComponents] += 4;
            limits.0[Limit::MaxFragmentInputComponents] += 4;
        }
        limits
    }

    fn fit_textures(
        &mut self,
        stage: &Resources,
        options: &TranslateOptions,
        target: Target,
        device: &Device,
    ) {
        let samplers = match options.argument_buffers {
            ArgumentBuffers::Auto | ArgumentBuffers::Always => device.samplers.min(MANY_SAMPLERS),
            ArgumentBuffers::Never => SAMPLERS,
        };
        self.0[stage.samplers] = samplers.cast_signed();
        let can_store = match stage.kind {
            Kind::Vertex | Kind::Later => {
                device.read_write_textures && target.supports(Capability::VertexImageStores)
            }
            Kind::Fragment => device.read_write_textures,
            Kind::Compute => true,
        };
        self.lower(stage.images, if can_store { device.texture_slots - samplers } else { 0 });
    }

    /// Uniform blocks are served first, since WebGL has no other kind.
    fn fit_buffers(
        &mut self,
        stage: &Resources,
        options: &TranslateOptions,
        target: Target,
        device: &Device,
    ) {
        let (own, attributes) = match stage.kind {
            Kind::Vertex => (UNIFORM_SLOTS + PIPELINE_SLOTS, options.attribute_slots),
            Kind::Later => (UNIFORM_SLOTS + PIPELINE_SLOTS, 0),
            Kind::Fragment | Kind::Compute => (UNIFORM_SLOTS, 0),
        };
        let slots = (BUFFERS - own).saturating_sub(attributes);
        self.lower(stage.uniform_blocks, device.constant_buffers - UNIFORM_SLOTS);
        let mut left = if options.argument_buffers == ArgumentBuffers::Never {
            slots - self.lower(stage.uniform_blocks, slots)
        } else {
            // The argument buffer takes a slot, and then the uniform blocks need none.
            let blocks = self.lower(stage.uniform_blocks, if slots > 0 { u32::MAX } else { 0 });
            slots.min(device.buffers - own - blocks).saturating_sub(1)
        };
        if matches!(stage.kind, Kind::Vertex | Kind::Later)
            && !target.supports(Capability::VertexStores)
        {
            left = 0;
        }
        left -= self.lower(stage.counter_buffers, left.div_ceil(4));
        self.lower(stage.storage_blocks, left);
    }

    /// Returns what the limit then is.
    fn lower(&mut self, limit: Limit, most: u32) -> u32 {
        let value = self.0[limit].unsigned_abs().min(most);
        self.0[limit] = value.cast_signed();
        value
    }
}

fn extensions(target: Target, device: &Device) -> ExtensionSet {
    use Extension::*;
    let has = |capability| target.supports(capability);
    let has_kernels = built::STAGES && has(Capability::VertexStores);
    let is_sparse = device.sparse_textures && has(Capability::SparseTextures);
    let is_possible = |extension| match extension {
        _ if !is_built(extension) => false,
        ArbSparseTexture2 | ExtSparseTexture2 => is_sparse,
        ArbSparseTextureClamp => is_sparse && has(Capability::LevelClamp),
        ArmShaderFramebufferFetch
        | ExtShaderFramebufferFetch
        | ExtShaderFramebufferFetchNonCoherent
        | KhrBlendEquationAdvanced => device.framebuffer_fetch && has(Capability::FramebufferFetch),
        ExtMultiview | OvrMultiview | OvrMultiview2 => {
            device.layered_rendering && has(Capability::Multiview)
        }
        ExtTextureBuffer | OesTextureBuffer => has(Capability::TextureBuffers),
        ExtTextureCubeMapArray | OesTextureCubeMapArray => device.cube_arrays,
        ExtTextureShadowLod => has(Capability::ShadowLevels),
        OesShaderImageAtomic => device.texture_atomics && has(Capability::ImageAtomics),
        OesShaderMultisampleInterpolation => has(Capability::Interpolants),
        OesTextureStorageMultisample2dArray => has(Capability::MultisampleArrays),
        ExtTessellationShader | ExtTessellationPointSize => has_kernels,
        OesTessellationShader | OesTessellationPointSize => has_kernels,
        // They also give the fragment shader `gl_PrimitiveID`.
        ExtGeometryShader | ExtGeometryPointSize | OesGeometryShader | OesGeometryPointSize => {
            has_kernels
                && device.layered_rendering
                && device.primitive_id
                && has(Capability::PrimitiveId)
        }
        _ => true,
    };
    let whole =
        ExtensionSet::ALL.iter().filter(|it| it.implies().with(*it).iter().all(is_possible));
    whole.fold(ExtensionSet::EMPTY, ExtensionSet::with)
}

/// Whether some shader that this build takes can enable it.
fn is_built(extension: Extension) -> bool {
    let is_before_310 = extension.exists_in(Version::Es100) || extension.exists_in(Version::Es300);
    (built::GLES || is_before_310) && (built::VULKAN || !ExtensionSet::VULKAN.contains(extension))
}
