//! A small Metal runtime and GPU on the CPU.
//!
//! A [`Job`] describes a draw or a dispatch as GL sees it. The runtime turns it into Metal's terms
//! from a program's reflection alone, and the GPU runs the compiled functions.

mod job;
mod texture;

pub use job::*;
pub use texture::*;
