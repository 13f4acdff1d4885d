//! What runs a command: the vertex stage, the rasterizer, quads of fragments, and threadgroups.

mod cube;
mod fragment;
pub mod fragment_stage;
pub mod kernel;
pub mod merge;
pub mod quad;
pub mod raster;
mod sampling;
mod texture_unit;
mod thread;
pub mod vertex;
