//! Checks and runs Metal Shading Language on the CPU with clang.

pub mod abi;
mod batch;
mod cache;
mod compiler;
mod error;
mod library;
mod module;
mod prepare;
mod rules;
pub mod run;
pub mod signature;
mod syntax;
mod target;
mod toolchain;

pub use compiler::{Source, build, build_all, check, check_all, check_front_end};
pub use error::{Diagnostic, Error, Rejection};
pub use module::{Entry, Module};
pub use target::{Platform, Target, Version};
