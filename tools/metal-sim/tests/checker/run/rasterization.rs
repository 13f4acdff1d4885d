use metal_sim::run::{Blend, Compare, DepthAttachment, Draw, Surface, Topology};
use pretty_assertions::assert_eq;
use serde_json::json;

use super::{Shaders, channel, full_screen, multisampled, primitives};

const ONES: [[f32; 4]; 6] = [[1.0; 4]; 6];

fn value() -> Shaders {
    Shaders::color("", "return in.value;")
}

fn flat(points: &[[f32; 2]]) -> Vec<[f32; 4]> {
    points.iter().map(|&[x, y]| [x, y, 0.5, 1.0]).collect()
}

#[test]
fn the_origin_is_the_top_left_corner() {
    let shaders =
        Shaders::color(", float4 at [[position]]", "return float4(at.y, in.value.y, at.zw);");
    let mut draw = full_screen(1, 2);
    let output = shaders.run(draw.clone()).unwrap();
    let channels = [0, 1, 2, 3].map(|index| channel(&output.colors[0], index));
    assert_eq!(channels, [[0.5, 1.5], [0.5, 1.5], [0.5, 0.5], [1.0, 1.0]]);
    draw.target.surface = Surface::Screen;
    assert_eq!(shaders.channel(draw, 0), [1.5, 0.5]);
}

#[test]
fn a_shared_edge_is_drawn_once() {
    let square = flat(&[[-1., -1.], [1., -1.], [1., 1.], [-1., -1.], [-1., 1.], [1., 1.]]);
    let draw = Draw { blend: Blend::Add, ..primitives(4, 4, &square, &ONES) };
    assert_eq!(value().channel(draw, 0), [1.0; 16]);
}

#[test]
fn top_and_left_edges_own_the_centres_on_them() {
    let square = flat(&[[-0.5, 0.5], [0.5, 0.5], [-0.5, -0.5], [0.5, -0.5]]);
    let draw = Draw { topology: Topology::TriangleStrip, ..primitives(2, 2, &square, &ONES) };
    assert_eq!(value().channel(draw, 0), [1.0, 0.0, 0.0, 0.0]);
}

#[test]
fn depth_below_zero_is_clipped_and_the_rest_is_mapped() {
    let ramp = [[-1.0, 1.0, -1.0, 1.0], [3.0, 1.0, 3.0, 1.0], [-1.0, -3.0, -1.0, 1.0]];
    let mut draw = Draw { depth_range: [0.5, 1.0], ..primitives(4, 1, &ramp, &ONES) };
    draw.target.depth = Some(DepthAttachment { clear: 0.75, test: Compare::Less });
    let output = value().run(draw).unwrap();
    assert_eq!(channel(&output.colors[0], 0), [0.0, 0.0, 1.0, 0.0]);
    assert_eq!(channel(&output.depth.unwrap(), 0), [0.75, 0.75, 0.625, 0.75]);
}

#[test]
fn a_triangle_may_pass_behind_the_eye() {
    // A floor below the eye, which fills the lower half of the view.
    let floor = [[-900.0, -1.0, 0.0, 100.0], [900.0, -1.0, 0.0, 100.0], [0.0, -1.0, 0.0, -50.0]];
    assert_eq!(value().channel(primitives(1, 4, &floor, &ONES), 0), [0.0, 0.0, 1.0, 1.0]);
}

#[test]
fn interpolation_follows_its_qualifier() {
    let positions = [[-1.0, 1.0, 0.0, 1.0], [9.0, 3.0, 0.0, 3.0], [-1.0, -3.0, 0.0, 1.0]];
    let draw = primitives(1, 1, &positions, &[[10.0; 4], [20.0; 4], [30.0; 4]]);
    let with = |qualifier: &str| {
        Shaders::fragment(&format!(
            "struct Own {{ float4 value [[user(value), {qualifier}]]; }};
             fragment float4 fragment_main(Own in [[stage_in]]) {{ return in.value; }}"
        ))
    };
    assert_eq!(with("center_no_perspective").channel(draw.clone(), 0), [17.5]);
    assert_eq!(with("center_perspective").channel(draw.clone(), 0), [17.0]);
    assert_eq!(with("flat").channel(draw.clone(), 0), [10.0]);
    let reordered = with("flat").reflect("fragment", "flat_varyings", json!(true));
    assert_eq!(reordered.channel(draw, 0), [30.0]);
}

#[test]
fn winding_is_reversed_for_a_texture() {
    let shaders =
        Shaders::color(", bool front [[front_facing]]", "return float4(front ? 1.0f : 2.0f);");
    let clockwise = full_screen(1, 1);
    assert_eq!(shaders.channel(clockwise.clone(), 0), [1.0]);
    let mut upright = clockwise;
    upright.target.surface = Surface::Screen;
    assert_eq!(shaders.channel(upright.clone(), 0), [2.0]);
    assert_eq!(shaders.channel(Draw { cull_back_faces: true, ..upright }, 0), [0.0]);
}

#[test]
fn point_coordinates_start_at_the_top() {
    let shaders = Shaders::color(", float2 at [[point_coord]]", "return at.xyxy;");
    let draw = Draw { topology: Topology::Points, ..primitives(4, 2, &flat(&[[0.0, 0.0]]), &ONES) };
    assert_eq!(shaders.channel(draw, 1), [0.0, 0.25, 0.25, 0.0, 0.0, 0.75, 0.75, 0.0]);
}

#[test]
fn a_line_covers_one_pixel_per_column() {
    let ends = flat(&[[-1.0, 1.0], [1.0, -1.0]]);
    let draw = Draw { topology: Topology::Lines, ..primitives(4, 2, &ends, &ONES) };
    assert_eq!(value().channel(draw, 0), [1.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0]);
}

#[test]
fn clip_distances_cut_between_samples() {
    let shaders = Shaders::draw(
        "struct In { float4 position [[attribute(0)]]; };
         struct Out { float4 position [[position]]; float clip [[clip_distance]] [2]; };
         vertex Out vertex_main(In in [[stage_in]]) {
             Out out;
             out.position = in.position;
             out.clip[0] = 1.0f;
             out.clip[1] = in.position.x;
             return out;
         }
         fragment float4 fragment_main() { return float4(1.0f); }",
    );
    assert_eq!(shaders.channel(multisampled(full_screen(1, 1)), 0), [0.0, 1.0, 0.0, 1.0]);
}
