//! A small Metal runtime and GPU on the CPU.
//!
//! A [`Job`] describes a draw or a dispatch as GL sees it. The runtime turns it into Metal's terms
//! from a program's reflection alone, and the GPU runs the compiled functions.

mod gpu;
mod job;
mod runtime;
mod texture;
mod worker;

pub use job::*;
pub use runtime::Program;
pub use texture::*;
pub use worker::{run, run_all, run_all_within};

/// Returns a [`Failure`] of the given kind with a formatted message.
macro_rules! fail {
    ($kind:ident, $($message:tt)+) => {
        return Err($crate::run::Failure::$kind(format!($($message)+)))
    };
}
use fail;

type Result<T> = std::result::Result<T, Failure>;
