//! Qualifiers, `interpolateAt*` and the sample variables.

use metal_sim::run::Job;

use super::{Scene, source, triangles, with_samples, with_uniform};

const EXTENSIONS: [&str; 3] = [
    "OES_shader_multisample_interpolation",
    "OES_sample_variables",
    "NV_shader_noperspective_interpolation",
];

/// The varying `v`, declared as `qualifiers` and `ty`, holds `value` in the vertex shader.
///
/// Wherever in a pixel llvmpipe interpolates, it divides by the w of the centre. So varyings carry
/// a 1 in their last component, and `exact` divides by what has become of it.
fn varying(qualifiers: &str, ty: &str, value: &str, color: &str) -> Scene {
    let vertex = format!(
        "in vec4 position, value; {qualifiers} out {ty} v;
         void main() {{ gl_Position = position; v = {value}; }}"
    );
    let fragment = format!(
        "{qualifiers} in {ty} v; out vec4 color; uniform int one;
         vec4 exact(vec4 found) {{ return found / found.w; }}
         vec4 shade() {{ return vec4({color}); }}
         void main() {{ color = shade(); }}"
    );
    Scene::draw(
        source(310, &[EXTENSIONS[0], EXTENSIONS[2]], &vertex),
        source(310, &EXTENSIONS, &fragment),
    )
}

fn vector(qualifiers: &str, color: &str) -> Scene {
    varying(qualifiers, "vec4", "vec4(value.xyz, position.w > 0.0)", color)
}

fn job(samples: u32) -> Job {
    with_uniform("one", &[1], with_samples(samples, triangles()))
}

fn check_multisampled(scenes: impl IntoIterator<Item = Scene>) {
    Scene::all_match_mesa(scenes.into_iter().map(|scene| (scene, job(4))));
}

const QUALIFIERS: [&str; 7] = [
    "smooth",
    "flat",
    "centroid",
    "sample",
    "noperspective",
    "noperspective centroid",
    "noperspective sample",
];

#[test]
fn every_qualifier() {
    Scene::all_match_mesa(
        QUALIFIERS
            .iter()
            .flat_map(|found| [1, 4].map(|samples| (vector(found, "exact(v)"), job(samples)))),
    );
}

#[test]
fn plain_reads_of_an_interpolant_keep_their_qualifier() {
    check_multisampled(
        QUALIFIERS.map(|found| vector(found, "exact(v).xy, exact(interpolateAtSample(v, 2)).yz")),
    );
}

#[test]
fn at_the_centroid_a_sample_and_an_offset() {
    let lookups = [
        "interpolateAtCentroid(v)",
        "interpolateAtSample(v, one + 2)",
        "interpolateAtSample(v, gl_SampleID)",
        "interpolateAtOffset(v, vec2(0.125, -0.3125))",
        "interpolateAtOffset(v, vec2(-0.4375, 0.4375) * float(one))",
        "interpolateAtOffset(v, gl_SamplePosition - 0.5)",
    ];
    check_multisampled(lookups.iter().flat_map(|lookup| {
        ["smooth", "noperspective", "flat"].map(|found| vector(found, &format!("exact({lookup})")))
    }));
}

#[test]
fn without_multisampling_every_sample_is_the_centre() {
    let expected = vector("", "v").on_mesa(&job(1));
    for lookup in ["interpolateAtSample(v, 3)", "interpolateAtCentroid(v)"] {
        vector("", lookup).gives(job(1), &expected);
    }
}

#[test]
fn offsets_and_samples_out_of_range_are_harmless() {
    let lookups =
        "interpolateAtOffset(v, vec2(0.5, -0.5)) + interpolateAtOffset(v, vec2(-9.0, 9.0))
        + interpolateAtSample(v, 7 * one) + interpolateAtSample(v, -one)";
    for outcome in vector("", lookups).on_metal(job(4)) {
        outcome.unwrap();
    }
}

#[test]
fn elements_of_arrays_and_matrices() {
    let parts = "(vec4(value.xyz, position.w > 0.0), vec4(value.wzx, position.w > 0.0), vec4(value.ywx, position.w > 0.0))";
    let lookups = [
        "exact(interpolateAtSample(v[2], 1)).xy, exact(v[one]).xy",
        "exact(interpolateAtOffset(v[one], vec2(0.25, 0.125)))",
        "exact(interpolateAtCentroid(v[one + 1]))",
        "exact(interpolateAtSample(v[int(gl_FragCoord.x) % 3], 3)).xy, exact(v[0]).xy",
    ];
    check_multisampled(lookups.iter().flat_map(|lookup| {
        [("", "vec4[3]"), ("centroid", "mat3x4")]
            .map(|(qualifier, ty)| varying(qualifier, ty, &format!("{ty}{parts}"), lookup))
    }));
}

#[test]
fn scalars_and_odd_vectors() {
    let lookup = "interpolateAtOffset(v, vec2(0.0, 0.25))";
    check_multisampled([
        varying("noperspective", "float", "value.y", lookup),
        varying("noperspective", "vec3", "value.wzy", &format!("{lookup}, v.x")),
    ]);
}

#[test]
fn sample_variables() {
    let colors = [
        "gl_SamplePosition, gl_SampleID, gl_NumSamples",
        "gl_SampleMaskIn[0]",
        "gl_SampleMaskIn[0], gl_SampleID, 0, 1",
    ];
    Scene::all_match_mesa(
        colors.iter().flat_map(|color| [1, 4].map(|samples| (vector("", color), job(samples)))),
    );
}

#[test]
fn a_sample_input_narrows_the_mask() {
    check_multisampled([vector("sample", "exact(v).xyz, gl_SampleMaskIn[0]")]);
}

#[test]
fn the_fragment_coordinate_of_a_sample_is_in_its_pixel() {
    let scene = vector("", "floor(gl_FragCoord.xy), gl_SampleID, 1");
    scene.draws(with_samples(4, super::full_screen()), |at| {
        [at.x, at.y, at.sample, 1].map(|number| number as f32)
    });
}

#[test]
fn coordinates_and_derivatives() {
    let colors = [
        "gl_FragCoord",
        "dFdx(v.xy), dFdy(v.xy)",
        "fwidth(v)",
        "dFdy(gl_FragCoord.xy), dFdx(gl_FragCoord.xy)",
    ];
    Scene::all_match_mesa(
        colors.iter().flat_map(|color| [1, 4].map(|samples| (vector("", color), job(samples)))),
    );
}

#[test]
fn structs_and_integers_cross_the_stages() {
    let declared = |ty| {
        format!("struct S {{ vec3 a; mat2 b; }}; {ty} S s; flat {ty} ivec2 i; flat {ty} uint u[2];")
    };
    let vertex = format!(
        "in vec4 position, value; {}
         void main() {{
             gl_Position = position;
             s = S(value.xyz, mat2(value.wzyx)); i = ivec2(gl_VertexID, -7); u = uint[2](3u, uint(gl_VertexID * 2));
         }}",
        declared("out")
    );
    let fragment = format!(
        "{} out vec4 color; void main() {{ color = vec4(s.a.xz * s.b, i.x * i.y, u[0] + u[1]); }}",
        declared("in")
    );
    check_multisampled([Scene::draw(source(300, &[], &vertex), source(300, &[], &fragment))]);
}

#[test]
fn members_of_a_block_have_their_own_qualifiers() {
    let members = "Block { vec4 plain; centroid vec4 inner[2]; flat ivec2 id; sample vec4 fine; }";
    let vertex = format!(
        "in vec4 position, value; out {members} block;
         void main() {{
             gl_Position = position;
             block.plain = vec4(value.xyz, position.w > 0.0); block.fine = block.plain.zxyw;
             block.inner = vec4[2](block.plain, block.plain.yzxw); block.id = ivec2(3, gl_VertexID);
         }}"
    );
    let colors = [
        "plain.x, inner[one].x / inner[one].w, id.y, fine.x / fine.w",
        "interpolateAtSample(inner[one], 2).xy / interpolateAtSample(plain, 2).w, inner[0].x / inner[0].w, id.y",
    ];
    check_multisampled(colors.map(|color| {
        let fragment = format!("in {members}; uniform int one; out vec4 color; void main() {{ color = vec4({color}); }}");
        Scene::draw(source(320, &[], &vertex), source(320, &[], &fragment))
    }));
}

#[test]
fn inputs_of_one_type_are_each_interpolated_at_each_place() {
    let declared = |way| format!("noperspective {way} vec2 a[2], b[2], c[2], d[2], plain;");
    let vertex = format!(
        "in vec4 position, value; {} void main() {{
            gl_Position = position; plain = value.wx;
            a = vec2[](value.xy, value.zw); b = vec2[](value.yz, position.xy);
            c = vec2[](a[0] * 2.0, a[1] * 3.0); d = vec2[](b[0] * 5.0, b[1] * 7.0);
        }}",
        declared("out")
    );
    let at_each_place = |input| {
        format!(
            "{input}[one] + interpolateAtCentroid({input}[0]) + interpolateAtSample({input}[1], 1)
            + interpolateAtOffset({input}[0], vec2(0.25, 0.125))"
        )
    };
    let [a, b, c, d] = ["a", "b", "c", "d"].map(at_each_place);
    let fragment = format!(
        "{} uniform int one; out vec4 color;
        void main() {{ color = vec4({a} + {b} + plain, {c} + {d}); }}",
        declared("in")
    );
    let [vertex, fragment] = [vertex, fragment].map(|text| source(320, &EXTENSIONS[2..], &text));
    check_multisampled([Scene::draw(vertex, fragment)]);
}

#[test]
fn a_flat_input_still_evaluates_the_place_that_it_is_asked_for() {
    let text = "flat in vec4 v; out vec4 color;
        void main() { int calls = 0; interpolateAtSample(v, calls++); color = vec4(calls); }";
    let vertex = format!("flat out vec4 v; {}", super::PLAIN_VERTEX.replace("out vec4 v;", ""));
    Scene::draw(source(320, &[], &vertex), source(320, &[], text))
        .draws(super::full_screen(), |_| [1.0; 4]);
}
