//! `mix`, which many shaders use to choose. A choice is cheaper than a blend, and lets no NaN
//! through from the side that was not chosen.
//!
//! ```text
//! mix(a, b, step(e, x))            x < e ? a : b
//! mix(v, w, vec3(lessThan(p, q)))  metal::select(v, w, p < q)
//! mix(v, w, t)                     lerp(v, w, t)
//! ```

use std::cell::OnceCell;

use bevel_ast::{
    BinaryOp, ExprId, ExprKind, Features, Intrinsic, List, Node, StmtId, StmtKind, Storage, Usage,
    VariableId,
};
use bevel_builtins::{BuiltinFunction as F, Scalar};
use hashbrown::HashMap;

use crate::Context;
use crate::compose::{Term, after, binary, conditional, convert, metal};

/// How far below a weight its steps are looked for.
const DEEPEST_EXAMINED: u8 = 6;

/// What must still be evaluated on the side that is not chosen: a neighbour may need it for a derivative.
const NEVER_SKIPPED: Features = Features::EFFECTS
    .union(Features::DERIVATIVE)
    .union(Features::INTERPOLATION)
    .union(Features::SYNCHRONIZATION)
    .union(Features::IMAGE_CALL);

#[derive(Default)]
pub(super) struct Blends {
    /// The calls that do blend.
    calls: Vec<ExprId>,
    /// The body of the function that is being visited.
    body: Option<StmtId>,
    /// Its locals that keep their first value, found when a weight first names one.
    fixed_locals: OnceCell<HashMap<VariableId, ExprId>>,
}

impl Blends {
    pub fn enter(&mut self, body: StmtId) {
        self.body = Some(body);
        self.fixed_locals.take();
    }

    pub fn lower(&mut self, cx: &mut Context, call: ExprId, arguments: List<ExprId>) -> ExprId {
        let [x, y, weight] = [0, 1, 2].map(|at| cx[arguments][at]);
        let weight = unconverted(cx, weight);
        let ty = cx[weight].ty;
        match cx[weight].kind {
            _ if ty.scalar() == Some(Scalar::Bool) => choose(cx, weight, y, x),
            ExprKind::Builtin(F::Step, step) => {
                let [edge, value] = [0, 1].map(|at| convert(ty, cx[step][at]));
                choose(cx, binary(BinaryOp::Less, value, edge), x, y)
            }
            _ if self.is_switch(cx, weight, DEEPEST_EXAMINED) => {
                choose(cx, binary(BinaryOp::NotEqual, weight, convert(ty, 0.0)), y, x)
            }
            _ => {
                self.calls.push(call);
                cx.build(metal(Intrinsic::Lerp, cx[call].ty, arguments))
            }
        }
    }

    /// Gives each blend the form with two fused steps, which saves one and is still exact at both
    /// ends. It waits until it is known whether the shader tests for NaN.
    pub fn fuse(self, cx: &mut Context) {
        if cx.needs.exact_math {
            return;
        }
        for id in self.calls {
            if let ExprKind::Metal(_, operands) = cx[id].kind {
                cx.module.exprs[id].kind = ExprKind::Metal(Intrinsic::FusedLerp, operands);
            }
        }
    }

    /// Whether every component is 0 or 1.
    fn is_switch(&self, cx: &Context, id: ExprId, depth: u8) -> bool {
        let below = |operand| depth > 0 && self.is_switch(cx, operand, depth - 1);
        match cx[id].kind {
            ExprKind::Builtin(function, _) => function == F::Step,
            ExprKind::Variable(variable) => self.fixed_value(cx, variable).is_some_and(below),
            ExprKind::Swizzle(base, _) => below(base),
            // A product with a matrix is a sum.
            ExprKind::Construct(operands) if !cx[id].ty.is_matrix() => (cx[operands].iter())
                .all(|&part| cx[part].ty.scalar() == Some(Scalar::Bool) || below(part)),
            ExprKind::Binary(BinaryOp::Multiply, left, right) => below(left) && below(right),
            ExprKind::Binary(BinaryOp::Subtract, left, right) => {
                let are_ones = |bits: &[u32]| bits.iter().all(|&it| it == 1f32.to_bits());
                !cx[id].ty.is_integer()
                    && cx.constant_value(left).is_some_and(are_ones)
                    && below(right)
            }
            _ => false,
        }
    }

    fn fixed_value(&self, cx: &Context, variable: VariableId) -> Option<ExprId> {
        let find = || {
            let (mut values, mut pending) = (HashMap::new(), Vec::from_iter(self.body));
            while let Some(id) = pending.pop() {
                match cx[id].kind {
                    StmtKind::Declare(local, Some(value)) if is_fixed(cx, local) => {
                        values.insert(local, value);
                    }
                    kind => cx.for_each_child(kind, |child| {
                        if let Node::Stmt(inner) = child {
                            pending.push(inner);
                        }
                    }),
                }
            }
            values
        };
        is_fixed(cx, variable).then(|| self.fixed_locals.get_or_init(find))?.get(&variable).copied()
    }
}

/// The usage tells only what the shader's own code does.
fn is_fixed(cx: &Context, id: VariableId) -> bool {
    let variable = &cx[id];
    variable.storage == Storage::Local
        && variable.name.source.is_some()
        && !variable.usage.contains(Usage::WRITTEN)
}

/// What a weight is converted or spread from.
fn unconverted(cx: &Context, mut weight: ExprId) -> ExprId {
    while cx[weight].ty.scalar() != Some(Scalar::Bool)
        && let ExprKind::Construct(operands) = cx[weight].kind
        && let &[only] = &cx[operands]
    {
        weight = only;
    }
    weight
}

fn choose(cx: &mut Context, condition: impl Term, then: ExprId, otherwise: ExprId) -> ExprId {
    let (condition, ty) = (condition.build(cx), cx[then].ty);
    if !cx[condition].ty.is_scalar() {
        return cx.build(metal(Intrinsic::Select, ty, (otherwise, then, condition)));
    }
    let mut steps = Vec::new();
    let [then, otherwise] =
        [then, otherwise].map(|side| match cx[side].features.intersects(NEVER_SKIPPED) {
            true => cx.save(&mut steps, side).build(cx),
            false => side,
        });
    cx.build(after(steps, conditional(condition, then, otherwise)))
}
