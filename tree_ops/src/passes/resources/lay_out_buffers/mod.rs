//! Gives uniforms and blocks the bytes that GL gives them, so that a GL buffer binds as it is.
//!
//! Metal has no std140: its `bool` is one byte, its `float3` sixteen, its arrays are dense and its
//! matrices never row-major. So each type has a stored form, and each access converts. Shared
//! variables and constants have one too, where their memory cannot hold a matrix or a boolean.
//!
//! ```text
//! uniform B { vec3 n; bool on; float w[2]; };      packed_float3 es_n; uint es_on; metal::array<float4, 2> es_w;
//! on ? n * w[i] : n                                bool(b.es_on) ? float3(b.es_n) * b.es_w[es_i].x : float3(b.es_n)
//! ```

mod convert;
mod roots;
mod stored;

use bevel_ast::{ExprId, ExprKind, Features, Intrinsic, Length, TypeId, VariableId};
use hashbrown::HashMap;

use self::convert::Place;
pub use self::roots::device_space;
use self::roots::{Block, DEFAULT_UNIFORMS, Root, Tail};
use self::stored::StoredTypes;
use crate::compose::{
    Body, Repeatable, Term, add, after, component, convert, dereference, divide, index, metal,
    multiply, subtract, swizzle,
};
use crate::{Context, Contract, DriverUniform, Fact, Visitor};

pub const CONTRACT: Contract = Contract {
    // A struct that holds samplers is assembled from the default uniforms.
    requires: &[
        Fact::NoFixedLengths,
        Fact::UpdatesExpanded,
        Fact::NoAtomics,
        Fact::HandlesAssembled,
    ],
    precedes: &[],
    establishes: Fact::BuffersLaidOut,
};

pub fn run(cx: &mut Context) {
    let mut types = StoredTypes::default();
    let roots = roots::declare(cx, &mut types);
    if !roots.is_empty() {
        let has_own_feature = |&root: &VariableId| {
            cx.own_features(ExprKind::Variable(root), cx[root].ty)
                .contains(Features::IRREGULAR_UNIFORM)
        };
        let only_uniforms = roots.keys().all(has_own_feature);
        let interest = if only_uniforms { Features::IRREGULAR_UNIFORM } else { Features::GLOBAL };
        let mut buffers = Buffers { types, roots, prologue: Body::default() };
        cx.traverse_only(&mut buffers, interest);
        cx.extend_entry(&buffers.prologue.statements, &[]);
    }
}

struct Buffers {
    types: StoredTypes,
    roots: HashMap<VariableId, Root>,
    prologue: Body,
}

/// What a chain of selections into a buffer comes to.
enum Access {
    Place(Place),
    /// What has no place of its own, such as a column of a row-major matrix.
    Value(ExprId),
}

impl Visitor for Buffers {
    const INTEREST: Features = Features::GLOBAL;

    fn expr(&mut self, cx: &mut Context, id: ExprId) {
        let lowered = match cx[id].kind {
            ExprKind::Assign(_, target, value) if self.is_in_buffer(cx, target) => {
                self.assignment(cx, id, target, value)
            }
            ExprKind::Length(array) => self.length(cx, array),
            _ if cx.is_selected_from(id) || !self.is_in_buffer(cx, id) => return,
            _ => match cx.parent().map(|parent| cx[parent].kind) {
                Some(ExprKind::Length(_)) => return,
                Some(ExprKind::Assign(_, target, _)) if target == id => return,
                Some(ExprKind::Metal(Intrinsic::AddressAs, operands)) if cx[operands][0] == id => {
                    let (Access::Place(Place { expr, .. }) | Access::Value(expr)) =
                        self.locate(cx, id);
                    expr
                }
                _ => self.read(cx, id),
            },
        };
        cx.replace(id, lowered);
    }
}

impl Buffers {
    fn is_in_buffer(&self, cx: &Context, id: ExprId) -> bool {
        cx.root_variable(id).is_some_and(|root| self.roots.contains_key(&root))
    }

    fn read(&mut self, cx: &mut Context, id: ExprId) -> ExprId {
        match self.locate(cx, id) {
            Access::Place(place) => place.load(cx, &self.types),
            Access::Value(value) => value,
        }
    }

    fn locate(&mut self, cx: &mut Context, id: ExprId) -> Access {
        if let Some(place) = self.root(cx, id).or_else(|| self.row_major_component(cx, id)) {
            return Access::Place(place);
        }
        let (kind, ty) = (cx[id].kind, cx[id].ty);
        let base = kind.selected_from().expect("a chain ends at its root");
        let whole = match (self.locate(cx, base), kind) {
            (Access::Value(value), _) => value,
            (Access::Place(place), ExprKind::Field(_, number)) => {
                return Access::Place(place.field(cx, &self.types, number));
            }
            (Access::Place(place), ExprKind::Index(_, at))
                if !(place.ty.is_matrix() && place.is_transposed(cx)) =>
            {
                return Access::Place(place.element(cx, at));
            }
            (Access::Place(place), ExprKind::Swizzle(_, selection)) if place.has_swizzles(cx) => {
                return Access::Place(Place {
                    expr: swizzle(place.expr, selection).build(cx),
                    ty,
                    ..place
                });
            }
            (Access::Place(place), ExprKind::Swizzle(_, selection)) if ty.is_scalar() => {
                return Access::Place(place.element(cx, i32::from(selection.components()[0])));
            }
            (Access::Place(place), _) => place.load(cx, &self.types),
        };
        Access::Value(match kind {
            ExprKind::Index(_, at) => index(whole, at).build(cx),
            ExprKind::Swizzle(_, selection) => swizzle(whole, selection).build(cx),
            _ => unreachable!("only matrices and vectors lack places"),
        })
    }

    /// The place of a uniform, a block, or an element of an array of blocks.
    fn root(&mut self, cx: &mut Context, id: ExprId) -> Option<Place> {
        let (mut variable, mut indices) = (id, Vec::new());
        while let ExprKind::Index(base, at) = cx[variable].kind {
            indices.push((base, at));
            variable = base;
        }
        let ExprKind::Variable(variable) = cx[variable].kind else { return None };
        match self.roots.get_mut(&variable)? {
            &mut Root::Uniform { buffer, whole, number } if indices.is_empty() => {
                let buffer = Place { expr: buffer.build(cx), ty: whole, format: DEFAULT_UNIFORMS };
                Some(buffer.field(cx, &self.types, number))
            }
            &mut Root::Substitute { stored, format } if indices.is_empty() => {
                Some(Place { expr: stored.build(cx), ty: cx[id].ty, format })
            }
            Root::Uniform { .. } | Root::Substitute { .. } => None,
            Root::Block(block) => {
                let expr = match constant_element(cx, &indices) {
                    Some(element) => block.element(cx, element),
                    None => {
                        let table = block.table(cx, cx[variable].name, &mut self.prologue);
                        dereference(index(table, flat_index(cx, &indices))).build(cx)
                    }
                };
                Some(Place { expr, ty: cx[id].ty, format: block.format })
            }
        }
    }

    /// `m[column][row]` of a row-major matrix lies at `[row][column]`.
    fn row_major_component(&mut self, cx: &mut Context, id: ExprId) -> Option<Place> {
        let ExprKind::Index(matrix, column) = cx[cx[id].kind.selected_from()?].kind else {
            return None;
        };
        if !(cx[id].ty.is_scalar() && cx[matrix].ty.is_matrix()) {
            return None;
        }
        let Access::Place(place) = self.locate(cx, matrix) else { return None };
        let row = match cx[id].kind {
            _ if !place.is_transposed(cx) => return None,
            ExprKind::Swizzle(_, selection) => i32::from(selection.components()[0]).build(cx),
            ExprKind::Index(_, row) => row,
            _ => return None,
        };
        Some(place.element(cx, row).element(cx, column))
    }

    fn assignment(
        &mut self,
        cx: &mut Context,
        id: ExprId,
        target: ExprId,
        value: ExprId,
    ) -> ExprId {
        let (mut steps, place) = (Vec::new(), self.locate(cx, target));
        if let Access::Place(place) = place
            && cx.parent().is_none()
            && cx.is_value_unused(id)
        {
            return place.store(cx, &self.types, value);
        }
        let value = cx.save(&mut steps, value);
        if let Access::Place(place) = place {
            let value = value.build(cx);
            steps.push(place.store(cx, &self.types, value));
        } else {
            self.scatter(cx, &mut steps, target, value);
        }
        after(steps, value).build(cx)
    }

    /// Stores a vector whose components are not next to each other.
    fn scatter(
        &mut self,
        cx: &mut Context,
        steps: &mut Vec<ExprId>,
        target: ExprId,
        value: Repeatable,
    ) {
        let target = cx.map_indices(target, &mut |cx, at| match cx.constant_id(at) {
            Some(_) => at,
            None => cx.save(steps, at).build(cx),
        });
        for row in 0..cx[target].ty.numeric().map_or(0, |vector| vector.rows) {
            let part = component(Repeatable(target), row).build(cx);
            if let Access::Place(place) = self.locate(cx, part) {
                let value = component(value, row).build(cx);
                steps.push(place.store(cx, &self.types, value));
            }
        }
    }

    /// A buffer does not know its size, so the driver uniforms tell.
    fn length(&mut self, cx: &mut Context, array: ExprId) -> ExprId {
        let ExprKind::Field(instance, _) = cx[array].kind else {
            unreachable!("an unsized array ends a block")
        };
        let root = cx.root_variable(array).and_then(|root| self.roots.get(&root));
        let Some(&Root::Block(Block { ref slots, tail: Some(Tail { offset, stride }), .. })) = root
        else {
            unreachable!("an unsized array ends a block")
        };
        let (mut indices, mut rest) = (Vec::new(), instance);
        while let ExprKind::Index(base, at) = cx[rest].kind {
            indices.push((base, at));
            rest = base;
        }
        let slot = match constant_element(cx, &indices) {
            Some(element) => slots[element].cast_signed().build(cx),
            None => {
                let ty = cx.module.types.array(TypeId::UINT, Length::Fixed(slots.len() as u32));
                let table = cx.constant_node(ty, slots);
                index(table, flat_index(cx, &indices)).build(cx)
            }
        };
        let mut size = index(DriverUniform::BufferSizes, slot).build(cx);
        if offset > 0 {
            size = subtract(metal(Intrinsic::Max, TypeId::UINT, (size, offset)), offset).build(cx);
        }
        convert(TypeId::INT, divide(size, stride)).build(cx)
    }
}

/// Which block of an array the `(array, index)` pairs choose, if they are constant. The last
/// index comes first.
fn constant_element(cx: &Context, indices: &[(ExprId, ExprId)]) -> Option<usize> {
    indices.iter().rev().try_fold(0, |element, &(array, at)| {
        Some(element * count(cx, array) as usize + cx.constant_value(at)?[0] as usize)
    })
}

fn flat_index(cx: &mut Context, indices: &[(ExprId, ExprId)]) -> ExprId {
    let (&(array, at), outer) = indices.split_first().expect("an index is not constant");
    if outer.is_empty() {
        return at;
    }
    let (outer, count) = (flat_index(cx, outer), count(cx, array));
    add(multiply(convert(TypeId::UINT, outer), count), convert(TypeId::UINT, at)).build(cx)
}

fn count(cx: &Context, array: ExprId) -> u32 {
    match cx.types.as_array(cx[array].ty) {
        Some((_, Length::Fixed(count))) => count,
        _ => 1,
    }
}
