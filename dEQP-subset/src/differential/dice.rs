//! Seeded values, which can be rolled again with tiny changes.

use std::ops::{Range, RangeInclusive};

use fastrand::Rng;

use crate::report::name_hash;

/// The largest relative change of a nudged input.
const NUDGE: f64 = 1.0 / 32768.0;

/// Names one draw of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Roll {
    pub seed: u64,
    /// 0 leaves the inputs as they are. `n` and `-n` move each in opposite directions.
    pub nudge: i8,
}

pub struct Dice {
    values: Rng,
    changes: Rng,
    nudge: f64,
}

impl Dice {
    pub fn new(name: &str, roll: Roll) -> Self {
        let seed = name_hash(name).wrapping_add(roll.seed);
        Self {
            values: Rng::with_seed(seed),
            changes: Rng::with_seed(!seed ^ u64::from(roll.nudge.unsigned_abs())),
            nudge: NUDGE * f64::from(roll.nudge.signum()),
        }
    }

    pub fn real(&mut self, range: Range<f64>) -> f64 {
        let value = range.start + self.values.f64() * (range.end - range.start);
        value * (1.0 + self.nudge * (2.0 * self.changes.f64() - 1.0))
    }

    /// Never nudged: a result that rests on an exact value has no excuse.
    pub fn whole(&mut self, range: RangeInclusive<i64>) -> f64 {
        self.values.i64(range) as f64
    }

    pub fn sign(&mut self) -> f64 {
        2.0 * self.whole(0..=1) - 1.0
    }

    /// A whole number below `2^bits`, as often short as long.
    pub fn magnitude(&mut self, bits: u32) -> f64 {
        let length = self.values.u32(1..=bits);
        self.whole(0..=(1 << length) - 1)
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.values.usize(..choices.len())].clone()
    }
}
