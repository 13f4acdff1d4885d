//! Counting optimized code.

use metal_sim::{Build, Cost, Source, Specialization, Target};

use super::program;

fn cost(body: &str, constants: Specialization) -> Cost {
    cost_in(Build::Optimized { fast_math: true, fp_contract: true }, body, constants)
}

fn cost_in(build: Build, body: &str, constants: Specialization) -> Cost {
    let text = program(&format!(
        "constant bool extra [[function_constant(0)]];
        struct In {{ float2 p; int i; }};
        struct Out {{ float a [[color(0)]]; float b [[color(1), function_constant(extra)]]; }};
        float never_called(float x) {{ return sin(x) * cos(x); }}
        fragment Out f(In in [[stage_in]], texture2d<float> t [[texture(0)]], sampler s [[sampler(0)]]) {{
            Out out = {{}}; {body} return out;
        }}"
    ));
    let source = Source::new(&text, Target::default()).with_build(build);
    metal_sim::count_all(&[source], constants).unwrap().remove(0).unwrap()
}

const PLAIN: Specialization = Specialization::Fixed(&[]);

#[test]
fn only_what_reaches_an_output_counts() {
    // An output and the return; then a load and a product too.
    assert_eq!(cost("", PLAIN), Cost { instructions: 2, ..Cost::default() });
    assert_eq!(cost("out.b = sin(in.p.x); t.sample(s, in.p);", PLAIN).instructions, 2);
    assert_eq!(cost("out.a = in.p.x * 3.0;", PLAIN).instructions, 4);
}

#[test]
fn fast_math_is_on_only_where_the_build_has_it() {
    let [fast, exact] = [true, false].map(|fast_math| {
        let build = Build::Optimized { fast_math, fp_contract: true };
        cost_in(build, "out.a = in.p.x * 0.0;", PLAIN).instructions
    });
    assert_eq!([fast, exact], [2, 4]);
}

#[test]
fn constants_decide_what_is_left() {
    let set = Specialization::Fixed(&[("extra", 1)]);
    let [unset, set, open] =
        [PLAIN, set, Specialization::Open].map(|it| cost("out.b = in.p.x;", it));
    assert_eq!([unset.instructions, set.instructions], [2, 4]);
    assert!(set.branches == 0 && open.branches > 0, "{open:?}");
}

#[test]
fn each_kind_is_counted() {
    let lookups = "out.a = t.sample(s, in.p).x + t.sample(s, in.p).y + t.sample(s, -in.p).x;";
    assert_eq!(cost(lookups, PLAIN).texture_calls, 2);
    assert_eq!(cost("volatile bool b; b = true;", PLAIN).volatile_accesses, 1);
    assert_eq!(cost("if (in.i > 0) discard_fragment();", PLAIN).branches, 1);
    let indexed = "struct { bool b; float3 v[100]; } big = {}; big.v[in.i] = 1.0; out.a = big.v[int(in.p.x)].y;";
    assert!((1600..=1616).contains(&cost(indexed, PLAIN).stack_bytes));
}

#[test]
fn the_checks_of_the_stand_in_are_left_out() {
    let body = "out.a = mix(in.p.x, in.p.y, pow(in.p.x, in.p.y)) + float(in.i % 3);";
    let found = cost(body, PLAIN);
    assert!(found.branches == 0 && found.instructions <= 15, "{found:?}");
}
