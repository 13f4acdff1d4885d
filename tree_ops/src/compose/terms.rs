//! Expressions to be built.

use bevel_ast::{
    AddressSpace, BinaryOp, ExprId, ExprKind, FunctionId, Intrinsic, LibraryType, List, MetalType,
    Swizzle, TypeId, TypeRule, UnaryOp, VariableId,
};
use bevel_builtins::{BuiltinFunction, Numeric, Precision, Scalar};

use crate::plan::RenderTarget;
use crate::{Context, DriverUniform};

/// Something that can become an expression.
pub trait Term {
    fn build(self, cx: &mut Context) -> ExprId;
}

impl Term for ExprId {
    fn build(self, _: &mut Context) -> ExprId {
        self
    }
}

impl Term for VariableId {
    fn build(self, cx: &mut Context) -> ExprId {
        cx.node_of_known_kind(ExprKind::Variable(self), cx[self].ty)
    }
}

impl Term for DriverUniform {
    fn build(self, cx: &mut Context) -> ExprId {
        cx.driver_uniform(self).build(cx)
    }
}

impl Term for f32 {
    fn build(self, cx: &mut Context) -> ExprId {
        cx.constant_node(TypeId::FLOAT, &[self.to_bits()])
    }
}

impl Term for i32 {
    fn build(self, cx: &mut Context) -> ExprId {
        cx.constant_node(TypeId::INT, &[self.cast_unsigned()])
    }
}

impl Term for u32 {
    fn build(self, cx: &mut Context) -> ExprId {
        cx.constant_node(TypeId::UINT, &[self])
    }
}

impl Term for bool {
    fn build(self, cx: &mut Context) -> ExprId {
        cx.constant_node(TypeId::BOOL, &[self.into()])
    }
}

struct Deferred<F>(F);

impl<F: FnOnce(&mut Context) -> ExprId> Term for Deferred<F> {
    fn build(self, cx: &mut Context) -> ExprId {
        self.0(cx)
    }
}

/// A term that runs `build` when its turn comes.
pub fn term(build: impl FnOnce(&mut Context) -> ExprId) -> impl Term {
    Deferred(build)
}

/// A list of operands: a tuple of terms, or expressions that are already built.
pub trait Terms {
    fn build_all(self, cx: &mut Context) -> List<ExprId>;
}

impl Terms for List<ExprId> {
    fn build_all(self, _: &mut Context) -> List<ExprId> {
        self
    }
}

impl Terms for &[ExprId] {
    fn build_all(self, cx: &mut Context) -> List<ExprId> {
        // These are too short to be worth a call to `memcpy`.
        let (start, lists) = (cx.expr_lists.len(), &mut cx.module.expr_lists);
        self.iter().for_each(|&operand| _ = lists.add(operand));
        lists.list_since(start)
    }
}

impl Terms for Vec<ExprId> {
    fn build_all(self, cx: &mut Context) -> List<ExprId> {
        self.as_slice().build_all(cx)
    }
}

macro_rules! tuples {
    ($(($($name:ident $at:tt),*))*) => {$(
        impl<$($name: Term),*> Terms for ($($name,)*) {
            fn build_all(self, cx: &mut Context) -> List<ExprId> {
                [$(self.$at.build(cx)),*].as_slice().build_all(cx)
            }
        }
    )*};
}

tuples!(() (A 0) (A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3) (A 0, B 1, C 2, D 3, E 4));

impl Context<'_> {
    pub fn build(&mut self, term: impl Term) -> ExprId {
        term.build(self)
    }

    pub fn node(&mut self, kind: ExprKind, ty: TypeId) -> ExprId {
        self.module.add_expr(kind, ty, Precision::None, self.span)
    }

    /// As [`Self::node`], with only the code that one kind needs. It is for the most frequent.
    #[inline(always)]
    fn node_of_known_kind(&mut self, kind: ExprKind, ty: TypeId) -> ExprId {
        let expr = self.make_expr(kind, ty, Precision::None, self.span);
        self.module.exprs.add(expr)
    }

    pub fn constant_node(&mut self, ty: TypeId, scalars: &[u32]) -> ExprId {
        let value = self.module.add_constant(scalars);
        self.node_of_known_kind(ExprKind::Constant(value), ty)
    }

    fn metal_node(&mut self, callee: Intrinsic, ty: TypeId, operands: List<ExprId>) -> ExprId {
        self.require_any(callee.row().needs);
        self.node_of_known_kind(ExprKind::Metal(callee, operands), ty)
    }

    pub fn library_type(&mut self, ty: LibraryType) -> TypeId {
        self.require_any(ty.needs());
        self.module.types.metal(MetalType::Library(ty))
    }

    fn binary_node(&mut self, op: BinaryOp, left: ExprId, right: ExprId) -> ExprId {
        self.node(ExprKind::Binary(op, left, right), self.binary_type(op, left, right))
    }

    /// The type of `left op right`, for operands that Metal takes as they are.
    fn binary_type(&self, op: BinaryOp, left: ExprId, right: ExprId) -> TypeId {
        let (left, right) = (self[left].ty, self[right].ty);
        let (Some(a), Some(b)) = (left.numeric(), right.numeric()) else { return left };
        let shape = match op {
            _ if a.is_scalar() => b.with_scalar(a.scalar),
            BinaryOp::Multiply if a.is_matrix() && !b.is_scalar() => Numeric { rows: a.rows, ..b },
            BinaryOp::Multiply if b.is_matrix() => Numeric::vector(a.scalar, b.columns),
            _ => a,
        };
        TypeId::of(if op.is_comparison() { shape.with_scalar(Scalar::Bool) } else { shape })
    }

    fn converted(&mut self, ty: TypeId, value: ExprId) -> ExprId {
        let from = self[value].ty;
        if from == ty {
            return value;
        }
        if let (ExprKind::Constant(id), Some(to)) = (self[value].kind, ty.numeric()) {
            let bits = self.constant(id, from);
            let same_bits = from.scalar() == Some(to.scalar)
                || from.is_integer() && ty.is_integer() && bits.iter().all(|&b| b < 1 << 31);
            if same_bits && !to.is_matrix() {
                let scalars: [u32; 4] = std::array::from_fn(|at| bits[at % bits.len()]);
                return self.constant_node(ty, &scalars[..to.rows.into()]);
            }
        }
        let value = match ty.scalar() {
            Some(scalar) if from.is_scalar() && !ty.is_scalar() => {
                self.converted(TypeId::vector(scalar, 1), value)
            }
            _ => value,
        };
        let operands = (value,).build_all(self);
        self.node(ExprKind::Construct(operands), ty)
    }
}

pub fn unary(op: UnaryOp, operand: impl Term) -> impl Term {
    term(move |cx| {
        let operand = operand.build(cx);
        cx.node(ExprKind::Unary(op, operand), cx[operand].ty)
    })
}

pub fn negate(operand: impl Term) -> impl Term {
    unary(UnaryOp::Negate, operand)
}

pub fn not(operand: impl Term) -> impl Term {
    unary(UnaryOp::Not, operand)
}

/// Metal's operator: a comparison of vectors gives a vector.
pub fn binary(op: BinaryOp, left: impl Term, right: impl Term) -> impl Term {
    term(move |cx| {
        let (left, right) = (left.build(cx), right.build(cx));
        cx.binary_node(op, left, right)
    })
}

macro_rules! operators {
    ($($name:ident $op:ident)*) => {$(
        pub fn $name(left: impl Term, right: impl Term) -> impl Term {
            binary(BinaryOp::$op, left, right)
        }
    )*};
}

operators! {
    add Add  subtract Subtract  multiply Multiply  divide Divide
    less Less  equal Equal  not_equal NotEqual  and And  or Or  bit_and BitAnd
}

pub fn assign(target: impl Term, value: impl Term) -> impl Term {
    assignment(None, target, value)
}

/// `target op= value`.
pub fn update(op: BinaryOp, target: impl Term, value: impl Term) -> impl Term {
    assignment(Some(op), target, value)
}

pub fn assignment(op: Option<BinaryOp>, target: impl Term, value: impl Term) -> impl Term {
    term(move |cx| {
        let (target, value) = (target.build(cx), value.build(cx));
        cx.node(ExprKind::Assign(op, target, value), cx[target].ty)
    })
}

pub fn conditional(condition: impl Term, then: impl Term, otherwise: impl Term) -> impl Term {
    term(move |cx| {
        let (condition, then) = (condition.build(cx), then.build(cx));
        let kind = ExprKind::Conditional(condition, then, otherwise.build(cx));
        cx.node(kind, cx[then].ty)
    })
}

/// Evaluates `steps`, if there are any, and then `value`.
pub fn after(mut steps: Vec<ExprId>, value: impl Term) -> impl Term {
    term(move |cx| {
        let value = value.build(cx);
        if steps.is_empty() {
            return value;
        }
        steps.push(value);
        let list = steps.build_all(cx);
        cx.node(ExprKind::Sequence(list), cx[value].ty)
    })
}

/// Declares a [temporary](Context::temporary) and sets it, as one of the steps of [`after`].
pub fn bind(temporary: VariableId, value: impl Term) -> impl Term {
    term(move |cx| {
        let kind = ExprKind::Bind(temporary, value.build(cx));
        cx.node(kind, TypeId::VOID)
    })
}

pub fn index(base: impl Term, index: impl Term) -> impl Term {
    term(move |cx| {
        let (base, index) = (base.build(cx), index.build(cx));
        let (element, _) = cx.types.elements(cx[base].ty).expect("the base has elements");
        cx.node(ExprKind::Index(base, index), element)
    })
}

pub fn field(base: impl Term, number: u32) -> impl Term {
    term(move |cx| {
        let base = base.build(cx);
        let definition = cx.types.as_struct(cx[base].ty).expect("the base is a struct");
        cx.node(ExprKind::Field(base, number), definition.fields[number as usize].ty)
    })
}

/// Merges with a swizzle that was built for it, and leaves out one that selects everything.
pub fn swizzle(base: impl Term, selection: Swizzle) -> impl Term {
    term(move |cx| {
        let built = cx.exprs.len();
        let (mut base, mut selection) = (base.build(cx), selection);
        if let ExprKind::Swizzle(inner, first) = cx[base].kind
            && base.index() >= built
        {
            (base, selection) = (inner, first.then(selection));
        }
        let vector = cx[base].ty.numeric().expect("the base is a vector");
        if selection.components() == Swizzle::range(0, vector.rows).components() {
            return base;
        }
        let ty = TypeId::vector(vector.scalar, selection.components().len() as u8);
        cx.node(ExprKind::Swizzle(base, selection), ty)
    })
}

pub fn component(base: impl Term, at: u8) -> impl Term {
    swizzle(base, Swizzle::range(at, 1))
}

/// The first `count` components.
pub fn leading(base: impl Term, count: u8) -> impl Term {
    swizzle(base, Swizzle::range(0, count))
}

/// A constructor whose operands Metal takes as they are.
pub fn construct(ty: TypeId, operands: impl Terms) -> impl Term {
    term(move |cx| {
        let operands = operands.build_all(cx);
        cx.node(ExprKind::Construct(operands), ty)
    })
}

pub fn zero(ty: TypeId) -> impl Term {
    term(move |cx| match ty.numeric() {
        Some(vector) if !vector.is_matrix() => cx.constant_node(ty, &[0; 4][..vector.rows.into()]),
        _ => construct(ty, ()).build(cx),
    })
}

/// Zero in its shortest spelling, for an initializer.
pub fn blank(ty: TypeId) -> impl Term {
    term(move |cx| if ty.is_scalar() { zero(ty).build(cx) } else { construct(ty, ()).build(cx) })
}

/// Converts a value of the same shape, or spreads a scalar. It adds nothing if the type is right.
pub fn convert(ty: TypeId, value: impl Term) -> impl Term {
    term(move |cx| {
        let value = value.build(cx);
        cx.converted(ty, value)
    })
}

/// Converts the components and keeps the shape.
pub fn cast(scalar: Scalar, value: impl Term) -> impl Term {
    term(move |cx| {
        let value = value.build(cx);
        cx.converted(cx[value].ty.with_scalar(scalar), value)
    })
}

pub fn call(function: FunctionId, arguments: impl Terms) -> impl Term {
    term(move |cx| {
        let arguments = arguments.build_all(cx);
        cx.node(ExprKind::Call(function, arguments), cx[function].result)
    })
}

/// A call to a built-in function of GLSL's, which a later pass lowers.
pub fn builtin(function: BuiltinFunction, ty: TypeId, arguments: impl Terms) -> impl Term {
    term(move |cx| {
        let arguments = arguments.build_all(cx);
        cx.node(ExprKind::Builtin(function, arguments), ty)
    })
}

/// A use of one of Metal's functions, methods or members, which is refused if the target lacks it.
pub fn metal(callee: Intrinsic, ty: TypeId, operands: impl Terms) -> impl Term {
    term(move |cx| {
        let operands = operands.build_all(cx);
        cx.metal_node(callee, ty, operands)
    })
}

/// As [`metal`], for what gives a value of one of Metal's own types, such as a `level`.
pub fn library_value(callee: Intrinsic, operands: impl Terms) -> impl Term {
    term(move |cx| {
        let TypeRule::Of(ty) = callee.row().result else {
            panic!("`{}` needs a type", callee.row().spelling)
        };
        metal(callee, cx.library_type(ty), operands).build(cx)
    })
}

pub fn bit_cast(ty: TypeId, value: impl Term) -> impl Term {
    metal(Intrinsic::BitCast, ty, (value,))
}

/// A pointer to `place` as if it held a `target`, and moved on by `offset` of those.
pub fn address_as(space: AddressSpace, target: TypeId, place_and_offset: impl Terms) -> impl Term {
    term(move |cx| {
        let pointer = cx.module.types.metal(MetalType::Pointer(space, target));
        metal(Intrinsic::AddressAs, pointer, place_and_offset).build(cx)
    })
}

pub fn dereference(pointer: impl Term) -> impl Term {
    term(move |cx| {
        let pointer = pointer.build(cx);
        let (target, _) = cx.types.elements(cx[pointer].ty).expect("the operand is a pointer");
        metal(Intrinsic::Dereference, target, (pointer,)).build(cx)
    })
}

/// The factor that turns a vertical distance in Metal's window into one in GL's, applied to `y`.
pub fn flip_window_y(y: impl Term) -> impl Term {
    term(move |cx| match cx.plan.state.render_target {
        RenderTarget::Texture => y.build(cx),
        RenderTarget::Screen => negate(y).build(cx),
        RenderTarget::Any => {
            let y = y.build(cx);
            let scalar = cx[y].ty.scalar().unwrap_or(Scalar::Float);
            multiply(y, cast(scalar, negate(DriverUniform::YFlip))).build(cx)
        }
    })
}
