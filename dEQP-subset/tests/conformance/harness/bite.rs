//! Shows that the harness notices a broken translator: cases fail without any one pass, and when
//! reflection lies.

use bevel::{
    CompileOptions, LinkOptions, MslVersion, Program, Reflection, Stage, TranslateOptions,
};
use bevel_deqp::library::{Case, Engine, Shaders};
use bevel_deqp::metal::{self, Settings};

use super::differential::{capturing_record, outcome};
use super::{failures, own_cases};
use crate::self_checking::faults;

/// The passes whose absence changes no result. Snapshots of their output guard them.
const UNSEEN: &[(&str, &str)] = &[
    ("replace_constant_divisions", "it avoids a fault of some drivers, and keeps every value"),
    ("hoist_tables", "it only moves constants"),
    ("drop_unused_arrays", "it only saves memory"),
    ("pass_arrays_in_place", "it only saves copies"),
    ("drop_unread_varyings", "it only saves work"),
];

/// The passes that need an optimizer, a kernel, an option or an early target to be missed. Each has
/// a test of its own: here, in [`super::optimized`] or in `scenes`.
const TESTED_APART: &[&str] = &[
    "require_exact_math",
    "keep_loops",
    "detect_nan_tests",
    "qualify_memory",
    "store_components",
    "narrow_to_half",
    "gate_textures",
    "gather_arguments",
    "declare_specializations",
    "combine_samplers",
    "cull_primitives",
    "share_control_outputs",
    "emit_vertices",
    "write_records",
    "write_patch",
    "read_records",
    "take_provoking_vertex",
    "skip_excess_threads",
    "lower_plane_handles",
    "spread_views",
    "bind_planes",
];

/// The passes that only transform feedback needs.
const FOR_FEEDBACK: [&str; 2] = ["capture_feedback", "list_entry_points"];

fn link(case: &Case) -> Option<Program> {
    let Shaders::SelfChecking(shaders) = &case.shaders else { return None };
    let options = CompileOptions::new().spec(shaders.spec);
    let vertex = bevel::compile(&shaders.vertex, Stage::Vertex, &options).ok()?;
    let fragment = bevel::compile(&shaders.fragment, Stage::Fragment, &options).ok()?;
    bevel::link(&[&vertex, &fragment], &LinkOptions::new()).ok()
}

fn msl(program: &Program, settings: &Settings) -> Option<String> {
    metal::translate(program, &settings.options()).ok().as_ref().map(metal::listings)
}

fn fails(case: &Case, settings: &Settings) -> bool {
    !failures(std::slice::from_ref(case), Engine::Metal, settings).is_empty()
}

/// Whether some case passes with `pass` and fails without it.
fn is_needed(pass: &str, cases: &[(Case, Program)]) -> bool {
    // Later versions take every shadow lookup as it is.
    let msl_version =
        if pass == "compute_shadow_levels" { MslVersion::V2_0 } else { MslVersion::default() };
    let whole = Settings { msl_version, ..Settings::default() };
    let broken = Settings { skip_pass: Some(pass.to_owned()), ..whole.clone() };
    let mut affected =
        cases.iter().filter(|(_, program)| msl(program, &whole) != msl(program, &broken));
    affected.any(|(case, _)| fails(case, &broken) && !fails(case, &whole))
}

#[test]
fn a_case_fails_without_any_one_pass() {
    let linked =
        own_cases().into_iter().filter_map(|case| link(&case).map(|program| (case, program)));
    let cases: Vec<_> = linked.collect();
    let is_elsewhere = |pass: &&str| {
        FOR_FEEDBACK.contains(pass)
            || TESTED_APART.contains(pass)
            || UNSEEN.iter().any(|unseen| unseen.0 == *pass)
    };
    let unnoticed: Vec<_> =
        bevel::passes().filter(|pass| !is_elsewhere(pass) && !is_needed(pass, &cases)).collect();
    assert!(unnoticed.is_empty(), "no case needs {unnoticed:?}; add one to cases/");
}

#[test]
fn mediump_is_rounded_to_16_bits_only_by_its_pass() {
    let shader = ["precision mediump float;
        uniform float zero;
        void main() { float x = 2048.0 + zero; x += 0.5; gl_FragColor = vec4(x - 2048.0, 1, 0, 1); }"
        .to_owned()];
    let half = Settings { mediump: bevel::Mediump::Half, ..Settings::default() };
    assert_eq!(faults(&shader, &half), [None]);
    assert_ne!(
        faults(&shader, &Settings { skip_pass: Some("narrow_to_half".to_owned()), ..half }),
        [None]
    );
}

#[test]
fn a_texture_that_the_target_lacks_reaches_the_checker_without_its_gate() {
    let source = "#version 320 es
        uniform highp samplerBuffer texels;
        out highp vec4 color;
        void main() { color = texelFetch(texels, 0); }";
    let shader = bevel::compile(source, Stage::Fragment, &CompileOptions::new()).unwrap();
    let early = TranslateOptions::new().msl_version(MslVersion::V2_0);
    assert!(shader.translate(&early).unwrap_err().to_string().contains("needs MSL 2.1"));
    let ungated = shader.translate(&early.skip_pass("gate_textures")).unwrap();
    let target = metal_sim::Target::new(2, 0, metal_sim::Platform::MacOs);
    let source = metal_sim::Source::new(ungated.stages()[0].text(), target);
    assert!(metal_sim::check_all(&[source]).unwrap()[0].is_err());
}

#[test]
fn feedback_differs_from_mesa_without_its_passes() {
    for pass in FOR_FEEDBACK {
        let settings = Settings { skip_pass: Some(pass.to_owned()), ..Settings::default() };
        assert!(outcome(&capturing_record(), &settings).starts_with("failed"), "{pass}");
    }
}

#[test]
fn a_case_fails_when_reflection_lies() {
    type Lie = fn(&mut Reflection);
    let lies: [(&str, Lie); 4] = [
        ("harness.values.uniform_members", |program| {
            let members =
                &mut program.fragment.as_mut().unwrap().default_uniforms.as_mut().unwrap().members;
            members.iter_mut().find(|member| member.name == "gain").unwrap().offset ^= 4;
        }),
        ("rows_count_upwards", |program| {
            program
                .fragment
                .as_mut()
                .unwrap()
                .driver_uniforms
                .as_mut()
                .unwrap()
                .fields
                .last_mut()
                .unwrap()
                .offset -= 4;
        }),
        ("many_resources", |program| program.fragment.as_mut().unwrap().blocks[0].slot = 0),
        ("matrix_attributes", |program| program.attributes[0].location = Some(9)),
    ];
    let cases = own_cases();
    for (name, lie) in lies {
        let case = cases.iter().find(|case| case.name.ends_with(name)).unwrap();
        assert!(!fails(case, &Settings::default()), "{name} fails with true reflection");
        assert!(
            fails(case, &Settings { tamper: Some(lie), ..Settings::default() }),
            "{name} passes"
        );
    }
}
