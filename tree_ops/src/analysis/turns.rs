//! Upper bounds on how often loops turn, with the loops inside them and in their callees.

use bevel_ast::{ExprKind, Features, Module, Node, Walk};
use hashbrown::HashMap;

use super::Ranges;

/// Calls count too, since helpers that each call the next twice need no loop to take long.
const CALLS_PER_TURN: u64 = 64;

/// The bound of each node that holds a loop or a call, in calls.
pub struct Turns(HashMap<Node, u64>);

impl Turns {
    pub fn new(module: &Module, ranges: &Ranges) -> Self {
        let (mut turns, mut walk) = (Self(HashMap::new()), Walk::default());
        for body in module.definitions.iter().filter_map(|&function| module[function].body) {
            walk.start(module, Node::Stmt(body), Features::LOOP | Features::CALLS);
            while let Some(node) = walk.next(module) {
                // Children come first, and each has added its cost to this node.
                let total = turns.with_own(module, ranges, node, turns.cost(node));
                if total > 0 {
                    turns.0.insert(node, total);
                    if let Some(parent) = walk.ancestors().next() {
                        turns.0.insert(parent, turns.cost(parent).saturating_add(total));
                    }
                }
            }
        }
        turns
    }

    /// It is `u64::MAX` where nothing is known.
    pub fn within(&self, node: Node) -> u64 {
        match self.cost(node) {
            u64::MAX => u64::MAX,
            calls => calls / CALLS_PER_TURN,
        }
    }

    fn cost(&self, node: Node) -> u64 {
        self.0.get(&node).copied().unwrap_or(0)
    }

    fn with_own(&self, module: &Module, ranges: &Ranges, node: Node, inner: u64) -> u64 {
        match node {
            Node::Stmt(id) if module[id].kind.loop_body().is_some() => {
                let own = ranges.most_turns(id).unwrap_or(u64::MAX);
                // The header runs even if the body never does.
                own.max(1).saturating_mul(inner.saturating_add(CALLS_PER_TURN))
            }
            Node::Expr(id) if let ExprKind::Call(callee, _) = module[id].kind => {
                let called = module[callee].body.map_or(0, |body| self.cost(Node::Stmt(body)));
                inner.saturating_add(called).saturating_add(1)
            }
            _ => inner,
        }
    }
}
