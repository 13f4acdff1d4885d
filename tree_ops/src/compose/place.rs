//! Using an operand more than once, while evaluating it only once.

use bevel_ast::{ExprId, ExprKind};

use super::{Term, Terms, bind};
use crate::Context;

/// An expression without effects that can be built any number of times.
#[derive(Clone, Copy)]
pub struct Repeatable(pub(crate) ExprId);

impl Repeatable {
    /// An expression that only names a variable.
    pub const fn name(variable: ExprId) -> Self {
        Self(variable)
    }
}

impl Term for Repeatable {
    fn build(self, cx: &mut Context) -> ExprId {
        cx.copy(self.0)
    }
}

impl Context<'_> {
    /// A node like `id`, whose operands are the last of `built`. It takes those away.
    pub fn with_operands(&mut self, id: ExprId, built: &mut Vec<ExprId>) -> ExprId {
        let (original, mut count) = (self[id], 0);
        self.for_each_operand(original.kind, |_| count += 1);
        let mut operands = built.drain(built.len() - count..);
        let kind = self.map_operands(original.kind, &mut |_, old| operands.next().unwrap_or(old));
        self.module.add_expr(kind, original.ty, original.precision, original.span)
    }

    /// `kind` with each operand mapped, in the order of their evaluation.
    pub fn map_operands(
        &mut self,
        kind: ExprKind,
        map: &mut dyn FnMut(&mut Self, ExprId) -> ExprId,
    ) -> ExprKind {
        let mut list = |cx: &mut Self, list: bevel_ast::List<ExprId>| {
            let mapped = (0..list.len()).map(|at| map(cx, cx[list][at])).collect::<Vec<_>>();
            mapped.build_all(cx)
        };
        match kind {
            ExprKind::Constant(_) | ExprKind::Variable(_) => kind,
            ExprKind::Sequence(all) => ExprKind::Sequence(list(self, all)),
            ExprKind::Construct(all) => ExprKind::Construct(list(self, all)),
            ExprKind::Call(callee, all) => ExprKind::Call(callee, list(self, all)),
            ExprKind::Builtin(callee, all) => ExprKind::Builtin(callee, list(self, all)),
            ExprKind::Metal(callee, all) => ExprKind::Metal(callee, list(self, all)),
            ExprKind::Unary(op, a) => ExprKind::Unary(op, map(self, a)),
            ExprKind::Step(op, a) => ExprKind::Step(op, map(self, a)),
            ExprKind::Field(a, number) => ExprKind::Field(map(self, a), number),
            ExprKind::Swizzle(a, selection) => ExprKind::Swizzle(map(self, a), selection),
            ExprKind::Length(a) => ExprKind::Length(map(self, a)),
            ExprKind::Bind(temporary, a) => ExprKind::Bind(temporary, map(self, a)),
            ExprKind::Binary(op, a, b) => ExprKind::Binary(op, map(self, a), map(self, b)),
            ExprKind::Assign(op, a, b) => ExprKind::Assign(op, map(self, a), map(self, b)),
            ExprKind::Index(a, b) => ExprKind::Index(map(self, a), map(self, b)),
            ExprKind::Conditional(a, b, c) => {
                ExprKind::Conditional(map(self, a), map(self, b), map(self, c))
            }
        }
    }

    /// Evaluates `value` into a new temporary, as one more of `steps`.
    pub fn save(&mut self, steps: &mut Vec<ExprId>, value: impl Term) -> Repeatable {
        let value = value.build(self);
        let temporary = self.temporary(self[value].ty);
        steps.push(self.build(bind(temporary, value)));
        Repeatable(self.build(temporary))
    }

    /// `value` for several uses with no write between them. It is saved unless it is only a name.
    ///
    /// The pass must not edit constants, variables, fields or swizzles.
    pub fn share(&mut self, steps: &mut Vec<ExprId>, value: ExprId) -> Repeatable {
        let mut root = value;
        loop {
            match self[root].kind {
                ExprKind::Constant(_) | ExprKind::Variable(_) => return Repeatable(value),
                ExprKind::Field(base, _) | ExprKind::Swizzle(base, _) => root = base,
                ExprKind::Index(base, at) if self.constant_id(at).is_some() => root = base,
                _ => return self.save(steps, value),
            }
        }
    }

    /// A place for several uses with no write to its indices between them.
    pub fn share_place(&mut self, steps: &mut Vec<ExprId>, place: ExprId) -> Repeatable {
        Repeatable(self.map_indices(place, &mut |cx, index| cx.share(steps, index).0))
    }

    /// A place that stays the same whatever is written next: indices that could change are saved.
    pub fn pin(&mut self, steps: &mut Vec<ExprId>, place: ExprId) -> Repeatable {
        Repeatable(self.map_indices(place, &mut |cx, index| match cx[index].kind {
            ExprKind::Constant(_) => index,
            ExprKind::Variable(id)
                if !cx[id].storage.is_mutable() || cx.ranges().is_counter(id) =>
            {
                index
            }
            _ => cx.save(steps, index).0,
        }))
    }

    /// The selections of `place`, made from `root` instead.
    pub fn reroot(&mut self, place: ExprId, root: ExprId) -> ExprId {
        let original = self[place];
        let Some(base) = original.kind.selected_from() else { return root };
        let kind = self.map_operands(original.kind, &mut |cx, operand| {
            if operand == base { cx.reroot(base, root) } else { operand }
        });
        self.module.add_expr(kind, original.ty, original.precision, original.span)
    }

    /// The chain of selections `place` built anew, with each index mapped, innermost first.
    pub fn map_indices(
        &mut self,
        place: ExprId,
        map: &mut dyn FnMut(&mut Self, ExprId) -> ExprId,
    ) -> ExprId {
        let kind = match self[place].kind {
            ExprKind::Field(base, number) => ExprKind::Field(self.map_indices(base, map), number),
            ExprKind::Swizzle(base, part) => ExprKind::Swizzle(self.map_indices(base, map), part),
            ExprKind::Index(base, at) => {
                ExprKind::Index(self.map_indices(base, map), map(self, at))
            }
            _ => return place,
        };
        let original = self[place];
        self.module.add_expr(kind, original.ty, original.precision, original.span)
    }
}
