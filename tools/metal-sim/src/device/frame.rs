//! The memory through which one thread takes its arguments and gives its result.

use std::ffi::c_void;

use half::f16;

use super::texture::Texel;
use crate::compiler::signature::{Scalar, Type, Variable};

pub const FRAME_ALIGNMENT: usize = 16;

/// A value that a thread takes or gives, and its place in the thread's [`Frame`].
#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub variable: &'a Variable,
    pub offset: usize,
}

impl Field<'_> {
    pub fn has(&self, attribute: &str) -> bool {
        self.variable.attribute(attribute).is_some()
    }

    /// The scalar type and the number of components, of the value itself or of an interpolant's.
    pub fn numeric(&self) -> (Scalar, usize) {
        match self.variable.ty {
            Type::Numeric { scalar, components } | Type::Interpolant { scalar, components, .. } => {
                (scalar, components.into())
            }
            _ => (Scalar::Uchar, 0),
        }
    }

    /// The 32-bit type that stands for its scalars in a [`Texel`].
    pub fn wide_scalar(&self) -> Scalar {
        match self.numeric().0 {
            Scalar::Half | Scalar::Float => Scalar::Float,
            Scalar::Char | Scalar::Short | Scalar::Int | Scalar::Long => Scalar::Int,
            _ => Scalar::Uint,
        }
    }
}

/// One thread's arguments and result.
pub struct Frame {
    storage: Vec<u8>,
    /// The first aligned byte.
    start: usize,
}

impl Frame {
    pub fn new(contents: &[u8]) -> Self {
        let mut storage = vec![0; contents.len() + FRAME_ALIGNMENT];
        let start = storage.as_ptr().align_offset(FRAME_ALIGNMENT);
        storage[start..][..contents.len()].copy_from_slice(contents);
        Self { storage, start }
    }

    /// It stays the same when the frame moves.
    pub fn address(&mut self) -> *mut c_void {
        self.storage.as_mut_ptr().wrapping_add(self.start).cast()
    }

    pub fn set(&mut self, field: Field, words: Texel) {
        let (scalar, components) = field.numeric();
        let bytes = &mut self.storage[self.start + field.offset..];
        for (word, place) in words[..components].iter().zip(bytes.chunks_mut(scalar.size())) {
            let narrow = match scalar {
                Scalar::Half => f16::from_f32(f32::from_bits(*word)).to_bits().into(),
                _ => u64::from(*word),
            };
            place.copy_from_slice(&narrow.to_le_bytes()[..scalar.size()]);
        }
    }

    pub fn set_handle(&mut self, field: Field, handle: u64) {
        self.storage[self.start + field.offset..][..8].copy_from_slice(&handle.to_le_bytes());
    }

    /// Components that the field lacks are zero.
    pub fn get(&self, field: Field) -> Texel {
        let (_, components) = field.numeric();
        std::array::from_fn(|index| if index < components { self.scalar(field, index) } else { 0 })
    }

    /// One of the field's contiguous scalars, widened to 32 bits.
    pub fn scalar(&self, field: Field, index: usize) -> u32 {
        let (scalar, _) = field.numeric();
        let bytes = &self.storage[self.start + field.offset + index * scalar.size()..];
        match scalar {
            Scalar::Bool | Scalar::Uchar => bytes[0].into(),
            Scalar::Char => bytes[0] as i8 as u32,
            Scalar::Ushort => u16::from_le_bytes([bytes[0], bytes[1]]).into(),
            Scalar::Short => i16::from_le_bytes([bytes[0], bytes[1]]) as u32,
            Scalar::Half => f16::from_le_bytes([bytes[0], bytes[1]]).to_f32().to_bits(),
            _ => u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]),
        }
    }
}
