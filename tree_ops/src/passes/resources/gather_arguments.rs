//! A function has few slots. The resources that the plan puts in an argument buffer become the
//! members of one struct.
//!
//! ```text
//! uniform sampler2D s;      struct Arguments { texture2d<float> texture_s [[id(0)]]; sampler sampler_s [[id(1)]]; };
//!                           es_s = sampler2D{arguments.texture_s, arguments.sampler_s};
//! ```

use bevel_ast::{
    AddressSpace, Attribute, ExprId, ExprKind, Features, Field, MetalType, Name, Span, Storage,
    Struct, StructKind, VariableId, sort_by_number,
};

use crate::compose::{field, index};
use crate::{Context, Contract, Fact, Visitor};

pub const CONTRACT: Contract = Contract {
    requires: &[Fact::NoMutableGlobals],
    precedes: &[],
    establishes: Fact::ArgumentsGathered,
};

pub fn run(cx: &mut Context) {
    let Some(place) = cx.function.resources.argument_buffer else { return };
    let entry_point = cx.main();
    let id = |parameter: VariableId| match cx[parameter].binding?.attribute {
        Attribute::Id(id) => Some(id),
        _ => None,
    };
    let (mut entries, mut parameters): (Vec<_>, Vec<_>) =
        cx[entry_point].parameters.iter().partition(|&&parameter| id(parameter).is_some());
    sort_by_number(&mut entries, |&entry| id(entry).map_or(0, u64::from));

    cx.span = Span::NONE;
    let fields = entries.iter().map(|&entry| member(cx, entry)).collect();
    let name = Name::generated("Arguments");
    let ty = Struct { name, kind: StructKind::Plain, fields, span: Span::NONE };
    let ty = cx.module.types.add_struct(ty);
    let storage = Storage::Reference(AddressSpace::Constant);
    let arguments = cx.variable(Name::generated("arguments"), ty, storage);
    cx.module[arguments].binding = Some(place.attribute(Attribute::Buffer).into());
    parameters.push(arguments);
    cx.module[entry_point].parameters = parameters.into();

    // The other functions keep taking each block by reference.
    cx.traverse_function(&mut Uses { arguments, entries }, entry_point);
    cx.forget_analyses();
}

fn member(cx: &mut Context, entry: VariableId) -> Field {
    let ty = match (cx[entry].storage, cx[entry].ty) {
        (Storage::Reference(space), ty) => cx.module.types.metal(MetalType::Pointer(space, ty)),
        (_, ty) => ty,
    };
    Field { binding: cx[entry].binding, ..Field::new(cx[entry].name, ty) }
}

struct Uses {
    arguments: VariableId,
    /// In the order of the members.
    entries: Vec<VariableId>,
}

impl Visitor for Uses {
    const INTEREST: Features = Features::ANY;

    fn expr(&mut self, cx: &mut Context, id: ExprId) {
        let ExprKind::Variable(variable) = cx[id].kind else { return };
        let Some(number) = self.entries.iter().position(|&entry| entry == variable) else { return };
        let member = field(self.arguments, number as u32);
        match cx[variable].storage {
            Storage::Reference(_) => cx.replace(id, index(member, 0)),
            _ => cx.replace(id, member),
        }
    }
}
