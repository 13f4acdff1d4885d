//! The support functions: generic MSL that the printer writes out on demand.

/// A function that Metal's library lacks and whose body does not depend on the shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Support {
    KeepLoop,
}
