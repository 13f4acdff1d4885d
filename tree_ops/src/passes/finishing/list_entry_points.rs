//! Lists the functions that Metal calls. Without rasterization a vertex function must return
//! nothing, so it gets a second entry point.
//!
//! ```text
//! static Output shade_vertex(..) { .. }
//! vertex Output vertex_main(..) { return shade_vertex(..); }
//! vertex void vertex_main_discard(..) { shade_vertex(..); }
//! ```

use bevel_ast::{EntryPoint, Name, Span, TypeId};

use crate::compose::{Body, Term, call};
use crate::{Context, Contract, Fact};

pub const CONTRACT: Contract = Contract {
    requires: &[
        Fact::LoopsKept,
        Fact::ReturnsComplete,
        Fact::CasesSkipNothing,
        Fact::ArgumentsGathered,
    ],
    precedes: &[],
    establishes: Fact::EntryPointsListed,
};

pub fn run(cx: &mut Context) {
    let shader = cx.main();
    // Unless a kernel declares this, its pipeline may take fewer threads, and then it does not run.
    let threads =
        cx.plan.threads_per_group(cx.index).filter(|_| cx.plan.target.has_threadgroup_sizes());
    let max_threads =
        threads.filter(|_| !cx.has_free_local_size()).map(|size| size.iter().product());
    let entry =
        EntryPoint { function: shader, kind: cx.function.kind, discards: false, max_threads };
    cx.forget_analyses();
    if !cx.plan.can_discard(cx.index) {
        cx.module.definitions.retain(|&function| function != shader);
        return cx.module.entry_points.push(entry);
    }
    cx.span = Span::NONE;
    let name = std::mem::replace(&mut cx.module[shader].name, Name::generated("shade_vertex"));
    for (result, discards) in [(cx[shader].result, false), (TypeId::VOID, true)] {
        let mut body = Body { parameters: cx[shader].parameters.clone(), ..Body::default() };
        let arguments: Vec<_> =
            body.parameters.iter().map(|parameter| parameter.build(cx)).collect();
        if discards {
            body.evaluate(cx, call(shader, arguments));
        } else {
            body.give(cx, call(shader, arguments));
        }
        let function = body.into_function(cx, name, result);
        cx.module.entry_points.push(EntryPoint { function, discards, ..entry });
    }
}
