//! Just enough reading of MSL to find its declarations. Clang reads the rest.

mod lexer;
mod outline;
mod types;
mod words;

pub use lexer::{Kind, Token, Tokens};
pub use outline::{Declarator, Function, Outline, Struct};
pub use types::Shape;
pub use words::{address_space, is_address_space, is_qualifier};
