//! The compiler: checks MSL against Metal's rules, and builds it into native code.

pub mod abi;
mod clang;
mod compile;
mod cost;
mod error;
mod library;
mod module;
mod prepare;
mod rules;
pub mod signature;
mod source;
mod syntax;
mod target;

pub use compile::{build, build_all, check, check_all, check_front_end, count_all};
pub use cost::{Cost, Specialization};
pub use error::{Diagnostic, Error, Rejection};
pub use module::{Entry, Module};
pub use source::{Build, Source};
pub use target::{Platform, Target, Version};
