//! The two ways through a tree. Their stacks are on the heap, since a chain can be thousands of nodes long.

use crate::{ExprId, ExprKind, Features, Module, Node, StmtId, StmtKind};

/// Most walks need no more room, so their stack is allocated once.
const USUAL_STACK: usize = 64;

/// Finds expressions. It costs half of what a [`Walk`] does, and knows nothing of their parents.
#[derive(Default)]
pub struct Search {
    pending: Vec<ExprId>,
}

impl Search {
    /// Visits the expressions that have a feature of interest, each before its operands.
    #[inline]
    pub fn for_each_expr(
        &mut self,
        module: &Module,
        root: Node,
        interest: Features,
        mut visit: impl FnMut(ExprId),
    ) {
        if module.features(root).intersects(interest) {
            self.run(module, root, interest, &mut visit);
        }
    }

    /// Adds each use of a global and each call to a function in the tree, in the order of the text.
    pub fn list_names(&mut self, module: &Module, root: Node, names: &mut Vec<ExprId>) {
        let (interest, pending) =
            (Features::GLOBAL | Features::CALLS, usual_stack(&mut self.pending));
        let visit = |id, kind| {
            if let ExprKind::Variable(_) | ExprKind::Call(..) = kind {
                names.push(id);
            }
        };
        Searcher { module, interest, pending, visit }.node(root);
    }

    /// All callers share this one copy of the search's code.
    fn run(
        &mut self,
        module: &Module,
        root: Node,
        interest: Features,
        visit: &mut dyn FnMut(ExprId),
    ) {
        let pending = usual_stack(&mut self.pending);
        Searcher { module, interest, pending, visit: |id, _| visit(id) }.node(root);
    }
}

struct Searcher<'a, F> {
    module: &'a Module,
    interest: Features,
    pending: &'a mut Vec<ExprId>,
    visit: F,
}

impl<F: FnMut(ExprId, ExprKind)> Searcher<'_, F> {
    #[inline(never)]
    fn node(&mut self, node: Node) {
        match node {
            Node::Expr(id) => self.expr(self.module, self.interest, id),
            Node::Stmt(id) => self.branch(id),
        }
    }

    /// A statement that is mostly a block.
    #[inline(always)]
    fn branch(&mut self, id: StmtId) {
        match self.module[id].kind {
            _ if !self.module[id].features.intersects(self.interest) => {}
            StmtKind::Block(inner) => self.stmts(self.module, &self.module[inner]),
            _ => self.stmts(self.module, &[id]),
        }
    }

    /// It recurses as deep as the source nests, and not along `else if`.
    fn stmts(&mut self, module: &Module, list: &[StmtId]) {
        let interest = self.interest;
        for mut id in list.iter().copied() {
            while module[id].features.intersects(interest) {
                let first = match module[id].kind {
                    StmtKind::Expr(value)
                    | StmtKind::Declare(_, Some(value))
                    | StmtKind::Return(Some(value))
                    | StmtKind::If { condition: value, .. } => value,
                    StmtKind::Block(inner) | StmtKind::Group(inner) => {
                        self.stmts(module, &module[inner]);
                        break;
                    }
                    kind => {
                        module.for_each_child(kind, |child| self.node(child));
                        break;
                    }
                };
                self.expr(module, interest, first);
                let StmtKind::If { then, otherwise, .. } = module[id].kind else { break };
                self.branch(then);
                let Some(next) = otherwise else { break };
                id = next;
            }
        }
    }

    #[inline(always)]
    fn expr(&mut self, module: &Module, interest: Features, mut id: ExprId) {
        loop {
            if module[id].features.intersects(interest) {
                let kind = module[id].kind;
                (self.visit)(id, kind);
                let first = operands_backwards(module, kind, |later, _| {
                    if module[later].features.intersects(interest) {
                        self.pending.push(later);
                    }
                });
                if let Some(first) = first {
                    id = first;
                    continue;
                }
            }
            let Some(next) = self.pending.pop() else { return };
            id = next;
        }
    }
}

#[inline]
fn usual_stack<T>(stack: &mut Vec<T>) -> &mut Vec<T> {
    if stack.capacity() == 0 {
        *stack = Vec::with_capacity(USUAL_STACK);
    }
    stack
}

/// Gives the nodes that have a feature of interest, each after those inside it.
///
/// It borrows the module for one step at a time, so nodes can be added between steps.
#[derive(Default)]
pub struct Walk {
    interest: Features,
    /// Each node around the current one, followed by its children that are still to come.
    stack: Vec<Frame>,
    /// How much of the stack lies up to and including the innermost of those nodes.
    inside: u32,
    depth: u32,
    statement: Option<StmtId>,
    /// Of the node that was given last.
    position: u32,
}

#[derive(Clone, Copy)]
struct Frame {
    node: Node,
    /// Of an operand, among those of its parent.
    position: u32,
    /// The value of [`Walk::inside`] for its parent.
    outer: u32,
}

impl Walk {
    /// Starts again, and keeps the memory of earlier walks.
    #[inline]
    pub fn start(&mut self, module: &Module, root: Node, interest: Features) {
        self.stack.clear();
        (self.interest, self.inside, self.depth, self.statement) = (interest, 0, 0, None);
        if module.features(root).intersects(interest) {
            usual_stack(&mut self.stack).push(Frame { node: root, position: 0, outer: 0 });
        }
    }

    pub fn next(&mut self, module: &Module) -> Option<Node> {
        self.next_inlined(module)
    }

    /// For the one loop that all passes share.
    #[inline(always)]
    pub fn next_inlined(&mut self, module: &Module) -> Option<Node> {
        if self.stack.len() == self.inside as usize {
            return self.leave();
        }
        loop {
            let (node, outer) = (self.stack.last()?.node, self.stack.len() as u32);
            children_backwards(module, node, self.interest, |node, position| {
                self.stack.push(Frame { node, position, outer });
            });
            if self.stack.len() == outer as usize {
                self.position = self.stack.pop()?.position;
                return Some(node);
            }
            (self.inside, self.depth) = (outer, self.depth + 1);
            if let Node::Stmt(id) = node {
                self.statement = Some(id);
            }
        }
    }

    /// Gives the innermost node, whose children are done.
    #[inline]
    fn leave(&mut self) -> Option<Node> {
        let Frame { node, position, outer } = self.stack.pop()?;
        (self.position, self.inside, self.depth) = (position, outer, self.depth - 1);
        if let Node::Stmt(_) = node {
            let parent = self.ancestors().next();
            self.statement = match parent {
                Some(Node::Stmt(id)) => Some(id),
                _ => None,
            };
        }
        Some(node)
    }

    /// How many nodes enclose the one that was given last.
    #[inline]
    pub fn depth(&self) -> usize {
        self.depth as usize
    }

    /// The nodes around the one that was given last, innermost first.
    #[inline]
    pub fn ancestors(&self) -> impl Iterator<Item = Node> {
        let mut inside = self.inside;
        std::iter::from_fn(move || {
            let frame = self.stack.get((inside as usize).wrapping_sub(1))?;
            inside = frame.outer;
            Some(frame.node)
        })
    }

    /// The expression that the last node is an operand of, and its position there.
    #[inline]
    pub fn parent(&self) -> Option<(ExprId, usize)> {
        match self.ancestors().next()? {
            Node::Expr(parent) => Some((parent, self.position as usize)),
            Node::Stmt(_) => None,
        }
    }

    /// The innermost statement around the last node.
    #[inline]
    pub fn statement(&self) -> Option<StmtId> {
        self.statement
    }
}

/// Visits the children that have a feature of interest, last first, an operand with its position.
#[inline(always)]
fn children_backwards(
    module: &Module,
    node: Node,
    interest: Features,
    mut visit: impl FnMut(Node, u32),
) {
    let mut offer = |child, position| {
        if module.features(child).intersects(interest) {
            visit(child, position);
        }
    };
    let first = match node {
        Node::Expr(id) => {
            let later = |operand, position| offer(Node::Expr(operand), position);
            let Some(first) = operands_backwards(module, module[id].kind, later) else { return };
            first
        }
        Node::Stmt(id) => match module[id].kind {
            StmtKind::Expr(value)
            | StmtKind::Declare(_, Some(value))
            | StmtKind::Return(Some(value)) => value,
            kind @ (StmtKind::Block(list)
            | StmtKind::Group(list)
            | StmtKind::Switch { body: list, .. }) => {
                module[list].iter().rev().for_each(|&inner| offer(Node::Stmt(inner), 0));
                let StmtKind::Switch { selector, .. } = kind else { return };
                selector
            }
            StmtKind::If { condition, then, otherwise } => {
                otherwise.into_iter().for_each(|last| offer(Node::Stmt(last), 0));
                offer(Node::Stmt(then), 0);
                condition
            }
            StmtKind::Declare(_, None) => return,
            kind => {
                let all = few_children(module, kind).into_iter().rev().flatten();
                return all.for_each(|child| offer(child, 0));
            }
        },
    };
    offer(Node::Expr(first), 0);
}

/// Visits the operands after the first, last first and with their positions, and gives the first.
#[inline(always)]
fn operands_backwards(
    module: &Module,
    kind: ExprKind,
    mut visit: impl FnMut(ExprId, u32),
) -> Option<ExprId> {
    match kind {
        ExprKind::Constant(_) | ExprKind::Variable(_) => None,
        ExprKind::Unary(_, a)
        | ExprKind::Step(_, a)
        | ExprKind::Field(a, _)
        | ExprKind::Swizzle(a, _)
        | ExprKind::Length(a)
        | ExprKind::Bind(_, a) => Some(a),
        ExprKind::Binary(_, a, b) | ExprKind::Assign(_, a, b) | ExprKind::Index(a, b) => {
            visit(b, 1);
            Some(a)
        }
        ExprKind::Conditional(a, b, c) => {
            visit(c, 2);
            visit(b, 1);
            Some(a)
        }
        ExprKind::Sequence(list)
        | ExprKind::Construct(list)
        | ExprKind::Call(_, list)
        | ExprKind::Builtin(_, list)
        | ExprKind::Metal(_, list) => {
            let all = &module[list];
            (1..all.len()).rev().for_each(|at| visit(all[at], at as u32));
            all.first().copied()
        }
    }
}

/// For a statement that holds no list.
#[inline(never)]
fn few_children(module: &Module, kind: StmtKind) -> [Option<Node>; 4] {
    let (mut children, mut count) = ([None; 4], 0);
    module.for_each_child(kind, |child| {
        children[count] = Some(child);
        count += 1;
    });
    children
}
