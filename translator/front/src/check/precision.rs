//! Default precisions.

use bevel_ast::{Code, Diagnostic, Span, TypeId};
use bevel_builtins::{BasicType, Dimension, Precision, Scalar, Separate, Stage, Version};

use super::{Builder, DeclaredType, Specifier};

pub(super) struct Defaults {
    float: Precision,
    int: Precision,
    /// Those that a statement has set.
    opaque: Vec<(TypeId, Precision)>,
    /// What each statement in an open scope replaced, with the depth of that scope.
    replaced: Vec<(usize, TypeId, Precision)>,
}

impl Defaults {
    /// Desktop GLSL computes everything at full precision.
    pub fn new(stage: Stage, is_desktop: bool) -> Self {
        let (float, int) = match stage {
            _ if is_desktop => (Precision::High, Precision::High),
            Stage::Fragment => (Precision::None, Precision::Medium),
            Stage::Vertex
            | Stage::TessControl
            | Stage::TessEvaluation
            | Stage::Geometry
            | Stage::Compute => (Precision::High, Precision::High),
        };
        Self { float, int, opaque: Vec::new(), replaced: Vec::new() }
    }

    /// `class` is a type that a precision statement can name.
    fn slot(&mut self, class: TypeId) -> &mut Precision {
        match class {
            TypeId::FLOAT => &mut self.float,
            TypeId::INT => &mut self.int,
            _ => {
                let at = self.opaque.iter().position(|&(ty, _)| ty == class).unwrap_or_else(|| {
                    self.opaque.push((class, Precision::None));
                    self.opaque.len() - 1
                });
                &mut self.opaque[at].1
            }
        }
    }

    /// Undoes the statements of the scopes below `depth`.
    #[inline]
    pub fn leave(&mut self, depth: usize) {
        while let Some((_, class, precision)) = self.replaced.pop_if(|&mut (at, ..)| at > depth) {
            *self.slot(class) = precision;
        }
    }
}

impl Builder<'_> {
    /// The type whose precision statement covers `ty`, if values of it have a precision.
    #[inline]
    pub(super) fn precision_class(&self, ty: TypeId) -> Option<TypeId> {
        let element = if ty.numeric().is_some() { ty } else { self.module.types.innermost(ty) };
        match element.scalar() {
            Some(Scalar::Float | Scalar::Half) => Some(TypeId::FLOAT),
            Some(Scalar::Int | Scalar::Uint) => Some(TypeId::INT),
            Some(Scalar::Bool) => None,
            None => (element != TypeId::VOID && element.as_basic().is_some()).then_some(element),
        }
    }

    #[inline]
    fn default_of_class(&mut self, class: TypeId) -> Precision {
        let stated = *self.precisions.slot(class);
        if stated != Precision::None {
            return stated;
        }
        if let Some(separate) = class.separate() {
            // A sampler's precision has no effect, and a texture follows its combined type.
            return match (separate, separate.combined()) {
                (Separate::Texture { .. }, Some(combined)) => {
                    self.default_of_class(TypeId::basic(BasicType::Sampler(combined)))
                }
                (_, Some(_)) => Precision::None,
                (_, None) => Precision::Low,
            };
        }
        let is_low = class.sampler().is_some_and(|sampler| {
            let is_basic =
                matches!(sampler.dimension, Dimension::D2 | Dimension::Cube | Dimension::External);
            is_basic
                && sampler.texel == Scalar::Float
                && (!sampler.shadow || self.version == Version::Es100)
        });
        match class {
            TypeId::ATOMIC_UINT => Precision::High,
            _ if self.desktop_version.is_some() => Precision::High,
            _ if is_low => Precision::Low,
            _ => Precision::None,
        }
    }

    /// The precision of something declared with this type.
    #[inline(always)]
    pub(super) fn precision_of(&mut self, declared: &DeclaredType) -> Precision {
        let precision = match declared.qualifiers.precision {
            Precision::None => self.precisions.float,
            written => written,
        };
        if declared.ty.is_made_of(Scalar::Float) && precision != Precision::None {
            return precision;
        }
        self.any_precision_of(declared)
    }

    #[inline(never)]
    fn any_precision_of(&mut self, declared: &DeclaredType) -> Precision {
        let Some(class) = self.precision_class(declared.ty) else { return Precision::None };
        match declared.qualifiers.precision {
            Precision::None => match self.default_of_class(class) {
                Precision::None => self.missing_precision(class, declared.span),
                default => default,
            },
            written => written,
        }
    }

    /// Reports a class once, and then assumes a default for it.
    #[cold]
    fn missing_precision(&mut self, class: TypeId, span: Span) -> Precision {
        let name = self.describe(class);
        let place = if class == TypeId::FLOAT { " in a fragment shader" } else { "" };
        let message = format!("`{name}` has no default precision{place}");
        let help =
            format!("add `precision highp {name};` (or `mediump`) before the first declaration");
        self.forgive(Diagnostic::error(Code::MissingPrecision, span, message).with_help(help));
        *self.precisions.slot(class) = Precision::High;
        Precision::High
    }

    /// Refuses a precision that the type cannot have.
    pub(super) fn check_precision(&mut self, precision: Precision, ty: TypeId, span: Span) {
        match self.precision_class(ty) {
            None if ty != TypeId::ERROR => {
                let message = format!("`{}` cannot have a precision", self.describe(ty));
                self.error(Code::InvalidPrecision, span, message);
            }
            Some(TypeId::ATOMIC_UINT) if precision != Precision::High => {
                self.error(Code::InvalidPrecision, span, "an atomic counter can only be `highp`");
            }
            _ => {}
        }
    }

    /// `precision highp float;`
    pub(crate) fn precision_statement(&mut self, precision: Precision, specifier: Specifier) {
        let Specifier { ty, span, .. } = specifier;
        let class = self.precision_class(ty);
        if class == Some(ty) {
            self.check_precision(precision, ty, span);
            let previous = std::mem::replace(self.precisions.slot(ty), precision);
            if self.scopes.depth() > 0 {
                self.precisions.replaced.push((self.scopes.depth(), ty, previous));
            }
        } else if ty != TypeId::ERROR {
            let name = self.describe(ty);
            let message = format!(
                "a default precision is for `float`, `int` or an opaque type, not `{name}`"
            );
            let mut error = Diagnostic::error(Code::InvalidPrecision, span, message);
            error
                .help
                .extend(class.map(|class| format!("that of `{}` covers it", self.describe(class))));
            self.report(error);
        }
    }
}
