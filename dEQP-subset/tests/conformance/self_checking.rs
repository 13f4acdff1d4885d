//! Running self-checking shaders that a test has written.

use std::fs;

use bevel_deqp::library::{self, Engine, SelfChecking};
use bevel_deqp::metal::Settings;
use bevel_deqp::report::Outcome;

/// For each shader, what went wrong. They are compiled in batches.
pub fn faults(shaders: &[String], settings: &Settings) -> Vec<Option<String>> {
    let folder = tempfile::tempdir().unwrap();
    let case = |(number, shader): (usize, &String)| {
        let path = folder.path().join(format!("{number}.frag"));
        fs::write(&path, shader).unwrap();
        SelfChecking::read(&path, number.to_string()).unwrap()
    };
    let cases: Vec<_> = shaders.iter().enumerate().map(case).collect();
    let results = library::run("generated", &cases, Engine::Metal, settings).unwrap();
    let fault = |outcome| match outcome {
        Outcome::Passed => None,
        Outcome::Failed { reason, detail } => Some(format!("{reason}: {detail}")),
        other => panic!("a generated program was not run: {other:?}"),
    };
    results.into_iter().map(|result| fault(result.outcome)).collect()
}
