//! The parts of the tree that only lowering adds: Metal's functions, attributes and types.

mod attributes;
mod functions;
mod signature;
mod types;

pub use attributes::{Attribute, Binding, BuiltinAttribute, EntryPoint, FunctionKind};
pub use functions::{Form, Intrinsic, IntrinsicRow};
pub use signature::TypeRule;
pub use types::{Access, AddressSpace, Device, LibraryType, MetalType};

/// A column of a table that may be left out.
macro_rules! optional {
    () => {
        None
    };
    ($value:expr) => {
        Some($value)
    };
}
use optional;
