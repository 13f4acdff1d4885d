//! The passes, in order, each with what it needs from earlier ones.

mod atomics;
mod barriers;
mod buffers;
mod builtin_functions;
mod coherence;
mod component_stores;
mod constant_divisors;
mod constructors;
mod cube_gradients;
mod discards;
mod entry_point;
mod equality;
mod evaluation_order;
mod exact_math;
mod gather_offsets;
mod half;
mod handles;
mod image_access;
mod image_arrays;
mod images;
mod indices;
mod initializers;
mod integers;
mod interface;
mod lengths;
mod long_expressions;
mod loops;
mod matrices;
mod missing_returns;
mod names;
mod out_arguments;
mod selections;
mod self_comparisons;
mod shadow_levels;
mod sparse_lookups;
mod state;
mod switches;
mod tables;
mod temporaries;
mod texture_lookups;
mod texture_targets;
mod unused_arrays;
mod updates;
mod variants;
mod zero_variables;

use self::interface::{
    builtin_inputs, feedback, fragment_outputs, interpolants, stage_inputs, vertex_outputs,
};
use crate::Context;

pub struct Pass {
    pub name: &'static str,
    pub run: fn(&mut Context),
}

macro_rules! order {
    ($($name:ident,)*) => {
        pub const ORDER: &[Pass] = &[$(Pass { name: stringify!($name), run: $name::run },)*];
    };
}

order! {
    // The tree is still GLSL.
    exact_math,
    names,
    initializers,
    self_comparisons,
    half, // Sees every expression inside a function.
    tables,
    unused_arrays,
    selections,
    loops, // Sees steps as they were written.
    out_arguments,
    evaluation_order, // Needs references that alias nothing.

    // From here on the operands of a node can be evaluated in any order.
    lengths,
    updates,
    missing_returns,
    zero_variables,
    discards, // Needs the lengths of loops, and stores that are plain assignments.
    constructors,
    integers, // Needs updates spelled out, as does the next.
    matrices,
    indices,
    equality,

    // From here on what a pass builds means what it does in Metal.
    builtin_functions,
    interpolants,
    texture_targets,
    shadow_levels,
    cube_gradients, // Must not project the gradients that a shadow level is computed from.
    gather_offsets,
    sparse_lookups, // Needs the three before it, which all make or keep lookups of GLSL's.
    texture_lookups,
    image_arrays,
    coherence,
    barriers, // Needs the accesses to memory as they were written.
    image_access,
    images, // Needs the access of each image.
    atomics,

    // These turn globals into Metal's resources, and must see every use of them.
    entry_point,
    feedback,
    vertex_outputs, // Runs after the capture.
    fragment_outputs,
    stage_inputs,
    builtin_inputs, // Needs to know of `sample` inputs.
    handles,
    buffers, // Lowers the uniforms that handles are built from.
    component_stores, // Needs the places as they are stored.
    constant_divisors,
    state,

    // These settle where declarations stand.
    long_expressions,
    temporaries,
    switches, // Hoists temporaries too.
    variants,
}
