//! GLSL copies `out` and `inout` arguments; a C++ reference aliases, and cannot name a swizzle.
//!
//! An argument stays a reference if nothing else can reach its variable during the call.
//!
//! ```text
//! bump(v.xy);      float2 tmp1 = es_v.xy;
//!                  es_bump(tmp1);
//!                  es_v.xy = tmp1;
//! ```

use std::rc::Rc;

use bevel_ast::{Direction, ExprId, ExprKind, Features, Storage, TypeId};
use bevel_builtins::{BuiltinFunction, Scalar};

use crate::analysis::{Effects, Footprint, Footprints, is_written_operand};
use crate::compose::{Term, after, assign, convert, zero};
use crate::{Context, Contract, Fact, Visitor};

pub const CONTRACT: Contract = Contract {
    requires: &[Fact::UniqueNames, Fact::SimpleSwizzles],
    // It converts with GLSL's constructors.
    precedes: &[Fact::RegularConstructors],
    establishes: Fact::OutArgumentsFit,
};

pub fn run(cx: &mut Context) {
    cx.traverse(&mut OutArguments { effects: cx.effects(), footprints: Footprints::default() });
}

struct OutArguments {
    effects: Rc<Effects>,
    footprints: Footprints,
}

impl Visitor for OutArguments {
    const INTEREST: Features = Features::OUT_ARGUMENT;

    fn expr(&mut self, cx: &mut Context, id: ExprId) {
        let kind = cx[id].kind;
        if let ExprKind::Call(_, arguments) | ExprKind::Builtin(_, arguments) = kind
            && cx.own_features(kind, cx[id].ty).contains(Features::OUT_ARGUMENT)
        {
            let arguments = cx[arguments].to_vec();
            let copied = self.needs_copies(cx, kind, &arguments);
            if copied.contains(&true) {
                let has_effects =
                    arguments.iter().any(|&argument| self.effects.may_write(cx, argument));
                call_through_copies(cx, id, &copied, has_effects);
            }
        }
    }
}

impl OutArguments {
    fn needs_copies(&mut self, cx: &Context, call: ExprKind, arguments: &[ExprId]) -> Vec<bool> {
        let mut during_call = match call {
            ExprKind::Call(function, _) => self.effects.of(function).footprint,
            _ => Footprint::default(),
        };
        let mut before_call = Footprint::default();
        arguments
            .iter()
            .for_each(|&argument| before_call |= self.footprints.of(cx, &self.effects, argument));
        let needs_copy = |(position, &argument): (usize, &ExprId)| {
            let Some(root) =
                cx.root_variable(argument).filter(|_| is_written_operand(cx, call, position))
            else {
                return false;
            };
            let in_vector =
                cx[argument].kind.selected_from().is_some_and(|base| cx[base].ty.is_vector());
            let is_aliased = during_call.conflicts_with(Footprint::writing(cx, root))
                || before_call.conflicts_with(Footprint::reading(cx, root));
            during_call |= Footprint::writing(cx, root);
            let converts = parameter_type(cx, call, position) != cx[argument].ty;
            in_vector
                || is_aliased
                || converts
                || matches!(cx[root].storage, Storage::Buffer | Storage::Shared)
        };
        arguments.iter().enumerate().map(needs_copy).collect()
    }
}

/// If evaluating the arguments has effects, all of them are saved, to keep their order.
fn call_through_copies(cx: &mut Context, id: ExprId, copied: &[bool], has_effects: bool) {
    let (kind, ty) = (cx[id].kind, cx[id].ty);
    let (mut steps, mut write_backs, mut next) = (Vec::new(), Vec::new(), 0);
    let call = cx.map_operands(kind, &mut |cx, argument| {
        let position = next;
        next += 1;
        let is_written = is_written_operand(cx, kind, position);
        if is_written && (copied[position] || has_effects) {
            let (place, copied) =
                (cx.pin(&mut steps, argument), parameter_type(cx, kind, position));
            let start = if is_read_too(cx, kind, position) {
                convert(copied, place).build(cx)
            } else {
                zero(copied).build(cx)
            };
            let copy = cx.save(&mut steps, start);
            write_backs.push(assign(place, convert(cx[argument].ty, copy)).build(cx));
            copy.build(cx)
        } else if has_effects && cx.constant_id(argument).is_none() {
            cx.save(&mut steps, argument).build(cx)
        } else {
            argument
        }
    });
    let call = cx.module.add_expr(call, ty, cx[id].precision, cx.span);
    let result = if ty == TypeId::VOID || cx.parent().is_none() && cx.is_value_unused(id) {
        steps.push(call);
        zero(TypeId::VOID).build(cx)
    } else {
        cx.save(&mut steps, call).build(cx)
    };
    steps.append(&mut write_backs);
    cx.replace(id, after(steps, result));
}

fn is_read_too(cx: &Context, call: ExprKind, position: usize) -> bool {
    matches!(call, ExprKind::Call(function, _)
        if cx[cx[function].parameters[position]].storage == Storage::Parameter(Direction::InOut))
}

/// What the callee writes. An implicit conversion, or `half`, can make the argument differ from it.
fn parameter_type(cx: &Context, call: ExprKind, position: usize) -> TypeId {
    let (function, arguments) = match call {
        ExprKind::Call(function, _) => return cx[cx[function].parameters[position]].ty,
        ExprKind::Builtin(function, arguments) => (function, &cx[arguments]),
        _ => unreachable!("only calls have parameters"),
    };
    let first = cx[arguments[0]].ty;
    let texel = first.sampler().map(|s| s.texel).or(first.image().map(|image| image.texel));
    match texel {
        Some(texel) => cx[arguments[position]].ty.with_scalar(texel),
        None if function == BuiltinFunction::Frexp => first.with_scalar(Scalar::Int),
        None => first,
    }
}
