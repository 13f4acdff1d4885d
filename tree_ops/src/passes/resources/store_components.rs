//! In Metal a store to part of a vector may read and write all of it, which loses what other
//! threads store to the rest. In memory that threads share, each component is stored by itself.
//!
//! ```text
//! b.v.y = 1.0;         reinterpret_cast<device float*>(&buffer_b.es_v)[1] = 1.0f;
//! ```

use bevel_ast::{AddressSpace, ExprId, ExprKind, Features, MetalType, Storage, Type};

use crate::compose::{Term, address_as, after, assign, component, index, term};
use crate::{Context, Contract, Fact, Visitor};

pub const CONTRACT: Contract = Contract {
    requires: &[Fact::BuffersLaidOut],
    precedes: &[],
    establishes: Fact::ComponentsStoredAlone,
};

pub fn run(cx: &mut Context) {
    if cx.globals.iter().any(|&id| matches!(cx[id].storage, Storage::Buffer | Storage::Shared)) {
        cx.traverse(&mut Stores);
    }
}

struct Stores;

impl Visitor for Stores {
    const INTEREST: Features = Features::WRITES;

    fn expr(&mut self, cx: &mut Context, id: ExprId) {
        let (ExprKind::Assign(_, target, _) | ExprKind::Step(_, target)) = cx[id].kind else {
            return;
        };
        let Some(vector) = cx[target].kind.selected_from().filter(|&base| cx[base].ty.is_vector())
        else {
            return;
        };
        let Some(space) = shared_space(cx, vector) else { return };
        match (cx[target].kind, cx[id].kind) {
            (ExprKind::Index(_, at), _) => cx.replace(target, scalar_place(space, vector, at)),
            (ExprKind::Swizzle(_, selection), _) if let &[at] = selection.components() => {
                cx.replace(target, scalar_place(space, vector, i32::from(at)));
            }
            (ExprKind::Swizzle(_, selection), ExprKind::Assign(None, _, value)) => {
                let mut steps = Vec::new();
                let vector = cx.share_place(&mut steps, vector);
                let value = cx.save(&mut steps, value);
                for (from, &to) in (0..).zip(selection.components()) {
                    let place = scalar_place(space, vector, i32::from(to));
                    steps.push(assign(place, component(value, from)).build(cx));
                }
                let last = cx.is_value_unused(id).then(|| steps.pop()).flatten();
                let last = last.unwrap_or_else(|| value.build(cx));
                cx.replace(id, after(steps, last));
            }
            _ => {}
        }
    }
}

/// The address space of a place, if other threads can write there.
fn shared_space(cx: &Context, place: ExprId) -> Option<AddressSpace> {
    let root = std::iter::successors(Some(place), |&id| cx[id].kind.selected_from()).last()?;
    match cx[root].kind {
        ExprKind::Variable(variable) => match cx[variable].storage {
            Storage::Buffer => Some(AddressSpace::DEVICE),
            Storage::Shared => Some(AddressSpace::Threadgroup),
            _ => None,
        },
        // An element of an array of blocks.
        ExprKind::Metal(_, operands) => match cx.types.get(cx[*cx[operands].first()?].ty) {
            Type::Metal(MetalType::Pointer(space, _)) => Some(space),
            _ => None,
        },
        _ => None,
    }
}

fn scalar_place(space: AddressSpace, vector: impl Term, at: impl Term) -> impl Term {
    term(move |cx| {
        let vector = vector.build(cx);
        let (scalar, _) = cx.types.elements(cx[vector].ty).expect("a vector has components");
        index(address_as(space, scalar, (vector,)), at).build(cx)
    })
}
