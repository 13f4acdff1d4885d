//! Runs clang on prepared sources, and caches what it gives.

pub mod batch;
pub mod cache;
pub mod toolchain;
