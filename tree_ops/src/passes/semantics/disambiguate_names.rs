//! Gives a spelling of its own to each name that C++ would look up differently.
//!
//! A GLSL name enters scope after its initializer and a C++ name before it, and Metal's structs
//! all stand at file scope, where a variable of the same name would hide them.
//!
//! ```text
//! float x = x + 1.0;           float es1_x = es_x + 1.0f;
//! struct S { .. }; S S;        struct Es_S { .. }; Es_S es_S;
//! ```

use bevel_ast::{Name, NameKind, Storage, StructKind, Symbol, Usage};
use hashbrown::HashMap;

use crate::{Context, Contract, Fact};

pub const CONTRACT: Contract =
    Contract { requires: &[], precedes: &[], establishes: Fact::UniqueNames };

pub fn run(cx: &mut Context) {
    name_structs(cx);
    number_locals(cx);
}

fn name_structs(cx: &mut Context) {
    for id in cx.types.struct_ids() {
        let name = match (cx.types[id].name, cx.types[id].kind) {
            (name, _) if name.source.is_none() => name,
            (name, StructKind::Plain) => name.as_kind(NameKind::Struct),
            (name, StructKind::Block { .. }) => name.as_kind(NameKind::BlockType),
        };
        cx.module.types[id].name = cx.unique(name.with_number(None));
    }
}

fn number_locals(cx: &mut Context) {
    let mut taken: HashMap<Option<Symbol>, u32> = HashMap::new();
    let mut follows_local = false;
    for variable in cx.module.variables.items_mut() {
        let source = variable.name.source;
        let needs_number = source.is_none() || variable.usage.contains(Usage::SHADOWS);
        if !needs_number && taken.is_empty() || variable.storage.is_global() {
            continue;
        }
        let is_parameter = matches!(variable.storage, Storage::Parameter(_));
        if std::mem::replace(&mut follows_local, !is_parameter) && is_parameter && !taken.is_empty()
        {
            // Another function starts here.
            taken = HashMap::new();
        }
        if needs_number {
            let count = taken.entry(source).or_insert(0);
            *count += 1;
            variable.name = source.map_or(Name::generated("unnamed"), Name::user).numbered(*count);
        }
    }
}
