//! The catalogue of diagnostics. Users match on these numbers, so none is ever changed or reused.

macro_rules! catalogue {
    ($($number:literal $name:ident $summary:literal,)*) => {
        /// The kind of a [`Diagnostic`](crate::Diagnostic).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Code {
            $(#[doc = $summary] $name = $number,)*
        }

        impl Code {
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            /// The code as users see it, such as `B300`.
            pub const fn id(self) -> &'static str {
                match self {
                    $(Self::$name => concat!("B", $number),)*
                }
            }

            pub const fn summary(self) -> &'static str {
                match self {
                    $(Self::$name => $summary,)*
                }
            }
        }
    };
}

catalogue! {
    // 1xx: source text and the preprocessor.
    100 InvalidCharacter "A character that GLSL ES does not have.",

    // 2xx: syntax, declarations and statements.
    200 Syntax "The tokens do not form a GLSL ES construct.",

    // 3xx: expressions.
    300 UndeclaredName "A name that is not in scope.",

    // 4xx: rules that WebGL adds.
    400 ReservedByWebGl "A name that WebGL reserves.",

    // 5xx: linking.
    500 InterfaceMismatch "The stages disagree about a variable or block.",

    // 6xx: what the Metal target cannot express.
    600 NeedsNewerTarget "The construct needs a later MSL version or another platform.",
    601 UnsupportedByMetal "No version of Metal can express the construct.",

    // 7xx: the translator's own limits.
    700 LimitExceeded "The shader is past one of the translator's stated limits.",
}
