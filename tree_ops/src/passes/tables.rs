//! Moves constant arrays to program scope, so that no thread builds a copy on its stack.
//!
//! ```text
//! const float w[2] = float[](.25, .5);     constant metal::array<float, 2> table_w = {{0.25f, 0.5f}};
//! return w[i];                             return table_w[es_i];
//! ```

use bevel_ast::{Contents, ExprId, ExprKind, Features, Name, StmtId, StmtKind, Storage, Usage};

use crate::{Context, Visitor};

pub fn run(cx: &mut Context) {
    cx.traverse(&mut Tables);
}

struct Tables;

impl Visitor for Tables {
    const INTEREST: Features = Features::AGGREGATE_CONSTANT;

    fn expr(&mut self, cx: &mut Context, id: ExprId) {
        if let ExprKind::Constant(value) = cx[id].kind
            && cx.is_selected_from(id)
        {
            let name = cx.unique(Name::generated("table"));
            let table = cx.global(name, cx[id].ty, Storage::GlobalConstant(value));
            cx.replace(id, table);
        }
    }

    fn stmt(&mut self, cx: &mut Context, id: StmtId) {
        if let StmtKind::Declare(local, Some(value)) = cx[id].kind
            && let Some(value) = cx.constant_id(value)
            && cx.types.contents(cx[local].ty).contains(Contents::ARRAY)
            && !cx[local].usage.contains(Usage::WRITTEN)
        {
            cx.module[local].name =
                cx.unique(Name { prefix: "table", number: None, ..cx[local].name });
            cx.module[local].storage = Storage::GlobalConstant(value);
            cx.module.globals.push(local);
            cx.replace_stmt(id, StmtKind::EMPTY);
        }
    }
}
