//! Spells out `op=`, `++` and `--` wherever a later pass must replace the operator or the store.
//!
//! ```text
//! a[f()] *= m;     int tmp1 = es_f();
//!                  es_a[tmp1] = es_a[tmp1] * es_m;
//! ```

use bevel_ast::{BinaryOp, ExprId, ExprKind, Features, Storage, TypeId, Variable};
use bevel_builtins::Scalar;

use crate::compose::{Term, after, assign, binary};
use crate::{Context, Contract, Fact, Visitor};

pub const CONTRACT: Contract = Contract {
    requires: &[Fact::AnyOperandOrder],
    precedes: &[],
    establishes: Fact::UpdatesExpanded,
};

pub fn run(cx: &mut Context) {
    cx.traverse(&mut Updates);
}

struct Updates;

impl Visitor for Updates {
    const INTEREST: Features = Features::UPDATE.union(Features::BUFFER);

    fn expr(&mut self, cx: &mut Context, id: ExprId) {
        let (op, target, value, gives_old_value) = match cx[id].kind {
            ExprKind::Assign(Some(op), target, value) => (op, target, Some(value), false),
            ExprKind::Step(op, target) => (op.arithmetic(), target, None, op.is_postfix()),
            _ => return,
        };
        if is_native(cx, op, target, value) {
            return;
        }
        let value = value.unwrap_or_else(|| one(cx, target));
        let mut steps = Vec::new();
        let place = cx.share_place(&mut steps, target);
        if gives_old_value && !cx.is_value_unused(id) {
            let old = cx.save(&mut steps, place);
            steps.push(assign(place, binary(op, old, value)).build(cx));
            cx.replace(id, after(steps, old));
        } else {
            cx.replace(id, after(steps, assign(place, binary(op, place, value))));
        }
    }
}

/// Whether Metal's own operator does the same.
fn is_native(cx: &Context, op: BinaryOp, target: ExprId, value: Option<ExprId>) -> bool {
    use BinaryOp::{Add, BitAnd, BitOr, BitXor, Multiply, Subtract};
    let ty = cx[target].ty;
    match cx.root_variable(target) {
        Some(root) if cx.ranges().is_counter(root) => return true,
        Some(root) if has_stored_form(cx, &cx[root]) => return false,
        Some(root) if cx[root].storage == Storage::Shared && is_partial(cx, target) => {
            return false;
        }
        _ => {}
    }
    if ty.is_matrix() || value.map_or(ty.is_vector(), |value| cx[value].ty.is_matrix()) {
        return false;
    }
    match ty.scalar() {
        Some(Scalar::Int) => matches!(op, BitAnd | BitOr | BitXor),
        Some(Scalar::Uint) => matches!(op, BitAnd | BitOr | BitXor | Add | Subtract | Multiply),
        _ => true,
    }
}

/// Whether each load and store of a variable will convert.
fn has_stored_form(cx: &Context, variable: &Variable) -> bool {
    variable.storage == Storage::Buffer
        || cx.types.contents(variable.ty).intersects(cx.plan.target.cannot_hold(variable.storage))
}

/// Whether a place is several components of a vector.
fn is_partial(cx: &Context, place: ExprId) -> bool {
    matches!(cx[place].kind, ExprKind::Swizzle(..)) && cx[place].ty.is_vector()
}

fn one(cx: &mut Context, like: ExprId) -> ExprId {
    let scalar = cx[like].ty.scalar().unwrap_or(Scalar::Float);
    let bits = if scalar.is_float() { 1f32.to_bits() } else { 1 };
    cx.constant_node(TypeId::vector(scalar, 1), &[bits])
}
