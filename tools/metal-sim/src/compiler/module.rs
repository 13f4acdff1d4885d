//! MSL compiled to native code and loaded.

use std::mem::ManuallyDrop;
use std::path::Path;
use std::sync::Arc;

use libloading::Library;

use super::abi::{GuardThunk, Thunk};
use super::error::Error;
use super::prepare::Interface;
use super::signature::{FunctionConstant, Signature, Stage};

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
    /// Finds the exports of the source named `key` in a library that we compiled.
    #[expect(unsafe_code, reason = "loading native code")]
    pub(crate) fn load(path: &Path, key: &str, mut interface: Interface) -> Result<Self, Error> {
        // SAFETY: the library has no initializers, since program-scope variables are `constexpr`.
        let library = ManuallyDrop::new(unsafe { Library::new(path) }?);
        // SAFETY: `prepare::exports` gave these symbols these types, and the library is never unloaded.
        let (mut layout, guard_thunk) = unsafe {
            let layout: *const [u32; 4] = *library.get(format!("s{key}_layout"))?;
            (layout, *library.get(format!("s{key}_guard"))?)
        };
        // SAFETY: the table has a row for each variable of the interface that it was written with.
        interface.lay_out(|| unsafe {
            layout = layout.add(1);
            *layout.sub(1)
        });
        let entries = (interface.signatures.into_iter().enumerate()).map(|(index, signature)| {
            // SAFETY: as for the other symbols.
            let thunk = unsafe { *library.get(format!("s{key}_entry{index}"))? };
            Ok(Entry { signature, thunk })
        });
        Ok(Self(Arc::new(Contents {
            entries: entries.collect::<Result<_, Error>>()?,
            function_constants: interface.function_constants,
            guard_thunk,
        })))
    }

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
