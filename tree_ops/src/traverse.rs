//! The walk that every pass shares.

use bevel_ast::{ExprId, ExprKind, Features, FunctionId, List, Node, StmtId, StmtKind};

use crate::Context;

/// A pass over the tree. It sees a node after the nodes inside it, as they were before the pass.
///
/// It may queue edits for the visited node and for that node's direct children.
pub trait Visitor {
    /// Subtrees with none of these features are skipped.
    const INTEREST: Features;

    fn expr(&mut self, _cx: &mut Context, _id: ExprId) {}

    fn stmt(&mut self, _cx: &mut Context, _id: StmtId) {}

    /// Called before the nodes of a function.
    fn enter_function(&mut self, _cx: &mut Context, _id: FunctionId) {}

    /// Called after the nodes of a function. It may queue edits for the body.
    fn leave_function(&mut self, _cx: &mut Context, _id: FunctionId) {}
}

impl Context<'_> {
    /// Walks every function that concerns `visitor`, callees first, then applies its edits.
    pub fn traverse<V: Visitor>(&mut self, visitor: &mut V) {
        for index in 0..self.definitions.len() {
            self.walk_function(visitor, self.definitions[index]);
        }
        self.apply_edits();
    }

    /// As [`Self::traverse`], for one function.
    pub fn traverse_function<V: Visitor>(&mut self, visitor: &mut V, function: FunctionId) {
        self.walk_function(visitor, function);
        self.apply_edits();
    }

    pub fn body(&self, function: FunctionId) -> StmtId {
        self[function].body.expect("only defined functions are lowered")
    }

    /// What any function does.
    pub fn features(&self) -> Features {
        let bodies = self.definitions.iter().map(|&function| self[self.body(function)].features);
        bodies.fold(Features::empty(), Features::union)
    }

    fn walk_function<V: Visitor>(&mut self, visitor: &mut V, function: FunctionId) {
        let body = self.body(function);
        if self[body].features.intersects(V::INTEREST) {
            self.queue.begin(self.module);
            visitor.enter_function(self, function);
            self.walk_stmt(visitor, body);
            visitor.leave_function(self, function);
        }
    }

    #[inline]
    fn offer_expr<V: Visitor>(&mut self, visitor: &mut V, id: ExprId) {
        if self[id].features.intersects(V::INTEREST) {
            self.walk_expr(visitor, id);
        }
    }

    #[inline]
    fn offer_stmt<V: Visitor>(&mut self, visitor: &mut V, id: StmtId) {
        if self[id].features.intersects(V::INTEREST) {
            self.walk_stmt(visitor, id);
        }
    }

    fn offer_stmts<V: Visitor>(&mut self, visitor: &mut V, list: List<StmtId>) {
        for index in 0..list.len() {
            self.offer_stmt(visitor, self[list][index]);
        }
    }

    fn walk_expr<V: Visitor>(&mut self, visitor: &mut V, id: ExprId) {
        let queued = self.queue.len();
        self.ancestors.push(Node::Expr(id));
        match self[id].kind {
            ExprKind::Constant(_) | ExprKind::Variable(_) => {}
            ExprKind::Unary(_, a)
            | ExprKind::Step(_, a)
            | ExprKind::Field(a, _)
            | ExprKind::Swizzle(a, _)
            | ExprKind::Length(a)
            | ExprKind::Bind(_, a) => self.offer_expr(visitor, a),
            ExprKind::Binary(_, a, b) | ExprKind::Assign(_, a, b) | ExprKind::Index(a, b) => {
                self.offer_expr(visitor, a);
                self.offer_expr(visitor, b);
            }
            ExprKind::Conditional(a, b, c) => {
                [a, b, c].into_iter().for_each(|operand| self.offer_expr(visitor, operand));
            }
            ExprKind::Sequence(list)
            | ExprKind::Construct(list)
            | ExprKind::Call(_, list)
            | ExprKind::Builtin(_, list)
            | ExprKind::Metal(_, list) => {
                for index in 0..list.len() {
                    self.offer_expr(visitor, self[list][index]);
                }
            }
        }
        self.ancestors.pop();
        self.span = self[id].span;
        visitor.expr(self, id);
        if self.queue.len() > queued {
            self.queue.refresh(Node::Expr(id));
        }
    }

    fn walk_stmt<V: Visitor>(&mut self, visitor: &mut V, id: StmtId) {
        let queued = self.queue.len();
        self.ancestors.push(Node::Stmt(id));
        let outer = self.statement.replace(id);
        match self[id].kind {
            StmtKind::Expr(value) | StmtKind::Declare(_, Some(value)) => {
                self.offer_expr(visitor, value);
            }
            StmtKind::Block(list) | StmtKind::Group(list) => self.offer_stmts(visitor, list),
            StmtKind::Switch { selector, body } => {
                self.offer_expr(visitor, selector);
                self.offer_stmts(visitor, body);
            }
            kind => {
                let (mut children, mut count) = ([Node::Stmt(id); 4], 0);
                self.for_each_child(kind, |child| {
                    children[count] = child;
                    count += 1;
                });
                for &child in &children[..count] {
                    match child {
                        Node::Expr(child) => self.offer_expr(visitor, child),
                        Node::Stmt(child) => self.offer_stmt(visitor, child),
                    }
                }
            }
        }
        self.ancestors.pop();
        self.statement = outer;
        self.span = self[id].span;
        visitor.stmt(self, id);
        if self.queue.len() > queued {
            self.queue.refresh(Node::Stmt(id));
        }
    }
}
