//! Metal's library lacks some of GLSL's functions, and has others under another name, for fewer
//! types or with another meaning. It also has no overloads that mix vectors with scalars.
//!
//! ```text
//! clamp(v, 0.0, s)      metal::clamp(v, float3(0.0f), float3(s))
//! mod(v, 2.0)           mod(v, 2.0f), which floors where metal::fmod truncates
//! length(s)             metal::abs(s)
//! lessThan(v, w)        v < w
//! pow(v, 3.0)           power3(v), a product, which unlike `pow` takes a negative base
//! ```

mod blends;

use bevel_ast::{
    BinaryOp, Direction, ExprId, ExprKind, Features, FunctionId, Intrinsic, List, Name, Storage,
    TypeId,
};
use bevel_builtins::{BuiltinFunction as F, Scalar};

use self::blends::Blends;
use crate::compose::{
    Term, binary, bit_and, bit_cast, call, cast, component, construct, convert, flip_window_y,
    index, metal, multiply, not, subtract,
};
use crate::{Context, Contract, Fact, Visitor};

pub const CONTRACT: Contract = Contract {
    requires: &[
        Fact::NanTestsExplicit,
        Fact::FloatWidths,
        Fact::RegularConstructors,
        Fact::IntegersDefined,
        Fact::NativeMatrixOperators,
        Fact::IndicesClamped,
        Fact::ScalarEquality,
    ],
    precedes: &[],
    establishes: Fact::MetalMeanings,
};

pub fn run(cx: &mut Context) {
    let mut calls = Calls::default();
    cx.traverse(&mut calls);
    calls.blends.fuse(cx);
}

#[derive(Default)]
struct Calls {
    blends: Blends,
}

impl Visitor for Calls {
    const INTEREST: Features = Features::BUILTIN_CALL;

    fn expr(&mut self, cx: &mut Context, id: ExprId) {
        let (kind, ty) = (cx[id].kind, cx[id].ty);
        if let ExprKind::Builtin(function, arguments) = kind
            && cx.own_features(kind, ty).contains(Features::BUILTIN_CALL)
        {
            let lowered = match function {
                F::Mix => self.blends.lower(cx, id, arguments),
                _ => Call { function, arguments, ty }.lower(cx),
            };
            cx.replace(id, lowered);
        }
    }

    fn enter_function(&mut self, cx: &mut Context, id: FunctionId) {
        self.blends.enter(cx.body(id));
    }
}

#[derive(Clone, Copy)]
struct Call {
    function: F,
    arguments: List<ExprId>,
    ty: TypeId,
}

impl Call {
    fn lower(self, cx: &mut Context) -> ExprId {
        let Self { function, arguments, ty } = self;
        let at = |position: usize| cx[arguments][position.min(arguments.len() - 1)];
        let (x, y, z, w) = (at(0), at(1), at(2), at(3));
        let operand = cx[x].ty;
        let (is_scalar, is_signed) = (operand.is_scalar(), operand.scalar() == Some(Scalar::Int));
        match function {
            F::Radians => self.library(cx, Intrinsic::Radians),
            F::Degrees => self.library(cx, Intrinsic::Degrees),
            F::Mod => self.library(cx, Intrinsic::Mod),
            F::Atan if arguments.len() == 2 => self.in_float(cx, Intrinsic::Atan2),
            F::Tanh => self.in_float(cx, Intrinsic::Tanh),
            F::Abs if is_signed => self.library(cx, Intrinsic::WrappingAbs),
            F::Sign if is_signed => {
                cx.build(metal(Intrinsic::Clamp, ty, (x, convert(ty, -1i32), convert(ty, 1i32))))
            }
            F::Min => self.spread(cx, Intrinsic::Min),
            F::Max => self.spread(cx, Intrinsic::Max),
            F::Clamp => self.spread(cx, Intrinsic::Clamp),
            F::Step => self.spread(cx, Intrinsic::Step),
            F::SmoothStep => self.spread(cx, Intrinsic::Smoothstep),
            F::Pow if let Some(exponent) = small_whole_number(cx, y) => power(cx, x, exponent),
            F::IsNan | F::IsInf => self.test_bits(cx, x),
            F::Modf => self.library(cx, Intrinsic::Modf),
            F::Frexp => self.library(cx, Intrinsic::Frexp),

            F::FloatBitsToInt | F::FloatBitsToUint | F::IntBitsToFloat | F::UintBitsToFloat => {
                cx.build(bit_cast(ty, x))
            }
            F::UnpackSnorm2x16 => self.library(cx, Intrinsic::UnpackSignedPair),
            F::UnpackUnorm2x16 => self.library(cx, Intrinsic::UnpackUnsignedPair),
            F::PackHalf2x16 => cx.build(bit_cast(ty, cast(Scalar::Half, x))),
            F::UnpackHalf2x16 => cx.build(convert(ty, bit_cast(ty.with_scalar(Scalar::Half), x))),

            F::Length if is_scalar => self.library(cx, Intrinsic::Abs),
            F::Distance if is_scalar => cx.build(metal(Intrinsic::Abs, ty, (subtract(x, y),))),
            F::Dot if is_scalar => cx.build(multiply(x, y)),
            F::Normalize if is_scalar => self.library(cx, Intrinsic::Sign),
            F::FaceForward if is_scalar => self.library(cx, Intrinsic::ScalarFaceForward),
            F::Reflect if is_scalar => self.library(cx, Intrinsic::ScalarReflect),
            F::Reflect => self.library(cx, Intrinsic::Mirror),
            F::Refract if is_scalar => self.library(cx, Intrinsic::ScalarRefract),

            F::MatrixCompMult | F::OuterProduct => self.by_column(cx, [operand, cx[y].ty]),
            F::Inverse => match ty.numeric().map(|matrix| matrix.rows) {
                Some(2) => self.library(cx, Intrinsic::Inverse2),
                Some(3) => self.library(cx, Intrinsic::Inverse3),
                _ => self.library(cx, Intrinsic::Inverse4),
            },

            F::LessThan => cx.build(binary(BinaryOp::Less, x, y)),
            F::LessThanEqual => cx.build(binary(BinaryOp::LessEqual, x, y)),
            F::GreaterThan => cx.build(binary(BinaryOp::Greater, x, y)),
            F::GreaterThanEqual => cx.build(binary(BinaryOp::GreaterEqual, x, y)),
            F::Equal => cx.build(binary(BinaryOp::Equal, x, y)),
            F::NotEqual => cx.build(binary(BinaryOp::NotEqual, x, y)),
            F::Not => cx.build(not(x)),

            F::BitfieldExtract => {
                cx.build(metal(Intrinsic::ExtractBits, ty, (x, unsigned(y), unsigned(z))))
            }
            F::BitfieldInsert => {
                cx.build(metal(Intrinsic::InsertBits, ty, (x, y, unsigned(z), unsigned(w))))
            }
            F::BitCount => cx.build(convert(ty, metal(Intrinsic::Popcount, operand, arguments))),
            F::FindLsb => cx.build(metal(Intrinsic::FindLsb, ty, (convert(ty, x),))),
            F::FindMsb if is_signed => self.library(cx, Intrinsic::FindMsb),
            F::FindMsb => {
                cx.build(subtract(31i32, convert(ty, metal(Intrinsic::Clz, operand, arguments))))
            }
            F::UaddCarry => self.library(cx, Intrinsic::AddWithCarry),
            F::UsubBorrow => self.library(cx, Intrinsic::SubtractWithBorrow),
            F::UmulExtended | F::ImulExtended => self.multiply_extended(cx, operand),

            F::Dfdy => cx.build(flip_window_y(metal(Intrinsic::Dfdy, ty, arguments))),
            _ => self.library(cx, namesake(function)),
        }
    }

    fn library(self, cx: &mut Context, callee: Intrinsic) -> ExprId {
        cx.build(metal(callee, self.ty, self.arguments))
    }

    /// A call whose scalar arguments must become vectors like the result.
    fn spread(self, cx: &mut Context, callee: Intrinsic) -> ExprId {
        self.with_arguments_of(cx, self.ty, callee)
    }

    /// A call to a function that has no overload for `half`.
    fn in_float(self, cx: &mut Context, callee: Intrinsic) -> ExprId {
        let wide = self.with_arguments_of(cx, self.ty.with_scalar(Scalar::Float), callee);
        cx.build(convert(self.ty, wide))
    }

    fn with_arguments_of(self, cx: &mut Context, ty: TypeId, callee: Intrinsic) -> ExprId {
        let mut converted = [cx[self.arguments][0]; 3];
        let converted = &mut converted[..self.arguments.len()];
        for (position, slot) in converted.iter_mut().enumerate() {
            *slot = cx.build(convert(ty, cx[self.arguments][position]));
        }
        cx.build(metal(callee, ty, &*converted))
    }

    /// `isnan` or `isinf`. Fast math may fold Metal's own to `false`, but knows nothing of bits.
    fn test_bits(self, cx: &mut Context, value: ExprId) -> ExprId {
        cx.needs.exact_math = true;
        let (name, comparison) = match self.function {
            F::IsNan => ("is_nan", BinaryOp::Greater),
            _ => ("is_infinite", BinaryOp::Equal),
        };
        let [float, bits] = [Scalar::Float, Scalar::Uint].map(|scalar| self.ty.with_scalar(scalar));
        let helper = cx.helper(name, ([float; 2], 0), self.ty, |cx, body| {
            let x = body.parameter(cx, "x", float);
            let magnitude = bit_and(bit_cast(bits, x), convert(bits, u32::MAX >> 1));
            body.give(cx, binary(comparison, magnitude, convert(bits, f32::INFINITY.to_bits())));
        });
        cx.build(call(helper, (convert(float, value),)))
    }

    /// `matrixCompMult` or `outerProduct`, where each column is a product of vectors.
    fn by_column(self, cx: &mut Context, operands: [TypeId; 2]) -> ExprId {
        let (ty, is_outer) = (self.ty, self.function == F::OuterProduct);
        let name = if is_outer { "outer_product" } else { "component_product" };
        let helper = cx.helper(name, (operands, 0), ty, |cx, body| {
            let (a, b) =
                (body.parameter(cx, "a", operands[0]), body.parameter(cx, "b", operands[1]));
            let column = |at: u8| match is_outer {
                true => cx.build(multiply(a, component(b, at))),
                false => cx.build(multiply(index(a, i32::from(at)), index(b, i32::from(at)))),
            };
            let count = ty.numeric().map_or(0, |matrix| matrix.columns);
            let columns: Vec<_> = (0..count).map(column).collect();
            body.give(cx, construct(ty, columns));
        });
        cx.build(call(helper, self.arguments))
    }

    fn multiply_extended(self, cx: &mut Context, ty: TypeId) -> ExprId {
        let helper = cx.helper("multiply_extended", ([ty; 2], 0), TypeId::VOID, |cx, body| {
            let [x, y] = ["x", "y"].map(|name| body.parameter(cx, name, ty));
            let out = Storage::Parameter(Direction::Out);
            let [high, low] = ["high", "low"].map(|name| body.parameter_with(cx, name, ty, out));
            body.assign(cx, high, metal(Intrinsic::UpperProduct, ty, (x, y)));
            body.assign(cx, low, convert(ty, multiply(unsigned(x), unsigned(y))));
        });
        cx.build(call(helper, self.arguments))
    }
}

/// The exponent that all components have, if a few products cost less than `pow` with it.
fn small_whole_number(cx: &Context, exponent: ExprId) -> Option<u32> {
    let (&first, rest) = cx.constant_value(exponent)?.split_first()?;
    let whole = (1..=8u8).find(|&whole| f32::from(whole).to_bits() == first)?;
    rest.iter().all(|&other| other == first).then_some(whole.into())
}

fn power(cx: &mut Context, base: ExprId, exponent: u32) -> ExprId {
    let ty = cx[base].ty;
    let helper =
        cx.helper(Name::generated("power").numbered(exponent), ([ty; 2], 0), ty, |cx, body| {
            let x = body.parameter(cx, "x", ty);
            let square = (exponent > 3).then(|| body.local(cx, "square", multiply(x, x)));
            let mut factors = match square {
                Some(square) => {
                    [vec![square; exponent as usize / 2], vec![x; exponent as usize % 2]].concat()
                }
                None => vec![x; exponent as usize],
            };
            let first = factors.remove(0).build(cx);
            let product =
                factors.into_iter().fold(first, |all, next| multiply(all, next).build(cx));
            body.give(cx, product);
        });
    cx.build(call(helper, (base,)))
}

fn unsigned(value: impl Term) -> impl Term {
    cast(Scalar::Uint, value)
}

/// The function of Metal's that takes the same arguments and gives the same result.
fn namesake(function: F) -> Intrinsic {
    match function {
        F::Sin => Intrinsic::Sin,
        F::Cos => Intrinsic::Cos,
        F::Tan => Intrinsic::Tan,
        F::Asin => Intrinsic::Asin,
        F::Acos => Intrinsic::Acos,
        F::Atan => Intrinsic::Atan,
        F::Sinh => Intrinsic::Sinh,
        F::Cosh => Intrinsic::Cosh,
        F::Asinh => Intrinsic::Asinh,
        F::Acosh => Intrinsic::Acosh,
        F::Atanh => Intrinsic::Atanh,
        F::Pow => Intrinsic::Pow,
        F::Exp => Intrinsic::Exp,
        F::Log => Intrinsic::Log,
        F::Exp2 => Intrinsic::Exp2,
        F::Log2 => Intrinsic::Log2,
        F::Sqrt => Intrinsic::Sqrt,
        F::InverseSqrt => Intrinsic::Rsqrt,
        F::Abs => Intrinsic::Abs,
        F::Sign => Intrinsic::Sign,
        F::Floor => Intrinsic::Floor,
        F::Trunc => Intrinsic::Trunc,
        // `round` may take halves either way, and most GL drivers take them to even.
        F::Round | F::RoundEven => Intrinsic::Rint,
        F::Ceil => Intrinsic::Ceil,
        F::Fract => Intrinsic::Fract,
        F::Fma => Intrinsic::Fma,
        F::Ldexp => Intrinsic::Ldexp,
        F::PackSnorm2x16 => Intrinsic::PackSnorm2x16,
        F::PackUnorm2x16 => Intrinsic::PackUnorm2x16,
        F::PackSnorm4x8 => Intrinsic::PackSnorm4x8,
        F::PackUnorm4x8 => Intrinsic::PackUnorm4x8,
        F::UnpackSnorm4x8 => Intrinsic::UnpackSnorm4x8,
        F::UnpackUnorm4x8 => Intrinsic::UnpackUnorm4x8,
        F::Length => Intrinsic::Length,
        F::Distance => Intrinsic::Distance,
        F::Dot => Intrinsic::Dot,
        F::Cross => Intrinsic::Cross,
        F::Normalize => Intrinsic::Normalize,
        F::FaceForward => Intrinsic::FaceForward,
        F::Refract => Intrinsic::Refract,
        F::Transpose => Intrinsic::Transpose,
        F::Determinant => Intrinsic::Determinant,
        F::Any => Intrinsic::Any,
        F::All => Intrinsic::All,
        F::BitfieldReverse => Intrinsic::ReverseBits,
        F::Dfdx => Intrinsic::Dfdx,
        F::Fwidth => Intrinsic::Fwidth,
        _ => unreachable!("the function has no namesake in Metal"),
    }
}
