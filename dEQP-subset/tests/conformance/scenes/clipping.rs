//! `gl_ClipDistance`.

use metal_sim::run::{Draw, Job, Topology};

use super::{Scene, source, triangles, with_samples, with_uniform};

const EXTENSION: &str = "EXT_clip_cull_distance";
const PLANES: &str = "float planes(int i) {
    return dot(position, mat4x4(1, 0.3, 0, 0.41, -0.2, -1, 0, 0.37, 0.7, 1, 0, 0.53, -1, 0.1, 0, 0.61)[i]);
}";

fn clipping(declarations: &str, statements: &str, color: &str) -> Scene {
    let vertex = format!(
        "in vec4 position, value; out vec4 v; uniform int one; {PLANES} {declarations}
         void main() {{ gl_Position = position; gl_PointSize = 1.0; v = value; {statements} }}"
    );
    let fragment = format!("in vec4 v; out vec4 color; void main() {{ color = vec4({color}); }}");
    Scene::draw(source(300, &[EXTENSION], &vertex), source(300, &[EXTENSION], &fragment))
}

fn job(clip_distances: u32) -> Job {
    with_uniform("one", &[1], with_samples(4, Draw { clip_distances, ..triangles() }))
}

const THREE_PLANES: &str = "gl_ClipDistance[0] = planes(0); gl_ClipDistance[1] = planes(1); gl_ClipDistance[2] = planes(2);";

#[test]
fn only_enabled_planes_clip() {
    let scene = clipping("", THREE_PLANES, "v");
    // With no plane enabled, llvmpipe clips by all that are written.
    let unclipped = clipping("", "", "v").on_mesa(&job(0));
    scene.gives(job(0), &unclipped);
    for enabled in [0b001, 0b010, 0b101, 0b111] {
        assert_ne!(scene.matches_mesa(job(enabled)), unclipped);
    }
}

#[test]
fn the_array_is_a_value() {
    let declarations = "out float gl_ClipDistance[4];
        float[4] all_planes() { return float[4](planes(0), planes(1), planes(2), planes(3)); }
        void fill(out float distances[4]) { distances = all_planes(); }
        void shift(inout float distance) { distance -= 0.13; }";
    let statements = [
        "gl_ClipDistance = all_planes();",
        "fill(gl_ClipDistance); shift(gl_ClipDistance[one]);",
        "for (int i = 0; i < gl_ClipDistance.length() * one; i++) gl_ClipDistance[i] = planes(i);",
        "gl_ClipDistance = all_planes(); float copy[4] = gl_ClipDistance; v.x = float(copy == gl_ClipDistance); if (one == 1) return; v.x = 9.0;",
    ];
    Scene::all_match_mesa(
        statements.map(|statements| (clipping(declarations, statements, "v"), job(0b1111))),
    );
}

#[test]
fn the_fragment_shader_reads_disabled_planes_too() {
    let scene = clipping(
        "",
        THREE_PLANES,
        "gl_ClipDistance[0], gl_ClipDistance[1], gl_ClipDistance[2], v.x",
    );
    Scene::all_match_mesa([0b111, 0b010].map(|enabled| (scene.clone(), job(enabled))));
}

#[test]
fn the_last_of_eight_planes() {
    let statements = "for (int i = 0; i < 8; i++) gl_ClipDistance[i] = i == 7 ? planes(0) : -1.0;";
    clipping("out float gl_ClipDistance[8];", statements, "v").matches_mesa(job(1 << 7));
}

#[test]
fn points_are_clipped_whole() {
    let draw = Draw { topology: Topology::Points, clip_distances: 0b010, ..triangles() };
    clipping("", THREE_PLANES, "v").matches_mesa(draw);
}

#[test]
fn the_apple_extension_clips_alike() {
    let vertex = "attribute vec4 position, value; varying vec4 v;
        void main() { gl_Position = position; v = value; gl_ClipDistance[1] = dot(position, vec4(-0.2, -1, 0, 0.37)); }";
    let fragment = "varying vec4 v; void main() { gl_FragColor = v; }";
    let scene =
        Scene::draw(source(100, &["APPLE_clip_distance"], vertex), source(100, &[], fragment));
    scene.gives(job(0b10), &clipping("", THREE_PLANES, "v").on_mesa(&job(0b10)));
}
