//! On request, computes `mediump` and `lowp` floats in `half`, which Metal never converts to unasked.
//!
//! An operation takes the highest precision of its operands, or else that of what consumes it.
//! Scalars, vectors and matrices that belong to the shader alone are stored in `half`. Arrays,
//! structs, buffers and stage interfaces keep their types, and are converted where they are used.
//!
//! ```text
//! mediump vec3 c = tint * 0.5;       half3 es_c = half3(es_tint) * 0.5h;
//! gl_FragColor = vec4(c, 1.0);       gl_FragColor = float4(float3(es_c), 1.0f);
//! ```

use bevel_ast::{
    BinaryOp, ExprId, ExprKind, Features, FunctionId, List, Node, StmtId, StmtKind, Storage, TypeId,
};
use bevel_builtins::{BuiltinFunction as F, BuiltinVariable, Precision, Scalar};

use crate::build::{Term, Terms, after, assign, binary, cast};
use crate::{Context, Visitor};

/// The magnitudes that `half` holds with all of its digits.
const NORMAL_RANGE: std::ops::RangeInclusive<f32> = 1.0 / 16384.0..=65504.0;

pub fn run(cx: &mut Context) {
    if cx.config.half_precision {
        let is_counter = find_counters(cx);
        narrow_declarations(cx, &is_counter);
        let needs_float = vec![false; cx.exprs.len()];
        cx.traverse(&mut Half { is_counter, needs_float, result: Scalar::Float });
    }
}

/// A counter in `half` would stop at 2048, and its loop never end.
fn find_counters(cx: &Context) -> Vec<bool> {
    let mut is_counter = vec![false; cx.variables.len()];
    for (_, statement) in cx.stmts.iter() {
        if let StmtKind::For { step: Some(step), .. } = statement.kind {
            mark_targets(cx, step, &mut is_counter);
        }
    }
    is_counter
}

fn narrow_declarations(cx: &mut Context, is_counter: &[bool]) {
    for id in cx.variables.ids().filter(|id| !is_counter[id.index()]) {
        let variable = &mut cx.module[id];
        if matches!(variable.storage, Storage::Local | Storage::Parameter(_) | Storage::Global) {
            variable.ty = narrowed(variable.ty, variable.precision);
        }
    }
    for id in cx.functions.ids() {
        cx.module[id].result = narrowed(cx[id].result, cx[id].precision);
    }
}

fn mark_targets(cx: &Context, step: ExprId, marks: &mut [bool]) {
    match cx[step].kind {
        ExprKind::Sequence(steps) => cx[steps].iter().for_each(|&one| mark_targets(cx, one, marks)),
        ExprKind::Step(_, target) | ExprKind::Assign(_, target, _) => {
            cx.root_variable(target).into_iter().for_each(|id| marks[id.index()] = true);
        }
        _ => {}
    }
}

fn narrowed(ty: TypeId, precision: Precision) -> TypeId {
    if matches!(precision, Precision::Low | Precision::Medium) {
        retyped(ty, Scalar::Half)
    } else {
        ty
    }
}

fn is_float(ty: TypeId) -> bool {
    ty.scalar().is_some_and(Scalar::is_float)
}

/// `ty` with its floats as `width`. Other types stay as they are.
fn retyped(ty: TypeId, width: Scalar) -> TypeId {
    if is_float(ty) { ty.with_scalar(width) } else { ty }
}

/// `Half` or `Float`: what a value should be to go into a place of this type.
fn width_of(ty: TypeId) -> Scalar {
    ty.scalar().filter(|scalar| scalar.is_float()).unwrap_or(Scalar::Float)
}

struct Half {
    /// By variable: whether the step of a `for` loop changes it.
    is_counter: Vec<bool>,
    /// By node: whether it is computed from a value that `half` would ruin.
    needs_float: Vec<bool>,
    /// The width of the function's result.
    result: Scalar,
}

impl Visitor for Half {
    const INTEREST: Features = Features::ANY;

    fn enter_function(&mut self, cx: &mut Context, id: FunctionId) {
        self.result = width_of(cx[id].result);
    }

    fn expr(&mut self, cx: &mut Context, id: ExprId) {
        if !is_float(cx[id].ty) {
            return;
        }
        let is_ruined =
            |&bits: &u32| bits << 1 != 0 && !NORMAL_RANGE.contains(&f32::from_bits(bits).abs());
        let mut needs_float = cx.constant_value(id).is_some_and(|bits| bits.iter().any(is_ruined));
        match cx[id].kind {
            // ES 1.00 calls it `mediump`, but pixel centres past 1024 need more.
            ExprKind::Variable(id) if cx[id].builtin == Some(BuiltinVariable::FragCoord) => {
                needs_float = true;
            }
            ExprKind::Variable(id) => needs_float |= self.is_counter[id.index()],
            ExprKind::Call(..) | ExprKind::Assign(..) => {}
            ExprKind::Builtin(function, _) if !has_half_form(function) => {}
            kind => cx.for_each_operand(kind, |id| needs_float |= self.needs_float[id.index()]),
        }
        self.needs_float[id.index()] = needs_float;
    }

    fn stmt(&mut self, cx: &mut Context, id: StmtId) {
        let (kind, mut values) = (cx[id].kind, Vec::new());
        cx.for_each_child(kind, |child| {
            if let Node::Expr(value) = child {
                values.push(value);
            }
        });
        for value in values {
            let rebuilt = match kind {
                StmtKind::Declare(local, _) => self.exactly(cx, value, width_of(cx[local].ty)),
                StmtKind::Return(_) => self.exactly(cx, value, self.result),
                _ => self.rebuild(cx, value, Scalar::Float),
            };
            cx.replace(value, rebuilt);
        }
    }
}

impl Half {
    /// `id` anew, and converted if it has floats of the other width.
    fn exactly(&self, cx: &mut Context, id: ExprId, width: Scalar) -> ExprId {
        let value = self.rebuild(cx, id, width);
        if is_float(cx[value].ty) { cx.build(cast(width, value)) } else { value }
    }

    /// `id` anew, for a consumer that works in `wanted`.
    fn rebuild(&self, cx: &mut Context, id: ExprId, wanted: Scalar) -> ExprId {
        let old = cx[id];
        // What only moves values about does so in the width that they are needed in.
        let moved = if is_float(old.ty) { wanted } else { Scalar::Float };
        let (kind, width) = match old.kind {
            ExprKind::Constant(_) => (old.kind, moved),
            ExprKind::Variable(variable) => (old.kind, width_of(cx[variable].ty)),
            ExprKind::Construct(_) if old.ty.numeric().is_some() => {
                (cx.map_operands(old.kind, &mut |cx, part| self.rebuild(cx, part, moved)), moved)
            }
            ExprKind::Construct(_) | ExprKind::Conditional(..) => {
                (self.operands_in(cx, old.kind, moved), moved)
            }
            ExprKind::Binary(_, left, right) => {
                let width = self.operation_width(cx, &[left, right], moved);
                (self.operands_in(cx, old.kind, width), width)
            }
            ExprKind::Assign(op, target, value) => return self.assignment(cx, op, target, value),
            ExprKind::Call(function, arguments) => {
                let arguments = self.arguments(cx, function, arguments);
                (ExprKind::Call(function, arguments), width_of(cx[function].result))
            }
            ExprKind::Builtin(function, arguments) => self.builtin(cx, function, arguments, moved),
            kind => self.following_operand(cx, kind, moved),
        };
        cx.module.add_expr(kind, retyped(old.ty, width), old.precision, old.span)
    }

    /// A selection, sign, step or comma, which has the width of the operand that gives its value.
    fn following_operand(
        &self,
        cx: &mut Context,
        kind: ExprKind,
        wanted: Scalar,
    ) -> (ExprKind, Scalar) {
        let mut width = None;
        let kind = cx.map_operands(kind, &mut |cx, operand| {
            let operand = self.rebuild(cx, operand, wanted);
            if width.is_none() || matches!(kind, ExprKind::Sequence(_)) {
                width = Some(width_of(cx[operand].ty));
            }
            operand
        });
        (kind, width.unwrap_or(Scalar::Float))
    }

    fn operands_in(&self, cx: &mut Context, kind: ExprKind, width: Scalar) -> ExprKind {
        cx.map_operands(kind, &mut |cx, operand| self.exactly(cx, operand, width))
    }

    fn operation_width(&self, cx: &Context, operands: &[ExprId], consumer: Scalar) -> Scalar {
        match operands.iter().map(|&id| cx[id].precision).max().unwrap_or_default() {
            _ if operands.iter().any(|id| self.needs_float[id.index()]) => Scalar::Float,
            Precision::None => consumer,
            Precision::Low | Precision::Medium => Scalar::Half,
            Precision::High => Scalar::Float,
        }
    }

    fn assignment(
        &self,
        cx: &mut Context,
        op: Option<BinaryOp>,
        target: ExprId,
        value: ExprId,
    ) -> ExprId {
        let place = self.rebuild(cx, target, Scalar::Float);
        let (ty, stored) = (cx[place].ty, width_of(cx[place].ty));
        let width = self.operation_width(cx, &[target, value], stored);
        let Some(op) = op.filter(|_| stored == Scalar::Half && width == Scalar::Float) else {
            let kind = ExprKind::Assign(op, place, self.exactly(cx, value, stored));
            return cx.module.add_expr(kind, ty, cx[target].precision, cx.span);
        };
        // The operand has more precision than the target, so only the result may be narrowed.
        let mut steps = Vec::new();
        let (place, mut value) = (cx.pin(&mut steps, place), self.exactly(cx, value, width));
        if cx[value].features.intersects(Features::EFFECTS) {
            // The target is read after the operand has had its effects.
            value = cx.save(&mut steps, value).build(cx);
        }
        after(steps, assign(place, cast(stored, binary(op, cast(width, place), value)))).build(cx)
    }

    /// An `out` argument keeps its type, and is converted when it is copied.
    fn arguments(&self, cx: &mut Context, function: FunctionId, all: List<ExprId>) -> List<ExprId> {
        let argument = |position: usize| {
            let (argument, parameter) = (cx[all][position], &cx[cx[function].parameters[position]]);
            match (parameter.storage.is_written_back(), width_of(parameter.ty)) {
                (true, width) => self.rebuild(cx, argument, width),
                (false, width) => self.exactly(cx, argument, width),
            }
        };
        (0..all.len()).map(argument).collect::<Vec<_>>().build_all(cx)
    }

    fn builtin(
        &self,
        cx: &mut Context,
        function: F,
        all: List<ExprId>,
        consumer: Scalar,
    ) -> (ExprKind, Scalar) {
        let width = match has_half_form(function) {
            true => self.operation_width(cx, &cx[all], consumer),
            false => Scalar::Float,
        };
        let argument = |position: usize| match function.out_parameters(all.len()) & 1 << position {
            0 => self.exactly(cx, cx[all][position], width),
            _ => self.rebuild(cx, cx[all][position], width),
        };
        let arguments = (0..all.len()).map(argument).collect::<Vec<_>>().build_all(cx);
        (ExprKind::Builtin(function, arguments), width)
    }
}

/// The rest depend on the bits of a `float`, work on resources, or overflow on the way.
#[rustfmt::skip]
fn has_half_form(function: F) -> bool {
    matches!(function,
        F::Radians | F::Degrees | F::Sin | F::Cos | F::Tan | F::Asin | F::Acos | F::Atan
        | F::Sinh | F::Cosh | F::Tanh | F::Asinh | F::Acosh | F::Atanh
        | F::Pow | F::Exp | F::Log | F::Exp2 | F::Log2 | F::Sqrt | F::InverseSqrt
        | F::Abs | F::Sign | F::Floor | F::Trunc | F::Round | F::RoundEven | F::Ceil | F::Fract
        | F::Modf | F::Min | F::Max | F::Clamp | F::Mix | F::Step | F::SmoothStep
        | F::IsNan | F::IsInf | F::Fma
        | F::Dot | F::Cross | F::FaceForward | F::Reflect | F::Refract
        | F::MatrixCompMult | F::OuterProduct | F::Transpose | F::Determinant
        | F::LessThan | F::LessThanEqual | F::GreaterThan | F::GreaterThanEqual
        | F::Equal | F::NotEqual | F::Dfdx | F::Dfdy | F::Fwidth
    )
}
