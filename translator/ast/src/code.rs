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
    301 OperandTypes "The operator does not apply to operands of these types.",
    302 NotAssignable "The target of a write is not a variable that the shader may change.",
    303 TypeMismatch "A value does not have the type that its place needs.",
    304 InvalidConstructor "The arguments of a constructor do not make up its type.",
    305 NoMatchingOverload "No function of this name takes these arguments.",
    306 AmbiguousCall "Implicit conversions fit several overloads, and none is the best.",
    307 NotAFunction "The name in a call stands for something else.",
    308 UnavailableFunction "The built-in function belongs to another version, stage or extension.",
    309 InvalidArgument "An argument lacks something that the built-in function needs.",
    310 NoSuchField "The type has no field of this name.",
    311 NoSuchMethod "A method other than the `length` of an array.",
    312 InvalidSwizzle "The letters do not select components of this vector.",
    313 InvalidIndex "The operands of `[]` have the wrong types.",
    314 IndexOutOfRange "A constant index lies outside the array, vector or matrix.",
    315 MemoryAccess "An access that a memory qualifier forbids.",
    316 UndefinedValue "An operation whose result GLSL ES leaves undefined.",
    317 OperandRefusedByWebGl "WebGL does not allow `?:` or the comma on this type.",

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
