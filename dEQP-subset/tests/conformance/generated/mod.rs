//! Random well-typed programs, full of side effects, against the values that GLSL's order gives.
//!
//! `BEVEL_PROGRAMS` sets how many to run, and `BEVEL_SEED` which ones:
//!
//! ```text
//! BEVEL_PROGRAMS=5000 BEVEL_SEED=7 cargo test --release -p bevel-deqp generated
//! ```

mod evaluate;
mod expressions;
mod print;
mod statements;
mod tree;

use std::env;

use bevel_deqp::metal::Settings;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use crate::self_checking::faults;
use evaluate::evaluate;
use print::self_checking_shader;
use statements::generate;

const DEFAULT_PROGRAMS: usize = 100;
const TAPE_LENGTH: usize = 1500;
const MAX_SHRINKING_RUNS: usize = 150;

fn setting(name: &str, default: usize) -> usize {
    env::var(name).map_or(default, |text| text.parse().expect("the setting is a number"))
}

/// The shader that a tape stands for, if the specification gives it a single result.
fn shader(tape: &[u8]) -> Option<String> {
    let program = generate(tape);
    Some(self_checking_shader(&program, &evaluate(&program).ok()?))
}

fn tapes(count: usize) -> Vec<impl ValueTree<Value = Vec<u8>>> {
    let seed = blake3::hash(&setting("BEVEL_SEED", 0).to_le_bytes());
    let random = TestRng::from_seed(RngAlgorithm::ChaCha, seed.as_bytes());
    let mut runner = TestRunner::new_with_rng(Config::default(), random);
    let strategy = prop::collection::vec(any::<u8>(), TAPE_LENGTH);
    let trees = std::iter::repeat_with(|| strategy.new_tree(&mut runner).unwrap());
    trees.filter(|tree| shader(&tree.current()).is_some()).take(count).collect()
}

/// The fault of the simplest program found by cutting the tape short and zeroing parts of it.
///
/// Proptest's own shrinking tries one candidate at a time, and each would be a run of clang.
fn shrink(mut tape: Vec<u8>, mut fault: String, settings: &Settings) -> String {
    let (mut width, mut size) = (tape.len() / 2, usize::MAX);
    for _ in 0..MAX_SHRINKING_RUNS {
        let edits = (0..tape.len()).step_by(width).flat_map(|start| {
            let (before, after) = (&tape[..start], &tape[tape.len().min(start + width)..]);
            [[before, after].concat(), [before, &vec![0; width], after].concat()]
        });
        let mut smaller: Vec<_> = edits.filter_map(|tape| Some((shader(&tape)?, tape))).collect();
        smaller.retain(|(shader, _)| shader.len() < size);
        smaller.sort_by_key(|(shader, _)| shader.len());
        smaller.dedup_by(|a, b| a.0 == b.0);
        let (shaders, tapes): (Vec<_>, Vec<_>) = smaller.into_iter().unzip();
        let mut found = faults(&shaders, settings).into_iter().enumerate();
        match found.find_map(|(at, fault)| Some((at, fault?))) {
            Some((at, next)) => (tape, size, fault) = (tapes[at].clone(), shaders[at].len(), next),
            None if width == 1 => break,
            None => width /= 2,
        }
    }
    fault
}

#[test]
fn programs_compute_what_the_specification_says() {
    let settings = Settings { render_target: bevel::RenderTarget::Texture, ..Settings::default() };
    let tapes = tapes(setting("BEVEL_PROGRAMS", DEFAULT_PROGRAMS));
    let shaders: Vec<_> = tapes.iter().filter_map(|tape| shader(&tape.current())).collect();
    let results = tapes.iter().zip(faults(&shaders, &settings));
    let failed: Vec<_> =
        results.filter_map(|(tape, fault)| Some((tape.current(), fault?))).collect();
    let count = failed.len();
    if let Some((tape, fault)) = failed.into_iter().min_by_key(|(_, fault)| fault.len()) {
        let smallest = shrink(tape, fault, &settings);
        panic!("{count} of {} programs fail. Shrunk, one of them: {smallest}", shaders.len());
    }
}

#[test]
fn programs_notice_a_missing_pass() {
    let shaders: Vec<_> = tapes(60).iter().filter_map(|tape| shader(&tape.current())).collect();
    for pass in ["order_evaluation", "copy_out_arguments"] {
        let settings = Settings { skip_pass: Some(pass.into()), ..Settings::default() };
        assert!(faults(&shaders, &settings).iter().any(Option::is_some), "nothing needs {pass}");
    }
}
