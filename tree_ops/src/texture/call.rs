//! A texture lookup, taken apart by its traits.

use bevel_ast::{Direction, ExprId, ExprKind, Storage, TypeId};
use bevel_builtins::{BuiltinFunction, Lookup, Operand, Sampler};

use crate::Context;
use crate::compose::{Body, Term, Terms, call, term};

/// A lookup and its arguments. As a term it is the call to the built-in function.
#[derive(Clone, Copy)]
pub struct TextureCall {
    pub lookup: Lookup,
    pub sampler: Sampler,
    pub handle: ExprId,
    operands: [Option<ExprId>; Operand::COUNT],
}

impl TextureCall {
    /// The lookup that `id` is, if it is one.
    #[inline]
    pub fn at(cx: &Context, id: ExprId) -> Option<Self> {
        let ExprKind::Builtin(BuiltinFunction::Texture(lookup), arguments) = cx[id].kind else {
            return None;
        };
        let (&handle, rest) = cx[arguments].split_first()?;
        let sampler = cx[handle].ty.sampler()?;
        let mut operands = [None; Operand::COUNT];
        for (operand, &argument) in lookup.operands(sampler).zip(rest) {
            operands[operand as usize] = Some(argument);
        }
        Some(Self { lookup, sampler, handle, operands })
    }

    pub fn has(&self, traits: Lookup) -> bool {
        self.lookup.has(traits)
    }

    pub fn get(&self, operand: Operand) -> Option<ExprId> {
        self.operands[operand as usize]
    }

    /// An argument that the lookup's traits call for.
    pub fn argument(&self, operand: Operand) -> ExprId {
        self.get(operand).expect("the lookup has the trait")
    }

    /// Another use of an argument, inside a helper.
    pub fn again(&self, operand: Operand) -> impl Term + use<> {
        let argument = self.argument(operand);
        term(move |cx| cx.copy(argument))
    }

    /// Another use of the whole lookup, inside a helper.
    pub fn copy(&self, cx: &mut Context) -> Self {
        let operands = self.operands.map(|operand| operand.map(|argument| cx.copy(argument)));
        Self { handle: cx.copy(self.handle), operands, ..*self }
    }

    /// Gives the lookup this argument, and the trait that goes with it.
    #[must_use]
    pub fn with(mut self, cx: &mut Context, operand: Operand, value: impl Term) -> Self {
        self.lookup = self.lookup.with(operand.implied_trait());
        self.operands[operand as usize] = Some(value.build(cx));
        self
    }

    #[must_use]
    pub fn without(mut self, operands: &[Operand]) -> Self {
        for &operand in operands {
            self.lookup = self.lookup.without(operand.implied_trait());
            self.operands[operand as usize] = None;
        }
        self
    }

    /// The type of what it looks up.
    pub fn texel_type(&self) -> TypeId {
        TypeId::of(self.lookup.texel(self.sampler))
    }

    pub fn result_type(&self) -> TypeId {
        if self.has(Lookup::SPARSE) { TypeId::INT } else { self.texel_type() }
    }

    /// The component that a gather selects, if it names one.
    pub fn component(&self, cx: &Context) -> Option<u32> {
        Some(cx.constant_value(self.get(Operand::Component)?)?[0] & 3)
    }

    /// A call to a helper with the lookup's own signature, of which there is one per signature.
    ///
    /// `write` gets the same lookup, with the helper's parameters as its arguments.
    pub fn through_helper(
        self,
        cx: &mut Context,
        name: &'static str,
        write: impl FnOnce(&mut Context, &mut Body, Self),
    ) -> ExprId {
        // Metal wants a constant for a gather's component, so that is part of the helper.
        let passed = || self.lookup.operands(self.sampler).filter(|&o| o != Operand::Component);
        let types = [cx[self.handle].ty, cx[self.argument(Operand::Coordinates)].ty];
        let variant = u32::from(self.lookup.bits()) << 2 | self.component(cx).unwrap_or(0);
        let helper = cx.helper(name, (types, variant), self.result_type(), |cx, body| {
            let mut inner = self;
            inner.handle = body.parameter(cx, "map", types[0]).build(cx);
            for operand in passed() {
                let direction =
                    if operand == Operand::Texel { Direction::Out } else { Direction::In };
                let (ty, storage) = (cx[self.argument(operand)].ty, Storage::Parameter(direction));
                let parameter = body.parameter_with(cx, parameter_name(operand), ty, storage);
                inner.operands[operand as usize] = Some(parameter.build(cx));
            }
            if let Some(component) = self.component(cx) {
                inner = inner.with(cx, Operand::Component, component.cast_signed());
            }
            write(cx, body, inner);
        });
        cx.build(call(helper, self.arguments(passed())))
    }

    fn arguments(&self, operands: impl Iterator<Item = Operand>) -> Vec<ExprId> {
        [self.handle].into_iter().chain(operands.map(|operand| self.argument(operand))).collect()
    }
}

impl Term for TextureCall {
    fn build(self, cx: &mut Context) -> ExprId {
        let arguments = self.arguments(self.lookup.operands(self.sampler)).build_all(cx);
        let kind = ExprKind::Builtin(BuiltinFunction::Texture(self.lookup), arguments);
        cx.node(kind, self.result_type())
    }
}

const fn parameter_name(operand: Operand) -> &'static str {
    match operand {
        Operand::Coordinates => "position",
        Operand::Reference => "reference",
        Operand::Level => "lod",
        Operand::Sample => "sample_index",
        Operand::GradientX => "dx",
        Operand::GradientY => "dy",
        Operand::Offset => "offset",
        Operand::Offsets => "offsets",
        Operand::Clamp => "min_lod",
        Operand::Texel => "texel",
        Operand::Bias => "lod_bias",
        Operand::Component => "channel",
    }
}
