//! The GL state that Metal lacks.

use bevel::ClipDepth;
use metal_sim::run::{Attribute, Compare, Draw, Topology, Vertices};

use super::{Scene, draw_of, full_screen, source, triangles, with_depth, with_samples};

fn showing(color: &str) -> Scene {
    Scene::fragment(
        300,
        &[],
        &format!("in vec4 v; out vec4 color; void main() {{ color = vec4({color}); }}"),
    )
}

fn tested(draw: Draw) -> Draw {
    with_depth(Compare::Less, 1.0, draw)
}

#[test]
fn the_depth_range_maps_depth_and_can_be_read() {
    let vertex = "in vec4 position; out vec4 v;
        float span(gl_DepthRangeParameters range) { return range.diff; }
        void main() { gl_Position = position; v = vec4(gl_DepthRange.near, span(gl_DepthRange), 0, 0); }";
    let scenes = [
        showing("gl_FragCoord.z, gl_DepthRange.near, gl_DepthRange.far, gl_DepthRange.diff"),
        Scene::vertex(300, &[], vertex),
    ];
    Scene::all_match_mesa(scenes.iter().flat_map(|scene| {
        [[0.0, 1.0], [0.25, 0.75], [0.9, 0.1]]
            .map(|depth_range| (scene.clone(), tested(Draw { depth_range, ..triangles() })))
    }));
}

#[test]
fn clip_control_chooses_the_near_plane() {
    let ranges = [(ClipDepth::Any, false), (ClipDepth::Any, true), (ClipDepth::ZeroToOne, true)];
    Scene::all_match_mesa(ranges.map(|(range, clip_depth_zero_to_one)| {
        let scene = showing("gl_FragCoord.zw, v.xy").options(|options| options.clip_depth(range));
        (scene, tested(Draw { clip_depth_zero_to_one, ..triangles() }))
    }));
}

#[test]
fn near_and_far_planes_clip() {
    let through_both = [[-0.9, -0.85, -1.7, 1.0], [0.95, -0.7, 0.1, 1.0], [0.2, 1.9, 3.3, 2.0]];
    showing("v").matches_mesa(tested(with_samples(4, draw_of(&through_both))));
}

#[test]
fn front_faces_and_culling() {
    let states = [(false, false), (true, false), (false, true), (true, true)];
    Scene::all_match_mesa(states.map(|(clockwise_front, cull_back_faces)| {
        (
            showing("gl_FrontFacing, v.xy, 1"),
            Draw { clockwise_front, cull_back_faces, ..triangles() },
        )
    }));
}

#[test]
fn flat_values_come_from_the_last_vertex() {
    let vertex = "in vec4 position; flat out int id; void main() { gl_Position = position; id = gl_VertexID; }";
    let fragment =
        "flat in int id; out vec4 color; void main() { color = vec4(id, gl_FrontFacing, 0, 1); }";
    let scene = Scene::draw(source(300, &[], vertex), source(300, &[], fragment));
    let level_lines = [
        [-0.8, 0.6, 0.0, 1.0],
        [0.6, 0.6, 0.0, 1.0],
        [0.8, -0.4, 0.0, 1.0],
        [-0.4, -0.4, 0.0, 1.0],
    ];
    Scene::all_match_mesa([
        (scene.clone(), Draw { topology: Topology::TriangleStrip, ..triangles() }),
        (scene, Draw { topology: Topology::Lines, ..draw_of(&level_lines) }),
    ]);
}

fn points(size: &str) -> Scene {
    let vertex = format!("in vec4 position; void main() {{ gl_Position = position; {size} }}");
    let fragment =
        "out vec4 color; void main() { color = vec4(gl_PointCoord, gl_FrontFacing, 1); }";
    Scene::draw(source(300, &[], &vertex), source(300, &[], fragment))
}

fn two_points() -> Draw {
    Draw {
        topology: Topology::Points,
        ..draw_of(&[[-0.45, -0.3125, 0.0, 1.0], [0.9, 0.875, 0.0, 2.0]])
    }
}

#[test]
fn points_have_a_size_and_coordinates() {
    points("gl_PointSize = 3.0 + float(gl_VertexID);").matches_mesa(two_points());
}

#[test]
fn the_point_size_is_clamped_and_has_a_default() {
    let unit = points("gl_PointSize = 1.0;").on_mesa(&two_points().into());
    points("").options(|options| options.default_point_size(true)).gives(two_points(), &unit);
    points("gl_PointSize = -position.w;").gives(two_points(), &unit);
    for outcome in points("gl_PointSize = 1e9 * position.w;").on_metal(two_points()) {
        let color = &outcome.unwrap().colors[0];
        assert!(color.places(0).all(|at| color.get_floats(at)[3] == 1.0));
    }
}

#[test]
fn sample_coverage_combines_with_the_mask_that_the_shader_writes() {
    let masking = "in vec4 v; out vec4 color; void main() { color = v; gl_SampleMask[0] = int(gl_FragCoord.x) + 5; }";
    let scenes = [showing("v"), Scene::fragment(300, &["OES_sample_variables"], masking)];
    Scene::all_match_mesa(scenes.iter().flat_map(|scene| {
        [(4, u32::MAX), (4, 0b0110), (1, 0b0110)].map(|(samples, sample_mask)| {
            let scene = scene.clone().options(|options| options.sample_coverage(true));
            (scene, with_samples(samples, Draw { sample_mask, ..triangles() }))
        })
    }));
}

#[test]
fn the_input_mask_has_only_the_samples_that_coverage_leaves() {
    let text = "out vec4 color; void main() { color = vec4(gl_SampleMaskIn[0]); }";
    let scene = Scene::fragment(300, &["OES_sample_variables"], text)
        .options(|options| options.sample_coverage(true));
    Scene::all_match_mesa([(4, 0b0011), (1, 0b0110)].map(|(samples, sample_mask)| {
        (scene.clone(), with_samples(samples, Draw { sample_mask, ..triangles() }))
    }));
}

#[test]
fn instances_count_from_zero_and_vertices_from_their_base() {
    let text = "in vec4 position; in vec2 shift; out vec4 v;
        void main() { gl_Position = position + vec4(shift, 0, 0); v = vec4(gl_VertexID, gl_InstanceID, shift); }";
    let shifts =
        Attribute { divisor: 2, ..Attribute::floats(2, &[0.0, 0.0, -0.31, 0.07, 0.23, -0.41]) };
    let ranges = [
        Vertices::Range { first: 3, count: 3 },
        Vertices::Indexed { indices: vec![3, 0, 1], base_vertex: 2 },
    ];
    Scene::all_match_mesa(ranges.map(|vertices| {
        let mut draw = Draw { vertices, instances: 3, base_instance: 1, ..triangles() };
        draw.attributes.insert("shift".to_owned(), shifts.clone());
        (Scene::vertex(300, &[], text), draw)
    }));
}

#[test]
fn the_draw_id_and_the_bases_can_be_read() {
    let text = "in vec4 position; out vec4 v;
        void main() { gl_Position = position; v = vec4(gl_DrawID, gl_BaseVertex, gl_BaseInstance, gl_InstanceID); }";
    let scene = Scene::vertex(
        300,
        &["ANGLE_multi_draw", "ANGLE_base_vertex_base_instance_shader_builtin"],
        text,
    );
    let vertices = Vertices::Indexed { indices: vec![4, 5, 6], base_vertex: -4 };
    let draw = Draw { vertices, draw_id: 7, base_instance: 5, instances: 2, ..full_screen() };
    scene.draws(draw, |_| [7.0, -4.0, 5.0, 1.0]);
}

#[test]
fn attributes_of_every_shape() {
    let text = "in vec4 position; in mat3x2 matrix; in ivec3 whole; in uint bits; in vec4 narrow, absent; out vec4 v;
        void main() { gl_Position = position; v = vec4(matrix * vec3(whole), bits, 0) + narrow + absent; }";
    let mut draw = triangles();
    let floats: Vec<f32> = (0..36).map(|index| (index % 7) as f32).collect();
    let integers = |components| Attribute { components, words: (0..18).collect(), divisor: 0 };
    let attributes = [
        ("matrix", Attribute::floats(2, &floats)),
        ("whole", integers(3)),
        ("bits", integers(1)),
        ("narrow", Attribute::floats(2, &floats)),
    ];
    draw.attributes.extend(attributes.map(|(name, attribute)| (name.to_owned(), attribute)));
    Scene::vertex(300, &[], text).matches_mesa(draw);
}

#[test]
fn attributes_that_share_a_location_read_one_array() {
    let scene = |declarations: &str, color: &str| {
        let vertex = format!(
            "attribute vec4 position, value; {declarations} varying vec4 v;
            void main() {{ gl_Position = position; v = {color}; }}"
        );
        let fragment = "varying vec4 v; void main() { gl_FragColor = v; }";
        Scene::draw(super::source(100, &[], &vertex), super::source(100, &[], fragment))
    };
    let job = triangles().into();
    let expected = scene("", "vec4(position.y, value.xy, value.x + value.w)").on_mesa(&job);
    let aliased =
        scene("attribute mat2 both; attribute float x;", "vec4(both[0].y, both[1], x + value.w)");
    [("position", 2), ("value", 3), ("both", 2), ("x", 3)]
        .into_iter()
        .fold(aliased, |scene, (name, location)| scene.attribute_location(name, location))
        .gives(job, &expected);
}

#[test]
fn a_sample_mask_that_is_not_always_written_keeps_every_sample() {
    let masking = |otherwise: &str| {
        let text = format!(
            "in vec4 v; out vec4 color;
            void main() {{ color = v; if (gl_FragCoord.x < 5.0) gl_SampleMask[0] = 6; {otherwise} }}"
        );
        Scene::fragment(300, &["OES_sample_variables"], &text)
    };
    let job = with_samples(4, triangles()).into();
    let expected = masking("else gl_SampleMask[0] = 15;").on_mesa(&job);
    masking("").gives(job, &expected);
}

#[test]
fn primitives_are_numbered_and_drawn_to_the_first_layer() {
    let text = "out vec4 color; void main() { color = vec4(gl_PrimitiveID, gl_Layer, 2, 1); }";
    Scene::fragment(320, &[], text).matches_mesa(triangles());
}

#[test]
fn each_block_of_an_array_is_found_by_a_constant_or_a_uniform() {
    let text = "layout(std140) uniform B { uint n; } blocks[3]; uniform int one; out vec4 color;
        void main() { color = vec4(blocks[0].n, blocks[2].n, blocks[one].n, blocks[one + 1].n); }";
    let mut job = super::with_uniform("one", &[1], triangles());
    job.blocks.extend((0..3).map(|at| (format!("B[{at}]"), super::bytes(&[10 + at; 4]))));
    Scene::fragment(320, &[], text).matches_mesa(job);
}
