// Bevel: GLSL ES to the Metal Shading Language. This file is generated.
//
// Ownership: a function that returns a non-const pointer gives the caller an object, to be passed
// to its own `_free` function once. A const pointer is borrowed from the object that was asked,
// and lives as long as it. Objects do not depend on each other, and can be freed in any order.
//
// Pointers: each argument is null or valid for its type, and strings end in a NUL unless a length
// is given. Null is never undefined behaviour. Text is UTF-8.
//
// Structs: a list is a pointer and a `_count`. What a field lacks is null, -1 for a signed number,
// and else 0. The structs can change between versions that are not compatible by semver.
//
// Threads: any number of threads can use an object through const pointers at once.

#ifndef BEVEL_H
#define BEVEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A stage, with the value of its GL enum.
typedef uint32_t BevelStage;

// A property of one draw.
typedef uint32_t BevelCount;
enum {
  // The length of the vertex list.
  BEVEL_COUNT_VERTICES = 1,
  // The primitives or patches of the vertex list.
  BEVEL_COUNT_PRIMITIVES = 2,
  // The number of instances.
  BEVEL_COUNT_INSTANCES = 3,
  // The primitives that tessellation makes, in all instances.
  BEVEL_COUNT_TESSELLATED_PRIMITIVES = 4,
  // The primitives that reach transform feedback and the rasterizer, in all instances.
  BEVEL_COUNT_DRAWN_PRIMITIVES = 5,
};

// A `VkDescriptorType`, or push constants.
typedef uint32_t BevelDescriptorKind;
enum {
  // A `sampler` or `samplerShadow`.
  BEVEL_DESCRIPTOR_KIND_SAMPLER = 1,
  // A `sampler2D` or the like.
  BEVEL_DESCRIPTOR_KIND_COMBINED_IMAGE_SAMPLER = 2,
  // A `texture2D` or the like.
  BEVEL_DESCRIPTOR_KIND_SAMPLED_IMAGE = 3,
  // An `image2D` or the like.
  BEVEL_DESCRIPTOR_KIND_STORAGE_IMAGE = 4,
  // A `textureBuffer` or `samplerBuffer`.
  BEVEL_DESCRIPTOR_KIND_UNIFORM_TEXEL_BUFFER = 5,
  // An `imageBuffer`.
  BEVEL_DESCRIPTOR_KIND_STORAGE_TEXEL_BUFFER = 6,
  // A uniform block.
  BEVEL_DESCRIPTOR_KIND_UNIFORM_BUFFER = 7,
  // A storage block.
  BEVEL_DESCRIPTOR_KIND_STORAGE_BUFFER = 8,
  // A subpass input.
  BEVEL_DESCRIPTOR_KIND_INPUT_ATTACHMENT = 9,
  // The block of push constants.
  BEVEL_DESCRIPTOR_KIND_PUSH_CONSTANTS = 10,
};

// How transform feedback lays out what it captures.
typedef uint32_t BevelFeedbackMode;
enum {
  // `GL_INTERLEAVED_ATTRIBS`: all varyings in one buffer.
  BEVEL_FEEDBACK_MODE_INTERLEAVED = 1,
  // `GL_SEPARATE_ATTRIBS`: a buffer for each varying.
  BEVEL_FEEDBACK_MODE_SEPARATE = 2,
};

// `GL_GEOMETRY_INPUT_TYPE`.
typedef uint32_t BevelGeometryInput;
enum {
  // `points`
  BEVEL_GEOMETRY_INPUT_POINTS = 1,
  // `lines`
  BEVEL_GEOMETRY_INPUT_LINES = 2,
  // `lines_adjacency`
  BEVEL_GEOMETRY_INPUT_LINES_ADJACENCY = 3,
  // `triangles`
  BEVEL_GEOMETRY_INPUT_TRIANGLES = 4,
  // `triangles_adjacency`
  BEVEL_GEOMETRY_INPUT_TRIANGLES_ADJACENCY = 5,
};

// `GL_GEOMETRY_OUTPUT_TYPE`.
typedef uint32_t BevelGeometryOutput;
enum {
  // `points`
  BEVEL_GEOMETRY_OUTPUT_POINTS = 1,
  // `line_strip`
  BEVEL_GEOMETRY_OUTPUT_LINE_STRIP = 2,
  // `triangle_strip`
  BEVEL_GEOMETRY_OUTPUT_TRIANGLE_STRIP = 3,
};

// How a stage uses an image.
typedef uint32_t BevelImageAccess;
enum {
  // It is only read.
  BEVEL_IMAGE_ACCESS_READ = 1,
  // It is only written.
  BEVEL_IMAGE_ACCESS_WRITE = 2,
  // It is read and written.
  BEVEL_IMAGE_ACCESS_READ_WRITE = 3,
};

// A version of the Metal Shading Language.
typedef uint32_t BevelMslVersion;
enum {
  // macOS 10.13 and iOS 11.
  BEVEL_MSL_VERSION_2_0 = 1,
  // macOS 10.14 and iOS 12.
  BEVEL_MSL_VERSION_2_1 = 2,
  // macOS 10.15 and iOS 13.
  BEVEL_MSL_VERSION_2_2 = 3,
  // macOS 11 and iOS 14.
  BEVEL_MSL_VERSION_2_3 = 4,
  // macOS 12 and iOS 15.
  BEVEL_MSL_VERSION_2_4 = 5,
  // macOS 13 and iOS 16.
  BEVEL_MSL_VERSION_3_0 = 6,
  // macOS 14 and iOS 17.
  BEVEL_MSL_VERSION_3_1 = 7,
  // macOS 15 and iOS 18.
  BEVEL_MSL_VERSION_3_2 = 8,
  // macOS 26 and iOS 26.
  BEVEL_MSL_VERSION_4_0 = 9,
};

// An `MTLTessellationPartitionMode`.
typedef uint32_t BevelPartition;
enum {
  // Segments of equal length.
  BEVEL_PARTITION_INTEGER = 1,
  // An odd number of segments.
  BEVEL_PARTITION_FRACTIONAL_ODD = 2,
  // An even number of segments.
  BEVEL_PARTITION_FRACTIONAL_EVEN = 3,
};

// The operating system whose dialect of MSL is written.
typedef uint32_t BevelPlatform;
enum {
  // macOS.
  BEVEL_PLATFORM_MACOS = 1,
  // iOS.
  BEVEL_PLATFORM_IOS = 2,
};

// A primitive type of Metal's.
typedef uint32_t BevelPrimitive;
enum {
  // Points.
  BEVEL_PRIMITIVE_POINT = 1,
  // Separate lines.
  BEVEL_PRIMITIVE_LINE = 2,
  // Separate triangles.
  BEVEL_PRIMITIVE_TRIANGLE = 3,
};

// What a Metal function is for: a shader of the program's, or a job that Bevel adds.
typedef uint32_t BevelRole;
enum {
  // The vertex shader.
  BEVEL_ROLE_VERTEX = 1,
  // The tessellation control shader.
  BEVEL_ROLE_TESS_CONTROL = 2,
  // The tessellation evaluation shader.
  BEVEL_ROLE_TESS_EVALUATION = 3,
  // The geometry shader.
  BEVEL_ROLE_GEOMETRY = 4,
  // The fragment shader.
  BEVEL_ROLE_FRAGMENT = 5,
  // The compute shader.
  BEVEL_ROLE_COMPUTE = 6,
  // The kernels that tessellate where Metal's tessellator cannot serve.
  BEVEL_ROLE_TESSELLATOR = 7,
  // The kernels that list what a geometry shader emitted, in GL's order.
  BEVEL_ROLE_PRIMITIVE_LIST = 8,
  // The vertex function that draws what kernels made.
  BEVEL_ROLE_RASTERIZER_FEED = 9,
};

// `GL_TESS_GEN_SPACING`.
typedef uint32_t BevelSpacing;
enum {
  // `equal_spacing`
  BEVEL_SPACING_EQUAL = 1,
  // `fractional_even_spacing`
  BEVEL_SPACING_FRACTIONAL_EVEN = 2,
  // `fractional_odd_spacing`
  BEVEL_SPACING_FRACTIONAL_ODD = 3,
};

// A command of Metal's.
typedef uint32_t BevelStepKind;
enum {
  // A dispatch of a kernel.
  BEVEL_STEP_KIND_DISPATCH = 1,
  // `drawPatches`.
  BEVEL_STEP_KIND_DRAW_PATCHES = 2,
  // `drawPrimitives` with an indirect buffer.
  BEVEL_STEP_KIND_DRAW_INDIRECT = 3,
};

// `GL_TESS_GEN_MODE`.
typedef uint32_t BevelTessellationMode;
enum {
  // `triangles`
  BEVEL_TESSELLATION_MODE_TRIANGLES = 1,
  // `quads`
  BEVEL_TESSELLATION_MODE_QUADS = 2,
  // `isolines`
  BEVEL_TESSELLATION_MODE_ISOLINES = 3,
};

// `GL_TESS_GEN_VERTEX_ORDER`.
typedef uint32_t BevelVertexOrder;
enum {
  // `ccw`
  BEVEL_VERTEX_ORDER_CCW = 1,
  // `cw`
  BEVEL_VERTEX_ORDER_CW = 2,
};

// An `MTLWinding`.
typedef uint32_t BevelWinding;
enum {
  // Clockwise.
  BEVEL_WINDING_CLOCKWISE = 1,
  // Counter-clockwise.
  BEVEL_WINDING_COUNTER_CLOCKWISE = 2,
};

// A vertex input.
typedef struct BevelAttribute {
  // Its name.
  const char *name;
  // Its type, as the GL enum.
  uint32_t type;
  // Always 1, since attributes cannot be arrays.
  uint32_t size;
  // Its location, which is Metal's attribute index. A matrix takes one for each column.
  // A built-in has none.
  int32_t location;
} BevelAttribute;

// A uniform or buffer variable of a basic type, or an array of such.
typedef struct BevelUniform {
  // Its full name, such as `lights[1].color`. An array's ends in `[0]`.
  const char *name;
  // Its type, as the GL enum.
  uint32_t type;
  // The array length: 1 if it is no array, and 0 if the array is unsized.
  uint32_t size;
  // The location, if the shader declares one.
  int32_t location;
  // Under Vulkan: its descriptor set, unless it is in a block.
  int32_t set;
  // The unit of a sampler or image, or the buffer of an atomic counter, if declared.
  int32_t binding;
  // The name of the block that holds it; for an array of blocks, of the first.
  const char *block;
  // Its byte offset in its block or atomic counter buffer.
  int32_t offset;
  // In a buffer: the bytes between elements, or 0 if it is no array.
  int32_t array_stride;
  // In a block: the bytes between columns or rows, or 0 if it is no matrix.
  int32_t matrix_stride;
  // In a block: whether it is a matrix that is stored by rows.
  bool row_major;
  // In a storage block: the length of the block member that holds it.
  int32_t top_level_array_size;
  // In a storage block: the stride of the block member that holds it.
  int32_t top_level_array_stride;
  // In a pipeline of several programs: the stages that declare it, since another program
  // can have the same name.
  const BevelStage *declared_in;
  size_t declared_in_count;
} BevelUniform;

// A uniform or storage block, or one element of an array of blocks.
typedef struct BevelBlock {
  // The block's name, such as `Lights` or `Lights[1]`.
  const char *name;
  // GL's data size in bytes. An unsized array counts as one element.
  uint32_t size;
  // Under Vulkan: its descriptor set.
  int32_t set;
  // Whether it holds Vulkan's push constants.
  bool push_constants;
  // The binding, if the shader declares one.
  int32_t binding;
  // The stages that statically use it.
  const BevelStage *referenced_by;
  size_t referenced_by_count;
  // In a pipeline of several programs: the stages that declare it, since another program
  // can have the same name.
  const BevelStage *declared_in;
  size_t declared_in_count;
} BevelBlock;

// A fragment output.
typedef struct BevelOutput {
  // Its name. An array's ends in `[0]`.
  const char *name;
  // Its type, as the GL enum.
  uint32_t type;
  // The array length, or 1.
  uint32_t size;
  // Its first location, which is Metal's colour attachment.
  uint32_t location;
  // Its dual-source blending index.
  uint32_t index;
} BevelOutput;

// A captured varying, or part of one.
typedef struct BevelFeedbackVarying {
  // Its name, as it was given.
  const char *name;
  // Its type, as the GL enum.
  uint32_t type;
  // The array length, or 1.
  uint32_t size;
  // The GL index of the buffer that receives it.
  uint32_t buffer;
  // Its byte offset within each vertex.
  uint32_t offset;
} BevelFeedbackVarying;

// What transform feedback captures.
typedef struct BevelFeedback {
  // Whether the varyings share a buffer.
  BevelFeedbackMode mode;
  // The varyings, in the order in which they were named.
  const BevelFeedbackVarying *varyings;
  size_t varyings_count;
} BevelFeedback;

// The answers to GL's queries about the tessellation stages.
typedef struct BevelTessellation {
  // The size of the control shader's output patch, if there is that shader.
  int32_t output_vertices;
  // The evaluation shader's primitive mode, if there is that shader.
  BevelTessellationMode mode;
  // Its spacing.
  BevelSpacing spacing;
  // Its vertex order.
  BevelVertexOrder vertex_order;
  // Whether it makes points.
  bool point_mode;
} BevelTessellation;

// The answers to GL's queries about the geometry shader.
typedef struct BevelGeometryLayout {
  // The primitives that it takes.
  BevelGeometryInput input;
  // The primitives that it emits.
  BevelGeometryOutput output;
  // The most vertices that an invocation emits.
  uint32_t max_vertices;
  // Its invocations for each primitive.
  uint32_t invocations;
} BevelGeometryLayout;

// The views that a draw fills. Its instances and every attribute divisor are multiplied by
// their number.
typedef struct BevelMultiview {
  // `num_views`. Without it, the views are the bits of the driver uniform `view_mask`.
  int32_t views;
} BevelMultiview;

// The features, limits and texture usages that a translated program needs. A limit is the most
// that any of its functions takes.
typedef struct BevelRequirements {
  // Programmable blending, which Apple's GPUs have.
  bool framebuffer_fetch;
  // `supportsPullModelInterpolation`.
  bool pull_model_interpolation;
  // `[[primitive_id]]`.
  bool primitive_id;
  // Sparse textures.
  bool sparse_textures;
  // Arrays of cube textures.
  bool cube_arrays;
  // The least `readWriteTextureSupport`: 1 or 2, or 0 if no image is both read and written.
  uint32_t read_write_texture_tier;
  // The images whose textures need `MTLTextureUsageShaderAtomic`, and so texture atomics.
  const char *const *atomic_images;
  size_t atomic_images_count;
  // The scalars and vectors between the vertex and the fragment function.
  uint32_t varyings;
  // Their components.
  uint32_t varying_components;
  // The texture slots, up to the last one in use.
  uint32_t texture_slots;
  // The least `argumentBuffersSupport`: 1 or 2, or 0 if there is no argument buffer.
  uint32_t argument_buffer_tier;
  // The textures, in slots and in an argument buffer.
  uint32_t textures;
  // The samplers, in slots and in an argument buffer.
  uint32_t samplers;
  // The buffers other than vertex buffers, in slots and in an argument buffer.
  uint32_t buffers;
  // The buffer slots in the `constant` address space.
  uint32_t constant_buffers;
  // The threads in a threadgroup.
  uint32_t threads_per_group;
  // The bytes of `shared` variables, or of a tessellation control shader's outputs.
  uint32_t threadgroup_bytes;
  // Layered rendering, for several views.
  bool multiview;
  // `areRasterOrderGroupsSupported`, for pixel local storage in textures.
  bool raster_order_groups;
  // Layered rendering, for `gl_Layer` or several views.
  bool layered_rendering;
  // The greatest factor of Metal's tessellator, if it is used.
  uint32_t tessellation_factor;
} BevelRequirements;

// A uniform in the default buffer. Every scalar is four bytes, booleans too.
typedef struct BevelDefaultUniform {
  // Its name, as in the program's `uniforms`.
  const char *name;
  // Its type, as the GL enum.
  uint32_t type;
  // The array length, or 1.
  uint32_t size;
  // Its byte offset.
  uint32_t offset;
  // The bytes between elements, or 0 if it is no array.
  uint32_t array_stride;
  // The bytes between columns, or 0 if it is no matrix.
  uint32_t matrix_stride;
} BevelDefaultUniform;

// The buffer that holds a stage's uniforms outside blocks.
typedef struct BevelDefaultUniforms {
  // Its buffer slot.
  uint32_t slot;
  // Its size in bytes.
  uint32_t size;
  // Where each uniform lies.
  const BevelDefaultUniform *members;
  size_t members_count;
} BevelDefaultUniforms;

// A field of the driver uniforms.
typedef struct BevelDriverUniform {
  // Its name in the runtime contract.
  const char *name;
  // Its byte offset, which never changes.
  uint32_t offset;
} BevelDriverUniform;

// The buffer of GL state that Metal lacks.
typedef struct BevelDriverUniformBuffer {
  // Its buffer slot.
  uint32_t slot;
  // Its size in bytes, as far as the last field that the stage reads.
  uint32_t size;
  // The fields that the stage reads.
  const BevelDriverUniform *fields;
  size_t fields_count;
} BevelDriverUniformBuffer;

// The buffer of a block, or of one element of an array of blocks.
typedef struct BevelBlockBuffer {
  // The block's name, as in the program's list.
  const char *name;
  // Its buffer slot.
  uint32_t slot;
  // The least number of bytes to bind.
  uint32_t size;
} BevelBlockBuffer;

// The buffer of the atomic counters that share a binding.
typedef struct BevelAtomicCounterBuffer {
  // The GL binding.
  uint32_t binding;
  // Its buffer slot.
  uint32_t slot;
} BevelAtomicCounterBuffer;

// A buffer that transform feedback fills.
typedef struct BevelFeedbackBuffer {
  // Its GL index.
  uint32_t buffer;
  // Its buffer slot.
  uint32_t slot;
  // The bytes written for each vertex.
  uint32_t stride;
} BevelFeedbackBuffer;

// A sampler uniform, or one element of an array of them.
typedef struct BevelTexture {
  // Its full name, such as `shadows[1]`.
  const char *name;
  // Its type, as the GL enum.
  uint32_t type;
  // Its texture slot.
  uint32_t texture_slot;
  // Its sampler slot. Buffer, multisample and separate textures have none.
  int32_t sampler_slot;
} BevelTexture;

// An image uniform, or one element of an array of them.
typedef struct BevelImage {
  // Its full name.
  const char *name;
  // Its type, as the GL enum.
  uint32_t type;
  // Its texture slot.
  uint32_t texture_slot;
  // The usage that the texture must allow.
  BevelImageAccess access;
  // Whether to bind an `R32Uint` view of the `r32f` texture, for its atomic operations.
  bool uint_view;
} BevelImage;

// 32 bits of pixel local storage. One that the function does not reach has no attachment or slot.
typedef struct BevelPlane {
  // Its `binding`, or in a block its byte offset divided by 4.
  uint32_t plane;
  // Its internal format, as the GL enum. That is `GL_R32UI` in a block.
  uint32_t format;
  // The colour attachment that holds it, in that format.
  int32_t color_attachment;
  // The slot for an `R32Uint` view of the texture that holds it.
  int32_t texture_slot;
  // Whether the function stores it.
  bool written;
} BevelPlane;

// A uniform block in an argument buffer, or one element of an array of them.
typedef struct BevelBlockEntry {
  // The block's name, as in the program's list.
  const char *name;
  // The id of its pointer.
  uint32_t id;
  // The least number of bytes that it points to.
  uint32_t size;
} BevelBlockEntry;

// A sampler uniform in an argument buffer, or one element of an array of them.
typedef struct BevelTextureEntry {
  // Its full name, such as `shadows[1]`.
  const char *name;
  // Its type, as the GL enum.
  uint32_t type;
  // The id of its texture.
  uint32_t texture_id;
  // The id of its sampler. Buffer, multisample and separate textures have none.
  int32_t sampler_id;
} BevelTextureEntry;

// A `sampler` or `samplerShadow`, or one element of an array of them.
typedef struct BevelSampler {
  // Its full name.
  const char *name;
  // Its sampler slot.
  uint32_t slot;
} BevelSampler;

// A `sampler` or `samplerShadow` in an argument buffer, or one element of an array of them.
typedef struct BevelSamplerEntry {
  // Its full name.
  const char *name;
  // Its id.
  uint32_t id;
} BevelSamplerEntry;

// A stage's argument buffer. The ids count up from 0 without gaps: first the blocks, then the
// textures, then the samplers.
typedef struct BevelArgumentBuffer {
  // Its buffer slot.
  uint32_t slot;
  // The uniform blocks in it.
  const BevelBlockEntry *blocks;
  size_t blocks_count;
  // The samplers in it, one entry for each array element.
  const BevelTextureEntry *textures;
  size_t textures_count;
  // Vulkan's samplers that have no texture.
  const BevelSamplerEntry *samplers;
  size_t samplers_count;
} BevelArgumentBuffer;

// Where a resource of a stage, or one element of an array of them, comes from.
typedef struct BevelDescriptor {
  // Its name in the stage's other lists.
  const char *name;
  // What it is.
  BevelDescriptorKind kind;
  // Its set. Push constants have none.
  int32_t set;
  // Its binding, if the shader declares one.
  int32_t binding;
  // Its position in the binding's array, or 0.
  uint32_t element;
  // Its input attachment, if it is a subpass input.
  int32_t input_attachment_index;
  // The colour attachment that it is fetched from. It then has no slot.
  int32_t color_attachment;
} BevelDescriptor;

// A specialization constant.
typedef struct BevelSpecializationConstant {
  // Its name, or one such as `local_size_x` if it is only a side of the work group.
  const char *name;
  // Its `constant_id`.
  uint32_t id;
  // `GL_BOOL`, `GL_INT`, `GL_UNSIGNED_INT` or `GL_FLOAT`.
  uint32_t type;
  // The bits of its value if it is fixed, and else of its default.
  uint32_t bits;
  // Whether the MSL has its value built in, so that no pipeline can set it.
  bool fixed;
  // The index of its function constant, unless it is fixed. It may be left unset.
  int32_t index;
  // The sides of `local_size` that it gives, from 0 for x to 2 for z.
  const uint32_t *local_size_axes;
  size_t local_size_axes_count;
} BevelSpecializationConstant;

// A `bool` function constant.
typedef struct BevelFunctionConstant {
  // Its name in the runtime contract.
  const char *name;
  // Its index, which never changes.
  uint32_t index;
} BevelFunctionConstant;

// A function constant that has a meaning when it is not set.
typedef struct BevelOptionalConstant {
  // Its name in the runtime contract.
  const char *name;
  // Its index, which never changes.
  uint32_t index;
  // `GL_BOOL` or `GL_UNSIGNED_INT`.
  uint32_t type;
} BevelOptionalConstant;

// A `[[color]]` that a fragment function returns. It has four components.
typedef struct BevelColorOutput {
  // Its colour attachment.
  uint32_t location;
  // Its dual-source blending index.
  uint32_t index;
  // `GL_FLOAT_VEC4`, `GL_INT_VEC4` or `GL_UNSIGNED_INT_VEC4`.
  uint32_t type;
  // Whether the shader only declares it. For GL's draw errors it is then no output.
  bool unused;
} BevelColorOutput;

// What to set in `MTLCompileOptions`, or pass to the `metal` command.
typedef struct BevelMetalOptions {
  // The language version.
  BevelMslVersion language_version;
  // The operating system.
  BevelPlatform platform;
  // Whether fast math may be on.
  bool fast_math;
  // Whether `preserveInvariance` must be on.
  bool preserve_invariance;
  // Whether products may be fused with sums.
  bool fp_contract;
} BevelMetalOptions;

// The Metal interface of one stage. It lists only what the entry point can reach.
typedef struct BevelStageInterface {
  // The name of the function to make a pipeline with.
  const char *entry_point;
  // A vertex function that returns nothing, for pipelines without rasterization.
  const char *discard_entry_point;
  // The buffer of uniforms outside blocks.
  const BevelDefaultUniforms *default_uniforms;
  // The buffer of GL state that Metal lacks.
  const BevelDriverUniformBuffer *driver_uniforms;
  // The uniform blocks.
  const BevelBlockBuffer *blocks;
  size_t blocks_count;
  // The storage blocks.
  const BevelBlockBuffer *storage_blocks;
  size_t storage_blocks_count;
  // The buffers of atomic counters.
  const BevelAtomicCounterBuffer *atomic_counter_buffers;
  size_t atomic_counter_buffers_count;
  // The buffers that transform feedback fills.
  const BevelFeedbackBuffer *feedback_buffers;
  size_t feedback_buffers_count;
  // The samplers, one entry for each array element.
  const BevelTexture *textures;
  size_t textures_count;
  // Vulkan's samplers that have no texture, one entry for each array element.
  const BevelSampler *samplers;
  size_t samplers_count;
  // The images, one entry for each array element.
  const BevelImage *images;
  size_t images_count;
  // The uniform blocks and samplers that have no slots, and so are not in the lists above.
  const BevelArgumentBuffer *argument_buffer;
  // Under Vulkan: where each block, texture, sampler and image of this stage comes from.
  const BevelDescriptor *descriptors;
  size_t descriptors_count;
  // Vulkan's specialization constants, one for each id.
  const BevelSpecializationConstant *specialization_constants;
  size_t specialization_constants_count;
  // The `bool` function constants, all of which must be set.
  const BevelFunctionConstant *function_constants;
  size_t function_constants_count;
  // The function constants that follow GL state, and that can be left unset.
  const BevelOptionalConstant *optional_constants;
  size_t optional_constants_count;
  // The buffer slots that are left for vertex buffers, in a stage that reads attributes.
  const uint32_t *free_buffer_slots;
  size_t free_buffer_slots_count;
  // The colours that the fragment function returns, unless `outputs_off` removes them.
  const BevelColorOutput *color_outputs;
  size_t color_outputs_count;
  // The advanced blend equations that `blend_equation` can choose, as GL enums.
  const uint32_t *blend_equations;
  size_t blend_equations_count;
  // Whether it returns a depth, in a pipeline that has a depth attachment.
  bool writes_depth;
  // Whether it returns a sample mask whatever the function constants are.
  bool writes_sample_mask;
  // Whether it returns a point size, unless `draws_points` is set to false.
  bool writes_point_size;
  // Whether it can discard a fragment.
  bool discards;
  // Whether the fragment stage reads a `flat` varying. GL takes those from the last vertex,
  // Metal from the first.
  bool flat_varyings;
  // Whether the fragment function runs once for each sample.
  bool per_sample_shading;
  // The threads per threadgroup to dispatch.
  uint32_t local_size[3];
  // How to compile the MSL.
  BevelMetalOptions compile_options;
  // 64 hexadecimal digits, which are equal exactly when the MSL and its compile options are.
  const char *key;
  // The planes of pixel local storage that the shader declares, whether or not it reaches them.
  const BevelPlane *pixel_local_storage;
  size_t pixel_local_storage_count;
} BevelStageInterface;

// A function that Bevel adds to a program.
typedef struct BevelGeneratedFunction {
  // Which one it is.
  BevelRole name;
  // Its Metal interface.
  BevelStageInterface interface;
} BevelGeneratedFunction;

// A number that depends on the draw: `factor` times each of the counts.
typedef struct BevelAmount {
  // The constant part.
  uint32_t factor;
  // The counts.
  const BevelCount *times;
  size_t times_count;
} BevelAmount;

// A buffer that the steps of one draw pass data in. It needs no clearing.
typedef struct BevelScratchBuffer {
  // What the steps call it.
  const char *name;
  // Its size in bytes.
  BevelAmount size;
} BevelScratchBuffer;

// A count that a step finds, and stores as a `uint`. Sizes may use `at_most` in its place.
typedef struct BevelFoundCount {
  // Which count it is.
  BevelCount name;
  // The scratch buffer that receives it.
  const char *buffer;
  // Its byte offset there.
  uint32_t offset;
  // The most that it can be.
  BevelAmount at_most;
} BevelFoundCount;

// A buffer that a step binds.
typedef struct BevelStepBuffer {
  // A scratch buffer, or `vertex_list`.
  const char *name;
  // Its buffer slot.
  uint32_t slot;
} BevelStepBuffer;

// Where an earlier step left the arguments of an indirect command.
typedef struct BevelIndirectArguments {
  // A scratch buffer.
  const char *buffer;
  // The byte offset there.
  uint32_t offset;
} BevelIndirectArguments;

// The arguments and pipeline state of `drawPatches`, in Metal's terms.
typedef struct BevelPatches {
  // The number of patches, in one instance.
  BevelAmount count;
  // The control points of each.
  uint32_t control_points;
  // The scratch buffer of the tessellation factors.
  const char *factors;
  // The `tessellationPartitionMode`.
  BevelPartition partition;
  // The `tessellationOutputWindingOrder`.
  BevelWinding winding;
  // The `maxTessellationFactor`.
  uint32_t max_factor;
} BevelPatches;

// One command for Metal.
typedef struct BevelStep {
  // Which command it is.
  BevelStepKind kind;
  // The kernel, or the vertex function of a draw.
  BevelRole function;
  // The name to make its pipeline with.
  const char *entry_point;
  // What to bind beside the resources in the function's interface.
  const BevelStepBuffer *buffers;
  size_t buffers_count;
  // For a dispatch: the threads per threadgroup.
  uint32_t threads_per_group[3];
  // For a direct dispatch: the width and height of the grid, in threads.
  const BevelAmount *threads;
  size_t threads_count;
  // Whether the kernel takes vertex attributes, through a stage input descriptor.
  bool reads_attributes;
  // For an indirect dispatch or draw: where its arguments lie.
  const BevelIndirectArguments *indirect;
  // For a draw of patches: the state of Metal's tessellator.
  const BevelPatches *patches;
  // For an indirect draw: its primitive type.
  BevelPrimitive primitive;
  // Whether the draw chooses layers, so that its pipeline needs an input topology class.
  bool writes_layer;
} BevelStep;

// The interface of a program that Bevel linked.
typedef struct BevelReflection {
  // The version of this format.
  uint32_t format_version;
  // The vertex inputs, `gl_VertexID` and `gl_InstanceID` among them.
  const BevelAttribute *attributes;
  size_t attributes_count;
  // The uniforms in and outside blocks. The driver uniforms supply those named `gl_`.
  const BevelUniform *uniforms;
  size_t uniforms_count;
  // The uniform blocks.
  const BevelBlock *blocks;
  size_t blocks_count;
  // The storage blocks.
  const BevelBlock *storage_blocks;
  size_t storage_blocks_count;
  // The members of storage blocks.
  const BevelUniform *buffer_variables;
  size_t buffer_variables_count;
  // The fragment outputs, without built-ins.
  const BevelOutput *outputs;
  size_t outputs_count;
  // What transform feedback captures.
  const BevelFeedback *feedback;
  // What the tessellation stages declare.
  const BevelTessellation *tessellation;
  // What the geometry shader declares.
  const BevelGeometryLayout *geometry_layout;
  // What the device must have, once the program is translated.
  BevelRequirements requirements;
  // The Metal interface of the vertex stage, once it is translated.
  const BevelStageInterface *vertex;
  // The Metal interface of the tessellation control stage, once it is translated.
  const BevelStageInterface *tess_control;
  // The Metal interface of the tessellation evaluation stage, once it is translated.
  const BevelStageInterface *tess_evaluation;
  // The Metal interface of the geometry stage, once it is translated.
  const BevelStageInterface *geometry;
  // The Metal interface of the fragment stage, once it is translated.
  const BevelStageInterface *fragment;
  // The Metal interface of the compute stage, once it is translated.
  const BevelStageInterface *compute;
  // The functions that Bevel adds for tessellation or a geometry shader.
  const BevelGeneratedFunction *generated;
  size_t generated_count;
  // The buffers that the steps pass data in.
  const BevelScratchBuffer *scratch_buffers;
  size_t scratch_buffers_count;
  // The counts that the steps find.
  const BevelFoundCount *found_counts;
  size_t found_counts_count;
  // The commands that make one draw, if the program has tessellation or a geometry shader,
  // and all the stages that those need.
  const BevelStep *steps;
  size_t steps_count;
  // Present if the vertex shader declares `num_views`, or a stage enables `GL_EXT_multiview`.
  const BevelMultiview *multiview;
  // For the library's own use.
  const void *internal;
} BevelReflection;

// The function constant that is true if the device supports `MTLGPUFamilyApple1`.
#define BEVEL_CONSTANT_APPLE_GPU 0

// The function constant that is true if the pipeline has a depth attachment.
#define BEVEL_CONSTANT_HAS_DEPTH_ATTACHMENT 1

// The function constant that is true if transform feedback is active.
#define BEVEL_CONSTANT_CAPTURES_FEEDBACK 2

// The optional `bool` that is false for a pipeline that draws no points.
#define BEVEL_CONSTANT_DRAWS_POINTS 3

// The optional `uint` whose bit `n` removes the colour outputs at location `n`.
#define BEVEL_CONSTANT_OUTPUTS_OFF 4

// The optional `uint` with the samples that `glSampleCoverage` and `glSampleMaski` leave.
#define BEVEL_CONSTANT_SAMPLE_COVERAGE 5

// The optional `uint` with the count of samples, for alpha-to-coverage in the shader.
#define BEVEL_CONSTANT_ALPHA_TO_COVERAGE 6

// The optional `uint` whose bit `n` says that shadow sampler `n` of the stage has float depth.
#define BEVEL_CONSTANT_FLOAT_DEPTH 7

// The optional `uint` with the GL enum of an advanced blend equation.
#define BEVEL_CONSTANT_BLEND_EQUATION 8

// The optional `bool` that says that `glClipControl` selected depth from zero to one.
#define BEVEL_CONSTANT_DEPTH_ZERO_TO_ONE 9

// The functions of earlier translations, and memory for later ones.
typedef struct BevelCache BevelCache;

// Where an include callback leaves its answer. Without one, the file was not found.
typedef struct BevelIncludeAnswer BevelIncludeAnswer;

// The options of all three steps. Each step reads its own, and keeps no pointer to them.
typedef struct BevelOptions BevelOptions;

// The result of linking, whether or not it succeeded.
typedef struct BevelProgram BevelProgram;

// The result of compiling a shader, whether or not it succeeded.
typedef struct BevelShader BevelShader;

// The result of translating a program, whether or not it succeeded.
typedef struct BevelTranslation BevelTranslation;

// How a call ended. Later releases may add values, none of which means success.
typedef uint32_t BevelStatus;

// An `#include` directive.
typedef struct BevelInclude {
  // What stands between the quotes or angle brackets.
  const char *path;
  // The name of the file that holds the directive.
  const char *includer;
  // Whether the path is in angle brackets.
  bool is_system;
} BevelInclude;

// Answers a directive, on the thread that compiles. `include` and `answer` last until it returns.
// It must return, and not throw or jump out.
typedef void (*BevelIncludeCallback)(void *user_data,
                                     const struct BevelInclude *include,
                                     struct BevelIncludeAnswer *answer);

// A separable program in a pipeline.
typedef struct BevelProgramStages {
  const struct BevelProgram *program;
  // What it is used for, as `glUseProgramStages` takes it: `GL_VERTEX_SHADER_BIT` and so on.
  uint32_t stages;
} BevelProgramStages;

// A stretch of source text.
typedef struct BevelLocation {
  // The option `file-name`, or the name that the include callback gave.
  const char *file;
  // Its first byte in that file. Each sequence that is not UTF-8 counts as three bytes.
  size_t start;
  // The byte after its last.
  size_t end;
  // The line on which it starts, from 1.
  uint32_t line;
  // The character at which it starts, from 1.
  uint32_t column;
  // The source string number, as `#line` directives set it.
  uint32_t logical_string;
  // The line, as `#line` directives number it.
  uint32_t logical_line;
} BevelLocation;

// A second place that a diagnostic points at.
typedef struct BevelLabel {
  // The place, which may be in another file or stage.
  struct BevelLocation location;
  // What is there.
  const char *message;
} BevelLabel;

// An error or a warning.
typedef struct BevelDiagnostic {
  // Whether it stopped the step.
  bool is_error;
  // Its kind, such as `B300`. A code is never changed or reused.
  const char *code;
  // What is wrong.
  const char *message;
  // Where it is. It is null if it concerns the whole shader or the options.
  const struct BevelLocation *location;
  // Other places that bear on it.
  const struct BevelLabel *labels;
  size_t labels_count;
  // What to do about it.
  const char *const *help;
  size_t help_count;
} BevelDiagnostic;

// The GL state that Metal lacks. Later releases may add fields at the end, and reflection gives
// the size that each stage needs.
typedef struct BevelDriverUniforms {
  // -1 for a texture with rows in GL's order, 1 for an upright drawable.
  float y_flip;
  // 1 if `glClipControl` selected depth from zero to one, else 0. Only the option `clip-depth`
  // set to `any` reads it. Under WebGL's defaults the function constant says so.
  uint32_t clip_depth_zero_to_one;
  // The height of the render target in pixels.
  float render_height;
  // From `glDepthRange`.
  float depth_near;
  // From `glDepthRange`.
  float depth_far;
  // Bit `n` is set if clip distance `n` is enabled.
  uint32_t clip_distance_mask;
  // The samples per pixel, 1 without multisampling.
  uint32_t sample_count;
  // The samples that `glSampleCoverage` and `glSampleMaski` leave, else all ones.
  uint32_t sample_coverage_mask;
  // `gl_DrawID`.
  int32_t draw_id;
  // `gl_BaseVertex`.
  int32_t base_vertex;
  // `gl_BaseInstance`.
  int32_t base_instance;
  // The draw's first vertex.
  uint32_t feedback_first_vertex;
  // The vertices of each instance that are captured.
  uint32_t feedback_vertices_per_instance;
  // The byte offset in each feedback buffer at which this draw starts.
  uint32_t feedback_offsets[4];
  // The bytes bound at each buffer slot, for storage blocks that end in an unsized array.
  uint32_t buffer_sizes[31];
  // With tessellation or a geometry shader: the length of the vertex list.
  uint32_t draw_vertices;
  // With those stages: the primitives or patches of the vertex list.
  uint32_t draw_primitives;
  // With those stages: the number of instances.
  uint32_t draw_instances;
  // `GL_PATCH_VERTICES`.
  uint32_t patch_vertices;
  // The layers of the render target, 1 if it is not layered.
  uint32_t render_layers;
  // With multiview: the layer of the render target that view 0 goes to.
  uint32_t base_view;
  // With multiview under Vulkan: the view mask of the subpass.
  uint32_t view_mask;
} BevelDriverUniforms;

// Success.
#define BEVEL_OK 0

// GL would not compile the shader, or not link the program.
#define BEVEL_REJECTED 1

// The program is valid, but cannot be translated for this target with these options.
#define BEVEL_UNSUPPORTED 2

// A null pointer, or an unknown stage, option or value.
#define BEVEL_INVALID_ARGUMENT 3

// A bug in Bevel. Other objects are unharmed.
#define BEVEL_INTERNAL_ERROR 4

// The bytes are damaged, foreign or of another release. Translate the program again.
#define BEVEL_UNREADABLE 5

// `GL_VERTEX_SHADER`
#define BEVEL_VERTEX 35633

// `GL_TESS_CONTROL_SHADER`
#define BEVEL_TESS_CONTROL 36488

// `GL_TESS_EVALUATION_SHADER`
#define BEVEL_TESS_EVALUATION 36487

// `GL_GEOMETRY_SHADER`
#define BEVEL_GEOMETRY 36313

// `GL_FRAGMENT_SHADER`
#define BEVEL_FRAGMENT 35632

// `GL_COMPUTE_SHADER`
#define BEVEL_COMPUTE 37305

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The library's version, such as `1.2.3`.
const char *bevel_version(void);

// Whether the library was built with a Cargo feature: `gles`, `stages`, `vulkan`, `half` or `json`.
bool bevel_has_feature(const char *name);

// A cache that holds about `max_bytes` at most. It is never null.
struct BevelCache *bevel_cache_new(size_t max_bytes);

// As `bevel_translate`, but a function for which nothing differs from an earlier time is reused.
struct BevelTranslation *bevel_cache_translate(const struct BevelCache *cache,
                                               const struct BevelProgram *program,
                                               const struct BevelOptions *options);

// How many functions it has given without lowering and printing them.
uint64_t bevel_cache_reused(const struct BevelCache *cache);

// Frees a cache. The translations that it gave live on.
void bevel_cache_free(struct BevelCache *cache);

// Answers with a file of `length` bytes, which is copied. `#pragma once` takes equal names for the
// same file.
void bevel_include_found(struct BevelIncludeAnswer *answer,
                         const char *name,
                         const char *source,
                         size_t length);

// Answers with why there is no file, for the error message.
void bevel_include_failed(struct BevelIncludeAnswer *answer, const char *reason);

// Makes options with the defaults, or a copy of `original` if that is not null.
struct BevelOptions *bevel_options_new(const struct BevelOptions *original);

// Sets an option, or adds to one that is a list. The manual has the names and values. After a
// failure the options are as they were.
BevelStatus bevel_options_set(struct BevelOptions *options, const char *name, const char *value);

// Sets one GL limit, such as `MAX_VARYING_VECTORS`, on top of the option `limits` and until that is
// set again. A range takes its upper end. It needs no feature `json`.
BevelStatus bevel_options_set_limit(struct BevelOptions *options, const char *name, int32_t value);

// Why the last call that set an option or a limit failed. It is never null, and lasts until the next.
const char *bevel_options_log(const struct BevelOptions *options);

// Allows `#include`, except under WebGL. A null callback forbids it again. Copies of the options
// keep the callback, and it is called only during `bevel_compile`.
void bevel_options_set_include_callback(struct BevelOptions *options,
                                        BevelIncludeCallback callback,
                                        void *user_data);

// A GL limit that the options' target can run, as `bevel limits` prints it, or `absent` if there is
// none of that name. With `gpu-family` set, shaders are compiled under these limits.
int32_t bevel_options_limit(const struct BevelOptions *options, const char *name, int32_t absent);

// Whether the options' target can run a shader extension, by its `GL_` or its WebGL name.
bool bevel_options_has_extension(const struct BevelOptions *options, const char *name);

// Frees options.
void bevel_options_free(struct BevelOptions *options);

// Links `count` shaders, as `glLinkProgram` does. Null options are the defaults. The result is
// never null.
struct BevelProgram *bevel_link(const struct BevelShader *const *shaders,
                                size_t count,
                                const struct BevelOptions *options);

// Joins `count` separable programs, as `glValidateProgramPipeline` does, into a program that
// translates like any other. The result is never null.
struct BevelProgram *bevel_link_pipeline(const struct BevelProgramStages *programs, size_t count);

// `BEVEL_OK` if the program linked.
BevelStatus bevel_program_status(const struct BevelProgram *program);

// The info log. It is never null.
const char *bevel_program_log(const struct BevelProgram *program);

// The errors of the log, whose number is stored in `count`.
const struct BevelDiagnostic *bevel_program_diagnostics(const struct BevelProgram *program,
                                                        size_t *count);

// The answers to GL's queries, without the Metal interfaces. It is null if the link failed.
const BevelReflection *bevel_program_reflection(const struct BevelProgram *program);

// Frees a program. Its translations stay valid.
void bevel_program_free(struct BevelProgram *program);

// The whole reflection as JSON. It is null if `reflection` is, and without the feature `json`.
const char *bevel_reflection_json(const BevelReflection *reflection);

// The length of the list at `path`, or 0 if there is none. A path is a JSON Pointer, such as
// `/uniforms/0/name`. Without the feature `json`, no path leads anywhere.
size_t bevel_reflection_count(const BevelReflection *reflection, const char *path);

// The number at `path`, 0 or 1 for a boolean, or `absent` if there is neither.
int64_t bevel_reflection_integer(const BevelReflection *reflection,
                                 const char *path,
                                 int64_t absent);

// The string at `path`, or null if there is none.
const char *bevel_reflection_string(const BevelReflection *reflection, const char *path);

// Checks a shader of `length` bytes, as `glCompileShader` does. Null options are the defaults.
// The result is never null.
struct BevelShader *bevel_compile(const char *source,
                                  size_t length,
                                  BevelStage stage,
                                  const struct BevelOptions *options);

// `BEVEL_OK` if the shader compiled.
BevelStatus bevel_shader_status(const struct BevelShader *shader);

// The info log, which may hold warnings after a success. It is never null.
const char *bevel_shader_log(const struct BevelShader *shader);

// The errors and warnings of the log, whose number is stored in `count`.
const struct BevelDiagnostic *bevel_shader_diagnostics(const struct BevelShader *shader,
                                                       size_t *count);

// Frees a shader. Programs that it was linked into stay valid.
void bevel_shader_free(struct BevelShader *shader);

// Translates every stage of a program. Null options are the defaults. The result is never null.
struct BevelTranslation *bevel_translate(const struct BevelProgram *program,
                                         const struct BevelOptions *options);

// Compiles a shader of `length` bytes and translates it as a separable program of its own, which
// is faster than the three steps. The status is `BEVEL_REJECTED` if it does not compile or link,
// and `BEVEL_UNSUPPORTED` if it cannot be translated. After a success the log has the shader's
// warnings. The result is never null.
struct BevelTranslation *bevel_translate_source(const char *source,
                                                size_t length,
                                                BevelStage stage,
                                                const struct BevelOptions *options);

// `BEVEL_OK` if there is MSL.
BevelStatus bevel_translation_status(const struct BevelTranslation *translation);

// Why the translation failed, or its warnings. It is never null.
const char *bevel_translation_log(const struct BevelTranslation *translation);

// The errors of the log, whose number is stored in `count`.
const struct BevelDiagnostic *bevel_translation_diagnostics(const struct BevelTranslation *translation,
                                                            size_t *count);

// The MSL of one stage. It is null if the program lacks that stage or the translation failed.
const char *bevel_translation_msl(const struct BevelTranslation *translation, BevelStage stage);

// The MSL of a stage or a generated function, as a step of reflection names it, or else null.
const char *bevel_translation_function_msl(const struct BevelTranslation *translation,
                                           BevelRole function);

// The program's interface, in GL's terms and in Metal's. It is null if the translation failed.
const BevelReflection *bevel_translation_reflection(const struct BevelTranslation *translation);

// The MSL and the reflection as bytes for a cache, whose number is stored in `length`. It is null
// if the translation failed, and without the feature `json`.
const void *bevel_translation_save(const struct BevelTranslation *translation, size_t *length);

// Reads what `bevel_translation_save` gave. The result is never null. Without the feature `json`
// its status is `BEVEL_UNREADABLE`.
struct BevelTranslation *bevel_translation_load(const void *bytes, size_t length);

// Frees a translation, with its MSL and reflection.
void bevel_translation_free(struct BevelTranslation *translation);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* BEVEL_H */
