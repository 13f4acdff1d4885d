//! Hands the fragment stage's outputs to Metal, which wants four components for each attachment,
//! and no depth unless there is a depth attachment.
//!
//! ```text
//! out vec2 c[2];       out.part0_c = float4(es_c[0], 0.0f, 1.0f);
//!                      out.part1_c = float4(es_c[1], 0.0f, 1.0f);
//! ```

use bevel_ast::{
    Attribute, Binding, ExprId, Features, Intrinsic, Name, NameKind, Node, Span, StmtKind, Storage,
    TypeId, Usage, VariableId, Walk,
};
use bevel_builtins::{BuiltinVariable, Extension, Stage};

use super::compute_builtin_inputs::last_color;
use super::sample_mask::{self, Company};
use super::{advanced_blend, four_of, rows, widened};
use crate::compose::{Body, Repeatable, Term, component, leading, metal};
use crate::{ColorOutput, Context, Contract, Fact, FunctionConstant};

pub const CONTRACT: Contract = Contract {
    requires: &[Fact::EntryPointMade],
    precedes: &[],
    establishes: Fact::FragmentOutputsBound,
};

pub fn run(cx: &mut Context) {
    match cx.stage {
        Stage::Fragment => bind_outputs(cx),
        Stage::Vertex
        | Stage::TessControl
        | Stage::TessEvaluation
        | Stage::Geometry
        | Stage::Compute => {}
    }
}

fn bind_outputs(cx: &mut Context) {
    use BuiltinVariable as B;
    let mut ends = Ends::default();
    for output in
        cx.globals_where(|global| matches!(global.storage, Storage::Output | Storage::InOut))
    {
        cx.span = cx[output].span;
        let layout = cx[output].qualifiers.layout;
        match cx[output].builtin {
            None => ends.colors(
                cx,
                output,
                layout.location.unwrap_or(0),
                layout.index.filter(|&index| index > 0),
            ),
            Some(B::FragColor) => {
                ends.colors(cx, output, 0, None);
                ends.broadcast(cx, output);
            }
            Some(B::FragData) => ends.colors(cx, output, 0, None),
            Some(B::SecondaryFragColor | B::SecondaryFragData) => {
                ends.colors(cx, output, 0, Some(1))
            }
            // With early tests GL ignores the depth that a shader writes.
            Some(B::FragDepth)
                if !cx.modes.early_fragment_tests && cx.effects().is_written(output) =>
            {
                ends.depth(cx, output)
            }
            Some(_) => {}
        }
    }
    cx.span = Span::NONE;
    let company = Company {
        has_color: !cx.needs.color_outputs.is_empty(),
        has_depth: cx.needs.writes_depth,
        alpha: ends.alpha,
    };
    sample_mask::bind(cx, company, &mut ends.prologue, &mut ends.epilogue);
    cx.needs.blend_equations = cx.modes.blend_equations;
    cx.needs.discards = has_discard(cx);
    cx.extend_entry(&ends.prologue.statements, &ends.epilogue.statements);
}

/// Dual-source blending has one attachment, in GL as in Metal.
fn is_dual_source(cx: &Context) -> bool {
    let secondary = [BuiltinVariable::SecondaryFragColor, BuiltinVariable::SecondaryFragData];
    secondary.into_iter().any(|output| cx.builtin(output).is_some())
}

/// The feature bits still have the discards of dead code.
fn has_discard(cx: &Context) -> bool {
    let mut walk = Walk::default();
    cx.features().contains(Features::DISCARD)
        && cx.definitions.iter().any(|&function| {
            walk.start(cx, Node::Stmt(cx.body(function)), Features::DISCARD);
            std::iter::from_fn(|| walk.next(cx))
                .any(|node| matches!(node, Node::Stmt(id) if cx[id].kind == StmtKind::Discard))
        })
}

#[derive(Default)]
struct Ends {
    prologue: Body,
    epilogue: Body,
    alpha: Option<Repeatable>,
}

/// Where a colour goes.
#[derive(Clone, Copy)]
struct Slot {
    location: u32,
    index: Option<u32>,
}

impl Ends {
    fn colors(&mut self, cx: &mut Context, output: VariableId, first: u32, index: Option<u32>) {
        let is_dual_data =
            cx[output].builtin == Some(BuiltinVariable::FragData) && is_dual_source(cx);
        let attachments = if is_dual_data { first..first + 1 } else { first..u32::MAX };
        for (location, leaf) in attachments.zip(cx.leaves(output)) {
            let (ty, slot) = (cx[leaf].ty, Slot { location, index });
            if (location, index, rows(ty)) == (0, None, 4) && !ty.is_integer() {
                self.alpha = Some(Repeatable(component(Repeatable(leaf), 3).build(cx)));
            }
            let Some(binding) = binding(cx, output, slot) else { continue };
            if cx[output].storage == Storage::InOut {
                let color = last_color(cx, location, four_of(ty));
                self.prologue.assign(cx, Repeatable(leaf), leading(color, rows(ty)));
            }
            let is_blended = (location, index, four_of(ty)) == (0, None, TypeId::VEC4)
                && !cx.modes.blend_equations.is_empty();
            if ty == cx[output].ty && rows(ty) == 4 && binding.guard.is_none() && !is_blended {
                cx.module[output].binding = Some(binding);
                continue;
            }
            let name = match cx[output].name {
                name if name.source.is_some() => {
                    name.as_kind(NameKind::Part).numbered(location - first)
                }
                name => name.numbered(location),
            };
            let value = widened(cx, leaf);
            let value = if is_blended { advanced_blend::blended(cx, value) } else { value };
            self.give(cx, name, binding, value);
        }
    }

    /// With `EXT_draw_buffers`, `gl_FragColor` goes to every attachment.
    fn broadcast(&mut self, cx: &mut Context, color: VariableId) {
        if cx.extensions.contains(Extension::ExtDrawBuffers) && !is_dual_source(cx) {
            for location in 1..cx.function.draw_buffers {
                if let Some(binding) = binding(cx, color, Slot { location, index: None }) {
                    let value = color.build(cx);
                    self.give(cx, cx[color].name.numbered(location), binding, value);
                }
            }
        }
    }

    fn depth(&mut self, cx: &mut Context, depth: VariableId) {
        cx.needs.writes_depth = true;
        let guard = Some(cx.function_constant(FunctionConstant::HasDepthAttachment));
        let binding = Binding { attribute: Attribute::Depth(cx.modes.depth), guard };
        let value = metal(Intrinsic::Saturate, TypeId::FLOAT, (depth,)).build(cx);
        self.give(cx, Name::generated("depth"), binding, value);
    }

    fn give(&mut self, cx: &mut Context, name: Name, binding: Binding, value: ExprId) {
        let member = cx.interface_member(name, cx[value].ty, Storage::Output, binding);
        self.epilogue.assign_if(cx, binding.guard, member, value);
    }
}

/// Reports a colour and gives its binding, unless its draw buffer is known to be off.
fn binding(
    cx: &mut Context,
    output: VariableId,
    Slot { location, index }: Slot,
) -> Option<Binding> {
    if cx.plan.state.outputs_off >> location & 1 == 1
        || cx.function.resources.has_plane_at(location)
    {
        return None;
    }
    let scalar = cx.types.innermost(cx[output].ty).scalar().expect("an output is numeric");
    let is_used = cx[output].usage.contains(Usage::REFERENCED);
    cx.needs.color_outputs.push(ColorOutput {
        location,
        index: index.unwrap_or(0),
        scalar,
        is_used,
    });
    let guard = cx.plan.state.is_open.then(|| {
        let name = Name::generated("has_color").numbered(location);
        cx.derived_constant(name, FunctionConstant::OutputsOff.lacks_bit(location))
    });
    Some(Binding { attribute: Attribute::Color { location, index }, guard })
}
