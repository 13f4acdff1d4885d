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

/// A visitor without its type, so that all passes share one copy of the walk's code.
struct Walk<'a> {
    interest: Features,
    visit: &'a mut dyn Visit,
}

impl<'a> Walk<'a> {
    fn new<V: Visitor>(visit: &'a mut V) -> Self {
        Self { interest: V::INTEREST, visit }
    }
}

#[derive(Clone, Copy)]
enum Stop {
    Expr(ExprId),
    Stmt(StmtId),
    Enter(FunctionId),
    Leave(FunctionId),
}

trait Visit {
    fn at(&mut self, cx: &mut Context, stop: Stop);
}

impl<V: Visitor> Visit for V {
    fn at(&mut self, cx: &mut Context, stop: Stop) {
        match stop {
            Stop::Expr(id) => self.expr(cx, id),
            Stop::Stmt(id) => self.stmt(cx, id),
            Stop::Enter(id) => self.enter_function(cx, id),
            Stop::Leave(id) => self.leave_function(cx, id),
        }
    }
}

impl Context<'_> {
    /// Walks every function that concerns `visitor`, callees first, then applies its edits.
    pub fn traverse(&mut self, visitor: &mut impl Visitor) {
        self.walk_all(&mut Walk::new(visitor));
    }

    /// As [`Self::traverse`], for one function.
    pub fn traverse_function(&mut self, visitor: &mut impl Visitor, function: FunctionId) {
        self.walk_function(&mut Walk::new(visitor), function);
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

    fn walk_all(&mut self, walk: &mut Walk<'_>) {
        for index in 0..self.definitions.len() {
            self.walk_function(walk, self.definitions[index]);
        }
        self.apply_edits();
    }

    fn walk_function(&mut self, walk: &mut Walk<'_>, function: FunctionId) {
        let body = self.body(function);
        if self[body].features.intersects(walk.interest) {
            self.queue.begin(self.module);
            walk.visit.at(self, Stop::Enter(function));
            self.walk_stmt(walk, body);
            walk.visit.at(self, Stop::Leave(function));
        }
    }

    #[inline]
    fn offer_expr(&mut self, walk: &mut Walk<'_>, id: ExprId) {
        if self[id].features.intersects(walk.interest) {
            self.walk_expr(walk, id);
        }
    }

    #[inline]
    fn offer_stmt(&mut self, walk: &mut Walk<'_>, id: StmtId) {
        if self[id].features.intersects(walk.interest) {
            self.walk_stmt(walk, id);
        }
    }

    fn offer_stmts(&mut self, walk: &mut Walk<'_>, list: List<StmtId>) {
        for index in 0..list.len() {
            self.offer_stmt(walk, self[list][index]);
        }
    }

    fn walk_expr(&mut self, walk: &mut Walk<'_>, id: ExprId) {
        let queued = self.queue.len();
        self.ancestors.push(Node::Expr(id));
        match self[id].kind {
            ExprKind::Constant(_) | ExprKind::Variable(_) => {}
            ExprKind::Unary(_, a)
            | ExprKind::Step(_, a)
            | ExprKind::Field(a, _)
            | ExprKind::Swizzle(a, _)
            | ExprKind::Length(a)
            | ExprKind::Bind(_, a) => self.offer_expr(walk, a),
            ExprKind::Binary(_, a, b) | ExprKind::Assign(_, a, b) | ExprKind::Index(a, b) => {
                self.offer_expr(walk, a);
                self.offer_expr(walk, b);
            }
            ExprKind::Conditional(a, b, c) => {
                [a, b, c].into_iter().for_each(|operand| self.offer_expr(walk, operand));
            }
            ExprKind::Sequence(list)
            | ExprKind::Construct(list)
            | ExprKind::Call(_, list)
            | ExprKind::Builtin(_, list)
            | ExprKind::Metal(_, list) => {
                for index in 0..list.len() {
                    self.offer_expr(walk, self[list][index]);
                }
            }
        }
        self.ancestors.pop();
        self.span = self[id].span;
        walk.visit.at(self, Stop::Expr(id));
        if self.queue.len() > queued {
            self.queue.refresh(Node::Expr(id));
        }
    }

    fn walk_stmt(&mut self, walk: &mut Walk<'_>, id: StmtId) {
        let queued = self.queue.len();
        self.ancestors.push(Node::Stmt(id));
        let outer = self.statement.replace(id);
        match self[id].kind {
            StmtKind::Expr(value) | StmtKind::Declare(_, Some(value)) => {
                self.offer_expr(walk, value);
            }
            StmtKind::Block(list) | StmtKind::Group(list) => self.offer_stmts(walk, list),
            StmtKind::Switch { selector, body } => {
                self.offer_expr(walk, selector);
                self.offer_stmts(walk, body);
            }
            kind => {
                let (mut children, mut count) = ([Node::Stmt(id); 4], 0);
                self.for_each_child(kind, |child| {
                    children[count] = child;
                    count += 1;
                });
                for &child in &children[..count] {
                    match child {
                        Node::Expr(child) => self.offer_expr(walk, child),
                        Node::Stmt(child) => self.offer_stmt(walk, child),
                    }
                }
            }
        }
        self.ancestors.pop();
        self.statement = outer;
        self.span = self[id].span;
        walk.visit.at(self, Stop::Stmt(id));
        if self.queue.len() > queued {
            self.queue.refresh(Node::Stmt(id));
        }
    }
}
