//! How each Rust type of reflection appears in C.

use std::ffi::c_char;
use std::ptr::null;

use bevel::Stage;

use crate::BevelStage;
use crate::store::{List, Store};

pub trait Mirror {
    type C: 'static;
    #[cfg(test)]
    const SHAPE: Shape;

    fn mirror(&self, store: &Store) -> Self::C;
}

/// A type that a field can lack.
pub trait Optional: Sized {
    type C: 'static;
    #[cfg(test)]
    const SHAPE: Shape;

    fn mirror(value: Option<&Self>, store: &Store) -> Self::C;
}

/// What the header calls a type.
#[cfg(test)]
pub enum Shape {
    Plain(&'static str),
    Text,
    /// A struct or an enum, by its name in Rust.
    Named(&'static str),
    Pointer(&'static Shape),
    List(&'static Shape),
    Triple,
}

/// A struct as the library lays it out.
#[cfg(test)]
pub struct Layout {
    pub name: &'static str,
    pub size: usize,
    /// Each with its offset.
    pub fields: &'static [(&'static str, Shape, usize)],
}

/// Gives a type its form in C, and perhaps the form of an `Option` of it.
macro_rules! mirror {
    (plain $ty:ty as $c:ty = $shape:expr, |$value:ident, $store:pat_param| $convert:expr) => {
        impl $crate::reflection::mirror::Mirror for $ty {
            type C = $c;
            #[cfg(test)]
            const SHAPE: $crate::reflection::mirror::Shape = {
                use $crate::reflection::mirror::Shape::*;
                $shape
            };

            fn mirror(&self, $store: &$crate::store::Store) -> $c {
                let $value = self;
                $convert
            }
        }
    };
    (optional $ty:ty as $c:ty = $shape:expr, |$value:ident, $store:pat_param| $convert:expr) => {
        impl $crate::reflection::mirror::Optional for $ty {
            type C = $c;
            #[cfg(test)]
            const SHAPE: $crate::reflection::mirror::Shape = {
                use $crate::reflection::mirror::Shape::*;
                $shape
            };

            fn mirror($value: Option<&Self>, $store: &$crate::store::Store) -> $c {
                $convert
            }
        }
    };
}

mirror!(plain u32 as u32 = Plain("uint32_t"), |it, _| *it);
mirror!(plain bool as bool = Plain("bool"), |it, _| *it);
mirror!(plain String as *const c_char = Text, |it, store| store.text(it));
mirror!(plain Stage as BevelStage = Plain("BevelStage"), |it, _| crate::stages::to_c(*it));
mirror!(optional u32 as i32 = Plain("int32_t"), |it, _| it.map_or(-1, |it| it.cast_signed()));
mirror!(optional bool as bool = Plain("bool"), |it, _| it == Some(&true));
mirror!(optional String as *const c_char = Text, |it, store| it.map_or(null(), |it| store.text(it)));
mirror!(optional [u32; 3] as [u32; 3] = Triple, |it, _| it.copied().unwrap_or_default());

impl<T: Optional> Mirror for Option<T> {
    type C = T::C;
    #[cfg(test)]
    const SHAPE: Shape = T::SHAPE;

    fn mirror(&self, store: &Store) -> T::C {
        T::mirror(self.as_ref(), store)
    }
}

impl<T: Mirror> Mirror for Vec<T> {
    type C = List<T::C>;
    #[cfg(test)]
    const SHAPE: Shape = Shape::List(&T::SHAPE);

    fn mirror(&self, store: &Store) -> Self::C {
        store.list(self, T::mirror)
    }
}

/// The values count from 1 in the order of their declaration, and 0 stands for none.
macro_rules! enums {
    ($($name:ident)*) => {
        $(
            $crate::reflection::mirror::mirror!(
                plain $name as u32 = Named(stringify!($name)), |it, _| *it as u32 + 1
            );
            $crate::reflection::mirror::mirror!(
                optional $name as u32 = Named(stringify!($name)),
                |it, _| it.map_or(0, |it| *it as u32 + 1)
            );
        )*

        #[cfg(test)]
        pub const ENUMS: &[&str] = &[$(stringify!($name)),*];
    };
}

macro_rules! structs {
    ($($name:ident { $($field:ident: $ty:ty),* $(,)? })*) => {
        use $crate::reflection::mirror::{Mirror, mirror};

        $(const _: () = {
            #[repr(C)]
            pub struct Fields {
                $(pub $field: <$ty as Mirror>::C,)*
            }

            mirror!(plain $name as Fields = Named(stringify!($name)), |it, store| Fields {
                $($field: <$ty as Mirror>::mirror(&it.$field, store),)*
            });
            mirror!(optional $name as *const Fields = Pointer(&Named(stringify!($name))), |it, store| {
                store.optional(it, Mirror::mirror)
            });
        };)*

        #[cfg(test)]
        pub const STRUCTS: &[$crate::reflection::mirror::Layout] = &[$(
            $crate::reflection::mirror::Layout {
                name: stringify!($name),
                size: size_of::<<$name as Mirror>::C>(),
                fields: &[$((
                    stringify!($field),
                    <$ty as Mirror>::SHAPE,
                    std::mem::offset_of!(<$name as Mirror>::C, $field),
                )),*],
            },
        )*];
    };
}

pub(super) use {enums, mirror, structs};
