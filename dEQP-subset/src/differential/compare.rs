//! Compares what the two sides wrote, value by value.

use std::fmt;
use std::ops::AddAssign;

use metal_sim::run::{Output, Place};

use super::scene::{Scene, UNTOUCHED};
use crate::glsl::Scalar;

const RELATIVE_TOLERANCE: f64 = 1.0 / 131_072.0;
const ABSOLUTE_TOLERANCE: f64 = 1.0 / 1_048_576.0;

/// How many times the reference's own spread a value may be off by.
const SPREADS_ALLOWED: f64 = 2.0;

/// A value whose spread is more than this share of it, or of 1, proves nothing by agreeing.
const STABLE_SPREAD: f64 = 1.0 / 256.0;

#[derive(Clone, Copy, Debug)]
pub struct Sample {
    site: Site,
    is_float: bool,
    is_written: bool,
    pub value: f64,
}

#[derive(Clone, Copy, Debug)]
pub enum Site {
    Color { location: usize, place: Place, channel: usize },
    Depth(Place),
    Feedback { buffer: usize, word: usize },
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Color { location, place, channel } => {
                write!(f, "colour {location} at ({}, {}), channel {channel}", place.x, place.y)
            }
            Self::Depth(place) => write!(f, "depth at ({}, {})", place.x, place.y),
            Self::Feedback { buffer, word } => write!(f, "feedback buffer {buffer}, word {word}"),
        }
    }
}

impl Sample {
    fn new(site: Site, scalar: Scalar, word: u32, scene: &Scene) -> Self {
        let is_float =
            scalar == Scalar::Float || scalar == Scalar::Uint && scene.recipe.outputs_float_bits();
        let value = if is_float { Scalar::Float } else { scalar }.decode(word);
        Self { site, is_float, is_written: word != UNTOUCHED, value }
    }

    pub fn is_informative(&self) -> bool {
        self.is_written && self.value.is_finite()
    }

    fn tolerance(&self) -> f64 {
        if self.is_float { ABSOLUTE_TOLERANCE + RELATIVE_TOLERANCE * self.value.abs() } else { 0.0 }
    }
}

/// Every value that GL defines in an output, in a fixed order.
pub fn samples(scene: &Scene, output: &Output) -> Vec<Sample> {
    let mut samples = Vec::new();
    for (location, ty) in scene.color_types().into_iter().filter(|_| !scene.has_loose_coverage()) {
        let picture = &output.colors[location];
        for place in picture.places(0) {
            let channels = picture.get(place).into_iter().take(ty.rows).enumerate();
            let site = |channel| Site::Color { location, place, channel };
            samples.extend(
                channels.map(|(channel, word)| Sample::new(site(channel), ty.scalar, word, scene)),
            );
        }
    }
    if let Some(depths) = &output.depth {
        samples.extend(depths.places(0).map(|place| {
            let value = f64::from(depths.get_floats(place)[0]);
            Sample { site: Site::Depth(place), is_float: true, is_written: value != 1.0, value }
        }));
    }
    for (buffer, (bytes, layout)) in
        output.feedback.iter().zip(scene.feedback_layouts()).enumerate()
    {
        // One word before the captures must stay as it was.
        let scalars = layout.iter().cycle().skip(layout.len() - 1);
        samples.extend(bytes.as_chunks().0.iter().zip(scalars).enumerate().map(
            |(word, (bytes, &scalar))| {
                Sample::new(
                    Site::Feedback { buffer, word },
                    scalar,
                    u32::from_le_bytes(*bytes),
                    scene,
                )
            },
        ));
    }
    samples
}

/// How the written values of some draws fared.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// Within the plain tolerance.
    pub equal: usize,
    /// Within the reference's spread, which is small.
    pub near: usize,
    /// Left out: the reference is NaN or infinite, or its spread is large.
    pub unstable: Vec<Site>,
    pub differences: Vec<Difference>,
}

#[derive(Clone, Copy, Debug)]
pub struct Difference {
    pub site: Site,
    expected: f64,
    actual: f64,
    spread: f64,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { site, expected, actual, spread } = self;
        write!(f, "{site}: expected {expected}, got {actual} (spread {spread:.1e})")
    }
}

impl Tally {
    /// `variants` are the reference's results under tiny changes. Without any, no value has a spread.
    pub fn new(reference: &[Sample], actual: &[Sample], variants: &[Vec<Sample>]) -> Self {
        let mut tally = Self::default();
        for (index, (expected, actual)) in reference.iter().zip(actual).enumerate() {
            let error = distance(expected.value, actual.value);
            let spreads =
                variants.iter().map(|variant| distance(expected.value, variant[index].value));
            let spread = spreads.fold(0.0, f64::max);
            if !expected.value.is_finite() {
                tally.unstable.push(expected.site);
            } else if error <= expected.tolerance() {
                tally.equal += usize::from(expected.is_written);
            } else if error > expected.tolerance() + SPREADS_ALLOWED * spread {
                let (site, expected, actual) = (expected.site, expected.value, actual.value);
                tally.differences.push(Difference { site, expected, actual, spread });
            } else if spread <= STABLE_SPREAD * expected.value.abs().max(1.0) {
                tally.near += 1;
            } else {
                tally.unstable.push(expected.site);
            }
        }
        tally
    }

    pub fn compared(&self) -> usize {
        self.equal + self.near + self.differences.len()
    }
}

fn distance(a: f64, b: f64) -> f64 {
    let distance = (a - b).abs();
    if distance.is_nan() { f64::INFINITY } else { distance }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.equal += other.equal;
        self.near += other.near;
        self.unstable.extend(other.unstable);
        self.differences.extend(other.differences);
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} values compared ({} needed the reference's spread, {} differ), {} left out as undefined or unstable",
            self.compared(),
            self.near,
            self.differences.len(),
            self.unstable.len()
        )
    }
}
