//! Finds the loops that provably end, and gives every other one an effect.
//!
//! C++ lets the optimizer assume that a loop without effects ends, and delete checks around it.
//!
//! ```text
//! while (x > 0.0) { .. }       while (es_x > 0.0f) { keep_loop(); .. }
//! ```

use bevel_ast::{Features, Form, StmtId, Support, TypeId};

use crate::build::intrinsic;
use crate::{Context, Guards, Visitor};

pub fn run(cx: &mut Context) {
    cx.traverse(&mut Loops);
}

struct Loops;

impl Visitor for Loops {
    const INTEREST: Features = Features::LOOP;

    fn stmt(&mut self, cx: &mut Context, id: StmtId) {
        let Some(body) = cx[id].kind.loop_body() else { return };
        cx.counters.examine(cx.module, id);
        if cx.guards(Guards::KEEP_LOOPS) && !cx.counters.ends(cx, id) {
            let form = Form::Support(Support::KeepLoop);
            let effect = cx.evaluate(intrinsic(form, Features::WRITES, TypeId::VOID, ()));
            cx.surround(body, &[effect], &[]);
        }
    }
}
