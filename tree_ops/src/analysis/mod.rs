//! Questions about the tree that change nothing.

mod accesses;
mod counters;
mod search;

pub use accesses::{Accesses, Footprint};
pub use counters::{Counters, Range};
pub use search::{for_each_expr, is_place_operand, is_written_operand};
