//! The table of Metal's functions, methods and named values, and of our support functions.

use super::LibraryType as L;
use super::TypeRule::{self, *};
use crate::{Capability, Features, TypeId};

/// How an intrinsic is written, with operands `a` and `b` and the expression's type `T`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// `metal::name(a, b)`
    Function,
    /// `a.name(b)`
    Method,
    /// `a.name`
    Member,
    /// `metal::name`
    Value,
    /// `&a` or `*a`
    Prefix,
    /// `as_type<T>(a)`
    BitCast,
    /// `reinterpret_cast<T>(&a)`, and `+ b` if there is one.
    AddressAs,
    /// `name(a, b)`, for a word of the language itself.
    Keyword,
    /// `name(a, b)`, for a function that the printer writes out once if it is used.
    Support,
}

pub struct IntrinsicRow {
    pub form: Form,
    pub spelling: &'static str,
    pub operands: &'static [TypeRule],
    pub result: TypeRule,
    /// `WRITES` if it changes memory or an operand, and `READS` if it reads memory.
    pub effects: Features,
    /// What gives the lowest version that has it, unless every version does.
    pub needs: Option<Capability>,
}

macro_rules! intrinsics {
    ($(
        $name:ident $form:ident $spelling:literal ($($operand:expr),*) -> $result:expr,
        $effects:ident $(, $needs:ident)?;
    )*) => {
        /// The callee of an [`ExprKind::Metal`](crate::ExprKind::Metal).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Intrinsic {
            $($name,)*
        }

        impl Intrinsic {
            pub const ALL: &[Self] = &[$(Self::$name,)*];
        }

        static ROWS: [IntrinsicRow; Intrinsic::ALL.len()] = [$(IntrinsicRow {
            form: Form::$form,
            spelling: $spelling,
            operands: &[$($operand),*],
            result: $result,
            effects: $effects,
            needs: super::optional!($(Capability::$needs)?),
        },)*];
    };
}

impl Intrinsic {
    #[inline]
    pub fn row(self) -> &'static IntrinsicRow {
        &ROWS[self as usize]
    }
}

const PURE: Features = Features::empty();
const READS: Features = Features::READS;
const WRITES: Features = Features::WRITES;
const BOTH: Features = READS.union(WRITES);

const VOID: TypeRule = Is(TypeId::VOID);
const BOOL: TypeRule = Is(TypeId::BOOL);
const UINT: TypeRule = Is(TypeId::UINT);
const FLOAT: TypeRule = Is(TypeId::FLOAT);
const VEC2: TypeRule = Is(TypeId::VEC2);
const VEC3: TypeRule = Is(TypeId::VEC3);
const VEC4: TypeRule = Is(TypeId::VEC4);
const SAMPLER: TypeRule = Of(L::Sampler);
const ORDER: TypeRule = Of(L::MemoryOrder);
const FLAGS: TypeRule = Of(L::MemoryFlags);

intrinsics! {
    // Mathematics.
    Abs        Function "abs" (Floats) -> Floats, PURE;
    Sign       Function "sign" (Floats) -> Floats, PURE;
    Acos       Function "acos" (Floats) -> Floats, PURE;
    Acosh      Function "acosh" (Floats) -> Floats, PURE;
    Asin       Function "asin" (Floats) -> Floats, PURE;
    Asinh      Function "asinh" (Floats) -> Floats, PURE;
    Atan       Function "atan" (Floats) -> Floats, PURE;
    Atanh      Function "atanh" (Floats) -> Floats, PURE;
    Ceil       Function "ceil" (Floats) -> Floats, PURE;
    Cos        Function "cos" (Floats) -> Floats, PURE;
    Cosh       Function "cosh" (Floats) -> Floats, PURE;
    Exp        Function "exp" (Floats) -> Floats, PURE;
    Exp2       Function "exp2" (Floats) -> Floats, PURE;
    Floor      Function "floor" (Floats) -> Floats, PURE;
    Fract      Function "fract" (Floats) -> Floats, PURE;
    Log        Function "log" (Floats) -> Floats, PURE;
    Log2       Function "log2" (Floats) -> Floats, PURE;
    Rint       Function "rint" (Floats) -> Floats, PURE;
    Rsqrt      Function "rsqrt" (Floats) -> Floats, PURE;
    Saturate   Function "saturate" (Floats) -> Floats, PURE;
    Sin        Function "sin" (Floats) -> Floats, PURE;
    Sinh       Function "sinh" (Floats) -> Floats, PURE;
    Sqrt       Function "sqrt" (Floats) -> Floats, PURE;
    Tan        Function "tan" (Floats) -> Floats, PURE;
    Tanh       Function "precise::tanh" (Floats) -> Floats, PURE;
    Trunc      Function "trunc" (Floats) -> Floats, PURE;
    Atan2      Function "precise::atan2" (Floats, Floats) -> Floats, PURE;
    Fmax       Function "fmax" (Floats, Floats) -> Floats, PURE;
    Fmin       Function "fmin" (Floats, Floats) -> Floats, PURE;
    Pow        Function "pow" (Floats, Floats) -> Floats, PURE;
    Step       Function "step" (Floats, Floats) -> Floats, PURE;
    Fma        Function "fma" (Floats, Floats, Floats) -> Floats, PURE;
    Smoothstep Function "smoothstep" (Floats, Floats, Floats) -> Floats, PURE;
    Max        Function "max" (Numbers, Numbers) -> Numbers, PURE;
    Min        Function "min" (Numbers, Numbers) -> Numbers, PURE;
    Clamp      Function "clamp" (Numbers, Numbers, Numbers) -> Numbers, PURE;
    Modf       Function "modf" (Floats, Out(&Floats)) -> Floats, WRITES;
    Frexp      Function "frexp" (Floats, Out(&Ints)) -> Floats, WRITES;
    Ldexp      Function "ldexp" (Floats, Ints) -> Floats, PURE;
    Select     Function "select" (Values, Values, Bools) -> Values, PURE;
    All        Function "all" (Values) -> BOOL, PURE;
    Any        Function "any" (Values) -> BOOL, PURE;

    // Geometry and matrices.
    Length        Function "length" (Floats) -> Component, PURE;
    LengthSquared Function "length_squared" (Floats) -> Component, PURE;
    Distance      Function "distance" (Floats, Floats) -> Component, PURE;
    Dot           Function "dot" (Floats, Floats) -> Component, PURE;
    Cross         Function "cross" (Floats, Floats) -> Floats, PURE;
    Normalize     Function "fast::normalize" (Floats) -> Floats, PURE;
    FaceForward   Function "faceforward" (Floats, Floats, Floats) -> Floats, PURE;
    Refract       Function "refract" (Floats, Floats, Component) -> Floats, PURE;
    Transpose     Function "transpose" (Matrix) -> Matrix, PURE;
    Determinant   Function "determinant" (Matrix) -> Floats, PURE;

    // Bits.
    Clz            Function "clz" (Integers) -> Integers, PURE;
    Popcount       Function "popcount" (Integers) -> Integers, PURE;
    ReverseBits    Function "reverse_bits" (Integers) -> Integers, PURE;
    Mulhi          Function "mulhi" (Integers, Integers) -> Integers, PURE;
    ExtractBits    Function "extract_bits" (Integers, UINT, UINT) -> Integers, PURE;
    InsertBits     Function "insert_bits" (Integers, Integers, UINT, UINT) -> Integers, PURE;
    PackSnorm2x16  Function "pack_float_to_snorm2x16" (VEC2) -> UINT, PURE;
    PackUnorm2x16  Function "pack_float_to_unorm2x16" (VEC2) -> UINT, PURE;
    PackSnorm4x8   Function "pack_float_to_snorm4x8" (VEC4) -> UINT, PURE;
    PackUnorm4x8   Function "pack_float_to_unorm4x8" (VEC4) -> UINT, PURE;
    UnpackSnorm4x8 Function "unpack_snorm4x8_to_float" (UINT) -> VEC4, PURE;
    UnpackUnorm4x8 Function "unpack_unorm4x8_to_float" (UINT) -> VEC4, PURE;

    // Fragments.
    Dfdx                  Function "dfdx" (Floats) -> Floats, PURE;
    Dfdy                  Function "dfdy" (Floats) -> Floats, PURE;
    Fwidth                Function "fwidth" (Floats) -> Floats, PURE;
    GetSamplePosition     Function "get_sample_position" (UINT) -> VEC2, PURE;
    IsHelperThread        Function "simd_is_helper_thread" () -> BOOL, READS, HelperThreadQuery;
    InterpolateAtCenter   Method   "interpolate_at_center" (Interpolant) -> Floats, PURE, Interpolants;
    InterpolateAtCentroid Method   "interpolate_at_centroid" (Interpolant) -> Floats, PURE, Interpolants;
    InterpolateAtSample   Method   "interpolate_at_sample" (Interpolant, UINT) -> Floats, PURE, Interpolants;
    InterpolateAtOffset   Method   "interpolate_at_offset" (Interpolant, VEC2) -> Floats, PURE, Interpolants;

    // Textures.
    TextureOf           Member   "texture" (Sampler) -> Texture, PURE;
    SamplerOf           Member   "sampler" (Sampler) -> SAMPLER, PURE;
    DepthOf             Member   "depth" (Sampler) -> Texture, PURE;
    TexelOf             Member   "texel" (Sampler) -> Any, PURE;
    IsFixedPoint        Member   "is_fixed_point" (Sampler) -> BOOL, PURE;
    Sample              Method   "sample" (Texture, SAMPLER, More) -> Numbers, PURE;
    SampleCompare       Method   "sample_compare" (Texture, SAMPLER, More) -> Numbers, PURE;
    Gather              Method   "gather" (Texture, SAMPLER, More) -> Numbers, PURE;
    GatherCompare       Method   "gather_compare" (Texture, SAMPLER, More) -> Numbers, PURE;
    SparseSample        Method   "sparse_sample" (Texture, SAMPLER, More) -> Sparse, PURE, SparseTextures;
    SparseSampleCompare Method   "sparse_sample_compare" (Texture, SAMPLER, More) -> Sparse, PURE, SparseTextures;
    SparseGather        Method   "sparse_gather" (Texture, SAMPLER, More) -> Sparse, PURE, SparseTextures;
    SparseGatherCompare Method   "sparse_gather_compare" (Texture, SAMPLER, More) -> Sparse, PURE, SparseTextures;
    Read                Method   "read" (Texture, Integers, More) -> Any, READS;
    SparseRead          Method   "sparse_read" (Texture, Integers, More) -> Sparse, READS, SparseTextures;
    SparseValue         Method   "value" (Sparse) -> Numbers, PURE, SparseTextures;
    IsResident          Method   "resident" (Sparse) -> BOOL, PURE, SparseTextures;
    Write               Method   "write" (Texture, Numbers, More) -> VOID, BOTH;
    TextureFence        Method   "fence" (Texture) -> VOID, BOTH;
    GetWidth            Method   "get_width" (Texture, More) -> UINT, PURE;
    GetHeight           Method   "get_height" (Texture, More) -> UINT, PURE;
    GetDepth            Method   "get_depth" (Texture, More) -> UINT, PURE;
    GetArraySize        Method   "get_array_size" (Texture) -> UINT, PURE;
    GetNumSamples       Method   "get_num_samples" (Texture) -> UINT, PURE;
    GetNumMipLevels     Method   "get_num_mip_levels" (Texture) -> UINT, PURE;
    Level               Function "level" (FLOAT) -> Of(L::Level), PURE;
    Bias                Function "bias" (FLOAT) -> Of(L::Bias), PURE;
    MinLodClamp         Function "min_lod_clamp" (FLOAT) -> Of(L::MinLodClamp), PURE, LevelClamp;
    Gradient2d          Function "gradient2d" (VEC2, VEC2) -> Of(L::Gradient2d), PURE;
    Gradient3d          Function "gradient3d" (VEC3, VEC3) -> Of(L::Gradient3d), PURE;
    GradientCube        Function "gradientcube" (VEC3, VEC3) -> Of(L::GradientCube), PURE;
    ComponentY          Value    "component::y" () -> Of(L::Component), PURE;
    ComponentZ          Value    "component::z" () -> Of(L::Component), PURE;
    ComponentW          Value    "component::w" () -> Of(L::Component), PURE;

    // Atomic operations and barriers.
    AtomicLoad         Function "atomic_load_explicit" (Pointer, ORDER) -> Integers, BOTH;
    AtomicAdd          Function "atomic_fetch_add_explicit" (Pointer, Integers, ORDER) -> Integers, BOTH;
    AtomicSubtract     Function "atomic_fetch_sub_explicit" (Pointer, Integers, ORDER) -> Integers, BOTH;
    AtomicMin          Function "atomic_fetch_min_explicit" (Pointer, Integers, ORDER) -> Integers, BOTH;
    AtomicMax          Function "atomic_fetch_max_explicit" (Pointer, Integers, ORDER) -> Integers, BOTH;
    AtomicAnd          Function "atomic_fetch_and_explicit" (Pointer, Integers, ORDER) -> Integers, BOTH;
    AtomicOr           Function "atomic_fetch_or_explicit" (Pointer, Integers, ORDER) -> Integers, BOTH;
    AtomicXor          Function "atomic_fetch_xor_explicit" (Pointer, Integers, ORDER) -> Integers, BOTH;
    AtomicExchange     Function "atomic_exchange_explicit" (Pointer, Integers, ORDER) -> Integers, BOTH;
    AtomicCompareSwap  Function "atomic_compare_exchange_weak_explicit" (Pointer, Pointer, Integers, ORDER, ORDER) -> BOOL, BOTH;
    ThreadgroupBarrier Function "threadgroup_barrier" (FLAGS) -> VOID, BOTH;
    ThreadFence        Function "atomic_thread_fence" (FLAGS, ORDER, Of(L::ThreadScope)) -> VOID, BOTH, MemoryFences;
    TexelAdd           Method   "atomic_fetch_add" (Texture, More) -> Integers, BOTH, ImageAtomics;
    TexelMin           Method   "atomic_fetch_min" (Texture, More) -> Integers, BOTH, ImageAtomics;
    TexelMax           Method   "atomic_fetch_max" (Texture, More) -> Integers, BOTH, ImageAtomics;
    TexelAnd           Method   "atomic_fetch_and" (Texture, More) -> Integers, BOTH, ImageAtomics;
    TexelOr            Method   "atomic_fetch_or" (Texture, More) -> Integers, BOTH, ImageAtomics;
    TexelXor           Method   "atomic_fetch_xor" (Texture, More) -> Integers, BOTH, ImageAtomics;
    TexelExchange      Method   "atomic_exchange" (Texture, More) -> Integers, BOTH, ImageAtomics;
    TexelCompareSwap   Method   "atomic_compare_exchange_weak" (Texture, More) -> BOOL, BOTH, ImageAtomics;
    RelaxedOrder       Value    "memory_order_relaxed" () -> ORDER, PURE;
    SequentialOrder    Value    "memory_order_seq_cst" () -> ORDER, PURE, MemoryFences;
    ThreadgroupMemory  Value    "mem_flags::mem_threadgroup" () -> FLAGS, PURE;
    DeviceMemory       Value    "mem_flags::mem_device" () -> FLAGS, PURE;
    TextureMemory      Value    "mem_flags::mem_texture" () -> FLAGS, PURE;
    ThreadgroupScope   Value    "thread_scope_threadgroup" () -> Of(L::ThreadScope), PURE, MemoryFences;
    DeviceScope        Value    "thread_scope_device" () -> Of(L::ThreadScope), PURE, MemoryFences;

    // Casts and pointers.
    BitCast     BitCast   "as_type" (Any) -> Any, PURE;
    AddressOf   Prefix    "&" (Place) -> Pointer, PURE;
    Dereference Prefix    "*" (Pointer) -> Any, READS;
    AddressAs   AddressAs "reinterpret_cast" (Place, More) -> Pointer, PURE;

    // Function constants.
    IsDefined Keyword "is_function_constant_defined" (Any) -> BOOL, PURE;

    // Our own functions, which the printer defines.
    Radians            Support "radians" (Floats) -> Floats, PURE;
    Degrees            Support "degrees" (Floats) -> Floats, PURE;
    Mod                Support "mod" (Floats, Any) -> Floats, PURE;
    Lerp               Support "exact_lerp" (Floats, Floats, Any) -> Floats, PURE;
    FusedLerp          Support "lerp" (Floats, Floats, Any) -> Floats, PURE;
    WrappingAbs        Support "wrapping_abs" (Integers) -> Integers, PURE;
    FindLsb            Support "find_lsb" (Integers) -> Integers, PURE;
    FindMsb            Support "find_msb" (Integers) -> Integers, PURE;
    ScalarFaceForward  Support "scalar_faceforward" (Floats, Floats, Floats) -> Floats, PURE;
    ScalarRefract      Support "scalar_refract" (Floats, Floats, Floats) -> Floats, PURE;
    Mirror             Support "mirror" (Floats, Floats) -> Floats, PURE;
    ScalarReflect      Support "scalar_reflect" (Floats, Floats) -> Floats, PURE;
    Inverse2           Support "inverse" (Matrix) -> Matrix, PURE;
    Inverse3           Support "inverse" (Matrix) -> Matrix, PURE;
    Inverse4           Support "inverse" (Matrix) -> Matrix, PURE;
    AddWithCarry       Support "add_with_carry" (Integers, Integers, Out(&Integers)) -> Integers, WRITES;
    SubtractWithBorrow Support "subtract_with_borrow" (Integers, Integers, Out(&Integers)) -> Integers, WRITES;
    UpperProduct       Support "upper_product" (Integers, Integers) -> Integers, PURE;
    UnpackSignedPair   Support "unpack_signed_pair" (UINT) -> VEC2, PURE;
    UnpackUnsignedPair Support "unpack_unsigned_pair" (UINT) -> VEC2, PURE;
    TessellationFactor Support "tessellation_factor" (FLOAT, FLOAT) -> Floats, PURE;
    AdvancedBlend      Support "advanced_blend" (UINT, VEC4, VEC4) -> VEC4, PURE;
    KeepLoop           Support "keep_loop" () -> VOID, WRITES;
}
