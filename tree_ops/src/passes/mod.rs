//! The passes, in order, each with what it needs from earlier ones.

mod builtin_functions;

mod constructors;
mod discards;
mod equality;
mod evaluation_order;
mod half;
mod indices;
mod initializers;
mod integers;
mod loops;
mod matrices;
mod missing_returns;
mod names;
mod out_arguments;
mod selections;
mod switches;
mod tables;
mod temporaries;
mod updates;
mod zero_variables;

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
    names,
    initializers,
    half, // Sees every expression inside a function.
    tables,
    selections,
    loops, // Sees steps as they were written.
    out_arguments,
    evaluation_order, // Needs references that alias nothing.

    // From here on the operands of a node can be evaluated in any order.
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

    // These turn globals into Metal's resources, and must see every use of them.

    // These settle where declarations stand.
    temporaries,
    switches, // Hoists temporaries too.
}
