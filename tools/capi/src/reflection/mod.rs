//! Reflection as structs. The header declares them from the table in `structs`.

#[cfg_attr(not(feature = "json"), path = "no_document.rs")]
mod document;
#[cfg(test)]
pub(crate) mod header;
mod json;
mod mirror;
mod structs;

use std::sync::OnceLock;

use bevel::Reflection;

use self::document::Json;
pub use self::json::*;
pub(crate) use self::mirror::Mirror;
use crate::boundary::guarded;
use crate::store::Lent;

/// The room for the structs and names of two stages, and for those of each uniform.
const FIXED_BYTES: usize = 3 << 10;
const UNIFORM_BYTES: usize = 192;

/// The header declares the fields one by one.
#[repr(C)]
pub struct BevelReflection {
    pub(crate) fields: <Reflection as Mirror>::C,
    /// A pointer, so that a copy of this struct serves as well as the original.
    internal: *const Json,
}

/// The structs of an object's reflection, which are made on their first use.
#[derive(Default)]
pub(crate) struct LazyReflection {
    structs: OnceLock<Lent<BevelReflection>>,
    json: OnceLock<Json>,
}

impl LazyReflection {
    /// `reflection` must last as long as this, and neither may move again.
    pub unsafe fn of(&self, reflection: &Reflection) -> Option<&BevelReflection> {
        let make = || {
            // SAFETY: the caller vouches that the reflection lasts as long as this.
            let internal = self.json.get_or_init(|| unsafe { Json::new(reflection) });
            let bytes = FIXED_BYTES + UNIFORM_BYTES * reflection.uniforms.len();
            Lent::new(bytes, |store| BevelReflection { fields: reflection.mirror(store), internal })
        };
        guarded(|| &self.structs.get_or_init(make).value)
    }
}
