//! Checks and runs Metal Shading Language on the CPU with clang.
//!
//! It has three parts, and each imports only those before it: the compiler, whose items stand at
//! this root; a [`device`] whose interface follows Metal's; and a GL runtime, [`run`].

mod compiler;
pub mod device;
pub mod run;

pub use compiler::*;
