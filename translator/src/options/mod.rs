//! What the caller chooses at each step.

mod bindings;
mod choices;
mod compile;
mod limits;
mod link;
mod translate;

pub use bindings::BindingMap;
pub use choices::{
    ClipDepth, FeedbackMode, Gpu, Guard, MslVersion, Platform, RenderTarget, Spec, Stage,
    UnknownName,
};
pub use compile::{CompileOptions, Include};
pub use limits::Limits;
pub use link::LinkOptions;
pub use translate::TranslateOptions;
