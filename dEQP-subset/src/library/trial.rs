//! One draw of a case, and the picture that it must give.

use metal_sim::run::{Job, Output, Place};

#[derive(Clone, Debug)]
pub struct Trial {
    pub job: Job,
    pub expected: Expected,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expected {
    /// The outputs match this row of the case's values.
    White {
        row: usize,
    },
    /// A reference was made wrong, to show that the shader's comparison can fail.
    Black,
    Green {
        discards_first_column: bool,
    },
}

impl Expected {
    /// The first pixel that is wrong, described.
    pub fn mismatch(self, output: &Output) -> Option<String> {
        let picture = &output.colors[0];
        picture.places(0).find_map(|place| {
            let (expected, actual) = (self.color(place), picture.get_floats(place));
            // Half a step of the 8-bit target that dEQP draws to.
            let near = expected
                .iter()
                .zip(actual)
                .all(|(expected, actual)| (expected - actual).abs() < 0.5 / 255.0);
            (!near).then(|| {
                format!("pixel ({}, {}): expected {expected:?}, got {actual:?}", place.x, place.y)
            })
        })
    }

    /// dEQP leaves alpha out of the comparison.
    fn color(self, place: Place) -> &'static [f32] {
        match self {
            Self::White { .. } => &[1.0; 3],
            Self::Black => &[0.0; 3],
            Self::Green { discards_first_column: true } if place.x == 0 => &[0.0; 4],
            Self::Green { .. } => &[0.0, 1.0, 0.0, 1.0],
        }
    }
}
