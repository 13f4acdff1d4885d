//! Forms that Apple's front end accepts, and that are reported to fail on devices.
//!
//! Clang finds one more, a `constant` that needs a global constructor: see `prepare::constants`.

use super::checker::Checker;
use super::stores::may_store;
use crate::compiler::signature::{AddressSpace, Scalar, Stage, Type};
use crate::compiler::syntax::{Declarator, Function, Shape};

impl Checker<'_, '_> {
    pub(super) fn hazards(&mut self) {
        let tokens = self.tokens;
        for (at, name) in tokens.texts(0..tokens.list.len()).enumerate() {
            if name.starts_with("unpack_snorm2x16_to_") || name.starts_with("unpack_unorm2x16_to_")
            {
                self.hazard(at, &format!("`{name}` gives wrong values on some GPUs"));
            }
        }
        for (function, stage) in self.outline.entries() {
            match stage {
                Stage::Kernel => self.threadgroup_bools(function),
                Stage::Vertex if function.returns_value(tokens) => self.idle_writable(function),
                Stage::Vertex | Stage::Fragment => {}
            }
        }
    }

    fn hazard(&mut self, at: usize, message: &str) {
        self.report(at, format!("hazard: {message}"));
    }

    fn threadgroup_bools(&mut self, kernel: &Function) {
        let (tokens, outline) = (self.tokens, self.outline);
        let body = kernel.body.clone().unwrap_or_default();
        let keywords = body.clone().filter(|&at| tokens.text(at) == "threadgroup");
        let variables =
            keywords.filter_map(|at| Declarator::threadgroup_variable(tokens, at, &body));
        let parameters = kernel.parameters.iter().filter(|parameter| {
            Shape::of(tokens, outline, parameter).space == Some(AddressSpace::Threadgroup)
        });
        let referents = parameters.map(|parameter| parameter.referent(tokens));
        let is_bool = |ty| matches!(ty, Type::Numeric { scalar: Scalar::Bool, .. });
        for ty in variables.map(|variable| variable.ty).chain(referents) {
            if Shape::holds(tokens, outline, ty.clone(), is_bool) {
                self.hazard(ty.start, "`bool` in threadgroup memory fails on some GPUs");
            }
        }
    }

    /// Metal warns of "writable resources in non-void vertex function", and some callers then fail.
    fn idle_writable(&mut self, function: &Function) {
        for parameter in &function.parameters {
            let shape = Shape::of(self.tokens, self.outline, parameter);
            if shape.space == Some(AddressSpace::Device)
                && !shape.is_const
                && !may_store(self.tokens, self.outline, function, parameter)
            {
                let message = "a buffer that a vertex function never writes must be `const`";
                self.hazard(parameter.range.start, message);
            }
        }
    }
}
