use metal_sim::run::{Blend, Compare, DepthAttachment, Draw, Gpu, Job, float_words};
use pretty_assertions::assert_eq;
use serde_json::json;

use super::{Shaders, channel, data, full_screen, multisampled, with_data};

fn storing(body: &str) -> Shaders {
    let blocks = json!([{ "name": "Data", "slot": 0, "size": 4 }]);
    Shaders::color(", device uint* data [[buffer(0)]]", body).reflect(
        "fragment",
        "storage_blocks",
        blocks,
    )
}

fn interpolating(expression: &str) -> Shaders {
    Shaders::fragment(&format!(
        "struct Own {{ interpolant<float4, interpolation::perspective> value [[user(value)]]; }};
         fragment float4 fragment_main(Own in [[stage_in]]) {{ return in.value.{expression}; }}"
    ))
}

#[test]
fn helpers_complete_a_quad_and_store_nothing() {
    let shaders = storing(
        "data[0] += 1u; float2 v = in.value.xy * in.value.xy; data[0] += 1u;
         return float4(dfdx(v.x), dfdy(3.0f * v.y), 0.0f, 0.0f);",
    );
    let outcome = shaders.run(with_data(full_screen(3, 1), &[0]));
    let color = &outcome.as_ref().unwrap().colors[0];
    assert_eq!([channel(color, 0), channel(color, 1)], [[2.0, 2.0, 6.0], [6.0; 3]]);
    assert_eq!(data(outcome), [6]);
}

#[test]
fn lanes_meet_again_after_they_diverge() {
    let shaders = Shaders::fragment(
        "float slope(float value) { return dfdx(value); }
         fragment float4 fragment_main(Varyings in [[stage_in]]) {
             float unused = 0.0f;
             for (float x = 1.0f; x < 2.0f * in.value.x; x += 1.0f) { unused += slope(100.0f); }
             return float4(slope(5.0f * in.value.x), unused, 0.0f, 0.0f);
         }",
    );
    assert_eq!(shaders.channel(full_screen(2, 2), 0), [5.0; 4]);
}

#[test]
fn discard_ends_the_thread_only_in_old_versions() {
    let shaders = storing(
        "if (in.value.x < 1.0f) { discard_fragment(); }
         data[0] += 1u; return float4(dfdx(in.value.x));",
    );
    let job = with_data(full_screen(2, 1), &[0]);
    assert_eq!(shaders.channel(job.clone(), 0), [0.0, 1.0]);
    assert_eq!(shaders.clone().version(2, 2).channel(job.clone(), 0), [0.0, 0.0]);
    assert_eq!(data(shaders.run(job.clone())), [1]);
    assert_eq!(data(shaders.run(Job { gpu: Gpu::Other, ..job })), [2]);
}

#[test]
fn sample_inputs_shade_each_sample() {
    let shaders = Shaders::fragment(
        "struct Own { float4 value [[user(value), sample_perspective]]; };
         fragment float4 fragment_main(Own in [[stage_in]], uint id [[sample_id]], uint mask [[sample_mask]]) {
             return float4(in.value.y, get_sample_position(id).x, float(mask), float(get_num_samples()));
         }",
    );
    let draw = multisampled(full_screen(1, 1));
    shaders.assert_fails(draw.clone(), "per_sample_shading");
    let output = shaders.reflect("fragment", "per_sample_shading", json!(true)).run(draw).unwrap();
    assert_eq!(
        [0, 1, 2, 3].map(|index| channel(&output.colors[0], index)),
        [[0.125, 0.375, 0.625, 0.875], [0.375, 0.875, 0.125, 0.625], [15.0; 4], [4.0; 4]]
    );
}

#[test]
fn interpolants_are_evaluated_where_they_are_asked() {
    let draw = multisampled(full_screen(1, 1));
    assert_eq!(interpolating("interpolate_at_sample(1u)").channel(draw.clone(), 0), [0.875; 4]);
    let offset = interpolating("interpolate_at_offset(float2(0.3f, 0.0f))");
    assert_eq!(offset.channel(draw.clone(), 0), [0.25; 4]);
    interpolating("interpolate_at_offset(float2(1.0f))").assert_fails(draw, "outside the pixel");
    interpolating("interpolate_at_sample(1u)").assert_fails(full_screen(1, 1), "missing sample");
}

#[test]
fn the_centroid_lies_in_the_covered_part() {
    let right_half = [[0.0, 9.0, 0.5, 1.0], [0.0, -9.0, 0.5, 1.0], [9.0, 0.0, 0.5, 1.0]];
    let draw = multisampled(super::primitives(1, 1, &right_half, &right_half));
    assert_eq!(interpolating("interpolate_at_centroid()").channel(draw, 0), [0.0, 0.75, 0.0, 0.75]);
}

#[test]
fn depth_and_sample_mask_outputs_apply() {
    let shaders = Shaders::fragment(
        "struct Result { float4 color [[color(0)]]; float depth [[depth(any)]]; uint mask [[sample_mask]]; };
         fragment Result fragment_main() { return Result{float4(1.0f), 0.25f, 5u}; }",
    );
    let mut draw = multisampled(full_screen(1, 1));
    shaders.assert_fails(draw.clone(), "no depth attachment");
    draw.target.depth = Some(DepthAttachment { clear: 0.375, test: Compare::Less });
    let output = shaders.run(draw).unwrap();
    assert_eq!(channel(&output.colors[0], 0), [1.0, 0.0, 1.0, 0.0]);
    assert_eq!(channel(&output.depth.unwrap(), 0), [0.25, 0.375, 0.25, 0.375]);
}

#[test]
fn early_tests_keep_hidden_fragments_from_running() {
    let late = storing("data[0] += 1u; return float4(1.0f);");
    let text = late.text.replace("fragment float4", "[[early_fragment_tests]] fragment float4");
    let early = Shaders { text, ..late.clone() };
    let mut draw = full_screen(1, 1);
    draw.target.depth = Some(DepthAttachment { clear: 0.0, test: Compare::Less });
    assert_eq!(
        [late, early].map(|shaders| data(shaders.run(with_data(draw.clone(), &[0])))),
        [[1], [0]]
    );
}

#[test]
fn outputs_can_use_the_stored_colour() {
    let mut draw = full_screen(1, 1);
    draw.target.colors[0].clear = float_words(&[8.0; 4]).try_into().unwrap();
    let fetching = Shaders::color(", float4 last [[color(0)]]", "return last + 1.0f;");
    assert_eq!(fetching.channel(Draw { instances: 2, ..draw.clone() }, 0), [10.0]);
    let two_sources = Shaders::fragment(
        "struct Result { float4 a [[color(0), index(0)]]; float4 b [[color(0), index(1)]]; };
         fragment Result fragment_main() { return Result{float4(4.0f), float4(0.25f)}; }",
    );
    assert_eq!(two_sources.channel(Draw { blend: Blend::SecondSource, ..draw }, 0), [7.0]);
}
