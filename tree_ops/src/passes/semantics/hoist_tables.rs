//! Moves constant arrays to program scope, so that no thread builds a copy on its stack. However
//! often and by whatever names a shader uses one, it is written out once.
//!
//! ```text
//! const float w[2] = float[](.25, .5);     constant metal::array<float, 2> table_w = {{0.25f, 0.5f}};
//! return w[i];                             return table_w[es_i];
//! ```

use bevel_ast::{
    ConstantId, Contents, ExprId, ExprKind, Features, Name, NameKind, Node, StmtId, StmtKind,
    Storage, TypeId, Usage, VariableId,
};
use hashbrown::HashMap;

use crate::{Context, Contract, Fact, Visitor};

/// A constant with no more scalars than this may be spelled out at each use.
const SMALL: u32 = 32;

pub const CONTRACT: Contract = Contract {
    requires: &[Fact::UniqueNames, Fact::CodeInFunctions],
    precedes: &[Fact::BuffersLaidOut],
    establishes: Fact::TablesHoisted,
};

pub fn run(cx: &mut Context) {
    let mut tables = Tables::default();
    for at in 0..cx.globals.len() {
        let global = cx.globals[at];
        if let Storage::GlobalConstant(value) = cx[global].storage
            && cx.types.components(cx[global].ty) > SMALL
        {
            tables.enlist(cx, global, value);
        }
    }
    cx.traverse(&mut tables);
    if !tables.homes.is_empty() {
        cx.traverse(&mut Uses(tables.homes));
    }
}

#[derive(Default)]
struct Tables {
    by_value: HashMap<(ConstantId, TypeId), VariableId>,
    /// The variables whose uses must be built again, each with the table that they then name.
    homes: HashMap<VariableId, VariableId>,
}

impl Tables {
    /// Makes `variable` the table for its value, and says whether it is the first.
    fn enlist(&mut self, cx: &Context, variable: VariableId, value: ConstantId) -> bool {
        let table = *self.by_value.entry((value, cx[variable].ty)).or_insert(variable);
        if table != variable {
            self.homes.insert(variable, table);
        }
        table == variable
    }
}

impl Visitor for Tables {
    const INTEREST: Features = Features::AGGREGATE_CONSTANT;

    fn expr(&mut self, cx: &mut Context, id: ExprId) {
        let (ExprKind::Constant(value), ty) = (cx[id].kind, cx[id].ty) else { return };
        let is_declared = matches!(cx.ancestors().next(), Some(Node::Stmt(parent))
            if matches!(cx[parent].kind, StmtKind::Declare(local, _) if is_table(cx, local)));
        if cx.is_selected_from(id) || cx.types.components(ty) > SMALL && !is_declared {
            let table = *self.by_value.entry((value, ty)).or_insert_with(|| {
                let name = cx.unique(Name::generated("table"));
                cx.global(name, ty, Storage::GlobalConstant(value))
            });
            cx.replace(id, table);
        }
    }

    fn stmt(&mut self, cx: &mut Context, id: StmtId) {
        if let StmtKind::Declare(local, Some(value)) = cx[id].kind
            && let Some(value) = cx.constant_id(value)
            && is_table(cx, local)
        {
            if self.enlist(cx, local, value) {
                cx.module[local].name =
                    cx.unique(cx[local].name.as_kind(NameKind::Table).with_number(None));
                cx.module[local].storage = Storage::GlobalConstant(value);
                cx.module.globals.push(local);
                if cx.types.contents(cx[local].ty).contains(Contents::MATRIX) {
                    // Its uses have another feature now.
                    self.homes.insert(local, local);
                }
            }
            cx.replace_stmt(id, StmtKind::EMPTY);
        }
    }
}

fn is_table(cx: &Context, local: VariableId) -> bool {
    cx.types.contents(cx[local].ty).contains(Contents::ARRAY)
        && !cx[local].usage.contains(Usage::WRITTEN)
}

struct Uses(HashMap<VariableId, VariableId>);

impl Visitor for Uses {
    const INTEREST: Features = Features::ANY;

    fn expr(&mut self, cx: &mut Context, id: ExprId) {
        if let ExprKind::Variable(variable) = cx[id].kind
            && let Some(&table) = self.0.get(&variable)
        {
            cx.replace(id, table);
        }
    }
}
