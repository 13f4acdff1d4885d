//! The compiler, the device and the GL runtime.

mod batches;
mod command_line;
mod commands;
mod cost;
mod device;
#[expect(unsafe_code, reason = "it calls compiled kernels")]
mod execution;
mod hazards;
mod imports;
mod known_good;
mod language;
mod resources;
mod run;
mod signatures;
mod targets;
mod tessellation;

use metal_sim::{Source, Target};

/// A whole source: the usual first lines, on one line, then `text`.
fn program(text: &str) -> String {
    format!("#include <metal_stdlib>\nusing namespace metal; {text}\n")
}

/// The program that takes one side of the `«right|wrong»` in a case.
fn variant(case: &str, choice: usize) -> String {
    let (before, rest) = case.split_once('«').unwrap();
    let (choices, after) = rest.split_once('»').unwrap();
    program(&[before, choices.split('|').nth(choice).unwrap(), after].concat())
}

/// Each case is a legal program, with `«right|wrong»` where one change makes it illegal, and part of
/// the message that the change must draw. Checking both shows that the change is the reason.
fn assert_rules(cases: &[(&str, &str)]) {
    assert_rules_for(Target::default(), cases);
}

fn assert_rules_for(target: Target, cases: &[(&str, &str)]) {
    let texts: Vec<_> =
        cases.iter().flat_map(|(case, _)| [variant(case, 0), variant(case, 1)]).collect();
    let sources: Vec<_> = texts.iter().map(|text| Source::new(text, target)).collect();
    let verdicts = metal_sim::check_all(&sources).unwrap();
    let mut failures = Vec::new();
    for ((case, reason), pair) in cases.iter().zip(verdicts.chunks(2)) {
        match pair {
            [Err(rejection), _] => failures.push(format!("{case}\n  the right form: {rejection}")),
            [_, Err(rejection)] if rejection.to_string().contains(reason) => {}
            [_, Err(rejection)] => {
                failures.push(format!("{case}\n  wanted `{reason}`, not {rejection}"))
            }
            _ => failures.push(format!("{case}\n  the wrong form was accepted")),
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
