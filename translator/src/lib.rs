//! Translates GLSL ES 1.00 to 3.20 to the Metal Shading Language.
//!
//! The steps are GL's. [`compile`] checks one [`Shader`], [`link`] joins shaders into a
//! [`Program`], and [`Program::translate`] gives the MSL of each stage with the [`Reflection`] that
//! a runtime binds it by.
//!
//! ```
//! use bevel::{CompileOptions, LinkOptions, Spec, Stage, TranslateOptions};
//!
//! let webgl = CompileOptions::new().spec(Spec::WebGl1);
//! let vertex = bevel::compile(
//!     "attribute vec4 position; void main() { gl_Position = position; }",
//!     Stage::Vertex,
//!     &webgl,
//! )?;
//! let fragment = bevel::compile(
//!     "uniform lowp vec4 color; void main() { gl_FragColor = color; }",
//!     Stage::Fragment,
//!     &webgl,
//! )?;
//! let program = bevel::link(&[&vertex, &fragment], &LinkOptions::new())?;
//! let translation = program.translate(&TranslateOptions::new())?;
//!
//! assert!(translation.msl(Stage::Fragment).unwrap().text().contains("fragment_main"));
//! assert_eq!(translation.reflection().uniforms[0].name, "color");
//! # Ok::<(), bevel::Diagnostics>(())
//! ```
//!
//! [`Options`] holds the options of all three steps by name, for callers that read them from text.
//!
//! A [`Cache`] reuses the functions that programs share.
//!
//! A shader can also be translated alone, with [`Shader::translate`]. [`link_pipeline`] joins
//! programs that were linked apart. Shaders and programs are
//! immutable and cheap to clone, and any number of threads can use one at once. The library reads
//! no files and keeps no global state.
//!
//! # Features
//!
//! These are on by default, and a WebGL runtime needs none of them. Asking for one that is off
//! gives an error that names it.
//!
//! | Feature | Brings |
//! |---|---|
//! | `gles` | [`Spec::Gles`], which is the default spec, with ES 3.10 and 3.20 and compute shaders |
//! | `stages` | Tessellation and geometry shaders |
//! | `vulkan` | [`Spec::Vulkan`] |
//! | `half` | [`TranslateOptions::half_precision`] |
//! | `json` | `Translation::save` and `load`, and JSON as a value in [`Options::set`] |
//! | `inspect` | Source maps, and the views of the passes |

#![warn(missing_docs)]

mod declared;
mod diagnostics;
mod features;
mod leaves;
mod link;
mod options;
mod plan;
pub mod reflection;
mod shader;
#[cfg(feature = "glsl-lang")]
mod syntax_tree;
mod translate;

pub use diagnostics::{Diagnostic, Diagnostics, Label, Location, Severity, SourceFile};
pub use link::{Program, link, link_pipeline};
pub use options::{
    ArgumentBuffers, BindingMap, ClipDepth, CompileOptions, DrawState, FeedbackMode, GlslVersion,
    Gpu, GpuFamily, Guard, Include, InvalidOption, Limits, LinkOptions, Mediump, MslVersion,
    Options, Platform, RenderTarget, Slots, Spec, Stage, TranslateOptions, UnknownName,
};
pub use reflection::Reflection;
pub use shader::{Shader, compile, extensions};
#[cfg(feature = "glsl-lang")]
pub use syntax_tree::compile_glsl_lang;
#[cfg(feature = "json")]
pub use translate::LoadError;
pub use translate::{Cache, Msl, PassChange, SourceMapping, Translation, passes};
