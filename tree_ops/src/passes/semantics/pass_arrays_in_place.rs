//! Passing an array by value copies it into the thread's own memory, even if it is only read.
//!
//! ```text
//! vec4 f(mat4 all[64])     static float4 es_f(thread metal::array<float4x4, 64>& es_all)
//! f(local)                 es_f(es_local)
//! f(bones)                 split_f(uniforms), which reads `uniforms.es_bones`
//! ```
//!
//! A uniform or a constant lies in another address space, and maybe in another layout, so the
//! function is copied for it. An argument that can change during the call is still copied.

use std::rc::Rc;

use bevel_ast::{
    AddressSpace, Contents, Direction, ExprId, ExprKind, Features, FunctionId, NameKind, Storage,
    Usage, VariableId,
};

use crate::analysis::{Effects, Footprint, is_written_operand};
use crate::compose::{Term, Terms, after};
use crate::{Context, Contract, Fact, Visitor};

/// A value with no more scalars than this can stay in registers.
const SMALL: u32 = 16;
/// How many copies of one function read their arguments from fixed places.
const MOST_COPIES: usize = 4;

pub const CONTRACT: Contract = Contract {
    requires: &[Fact::FloatWidths, Fact::TablesHoisted, Fact::AnyOperandOrder],
    // It must see the stores of built-in functions, as GLSL writes them.
    precedes: &[Fact::MetalMeanings, Fact::BuffersLaidOut, Fact::TemporariesDeclared],
    establishes: Fact::ArraysReadInPlace,
};

pub fn run(cx: &mut Context) {
    if !cx.definitions.iter().any(|&function| takes_array(cx, function)) {
        return;
    }
    let mut calls = Calls { effects: cx.effects(), versions: vec![Vec::new(); cx.functions.len()] };
    let mut definitions = Vec::new();
    // Callers come first, so every version of a function is known before its own calls are seen.
    for original in cx.definitions.clone().into_iter().rev() {
        let versions = std::mem::take(&mut calls.versions[original.index()]);
        if !takes_array(cx, original) {
            cx.traverse_function(&mut calls, original);
            definitions.push(original);
        }
        for mut version in versions.into_iter().rev() {
            cx.traverse_function(&mut version.uses, version.function);
            cx.traverse_function(&mut calls, version.function);
            definitions.push(version.function);
        }
    }
    definitions.reverse();
    cx.module.definitions = definitions;
    cx.forget_analyses();
}

fn takes_array(cx: &Context, function: FunctionId) -> bool {
    cx[function].parameters.iter().any(|&parameter| is_read_array(cx, parameter))
}

fn is_read_array(cx: &Context, parameter: VariableId) -> bool {
    let parameter = &cx[parameter];
    parameter.ty.numeric().is_none()
        && matches!(parameter.storage, Storage::Parameter(Direction::In | Direction::ConstIn))
        && !parameter.usage.contains(Usage::WRITTEN)
        && cx.types.contents(parameter.ty).contains(Contents::ARRAY)
        && !cx.types.contents(parameter.ty).intersects(Contents::OPAQUE)
        && cx.types.components(parameter.ty) > SMALL
}

/// A copy of a function.
#[derive(Clone)]
struct Version {
    function: FunctionId,
    /// For each parameter of the original, the place that it stands for if that is fixed.
    places: Vec<Option<ExprId>>,
    uses: Uses,
}

impl Version {
    /// Its array parameters are references, but for those with a fixed place, which it lacks.
    fn new(cx: &mut Context, original: FunctionId, places: Vec<Option<ExprId>>) -> Self {
        let (function, mut uses) = (cx.copy_function(original), Vec::new());
        for (parameter, &place) in
            std::mem::take(&mut cx.module[function].parameters).into_iter().zip(&places)
        {
            if let Some(place) = place {
                uses.push((parameter, place));
                continue;
            }
            cx.module[function].parameters.push(parameter);
            if is_read_array(cx, parameter) {
                cx.module[parameter].storage = Storage::Reference(AddressSpace::Thread);
                uses.push((parameter, parameter.build(cx)));
            }
        }
        if places.iter().any(Option::is_some) {
            // With fewer parameters it could clash with an overload.
            cx.module[function].name =
                cx.unique(cx[original].name.as_kind(NameKind::Split).with_number(None));
        }
        Self { function, places, uses: Uses(uses) }
    }
}

struct Calls {
    effects: Rc<Effects>,
    /// By the index of the original.
    versions: Vec<Vec<Version>>,
}

impl Visitor for Calls {
    const INTEREST: Features = Features::CALLS;

    fn expr(&mut self, cx: &mut Context, id: ExprId) {
        let ExprKind::Call(callee, arguments) = cx[id].kind else { return };
        if !takes_array(cx, callee) || !cx.has_room() {
            return;
        }
        let all = cx[arguments].to_vec();
        let version = self.version_for(cx, callee, &all);
        let (mut steps, mut passed) = (Vec::new(), Vec::new());
        for (at, &argument) in
            all.iter().enumerate().filter(|&(at, _)| version.places[at].is_none())
        {
            let is_copied =
                is_read_array(cx, cx[callee].parameters[at]) && !self.can_be_lent(cx, id, argument);
            passed.push(if is_copied { cx.save(&mut steps, argument).build(cx) } else { argument });
        }
        let call = ExprKind::Call(version.function, passed.build_all(cx));
        let call = cx.module.add_expr(call, cx[id].ty, cx[id].precision, cx.span);
        cx.replace(id, after(steps, call));
    }
}

impl Calls {
    fn version_for(
        &mut self,
        cx: &mut Context,
        callee: FunctionId,
        arguments: &[ExprId],
    ) -> Version {
        let known = &mut self.versions[callee.index()];
        let fixed = |(&parameter, &argument): (&VariableId, &ExprId)| {
            (is_read_array(cx, parameter) && is_fixed(cx, argument)).then_some(argument)
        };
        let mut places: Vec<_> = cx[callee].parameters.iter().zip(arguments).map(fixed).collect();
        let find = |places: &[Option<ExprId>]| {
            known.iter().find(|version| {
                version.places.iter().zip(places).all(|pair| match pair {
                    (&Some(a), &Some(b)) => is_same_place(cx, a, b),
                    (a, b) => a == b,
                })
            })
        };
        if known.len() >= MOST_COPIES && find(&places).is_none() {
            places.fill(None);
        }
        if let Some(version) = find(&places) {
            return version.clone();
        }
        known.push(Version::new(cx, callee, places));
        known[known.len() - 1].clone()
    }

    /// Whether an argument lies in the thread's own memory, and stays as it is until the call returns.
    fn can_be_lent(&self, cx: &Context, call: ExprId, argument: ExprId) -> bool {
        let kind @ ExprKind::Call(callee, arguments) = cx[call].kind else { return false };
        let Some(root) = cx.root_variable(argument) else { return false };
        let is_written_back = |(at, &other): (usize, &ExprId)| {
            is_written_operand(cx, kind, at) && cx.root_variable(other) == Some(root)
        };
        let is_own = matches!(
            cx[root].storage,
            Storage::Local
                | Storage::Global
                | Storage::Parameter(Direction::In | Direction::Out | Direction::InOut)
                | Storage::Reference(AddressSpace::Thread)
        );
        is_own
            && !self.effects.of(callee).footprint.conflicts_with(Footprint::reading(cx, root))
            && !cx[arguments].iter().enumerate().any(is_written_back)
    }
}

/// Whether a place never changes, and any function can name it.
fn is_fixed(cx: &Context, place: ExprId) -> bool {
    match cx[place].kind {
        ExprKind::Variable(id) => {
            matches!(cx[id].storage, Storage::Uniform | Storage::GlobalConstant(_))
        }
        ExprKind::Field(base, _) => is_fixed(cx, base),
        ExprKind::Index(base, at) => {
            matches!(cx[at].kind, ExprKind::Constant(_)) && is_fixed(cx, base)
        }
        _ => false,
    }
}

fn is_same_place(cx: &Context, a: ExprId, b: ExprId) -> bool {
    match (cx[a].kind, cx[b].kind) {
        (ExprKind::Field(a, first), ExprKind::Field(b, second)) => {
            first == second && is_same_place(cx, a, b)
        }
        (ExprKind::Index(a, first), ExprKind::Index(b, second)) => {
            cx.constant_value(first) == cx.constant_value(second) && is_same_place(cx, a, b)
        }
        (a, b) => a == b,
    }
}

/// Each array parameter, with what stands for it.
#[derive(Clone)]
struct Uses(Vec<(VariableId, ExprId)>);

impl Visitor for Uses {
    const INTEREST: Features = Features::ANY;

    fn expr(&mut self, cx: &mut Context, id: ExprId) {
        if let ExprKind::Variable(named) = cx[id].kind
            && let Some(&(_, place)) = self.0.iter().find(|array| array.0 == named)
        {
            let place = cx.copy(place);
            cx.replace(id, place);
        }
    }
}
