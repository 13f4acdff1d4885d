//! The typed tree of a shader, from the parser to the printer.
//!
//! This crate is internal to Bevel and has no stable interface.

mod arena;
mod blend;
mod code;
mod diagnostic;
mod expr;
mod features;
mod layout;
mod memory;
mod metal;
mod module;
mod name;
mod pixel_local;
mod primitives;
mod qualifiers;
mod sort;
mod span;
mod specialization;
mod stmt;
mod symbols;
mod target;
mod types;
mod walk;

pub use arena::{Arena, Id, List};
pub use blend::BlendEquations;
pub use code::Code;
pub use diagnostic::{Diagnostic, Severity};
pub use expr::{BinaryOp, ConstantId, Expr, ExprId, ExprKind, StepOp, Swizzle, UnaryOp};
pub use features::Features;
pub use layout::{Extent, MemoryLayout};
pub use metal::{
    Access, AddressSpace, Attribute, Binding, BuiltinAttribute, Device, EntryPoint, Form,
    FunctionKind, Intrinsic, IntrinsicRow, LibraryType, MetalType, TypeRule, Word,
};
pub use module::{DepthLayout, Modes, Module, Node};
pub use name::{Interner, Name, NameKind, Symbol};
pub use pixel_local::{Encoding, PlaneLayout};
pub use primitives::{
    Domain, Geometry, InputPrimitive, OutputPrimitive, Spacing, Tessellation, Winding, is_arrayed,
};
pub use qualifiers::{
    DescriptorSet, ImageFormat, Interpolation, Layout, Memory, Packing, Qualifiers, Sampling,
};
pub use sort::sort_by_number;
pub use span::Span;
pub use specialization::Specialization;
pub use stmt::{Stmt, StmtId, StmtKind};
pub use symbols::{
    Direction, Function, FunctionId, Parameters, Storage, Usage, Variable, VariableId,
};
pub use target::{Capability, Gpu, MslVersion, Platform, Target};
pub use types::{Contents, Field, Length, Struct, StructId, StructKind, Type, TypeId, Types};
pub use walk::{Search, Walk};
