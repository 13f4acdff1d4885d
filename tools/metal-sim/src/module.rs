//! MSL compiled to native code and loaded.

use std::sync::Arc;

use crate::abi::{GuardThunk, Thunk};
use crate::signature::{FunctionConstant, Signature, Stage};

/// One source, ready to run. Its code stays loaded until the process ends, and survives a `fork`.
#[derive(Clone, Debug)]
pub struct Module(Arc<Contents>);

#[derive(Debug)]
struct Contents {
    entries: Vec<Entry>,
    function_constants: Vec<FunctionConstant>,
    guard_thunk: GuardThunk,
}

#[derive(Debug)]
pub struct Entry {
    pub signature: Signature,
    pub thunk: Thunk,
}

impl Module {
    pub fn entries(&self) -> &[Entry] {
        &self.0.entries
    }

    /// The first entry point of a stage.
    pub fn entry(&self, stage: Stage) -> Option<&Entry> {
        self.entries().iter().find(|entry| entry.signature.stage == stage)
    }

    pub fn function_constants(&self) -> &[FunctionConstant] {
        &self.0.function_constants
    }

    pub fn guard_thunk(&self) -> GuardThunk {
        self.0.guard_thunk
    }
}
