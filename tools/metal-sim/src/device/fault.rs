//! Why the device stopped.

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// Metal would refuse the function, the pipeline or the command.
    #[error("{0}")]
    Pipeline(String),
    /// Metal leaves the result undefined.
    #[error("{0}")]
    Trap(String),
}

pub type Result<T> = std::result::Result<T, Fault>;

/// Returns a [`Fault`] of the given kind with a formatted message.
macro_rules! fail {
    ($kind:ident, $($message:tt)+) => {
        return Err($crate::device::fault::Fault::$kind(format!($($message)+)))
    };
}
pub(super) use fail;
