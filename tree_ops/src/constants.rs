//! The function constants, by which one text serves many pipelines.

use bevel_ast::{Attribute, Intrinsic, Name, Storage, TypeId, VariableId};
use bevel_builtins::Scalar;

use crate::Context;
use crate::compose::{Term, bit_and, conditional, equal, metal, not, or};

macro_rules! constants {
    ($($variant:ident $name:literal $scalar:ident,)*) => {
        /// A function constant. Its index is its position here, and never changes.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum FunctionConstant {
            $($variant,)*
        }

        impl FunctionConstant {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub const fn name(self) -> &'static str {
                const NAMES: &[&str] = &[$($name),*];
                NAMES[self as usize]
            }

            pub const fn scalar(self) -> Scalar {
                [$(Scalar::$scalar),*][self as usize]
            }
        }
    };
}

constants! {
    AppleGpu           "apple_gpu"            Bool,
    HasDepthAttachment "has_depth_attachment" Bool,
    CapturesFeedback   "captures_feedback"    Bool,
    DrawsPoints        "draws_points"         Bool,
    OutputsOff         "outputs_off"          Uint,
    SampleCoverage     "sample_coverage"      Uint,
    AlphaToCoverage    "alpha_to_coverage"    Uint,
    FloatDepth         "float_depth"          Uint,
    BlendEquation      "blend_equation"       Uint,
    DepthZeroToOne     "depth_zero_to_one"    Bool,
}

impl FunctionConstant {
    pub const fn index(self) -> u32 {
        self as u32
    }

    /// Whether a runtime may leave it unset. The code then reads it only where it is defined.
    pub const fn is_optional(self) -> bool {
        !matches!(self, Self::AppleGpu | Self::HasDepthAttachment | Self::CapturesFeedback)
    }

    pub fn is_set(self) -> impl Term {
        metal(Intrinsic::IsDefined, TypeId::BOOL, (self,))
    }

    pub fn or_else(self, unset: impl Term) -> impl Term {
        conditional(self.is_set(), self, unset)
    }

    /// Whether it is unset, or lacks this bit.
    pub fn lacks_bit(self, bit: u32) -> impl Term {
        or(not(self.is_set()), equal(bit_and(self, 1u32 << bit), 0u32))
    }
}

impl Term for FunctionConstant {
    fn build(self, cx: &mut Context) -> bevel_ast::ExprId {
        cx.function_constant(self).build(cx)
    }
}

impl Context<'_> {
    pub fn function_constant(&mut self, constant: FunctionConstant) -> VariableId {
        if let Some(id) = self.function_constants[constant as usize] {
            return id;
        }
        let (name, ty) = (Name::generated(constant.name()), TypeId::vector(constant.scalar(), 1));
        let id = self.global(name, ty, Storage::FunctionConstant);
        self.module[id].binding = Some(Attribute::FunctionConstant(constant.index()).into());
        self.function_constants[constant as usize] = Some(id);
        id
    }

    /// A `bool` that follows from function constants, and so can guard a member or a parameter.
    /// A name has one value.
    pub fn derived_constant(&mut self, name: impl Into<Name>, value: impl Term) -> VariableId {
        let name = name.into();
        if let Some(&(id, _)) = self.derived_constants.iter().find(|it| self[it.0].name == name) {
            return id;
        }
        let value = value.build(self);
        let id = self.global(name, TypeId::BOOL, Storage::FunctionConstant);
        self.module.derived_constants.push((id, value));
        id
    }
}
