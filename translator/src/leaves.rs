//! Takes aggregates apart into the variables that GL's API sees.

use std::fmt::Write;

use bevel_ast::{Field, Length, MemoryLayout, Module, TypeId, Types};
use bevel_builtins::BasicType;

/// A variable of a basic type, or an array of such with one dimension.
pub(crate) struct Leaf<'a> {
    /// Without a subscript for its own dimension.
    pub name: &'a str,
    pub ty: BasicType,
    pub length: Option<Length>,
    pub offset: u32,
    layout: MemoryLayout,
    types: &'a Types,
}

impl Leaf<'_> {
    /// The name that GL lists it by.
    pub fn gl_name(&self) -> String {
        if self.length.is_some() { [self.name, "[0]"].concat() } else { self.name.into() }
    }

    pub fn size(&self) -> u32 {
        match self.length {
            Some(Length::Fixed(length)) => length,
            Some(Length::Unsized) => 0,
            None => 1,
        }
    }

    pub fn array_stride(&self) -> u32 {
        self.length.map_or(0, |_| self.layout.array_stride(self.types, TypeId::basic(self.ty)))
    }

    pub fn matrix_stride(&self) -> u32 {
        match self.ty {
            BasicType::Numeric(matrix) if matrix.is_matrix() => self.layout.matrix_stride(matrix),
            _ => 0,
        }
    }

    pub fn is_row_major(&self) -> bool {
        self.layout.row_major && self.matrix_stride() != 0
    }
}

/// Walks the leaves of variables, with one buffer for all their names.
pub(crate) struct Leaves<'a> {
    module: &'a Module,
    name: String,
}

impl<'a> Leaves<'a> {
    pub fn new(module: &'a Module) -> Self {
        Self { module, name: String::new() }
    }

    /// Visits the leaves of a value that lies at `offset`.
    #[inline]
    pub fn of(
        &mut self,
        name: &str,
        (ty, layout): (TypeId, MemoryLayout),
        offset: u32,
        visit: &mut dyn FnMut(Leaf<'_>),
    ) {
        let types = &self.module.types;
        if let Some((ty, length)) = as_leaf(types, ty) {
            return visit(Leaf { name, ty, length, offset, layout, types });
        }
        self.start(name);
        self.walk(ty, layout, offset, visit);
    }

    fn start(&mut self, name: &str) {
        self.name.clear();
        // With room for most members, it grows only once.
        self.name.reserve(name.len() + 64);
        self.name.push_str(name);
    }

    fn walk(
        &mut self,
        ty: TypeId,
        layout: MemoryLayout,
        offset: u32,
        visit: &mut dyn FnMut(Leaf<'_>),
    ) {
        let (module, end) = (self.module, self.name.len());
        let types = &module.types;
        if let Some((ty, length)) = as_leaf(types, ty) {
            visit(Leaf { name: &self.name, ty, length, offset, layout, types });
        } else if let Some((element, length)) = types.as_array(ty) {
            let stride = layout.array_stride(types, element);
            for index in 0..listed(length) {
                push_subscript(&mut self.name, index);
                self.walk(element, layout, offset + index * stride, visit);
                self.name.truncate(end);
            }
        } else {
            let fields = fields(types, ty);
            for (field, start) in fields.iter().zip(layout.offsets(types, fields)) {
                self.name.push('.');
                self.name.push_str(module.source_name(field.name));
                self.walk(field.ty, layout.within(field), offset + start, visit);
                self.name.truncate(end);
            }
        }
    }
}

#[inline(always)]
pub(crate) fn as_leaf(types: &Types, ty: TypeId) -> Option<(BasicType, Option<Length>)> {
    match types.as_array(ty) {
        Some((element, length)) => Some((element.as_basic()?, Some(length))),
        None => Some((ty.as_basic()?, None)),
    }
}

/// The fields of a struct; other types have none.
pub(crate) fn fields(types: &Types, ty: TypeId) -> &[Field] {
    types.as_struct(ty).map_or(&[], |definition| &definition.fields)
}

/// How many elements of an array GL lists.
pub(crate) fn listed(length: Length) -> u32 {
    match length {
        Length::Fixed(length) => length,
        Length::Unsized => 1,
    }
}

pub(crate) fn push_subscript(name: &mut String, index: u32) {
    match char::from_digit(index, 10) {
        Some(digit) => name.extend(['[', digit, ']']),
        None => write!(name, "[{index}]").expect("a string takes any text"),
    }
}

/// Visits each leaf's type and length without making names, once for all the elements of an array
/// of structs, with the number of those as the third argument.
pub(crate) fn for_each_shape(
    types: &Types,
    ty: TypeId,
    copies: u32,
    visit: &mut impl FnMut(BasicType, u32, u32),
) {
    if let Some((basic, length)) = as_leaf(types, ty) {
        visit(basic, length.map_or(1, listed), copies);
    } else if let Some((element, length)) = types.as_array(ty) {
        for_each_shape(types, element, copies.saturating_mul(listed(length)), visit);
    } else {
        fields(types, ty).iter().for_each(|field| for_each_shape(types, field.ty, copies, visit));
    }
}

/// The names of an array's elements at every dimension, or just the name if `ty` is no array.
pub(crate) fn element_names(types: &Types, name: &str, mut ty: TypeId) -> Vec<String> {
    let mut names = vec![name.to_owned()];
    while let Some((element, length)) = types.as_array(ty) {
        let indices = 0..listed(length);
        let expand = |outer| indices.clone().map(move |index| format!("{outer}[{index}]"));
        (names, ty) = (names.iter().flat_map(expand).collect(), element);
    }
    names
}
