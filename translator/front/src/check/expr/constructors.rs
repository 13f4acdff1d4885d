//! Constructors.

use bevel_ast::{
    Code, Contents, Diagnostic, Expr, ExprId, ExprKind, Features, Length, Span, Type, TypeId,
};
use bevel_builtins::{Availability, Numeric, Precision, Scalar, Version};

use super::Builder;
use crate::fold::{self, Operand};

impl Builder<'_> {
    /// `ty(arguments)`. The arguments give an array the sizes that its type leaves out.
    #[inline(always)]
    pub(crate) fn construct(&mut self, ty: TypeId, arguments: &[ExprId], span: Span) -> ExprId {
        if let Some(made) = self.construct_plain_vector(ty, arguments, span) {
            return made;
        }
        self.construct_any(ty, arguments, span)
    }

    /// The commonest constructors: of a float vector, from one float or from just its components.
    #[inline(always)]
    pub(in crate::check) fn construct_plain_vector(
        &mut self,
        ty: TypeId,
        arguments: &[ExprId],
        span: Span,
    ) -> Option<ExprId> {
        let (needed, mut supplied) = (ty.floats()?, 0);
        let (mut precision, mut features) = (Precision::None, Features::empty());
        for &argument in arguments {
            let given = &self.module[argument];
            supplied += given.ty.floats()?;
            (precision, features) = (precision.max(given.precision), features | given.features);
        }
        if supplied != needed && supplied != 1 || self.may_be_write_only(features) {
            return None;
        }
        if self.are_constant(arguments) {
            return self.fold_plain_vector(ty, arguments, precision, span);
        }
        let arguments = self.module.expr_lists.add_list(arguments);
        Some(self.node(ExprKind::Construct(arguments), ty, precision, span))
    }

    #[inline(never)]
    fn fold_plain_vector(
        &mut self,
        ty: TypeId,
        arguments: &[ExprId],
        precision: Precision,
        span: Span,
    ) -> Option<ExprId> {
        let (mut bits, mut filled) = ([0; 4], 0);
        for &argument in arguments {
            for &scalar in self.module.constant_value(argument)? {
                bits[filled] = scalar;
                filled += 1;
            }
        }
        if filled == 1 {
            bits = [bits[0]; 4];
        }
        Some(self.constant(&bits[..ty.floats()? as usize], ty, precision, span))
    }

    #[inline(never)]
    pub(crate) fn construct_any(&mut self, ty: TypeId, arguments: &[ExprId], span: Span) -> ExprId {
        if ty == TypeId::ERROR || self.any_invalid(arguments) {
            return self.invalid(span);
        }
        if arguments.is_empty() {
            let message = format!("the constructor of `{}` needs arguments", self.describe(ty));
            return self.reject(Diagnostic::error(Code::InvalidConstructor, span, message));
        }
        match ty.numeric() {
            Some(made) => self.construct_numeric(made, arguments, span),
            None if self.spec.is_vulkan()
                && let Some(made) = ty.sampler() =>
            {
                self.construct_sampler(made, arguments, span)
            }
            None => self.construct_aggregate(ty, arguments, span),
        }
    }

    fn construct_numeric(&mut self, made: Numeric, arguments: &[ExprId], span: Span) -> ExprId {
        if let Err(error) = self.check_components(made, arguments, span) {
            self.report(*error);
            return self.invalid(span);
        }
        let (ty, precision) = (TypeId::of(made), self.highest_precision(arguments));
        if self.are_constant(arguments) {
            let operands = arguments.iter().map(|&id| self.operand(id).unwrap_or(Operand::NONE));
            let value = fold::construct(made, operands);
            return self.constant(value.bits(), ty, precision, span);
        }
        for &argument in arguments {
            self.read(argument);
            self.convert_literal(argument, made.scalar);
        }
        let arguments = self.module.expr_lists.add_list(arguments);
        self.any_node(ExprKind::Construct(arguments), ty, precision, span)
    }

    /// Lets the `1` in `vec4(v, 1)` reach the output as a float.
    #[inline]
    fn convert_literal(&mut self, id: ExprId, scalar: Scalar) {
        let old = self.module[id];
        if matches!(old.kind, ExprKind::Constant(_))
            && let Some(given) = self.operand(id)
            && given.shape.scalar != scalar
            && !given.shape.is_matrix()
        {
            let shape = given.shape.with_scalar(scalar);
            let value = fold::construct(shape, std::iter::once(given));
            let kind = ExprKind::Constant(self.module.add_constant(value.bits()));
            self.module.exprs[id] = Expr { kind, ty: TypeId::of(shape), ..old };
        }
    }

    fn check_components(
        &self,
        made: Numeric,
        arguments: &[ExprId],
        span: Span,
    ) -> Result<(), Box<Diagnostic>> {
        let fail = |span, problem: &str| {
            let message = format!("`{}` {problem}", self.describe(TypeId::of(made)));
            Err(Box::new(Diagnostic::error(Code::InvalidConstructor, span, message)))
        };
        let (needed, mut supplied) = (made.components(), 0);
        for &argument in arguments {
            let (ty, at) = (self.module[argument].ty, self.module[argument].span);
            let Some(given) = ty.numeric() else {
                return fail(at, &format!("cannot be made from `{}`", self.describe(ty)));
            };
            let resizes = given.is_matrix() && made.is_matrix();
            if arguments.len() == 1 && (resizes || given.is_scalar()) {
                return Ok(());
            } else if resizes {
                return fail(at, "can be made from a matrix only if that is the only argument");
            } else if supplied >= needed {
                return fail(at, "has all of its components before this argument");
            }
            supplied += given.components();
        }
        if supplied < needed {
            return fail(span, &format!("needs {needed} components, but is given {supplied}"));
        }
        Ok(())
    }

    /// An array or struct, each of whose arguments is one element or field.
    fn construct_aggregate(&mut self, ty: TypeId, arguments: &[ExprId], span: Span) -> ExprId {
        let contents = self.module.types.contents(ty);
        if contents.intersects(Contents::OPAQUE) || !contents.intersects(Contents::NUMERIC) {
            let message = format!("`{}` has no constructor", self.describe(ty));
            return self.reject(Diagnostic::error(Code::InvalidConstructor, span, message));
        }
        let is_array = self.module.types.as_array(ty).is_some();
        if is_array
            && !self.is_available("an array constructor", span, Availability::since(Version::Es300))
        {
            return self.invalid(span);
        }
        let ty = self.sized_by_arguments(ty, arguments);
        if !self.fits(ty, span) || !self.fits_a_thread(ty, span) {
            return self.invalid(span);
        }
        let Some(parts) = self.convert_parts(ty, arguments, span) else {
            return self.invalid(span);
        };
        let precision = if is_array { self.highest_precision(&parts) } else { Precision::None };
        if !self.are_constant(&parts) {
            let parts = self.module.expr_lists.add_list(&parts);
            return self.any_node(ExprKind::Construct(parts), ty, precision, span);
        }
        if !self.can_afford_folding(ty, span) {
            return self.invalid(span);
        }
        let values = parts.iter().filter_map(|&part| self.module.constant_value(part));
        let scalars: Vec<u32> = values.flatten().copied().collect();
        self.constant(&scalars, ty, precision, span)
    }

    fn sized_by_arguments(&mut self, ty: TypeId, arguments: &[ExprId]) -> TypeId {
        let Some((element, length)) = self.module.types.as_array(ty) else { return ty };
        let element = self.sized_like(element, self.module[arguments[0]].ty);
        let length = match length {
            Length::Unsized => Length::Fixed(arguments.len() as u32),
            fixed => fixed,
        };
        self.module.types.array(element, length)
    }

    /// `ty`, with each size that it leaves out taken from `model`.
    fn sized_like(&mut self, ty: TypeId, model: TypeId) -> TypeId {
        let types = &self.module.types;
        let (Some((element, length)), Some((inner, known))) =
            (types.as_array(ty), types.as_array(model))
        else {
            return ty;
        };
        let element = self.sized_like(element, inner);
        self.module.types.array(element, if length == Length::Unsized { known } else { length })
    }

    fn convert_parts(&mut self, ty: TypeId, parts: &[ExprId], span: Span) -> Option<Vec<ExprId>> {
        let definition = self.module.types.get(ty);
        let (needed, unit) = match definition {
            Type::Struct(id) => (self.module.types[id].fields.len(), "field"),
            Type::Array(_, Length::Fixed(length)) => (length as usize, "element"),
            _ => return None,
        };
        if parts.len() != needed {
            let (name, given) = (self.describe(ty), parts.len());
            let message =
                format!("`{name}` needs one argument for each {unit}: {needed}, not {given}");
            self.error(Code::InvalidConstructor, span, message);
            return None;
        }
        let convert = |(index, &part): (usize, &ExprId)| {
            let wanted = match definition {
                Type::Struct(id) => self.module.types[id].fields[index].ty,
                _ => self.module.types.as_array(ty)?.0,
            };
            let is_sized = !self.module.types.contents(wanted).contains(Contents::UNSIZED_ARRAY);
            let converted = self.convert(part, wanted).filter(|_| is_sized);
            if converted.is_none() {
                self.report_part_mismatch(ty, unit, part, wanted);
            }
            converted
        };
        parts.iter().enumerate().map(convert).collect()
    }

    #[cold]
    fn report_part_mismatch(&mut self, ty: TypeId, unit: &str, part: ExprId, wanted: TypeId) {
        let [whole, expected, given] = [ty, wanted, self.module[part].ty].map(|t| self.describe(t));
        let message = format!("this {unit} of `{whole}` must be `{expected}`, not `{given}`");
        let error = Diagnostic::error(Code::TypeMismatch, self.module[part].span, message);
        self.report(self.with_conversion_help(error, part, wanted));
    }
}
