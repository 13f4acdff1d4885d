//! Explicit cube gradients select GL's level on every face and on ties.

use bevel::{Gpu, Stage};
use metal_sim::run::{self, Job, float_words};

use super::{GPUS, draw, execute, for_gpu, fragment, levels, measure_shadow_level, row, translate};

type Vector = [f64; 3];

/// Two on each face, in GL's order, then the edges and corners where major axes tie.
const DIRECTIONS: [Vector; 20] = [
    [2.0, 0.7, -1.5],
    [0.9, -0.6, 0.2],
    [-2.0, 1.6, 0.4],
    [-1.1, -0.8, -0.9],
    [0.7, 2.0, -1.5],
    [-0.6, 0.9, 0.2],
    [1.6, -2.0, 0.4],
    [-0.8, -1.1, -0.9],
    [0.7, -1.5, 2.0],
    [-0.6, 0.2, 0.9],
    [1.6, 0.4, -2.0],
    [-0.8, -0.9, -1.1],
    [1.0, 1.0, 0.3],
    [-1.0, 1.0, -0.6],
    [1.0, 0.3, -1.0],
    [-1.0, -0.7, -1.0],
    [0.3, 1.0, 1.0],
    [-0.6, -1.0, 1.0],
    [1.0, 1.0, 1.0],
    [-1.0, 1.0, -1.0],
];

/// Each direction is tried with each pair, so that either gradient decides the level.
const GRADIENTS: [[Vector; 2]; 2] =
    [[[0.5, -0.2, 0.3], [0.01, 0.02, -0.03]], [[0.02, 0.0, 0.01], [-0.15, 0.45, 0.35]]];

fn cases() -> impl Iterator<Item = [Vector; 3]> {
    DIRECTIONS.into_iter().flat_map(|direction| GRADIENTS.map(|[dx, dy]| [direction, dx, dy]))
}

/// GL's level for a face of 32 texels, by finite differences of the face's coordinates.
fn gl_level([direction, dx, dy]: [Vector; 3]) -> f64 {
    const STEP: f64 = 1e-7;
    let major =
        (0..3).rev().max_by(|&a, &b| direction[a].abs().total_cmp(&direction[b].abs())).unwrap();
    let texel = |gradient: Vector, step: f64, axis: usize| {
        let moved = |axis: usize| direction[axis] + step * gradient[axis];
        32.0 * (moved(axis) / moved(major).abs() + 1.0) / 2.0
    };
    let speed = |gradient| {
        let change = |axis| (texel(gradient, STEP, axis) - texel(gradient, 0.0, axis)) / STEP;
        change((major + 1) % 3).hypot(change((major + 2) % 3))
    };
    speed(dx).max(speed(dy)).log2().clamp(0.0, 5.0)
}

/// Each sampler type, and statements that find the level. The lookup is in a function's parameter.
fn lookups() -> Vec<(&'static str, String)> {
    let plain = |position| format!("level = float(textureGrad(map, {position}, dx, dy).x);");
    let sparse =
        "vec4 texel; sparseTextureGradClampEXT(map, p, dx, dy, 0.0, texel); level = texel.x;";
    let nested = "level = textureGrad(map, p + 0.0 * textureGrad(map, dx, p, dy).x, dx, dy).x;";
    vec![
        ("samplerCube", plain("p")),
        ("isamplerCube", plain("p")),
        ("usamplerCube", plain("p")),
        ("samplerCubeArray", plain("vec4(p, 1)")),
        ("isamplerCubeArray", plain("vec4(p, 1)")),
        ("usamplerCubeArray", plain("vec4(p, 1)")),
        ("samplerCubeShadow", measure_shadow_level("textureGrad(map, vec4(p, reference), dx, dy)")),
        ("samplerCube", sparse.to_owned()),
        ("samplerCube", nested.to_owned()),
    ]
}

/// For each lookup, whether each case selected GL's level.
fn agreement(gpu: Gpu, hardware: run::Gpu) -> Vec<(&'static str, Vec<bool>)> {
    let (settings, count) = (for_gpu(gpu), cases().count());
    let inputs: Vec<f32> = cases().flatten().flatten().map(|value| value as f32).collect();
    let work = |(ty, statements): &(&str, String)| {
        let source = fragment(&format!(
            "uniform highp {ty} cube;
            uniform mat3 cases[{count}];
            float level_of(highp {ty} map, vec3 p, vec3 dx, vec3 dy) {{
                float level = 0.0;
                {statements}
                return level;
            }}
            void main() {{
                mat3 given = cases[int(gl_FragCoord.x)];
                color = vec4(level_of(cube, given[0], given[1], given[2]));
            }}"
        ));
        let job = Job {
            uniforms: [("cases".into(), float_words(&inputs))].into(),
            textures: [("cube".into(), levels(ty))].into(),
            gpu: hardware,
            ..draw(count as u32, 1)
        };
        (translate(&source, Stage::Fragment, &settings), job)
    };
    let outputs = execute(&lookups().iter().map(work).collect::<Vec<_>>(), &settings);
    let compare = |((ty, _), output): ((&'static str, _), _)| {
        let expected =
            |case| if ty.starts_with("sampler") { gl_level(case) } else { gl_level(case).round() };
        let found = row(output, 0).into_iter().map(|color| f64::from(color[0]));
        (
            ty,
            found.zip(cases()).map(|(found, case)| (found - expected(case)).abs() < 1e-3).collect(),
        )
    };
    lookups().into_iter().zip(&outputs).map(compare).collect()
}

#[test]
fn levels_equal_gls_on_all_faces_and_ties() {
    assert!(cases().map(gl_level).all(|level| 0.0 < level && level < 5.0), "a level is clamped");
    for (gpu, hardware) in GPUS {
        for (ty, agrees) in agreement(gpu, hardware) {
            assert!(!agrees.contains(&false), "{ty}, {gpu} on {hardware:?}: {agrees:?}");
        }
    }
}

/// The helper is needed on Apple GPUs, and wrong on others.
#[test]
fn levels_differ_on_every_face_and_on_ties_with_the_other_gpus_form() {
    for (gpu, hardware) in [(Gpu::Other, run::Gpu::Apple), (Gpu::Apple, run::Gpu::Other)] {
        let (_, agrees) = agreement(gpu, hardware).swap_remove(0);
        for (group, agrees) in agrees.chunks(2 * GRADIENTS.len()).enumerate() {
            assert!(agrees.contains(&false), "group {group}, {gpu} on {hardware:?}");
        }
    }
}
