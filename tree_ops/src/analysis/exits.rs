//! How a statement ends.

use bevel_ast::{Module, StmtId, StmtKind};

/// Whether every way through a statement ends in one that `is_exit` takes.
pub fn always_ends_in(module: &Module, mut id: StmtId, is_exit: fn(StmtKind) -> bool) -> bool {
    loop {
        id = match module[id].kind {
            StmtKind::Block(list) | StmtKind::Group(list)
                if let Some(&last) = module[list].last() =>
            {
                last
            }
            StmtKind::If { then, otherwise: Some(otherwise), .. }
                if always_ends_in(module, then, is_exit) =>
            {
                otherwise
            }
            kind => return is_exit(kind),
        };
    }
}
