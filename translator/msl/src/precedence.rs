//! Where C++ needs parentheses, and where people expect them.

use bevel_ast::BinaryOp;

use crate::output::Short;

/// How tightly an expression binds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(u8);

impl Level {
    pub const COMMA: Self = Self(0);
    pub const ASSIGNMENT: Self = Self(1);
    pub const ANY_BINARY: Self = Self::binary(0);
    pub const PREFIX: Self = Self::binary(12);
    pub const POSTFIX: Self = Self::binary(13);

    const fn binary(precedence: u8) -> Self {
        Self(2 + precedence)
    }
}

/// How a binary operator is printed.
#[derive(Clone, Copy)]
pub struct Operator {
    /// With a space on each side.
    pub text: Short,
    pub level: Level,
    /// The least level of an operand that does not continue a chain.
    pub operands: Level,
    /// Whether an operand can bind more tightly than this, and still get parentheses.
    pub is_cautious: bool,
}

impl Operator {
    #[inline]
    pub fn of(op: BinaryOp) -> &'static Self {
        static TABLE: [Operator; BinaryOp::ALL.len()] = {
            let mut table = [Operator::new(BinaryOp::Or); BinaryOp::ALL.len()];
            let mut at = 0;
            while at < table.len() {
                table[BinaryOp::ALL[at] as usize] = Operator::new(BinaryOp::ALL[at]);
                at += 1;
            }
            table
        };
        &TABLE[op as usize]
    }

    const fn new(op: BinaryOp) -> Self {
        // People, and clang's warnings, expect more parentheses than C++ needs.
        let operands = match op {
            BinaryOp::Or => Level::binary(BinaryOp::And.precedence() + 1),
            BinaryOp::BitAnd | BinaryOp::BitXor | BinaryOp::BitOr => Level::PREFIX,
            BinaryOp::ShiftLeft | BinaryOp::ShiftRight => Level::PREFIX,
            BinaryOp::Equal | BinaryOp::NotEqual => Level::binary(BinaryOp::Less.precedence() + 1),
            _ => Level::binary(op.precedence() + 1),
        };
        let text = Short::EMPTY.and(" ").and(op.symbol()).and(" ");
        let level = Level::binary(op.precedence());
        Self { text, level, operands, is_cautious: operands.0 > level.0 + 1 }
    }
}
