//! Metal's program-scope variables are constants, so other globals are set when `main` starts.
//!
//! ```text
//! float scale = 2.0;           constant float es_scale = 2.0f;    // never written
//! float t = time * scale;      void es_main() { es_t = es_time * es_scale; .. }
//! ```

use bevel_ast::{Storage, Usage};

use crate::compose::assign;
use crate::{Context, Contract, Fact};

pub const CONTRACT: Contract =
    Contract { requires: &[], precedes: &[], establishes: Fact::CodeInFunctions };

pub fn run(cx: &mut Context) {
    cx.begin_edits();
    let mut assignments = Vec::new();
    for (variable, value) in std::mem::take(&mut cx.module.initializers) {
        match cx.constant_id(value) {
            Some(constant) if !cx[variable].usage.contains(Usage::WRITTEN) => {
                cx.module[variable].storage = Storage::GlobalConstant(constant);
            }
            _ => {
                cx.span = cx[variable].span;
                assignments.push(cx.evaluate(assign(variable, value)));
            }
        }
    }
    if !assignments.is_empty() {
        cx.surround(cx.body(cx.main()), &assignments, &[]);
        cx.apply_edits();
    }
}
