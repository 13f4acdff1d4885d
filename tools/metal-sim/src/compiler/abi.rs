//! The interface between compiled MSL and the Rust host. `include/abi.h` is its other half.
//!
//! Compiled code reaches the host through a [`Host`] table of plain functions, with no context
//! pointer: the host knows which lane it has resumed. Textures, samplers and interpolants are
//! 64-bit handles whose meaning is the host's. Transcendental functions come from the host's libm.

use std::ffi::c_void;

/// Calls an entry point.
///
/// `arguments` has one pointer per parameter, in order. For a reference or pointer parameter it is
/// the address of the bound memory; for any other it is the address of the value. Both must be
/// aligned as the type requires, and may be null only where the parameter's guard is false.
/// `result` receives the return value.
pub type Thunk =
    unsafe extern "C" fn(host: *const Host, arguments: *const *mut c_void, result: *mut c_void);

/// Evaluates a `[[function_constant(..)]]` guard through [`Host::function_constant`].
pub type GuardThunk = unsafe extern "C" fn(host: *const Host, guard: u32) -> bool;

/// The caller's `__builtin_frame_address(0)`. The chain of frames tells one call site from another.
pub type Frame = *const c_void;

/// What compiled code may ask of the host. Calls in progress at one time must share one table.
#[repr(C)]
pub struct Host {
    /// Reports undefined behaviour. No compiled frame needs cleaning up, so the stack may be abandoned.
    pub trap: unsafe extern "C" fn(Trap) -> !,
    /// Performs any texture operation.
    pub texture: unsafe extern "C" fn(*mut TextureCall, Frame),
    /// Replaces `count` floats (at most 4) with their derivatives across the quad.
    pub derivative: unsafe extern "C" fn(axis: Axis, values: *mut f32, count: u32, Frame),
    /// `discard_fragment()`. Returns if the lane goes on as a helper.
    pub discard: unsafe extern "C" fn(),
    /// `simd_is_helper_thread()`.
    pub is_helper_thread: unsafe extern "C" fn() -> bool,
    /// `threadgroup_barrier()`, with its `mem_flags` (device 1, threadgroup 2, texture 4).
    pub barrier: unsafe extern "C" fn(flags: u32),
    /// Comes before a store through a swizzle, which Metal may make by rewriting the whole vector.
    pub partial_store: unsafe extern "C" fn(vector: *mut u8, size: u32),
    /// The current threadgroup's storage for the `threadgroup` variable numbered `id`: `size` bytes,
    /// aligned to 16, the same for every thread of the group, and best poisoned at its start.
    pub threadgroup_memory: unsafe extern "C" fn(id: u32, size: u32) -> *mut c_void,
    /// Evaluates an interpolant.
    pub interpolate: unsafe extern "C" fn(*mut InterpolateCall),
    /// Writes `size` bytes of function constant `index` to `value`; false if it is not defined.
    pub function_constant: unsafe extern "C" fn(index: u32, value: *mut c_void, size: u32) -> bool,
    /// `get_num_samples()` of the render target.
    pub sample_count: unsafe extern "C" fn() -> u32,
    /// `get_sample_position(index)`, written as two floats.
    pub sample_position: unsafe extern "C" fn(index: u32, position: *mut f32),
}

/// A kind of undefined behaviour.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Trap {
    #[error("signed integer overflow")]
    SignedOverflow,
    #[error("integer division by zero, or of the minimum by -1")]
    Division,
    #[error("`%` with a negative operand")]
    NegativeRemainder,
    #[error("a float out of the range of the integer type that it is converted to")]
    FloatToInteger,
    #[error("an index out of bounds")]
    IndexOutOfBounds,
    #[error("a read of a bool that was never initialized")]
    InvalidBool,
    #[error("the end of a function that must return a value")]
    MissingReturn,
    #[error("a bit field beyond the width of its integer")]
    BitField,
    #[error("a read of a function constant that has no value")]
    UndefinedFunctionConstant,
}

#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    X,
    Y,
}

#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InterpolateAt {
    Center,
    Centroid,
    Sample,
    /// From the top-left corner of the pixel.
    Offset,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct InterpolateCall {
    /// The eight bytes that the host stored in the `[[stage_in]]` member.
    pub interpolant: u64,
    pub at: InterpolateAt,
    pub sample: u32,
    pub offset: [f32; 2],
    /// Out.
    pub value: [f32; 4],
}

#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextureKind {
    D1,
    D1Array,
    D2,
    D2Array,
    D3,
    Cube,
    CubeArray,
    D2Multisample,
    D2MultisampleArray,
    Buffer,
}

/// How the words of [`TextureCall::value`] are read. Narrow types are widened in compiled code.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TexelType {
    Float,
    Int,
    Uint,
    /// A `depth*` texture: one float, or four from a gather.
    Depth,
}

#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextureOp {
    Sample,
    SampleCompare,
    Gather,
    GatherCompare,
    Read,
    Write,
    Fence,
    /// Gives width, height and depth at `mip`, then the array size.
    Size,
    MipCount,
    SampleCount,
    /// `calculate_clamped_lod`, a float.
    ClampedLod,
    UnclampedLod,
    /// The atomics take their operand from `value[0]` and leave the old texel there.
    AtomicLoad,
    AtomicStore,
    AtomicExchange,
    /// Stores if the texel equals `expected`. Compiled code adds the spurious failures.
    AtomicCompareExchange,
    AtomicAdd,
    AtomicSub,
    AtomicAnd,
    AtomicOr,
    AtomicXor,
    AtomicMin,
    AtomicMax,
}

#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LodMode {
    /// From the derivatives of the coordinates in a fragment function, else level 0.
    Implicit,
    /// As `Implicit`, plus `lod`.
    Bias,
    /// Exactly `lod`.
    Level,
    /// From `dpdx` and `dpdy`.
    Gradient,
}

/// One texture operation. Fields that it does not use are zero.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TextureCall {
    /// The eight bytes that the host passed for the texture parameter.
    pub texture: u64,
    /// Likewise for the sampler. [`CONSTEXPR_SAMPLER`] for one that the source declares.
    pub sampler: u64,
    pub op: TextureOp,
    pub kind: TextureKind,
    pub texel_type: TexelType,
    pub lod_mode: LodMode,
    /// Coordinates for sampling and gathering; a direction for cubes.
    pub coord: [f32; 3],
    /// Coordinates for reads, writes and atomics.
    pub position: [u32; 3],
    pub face: u32,
    pub layer: u32,
    pub mip: u32,
    pub sample: u32,
    pub lod: f32,
    pub dpdx: [f32; 3],
    pub dpdy: [f32; 3],
    /// Applies if `has_min_lod`.
    pub min_lod: f32,
    pub offset: [i32; 3],
    pub reference: f32,
    /// The component that a gather takes.
    pub component: u32,
    pub expected: u32,
    /// In for writes and atomics; out for everything else.
    pub value: [u32; 4],
    pub has_min_lod: bool,
    /// Whether this is a `sparse_*` method.
    pub sparse: bool,
    /// Out, for sparse methods. It starts true.
    pub resident: bool,
}

/// The handle of every `constexpr sampler`. Their states are checked but not simulated.
pub const CONSTEXPR_SAMPLER: u64 = u64::MAX;

const _: () = assert!(size_of::<TextureCall>() == 152 && size_of::<InterpolateCall>() == 40);
