//! The limits on how deep a tree is. Each node knows its height, so few trees need a walk.

use bevel_ast::{Code, Diagnostic, ExprId, ExprKind, Node, StmtId, StmtKind};

use super::Builder;
use crate::limits;

impl Builder<'_> {
    pub(super) fn check_statement_depth(&mut self, body: StmtId) {
        self.check_depth(Node::Stmt(body));
    }

    pub(super) fn check_expression_depth(&mut self, root: ExprId) {
        self.check_depth(Node::Expr(root));
    }

    fn height(&self, node: Node) -> usize {
        match node {
            Node::Expr(id) => self.module[id].depth.into(),
            Node::Stmt(id) => self.module[id].depth.into(),
        }
    }

    fn check_depth(&mut self, root: Node) {
        if self.height(root) <= limits::MAX_NESTING {
            return;
        }
        // Each node comes with how many brackets enclose it, and how many nodes.
        let mut pending = vec![(root, 0, 0)];
        while let Some((node, nesting, chain)) = pending.pop() {
            if let Some(error) = self.too_deep(node, nesting, chain) {
                return self.report(error);
            }
            let mut visit = |child: Node, nesting| pending.push((child, nesting, chain + 1));
            match node {
                Node::Stmt(id) => {
                    self.module.for_each_child(self.module[id].kind, |child| match child {
                        Node::Expr(_) => visit(child, 0),
                        Node::Stmt(inner) => {
                            visit(child, nesting + usize::from(self.statement_nests(id, inner)))
                        }
                    })
                }
                Node::Expr(id) => self.module.for_each_operand(self.module[id].kind, |operand| {
                    visit(
                        Node::Expr(operand),
                        nesting + usize::from(self.operand_nests(id, operand)),
                    );
                }),
            }
        }
    }

    fn too_deep(&self, node: Node, nesting: usize, chain: usize) -> Option<Diagnostic> {
        let (span, what) = match node {
            Node::Expr(id) => (self.module[id].span, "expressions"),
            Node::Stmt(id) => (self.module[id].span, "statements"),
        };
        if self.spec.is_webgl()
            && matches!(node, Node::Expr(_))
            && self.height(node) > limits::MAX_WEBGL_EXPRESSION_DEPTH
        {
            let message = format!(
                "this expression is more than {} operations deep",
                limits::MAX_WEBGL_EXPRESSION_DEPTH
            );
            let help =
                format!("browsers refuse it; `--spec gles` takes {}", limits::MAX_TREE_DEPTH);
            return Some(Diagnostic::error(Code::WebGlComplexity, span, message).with_help(help));
        }
        let message = if nesting > limits::MAX_NESTING {
            format!("{what} nest too deeply here: the limit is {}", limits::MAX_NESTING)
        } else if chain > limits::MAX_TREE_DEPTH {
            format!("this chain of {what} is too long: the limit is {}", limits::MAX_TREE_DEPTH)
        } else {
            return None;
        };
        Some(Diagnostic::error(Code::LimitExceeded, span, message))
    }

    /// A statement and the braces of its body are one level, and `else if` is none.
    fn statement_nests(&self, outer: StmtId, inner: StmtId) -> bool {
        match (self.module[outer].kind, self.module[inner].kind) {
            (StmtKind::Block(_) | StmtKind::Switch { .. }, _) => true,
            (StmtKind::Group(_), _) | (_, StmtKind::Block(_)) => false,
            (StmtKind::If { otherwise, .. }, StmtKind::If { .. }) => otherwise != Some(inner),
            _ => true,
        }
    }

    /// Whether the operand is written inside brackets, rather than as a link of a chain.
    fn operand_nests(&self, outer: ExprId, operand: ExprId) -> bool {
        match (self.module[outer].kind, self.module[operand].kind) {
            (ExprKind::Binary(operator, left, _), ExprKind::Binary(inner, ..)) => {
                inner.precedence() + u8::from(operand == left) <= operator.precedence()
            }
            (ExprKind::Binary(..), inner) => {
                matches!(
                    inner,
                    ExprKind::Assign(..) | ExprKind::Conditional(..) | ExprKind::Sequence(_)
                )
            }
            (ExprKind::Conditional(.., last) | ExprKind::Assign(.., last), inner) => {
                operand != last || matches!(inner, ExprKind::Sequence(_))
            }
            _ => true,
        }
    }
}
