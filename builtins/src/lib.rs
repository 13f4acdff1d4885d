//! GLSL ES as static data: its types, functions, variables, constants and extensions.
//!
//! This crate is internal to Bevel and has no stable interface.

mod dialect;
mod extension;
mod function;
mod types;
mod variable;

pub use dialect::{Precision, Spec, Stage, Version};
pub use extension::{Extension, ExtensionSet};
pub use function::{AtomicOperation, BuiltinFunction, Lookup};
pub use types::{BasicType, Dimension, Image, Numeric, Sampler, Scalar};
pub use variable::BuiltinVariable;
