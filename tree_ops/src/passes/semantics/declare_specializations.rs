//! A specialization constant has a default, and a function constant has none.
//!
//! ```text
//! layout(constant_id = 7) const int n = 4;
//!
//! constant int specialized7 [[function_constant(107)]];
//! constant int es_n = is_function_constant_defined(specialized7) ? specialized7 : 4;
//! ```

use bevel_ast::{Attribute, Intrinsic, Name, Storage, TypeId, VariableId, sort_by_number};
use hashbrown::{HashMap, HashSet};

use crate::compose::{conditional, convert, metal};
use crate::{Context, Contract, Fact};

pub const CONTRACT: Contract =
    Contract { requires: &[], precedes: &[], establishes: Fact::SpecializationsDeclared };

pub fn run(cx: &mut Context) {
    if cx.specializations.is_empty() {
        return;
    }
    let used: HashSet<_> = cx.globals.iter().copied().collect();
    // A side of the work group can share its id with a constant, whose type then holds.
    let mut given: HashMap<u32, VariableId> = HashMap::new();
    let mut declared = Vec::new();
    for constant in cx.specializations.clone() {
        let (variable, ty) = (constant.variable, cx[constant.variable].ty);
        cx.span = cx[variable].span;
        let source = constant.index().map(|index| {
            *given.entry(constant.id).or_insert_with(|| {
                let name = Name::generated("specialized").numbered(constant.id);
                let source = cx.variable(name, ty, Storage::FunctionConstant);
                cx.module[source].binding = Some(Attribute::FunctionConstant(index).into());
                source
            })
        });
        if cx[variable].storage != Storage::FunctionConstant || !used.contains(&variable) {
            continue;
        }
        let mut value = cx.constant_node(ty, &[constant.value]);
        if let Some(source) = source {
            let is_set = metal(Intrinsic::IsDefined, TypeId::BOOL, (source,));
            value = cx.build(conditional(is_set, convert(ty, source), value));
            declared.push(source);
        }
        cx.module.derived_constants.push((variable, value));
    }
    sort_by_number(&mut declared, |source| source.index() as u64);
    declared.dedup();
    cx.module.globals.splice(..0, declared);
}
