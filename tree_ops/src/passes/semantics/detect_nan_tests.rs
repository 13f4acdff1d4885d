//! `x != x` is how many shaders test for NaN, and fast math folds it to `false`.
//!
//! ```text
//! v != v           any(isnan(v))
//! equal(v, v)      not(isnan(v))
//! ```

use bevel_ast::{BinaryOp, ExprId, ExprKind, Features, Module, Node, TypeId, Walk};
use bevel_builtins::{BuiltinFunction as F, Scalar};

use crate::compose::{Term, builtin, not};
use crate::{Context, Contract, Fact, Visitor};

pub const CONTRACT: Contract = Contract {
    requires: &[Fact::CodeInFunctions],
    // A temporary would hide that two operands are alike.
    precedes: &[Fact::AnyOperandOrder, Fact::ScalarEquality],
    establishes: Fact::NanTestsExplicit,
};

pub fn run(cx: &mut Context) {
    cx.traverse(&mut Comparisons::default());
}

#[derive(Default)]
struct Comparisons {
    walks: [Walk; 2],
}

impl Visitor for Comparisons {
    const INTEREST: Features = Features::FLOAT_COMPARISON;

    fn expr(&mut self, cx: &mut Context, id: ExprId) {
        let (kind, ty) = (cx[id].kind, cx[id].ty);
        let (left, right, finds_nan) = match kind {
            _ if !cx.own_features(kind, ty).contains(Self::INTEREST) => return,
            ExprKind::Binary(op, left, right) => (left, right, op == BinaryOp::NotEqual),
            ExprKind::Builtin(function, all) => (cx[all][0], cx[all][1], function == F::NotEqual),
            _ => return,
        };
        if !self.are_alike(cx, left, right) {
            return;
        }
        cx.needs.exact_math = true;
        // Exact math alone serves the rest: aggregates, and what may differ the second time.
        let operand = cx[left].ty;
        let may_differ = Features::EFFECTS | Features::BUFFER | Features::IMAGE_CALL;
        if !(operand.is_scalar() || operand.is_vector()) || cx[left].features.intersects(may_differ)
        {
            return;
        }
        let mut test = builtin(F::IsNan, operand.with_scalar(Scalar::Bool), (left,)).build(cx);
        if cx[test].ty != ty {
            test = builtin(F::Any, TypeId::BOOL, (test,)).build(cx);
        }
        if finds_nan { cx.replace(id, test) } else { cx.replace(id, not(test)) }
    }
}

impl Comparisons {
    /// Whether two expressions are written the same.
    fn are_alike(&mut self, module: &Module, a: ExprId, b: ExprId) -> bool {
        if !is_same_node(module, a, b) {
            return false;
        }
        let [first, second] = &mut self.walks;
        first.start(module, Node::Expr(a), Features::ANY);
        second.start(module, Node::Expr(b), Features::ANY);
        loop {
            match (first.next(module), second.next(module)) {
                (Some(Node::Expr(a)), Some(Node::Expr(b))) if is_same_node(module, a, b) => {}
                (a, b) => return a.is_none() && b.is_none(),
            }
        }
    }
}

/// Leaves out the operands, but not how many there are.
fn is_same_node(module: &Module, a: ExprId, b: ExprId) -> bool {
    use ExprKind as K;
    module[a].ty == module[b].ty
        && match (module[a].kind, module[b].kind) {
            (K::Constant(_), K::Constant(_)) => {
                module.constant_value(a) == module.constant_value(b)
            }
            (K::Variable(a), K::Variable(b)) => a == b,
            (K::Unary(a, _), K::Unary(b, _)) => a == b,
            (K::Binary(a, ..), K::Binary(b, ..)) => a == b,
            (K::Field(_, a), K::Field(_, b)) => a == b,
            (K::Swizzle(_, a), K::Swizzle(_, b)) => a.components() == b.components(),
            (K::Index(..), K::Index(..)) | (K::Conditional(..), K::Conditional(..)) => true,
            (K::Construct(a), K::Construct(b)) => a.len() == b.len(),
            (K::Call(a, _), K::Call(b, _)) => a == b,
            (K::Builtin(f, a), K::Builtin(g, b)) => f == g && a.len() == b.len(),
            _ => false,
        }
}
