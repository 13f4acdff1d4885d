//! What a cache holds, within its bound.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use bevel_ast::{Interner, Module};
use bevel_front::SourceMap;
use bevel_tree_ops::plan::{FunctionIndex, Plan};
use hashbrown::HashMap;

use crate::translate::code::Code;

/// A page can give many trees one digest. This bounds the comparisons of a lookup.
const MOST_CANDIDATES: usize = 32;
/// Spare trees take at most one part in this many.
const SPARE_SHARE: usize = 8;
/// For what an entry has besides its tree, its text and its lists of resources.
const ENTRY_BYTES: usize = 4096;
/// For one identifier, besides its text.
const NAME_BYTES: usize = 32;
/// For one uniform, block or texture of the plan, besides its name.
const RESOURCE_BYTES: usize = 96;

/// A function, with all that it was made from.
pub(super) struct Entry {
    pub module: Module,
    pub plan: Plan,
    pub index: FunctionIndex,
    code: Code,
    digest: u64,
    bytes: usize,
    was_reused: AtomicBool,
}

impl Entry {
    pub fn new(
        digest: u64,
        (module, sources): (Module, &SourceMap),
        (plan, index): (Plan, FunctionIndex),
        code: Code,
    ) -> Self {
        let resources = &plan[index].resources;
        let uniforms = resources.default_uniforms.iter().flat_map(|all| &all.members);
        let names = (uniforms.map(|it| &it.name))
            .chain(resources.blocks.iter().map(|it| &it.name))
            .chain(resources.handles.iter().map(|it| &it.name));
        let listed: usize = names.map(|name| RESOURCE_BYTES + name.len()).sum();
        let channels = plan.end(index).map_or(0, |(_, end)| size_of_val(&*end.channels));
        let bytes = ENTRY_BYTES
            + module.heap_bytes()
            + name_bytes(&module, sources)
            + code.text.len()
            + listed
            + channels;
        Self { module, plan, index, code, digest, bytes, was_reused: AtomicBool::new(false) }
    }

    pub fn reuse(&self) -> Code {
        self.was_reused.store(true, Ordering::Relaxed);
        self.code.clone()
    }
}

/// The table does not tell its capacity, which grows by doubling from a guess by the source's size.
fn name_bytes(module: &Module, sources: &SourceMap) -> usize {
    let names: usize = module.names.iter().map(|(_, name)| 2 * name.len() + NAME_BYTES).sum();
    names.max(sources.files().iter().map(|file| file.text.len()).sum())
}

pub(super) struct Store {
    by_digest: HashMap<u64, Vec<Arc<Entry>>>,
    /// The next to go is first, unless it was reused since it joined the queue.
    queue: VecDeque<Arc<Entry>>,
    /// The bytes that are left for entries.
    room: usize,
    most_for_entries: usize,
    /// Trees that are not needed any more, with their bytes.
    spares: Vec<(Module, usize)>,
    spare_room: usize,
    /// What a spare has in place of its shader's names.
    no_names: Arc<Interner>,
}

impl Store {
    pub fn new(max_bytes: usize) -> Self {
        let spare_room = max_bytes / SPARE_SHARE;
        let (by_digest, queue, spares) = Default::default();
        let no_names = Arc::new(Interner::new());
        let room = max_bytes - spare_room;
        Self { by_digest, queue, room, most_for_entries: room, spares, spare_room, no_names }
    }

    /// The oldest comes first.
    pub fn candidates(&self, digest: u64) -> Vec<Arc<Entry>> {
        self.by_digest.get(&digest).cloned().unwrap_or_default()
    }

    pub fn add(&mut self, entry: Entry) {
        if entry.bytes > self.most_for_entries {
            return;
        }
        while self.room < entry.bytes
            && let Some(oldest) = self.queue.pop_front()
        {
            if oldest.was_reused.swap(false, Ordering::Relaxed) {
                self.queue.push_back(oldest);
            } else {
                self.remove(&oldest);
            }
        }
        self.room -= entry.bytes;
        let (namesakes, entry) = (self.by_digest.entry(entry.digest).or_default(), Arc::new(entry));
        if namesakes.len() == MOST_CANDIDATES {
            namesakes.remove(0);
        }
        namesakes.push(Arc::clone(&entry));
        self.queue.push_back(entry);
    }

    fn remove(&mut self, entry: &Arc<Entry>) {
        self.room += entry.bytes;
        let Some(namesakes) = self.by_digest.get_mut(&entry.digest) else { return };
        namesakes.retain(|other| !Arc::ptr_eq(other, entry));
        if namesakes.is_empty() {
            self.by_digest.remove(&entry.digest);
        }
    }

    pub fn take_spare(&mut self) -> Option<Module> {
        let (module, bytes) = self.spares.pop()?;
        self.spare_room += bytes;
        Some(module)
    }

    pub fn add_spare(&mut self, mut module: Module) {
        let bytes = module.heap_bytes();
        if let Some(rest) = self.spare_room.checked_sub(bytes) {
            (self.spare_room, module.names) = (rest, Arc::clone(&self.no_names));
            self.spares.push((module, bytes));
        }
    }
}
