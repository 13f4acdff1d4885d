//! Checks and runs Metal Shading Language on the CPU with clang.

pub mod abi;
mod compiler;
mod error;
mod module;
pub mod run;
pub mod signature;
mod target;

pub use compiler::{Source, build, build_all, check, check_all};
pub use error::{Diagnostic, Error, Rejection};
pub use module::{Entry, Module};
pub use target::{Platform, Target, Version};
