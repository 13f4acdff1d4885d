//! What the optimized builds take from a program, and what keeps them from it.

use std::time::Duration;

use metal_sim::Build;
use metal_sim::run::{Failure, Job, run_all_within};
use pretty_assertions::assert_eq;

use super::{Shaders, data, full_screen, with_data};

const EXACT: Build = Build::Optimized { fast_math: false, fp_contract: false };
const BUILDS: [Build; 3] = [Build::Trapping, EXACT, Build::XCODE_DEFAULT];
const SAFE: &str = "#pragma METAL fp math_mode(safe)";

/// What `expression` gives in each of [`BUILDS`], where `v` is `value`.
fn results(before: &str, value: f32, expression: &str) -> [u32; 3] {
    let body = format!("float v = as_type<float>(data[0]); data[0] = {expression};");
    let shaders = Shaders::kernel(1, "", &body);
    BUILDS.map(|build| {
        let shaders =
            Shaders { text: format!("{before}\n{}", shaders.text), build, ..shaders.clone() };
        data(shaders.run(with_data(Job::default(), &[value.to_bits()])))[0]
    })
}

#[test]
fn fast_math_takes_every_value_for_a_number() {
    assert_eq!(results("", f32::NAN, "v != v"), [1, 1, 0]);
    assert_eq!(results("", f32::NAN, "any(float2(v) != float2(v))"), [1, 1, 0]);
    assert_eq!(results("", f32::NAN, "(as_type<uint>(v) & 0x7fffffffu) > 0x7f800000u"), [1, 1, 1]);
}

#[test]
fn fast_math_regroups() {
    assert_eq!(results("", 1.0, "(v + 1e10f) - 1e10f"), [0, 0, 1]);
}

#[test]
fn a_pragma_counts_if_it_covers_the_whole_source() {
    let finds_nan = |before: &str| results(before, f32::NAN, "v != v")[2] == 1;
    assert!(finds_nan(SAFE));
    assert!(finds_nan(&format!("#if __METAL_VERSION__ >= 230\n{SAFE}\n#endif")));
    assert!(!finds_nan(&format!("#if __METAL_VERSION__ >= 320\n{SAFE}\n#endif")));
    assert!(!finds_nan(&format!("{SAFE}\n#pragma METAL fp math_mode(fast)")));
    assert!(!finds_nan(&format!("void helper() {{\n{SAFE}\n}}")));
}

#[test]
fn contraction_has_a_pragma_of_its_own() {
    #[cfg(target_arch = "x86_64")]
    if !is_x86_feature_detected!("fma") {
        return eprintln!("did not run: this processor has no fused multiply-add");
    }
    // The square's last term, 2^-26, is lost unless the product stays unrounded.
    let (value, fused) = (1.0 + 2f32.powi(-13), "float2(v * float2(v) - 0x1.001p0f).x > 0.0f");
    assert_eq!(results(SAFE, value, fused), [0, 0, 1]);
    assert_eq!(results(&format!("{SAFE}\n#pragma METAL fp contract(off)"), value, fused), [0; 3]);
}

#[test]
fn the_optimizer_removes_an_endless_loop_without_side_effects() {
    let ends = |guard: &str| {
        let body = format!("for (uint i = data[0]; i != 1u; i += 2u) {{ {guard} }} data[0] = 7u;");
        BUILDS.map(|build| {
            let program = Shaders { build, ..Shaders::kernel(1, "", &body) }.program();
            let job = with_data(Job::default(), &[0]);
            match run_all_within(Duration::from_millis(100), &[(&program, &job)]).remove(0) {
                Err(Failure::Timeout) => false,
                outcome => data(outcome) == [7],
            }
        })
    };
    assert_eq!(ends(""), [false, true, true]);
    assert_eq!(ends("volatile bool keep = true;"), [false; 3]);
}

#[test]
fn the_optimizer_assumes_that_signed_integers_do_not_wrap() {
    let shaders = Shaders::kernel(1, "", "int i = int(data[0]); data[0] = i + 1 > i;");
    let job = with_data(Job::default(), &[i32::MAX as u32]);
    shaders.assert_fails(job.clone(), "overflow");
    assert_eq!(data(Shaders { build: EXACT, ..shaders }.run(job)), [1]);
}

#[test]
fn the_optimizer_assumes_that_unlike_types_do_not_overlap() {
    let stored = |attribute: &str| {
        let body = "device A& a = *(device A*)data; device B& b = *(device B*)data;
                    uint k = data[1]; a.i[0] = 1u; b.f[k] = 0.0f; a.i[1] = a.i[0];";
        let shaders = Shaders::kernel(1, "", body);
        let text = format!(
            "typedef float {attribute} F; struct A {{ uint i[2]; }}; struct B {{ F f[2]; }}; {}",
            shaders.text
        );
        data(Shaders { text, build: EXACT, ..shaders }.run(with_data(Job::default(), &[0; 2])))[1]
    };
    assert_eq!([stored(""), stored("__attribute__((may_alias))")], [1, 0]);
}

#[test]
fn lanes_meet_again_in_optimized_code() {
    let shaders = Shaders::color(
        "",
        "float unused = 0.0f;
         for (float x = 1.0f; x < 2.0f * in.value.x; x += 1.0f) { unused += dfdx(100.0f); }
         if (in.value.x > 1.0f) { unused += dfdy(7.0f); }
         return float4(dfdx(5.0f * in.value.x), unused, 0.0f, 0.0f);",
    );
    let shaders = Shaders { build: Build::XCODE_DEFAULT, ..shaders };
    assert_eq!(shaders.channel(full_screen(2, 2), 0), [5.0; 4]);
}
