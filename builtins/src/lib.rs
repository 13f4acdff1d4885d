//! GLSL ES as static data: its types, functions, variables, constants and extensions.
//!
//! This crate is internal to Bevel and has no stable interface.

mod availability;
pub mod built;
mod catalogue;
mod dialect;
mod extension;
mod function;
mod generic;
mod keyword;
mod limits;
mod opaque;
mod overload;
mod predefined;
mod separate;
mod types;
mod unsupported;
mod variable;

pub use availability::{Availability, Unavailable};
pub use catalogue::{FunctionName, NoOverload};
pub use dialect::{Dialect, Precision, Spec, Stage, Version};
pub use extension::{Extension, ExtensionSet};
pub use function::{AtomicOperation, BuiltinFunction, Lookup};
pub use keyword::TypeKeyword;
pub use limits::{Limit, Limits};
pub use opaque::Operand;
pub use overload::{ArgumentType, Overload, Parameter, PlainCall, ResultPrecision, Role};
pub use predefined::{
    ArraySize, Constant, ConstantValue, Direction, Predefined, PredefinedKind, VariableType,
};
pub use separate::Separate;
pub use types::{BasicType, Dimension, Image, Numeric, Sampler, Scalar};
pub use unsupported::{UNSUPPORTED_EXTENSIONS, unsupported_extension};
pub use variable::BuiltinVariable;
