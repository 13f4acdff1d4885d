//! Keeps the functions of earlier translations, and the memory of their trees.
//!
//! [`Code::of`] takes a tree and a plan and nothing else. An entry holds both, and `==` as derived
//! on the two decides reuse, so no list says what matters.

mod store;

use std::fmt;
use std::hash::BuildHasher;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bevel_ast::{Diagnostic, Module};
use bevel_tree_ops::plan::{FunctionIndex, Plan};
use hashbrown::DefaultHashBuilder;

use self::store::{Entry, Store};
use super::code::Code;
use crate::plan::Tree;
use crate::{Diagnostics, Program, TranslateOptions, Translation};

/// Translates programs, and reuses each function for which nothing differs from an earlier time.
///
/// The results equal those of [`Program::translate`]. Any number of threads can use one cache.
///
/// ```
/// use bevel::{Cache, CompileOptions, LinkOptions, Stage, TranslateOptions};
///
/// let compile = |source, stage| bevel::compile(source, stage, &CompileOptions::new());
/// let vertex = compile("attribute vec4 p; void main() { gl_Position = p; }", Stage::Vertex)?;
/// let cache = Cache::new(16 << 20);
/// for source in ["void main() { discard; }", "void main() { gl_FragColor = vec4(1); }"] {
///     let program = bevel::link(&[&vertex, &compile(source, Stage::Fragment)?], &LinkOptions::new())?;
///     let translation = cache.translate(&program, &TranslateOptions::new())?;
///     assert_eq!(translation, program.translate(&TranslateOptions::new())?);
/// }
/// assert_eq!(cache.reused(), 1);
/// # Ok::<(), bevel::Diagnostics>(())
/// ```
pub struct Cache {
    store: Mutex<Store>,
    hasher: DefaultHashBuilder,
    reused: AtomicU64,
}

impl Cache {
    /// It holds about `max_bytes` at most, and makes room by dropping what was not reused lately.
    pub fn new(max_bytes: usize) -> Self {
        let (hasher, reused) = Default::default();
        Self { store: Mutex::new(Store::new(max_bytes)), hasher, reused }
    }

    /// As [`Program::translate`]. Nothing is reused under line directives, source maps or views of
    /// the passes.
    ///
    /// # Errors
    ///
    /// Those of [`Program::translate`].
    pub fn translate(
        &self,
        program: &Program,
        options: &TranslateOptions,
    ) -> Result<Translation, Diagnostics> {
        super::translate(program.clone(), options, Some(self)).map_err(|error| (*error).into())
    }

    /// How many functions it has given without lowering and printing them.
    pub fn reused(&self) -> u64 {
        self.reused.load(Ordering::Relaxed)
    }

    /// What [`Code::of`] gives.
    pub(super) fn code(
        &self,
        tree: &mut Tree<'_>,
        (plan, index): (&Plan, FunctionIndex),
    ) -> Result<Code, Diagnostic> {
        let (module, plan) = (&mut tree.module, plan.seen_by(index));
        let digest = self.digest(module);
        // Other threads go on while the trees are compared.
        let candidates = self.store().candidates(digest);
        let is_same = |it: &&Arc<Entry>| (it.index, &it.plan, &it.module) == (index, &plan, module);
        if let Some(entry) = candidates.iter().rfind(is_same) {
            self.reused.fetch_add(1, Ordering::Relaxed);
            return Ok(entry.reuse());
        }
        let unlowered = module.clone();
        let code = Code::of(module, (&plan, index))?;
        let sources = &tree.stage.shader.sources;
        let entry = Entry::new(digest, (unlowered, sources), (plan, index), code.clone());
        self.store().add(entry);
        Ok(code)
    }

    /// A copy of a tree, in the memory of an earlier one if there is any.
    pub(super) fn copy(&self, original: &Module) -> Module {
        let Some(mut spare) = self.store().take_spare() else { return original.clone() };
        spare.copy_from(original);
        spare
    }

    pub(super) fn recycle(&self, module: Module) {
        self.store().add_spare(module);
    }

    /// Equal trees have equal digests, and most others do not.
    fn digest(&self, module: &Module) -> u64 {
        let sizes = [module.exprs.len(), module.stmts.len(), module.variables.len()];
        let main = module.main.map(|main| module[main].span);
        self.hasher.hash_one((sizes, main, module.globals.len(), module.constants()))
    }

    fn store(&self) -> MutexGuard<'_, Store> {
        // Whatever it holds is right, even after a panic.
        self.store.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for Cache {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cache").field("reused", &self.reused()).finish_non_exhaustive()
    }
}
