//! Copies of whole subtrees, as they stand, without their queued edits.

use bevel_ast::{
    Expr, ExprId, ExprKind, Features, Function, FunctionId, Node, StmtId, StmtKind, VariableId,
    Walk,
};
use hashbrown::HashMap;

use crate::Context;

impl Context<'_> {
    pub fn copy(&mut self, id: ExprId) -> ExprId {
        if let ExprKind::Constant(_) | ExprKind::Variable(_) = self[id].kind {
            let Expr { kind, ty, precision, span, .. } = self[id];
            return self.module.add_expr(kind, ty, precision, span);
        }
        let (mut walk, mut built) = std::mem::take(&mut self.copying);
        walk.start(self, Node::Expr(id), Features::ANY);
        while let Some(Node::Expr(original)) = walk.next(self) {
            let copy = self.with_operands(original, &mut built);
            built.push(copy);
        }
        let copy = built.pop().expect("the root is copied last");
        self.copying = (walk, built);
        copy
    }

    /// Builds an expression anew from the bottom up, however tall it is.
    ///
    /// Each node comes with a request. `descend` gives the request for the operand at a position,
    /// or nothing to leave all of a node's operands alone. `finish` makes the node from those results.
    pub fn rebuild<R: Copy>(
        &mut self,
        root: (ExprId, R),
        mut descend: impl FnMut(&Self, ExprId, R, usize) -> Option<R>,
        mut finish: impl FnMut(&mut Self, ExprId, R, &[ExprId]) -> ExprId,
    ) -> ExprId {
        // A node is pending twice: to be entered, and then with where its operands start in `built`.
        let (mut pending, mut built) = (Vec::with_capacity(16), Vec::with_capacity(16));
        pending.push((root, None));
        while let Some(((id, request), first_operand)) = pending.pop() {
            if let Some(first) = first_operand {
                let node = finish(self, id, request, &built[first..]);
                built.truncate(first);
                built.push(node);
                continue;
            }
            pending.push(((id, request), Some(built.len())));
            let (start, mut position) = (pending.len(), 0);
            self.for_each_operand(self[id].kind, |operand| {
                pending
                    .extend(descend(self, id, request, position).map(|it| ((operand, it), None)));
                position += 1;
            });
            pending[start..].reverse();
        }
        built[0]
    }

    /// A function with parameters of its own. It shares its locals with the original.
    pub fn copy_function(&mut self, id: FunctionId) -> FunctionId {
        let original = self[id].clone();
        let parameters: bevel_ast::Parameters = (original.parameters.iter())
            .map(|&parameter| self.module.variables.add(self[parameter].clone()))
            .collect();
        let renamed: HashMap<VariableId, VariableId> =
            original.parameters.iter().copied().zip(parameters.iter().copied()).collect();
        let (mut walk, mut exprs, mut stmts) = (Walk::default(), Vec::new(), Vec::new());
        walk.start(self, Node::Stmt(self.body(id)), Features::ANY);
        while let Some(node) = walk.next(self) {
            match node {
                Node::Expr(id) => {
                    let copy = self.with_operands(id, &mut exprs);
                    if let ExprKind::Variable(variable) = &mut self.module.exprs[copy].kind {
                        *variable = *renamed.get(variable).unwrap_or(variable);
                    }
                    exprs.push(copy);
                }
                Node::Stmt(id) => {
                    let kind = self.with_children(self[id].kind, &mut exprs, &mut stmts);
                    stmts.push(self.module.add_stmt(kind, self[id].span));
                }
            }
        }
        self.module.functions.add(Function { parameters, body: stmts.pop(), ..original })
    }

    /// `kind` with the last of `exprs` and `stmts` as its children. It takes those away.
    fn with_children(
        &mut self,
        kind: StmtKind,
        exprs: &mut Vec<ExprId>,
        stmts: &mut Vec<StmtId>,
    ) -> StmtKind {
        use StmtKind as K;
        let mut expr = |old: ExprId| exprs.pop().unwrap_or(old);
        if let K::Block(old) | K::Group(old) | K::Switch { body: old, .. } = kind {
            let body = self.module.stmt_lists.add_list(&stmts.split_off(stmts.len() - old.len()));
            return match kind {
                K::Switch { selector, .. } => K::Switch { selector: expr(selector), body },
                K::Block(_) => K::Block(body),
                _ => K::Group(body),
            };
        }
        let mut stmt = |old: StmtId| stmts.pop().unwrap_or(old);
        // The fields are written in the order of the stacks: the last child first.
        match kind {
            K::Expr(value) => K::Expr(expr(value)),
            K::Declare(variable, value) => K::Declare(variable, value.map(expr)),
            K::Case(label) => K::Case(label.map(expr)),
            K::Return(value) => K::Return(value.map(expr)),
            K::If { condition, then, otherwise } => K::If {
                otherwise: otherwise.map(&mut stmt),
                then: stmt(then),
                condition: expr(condition),
            },
            K::For { init, condition, step, body } => K::For {
                body: stmt(body),
                step: step.map(&mut expr),
                condition: condition.map(expr),
                init: init.map(stmt),
            },
            K::While { condition, body } => {
                K::While { body: stmt(body), condition: expr(condition) }
            }
            K::DoWhile { body, condition } => {
                K::DoWhile { condition: expr(condition), body: stmt(body) }
            }
            K::Block(_) | K::Group(_) | K::Switch { .. } | K::Break | K::Continue | K::Discard => {
                kind
            }
        }
    }
}
