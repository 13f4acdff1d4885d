//! Work on all cores, with results in the order of the input.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use rayon::iter::{ParallelBridge, ParallelIterator};

/// More threads than this gain nothing, and may not be had.
const MOST_THREADS: usize = 256;

/// Gives each result to `deliver` as soon as all before it have been given. An item is taken only
/// when a thread is free for it, so `items` may wait for its input.
pub fn map_in_order<Item: Send, Output: Send>(
    jobs: Option<NonZeroUsize>,
    items: impl Iterator<Item = Item> + Send,
    work: impl Fn(Item) -> Output + Sync,
    deliver: impl FnMut(Output) -> Result<()> + Send,
) -> Result<()> {
    let jobs = jobs.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from);
    let threads = jobs.min(items.size_hint().1.unwrap_or(jobs)).min(MOST_THREADS);
    if threads <= 1 {
        return items.map(work).try_for_each(deliver);
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(8 << 20).build();
    let queue = Mutex::new((0, BTreeMap::new(), deliver));
    pool.context("cannot start threads")?.install(|| {
        items.enumerate().par_bridge().try_for_each(|(index, item)| {
            let output = work(item);
            let (next, waiting, deliver) =
                &mut *queue.lock().unwrap_or_else(PoisonError::into_inner);
            waiting.insert(index, output);
            while let Some(output) = waiting.remove(next) {
                *next += 1;
                deliver(output)?;
            }
            Ok(())
        })
    })
}
