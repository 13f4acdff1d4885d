//! A plane of pixel local storage is a variable while the shader runs, which holds only what its
//! format can. A handle that is passed to a function becomes the number of its plane.
//!
//! ```text
//! pixelLocalLoadANGLE(p)           plane0
//! pixelLocalStoreANGLE(p, c)       store_plane0(c)         // plane0 = rint(clamp(c, 0, 1) * 255) / 255
//! ```

use bevel_ast::{
    Encoding, ExprId, ExprKind, Features, FunctionId, ImageFormat, Name, NameKind, TypeId,
    Variable, VariableId,
};
use bevel_builtins::{BuiltinFunction as F, Scalar};

use crate::compose::{Term, builtin, call, component, construct, divide, equal, multiply, zero};
use crate::{Context, Contract, Fact, Visitor};

pub const CONTRACT: Contract = Contract {
    requires: &[Fact::CodeInFunctions, Fact::FloatWidths],
    // Those must see the planes as the variables that they are.
    precedes: &[Fact::OutArgumentsFit, Fact::AnyOperandOrder],
    establishes: Fact::NoPlaneHandles,
};

pub fn run(cx: &mut Context) {
    if !cx.modes.has_pixel_local_storage {
        return;
    }
    let handles = cx.globals_where(|global| global.ty.pixel_local().is_some());
    let planes: Vec<_> = handles.iter().filter_map(|&handle| Plane::new(cx, handle)).collect();
    cx.module.globals.retain(|id| !handles.contains(id));
    cx.module.globals.extend(planes.iter().map(|plane| plane.value));
    for index in 0..cx.definitions.len() {
        number_parameters(cx, cx.definitions[index]);
    }
    cx.traverse(&mut Planes(planes));
    cx.forget_analyses();
}

fn number_parameters(cx: &mut Context, function: FunctionId) {
    let mut handles = cx[function].parameters.clone();
    handles.retain(|&mut id| cx[id].ty.pixel_local().is_some());
    if !handles.is_empty() {
        // Its new signature could be that of an overload.
        cx.module[function].name = cx.unique(cx[function].name.as_kind(NameKind::Split));
    }
    handles.into_iter().for_each(|handle| cx.module[handle].ty = TypeId::INT);
}

#[derive(Clone, Copy)]
struct Plane {
    handle: VariableId,
    value: VariableId,
    number: u32,
    format: ImageFormat,
}

impl Plane {
    fn new(cx: &mut Context, handle: VariableId) -> Option<Self> {
        let (number, format) = cx[handle].plane()?;
        let name = Name::generated("plane").numbered(number);
        let ty = TypeId::vector(cx[handle].ty.pixel_local()?, 4);
        let value = cx.module.variables.add(Variable { name, ty, ..cx[handle].clone() });
        Some(Self { handle, value, number, format })
    }

    fn store(self, cx: &mut Context) -> FunctionId {
        let (name, ty) = (Name::generated("store_plane").numbered(self.number), cx[self.value].ty);
        cx.helper(name, ([ty; 2], 0), TypeId::VOID, |cx, body| {
            let given = body.parameter(cx, "value", ty);
            let kept = self.as_stored(cx, given);
            body.assign(cx, self.value, kept);
        })
    }

    fn as_stored(self, cx: &mut Context, given: VariableId) -> ExprId {
        let (ty, layout) = (cx[given].ty, self.format.in_plane().expect("the format is checked"));
        if layout.widths.len() == 1 {
            let one = if layout.scalar() == Scalar::Float { 1f32.to_bits() } else { 1 };
            let rest = cx.constant_node(TypeId::vector(layout.scalar(), 3), &[0, 0, one]);
            return construct(ty, (component(given, 0), rest)).build(cx);
        }
        match layout.encoding {
            Encoding::Int => builtin(F::Clamp, ty, (given, -128, 127)).build(cx),
            Encoding::Uint => builtin(F::Min, ty, (given, 255u32)).build(cx),
            Encoding::Unorm | Encoding::Float => {
                let steps = multiply(builtin(F::Clamp, ty, (given, 0.0, 1.0)), 255.0);
                divide(builtin(F::RoundEven, ty, (steps,)), 255.0).build(cx)
            }
        }
    }
}

struct Planes(Vec<Plane>);

impl Planes {
    fn named(&self, kind: ExprKind) -> Option<Plane> {
        self.0.iter().copied().find(|plane| kind == ExprKind::Variable(plane.handle))
    }

    /// The function that loads or stores the plane with a given number. Metal inlines it, and so
    /// drops its tests.
    fn by_number(&self, cx: &mut Context, function: F, ty: TypeId) -> FunctionId {
        let is_load = function == F::PixelLocalLoad;
        let (name, result) =
            if is_load { ("load_any_plane", ty) } else { ("store_any_plane", TypeId::VOID) };
        cx.helper(name, ([ty; 2], 0), result, |cx, body| {
            let number = body.parameter(cx, "number", TypeId::INT);
            let given = (!is_load).then(|| body.parameter(cx, "value", ty));
            for plane in &self.0 {
                if cx[plane.value].ty == ty {
                    body.when(
                        cx,
                        equal(number, plane.number.cast_signed()),
                        |cx, body| match given {
                            Some(given) => {
                                let store = plane.store(cx);
                                body.evaluate(cx, call(store, (given,)));
                            }
                            None => body.give(cx, plane.value),
                        },
                    );
                }
            }
            if is_load {
                body.give(cx, zero(ty));
            }
        })
    }
}

impl Visitor for Planes {
    const INTEREST: Features = Features::ANY;

    fn expr(&mut self, cx: &mut Context, id: ExprId) {
        let lowered = match cx[id].kind {
            ExprKind::Builtin(function @ (F::PixelLocalLoad | F::PixelLocalStore), arguments) => {
                let given = cx[arguments].get(1).copied();
                match (self.named(cx[cx[arguments][0]].kind), given) {
                    (Some(plane), None) => plane.value.build(cx),
                    (Some(plane), Some(given)) => call(plane.store(cx), (given,)).build(cx),
                    (None, _) => {
                        let ty = cx[given.unwrap_or(id)].ty;
                        call(self.by_number(cx, function, ty), arguments).build(cx)
                    }
                }
            }
            kind if cx[id].ty.pixel_local().is_some() => match self.named(kind) {
                Some(plane) => plane.number.cast_signed().build(cx),
                None => cx.node(kind, TypeId::INT),
            },
            _ => return,
        };
        cx.replace(id, lowered);
    }
}
