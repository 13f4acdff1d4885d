//! What a program needs from the device that runs it.

use super::records;

records! {
    /// The features, limits and texture usages that a translated program needs. A limit is the most
    /// that any of its functions takes.
    #[serde(default)]
    pub struct Requirements {
        /// Programmable blending, which Apple's GPUs have.
        #[serde(skip_serializing_if = "is_default")]
        pub framebuffer_fetch: bool,
        /// `areRasterOrderGroupsSupported`, for pixel local storage in textures.
        #[serde(skip_serializing_if = "is_default")]
        pub raster_order_groups: bool,
        /// `supportsPullModelInterpolation`.
        #[serde(skip_serializing_if = "is_default")]
        pub pull_model_interpolation: bool,
        /// `[[primitive_id]]`.
        #[serde(skip_serializing_if = "is_default")]
        pub primitive_id: bool,
        /// Layered rendering, for several views.
        #[serde(skip_serializing_if = "is_default")]
        pub multiview: bool,
        /// Layered rendering, for `gl_Layer` or several views.
        #[serde(skip_serializing_if = "is_default")]
        pub layered_rendering: bool,
        /// The greatest factor of Metal's tessellator, if it is used.
        #[serde(skip_serializing_if = "is_default")]
        pub tessellation_factor: u32,
        /// Sparse textures.
        #[serde(skip_serializing_if = "is_default")]
        pub sparse_textures: bool,
        /// Arrays of cube textures.
        #[serde(skip_serializing_if = "is_default")]
        pub cube_arrays: bool,
        /// The least `readWriteTextureSupport`: 1 or 2, or 0 if no image is both read and written.
        #[serde(skip_serializing_if = "is_default")]
        pub read_write_texture_tier: u32,
        /// The images whose textures need `MTLTextureUsageShaderAtomic`, and so texture atomics.
        #[serde(skip_serializing_if = "is_default")]
        pub atomic_images: Vec<String>,
        /// The scalars and vectors between the vertex and the fragment function.
        #[serde(skip_serializing_if = "is_default")]
        pub varyings: u32,
        /// Their components.
        #[serde(skip_serializing_if = "is_default")]
        pub varying_components: u32,
        /// The texture slots, up to the last one in use.
        #[serde(skip_serializing_if = "is_default")]
        pub texture_slots: u32,
        /// The least `argumentBuffersSupport`: 1 or 2, or 0 if there is no argument buffer.
        #[serde(skip_serializing_if = "is_default")]
        pub argument_buffer_tier: u32,
        /// The textures, in slots and in an argument buffer.
        #[serde(skip_serializing_if = "is_default")]
        pub textures: u32,
        /// The samplers, in slots and in an argument buffer.
        #[serde(skip_serializing_if = "is_default")]
        pub samplers: u32,
        /// The buffers other than vertex buffers, in slots and in an argument buffer.
        #[serde(skip_serializing_if = "is_default")]
        pub buffers: u32,
        /// The buffer slots in the `constant` address space.
        #[serde(skip_serializing_if = "is_default")]
        pub constant_buffers: u32,
        /// The threads in a threadgroup.
        #[serde(skip_serializing_if = "is_default")]
        pub threads_per_group: u32,
        /// The bytes of `shared` variables, or of a tessellation control shader's outputs.
        #[serde(skip_serializing_if = "is_default")]
        pub threadgroup_bytes: u32,
    }
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
