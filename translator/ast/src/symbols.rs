//! Variables and functions. A use refers to one of these by id, never by name.

use bevel_builtins::{BuiltinVariable, Precision};
use bitflags::bitflags;
use smallvec::SmallVec;

use crate::{AddressSpace, Binding, ConstantId, Id, Name, Qualifiers, Span, StmtId, TypeId};

pub type VariableId = Id<Variable>;
pub type FunctionId = Id<Function>;
/// Most functions have few, which then take no allocation.
pub type Parameters = SmallVec<[VariableId; 4]>;

#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    /// An unnamed parameter has no source. A built-in has its GLSL name as a generated name.
    pub name: Name,
    pub ty: TypeId,
    pub precision: Precision,
    pub storage: Storage,
    pub qualifiers: Qualifiers,
    pub builtin: Option<BuiltinVariable>,
    pub usage: Usage,
    pub binding: Option<Binding>,
    pub span: Span,
}

impl Variable {
    pub fn new(name: Name, ty: TypeId, storage: Storage) -> Self {
        let (precision, qualifiers, usage, builtin, binding, span) = Default::default();
        Self { name, ty, precision, storage, qualifiers, builtin, usage, binding, span }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    Local,
    Parameter(Direction),
    /// A `const` in a function, with its value.
    LocalConstant(ConstantId),
    /// A `const` outside functions, with its value.
    GlobalConstant(ConstantId),
    /// A variable outside functions that has no storage qualifier.
    Global,
    /// An attribute, a varying of the fragment stage, or a built-in input.
    Input,
    /// A varying of the vertex stage, a fragment output, or a built-in output.
    Output,
    /// A fragment output that starts with the colour in the framebuffer.
    InOut,
    /// A uniform, opaque or not, or a uniform block.
    Uniform,
    /// A storage block.
    Buffer,
    Shared,
    /// After lowering: what the entry point owns in an address space, and others take by reference.
    Reference(AddressSpace),
    /// After lowering: the member of this name in the struct that another variable holds.
    Member(VariableId),
    /// After lowering: a uniform that holds textures or pointers, which the entry point builds.
    Handle,
    /// After lowering: a value that the runtime sets when it makes a pipeline.
    FunctionConstant,
}

impl Storage {
    /// Whether the variable is declared outside functions.
    pub const fn is_global(self) -> bool {
        !matches!(
            self,
            Self::Local | Self::Parameter(_) | Self::LocalConstant(_) | Self::Reference(_)
        )
    }

    /// Whether the value can change while the shader runs.
    pub const fn is_mutable(self) -> bool {
        !matches!(
            self,
            Self::Parameter(Direction::ConstIn)
                | Self::LocalConstant(_)
                | Self::GlobalConstant(_)
                | Self::Uniform
                | Self::Handle
                | Self::Member(_)
                | Self::Reference(AddressSpace::Constant)
                | Self::FunctionConstant
        )
    }

    /// Whether this is an `out` or `inout` parameter.
    pub const fn is_written_back(self) -> bool {
        matches!(self, Self::Parameter(Direction::Out | Direction::InOut))
    }

    pub const fn constant(self) -> Option<ConstantId> {
        match self {
            Self::LocalConstant(value) | Self::GlobalConstant(value) => Some(value),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    In,
    ConstIn,
    Out,
    InOut,
}

bitflags! {
    /// What the front end saw of a variable, in dead and folded code too.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Usage: u8 {
        /// Named in an expression: the specification's static use.
        const REFERENCED = 1;
        /// Assigned, stepped or passed as an `out` argument, in whole or in part.
        const WRITTEN = 1 << 1;
        /// Declared in a function, where its name hides another variable, a struct or a function
        /// of the user's.
        const SHADOWS = 1 << 2;
        /// A built-in that the shader declares again.
        const REDECLARED = 1 << 3;
        /// A global that the shader fills before it reads any of it. Lowering sets this.
        const FILLED = 1 << 4;
        /// A global that was a varying, until linking found that no stage names it.
        const UNREAD = 1 << 5;
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Function {
    pub name: Name,
    pub result: TypeId,
    pub precision: Precision,
    /// Those of the definition, once there is one.
    pub parameters: Parameters,
    /// A block. It is absent if the shader has only a prototype.
    pub body: Option<StmtId>,
    pub span: Span,
}
