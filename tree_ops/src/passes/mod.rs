//! The passes, in order.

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

order! {}
