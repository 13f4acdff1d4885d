//! The implementation limits that shaders and programs are held to.

use std::ops::{Index, IndexMut};

use crate::{Extension, ExtensionSet, Version};

macro_rules! limits {
    ($($variant:ident $name:literal $metal:literal;)*) => {
        /// A limit that GL reports through `glGet`. Those with three values have a name for each.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Limit { $($variant),* }

        impl Limit {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The GL name, without `GL_`.
            pub const fn name(self) -> &'static str {
                const NAMES: &[&str] = &[$($name),*];
                NAMES[self as usize]
            }
        }

        impl Limits {
            /// What Metal offers.
            pub const METAL: Self = Self([$($metal),*]);
        }
    };
}

limits! {
    MaxVertexAttribs "MAX_VERTEX_ATTRIBS" 31;
    MaxVertexUniformVectors "MAX_VERTEX_UNIFORM_VECTORS" 4096;
    MaxFragmentUniformVectors "MAX_FRAGMENT_UNIFORM_VECTORS" 4096;
    MaxComputeUniformComponents "MAX_COMPUTE_UNIFORM_COMPONENTS" 16384;
    MaxUniformLocations "MAX_UNIFORM_LOCATIONS" 32768;
    // On macOS the position takes one of Metal's 31.
    MaxVaryingVectors "MAX_VARYING_VECTORS" 30;
    MaxVertexOutputComponents "MAX_VERTEX_OUTPUT_COMPONENTS" 120;
    MaxFragmentInputComponents "MAX_FRAGMENT_INPUT_COMPONENTS" 120;
    MaxDrawBuffers "MAX_DRAW_BUFFERS" 8;
    MaxDualSourceDrawBuffers "MAX_DUAL_SOURCE_DRAW_BUFFERS" 1;
    MaxSamples "MAX_SAMPLES" 4;
    MaxPointSize "MAX_POINT_SIZE" 511;
    MaxClipDistances "MAX_CLIP_DISTANCES" 8;
    MaxCullDistances "MAX_CULL_DISTANCES" 8;
    MaxCombinedClipAndCullDistances "MAX_COMBINED_CLIP_AND_CULL_DISTANCES" 8;
    MaxVertexTextureImageUnits "MAX_VERTEX_TEXTURE_IMAGE_UNITS" 16;
    MaxTextureImageUnits "MAX_TEXTURE_IMAGE_UNITS" 16;
    MaxComputeTextureImageUnits "MAX_COMPUTE_TEXTURE_IMAGE_UNITS" 16;
    MaxCombinedTextureImageUnits "MAX_COMBINED_TEXTURE_IMAGE_UNITS" 96;
    MinProgramTexelOffset "MIN_PROGRAM_TEXEL_OFFSET" -8;
    MaxProgramTexelOffset "MAX_PROGRAM_TEXEL_OFFSET" 7;
    MinProgramTextureGatherOffset "MIN_PROGRAM_TEXTURE_GATHER_OFFSET" -8;
    MaxProgramTextureGatherOffset "MAX_PROGRAM_TEXTURE_GATHER_OFFSET" 7;
    MaxTransformFeedbackSeparateComponents "MAX_TRANSFORM_FEEDBACK_SEPARATE_COMPONENTS" 124;
    MaxTransformFeedbackInterleavedComponents "MAX_TRANSFORM_FEEDBACK_INTERLEAVED_COMPONENTS" 128;
    MaxTransformFeedbackSeparateAttribs "MAX_TRANSFORM_FEEDBACK_SEPARATE_ATTRIBS" 4;
    MaxVertexUniformBlocks "MAX_VERTEX_UNIFORM_BLOCKS" 14;
    MaxFragmentUniformBlocks "MAX_FRAGMENT_UNIFORM_BLOCKS" 14;
    MaxComputeUniformBlocks "MAX_COMPUTE_UNIFORM_BLOCKS" 14;
    MaxCombinedUniformBlocks "MAX_COMBINED_UNIFORM_BLOCKS" 60;
    MaxUniformBufferBindings "MAX_UNIFORM_BUFFER_BINDINGS" 72;
    MaxUniformBlockSize "MAX_UNIFORM_BLOCK_SIZE" 65536;
    MaxVertexShaderStorageBlocks "MAX_VERTEX_SHADER_STORAGE_BLOCKS" 16;
    MaxFragmentShaderStorageBlocks "MAX_FRAGMENT_SHADER_STORAGE_BLOCKS" 16;
    MaxComputeShaderStorageBlocks "MAX_COMPUTE_SHADER_STORAGE_BLOCKS" 16;
    MaxCombinedShaderStorageBlocks "MAX_COMBINED_SHADER_STORAGE_BLOCKS" 32;
    MaxShaderStorageBufferBindings "MAX_SHADER_STORAGE_BUFFER_BINDINGS" 32;
    MaxShaderStorageBlockSize "MAX_SHADER_STORAGE_BLOCK_SIZE" 268435456;
    MaxImageUnits "MAX_IMAGE_UNITS" 16;
    MaxVertexImageUniforms "MAX_VERTEX_IMAGE_UNIFORMS" 8;
    MaxFragmentImageUniforms "MAX_FRAGMENT_IMAGE_UNIFORMS" 8;
    MaxComputeImageUniforms "MAX_COMPUTE_IMAGE_UNIFORMS" 8;
    MaxCombinedImageUniforms "MAX_COMBINED_IMAGE_UNIFORMS" 16;
    MaxCombinedShaderOutputResources "MAX_COMBINED_SHADER_OUTPUT_RESOURCES" 56;
    MaxVertexAtomicCounters "MAX_VERTEX_ATOMIC_COUNTERS" 4096;
    MaxFragmentAtomicCounters "MAX_FRAGMENT_ATOMIC_COUNTERS" 4096;
    MaxComputeAtomicCounters "MAX_COMPUTE_ATOMIC_COUNTERS" 4096;
    MaxCombinedAtomicCounters "MAX_COMBINED_ATOMIC_COUNTERS" 4096;
    MaxVertexAtomicCounterBuffers "MAX_VERTEX_ATOMIC_COUNTER_BUFFERS" 8;
    MaxFragmentAtomicCounterBuffers "MAX_FRAGMENT_ATOMIC_COUNTER_BUFFERS" 8;
    MaxComputeAtomicCounterBuffers "MAX_COMPUTE_ATOMIC_COUNTER_BUFFERS" 8;
    MaxCombinedAtomicCounterBuffers "MAX_COMBINED_ATOMIC_COUNTER_BUFFERS" 16;
    MaxAtomicCounterBufferBindings "MAX_ATOMIC_COUNTER_BUFFER_BINDINGS" 8;
    MaxAtomicCounterBufferSize "MAX_ATOMIC_COUNTER_BUFFER_SIZE" 16384;
    MaxComputeWorkGroupCountX "MAX_COMPUTE_WORK_GROUP_COUNT_X" 65535;
    MaxComputeWorkGroupCountY "MAX_COMPUTE_WORK_GROUP_COUNT_Y" 65535;
    MaxComputeWorkGroupCountZ "MAX_COMPUTE_WORK_GROUP_COUNT_Z" 65535;
    MaxComputeWorkGroupSizeX "MAX_COMPUTE_WORK_GROUP_SIZE_X" 1024;
    MaxComputeWorkGroupSizeY "MAX_COMPUTE_WORK_GROUP_SIZE_Y" 1024;
    MaxComputeWorkGroupSizeZ "MAX_COMPUTE_WORK_GROUP_SIZE_Z" 1024;
    MaxComputeWorkGroupInvocations "MAX_COMPUTE_WORK_GROUP_INVOCATIONS" 1024;
    MaxComputeSharedMemorySize "MAX_COMPUTE_SHARED_MEMORY_SIZE" 32768;
    MaxTessControlInputComponents "MAX_TESS_CONTROL_INPUT_COMPONENTS" 124;
    MaxTessControlOutputComponents "MAX_TESS_CONTROL_OUTPUT_COMPONENTS" 124;
    MaxTessControlUniformComponents "MAX_TESS_CONTROL_UNIFORM_COMPONENTS" 16384;
    MaxTessControlTextureImageUnits "MAX_TESS_CONTROL_TEXTURE_IMAGE_UNITS" 16;
    MaxTessControlUniformBlocks "MAX_TESS_CONTROL_UNIFORM_BLOCKS" 14;
    MaxTessControlShaderStorageBlocks "MAX_TESS_CONTROL_SHADER_STORAGE_BLOCKS" 16;
    MaxTessControlImageUniforms "MAX_TESS_CONTROL_IMAGE_UNIFORMS" 8;
    MaxTessControlAtomicCounters "MAX_TESS_CONTROL_ATOMIC_COUNTERS" 4096;
    MaxTessControlAtomicCounterBuffers "MAX_TESS_CONTROL_ATOMIC_COUNTER_BUFFERS" 8;
    MaxTessEvaluationInputComponents "MAX_TESS_EVALUATION_INPUT_COMPONENTS" 124;
    MaxTessEvaluationOutputComponents "MAX_TESS_EVALUATION_OUTPUT_COMPONENTS" 124;
    MaxTessEvaluationUniformComponents "MAX_TESS_EVALUATION_UNIFORM_COMPONENTS" 16384;
    MaxTessEvaluationTextureImageUnits "MAX_TESS_EVALUATION_TEXTURE_IMAGE_UNITS" 16;
    MaxTessEvaluationUniformBlocks "MAX_TESS_EVALUATION_UNIFORM_BLOCKS" 14;
    MaxTessEvaluationShaderStorageBlocks "MAX_TESS_EVALUATION_SHADER_STORAGE_BLOCKS" 16;
    MaxTessEvaluationImageUniforms "MAX_TESS_EVALUATION_IMAGE_UNIFORMS" 8;
    MaxTessEvaluationAtomicCounters "MAX_TESS_EVALUATION_ATOMIC_COUNTERS" 4096;
    MaxTessEvaluationAtomicCounterBuffers "MAX_TESS_EVALUATION_ATOMIC_COUNTER_BUFFERS" 8;
    MaxGeometryInputComponents "MAX_GEOMETRY_INPUT_COMPONENTS" 124;
    MaxGeometryOutputComponents "MAX_GEOMETRY_OUTPUT_COMPONENTS" 124;
    MaxGeometryUniformComponents "MAX_GEOMETRY_UNIFORM_COMPONENTS" 16384;
    MaxGeometryTextureImageUnits "MAX_GEOMETRY_TEXTURE_IMAGE_UNITS" 16;
    MaxGeometryUniformBlocks "MAX_GEOMETRY_UNIFORM_BLOCKS" 14;
    MaxGeometryShaderStorageBlocks "MAX_GEOMETRY_SHADER_STORAGE_BLOCKS" 16;
    MaxGeometryImageUniforms "MAX_GEOMETRY_IMAGE_UNIFORMS" 8;
    MaxGeometryAtomicCounters "MAX_GEOMETRY_ATOMIC_COUNTERS" 4096;
    MaxGeometryAtomicCounterBuffers "MAX_GEOMETRY_ATOMIC_COUNTER_BUFFERS" 8;
    MaxTessControlTotalOutputComponents "MAX_TESS_CONTROL_TOTAL_OUTPUT_COMPONENTS" 4216;
    MaxTessPatchComponents "MAX_TESS_PATCH_COMPONENTS" 120;
    MaxPatchVertices "MAX_PATCH_VERTICES" 32;
    MaxTessGenLevel "MAX_TESS_GEN_LEVEL" 64;
    MaxGeometryOutputVertices "MAX_GEOMETRY_OUTPUT_VERTICES" 256;
    MaxGeometryTotalOutputComponents "MAX_GEOMETRY_TOTAL_OUTPUT_COMPONENTS" 16384;
    MaxGeometryShaderInvocations "MAX_GEOMETRY_SHADER_INVOCATIONS" 32;
    MaxViews "MAX_VIEWS" 32;
    // Of Metal's 8 colour attachments, one is left to draw into.
    MaxPixelLocalStoragePlanes "MAX_PIXEL_LOCAL_STORAGE_PLANES" 7;
    MaxShaderPixelLocalStorageSize "MAX_SHADER_PIXEL_LOCAL_STORAGE_SIZE" 16;
    MaxShaderPixelLocalStorageFastSize "MAX_SHADER_PIXEL_LOCAL_STORAGE_FAST_SIZE" 16;
}

impl Limit {
    pub const WORK_GROUP_COUNT: [Self; 3] = [
        Self::MaxComputeWorkGroupCountX,
        Self::MaxComputeWorkGroupCountY,
        Self::MaxComputeWorkGroupCountZ,
    ];
    pub const WORK_GROUP_SIZE: [Self; 3] = [
        Self::MaxComputeWorkGroupSizeX,
        Self::MaxComputeWorkGroupSizeY,
        Self::MaxComputeWorkGroupSizeZ,
    ];

    /// The limit of a GL name, with or without `GL_`.
    pub fn from_name(name: &str) -> Option<Self> {
        let name = name.strip_prefix("GL_").unwrap_or(name);
        Self::ALL.iter().copied().find(|limit| limit.name() == name)
    }
}

/// A value for each limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Limits([i32; Limit::ALL.len()]);

impl Limits {
    /// The limits that a shader sees: ES 1.00 has one draw buffer unless the extension is on offer.
    #[must_use]
    pub fn for_shader(mut self, version: Version, available: ExtensionSet) -> Self {
        if version == Version::Es100 && !available.contains(Extension::ExtDrawBuffers) {
            self[Limit::MaxDrawBuffers] = 1;
        }
        self
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::METAL
    }
}

impl Index<Limit> for Limits {
    type Output = i32;

    fn index(&self, limit: Limit) -> &i32 {
        &self.0[limit as usize]
    }
}

impl IndexMut<Limit> for Limits {
    fn index_mut(&mut self, limit: Limit) -> &mut i32 {
        &mut self.0[limit as usize]
    }
}
