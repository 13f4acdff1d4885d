//! The types that declarations name.

use bevel_ast::{Code, Contents, Diagnostic, ExprId, Length, Span, TypeId};
use bevel_builtins::{Availability, Precision, Version};

use super::qualifiers::Parts;
use super::report::BROWSERS_ACCEPT;
use super::{Builder, Declared, Identifier, Written};
use crate::limits;

/// A type as written, without qualifiers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Specifier {
    pub ty: TypeId,
    pub span: Span,
    pub defines_struct: bool,
}

impl Specifier {
    pub const INVALID: Self = Self { ty: TypeId::ERROR, span: Span::NONE, defines_struct: false };
}

/// A type with its qualifiers: what the declarators of one declaration share.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DeclaredType {
    pub(super) ty: TypeId,
    pub(super) qualifiers: Declared,
    /// That of the specifier.
    pub(super) span: Span,
    pub(super) defines_struct: bool,
}

impl Default for DeclaredType {
    fn default() -> Self {
        Self {
            ty: TypeId::ERROR,
            qualifiers: Declared::default(),
            span: Span::NONE,
            defines_struct: false,
        }
    }
}

/// One pair of brackets.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ArraySize {
    pub length: Option<ExprId>,
    pub span: Span,
}

/// A name being declared, with the brackets after it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Declarator<'s> {
    pub name: Identifier,
    pub sizes: &'s [ArraySize],
}

impl Builder<'_> {
    /// Fills `declared` in place, since it is large and every declaration has one.
    #[inline(always)]
    pub(crate) fn set_type(
        &mut self,
        declared: &mut DeclaredType,
        written: &[Written],
        specifier: Specifier,
    ) {
        let Specifier { ty, span, defines_struct } = specifier;
        *declared = DeclaredType { ty, qualifiers: Declared::default(), span, defines_struct };
        self.reach(span);
        if !written.is_empty() {
            self.qualify_type(declared, written);
        }
    }

    #[inline(never)]
    fn qualify_type(&mut self, declared: &mut DeclaredType, written: &[Written]) {
        self.add_qualifiers(&mut declared.qualifiers, written);
        if declared.qualifiers.precision != Precision::None {
            let at = self.span_of_part(&declared.qualifiers, Parts::PRECISION);
            self.check_precision(declared.qualifiers.precision, declared.ty, at);
        }
    }

    /// Refuses `float[2] name` in ES 1.00. Browsers take it for parameters and members.
    #[inline]
    pub(super) fn check_array_specifier(&mut self, declared: &DeclaredType, browsers_accept: bool) {
        if self.version == Version::Es100 && self.module.types.as_array(declared.ty).is_some() {
            self.refuse_array_specifier(declared, browsers_accept);
        }
    }

    #[cold]
    fn refuse_array_specifier(&mut self, declared: &DeclaredType, browsers_accept: bool) {
        let message = "an array size on a type needs `#version 300 es`";
        let error = Diagnostic::error(Code::Unavailable, declared.span, message)
            .with_help("write the size after the name");
        if !browsers_accept {
            self.forgive(error);
        } else if !self.spec.is_webgl() {
            self.forgive(error.with_help(BROWSERS_ACCEPT));
        }
    }

    /// An array of `element`, outermost size first.
    #[inline]
    pub(crate) fn with_sizes(&mut self, element: TypeId, sizes: &[ArraySize]) -> TypeId {
        let mut ty = element;
        for size in sizes.iter().rev() {
            ty = self.array_of(ty, size).unwrap_or(TypeId::ERROR);
        }
        ty
    }

    #[inline(never)]
    fn array_of(&mut self, element: TypeId, size: &ArraySize) -> Option<TypeId> {
        let length = match size.length {
            Some(length) => Length::Fixed(self.array_length(length)?),
            None => Length::Unsized,
        };
        if element == TypeId::VOID {
            self.error(Code::InvalidType, size.span, "there are no arrays of `void`");
        }
        if element == TypeId::VOID || element == TypeId::ERROR {
            return None;
        }
        if self.module.types.as_array(element).is_some()
            && !self.is_available(
                "an array of arrays",
                size.span,
                Availability::since(Version::Es310),
            )
        {
            return None;
        }
        let array = self.module.types.array(element, length);
        self.fits(array, size.span).then_some(array)
    }

    pub(super) fn dimensions(&self, ty: TypeId) -> usize {
        let inner = |&ty: &TypeId| self.module.types.as_array(ty).map(|(element, _)| element);
        std::iter::successors(Some(ty), inner).count() - 1
    }

    /// How many elements the array has in all its dimensions: 1 for any other type.
    pub(super) fn element_count(&self, ty: TypeId) -> u32 {
        let types = &self.module.types;
        types.components(ty) / types.components(types.innermost(ty)).max(1)
    }

    fn array_length(&mut self, length: ExprId) -> Option<u32> {
        let (ty, span) = (self.module[length].ty, self.span_of(length));
        let error = |message: String| Diagnostic::error(Code::InvalidArraySize, span, message);
        let error = match (ty, self.module.constant_value(length)) {
            (TypeId::ERROR, _) => return None,
            (TypeId::INT, Some(&[bits])) if bits.cast_signed() > 0 => return Some(bits),
            (TypeId::UINT, Some(&[bits])) if bits > 0 => return Some(bits),
            (TypeId::INT | TypeId::UINT, Some(&[bits])) => {
                error(format!("an array's size must be at least 1, not {}", bits.cast_signed()))
            }
            (TypeId::INT | TypeId::UINT, _) => {
                error("an array's size must be a constant expression".into())
                    .with_help("use a `const int` or a macro")
            }
            _ => error(format!("an array's size must be an integer, not `{}`", self.describe(ty))),
        };
        self.report(error);
        None
    }

    /// Whether a new array or struct is within the limits on all types.
    pub(super) fn fits(&mut self, ty: TypeId, span: Span) -> bool {
        if self.module.types.components(ty) > limits::MAX_TYPE_SCALARS {
            self.past_limit(span, "this type holds too many scalars", limits::MAX_TYPE_SCALARS);
        } else if self.module.types.depth(ty) > limits::MAX_TYPE_DEPTH {
            self.past_limit(
                span,
                "structs and arrays nest too deeply here",
                limits::MAX_TYPE_DEPTH,
            );
        } else {
            return true;
        }
        false
    }

    /// The type, if a variable, parameter or result that lives in no buffer can have it.
    #[inline]
    pub(super) fn value_type(&mut self, ty: TypeId, span: Span) -> TypeId {
        if ty.numeric().is_some() { ty } else { self.other_value_type(ty, span) }
    }

    #[inline(never)]
    fn other_value_type(&mut self, ty: TypeId, span: Span) -> TypeId {
        if self.module.types.components(ty) > limits::MAX_VARIABLE_SCALARS {
            self.past_limit(
                span,
                "this holds too many scalars for a value outside a block",
                limits::MAX_VARIABLE_SCALARS,
            );
            return TypeId::ERROR;
        }
        self.sized(ty, span)
    }

    /// The type, if it is not `void` and has all its sizes.
    pub(super) fn sized(&mut self, ty: TypeId, span: Span) -> TypeId {
        if ty == TypeId::VOID {
            self.error(Code::InvalidType, span, "only a function can have the type `void`");
        } else if self.holds(ty, Contents::UNSIZED_ARRAY) {
            self.error(Code::InvalidArraySize, span, "this array needs a size");
        } else {
            return ty;
        }
        TypeId::ERROR
    }

    #[inline]
    pub(super) fn holds(&self, ty: TypeId, contents: Contents) -> bool {
        self.module.types.contents(ty).intersects(contents)
    }
}
