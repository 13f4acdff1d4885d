//! Without rasterization a vertex function must return nothing, so it gets a second entry point.
//!
//! ```text
//! static Output shade_vertex(..) { .. }
//! vertex Output vertex_main(..) { return shade_vertex(..); }
//! vertex void vertex_main_discard(..) { shade_vertex(..); }
//! ```

use bevel_ast::{Name, Span, TypeId};
use bevel_builtins::Stage;

use crate::Context;
use crate::build::{Body, Term, call};

pub fn run(cx: &mut Context) {
    let shader = cx.main();
    let may_discard = cx.config.rasterizer_discard || !cx.config.feedback.is_empty();
    if !(cx.stage == Stage::Vertex && may_discard) {
        cx.module.definitions.retain(|&function| function != shader);
        cx.module.entry_points.push(shader);
        return;
    }
    cx.span = Span::NONE;
    let name = std::mem::replace(&mut cx.module[shader].name, Name::generated("shade_vertex"));
    for result in [cx[shader].result, TypeId::VOID] {
        let mut body = Body { parameters: cx[shader].parameters.clone(), statements: Vec::new() };
        let arguments: Vec<_> =
            body.parameters.iter().map(|parameter| parameter.build(cx)).collect();
        if result == TypeId::VOID {
            body.evaluate(cx, call(shader, arguments));
        } else {
            body.give(cx, call(shader, arguments));
        }
        let entry = body.into_function(cx, name, result);
        cx.module.entry_points.push(entry);
    }
}
