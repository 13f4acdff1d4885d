//! Statements, and the helper functions that passes synthesize.

use bevel_ast::ExprKind;
use bevel_ast::{
    BinaryOp, Direction, Function, FunctionId, Module, Name, StepOp, StmtId, StmtKind, Storage,
    TypeId, VariableId,
};
use bevel_builtins::Precision;
use hashbrown::HashMap;

use super::{Few, Term, assign, binary};
use crate::Context;

/// The helpers of the running pass.
#[derive(Default)]
pub struct Helpers {
    known: HashMap<(Name, [TypeId; 2], u32), FunctionId>,
    /// Callees come before their callers.
    built: Vec<FunctionId>,
}

impl Helpers {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.built.is_empty()
    }

    /// A helper calls only helpers of its own pass, so they can all go first.
    pub(crate) fn define(&mut self, module: &mut Module) {
        if !self.built.is_empty() {
            module.definitions.splice(0..0, self.built.drain(..));
            self.known.clear();
        }
    }
}

impl Context<'_> {
    pub fn stmt(&mut self, kind: StmtKind) -> StmtId {
        self.module.add_stmt(kind, self.span)
    }

    /// The statement that evaluates `effect`.
    pub fn evaluate(&mut self, effect: impl Term) -> StmtId {
        let effect = effect.build(self);
        self.stmt(StmtKind::Expr(effect))
    }

    pub fn declare(&mut self, variable: VariableId, value: impl Term) -> StmtId {
        let value = value.build(self);
        self.stmt(StmtKind::Declare(variable, Some(value)))
    }

    pub fn block(&mut self, statements: &[StmtId]) -> StmtKind {
        StmtKind::Block(self.module.stmt_lists.add_list(statements))
    }

    pub fn group(&mut self, statements: &[StmtId]) -> StmtKind {
        StmtKind::Group(self.module.stmt_lists.add_list(statements))
    }

    /// Leaves a function whose result has type `result`.
    pub fn return_zero(&mut self, result: TypeId) -> StmtId {
        let value = (result != TypeId::VOID).then(|| super::zero(result).build(self));
        self.stmt(StmtKind::Return(value))
    }

    pub fn when(&mut self, condition: impl Term, then: StmtId) -> StmtId {
        let condition = condition.build(self);
        self.stmt(StmtKind::If { condition, then, otherwise: None })
    }

    /// The helper with this name for these types and this variant, which `write` builds the first
    /// time. No Metal function may have the name. Later passes lower the body like any other.
    ///
    /// Helpers of one name are told apart by a number, unless the name has one of its own.
    pub fn helper(
        &mut self,
        name: impl Into<Name>,
        (types, variant): ([TypeId; 2], u32),
        result: TypeId,
        write: impl FnOnce(&mut Self, &mut Body),
    ) -> FunctionId {
        let name = name.into();
        let key = (name, types, variant);
        if let Some(&known) = self.helpers.known.get(&key) {
            return known;
        }
        let span = std::mem::take(&mut self.span);
        let mut body = Body::default();
        write(self, &mut body);
        let name = if name.number.is_some() { name } else { self.unique(name) };
        let function = body.into_function(self, name, result);
        self.span = span;
        self.helpers.known.insert(key, function);
        self.helpers.built.push(function);
        function
    }
}

/// The parameters and statements of a function under construction.
#[derive(Default)]
pub struct Body {
    pub parameters: bevel_ast::Parameters,
    pub statements: Few<StmtId>,
}

impl Body {
    pub fn parameter(&mut self, cx: &mut Context, name: &'static str, ty: TypeId) -> VariableId {
        self.parameter_with(cx, name, ty, Storage::Parameter(Direction::In))
    }

    /// For `out` parameters and other references.
    pub fn parameter_with(
        &mut self,
        cx: &mut Context,
        name: &'static str,
        ty: TypeId,
        storage: Storage,
    ) -> VariableId {
        let parameter = cx.variable(Name::generated(name), ty, storage);
        self.parameters.push(parameter);
        parameter
    }

    pub fn local(&mut self, cx: &mut Context, name: &'static str, value: impl Term) -> VariableId {
        let value = value.build(cx);
        let local = cx.variable(Name::generated(name), cx[value].ty, Storage::Local);
        self.statements.push(cx.declare(local, value));
        local
    }

    /// A local that the next statements fill.
    pub fn unset_local(&mut self, cx: &mut Context, name: &'static str, ty: TypeId) -> VariableId {
        let local = cx.variable(Name::generated(name), ty, Storage::Local);
        self.statements.push(cx.stmt(StmtKind::Declare(local, None)));
        local
    }

    pub fn evaluate(&mut self, cx: &mut Context, effect: impl Term) {
        self.statements.push(cx.evaluate(effect));
    }

    pub fn assign(&mut self, cx: &mut Context, target: impl Term, value: impl Term) {
        self.evaluate(cx, assign(target, value));
    }

    pub fn give(&mut self, cx: &mut Context, result: impl Term) {
        let result = result.build(cx);
        self.statements.push(cx.stmt(StmtKind::Return(Some(result))));
    }

    /// `if (condition) { then }`
    pub fn when(
        &mut self,
        cx: &mut Context,
        condition: impl Term,
        then: impl FnOnce(&mut Context, &mut Self),
    ) {
        let then = Self::nested(cx, then);
        self.statements.push(cx.when(condition, then));
    }

    /// `for (uint i = 0; i < count; ++i) { each }`
    pub fn repeat(
        &mut self,
        cx: &mut Context,
        count: u32,
        each: impl FnOnce(&mut Context, &mut Self, VariableId),
    ) {
        let counter = cx.variable(Name::generated("i"), TypeId::UINT, Storage::Local);
        let init = Some(cx.declare(counter, 0u32));
        let condition = Some(cx.build(binary(BinaryOp::Less, counter, count)));
        let step = ExprKind::Step(StepOp::PreIncrement, cx.build(counter));
        let step = Some(cx.node(step, TypeId::UINT));
        let body = Self::nested(cx, |cx, body| each(cx, body, counter));
        self.statements.push(cx.stmt(StmtKind::For { init, condition, step, body }));
    }

    /// The block that `write` fills.
    pub fn nested(cx: &mut Context, write: impl FnOnce(&mut Context, &mut Self)) -> StmtId {
        let mut inner = Self::default();
        write(cx, &mut inner);
        let block = cx.block(&inner.statements);
        cx.stmt(block)
    }

    pub fn into_function(self, cx: &mut Context, name: Name, result: TypeId) -> FunctionId {
        let block = cx.block(&self.statements);
        let (body, parameters, span) = (Some(cx.stmt(block)), self.parameters, cx.span);
        let precision = Precision::None;
        cx.module.functions.add(Function { name, result, precision, parameters, body, span })
    }
}
