//! Signatures over numeric types, written as the specification writes them with `genType`.

use crate::{
    ArgumentType, Availability, BasicType, BuiltinFunction, Numeric, Overload, PlainCall,
    Precision, ResultPrecision, Role, Scalar,
};

/// The shapes that a generic signature ranges over.
#[derive(Clone, Copy)]
pub(crate) enum Range {
    One,
    ScalarsAndVectors,
    Vectors,
    SquareMatrices,
    OblongMatrices,
    Matrices,
}

impl Range {
    const fn contains(self, columns: u8, rows: u8) -> bool {
        let matrix = columns > 1 && rows > 1;
        match self {
            Self::One => columns == 1 && rows == 1,
            Self::ScalarsAndVectors => columns == 1,
            Self::Vectors => columns == 1 && rows > 1,
            Self::SquareMatrices => matrix && columns == rows,
            Self::OblongMatrices => matrix && columns != rows,
            Self::Matrices => matrix,
        }
    }
}

/// The type of a parameter or result, given the shape that its signature is taken at.
#[derive(Clone, Copy)]
#[repr(u8)]
pub(crate) enum Pattern {
    Fixed(BasicType),
    Same(Scalar),
    Transposed,
    Column,
    Row,
}

impl Pattern {
    #[inline(always)]
    const fn at(self, columns: u8, rows: u8) -> BasicType {
        BasicType::Numeric(match self {
            Self::Fixed(ty) => return ty,
            Self::Same(scalar) => Numeric { scalar, columns, rows },
            Self::Transposed => Numeric::matrix(rows, columns),
            Self::Column => Numeric::vector(Scalar::Float, rows),
            Self::Row => Numeric::vector(Scalar::Float, columns),
        })
    }
}

/// The type of an argument. Where all are known to be numeric, matching them is much less work.
pub(crate) trait Argument: Copy {
    fn numeric(self) -> Option<Numeric>;

    fn is(self, ty: BasicType) -> bool;
}

impl Argument for Numeric {
    fn numeric(self) -> Option<Numeric> {
        Some(self)
    }

    #[inline(always)]
    fn is(self, ty: BasicType) -> bool {
        matches!(ty, BasicType::Numeric(numeric) if numeric == self)
    }
}

impl Argument for ArgumentType {
    fn numeric(self) -> Option<Numeric> {
        if let Self::Basic(BasicType::Numeric(numeric)) = self { Some(numeric) } else { None }
    }

    fn is(self, ty: BasicType) -> bool {
        self == Self::Basic(ty)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Generic {
    pub range: Range,
    pub result: Pattern,
    pub parameters: &'static [Pattern],
}

impl Generic {
    /// The columns and rows at which the signature takes exactly these arguments.
    #[inline(always)]
    pub fn shape_for(&self, arguments: &[impl Argument]) -> Option<(u8, u8)> {
        if arguments.len() != self.parameters.len() {
            return None;
        }
        // Most signatures take one type throughout.
        if let ([Pattern::Same(scalar), patterns @ ..], [first, others @ ..]) =
            (self.parameters, arguments)
            && let Some(shape) = first.numeric().filter(|shape| shape.scalar == *scalar)
            && patterns.iter().zip(others).all(|(pattern, given)| match *pattern {
                Pattern::Same(same) => same == *scalar && given.numeric() == Some(shape),
                _ => false,
            })
        {
            let Numeric { columns, rows, .. } = shape;
            return self.range.contains(columns, rows).then_some((columns, rows));
        }
        let (mut columns, mut rows) = (1, 1);
        for (pattern, argument) in self.parameters.iter().zip(arguments) {
            let Some(given) = argument.numeric() else { continue };
            match pattern {
                Pattern::Same(_) => (columns, rows) = (given.columns, given.rows),
                Pattern::Column => rows = given.rows,
                Pattern::Row => columns = given.rows,
                Pattern::Fixed(_) | Pattern::Transposed => {}
            }
        }
        let mut pairs = self.parameters.iter().zip(arguments);
        let fits = pairs.all(|(pattern, given)| given.is(pattern.at(columns, rows)))
            && self.range.contains(columns, rows);
        fits.then_some((columns, rows))
    }

    pub fn shapes(&self) -> impl Iterator<Item = (u8, u8)> {
        let all = (1..=4).flat_map(|columns| (1..=4).map(move |rows| (columns, rows)));
        all.filter(|&(columns, rows)| self.range.contains(columns, rows))
    }

    /// `None` if a parameter asks for more than a value, or there is no result.
    #[inline(always)]
    pub fn plain(&self, function: BuiltinFunction, (columns, rows): (u8, u8)) -> Option<PlainCall> {
        let count = self.parameters.len();
        let BasicType::Numeric(result) = self.result.at(columns, rows) else { return None };
        let takes_values =
            first_role(function) == Role::Value && function.out_parameters(count) == 0;
        let precision = result_precision(function, result, (1 << count) - 1);
        takes_values.then_some(PlainCall { function, result, precision })
    }

    pub fn overload(
        &self,
        name: &'static str,
        function: BuiltinFunction,
        availability: Availability,
        (columns, rows): (u8, u8),
    ) -> Overload {
        let mut overload = Overload::new(name, function, availability);
        let count = self.parameters.len();
        let outputs = function.out_parameters(count);
        let first = first_role(function);
        for (position, pattern) in self.parameters.iter().enumerate() {
            let role = match position {
                0 => first,
                _ if outputs >> position & 1 != 0 => Role::Out,
                _ => Role::Value,
            };
            overload.push(ArgumentType::Basic(pattern.at(columns, rows)), role);
        }
        overload.result = self.result.at(columns, rows);
        if let BasicType::Numeric(result) = overload.result {
            let inputs = ((1 << count) - 1) & !outputs as u8;
            overload.precision = result_precision(function, result, inputs);
        }
        overload
    }
}

const fn first_role(function: BuiltinFunction) -> Role {
    use BuiltinFunction::*;
    match function {
        Atomic(_) => Role::AtomicMemory,
        InterpolateAtCentroid | InterpolateAtSample | InterpolateAtOffset => Role::Interpolant,
        _ => Role::Value,
    }
}

#[inline]
fn result_precision(function: BuiltinFunction, result: Numeric, inputs: u8) -> ResultPrecision {
    use BuiltinFunction::*;
    match function {
        _ if result.scalar == Scalar::Bool => ResultPrecision::None,
        FloatBitsToInt
        | FloatBitsToUint
        | IntBitsToFloat
        | UintBitsToFloat
        | Frexp
        | Ldexp
        | PackSnorm2x16
        | PackUnorm2x16
        | PackHalf2x16
        | PackSnorm4x8
        | PackUnorm4x8
        | UnpackSnorm2x16
        | UnpackUnorm2x16
        | BitfieldReverse
        | UaddCarry
        | UsubBorrow
        | Atomic(_)
        | AtomicCounter
        | AtomicCounterIncrement
        | AtomicCounterDecrement => ResultPrecision::Fixed(Precision::High),
        UnpackHalf2x16 | UnpackSnorm4x8 | UnpackUnorm4x8 => {
            ResultPrecision::Fixed(Precision::Medium)
        }
        BitCount | FindLsb | FindMsb => ResultPrecision::Fixed(Precision::Low),
        BitfieldExtract | InterpolateAtSample | InterpolateAtOffset => {
            ResultPrecision::Arguments(0b1)
        }
        BitfieldInsert => ResultPrecision::Arguments(0b11),
        _ => ResultPrecision::Arguments(inputs),
    }
}
