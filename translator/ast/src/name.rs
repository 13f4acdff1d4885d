//! Identifiers, and how they are spelled in the output.

use string_interner::backend::StringBackend;
use string_interner::symbol::SymbolU32;

/// An interned identifier.
pub type Symbol = SymbolU32;

pub type Interner =
    string_interner::StringInterner<StringBackend<Symbol>, hashbrown::DefaultHashBuilder>;

macro_rules! kinds {
    ($($(#[$about:meta])* $name:ident $prefix:literal,)*) => {
        /// What a name stands for. Each kind but the first has a prefix of its own.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum NameKind {
            $($(#[$about])* $name,)*
        }

        impl NameKind {
            pub const fn prefix(self) -> &'static str {
                match self {
                    $(Self::$name => $prefix,)*
                }
            }
        }
    };
}

kinds! {
    /// Something of ours, or a built-in variable. It is spelled as its text.
    Generated "",
    /// A variable, member or function of the author's.
    User "es",
    Struct "Es",
    BlockType "Block",
    /// A struct as a buffer or another memory holds it.
    Stored "Stored",
    /// One vector of an attribute, varying or output.
    Part "part",
    /// One vector of a block of varyings.
    Member "member",
    /// The buffer of a block that has an instance name.
    Buffer "buffer",
    /// This and the next two are blocks without an instance name.
    UniformBlock "block",
    StorageBlock "storage",
    VaryingBlock "varyings",
    Texture "texture",
    /// A separate texture, as Metal compares it.
    Depth "depth",
    Sampler "sampler",
    /// One image of a parameter that was an array.
    Image "image",
    /// A function whose arrays of images were taken apart.
    Split "split",
    /// The last index of an unsized array.
    Last "last",
    /// A local constant array, at program scope.
    Table "table",
}

/// A name in the output: its prefix, then `number` if there is one, then `_` and `source` if there
/// is one.
///
/// A prefix that goes with a source has neither digits nor underscores, so two names are spelled
/// alike only if they are equal, and no user's name can meet a keyword or a generated name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Name {
    kind: NameKind,
    prefix: &'static str,
    pub number: Option<u32>,
    /// The identifier in the GLSL, if this stands for one.
    pub source: Option<Symbol>,
}

impl Name {
    /// A name that the shader's author wrote.
    pub const fn user(source: Symbol) -> Self {
        Self { source: Some(source), ..Self::generated("").as_kind(NameKind::User) }
    }

    pub const fn generated(text: &'static str) -> Self {
        Self { kind: NameKind::Generated, prefix: text, number: None, source: None }
    }

    pub const fn kind(self) -> NameKind {
        self.kind
    }

    /// How its spelling starts. For a built-in variable that is the whole name.
    pub const fn prefix(self) -> &'static str {
        self.prefix
    }

    #[must_use]
    pub const fn numbered(self, number: u32) -> Self {
        self.with_number(Some(number))
    }

    #[must_use]
    pub const fn with_number(self, number: Option<u32>) -> Self {
        Self { number, ..self }
    }

    /// The name of something of another kind, that stands for the same identifier.
    #[must_use]
    pub const fn as_kind(self, kind: NameKind) -> Self {
        Self { kind, prefix: kind.prefix(), ..self }
    }
}

impl From<&'static str> for Name {
    fn from(text: &'static str) -> Self {
        Self::generated(text)
    }
}
