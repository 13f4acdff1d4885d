//! The mask that a fragment function returns: the shader's own, and GL's coverage state.
//!
//! Returning one also makes Apple's GPUs run the helper lanes that derivatives need. Others may turn
//! off alpha-to-coverage for it, so the function can do that too.

use bevel_ast::{
    Attribute, BinaryOp, Binding, BuiltinAttribute, ExprId, Gpu, Intrinsic, Name, Storage, TypeId,
    VariableId,
};
use bevel_builtins::BuiltinVariable;

use super::cull_primitives::cull_flags;
use crate::FunctionConstant::{AlphaToCoverage, AppleGpu, SampleCoverage};
use crate::compose::{
    Body, Repeatable, Term, binary, bit_and, conditional, construct, convert, index, less, metal,
    multiply, or, subtract,
};
use crate::plan::Guards;
use crate::{Context, DriverUniform};

/// What else the function returns.
#[derive(Clone, Copy, Default)]
pub struct Company {
    pub has_color: bool,
    pub has_depth: bool,
    /// The alpha of the first colour, if that has floats.
    pub alpha: Option<Repeatable>,
}

pub fn bind(cx: &mut Context, company: Company, prologue: &mut Body, epilogue: &mut Body) {
    let written = cx.builtin(BuiltinVariable::SampleMask);
    let coverage = coverage(cx);
    let own = written.map(|written| {
        prologue.assign(cx, written, construct(cx[written].ty, (-1,)));
        if_multisampled(convert(TypeId::UINT, index(written, 0))).build(cx)
    });
    let masks = [coverage, own, company.alpha.and_then(|alpha| alpha_coverage(cx, alpha))];
    let Some(guard) = presence(cx, company, written.is_some()) else { return };
    cx.needs.writes_sample_mask = guard.is_none();
    let mask = masks.into_iter().flatten().reduce(|all, next| bit_and(all, next).build(cx));
    let mask = mask.unwrap_or_else(|| u32::MAX.build(cx));
    let binding = Binding { attribute: Attribute::Builtin(BuiltinAttribute::SampleMask), guard };
    let member =
        cx.interface_member(Name::generated("sample_mask"), TypeId::UINT, Storage::Output, binding);
    epilogue.assign_if(cx, guard, member, mask);
}

/// Absent if the function never returns a mask, and else the constant that decides, if one does.
fn presence(cx: &mut Context, company: Company, is_written: bool) -> Option<Option<VariableId>> {
    let state = cx.plan.state;
    let keeps_lanes = !cx.modes.early_fragment_tests
        && (cx.derives_computed_values && cx.guards(Guards::KEEP_HELPER_LANES)
            || !cull_flags(cx, Storage::Input).is_empty());
    let is_for_apple = keeps_lanes && cx.plan.target.gpu != Gpu::Other;
    let is_always = is_written
        || state.sample_coverage
        || state.alpha_to_coverage && company.alpha.is_some()
        || keeps_lanes && cx.plan.target.gpu == Gpu::Apple
        // Without a colour there is no alpha, and constants could remove every other member.
        || !company.has_color && (company.has_depth || is_for_apple || state.is_open);
    if is_always {
        return Some(None);
    }
    if !state.is_open {
        return is_for_apple.then(|| Some(cx.function_constant(AppleGpu)));
    }
    let reasons = [
        is_for_apple.then(|| AppleGpu.build(cx)),
        Some(SampleCoverage.is_set().build(cx)),
        company.alpha.map(|_| AlphaToCoverage.is_set().build(cx)),
    ];
    let any = reasons.into_iter().flatten().reduce(|all, next| or(all, next).build(cx))?;
    Some(Some(cx.derived_constant("masks_samples", any)))
}

/// The samples that `glSampleCoverage` and `glSampleMaski` leave, unless they are known to be off.
pub fn coverage(cx: &mut Context) -> Option<ExprId> {
    if cx.plan.state.sample_coverage {
        return Some(if_multisampled(DriverUniform::SampleCoverageMask).build(cx));
    }
    cx.plan.state.is_open.then(|| SampleCoverage.or_else(u32::MAX).build(cx))
}

fn alpha_coverage(cx: &mut Context, alpha: Repeatable) -> Option<ExprId> {
    if cx.plan.state.alpha_to_coverage {
        return Some(if_multisampled(first_samples(alpha, DriverUniform::SampleCount)).build(cx));
    }
    let samples = first_samples(alpha, AlphaToCoverage);
    cx.plan
        .state
        .is_open
        .then(|| conditional(AlphaToCoverage.is_set(), samples, u32::MAX).build(cx))
}

/// The mask with this share of `count` samples, rounded up.
fn first_samples(share: impl Term, count: impl Term) -> impl Term {
    let float = |function, operand| metal(function, TypeId::FLOAT, (operand,));
    let share = metal(Intrinsic::Saturate, TypeId::FLOAT, (convert(TypeId::FLOAT, share),));
    let covered = float(Intrinsic::Ceil, multiply(share, convert(TypeId::FLOAT, count)));
    subtract(binary(BinaryOp::ShiftLeft, 1u32, convert(TypeId::UINT, covered)), 1u32)
}

/// A mask of samples, or all ones without multisampling, where GL ignores it.
fn if_multisampled(mask: impl Term) -> impl Term {
    conditional(less(DriverUniform::SampleCount, 2u32), u32::MAX, mask)
}
