//! The tree traverser, and the passes that lower GLSL ES to Metal.
//!
//! This crate is internal to Bevel and has no stable interface.

mod config;

pub use config::*;
