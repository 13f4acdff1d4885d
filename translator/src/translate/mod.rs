mod output;
pub use output::{Msl, SourceMapping, Translation};

/// The names of the tree passes, in order. They may change between releases.
pub fn passes() -> impl Iterator<Item = &'static str> {
    [].into_iter()
}
