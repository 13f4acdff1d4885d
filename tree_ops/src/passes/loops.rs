//! Gives an effect to each loop that does not provably end.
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
    if cx.guards(Guards::KEEP_LOOPS) {
        cx.traverse(&mut Loops);
    }
}

struct Loops;

impl Visitor for Loops {
    const INTEREST: Features = Features::LOOP;

    fn stmt(&mut self, cx: &mut Context, id: StmtId) {
        let Some(body) = cx[id].kind.loop_body() else { return };
        if cx.ranges().most_turns(cx, id).is_none() {
            let form = Form::Support(Support::KeepLoop);
            let effect = cx.evaluate(intrinsic(form, Features::WRITES, TypeId::VOID, ()));
            cx.surround(body, &[effect], &[]);
        }
    }
}
