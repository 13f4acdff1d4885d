//! Qualifiers, `interpolateAt*` and the sample variables.

use metal_sim::run::Job;

use super::{Scene, source, triangles, with_samples, with_uniform};

const EXTENSIONS: [&str; 3] =
    ["OES_shader_multisample_interpolation", "OES_sample_variables", "NV_shader_noperspective_interpolation"];

/// The varying `v`, declared as `qualifiers` and `ty`, holds `value` in the vertex shader.
fn varying(qualifiers: &str, ty: &str, value: &str, color: &str) -> Scene {
    let vertex = format!(
        "in vec4 position, value; {qualifiers} out {ty} v;
         void main() {{ gl_Position = position; v = {value}; }}"
    );
    let fragment = format!(
        "{qualifiers} in {ty} v; out vec4 color; uniform int one;
         vec4 shade() {{ return vec4({color}); }}
         void main() {{ color = shade(); }}"
    );
    Scene::draw(source(310, &[EXTENSIONS[0], EXTENSIONS[2]], &vertex), source(310, &EXTENSIONS, &fragment))
}

fn vector(qualifiers: &str, color: &str) -> Scene {
    varying(qualifiers, "vec4", "value", color)
}

fn job(samples: u32) -> Job {
    with_uniform("one", &[1], with_samples(samples, triangles()))
}

fn check_multisampled(scenes: impl IntoIterator<Item = Scene>) {
    Scene::all_match_mesa(scenes.into_iter().map(|scene| (scene, job(4))));
}

const QUALIFIERS: [&str; 7] =
    ["smooth", "flat", "centroid", "sample", "noperspective", "noperspective centroid", "noperspective sample"];

#[test]
fn every_qualifier() {
    Scene::all_match_mesa(QUALIFIERS.iter().flat_map(|found| [1, 4].map(|samples| (vector(found, "v"), job(samples)))));
}

#[test]
fn plain_reads_of_an_interpolant_keep_their_qualifier() {
    check_multisampled(QUALIFIERS.map(|found| vector(found, "v.xy, interpolateAtSample(v, 2).zw")));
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
    check_multisampled(lookups.iter().flat_map(|lookup| ["smooth", "noperspective", "flat"].map(|found| vector(found, lookup))));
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
    let lookups = "interpolateAtOffset(v, vec2(0.5, -0.5)) + interpolateAtOffset(v, vec2(-9.0, 9.0))
        + interpolateAtSample(v, 7 * one) + interpolateAtSample(v, -one)";
    for outcome in vector("", lookups).on_metal(job(4)) {
        outcome.unwrap();
    }
}

#[test]
fn elements_of_arrays_and_matrices() {
    let array = "vec2[3](value.xy, value.zw, value.yz)";
    let matrix = "mat3x2(value, value.wx)";
    let lookups = [
        "interpolateAtSample(v[2], 1), v[one]",
        "interpolateAtOffset(v[one], vec2(0.25, 0.125)), interpolateAtCentroid(v[one + 1])",
        "interpolateAtSample(v[int(gl_FragCoord.x) % 3], 3), v[0]",
    ];
    check_multisampled(lookups.iter().flat_map(|lookup| {
        [varying("", "vec2[3]", array, lookup), varying("centroid", "mat3x2", matrix, lookup)]
    }));
}

#[test]
fn scalars_and_odd_vectors() {
    let lookup = "interpolateAtOffset(v, vec2(0.0, 0.25))";
    check_multisampled([varying("", "float", "value.y", lookup), varying("", "vec3", "value.wzy", &format!("{lookup}, v.x"))]);
}

#[test]
fn sample_variables() {
    let colors = [
        "gl_SamplePosition, gl_SampleID, gl_NumSamples",
        "gl_SampleMaskIn[0]",
        "gl_SampleMaskIn[0], gl_SampleID, 0, 1",
    ];
    Scene::all_match_mesa(colors.iter().flat_map(|color| [1, 4].map(|samples| (vector("", color), job(samples)))));
}

#[test]
fn a_sample_input_narrows_the_mask() {
    check_multisampled([vector("sample", "v.xyz, gl_SampleMaskIn[0]")]);
}

#[test]
fn the_fragment_coordinate_follows_the_sample() {
    let scene = vector("", "gl_FragCoord.xy - gl_SamplePosition, 0, 1");
    scene.draws(with_samples(4, super::full_screen()), |at| [at.x as f32, at.y as f32, 0.0, 1.0]);
}

#[test]
fn coordinates_and_derivatives() {
    let colors = ["gl_FragCoord", "dFdx(v.xy), dFdy(v.xy)", "fwidth(v)", "dFdy(gl_FragCoord.xy), dFdx(gl_FragCoord.xy)"];
    Scene::all_match_mesa(colors.iter().flat_map(|color| [1, 4].map(|samples| (vector("", color), job(samples)))));
}

#[test]
fn structs_and_integers_cross_the_stages() {
    let declared = |ty| format!("struct S {{ vec3 a; mat2 b; }}; {ty} S s; flat {ty} ivec2 i; flat {ty} uint u[2];");
    let vertex = format!(
        "in vec4 position, value; {}
         void main() {{
             gl_Position = position;
             s = S(value.xyz, mat2(value.wzyx)); i = ivec2(gl_VertexID, -7); u = uint[2](3u, uint(gl_VertexID * 2));
         }}",
        declared("out")
    );
    let fragment = format!("{} out vec4 color; void main() {{ color = vec4(s.a.xz * s.b, i.x * i.y, u[0] + u[1]); }}", declared("in"));
    check_multisampled([Scene::draw(source(300, &[], &vertex), source(300, &[], &fragment))]);
}
