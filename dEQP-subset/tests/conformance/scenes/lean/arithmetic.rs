//! Cheaper forms of built-in functions and conversions.

use bevel::{Spec, Stage};
use metal_sim::run::{Format, Job, Sampler, Shape, Texture, float_words};

use super::super::{Scene, full_screen, with_uniform};
use super::{check, msl};

fn running(body: &str) -> Scene {
    let text = format!(
        "uniform float one, huge; uniform highp sampler2D red; in vec4 v; out vec4 color;
        int calls = 0; float next() {{ return float(++calls); }}
        void main() {{ {body} }}"
    );
    Scene::fragment(300, &[], &text)
}

fn job() -> Job {
    let job = with_uniform("one", &float_words(&[1.0]), full_screen());
    let mut job = with_uniform("huge", &float_words(&[1e30]), job);
    let red = Texture::from_fn(Shape::D2, Format::R32F, [2, 2, 1], 2, |_| [3f32.to_bits(); 4]);
    job.textures.insert("red".to_owned(), (red, Sampler::default()));
    job
}

#[track_caller]
fn assert_gives(scene: &Scene, (sign, has_sign): (&str, bool), color: [f32; 4]) {
    let text = msl(scene, Stage::Fragment);
    assert_eq!(text.contains(sign), has_sign, "`{sign}` in:\n{text}");
    scene.draws(job(), |_| color);
}

#[test]
fn only_a_small_whole_exponent_becomes_a_product() {
    let cases = [
        (
            "float x = -2.0 * one; color = vec4(pow(x, 1.0), pow(x, 2.0), pow(x, 3.0), pow(x, 4.0));",
            [-2, 4, -8, 16],
        ),
        (
            "float x = -2.0 * one; color = vec4(pow(x, 5.0), pow(x, 6.0), pow(x, 7.0), pow(x, 8.0));",
            [-32, 64, -128, 256],
        ),
        (
            "color = vec4(pow(vec2(-3.0 * one, 2), vec2(3)), pow(next() + 2.0, 2.0), 0); color.w = next();",
            [-27, 8, 9, 2],
        ),
    ];
    for (body, color) in cases {
        assert_gives(&running(body), ("metal::pow(", false), color.map(|it| it as f32));
    }
    let others = ["vec4(2, 3, 2, 2)", "vec4(2.5)", "vec4(-2)", "vec4(9)", "vec4(one)"];
    let others = others.map(|it| (running(&format!("color = pow(abs(v) + 0.5, {it});")), true));
    check((Stage::Fragment, "metal::pow("), others, &job());
}

#[test]
fn only_a_weight_of_zero_or_one_makes_a_blend_a_choice() {
    let cases = [
        ("color = mix(v, -v, step(0.1234, v.x));", false),
        ("color = mix(v, -v, step(0.1234, v));", false),
        ("color = mix(v, -v, step(v.wzyx * 0.9, v));", false),
        (
            "color = vec4(mix(2.0, 3.0, step(one, 1.0)), mix(2.0, 3.0, step(next(), 0.5)), 0, 0); color.z = next();",
            false,
        ),
        ("float w = step(0.1234, v.x); color = mix(v, -v, w);", false),
        ("float w = float(v.x > 0.1234), u = 1.0 - w; color = mix(v, -v, u);", false),
        (
            "color = v; if (one > 0.0) { float w = float(v.x > 0.1234); color = mix(v, -v, w); }",
            false,
        ),
        ("vec4 w = step(0.1234, v); color = mix(v, -v, w.wzyx) + mix(v, -v, w.y);", false),
        ("color = mix(v, -v, step(0.1234, v.x) * (1.0 - step(0.4321, v.y)));", false),
        ("color = mix(v, -v, vec4(step(0.1234, v.xy), v.z > 0.1234, v.x > 0.4321));", false),
        ("color = mix(v, -v, vec4(int(step(0.1234, v.x))));", false),
        ("color = mix(v, -v, step(0.1234, v.x) * 0.75);", true),
        ("color = mix(v, -v, 2.0 - step(0.1234, v.x));", true),
        ("color = mix(v, -v, step(0.1234, v.x) - step(0.4321, v.y));", true),
        ("color = mix(v, -v, vec4(step(0.1234, v.xyz), 0.5));", true),
        ("color = mix(v, -v, step(0.1234, v) * mat4(step(0.1234, v), vec4(true), v, v));", true),
        (
            "bvec2 b = bvec2(one); color = vec4(mix(v.xy, v.zw, step(0.0, vec2(one)) * mat2(b, b)), 0, 1);",
            true,
        ),
        ("float w = step(0.1234, v.x); w *= 0.75; color = mix(v, -v, w);", true),
        ("float w = step(0.1234, v.x); modf(2.5 * one, w); color = mix(v, -v, w);", true),
        ("color = mix(v, -v, smoothstep(0.1234, 0.9, v));", true),
    ];
    check((Stage::Fragment, "lerp("), cases.map(|(body, blends)| (running(body), blends)), &job());
}

#[test]
fn a_choice_still_evaluates_the_other_side() {
    let bodies = [
        "color.x = mix(next(), 7.0, step(0.5, one)); color.yzw = vec3(next());",
        "float n = 0.0; color = vec4(mix(7.0, n++, step(2.0, one))); color.y = n;",
        // Neighbours choose different sides.
        "bool odd = int(gl_FragCoord.x) % 2 == 1; color = mix(dFdx(v), v, float(odd));",
    ];
    check((Stage::Fragment, " ? "), bodies.map(|body| (running(body), true)), &job());
}

#[test]
fn a_choice_by_a_step_takes_nan_as_not_below() {
    let body = "float far = huge * huge, nan = far - far;
        color = vec4(mix(2.0, 3.0, step(0.5, nan)), mix(far, 4.0, step(0.5, one)), mix(5.0, nan, step(far, one)), 0);";
    running(body).draws(job(), |_| [3.0, 4.0, 5.0, 0.0]);
}

#[test]
fn a_blend_ends_exactly() {
    let bodies = [
        ("color = vec4(mix(1e30, 2.0, one));", false),
        (
            "float best = huge, hit = step(2.0, best) * one; color = vec4(mix(best, 2.0, hit));",
            false,
        ),
        (
            "color = mix(vec4(huge, 2, -huge, 2), vec4(2, huge, 2, -huge), vec4(1, 0, 1, 0) * one);",
            false,
        ),
        ("color = vec4(mix(huge, 2.0, one)); if (isnan(one)) discard;", true),
    ];
    for (body, is_exact) in bodies {
        assert_gives(&running(body), ("exact_lerp(", is_exact), [2.0; 4]);
    }
    let body = "color = mix(vec4(one), vec4(3), vec4(0, 1, 2, -1) * one);";
    assert_gives(&running(body), ("exact_lerp(", false), [1.0, 3.0, 5.0, -1.0]);
}

#[test]
fn only_a_float_that_may_not_fit_is_clamped_for_an_int() {
    let fit = [
        "ivec4(ivec2(gl_FragCoord), ivec2(floor(gl_FragCoord.yx * 2.0 - 3.0)))",
        "ivec4(clamp(huge, -9.0, 9.0), clamp(-huge, -9.0, 9.0), 0, 1)",
    ];
    let scene = |value: &str| running(&format!("color = vec4({value});"));
    check((Stage::Fragment, "to_int"), fit.map(|it| (scene(it), false)), &job());
    for value in [
        "int(gl_FragCoord.x * 1e10)",
        "int(gl_FragCoord.x + huge)",
        "int(clamp(huge, 0.0, 3e9))",
        "int(clamp(huge, 0.0, huge))",
        "int(gl_FragCoord.x / (one - 1.0))",
    ] {
        assert_gives(&scene(value), ("to_int", true), [2_147_483_520.0; 4]);
    }
}

#[test]
fn an_integer_that_a_constant_divides_as_a_float_still_fits() {
    let scene = |value: &str| {
        running(&format!(
            "int most = calls + 0x7fffffff, least = -most - 1, seven = calls + 7;
            uint widest = uint(calls - 1); color = vec4({value});"
        ))
    };
    let half = 1_073_741_824.0;
    let fit = [
        (
            "ivec4(ceil(float(most) / 2.0), float(least) / -2.0, float(widest) / 4.0, abs(float(least)) * 0.5)",
            [half; 4],
        ),
        (
            "ivec4(mod(float(seven), 4.0), mod(float(-seven), 4.0), mod(float(least), 2.0), mod(float(seven), -4.0))",
            [3.0, 1.0, 0.0, -1.0],
        ),
        (
            "ivec4(vec2(seven) / vec2(2, -4), step(one, huge) * 5.0, float(one < huge) * 6.0)",
            [3.0, -1.0, 5.0, 6.0],
        ),
    ];
    for (value, color) in fit {
        assert_gives(&scene(value), ("to_int", false), color);
    }
    for value in [
        "int(float(most))",
        "int(abs(float(least)))",
        "int(float(least) / -1.0)",
        "int(float(widest) / 2.0)",
        "int(float(most) / 2.0 + float(most) / 2.0)",
        "int(float(seven) / 1e-9)",
        "int(float(most) / one)",
        "ivec2(vec2(most) / vec2(4, 1)).y",
        "int(float(huge) / 2.0)",
        "int(step(one, huge) * 3e9)",
        "int(mod(float(-seven), 3e9))",
        "int(mod(float(-seven), huge))",
    ] {
        assert_gives(&scene(value), ("to_int", true), [2_147_483_520.0; 4]);
    }
    // Infinity has no remainder, and fast math may multiply before it divides.
    for value in [
        "int(mod(huge * huge, 2.0))",
        "int((float(most) / 1e9) * (float(least) / 1e9))",
        "int((float(most) * 1e-9) * (float(least) * 1e-9))",
    ] {
        assert!(msl(&scene(value), Stage::Fragment).contains("to_int"), "{value}");
    }
}

#[test]
fn a_fetch_has_no_branch_and_only_webgl_looks_at_the_size() {
    for (at, level, is_inside) in [
        ("1, 1", "0", true),
        ("0, 0", "1", true),
        ("1, 0", "1", false),
        ("0, 2", "0", false),
        ("-1, 0", "0", false),
        ("0, 0", "2", false),
        ("0, 0", "32", false),
        ("0, 0", "-1", false),
    ] {
        let scene = running(&format!("color = texelFetch(red, ivec2({at}), {level} * int(one));"));
        let [red, alpha] = if is_inside { [3.0, 1.0] } else { [0.0; 2] };
        assert_gives(&scene, ("get_width", false), [red, 0.0, 0.0, 1.0]);
        let scene = scene.spec(Spec::WebGl2).options(|it| it.draw_state(bevel::DrawState::Fixed));
        assert_gives(&scene, ("get_width", true), [red, 0.0, 0.0, alpha]);
        let text = msl(&scene, Stage::Fragment);
        assert!(["if (", "&&", "?"].iter().all(|branch| !text.contains(branch)), "{text}");
    }
}
