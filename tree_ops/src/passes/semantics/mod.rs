//! GLSL's semantics, where C++ has others. The tree is GLSL throughout, and has its precisions at
//! first.

pub mod assign_initializers;
pub mod copy_out_arguments;
pub mod declare_specializations;
pub mod detect_nan_tests;
pub mod disambiguate_names;
pub mod drop_unread_varyings;
pub mod drop_unused_arrays;
pub mod expand_updates;
pub mod fold_lengths;
pub mod hoist_tables;
pub mod lower_plane_handles;
pub mod merge_swizzles;
pub mod narrow_to_half;
pub mod order_evaluation;
pub mod pass_arrays_in_place;
pub mod require_exact_math;
pub mod share_control_outputs;
