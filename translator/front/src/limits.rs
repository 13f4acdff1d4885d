//! The stated limits of the translator, which bound its time, memory and stack.

/// Of a shader together with all that it includes.
pub const MAX_SOURCE_BYTES: usize = 8 << 20;
/// How many tokens the macros of one shader may copy, counting every step of every expansion.
pub const MAX_EXPANDED_TOKENS: usize = 4_000_000;
/// How deep uses of macros may stand in each other's arguments.
pub const MAX_MACRO_NESTING: usize = 128;
pub const MAX_MACRO_PARAMETERS: usize = 1024;
/// How deep `#if` may stand in `#if`.
pub const MAX_CONDITIONAL_DEPTH: usize = 1024;
/// Of parentheses and operators in the expression of a directive.
pub const MAX_CONDITION_NESTING: usize = 256;
pub const MAX_INCLUDE_DEPTH: usize = 64;
/// How many `#include` directives one shader may run.
pub const MAX_INCLUDES: usize = 10_000;
pub const MAX_PREPROCESSOR_DIAGNOSTICS: usize = 50;
