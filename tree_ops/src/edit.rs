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
    /// The same for a replacement, and for all the new nodes in it.
    Settle(Node),
}

/// Few passes queue more edits, so the queue is allocated once.
const USUAL_EDITS: usize = 80;

#[derive(Default)]
pub struct Queue {
    edits: Vec<Edit>,
    /// The sizes of the arenas before the first edit; later nodes may be built from stale operands.
    old_exprs: usize,
    old_stmts: usize,
    /// Whether no edit is queued below the visited node, so that what is built from it is not stale.
    is_trusted: bool,
    /// Memory that settling uses again.
    stale: Vec<Node>,
    #[cfg(debug_assertions)]
    edited: hashbrown::HashSet<ExprId>,
}

impl Queue {
    pub fn begin(&mut self, module: &Module) {
        self.is_trusted = self.edits.is_empty();
        if self.edits.is_empty() {
            (self.old_exprs, self.old_stmts) = (module.exprs.len(), module.stmts.len());
        }
    }

    /// Holds until the next edit.
    #[inline]
    pub fn trust(&mut self) {
        self.is_trusted = true;
    }

    #[inline]
    pub fn distrust(&mut self) {
        self.is_trusted = false;
    }

    #[inline]
    pub fn is_trusted(&self) -> bool {
        self.is_trusted
    }

    #[inline]
    pub fn refresh(&mut self, node: Node) {
        match (self.edits.last(), node) {
            (Some(Edit::Expr { slot, .. }), Node::Expr(id)) if *slot == id => {}
            (Some(Edit::Stmt { slot, .. }), Node::Stmt(id)) if *slot == id => {}
            _ => self.edits.push(Edit::Refresh(node)),
        }
    }

    /// Queues an edit that puts `with` somewhere.
    fn push(&mut self, edit: Edit, with: Node) {
        if self.edits.capacity() == 0 {
            self.edits = Vec::with_capacity(USUAL_EDITS);
        }
        if !(std::mem::take(&mut self.is_trusted) && self.is_new(with)) {
            self.edits.push(Edit::Settle(with));
        }
        self.edits.push(edit);
    }

    fn push_expr(&mut self, slot: ExprId, with: ExprId) {
        self.push(Edit::Expr { slot, with }, Node::Expr(with));
    }

    fn push_stmt(&mut self, slot: StmtId, with: StmtId) {
        self.push(Edit::Stmt { slot, with }, Node::Stmt(with));
    }

    #[inline]
    fn is_new(&self, node: Node) -> bool {
        match node {
            Node::Expr(id) => id.index() >= self.old_exprs,
            Node::Stmt(id) => id.index() >= self.old_stmts,
        }
    }

    /// Works out the features and depth of `root`, and of the new nodes below it.
    fn settle(&self, module: &mut Module, root: Node, stale: &mut Vec<Node>) {
        stale.reserve(USUAL_EDITS);
        stale.push(root);
        let mut next = 0;
        while let Some(&node) = stale.get(next) {
            let mut note = |child| {
                if self.is_new(child) {
                    stale.push(child);
                }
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
        while let Some(node) = stale.pop() {
            remake(module, node);
        }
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
        self.queue.push_expr(id, with);
    }

    /// Puts `around(inner)` in the place of `id`, where `inner` is `id` after its earlier edits.
    pub fn wrap<T: Term>(&mut self, id: ExprId, around: impl FnOnce(ExprId) -> T) {
        #[cfg(debug_assertions)]
        self.queue.edited.insert(id);
        let inner = self.module.exprs.add(self[id]);
        self.queue.push_expr(inner, id);
        let with = around(inner).build(self);
        self.queue.push_expr(id, with);
    }

    pub fn replace_stmt(&mut self, id: StmtId, with: StmtKind) {
        let with = self.module.add_stmt(with, self[id].span);
        self.queue.push_stmt(id, with);
    }

    /// Puts statements on either side of `id`. A function's body stays a block.
    pub fn surround(&mut self, id: StmtId, before: &[StmtId], after: &[StmtId]) {
        let (inner, whole): (_, fn(_) -> _) = match self[id].kind {
            StmtKind::Block(inside) => (self.stmt(StmtKind::Group(inside)), StmtKind::Block),
            _ => (self.take_stmt(id), StmtKind::Group),
        };
        let (start, lists) = (self.stmt_lists.len(), &mut self.module.stmt_lists);
        for part in [before, &[inner], after] {
            part.iter().for_each(|&statement| _ = lists.add(statement));
        }
        let all = lists.list_since(start);
        self.replace_stmt(id, whole(all));
    }

    /// A new home for `id` as its earlier edits leave it, for use in what replaces it.
    pub fn take_stmt(&mut self, id: StmtId) -> StmtId {
        let inner = self.module.stmts.add(self[id]);
        self.queue.push_stmt(inner, id);
        inner
    }

    #[inline]
    pub(crate) fn has_edits(&self) -> bool {
        !(self.queue.edits.is_empty() && self.helpers.is_empty())
    }

    /// Applies the queued edits, and adds the helpers that were built for them.
    #[inline]
    pub fn apply_edits(&mut self) {
        if self.has_edits() {
            self.overwrite_slots();
        }
    }

    #[inline(never)]
    fn overwrite_slots(&mut self) {
        let mut stale = std::mem::take(&mut self.queue.stale);
        let (module, queue) = (&mut *self.module, &self.queue);
        for &edit in &queue.edits {
            match edit {
                Edit::Expr { slot, with } => module.exprs[slot] = module[with],
                Edit::Stmt { slot, with } => module.stmts[slot] = module[with],
                Edit::Refresh(node) => remake(module, node),
                Edit::Settle(node) => queue.settle(module, node, &mut stale),
            }
        }
        self.queue.stale = stale;
        self.queue.edits.clear();
        #[cfg(debug_assertions)]
        self.queue.edited.clear();
        self.helpers.define(self.module);
        self.forget_analyses();
    }
}
