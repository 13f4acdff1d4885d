//! Questions about the tree that change nothing.

mod derivatives;
mod effects;
mod exits;
mod fills;
mod footprint;
mod half;
mod interpolation;
mod loops;
mod magnitude;
mod memory;
mod operands;
mod ordering;
mod ranges;
mod relevance;
mod turns;

pub use derivatives::derives_computed_values;
pub use effects::{Effects, Footprints, Uses};
pub use exits::always_ends_in;
pub use fills::Fills;
pub use footprint::Footprint;
pub use half::{half_colors, half_inputs, half_samplers, has_half_form, is_narrow};
pub use interpolation::interpolation_requests;
pub use magnitude::fits_int;
pub use memory::MemoryUse;
pub use operands::{for_each_written, is_place_operand, is_written_operand};
pub use ordering::{Surroundings, memory_barriers};
pub use ranges::{Range, Ranges};
pub use relevance::Relevance;
pub use turns::Turns;
