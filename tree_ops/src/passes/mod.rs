//! The passes, phase by phase. Their contracts say why they stand in this order.

mod finishing;
mod guards;
mod interface;
mod library;
mod memory;
mod resources;
mod semantics;
#[cfg(test)]
mod tests;
mod textures;

use bevel_builtins::built::{GLES, HALF, STAGES, VULKAN};

use crate::{Context, Contract};

pub struct Pass {
    pub name: &'static str,
    pub contract: Contract,
    pub run: fn(&mut Context),
}

/// A pass with an `if` does nothing in a build without that part, where no shader needs it.
macro_rules! order {
    ($($phase:ident: [$($name:ident $(if $part:ident)?,)*],)*) => {
        pub const ORDER: &[Pass] = &[$($(Pass {
            name: stringify!($name),
            contract: $phase::$name::CONTRACT,
            run: match () { $(_ if !$part => |_| {},)? _ => $phase::$name::run },
        },)*)*];

        /// The paragraph that each pass opens with. A program that shows none links none.
        pub const REASONS: &[&str] =
            &[$($(include_str!(concat!(env!("OUT_DIR"), "/", stringify!($name))),)*)*];
    };
}

order! {
    semantics: [
        require_exact_math,
        disambiguate_names,
        declare_specializations if VULKAN,
        assign_initializers,
        drop_unread_varyings,
        detect_nan_tests,
        narrow_to_half if HALF,
        lower_plane_handles,
        share_control_outputs if STAGES,
        hoist_tables,
        drop_unused_arrays,
        merge_swizzles,
        copy_out_arguments,
        order_evaluation,
        pass_arrays_in_place,
        fold_lengths,
        expand_updates,
    ],
    guards: [
        keep_loops,
        add_missing_returns,
        zero_variables,
        exit_on_discard,
    ],
    library: [
        regroup_constructors,
        define_integer_arithmetic,
        split_matrix_arithmetic,
        clamp_indices,
        compare_aggregates,
        map_builtin_functions,
    ],
    textures: [
        combine_samplers if VULKAN,
        gate_textures,
        compute_shadow_levels,
        project_cube_gradients,
        split_gather_offsets,
        lower_sparse_lookups if GLES,
        lower_lookups,
    ],
    memory: [
        separate_images if GLES,
        qualify_memory if GLES,
        lower_barriers if GLES,
        settle_image_access if GLES,
        lower_image_calls if GLES,
        lower_atomics if GLES,
    ],
    interface: [
        cull_primitives,
        pull_interpolants,
        make_entry_point,
        emit_vertices if STAGES,
        write_records if STAGES,
        write_patch if STAGES,
        read_records if STAGES,
        capture_feedback,
        take_provoking_vertex if STAGES,
        spread_views,
        bind_vertex_outputs,
        bind_fragment_outputs,
        bind_stage_inputs,
        bind_planes,
        compute_builtin_inputs,
        skip_excess_threads if STAGES,
    ],
    resources: [
        assemble_handles,
        lay_out_buffers,
        store_components if GLES,
        pass_globals,
        gather_arguments,
    ],
    finishing: [
        replace_constant_divisions,
        cut_long_expressions,
        declare_temporaries,
        hoist_case_declarations,
        list_entry_points,
    ],
}
