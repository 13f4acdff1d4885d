//! What guards against an optimizer is needed once there is one.

use std::time::Duration;

use bevel_deqp::library::Engine;
use bevel_deqp::metal::{Build, Settings};

use super::{failures, own_cases};
use crate::self_checking::faults;

fn without(pass: &str, build: Build) -> Settings {
    Settings { skip_pass: Some(pass.to_owned()), build, ..Settings::default() }
}

#[test]
fn precise_invariant_and_tests_for_nan_need_their_passes_under_fast_math() {
    for (name, pass) in [
        ("precise_no_reassociation", "require_exact_math"),
        ("invariant_same_arithmetic", "require_exact_math"),
        ("comparison_with_itself", "detect_nan_tests"),
    ] {
        let mut case = own_cases();
        case.retain(|case| case.name.ends_with(name));
        let failures = |settings| failures(&case, Engine::Metal, &settings).concat();
        assert_eq!(failures(Settings { build: Build::Optimized, ..Settings::default() }), "");
        assert_eq!(failures(without(pass, Build::Trapping)), "");
        assert!(failures(without(pass, Build::Optimized)).contains("a wrong value"), "{name}");
    }
}

/// Only a loop that has been optimized away lets the shader reach what comes after it.
#[test]
fn an_endless_loop_needs_its_guard_to_stay() {
    let shader = ["#version 300 es
        precision highp float;
        uniform float zero;
        out vec4 color;
        void main() {
            for (float x = zero; x < 1.0; x *= 2.0) {}
            color = vec4(1, 0, 0, 1);
        }"
    .to_owned()];
    let fault = |settings| {
        let limited = Settings { time_limit: Some(Duration::from_millis(200)), ..settings };
        faults(&shader, &limited).remove(0).unwrap()
    };
    let guarded = fault(Settings { build: Build::Optimized, ..Settings::default() });
    assert!(guarded.contains("ran out of processor time"), "{guarded}");
    let unguarded = fault(without("keep_loops", Build::Optimized));
    assert!(unguarded.contains("got [1.0, 0.0, 0.0"), "{unguarded}");
}
