//! Gives the back end, which recurses over the tree, a stack that is deep enough.

use std::panic::resume_unwind;
use std::thread;

use bevel_ast::{Code, Module};

use super::Failure;
use crate::Diagnostic;

/// The stack that one level of the tree may take, with the levels that the passes add to it.
const BYTES_PER_LEVEL: usize = if cfg!(debug_assertions) { 16 << 10 } else { 2 << 10 };

/// How much of the caller's stack a walk over the tree may take.
const BORROWED_BYTES: usize = 256 << 10;

/// Runs `work` here if the tree is shallow, as nearly all are, and otherwise on a thread.
pub(crate) fn with_stack_for<T: Send>(
    module: &Module,
    work: impl FnOnce() -> T + Send,
) -> Result<T, Failure> {
    let bodies = module.definitions.iter().filter_map(|&function| module[function].body);
    let initializers = module.initializers.iter().map(|&(_, value)| module[value].depth);
    let depth = bodies.map(|body| module[body].depth).chain(initializers).max().unwrap_or(0);
    let needed = usize::from(depth) * BYTES_PER_LEVEL;
    if needed <= BORROWED_BYTES {
        return Ok(work());
    }
    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(2 * needed + (1 << 20));
        let worker = builder.spawn_scoped(scope, work).map_err(|error| {
            let message = format!("no thread can be started for a shader this deep: {error}");
            Diagnostic::general(Code::LimitExceeded, message)
        })?;
        Ok(worker.join().unwrap_or_else(|panic| resume_unwind(panic)))
    })
}
