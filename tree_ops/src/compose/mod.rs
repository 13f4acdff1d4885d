//! A small language for typed trees.
//!
//! The free functions nest like the code that they describe, and add nodes only when a
//! [`Context`](crate::Context) builds the outermost one:
//!
//! ```text
//! cx.replace(id, subtract(x, multiply(y, metal(Intrinsic::Floor, ty, (divide(x, y),)))));
//! ```
//!
//! A variable can be used any number of times, an [`ExprId`](bevel_ast::ExprId) only once.

mod copy;
mod entry;
mod function;
mod leaves;
mod place;
mod terms;

pub use function::{Body, Helpers};
pub use place::Repeatable;
pub use terms::*;

/// A list that is mostly short, and then takes no allocation.
pub type Few<T> = smallvec::SmallVec<[T; 8]>;
