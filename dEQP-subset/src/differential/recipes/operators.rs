//! Operands for dEQP's operator, common-function, packing and precision programs.

use crate::differential::dice::Dice;
use crate::differential::recipe::{Input, Recipe};
use crate::glsl::Scalar;

/// A program that converts float attributes `a_in0`, `a_in1`... to the operands of one operation.
pub struct Operator {
    operation: String,
    /// Of the first operand.
    scalar: Scalar,
}

impl Operator {
    pub fn new(operation: &str, types: &str) -> Self {
        let starts = |word: &str, prefixes: [&str; 2]| {
            prefixes.iter().any(|prefix| word.starts_with(prefix))
        };
        let is_shift = operation.contains("shift");
        let scalars = types.split('_').filter_map(|word| match () {
            () if starts(word, ["uint", "uvec"]) => Some(Scalar::Uint),
            () if starts(word, ["int", "ivec"]) => Some(Scalar::Int),
            () => None,
        });
        let scalars: Vec<Scalar> = scalars.take(if is_shift { 1 } else { usize::MAX }).collect();
        let scalar =
            [Scalar::Uint, Scalar::Int].into_iter().find(|scalar| scalars.contains(scalar));
        let operation = operation.split("_assign").next().unwrap_or_default().to_owned();
        Self { operation, scalar: scalar.unwrap_or(Scalar::Float) }
    }

    fn integer(&self, operand: char, turn: usize, dice: &mut Dice) -> f64 {
        let magnitude = match turn % 4 {
            0 => dice.whole(0..=2),
            1 => dice.whole(0..=100),
            // A float attribute holds 24 bits, which are moved up to reach the sign.
            2 => dice.magnitude(24),
            _ => dice.whole(0..=0xff_ffff) * 128.0,
        };
        let sign = if self.scalar == Scalar::Uint { 1.0 } else { dice.sign() };
        match (self.operation.as_str(), operand) {
            ("left_shift" | "right_shift", '1') => dice.whole(0..=31),
            ("div", '1') => sign * magnitude.max(1.0),
            ("mod", '1') => magnitude.max(1.0),
            ("mod", _) => magnitude,
            ("clamp", '1') => magnitude.min(50.0) * sign,
            ("clamp", '2') => magnitude.max(50.0),
            _ => sign * magnitude,
        }
    }

    fn float(&self, operand: char, turn: usize, dice: &mut Dice) -> f64 {
        match (self.operation.as_str(), operand) {
            ("asin" | "acos" | "atanh", _) => dice.real(-0.99..0.99),
            ("acosh", _) => dice.real(1.01..20.0),
            ("sqrt" | "inversesqrt" | "log" | "log2" | "pow", '0') => dice.real(-4.0..4.0).exp2(),
            ("div" | "mod" | "atan2" | "normalize", _) => dice.sign() * dice.real(0.125..4.0),
            ("clamp", '1') | ("smoothstep", '0') => dice.real(-2.0..-0.125),
            ("clamp", '2') | ("smoothstep", '1') => dice.real(0.125..2.0),
            // Which way a half goes is left to the implementation.
            ("round", _) => dice.real(-16.0..16.0),
            _ => any_float(turn, dice),
        }
    }
}

/// Whole numbers and halves come often, for the ties and equalities that they make.
fn any_float(turn: usize, dice: &mut Dice) -> f64 {
    match turn % 4 {
        0 => dice.whole(-1..=1),
        1 => dice.whole(-7..=7) / 2.0,
        2 => dice.real(-1.0..1.0),
        _ => dice.real(-16.0..16.0),
    }
}

impl Recipe for Operator {
    fn attribute(&self, input: Input, dice: &mut Dice) -> [f64; 3] {
        let operand = input.name.chars().last().unwrap_or_default();
        match self.scalar {
            Scalar::Float => [self.float(operand, input.turn, dice); 3],
            _ => [self.integer(operand, input.turn, dice); 3],
        }
    }
}

/// A program whose attributes have the types of its operands.
pub struct Function {
    name: String,
    float_bits: bool,
}

impl Function {
    pub fn new(name: &str, casts_floats: bool) -> Self {
        Self { name: name.to_owned(), float_bits: casts_floats && !name.starts_with("floatbits") }
    }

    fn float(&self, turn: usize, dice: &mut Dice) -> f64 {
        match self.name.as_str() {
            "isnan" | "isinf" => {
                dice.pick(&[f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 0.0, -1.5, 3e38])
            }
            name if name.starts_with("pack") => dice.real(-1.25..1.25),
            "round" | "" => dice.sign() * dice.real(0.125..100.0),
            _ => any_float(turn, dice),
        }
    }
}

impl Recipe for Function {
    fn attribute(&self, input: Input, dice: &mut Dice) -> [f64; 3] {
        let value = match input.scalar {
            Scalar::Float => self.float(input.turn, dice),
            _ if self.name.ends_with("bitstofloat") => {
                input.scalar.decode((dice.real(-99.0..99.0) as f32).to_bits())
            }
            // No operand is zero, since some divide.
            Scalar::Int => dice.sign() * dice.magnitude(31).max(1.0),
            _ => dice.magnitude(32).max(1.0),
        };
        [value; 3]
    }

    fn outputs_float_bits(&self) -> bool {
        self.float_bits
    }
}
