//! Metal's program-scope variables are constants, so other globals are set when `main` starts.
//!
//! ```text
//! float scale = 2.0;           constant float es_scale = 2.0f;    // never written
//! float t = time * scale;      void es_main() { es_t = es_time * es_scale; .. }
//! ```

use bevel_ast::{Contents, Features, Storage, Usage, VariableId};

use crate::compose::assign;
use crate::{Context, Contract, Fact};

pub const CONTRACT: Contract =
    Contract { requires: &[], precedes: &[], establishes: Fact::CodeInFunctions };

pub fn run(cx: &mut Context) {
    cx.begin_edits();
    let (mut assignments, tables) = (Vec::new(), tables_of_live_code(cx));
    for (variable, value) in std::mem::take(&mut cx.module.initializers) {
        match cx.constant_id(value) {
            Some(constant)
                if !cx[variable].usage.contains(Usage::WRITTEN) || tables.contains(&variable) =>
            {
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

/// The arrays with an initializer that only dead code writes.
fn tables_of_live_code(cx: &mut Context) -> Vec<VariableId> {
    let is_written_array = |&id: &VariableId| {
        cx[id].usage.contains(Usage::WRITTEN)
            && cx.types.contents(cx[id].ty).contains(Contents::ARRAY)
    };
    let mut arrays: Vec<_> =
        cx.initializers.iter().map(|it| it.0).filter(is_written_array).collect();
    // The effects are those of functions, so they lack a store in an initializer.
    if arrays.is_empty()
        || cx.initializers.iter().any(|it| cx[it.1].features.contains(Features::WRITES))
    {
        return Vec::new();
    }
    let effects = cx.effects();
    arrays.retain(|&id| !effects.is_written(id));
    cx.forget_analyses();
    arrays
}
