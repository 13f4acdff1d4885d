//! Metal's constructors take exactly the right components, of the right type, and no matrices.
//!
//! ```text
//! vec3(i, v4)      float3(float(es_i), es_v4.xy)
//! mat2(v4)         float2x2(es_v4.xy, es_v4.zw)
//! mat3(m4)         float3x3(es_m4[0].xyz, es_m4[1].xyz, es_m4[2].xyz)
//! int(x)           to_int(es_x)    // clamps first: a float out of range is undefined behaviour
//! ```

use bevel_ast::{ExprId, ExprKind, Features, Intrinsic, List, Swizzle, TypeId};
use bevel_builtins::{Numeric, Scalar};

use crate::analysis::fits_int;
use crate::compose::{
    Repeatable, Term, after, call, cast, construct, convert, index, leading, metal, swizzle,
};
use crate::plan::Guards;
use crate::{Context, Contract, Fact, Visitor};

pub const CONTRACT: Contract = Contract {
    requires: &[Fact::AnyOperandOrder],
    precedes: &[],
    establishes: Fact::RegularConstructors,
};

pub fn run(cx: &mut Context) {
    cx.traverse(&mut Constructors);
}

struct Constructors;

impl Visitor for Constructors {
    const INTEREST: Features = Features::IRREGULAR_CONSTRUCTOR;

    fn expr(&mut self, cx: &mut Context, id: ExprId) {
        let (kind, ty) = (cx[id].kind, cx[id].ty);
        let (ExprKind::Construct(arguments), Some(made)) = (kind, ty.numeric()) else { return };
        if arguments.is_empty() || !cx.own_features(kind, ty).contains(Self::INTEREST) {
            return;
        }
        let mut steps = Vec::new();
        let value = match (&cx[arguments], shape(cx, cx[arguments][0])) {
            (&[only], given) if given.is_scalar() => {
                let only = converted(cx, only, made.scalar);
                convert(ty, only).build(cx)
            }
            (&[only], given) if given.is_matrix() && made.is_matrix() => {
                resize(cx, &mut steps, only, made)
            }
            _ => regroup(cx, &mut steps, arguments, made),
        };
        cx.replace(id, after(steps, value));
    }
}

fn shape(cx: &Context, id: ExprId) -> Numeric {
    cx[id].ty.numeric().expect("a numeric constructor has numeric arguments")
}

/// Deals the components of the arguments out to the columns of `made`.
fn regroup(
    cx: &mut Context,
    steps: &mut Vec<ExprId>,
    arguments: List<ExprId>,
    made: Numeric,
) -> ExprId {
    // The first `filled` pieces belong to the column that is being dealt.
    let ([mut columns, mut pieces], mut filled) = ([[cx[arguments][0]; 4]; 2], 0);
    let mut dealt = 0;
    for at in 0..arguments.len() {
        let argument = cx[arguments][at];
        let given = shape(cx, argument);
        let wanted = given.components().min(made.components() - dealt);
        let is_one_piece = wanted <= given.rows && wanted <= made.rows - dealt % made.rows;
        let shared = (!is_one_piece).then(|| cx.share(steps, argument));
        let mut taken = 0;
        while taken < wanted {
            let (column, row) = (taken / given.rows, taken % given.rows);
            let count = (wanted - taken).min(given.rows - row).min(made.rows - dealt % made.rows);
            let mut source = shared.map_or(argument, |shared| shared.build(cx));
            if given.is_matrix() {
                source = index(source, i32::from(column)).build(cx);
            }
            let piece = components(cx, source, Swizzle::range(row, count));
            pieces[filled] = converted(cx, piece, made.scalar);
            (taken, dealt, filled) = (taken + count, dealt + count, filled + 1);
            if dealt % made.rows == 0 {
                let pieces = &pieces[..std::mem::take(&mut filled)];
                columns[usize::from(dealt / made.rows - 1)] = joined(cx, made.column(), pieces);
            }
        }
    }
    joined(cx, made, &columns[..made.columns.into()])
}

/// This pass edits no swizzle, so it can look through one.
fn components(cx: &mut Context, vector: ExprId, selection: Swizzle) -> ExprId {
    match cx[vector].kind {
        ExprKind::Swizzle(inner, first) if !cx[vector].ty.is_scalar() => {
            swizzle(inner, first.then(selection)).build(cx)
        }
        _ => swizzle(vector, selection).build(cx),
    }
}

fn joined(cx: &mut Context, whole: Numeric, pieces: &[ExprId]) -> ExprId {
    match *pieces {
        [only] => only,
        _ => construct(TypeId::of(whole), pieces).build(cx),
    }
}

/// Copies the overlap, and takes the rest from the identity.
fn resize(cx: &mut Context, steps: &mut Vec<ExprId>, matrix: ExprId, made: Numeric) -> ExprId {
    let given = shape(cx, matrix);
    if (given.columns, given.rows) == (made.columns, made.rows) {
        return convert(TypeId::of(made), matrix).build(cx);
    }
    let matrix = cx.share(steps, matrix);
    let columns = (0..made.columns).map(|column| resized_column(cx, matrix, given, made, column));
    construct(TypeId::of(made), columns.collect::<Vec<_>>()).build(cx)
}

fn resized_column(
    cx: &mut Context,
    matrix: Repeatable,
    given: Numeric,
    made: Numeric,
    column: u8,
) -> ExprId {
    let copied = if column < given.columns { given.rows.min(made.rows) } else { 0 };
    let mut pieces = Vec::new();
    if copied > 0 {
        pieces.push(cast(made.scalar, leading(index(matrix, i32::from(column)), copied)).build(cx));
    }
    for row in copied..made.rows {
        let identity = f32::from(u8::from(row == column));
        pieces.push(cx.constant_node(TypeId::vector(made.scalar, 1), &[identity.to_bits()]));
    }
    joined(cx, made.column(), &pieces)
}

fn converted(cx: &mut Context, value: ExprId, to: Scalar) -> ExprId {
    let from = shape(cx, value);
    let truncates = from.scalar.is_float() && to.is_integer();
    if !truncates
        || !cx.guards(Guards::DEFINED_ARITHMETIC)
        || to == Scalar::Int && fits_int(cx, value)
    {
        return cast(to, value).build(cx);
    }
    // The greatest integer itself would round up, out of range, as a float.
    let (name, low, high) = match to {
        Scalar::Int => ("to_int", -2_147_483_648f32, 2_147_483_520f32),
        _ => ("to_uint", 0.0, 4_294_967_040.0),
    };
    let (float, integer) =
        (TypeId::of(from.with_scalar(Scalar::Float)), TypeId::of(from.with_scalar(to)));
    let helper = cx.helper(name, ([float, integer], 0), integer, |cx, body| {
        let x = body.parameter(cx, "x", float);
        let clamped =
            metal(Intrinsic::Clamp, float, (x, convert(float, low), convert(float, high)));
        body.give(cx, convert(integer, clamped));
    });
    call(helper, (convert(float, value),)).build(cx)
}
