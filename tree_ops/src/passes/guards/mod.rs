//! What keeps a shader from hanging, or from reading or storing what it should not.

pub mod add_missing_returns;
pub mod exit_on_discard;
pub mod keep_loops;
pub mod zero_variables;
