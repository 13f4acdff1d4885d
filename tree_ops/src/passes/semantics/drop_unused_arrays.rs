//! A local array that is only asked for its length would still be zeroed, on a small stack.
//!
//! ```text
//! int z[1000]; return z.length();      return 1000;
//! ```

use bevel_ast::{
    Contents, ExprKind, Features, FunctionId, Node, Search, StmtId, StmtKind, VariableId,
};
use hashbrown::HashMap;

use crate::{Context, Contract, Fact, Visitor};

pub const CONTRACT: Contract = Contract {
    requires: &[Fact::CodeInFunctions],
    precedes: &[],
    establishes: Fact::NoUnusedArrays,
};

pub fn run(cx: &mut Context) {
    cx.traverse(&mut UnusedArrays::default());
}

#[derive(Default)]
struct UnusedArrays {
    declarations: HashMap<VariableId, StmtId>,
}

impl Visitor for UnusedArrays {
    const INTEREST: Features = Features::UNINITIALIZED;

    fn stmt(&mut self, cx: &mut Context, id: StmtId) {
        if let StmtKind::Declare(local, None) = cx[id].kind
            && cx.types.contents(cx[local].ty).contains(Contents::ARRAY)
        {
            self.declarations.insert(local, id);
        }
    }

    fn leave_function(&mut self, cx: &mut Context, id: FunctionId) {
        if self.declarations.is_empty() {
            return;
        }
        Search::default().for_each_expr(cx, Node::Stmt(cx.body(id)), Features::READS, |expr| {
            if let ExprKind::Variable(named) = cx[expr].kind {
                self.declarations.remove(&named);
            }
        });
        // Their ancestors keep a feature too many, which is harmless.
        for (_, declaration) in std::mem::take(&mut self.declarations) {
            cx.replace_stmt(declaration, StmtKind::EMPTY);
        }
    }
}
