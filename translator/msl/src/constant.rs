//! Constants, printed from their values so that each reads back exactly.

use std::fmt::Write;

use bevel_ast::{Type, TypeId};
use bevel_builtins::{Numeric, Scalar};

use crate::printer::Printer;

const POWERS_OF_TEN: [u32; 7] = [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000];

/// Whether a scalar is printed with a leading minus sign.
pub fn is_negative(scalar: Scalar, bits: u32) -> bool {
    matches!(scalar, Scalar::Float | Scalar::Half | Scalar::Int) && bits >> 31 != 0
}

impl Printer<'_> {
    #[inline]
    pub fn constant(&mut self, ty: TypeId, scalars: &[u32]) {
        if ty == TypeId::FLOAT {
            return self.float(f32::from_bits(scalars[0]), false);
        }
        if ty.numeric().is_none() {
            self.ty(ty);
        }
        self.constant_initializer(ty, scalars);
    }

    /// As [`Self::constant`], where the type was just written.
    #[inline(never)]
    pub fn constant_initializer(&mut self, ty: TypeId, scalars: &[u32]) {
        match ty.numeric() {
            Some(numeric) if numeric.is_scalar() => self.scalar(numeric.scalar, scalars[0]),
            Some(numeric) => self.numeric_constant(numeric, scalars),
            None => self.braced_constant(ty, scalars),
        }
    }

    #[inline(never)]
    fn braced_constant(&mut self, ty: TypeId, mut scalars: &[u32]) {
        let types = &self.module.types;
        let mut part = 0;
        self.open_braces(ty);
        while !scalars.is_empty() && !self.out.is_too_long() {
            let part_type = match types.get(ty) {
                Type::Struct(id) => types[id].fields[part].ty,
                Type::Array(element, _) => element,
                _ => break,
            };
            let (own, rest) = scalars.split_at(types.components(part_type) as usize);
            self.separate(part);
            self.constant(part_type, own);
            (scalars, part) = (rest, part + 1);
        }
        self.close_braces(ty);
    }

    /// `metal::array` wraps a bare array, so it has braces of its own.
    pub fn open_braces(&mut self, ty: TypeId) {
        self.open(b'{');
        if self.module.types.as_array(ty).is_some() {
            self.open(b'{');
        }
    }

    pub fn close_braces(&mut self, ty: TypeId) {
        if self.module.types.as_array(ty).is_some() {
            self.close(b'}');
        }
        self.close(b'}');
    }

    #[inline]
    pub fn separate(&mut self, position: usize) {
        if position > 0 {
            self.put(", ");
        }
    }

    /// A vector or a matrix.
    #[inline(never)]
    fn numeric_constant(&mut self, numeric: Numeric, scalars: &[u32]) {
        self.ty(TypeId::of(numeric));
        self.open(b'(');
        if numeric.is_matrix() && is_scaled_identity(numeric, scalars) {
            self.scalar(numeric.scalar, scalars[0]);
        } else if numeric.is_matrix() {
            for (position, column) in scalars.chunks(numeric.rows.into()).enumerate() {
                self.separate(position);
                self.numeric_constant(numeric.column(), column);
            }
        } else {
            let is_uniform = scalars.iter().all(|&bits| bits == scalars[0]);
            for (position, &bits) in
                scalars[..if is_uniform { 1 } else { scalars.len() }].iter().enumerate()
            {
                self.separate(position);
                self.scalar(numeric.scalar, bits);
            }
        }
        self.close(b')');
    }

    #[inline]
    fn scalar(&mut self, scalar: Scalar, bits: u32) {
        match scalar {
            Scalar::Bool => self.word(if bits != 0 { "true" } else { "false" }),
            // In C++ the digits of the minimum are a `long`.
            Scalar::Int if bits == 1 << 31 => self.word("(-2147483647 - 1)"),
            Scalar::Int | Scalar::Uint => self.integer(scalar, bits),
            Scalar::Float | Scalar::Half => {
                self.float(f32::from_bits(bits), scalar == Scalar::Half)
            }
        }
    }

    #[inline(never)]
    fn integer(&mut self, scalar: Scalar, bits: u32) {
        if scalar == Scalar::Uint {
            self.out.number(bits);
            return self.out.push(b'u');
        }
        if is_negative(scalar, bits) {
            self.out.push(b'-');
        }
        self.out.number(bits.cast_signed().unsigned_abs());
    }

    #[inline(never)]
    fn float(&mut self, value: f32, is_half: bool) {
        let suffix = if is_half { b'h' } else { b'f' };
        // Most constants are 0, 1 or 2.
        let digit = value as u8;
        if digit < 10 && f32::from(digit).to_bits() == value.to_bits() {
            return self.out.start_of([b'0' + digit, b'.', b'0', suffix], 4);
        }
        let fits = value.abs() < if is_half { 65520.0 } else { f32::INFINITY };
        if !fits {
            return self.non_finite(value, is_half);
        }
        if value.is_sign_negative() {
            self.out.push(b'-');
        }
        match short_decimal(value.abs()) {
            Some((digits, places)) => {
                let scale = POWERS_OF_TEN[places];
                self.out.number(digits / scale);
                self.out.push(b'.');
                self.out.digits(digits % scale, places.max(1));
            }
            None => self.long_decimal(value.abs()),
        }
        self.out.push(suffix);
    }

    #[cold]
    fn long_decimal(&mut self, magnitude: f32) {
        // The shortest form of 2^31 would be the misleading 2147483600.
        _ = match (1e7..1e10).contains(&magnitude) {
            true => write!(self.out, "{magnitude:.1}"),
            false => write!(self.out, "{magnitude:?}"),
        };
    }

    /// Also a value that is too large for `half`.
    #[cold]
    fn non_finite(&mut self, value: f32, is_half: bool) {
        self.has_non_finite |= !value.is_finite();
        let sign = if value.is_sign_negative() { "-" } else { "" };
        let name = if value.is_nan() { "NAN" } else { "INFINITY" };
        _ = if is_half {
            write!(self.out, "{sign}half({name})")
        } else if value.is_nan() && !self.in_constant_initializer {
            write!(self.out, "as_type<float>({:#x}u)", value.to_bits())
        } else {
            write!(self.out, "{sign}{name}")
        };
    }
}

fn is_scaled_identity(matrix: Numeric, scalars: &[u32]) -> bool {
    let expected =
        |at: usize| if at.is_multiple_of(usize::from(matrix.rows + 1)) { scalars[0] } else { 0 };
    matrix.rows == matrix.columns && (0..scalars.len()).all(|at| scalars[at] == expected(at))
}

/// Digits and a number of decimal places that read back as `value`. Most literals have such a
/// form, and finding it is far cheaper than the general search for the shortest one.
fn short_decimal(value: f32) -> Option<(u32, usize)> {
    // Both operands are exact as floats, so their quotient is rounded just as a literal is.
    POWERS_OF_TEN.iter().enumerate().find_map(|(places, &scale)| {
        let digits = (f64::from(value) * f64::from(scale) + 0.5) as u32;
        (digits < 1 << 24 && digits as f32 / scale as f32 == value).then_some((digits, places))
    })
}

#[cfg(test)]
mod tests {
    use bevel_ast::Module;
    use bevel_builtins::{Stage, Version};
    use pretty_assertions::assert_eq;
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;
    use crate::PrintOptions;

    fn printed(scalar: Scalar, bits: u32) -> String {
        let (module, options) = (
            Module::new(Stage::Vertex, Version::Es300, bevel_ast::Interner::new().into(), 0),
            PrintOptions::default(),
        );
        let mut printer = Printer::new(&module, &options);
        printer.scalar(scalar, bits);
        printer.out.into_string()
    }

    #[test]
    fn scalars_are_spelled_for_cpp() {
        let float = |value: f32| printed(Scalar::Float, value.to_bits());
        assert_eq!(float(1.0), "1.0f");
        assert_eq!(float(-0.0), "-0.0f");
        assert_eq!(float(0.003), "0.003f");
        assert_eq!(float(0.01), "0.01f");
        assert_eq!(float(1e30), "1e30f");
        assert_eq!(float(f32::NEG_INFINITY), "-INFINITY");
        assert_eq!(printed(Scalar::Int, 1 << 31), "(-2147483647 - 1)");
        assert_eq!(printed(Scalar::Int, u32::MAX), "-1");
        assert_eq!(printed(Scalar::Uint, u32::MAX), "4294967295u");
    }

    proptest! {
        #![proptest_config(Config { cases: 20_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn floats_read_back(any in prop::num::f32::NORMAL | prop::num::f32::SUBNORMAL, digits in 0u32..1 << 25, places in 0..8) {
            for value in [any, digits as f32 / 10f32.powi(places)] {
                let text = printed(Scalar::Float, value.to_bits());
                prop_assert_eq!(text.trim_end_matches('f').parse::<f32>(), Ok(value));
            }
        }
    }
}
