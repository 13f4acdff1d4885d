//! The parts of the tree that only lowering adds: Metal's functions, attributes and types.

mod attributes;
mod entry_point;
mod functions;
mod signature;
mod types;

pub use attributes::{Attribute, Binding, BuiltinAttribute};
pub use entry_point::{EntryPoint, FunctionKind};
pub use functions::{Form, Intrinsic, IntrinsicRow};
pub use signature::TypeRule;
pub use types::{Access, AddressSpace, Device, LibraryType, MetalType};

/// The row of an attribute or a type.
#[derive(Clone, Copy, Debug)]
pub struct Word {
    pub spelling: &'static str,
    /// What gives the lowest version that has it, unless every version does.
    pub needs: Option<crate::Capability>,
}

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
