//! The walk that every pass shares.

use bevel_ast::{Code, Diagnostic, ExprId, Features, FunctionId, Node, Span, StmtId};

use crate::Context;

/// How many expressions a shader may come to while it is lowered, with those that were replaced.
pub const MAX_NODES: usize = 12_000_000;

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

#[derive(Clone, Copy)]
enum Stop {
    Expr(ExprId),
    Stmt(StmtId),
    Enter(FunctionId),
    Leave(FunctionId),
}

/// A visitor without its type, so that all passes share one copy of the walk's code.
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
    pub fn traverse<V: Visitor>(&mut self, visitor: &mut V) {
        self.walk_all(visitor, V::INTEREST);
    }

    /// As [`Self::traverse`], for one function.
    pub fn traverse_function<V: Visitor>(&mut self, visitor: &mut V, function: FunctionId) {
        self.walk_function(visitor, V::INTEREST, function);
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

    /// Refuses a shader that has grown too large, before it takes more memory.
    pub fn has_room(&mut self) -> bool {
        let has_room = self.exprs.len() <= MAX_NODES;
        if !has_room {
            let message = format!("lowering this shader takes more than {MAX_NODES} expressions");
            self.refuse(Diagnostic::error(Code::LimitExceeded, Span::NONE, message));
        }
        has_room
    }

    fn walk_all(&mut self, visitor: &mut dyn Visit, interest: Features) {
        for index in 0..self.definitions.len() {
            let function = self.definitions[index];
            if self[self.body(function)].features.intersects(interest) {
                self.walk_function(visitor, interest, function);
            }
        }
        self.apply_edits();
    }

    fn walk_function(&mut self, visitor: &mut dyn Visit, interest: Features, function: FunctionId) {
        self.queue.begin(self.module);
        visitor.at(self, Stop::Enter(function));
        let body = Node::Stmt(self.body(function));
        self.walk.start(self.module, body, interest);
        // How many of the enclosing nodes, from the outermost, have an edit below them.
        let mut changed = 0;
        while let Some(node) = self.walk.next(self.module) {
            let (queued, depth) = (self.queue.len(), self.walk.depth());
            let stop;
            (self.span, stop) = match node {
                Node::Expr(id) => (self[id].span, Stop::Expr(id)),
                Node::Stmt(id) => (self[id].span, Stop::Stmt(id)),
            };
            visitor.at(self, stop);
            if changed > depth || self.queue.len() > queued {
                self.queue.refresh(node);
                changed = depth;
                if !self.has_room() {
                    return;
                }
            }
        }
        visitor.at(self, Stop::Leave(function));
    }
}
