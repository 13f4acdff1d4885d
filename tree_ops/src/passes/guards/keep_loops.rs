//! Gives an effect to each loop that does not provably end.
//!
//! C++ lets the optimizer assume that a loop without effects ends, and delete checks around it.
//!
//! ```text
//! while (x > 0.0) { .. }       while (es_x > 0.0f) { keep_loop(); .. }
//! ```

use bevel_ast::{Features, Intrinsic, StmtId, TypeId};

use crate::compose::metal;
use crate::plan::Guards;
use crate::{Context, Contract, Fact, Visitor};

pub const CONTRACT: Contract = Contract {
    requires: &[Fact::CodeInFunctions],
    // Wrapping arithmetic would hide the bounds of counters.
    precedes: &[Fact::IntegersDefined],
    establishes: Fact::LoopsKept,
};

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
        if cx.ranges().most_turns(id).is_none() {
            let effect = cx.evaluate(metal(Intrinsic::KeepLoop, TypeId::VOID, ()));
            cx.surround(body, &[effect], &[]);
        }
    }
}
