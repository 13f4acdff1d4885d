//! Makes the function that Metal calls. Later passes add to both of its ends.
//!
//! If `main` can return early it stays an ordinary function, so that it cannot skip the additions.
//!
//! ```text
//! void main() { if (c) return; .. }    static void es_main() { if (es_c) { return; } .. }
//!                                      vertex Output vertex_main() { es_main(); }
//! ```

use bevel_ast::{Features, List, Name, NameKind, StmtId, StmtKind, TypeId, VariableId};

use crate::compose::{Body, call};
use crate::{Context, Contract, Fact};

pub const CONTRACT: Contract = Contract {
    requires: &[Fact::IndicesClamped, Fact::DiscardsExit, Fact::ImageAccessSettled],
    precedes: &[],
    establishes: Fact::EntryPointMade,
};

pub fn run(cx: &mut Context) {
    let name = Name::generated(cx.function.usual_name());
    let main = cx.main();
    cx.span = cx[main].span;
    // Edits go into a function after its callees, and nothing reachable calls `main`.
    cx.module.definitions.retain(|&function| function != main);
    cx.module.definitions.push(main);
    if cx[cx.body(main)].features.contains(Features::RETURN) || could_hide_global(cx) {
        let mut body = Body::default();
        body.evaluate(cx, call(main, ()));
        let entry = body.into_function(cx, name, TypeId::VOID);
        cx.module.definitions.push(entry);
        cx.module.main = Some(entry);
    } else {
        cx.module[main].name = name;
    }
    cx.forget_analyses();
}

/// A global that is declared after `main` may share a name with one of its locals.
fn could_hide_global(cx: &Context) -> bool {
    let StmtKind::Block(body) = cx[cx.body(cx.main())].kind else { return false };
    let Some(local) = first_local(cx, body) else { return false };
    cx.globals.iter().any(|&id| {
        id.index() > local.index()
            && cx[id].name.kind() == NameKind::User
            && cx[id].storage.constant().is_none()
    })
}

fn first_local(cx: &Context, list: List<StmtId>) -> Option<VariableId> {
    cx[list].iter().find_map(|&id| match cx[id].kind {
        StmtKind::Declare(local, _) => Some(local),
        StmtKind::Group(inner) => first_local(cx, inner),
        _ => None,
    })
}
