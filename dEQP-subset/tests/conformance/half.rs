//! With `--mediump half`, what is computed in 16 bits and what keeps 32.

use bevel::Mediump;
use bevel_deqp::metal::Settings;

use crate::self_checking::faults;

/// In 16 bits `2048.0 + 0.5` is 2048.
const DECLARATIONS: &str = "#version 310 es
    precision highp float; uniform float zero; out vec4 color;
    mediump float global;
    mediump float narrow_result(float x) { return x; }
    float wide_result(mediump float x) { return x + 0.5; }
    float through(float x) { return x; }
    float grow(inout mediump float x) { x = 1024.0; return 0.5; }";

#[test]
fn each_operation_has_the_width_of_its_operands() {
    let cases = [
        ("", "m + fraction", 2048.0),
        ("", "m + 0.5", 2048.0),
        ("", "m + 0.0 + fraction", 2048.0),
        ("", "m + h", 2048.5),
        ("lowp float l = 0.5;", "m + l", 2048.0),
        ("global = 2048.0 + h;", "global", 2048.0),
        ("", "narrow_result(2048.0 + h)", 2048.0),
        ("", "wide_result(m)", 2048.0),
        ("", "through(2048.0 + h)", 2048.5),
        ("", "zero < 1.0 ? 2048.0 + h : m", 2048.5),
        ("", "(m, 2048.0 + h)", 2048.5),
        ("", "vec2(m, 2048.0 + h).y", 2048.5),
        ("", "float[2](m, 2048.0 + h)[1]", 2048.5),
        ("", "dot(vec2(m, fraction), vec2(1))", 2048.0),
        ("", "ldexp(m, 6) / 64.0 + h", 2048.5),
        ("", "m * 131072.0 / 131072.0 + fraction", 2048.5),
        ("", "m * -131072.0 / -131072.0", 2048.0),
        ("", "m * exp2(-30.0) * 32768.0 * 32768.0", 2048.0),
        ("", "narrow_result(131072.0 / m) * 32.0 + fraction", 2048.0),
        ("", "floor(gl_FragCoord.w) * m + fraction", 2048.5),
        ("m += fraction;", "m", 2048.0),
        ("m -= 2048.0 + h;", "m", -0.5),
        ("m -= grow(m) + 1024.0;", "m", -0.5),
        ("float wide = m; wide += fraction;", "wide", 2048.5),
        ("mediump float list[1]; list[0] = 2048.0 + h;", "list[0]", 2048.5),
        ("mediump float i; for (i = m; i < 2049.0; i += 0.5);", "i + fraction", 2049.5),
        ("mediump float i, j; for (i = m, j = m; j < 2049.0; i += 0.5, j++);", "i", 2048.5),
    ];
    let shaders = cases.map(|(before, value, expected): (_, _, f32)| {
        format!(
            "{DECLARATIONS} void main() {{
                mediump float m = 2048.0 + zero, fraction = 0.5 + zero; float h = 0.5 + zero;
                {before} float result = {value};
                color = result == {expected:?} ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
            }}"
        )
    });
    let found = faults(&shaders, &Settings { mediump: Mediump::Half, ..Settings::default() });
    let found: Vec<_> = cases.iter().zip(found).filter(|(_, fault)| fault.is_some()).collect();
    assert!(found.is_empty(), "{found:#?}");
}
