//! What the caller chooses at each step.

mod bindings;
mod choices;
mod compile;
mod family;
mod limits;
mod link;
mod named;
mod translate;

pub use bindings::BindingMap;
pub use choices::{
    ArgumentBuffers, ClipDepth, DrawState, FeedbackMode, GlslVersion, Gpu, GpuFamily, Guard,
    Mediump, MslVersion, Platform, RenderTarget, Slots, Spec, Stage, UnknownName,
};
pub(crate) use compile::SharedLimits;
pub use compile::{CompileOptions, Include};
pub use limits::Limits;
pub(crate) use link::ALONE;
pub use link::LinkOptions;
pub use named::{InvalidOption, Options};
pub use translate::TranslateOptions;
