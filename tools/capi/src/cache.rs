//! Reusing functions between translations.

use bevel::{Cache, Diagnostics};

use crate::boundary::invalid;
use crate::translation::supported;
use crate::{BevelOptions, BevelProgram, BevelTranslation};

/// The functions of earlier translations, and memory for later ones.
pub struct BevelCache(Cache);

/// A cache that holds about `max_bytes` at most. It is never null.
#[unsafe(no_mangle)]
pub extern "C" fn bevel_cache_new(max_bytes: usize) -> Box<BevelCache> {
    Box::new(BevelCache(Cache::new(max_bytes)))
}

/// As `bevel_translate`, but a function for which nothing differs from an earlier time is reused.
#[unsafe(no_mangle)]
pub extern "C" fn bevel_cache_translate(
    cache: Option<&BevelCache>,
    program: Option<&BevelProgram>,
    options: Option<&BevelOptions>,
) -> Box<BevelTranslation> {
    BevelTranslation::of(&|| {
        let BevelCache(cache) = cache.ok_or_else(|| invalid("the cache is null"))?;
        let options = BevelOptions::or_default(options).for_translate();
        let translation = cache.translate(BevelProgram::linked(program)?, &options);
        Ok((supported(translation)?, Diagnostics::default()))
    })
}

/// How many functions it has given without lowering and printing them.
#[unsafe(no_mangle)]
pub extern "C" fn bevel_cache_reused(cache: Option<&BevelCache>) -> u64 {
    cache.map_or(0, |cache| cache.0.reused())
}

/// Frees a cache. The translations that it gave live on.
#[unsafe(no_mangle)]
pub extern "C" fn bevel_cache_free(cache: Option<Box<BevelCache>>) {
    drop(cache);
}
