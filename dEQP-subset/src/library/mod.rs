//! Shader case files: dEQP's `.test` format, and shaders that check themselves.

mod case;
mod lexer;
mod parser;
mod value;

pub use case::{Case, Expectation, Requirement, Shaders, Stage};
pub use parser::{CaseFile, read};
pub use value::{Value, Values};
