//! The two ways through a tree. Their stacks are on the heap, since a chain can be thousands of nodes long.

use crate::{ExprId, ExprKind, Features, Module, Node, StmtId, StmtKind};

/// Finds expressions. It costs half of what a [`Walk`] does, and knows nothing of their parents.
#[derive(Default)]
pub struct Search {
    pending: Vec<Node>,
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
        self.pending.extend(module.features(root).intersects(interest).then_some(root));
        while let Some(id) = self.next(module, interest) {
            visit(id);
        }
    }

    fn next(&mut self, module: &Module, interest: Features) -> Option<ExprId> {
        loop {
            let node = self.pending.pop()?;
            let first = self.pending.len();
            let mut offer = |child| {
                if module.features(child).intersects(interest) {
                    self.pending.push(child);
                }
            };
            match node {
                Node::Expr(id) => {
                    module.for_each_operand(module[id].kind, |it| offer(Node::Expr(it)))
                }
                Node::Stmt(id) => module.for_each_child(module[id].kind, offer),
            }
            if self.pending.len() > first + 1 {
                self.pending[first..].reverse();
            }
            if let Node::Expr(id) = node {
                return Some(id);
            }
        }
    }
}

/// Gives the nodes that have a feature of interest, each after those inside it.
///
/// It borrows the module for one step at a time, so nodes can be added between steps.
#[derive(Default)]
pub struct Walk {
    interest: Features,
    path: Vec<Frame>,
}

#[derive(Clone, Copy)]
struct Frame {
    node: Node,
    /// How many of its children have been looked at.
    passed: u32,
    /// The innermost statement at or above the node.
    statement: Option<StmtId>,
}

impl Walk {
    /// Starts again, and keeps the memory of earlier walks.
    #[inline]
    pub fn start(&mut self, module: &Module, root: Node, interest: Features) {
        self.path.clear();
        self.interest = interest;
        if module.features(root).intersects(interest) {
            self.enter(root, None);
        }
    }

    pub fn next(&mut self, module: &Module) -> Option<Node> {
        loop {
            let top = self.path.last_mut()?;
            let Some(child) = top.next_child(module, self.interest) else {
                return self.path.pop().map(|frame| frame.node);
            };
            if let Node::Expr(id) = child
                && let ExprKind::Constant(_) | ExprKind::Variable(_) = module[id].kind
            {
                return Some(child);
            }
            let statement = top.statement;
            self.enter(child, statement);
        }
    }

    #[inline]
    fn enter(&mut self, node: Node, outer: Option<StmtId>) {
        let statement = if let Node::Stmt(id) = node { Some(id) } else { outer };
        self.path.push(Frame { node, passed: 0, statement });
    }

    /// How many nodes enclose the one that was given last.
    #[inline]
    pub fn depth(&self) -> usize {
        self.path.len()
    }

    /// The nodes around the one that was given last, innermost first.
    #[inline]
    pub fn ancestors(&self) -> impl Iterator<Item = Node> {
        self.path.iter().rev().map(|frame| frame.node)
    }

    /// The expression that the last node is an operand of, and its position there.
    #[inline]
    pub fn parent(&self) -> Option<(ExprId, usize)> {
        match *self.path.last()? {
            Frame { node: Node::Expr(parent), passed, .. } => Some((parent, passed as usize - 1)),
            _ => None,
        }
    }

    /// The innermost statement around the last node.
    pub fn statement(&self) -> Option<StmtId> {
        self.path.last()?.statement
    }
}

impl Frame {
    #[inline(always)]
    fn next_child(&mut self, module: &Module, interest: Features) -> Option<Node> {
        let mut operands = |all: &[ExprId]| {
            find(all, &mut self.passed, |id| module[id].features.intersects(interest))
        };
        let id = match self.node {
            Node::Stmt(id) => id,
            Node::Expr(id) => {
                let found = match module[id].kind {
                    ExprKind::Constant(_) | ExprKind::Variable(_) => None,
                    ExprKind::Unary(_, a)
                    | ExprKind::Step(_, a)
                    | ExprKind::Field(a, _)
                    | ExprKind::Swizzle(a, _)
                    | ExprKind::Length(a)
                    | ExprKind::Bind(_, a) => operands(&[a]),
                    ExprKind::Binary(_, a, b)
                    | ExprKind::Assign(_, a, b)
                    | ExprKind::Index(a, b) => operands(&[a, b]),
                    ExprKind::Conditional(a, b, c) => operands(&[a, b, c]),
                    ExprKind::Sequence(list)
                    | ExprKind::Construct(list)
                    | ExprKind::Call(_, list)
                    | ExprKind::Builtin(_, list)
                    | ExprKind::Metal(_, list) => operands(&module[list]),
                };
                return found.map(Node::Expr);
            }
        };
        let is_wanted = |id: StmtId| module[id].features.intersects(interest);
        match module[id].kind {
            StmtKind::Expr(value) | StmtKind::Declare(_, Some(value)) => {
                operands(&[value]).map(Node::Expr)
            }
            StmtKind::Block(list) | StmtKind::Group(list) => {
                find(&module[list], &mut self.passed, is_wanted).map(Node::Stmt)
            }
            StmtKind::Switch { selector, body } => {
                operands(&[selector]).map(Node::Expr).or_else(|| {
                    let mut passed = self.passed - 1;
                    let found = find(&module[body], &mut passed, is_wanted);
                    self.passed = passed + 1;
                    found.map(Node::Stmt)
                })
            }
            kind => {
                let (mut children, mut count) = ([self.node; 4], 0);
                module.for_each_child(kind, |child| {
                    children[count] = child;
                    count += 1;
                });
                let is_wanted = |child| module.features(child).intersects(interest);
                find(&children[..count], &mut self.passed, is_wanted)
            }
        }
    }
}

/// The next wanted item, after the `passed` ones.
#[inline(always)]
fn find<T: Copy>(items: &[T], passed: &mut u32, is_wanted: impl Fn(T) -> bool) -> Option<T> {
    while let Some(&item) = items.get(*passed as usize) {
        *passed += 1;
        if is_wanted(item) {
            return Some(item);
        }
    }
    None
}
