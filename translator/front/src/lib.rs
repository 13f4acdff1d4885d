//! The GLSL ES preprocessor, parser and checks (internal to Bevel).

#[allow(dead_code, unused_imports)]
mod fold;
mod lexer;
pub mod limits;
mod options;
mod preprocessor;
mod source_map;
mod token;

pub use lexer::keyword::keyword_since;
pub use options::{IncludeRequest, IncludeResolver, IncludedFile, Options};
pub use preprocessor::{ExtensionState, Extensions, Preprocessed, foreign_language, preprocess};
pub use source_map::{Expansion, Location, LogicalLine, Origin, SourceFile, SourceMap};
pub use token::{Lexeme, Qualifier, Token};

#[allow(dead_code)]
mod check;
