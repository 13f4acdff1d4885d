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

use bevel_ast::Features;
use bevel_builtins::built::{GLES, HALF, STAGES, VULKAN};

use crate::{Context, Contract};

pub struct Pass {
    pub name: &'static str,
    pub contract: Contract,
    pub run: fn(&mut Context),
    /// If there are any, the pass has work only where a function has one of them.
    needs: Features,
    is_for_webgl: bool,
}

impl Pass {
    /// Most passes concern few shaders, and a small shader would spend much of its time entering them.
    #[inline]
    pub fn may_apply(&self, cx: &Context) -> bool {
        (self.is_for_webgl || !cx.function.is_webgl)
            && (self.needs.is_empty() || cx.features().intersects(self.needs))
    }
}

/// `on` names the features without which a pass has no work. One with `if` does nothing in a build
/// without that part, where no shader needs it. WebGL needs none of the parts but `HALF`.
macro_rules! order {
    (@in_webgl $(HALF)?) => { true };
    (@in_webgl $part:ident) => { false };
    ($($phase:ident: [$($name:ident $(on $($feature:ident)|+)? $(if $part:ident)?,)*],)*) => {
        pub const ORDER: &[Pass] = &[$($(Pass {
            name: stringify!($name),
            contract: $phase::$name::CONTRACT,
            run: match () { $(_ if !$part => |_| {},)? _ => $phase::$name::run },
            needs: Features::empty()$($(.union(Features::$feature))+)?,
            is_for_webgl: order!(@in_webgl $($part)?),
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
        detect_nan_tests on FLOAT_COMPARISON,
        narrow_to_half if HALF,
        lower_plane_handles,
        share_control_outputs if STAGES,
        hoist_tables,
        drop_unused_arrays on UNINITIALIZED,
        merge_swizzles on RARE_SELECTION,
        copy_out_arguments on OUT_ARGUMENT,
        order_evaluation,
        pass_arrays_in_place,
        fold_lengths on RARE_SELECTION,
        expand_updates on UPDATE | BUFFER,
    ],
    guards: [
        keep_loops on LOOP,
        add_missing_returns,
        zero_variables,
        exit_on_discard on DISCARD,
    ],
    library: [
        regroup_constructors on IRREGULAR_CONSTRUCTOR,
        define_integer_arithmetic on INTEGER_ARITHMETIC,
        split_matrix_arithmetic on MATRIX_ARITHMETIC,
        clamp_indices on DYNAMIC_INDEX | BUFFER,
        compare_aggregates on EQUALITY,
        map_builtin_functions on BUILTIN_CALL,
    ],
    textures: [
        combine_samplers if VULKAN,
        gate_textures,
        compute_shadow_levels on RARE_LOOKUP,
        project_cube_gradients on RARE_LOOKUP,
        split_gather_offsets on RARE_LOOKUP,
        lower_sparse_lookups if GLES,
        lower_lookups on TEXTURE_CALL,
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
        replace_constant_divisions on UNSIGNED_DIVISION,
        cut_long_expressions,
        declare_temporaries on TEMPORARY,
        hoist_case_declarations on SWITCH,
        list_entry_points,
    ],
}
