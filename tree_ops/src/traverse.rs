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

/// A visitor without its type, so that all passes share one copy of the walk's code.
trait Visit {
    fn at_expr(&mut self, cx: &mut Context, id: ExprId);
    fn at_stmt(&mut self, cx: &mut Context, id: StmtId);
    fn at_function(&mut self, cx: &mut Context, id: FunctionId, is_done: bool);
}

impl<V: Visitor> Visit for V {
    fn at_expr(&mut self, cx: &mut Context, id: ExprId) {
        self.expr(cx, id);
    }

    fn at_stmt(&mut self, cx: &mut Context, id: StmtId) {
        self.stmt(cx, id);
    }

    fn at_function(&mut self, cx: &mut Context, id: FunctionId, is_done: bool) {
        if is_done { self.leave_function(cx, id) } else { self.enter_function(cx, id) }
    }
}

impl Context<'_> {
    /// Walks every function that concerns `visitor`, callees first, then applies its edits.
    pub fn traverse<V: Visitor>(&mut self, visitor: &mut V) {
        self.walk_if_concerned(visitor, V::INTEREST);
    }

    /// As [`Self::traverse`], with a narrower interest that will do for this shader.
    pub fn traverse_only<V: Visitor>(&mut self, visitor: &mut V, interest: Features) {
        self.walk_if_concerned(visitor, interest);
    }

    /// As [`Self::traverse`], for one function.
    pub fn traverse_function<V: Visitor>(&mut self, visitor: &mut V, function: FunctionId) {
        self.walk_function(visitor, V::INTEREST, function);
        self.apply_edits();
    }

    #[inline]
    pub fn body(&self, function: FunctionId) -> StmtId {
        self[function].body.expect("only defined functions are lowered")
    }

    /// Refuses a shader that has grown too large, before it takes more memory.
    #[inline]
    pub fn has_room(&mut self) -> bool {
        let has_room = self.exprs.len() <= MAX_NODES;
        if !has_room {
            self.refuse_size();
        }
        has_room
    }

    #[cold]
    fn refuse_size(&mut self) {
        let message = format!("lowering this shader takes more than {MAX_NODES} expressions");
        self.refuse(Diagnostic::error(Code::LimitExceeded, Span::NONE, message));
    }

    /// Most passes concern few shaders, and end here.
    #[inline(never)]
    fn walk_if_concerned(&mut self, visitor: &mut dyn Visit, interest: Features) {
        if !self.is_known_to_lack(interest) || self.has_edits() {
            self.walk_all(visitor, interest);
        }
    }

    #[inline(never)]
    fn walk_all(&mut self, visitor: &mut dyn Visit, interest: Features) {
        if self.features().intersects(interest) {
            for index in 0..self.definitions.len() {
                let function = self.definitions[index];
                if self[self.body(function)].features.intersects(interest) {
                    self.walk_function(visitor, interest, function);
                }
            }
        }
        self.apply_edits();
    }

    fn walk_function(&mut self, visitor: &mut dyn Visit, interest: Features, function: FunctionId) {
        self.queue.begin(self.module);
        self.queue.distrust();
        visitor.at_function(self, function, false);
        let body = Node::Stmt(self.body(function));
        self.walk.start(self.module, body, interest);
        // How many of the enclosing nodes, from the outermost, have an edit below them.
        let mut changed = 0;
        while let Some(node) = self.walk.next_inlined(self.module) {
            let depth = self.walk.depth();
            if changed > depth {
                self.queue.distrust()
            } else {
                self.queue.trust()
            }
            match node {
                Node::Expr(id) => {
                    self.span = self[id].span;
                    visitor.at_expr(self, id);
                }
                Node::Stmt(id) => {
                    self.span = self[id].span;
                    visitor.at_stmt(self, id);
                }
            }
            if !self.queue.is_trusted() {
                self.queue.refresh(node);
                changed = depth;
                if !self.has_room() {
                    return;
                }
            }
        }
        self.queue.distrust();
        visitor.at_function(self, function, true);
    }
}
