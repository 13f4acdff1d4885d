//! GLSL's operators and functions in terms of Metal's. What later phases build means what it does
//! in Metal.

pub mod clamp_indices;
pub mod compare_aggregates;
pub mod define_integer_arithmetic;
pub mod map_builtin_functions;
pub mod regroup_constructors;
pub mod split_matrix_arithmetic;
