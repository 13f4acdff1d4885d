//! The queue of edits, which overwrite arena slots once a walk is over.
//!
//! A parent holds the id of its child, so overwriting the child's slot changes the tree in place.
//! Visitors run children first, so edits are queued children first, and an edit that reuses a
//! node by its id gets that node's own edits too.

use bevel_ast::{ExprId, Module, Node, StmtId, StmtKind};

use crate::Context;
use crate::compose::Term;

#[derive(Clone, Copy, PartialEq)]
enum Edit {
    Expr {
        slot: ExprId,
        with: ExprId,
    },
    Stmt {
        slot: StmtId,
        with: StmtId,
    },
    /// Something below changed, so features and depth must be worked out again.
    Refresh(Node),
}

#[derive(Default)]
pub struct Queue {
    edits: Vec<Edit>,
    /// The sizes of the arenas before the first edit; later nodes were built from stale operands.
    old_exprs: usize,
    old_stmts: usize,
    #[cfg(debug_assertions)]
    edited: hashbrown::HashSet<ExprId>,
}

impl Queue {
    #[inline]
    pub fn len(&self) -> usize {
        self.edits.len()
    }

    pub fn begin(&mut self, module: &Module) {
        if self.edits.is_empty() {
            (self.old_exprs, self.old_stmts) = (module.exprs.len(), module.stmts.len());
        }
    }

    #[inline]
    pub fn refresh(&mut self, node: Node) {
        match (self.edits.last(), node) {
            (Some(Edit::Expr { slot, .. }), Node::Expr(id)) if *slot == id => {}
            _ => self.edits.push(Edit::Refresh(node)),
        }
    }

    /// Works out the features and depth of `root`, and of the new nodes below it.
    fn settle(&self, module: &mut Module, root: Node, stale: &mut Vec<Node>) {
        stale.push(root);
        let mut next = 0;
        while let Some(&node) = stale.get(next) {
            let mut note = |child| match child {
                Node::Expr(id) if id.index() < self.old_exprs => {}
                Node::Stmt(id) if id.index() < self.old_stmts => {}
                _ => stale.push(child),
            };
            match node {
                Node::Expr(id) => {
                    module.for_each_operand(module[id].kind, |id| note(Node::Expr(id)))
                }
                Node::Stmt(id) => module.for_each_child(module[id].kind, note),
            }
            next += 1;
        }
        // Each child stands after its parent.
        stale.drain(..).rev().for_each(|node| remake(module, node));
    }
}

#[inline]
fn remake(module: &mut Module, node: Node) {
    match node {
        Node::Expr(id) => {
            let old = module[id];
            module.exprs[id] = module.make_expr(old.kind, old.ty, old.precision, old.span);
        }
        Node::Stmt(id) => module.stmts[id] = module.make_stmt(module[id].kind, module[id].span),
    }
}

impl Context<'_> {
    /// Allows edits outside a traversal, until [`Self::apply_edits`].
    pub fn begin_edits(&mut self) {
        self.queue.begin(self.module);
    }

    /// Puts `with` in the place of `id`. It may use the operands of `id`, but not `id` itself.
    pub fn replace(&mut self, id: ExprId, with: impl Term) {
        #[cfg(debug_assertions)]
        assert!(self.queue.edited.insert(id), "{id:?} was already edited");
        let with = with.build(self);
        self.queue.edits.push(Edit::Expr { slot: id, with });
    }

    /// Puts `around(inner)` in the place of `id`, where `inner` is `id` after its earlier edits.
    pub fn wrap<T: Term>(&mut self, id: ExprId, around: impl FnOnce(ExprId) -> T) {
        #[cfg(debug_assertions)]
        self.queue.edited.insert(id);
        let inner = self.module.exprs.add(self[id]);
        self.queue.edits.push(Edit::Expr { slot: inner, with: id });
        let with = around(inner).build(self);
        self.queue.edits.push(Edit::Expr { slot: id, with });
    }

    pub fn replace_stmt(&mut self, id: StmtId, with: StmtKind) {
        let with = self.module.add_stmt(with, self[id].span);
        self.queue.edits.push(Edit::Stmt { slot: id, with });
    }

    /// Puts statements on either side of `id`. A function's body stays a block.
    pub fn surround(&mut self, id: StmtId, before: &[StmtId], after: &[StmtId]) {
        if let StmtKind::Block(inside) = self[id].kind {
            let inside = self.stmt(StmtKind::Group(inside));
            let all = self.module.stmt_lists.add_list(&[before, &[inside], after].concat());
            return self.replace_stmt(id, StmtKind::Block(all));
        }
        let inner = self.take_stmt(id);
        let all = self.module.stmt_lists.add_list(&[before, &[inner], after].concat());
        self.replace_stmt(id, StmtKind::Group(all));
    }

    /// A new home for `id` as its earlier edits leave it, for use in what replaces it.
    pub fn take_stmt(&mut self, id: StmtId) -> StmtId {
        let inner = self.module.stmts.add(self[id]);
        self.queue.edits.push(Edit::Stmt { slot: inner, with: id });
        inner
    }

    /// Applies the queued edits, and adds the helpers that were built for them.
    pub fn apply_edits(&mut self) {
        let (module, queue) = (&mut *self.module, &self.queue);
        let mut stale = Vec::new();
        for &edit in &queue.edits {
            match edit {
                Edit::Expr { slot, with } => {
                    queue.settle(module, Node::Expr(with), &mut stale);
                    module.exprs[slot] = module[with];
                }
                Edit::Stmt { slot, with } => {
                    queue.settle(module, Node::Stmt(with), &mut stale);
                    module.stmts[slot] = module[with];
                }
                Edit::Refresh(node) => remake(module, node),
            }
        }
        if !self.queue.edits.is_empty() {
            self.queue.edits.clear();
            self.forget_analyses();
        }
        #[cfg(debug_assertions)]
        self.queue.edited.clear();
        self.helpers.define(self.module);
    }
}
