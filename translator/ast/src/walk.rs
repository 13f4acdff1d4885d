//! The two ways through a tree. Their stacks are on the heap, since a chain can be thousands of nodes long.

use crate::{ExprId, ExprKind, Features, Module, Node, StmtId, StmtKind};

/// Most walks need no more room, so their stack is allocated once.
const USUAL_STACK: usize = 64;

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
        self.run(module, root, interest, false, &mut visit);
    }

    /// Visits each use of a global and each call to a function in the tree, in the order of the text.
    #[inline]
    pub fn for_each_name(&mut self, module: &Module, root: Node, mut visit: impl FnMut(ExprId)) {
        self.run(module, root, Features::GLOBAL | Features::CALLS, true, &mut visit);
    }

    #[inline(never)]
    fn run(
        &mut self,
        module: &Module,
        root: Node,
        interest: Features,
        names_only: bool,
        visit: &mut dyn FnMut(ExprId),
    ) {
        if !module.features(root).intersects(interest) {
            return;
        }
        self.pending.reserve(USUAL_STACK);
        let mut node = root;
        loop {
            if let Node::Expr(id) = node
                && (!names_only
                    || matches!(module[id].kind, ExprKind::Variable(_) | ExprKind::Call(..)))
            {
                visit(id);
            }
            // The first child, which is often the only one, stays off the stack.
            let mut first = None;
            children_backwards(module, node, interest, |child, _| {
                if let Some(later) = first.replace(child) {
                    self.pending.push(later);
                }
            });
            match first.or_else(|| self.pending.pop()) {
                Some(next) => node = next,
                None => return,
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
    pub fn start(&mut self, module: &Module, root: Node, interest: Features) {
        self.stack.clear();
        (self.interest, self.inside, self.depth, self.statement) = (interest, 0, 0, None);
        if module.features(root).intersects(interest) {
            self.stack.reserve(USUAL_STACK);
            self.stack.push(Frame { node: root, position: 0, outer: 0 });
        }
    }

    pub fn next(&mut self, module: &Module) -> Option<Node> {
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
        Node::Expr(id) => match module[id].kind {
            ExprKind::Constant(_) | ExprKind::Variable(_) => return,
            ExprKind::Unary(_, a)
            | ExprKind::Step(_, a)
            | ExprKind::Field(a, _)
            | ExprKind::Swizzle(a, _)
            | ExprKind::Length(a)
            | ExprKind::Bind(_, a) => a,
            ExprKind::Binary(_, a, b) | ExprKind::Assign(_, a, b) | ExprKind::Index(a, b) => {
                offer(Node::Expr(b), 1);
                a
            }
            ExprKind::Conditional(a, b, c) => {
                offer(Node::Expr(c), 2);
                offer(Node::Expr(b), 1);
                a
            }
            ExprKind::Sequence(list)
            | ExprKind::Construct(list)
            | ExprKind::Call(_, list)
            | ExprKind::Builtin(_, list)
            | ExprKind::Metal(_, list) => {
                let all = module[list].iter().enumerate().rev();
                return all.for_each(|(at, &operand)| offer(Node::Expr(operand), at as u32));
            }
        },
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
            kind => {
                let all = few_children(module, kind).into_iter().rev().flatten();
                return all.for_each(|child| offer(child, 0));
            }
        },
    };
    offer(Node::Expr(first), 0);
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
