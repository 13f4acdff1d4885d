use metal_sim::run::{Attribute, Draw, Format, Gpu, Job, Vertices, float_words};
use pretty_assertions::assert_eq;
use serde_json::json;

use super::{FLOAT, Shaders, data, full_screen, with_data};

/// Returns element 1 of a padded array, which the reflection puts at `offset`.
fn reading_uniforms(slot: u32, size: u32, offset: u32) -> Shaders {
    let members =
        json!([{ "name": "a[0]", "type": FLOAT, "size": 2, "offset": offset, "array_stride": 16 }]);
    Shaders::fragment(
        "struct Uniforms { float4 unused; float4 a[2]; };
         fragment float4 fragment_main(constant Uniforms& u [[buffer(29)]]) { return u.a[1]; }",
    )
    .reflect(
        "fragment",
        "default_uniforms",
        json!({ "slot": slot, "size": size, "members": members }),
    )
}

#[test]
fn uniforms_go_where_the_reflection_says() {
    let uniforms = [("a".to_owned(), float_words(&[3.0, 4.0]))].into();
    let job = Job { uniforms, ..full_screen(1, 1).into() };
    assert_eq!(reading_uniforms(29, 48, 16).channel(job.clone(), 0), [4.0]);
    let poison = f32::from_bits(0xCDCD_CDCD);
    assert_eq!(reading_uniforms(29, 48, 20).channel(job.clone(), 0), [poison]);
    reading_uniforms(28, 48, 16).assert_fails(job.clone(), "nothing is bound to buffer 29");
    reading_uniforms(29, 36, 16).assert_fails(job.clone(), "needs 48 bytes");
    reading_uniforms(29, 48, 32).assert_fails(job, "beyond the reflected size");
}

#[test]
fn driver_uniforms_follow_the_draw() {
    let fields =
        json!([{ "name": "y_flip", "offset": 0 }, { "name": "render_height", "offset": 8 }]);
    let shaders = Shaders::color(
        ", constant float4& driver [[buffer(30)]]",
        "return float4(driver.x * driver.z);",
    )
    .reflect(
        "fragment",
        "driver_uniforms",
        json!({ "slot": 30, "size": 16, "fields": fields }),
    );
    assert_eq!(shaders.channel(full_screen(1, 2), 0), [-2.0; 2]);
}

#[test]
fn varyings_match_by_user_name_and_type() {
    let taking = |member: &str| {
        Shaders::fragment(&format!(
            "struct Own {{ {member}; }};
             fragment float4 fragment_main(Own in [[stage_in]]) {{ return float4(in.v.x); }}"
        ))
    };
    assert_eq!(taking("float4 v [[user(value)]]").channel(full_screen(1, 1), 0), [0.5]);
    taking("float4 v [[user(other)]]").assert_fails(full_screen(1, 1), "does not write");
    taking("float3 v [[user(value)]]").assert_fails(full_screen(1, 1), "disagree on the type");
}

#[test]
fn attributes_and_colours_must_have_the_right_types() {
    let shaders = Shaders::color("", "return in.value;");
    let mut draw = full_screen(1, 1);
    draw.target.colors[0].format = Format::Rgba32I;
    shaders.assert_fails(draw, "does not suit Rgba32I");
    let narrow = Shaders::fragment("fragment float2 fragment_main() { return float2(1.0f); }");
    narrow.assert_fails(full_screen(1, 1), "too few components");
    for (field, value, message) in
        [("type", 0x8B55, "wrong format"), ("location", 2, "lacks attribute 1")]
    {
        let mut wrong = shaders.clone();
        wrong.reflection["attributes"][1][field] = json!(value);
        wrong.assert_fails(full_screen(1, 1), message);
    }
}

#[test]
fn function_constants_select_parameters() {
    let shaders = Shaders::fragment(
        "constant bool apple [[function_constant(0)]];
         fragment float4 fragment_main(constant float4& extra [[buffer(1), function_constant(apple)]]) {
             if (apple) { return extra; }
             return float4(2.0f);
         }",
    );
    shaders.assert_fails(full_screen(1, 1), "function constant");
    let shaders = shaders.reflect(
        "fragment",
        "function_constants",
        json!([{ "name": "apple_gpu", "index": 0 }]),
    );
    shaders.assert_fails(full_screen(1, 1), "nothing is bound to buffer 1");
    assert_eq!(shaders.channel(Job { gpu: Gpu::Other, ..full_screen(1, 1).into() }, 0), [2.0]);
}

#[test]
fn vertex_and_instance_ids_include_their_bases() {
    let shaders = Shaders::draw(
        "struct In { float4 value [[attribute(1)]]; };
         vertex void vertex_main(In in [[stage_in]], device uint* data [[buffer(0)]], uint id [[vertex_id]],
                                 uint instance [[instance_id]], uint base [[base_instance]]) {
             data[instance - base] = 1000u * id + 100u * instance + uint(in.value.x + in.value.w);
         }
         fragment void fragment_main() {}",
    )
    .reflect("vertex", "discard_entry_point", json!("vertex_main"))
    .reflect("vertex", "storage_blocks", json!([{ "name": "Data", "slot": 0, "size": 4 }]));
    let per_instance = Attribute { divisor: 2, ..Attribute::floats(1, &[10.0, 20.0, 30.0]) };
    let draw = Draw {
        attributes: [("value".to_owned(), per_instance)].into(),
        vertices: Vertices::Indexed { indices: vec![3], base_vertex: 4 },
        instances: 3,
        base_instance: 1,
        ..Draw::default()
    };
    shaders.assert_fails(with_data(draw.clone(), &[0; 3]), "returns a position");
    let job = with_data(Draw { rasterizer_discard: true, ..draw }, &[0; 3]);
    assert_eq!(data(shaders.run(job)), [7121, 7221, 7331]);
}
