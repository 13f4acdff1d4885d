//! The passes, in order, each with what it needs from earlier ones.

mod builtin_functions;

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

    // From here on the operands of a node can be evaluated in any order.

    // From here on what a pass builds means what it does in Metal.
    builtin_functions,

    // These turn globals into Metal's resources, and must see every use of them.

    // These settle where declarations stand.
}
