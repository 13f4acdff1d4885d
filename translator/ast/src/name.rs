//! Identifiers, and how they are spelled in the output.

use string_interner::backend::StringBackend;
use string_interner::symbol::SymbolU32;

/// An interned identifier.
pub type Symbol = SymbolU32;

pub type Interner =
    string_interner::StringInterner<StringBackend<Symbol>, hashbrown::DefaultHashBuilder>;

/// A name in the output: `prefix`, then `number` if there is one, then `_` and `source` if there
/// is one.
///
/// A prefix that goes with a source has neither digits nor underscores, so two names are spelled
/// alike only if they are equal, and no user's name can meet a keyword or a generated name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Name {
    pub prefix: &'static str,
    pub number: Option<u32>,
    /// The identifier in the GLSL, if this stands for one.
    pub source: Option<Symbol>,
}

impl Name {
    /// A name that the shader's author wrote.
    pub const fn user(source: Symbol) -> Self {
        Self { prefix: "es", number: None, source: Some(source) }
    }

    /// A name of ours, or of a built-in variable.
    pub const fn generated(text: &'static str) -> Self {
        Self { prefix: text, number: None, source: None }
    }

    pub fn is_user(self) -> bool {
        self.source.is_some_and(|source| self.prefix == Self::user(source).prefix)
    }

    #[must_use]
    pub const fn numbered(self, number: u32) -> Self {
        Self { number: Some(number), ..self }
    }

    #[must_use]
    pub const fn with_prefix(self, prefix: &'static str) -> Self {
        Self { prefix, ..self }
    }
}

impl From<&'static str> for Name {
    fn from(text: &'static str) -> Self {
        Self::generated(text)
    }
}
