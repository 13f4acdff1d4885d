//! Sparse lookups against a texture with a known hole, and the level clamp.

use bevel_deqp::metal::Settings;
use metal_sim::run::{Job, Region};

use super::{draw, draw_row, levels, sampler_named, texture};

/// Eight texels in a row hold their x plus 1. The right half of level 0 has no memory.
fn holed(keyword: &str) -> Job {
    let ty = sampler_named(keyword);
    let (mut texture, sampler) = texture(ty, [8, 8, 2], |at| [f64::from(at.x + 1); 4]);
    texture.non_resident.push(Region { level: 0, origin: [4, 0, 0], size: [4, 8, 12] });
    let images = [("image".into(), texture.clone())].into();
    Job { textures: [("map".into(), (texture, sampler))].into(), images, ..draw(8, 1) }
}

/// The residency and the first component that `call` gives, at the centre of each texel of the row.
fn probe(keyword: &str, call: &str) -> (String, Vec<f32>) {
    let texel = if keyword.ends_with("Shadow") { "float" } else { "vec4" };
    let body = format!(
        "uniform highp {keyword} map;
        layout(rgba32f) readonly uniform highp image2D image;
        void main() {{
            ivec2 at = ivec2(gl_FragCoord.x, 2);
            vec2 uv = (vec2(at) + 0.5) / 8.0;
            {texel} texel;
            bool resident = sparseTexelsResidentEXT({call});
            color = vec4(resident, vec3(texel));
        }}"
    );
    let colors = draw_row(&body, holed(keyword), &Settings::default());
    let residency = colors.iter().map(|color| if color[0] == 1.0 { 'R' } else { '-' }).collect();
    (residency, colors.iter().filter(|color| color[0] == 1.0).map(|color| color[1]).collect())
}

#[test]
fn residency_follows_the_texels_that_a_lookup_touches() {
    let left = ("RRRR----", &[1.0, 2.0, 3.0, 4.0][..]);
    let level_1 = ("RRRRRRRR", &[1.0, 1.0, 2.0, 2.0, 3.0, 3.0, 4.0, 4.0][..]);
    let offsets = "ivec2[](ivec2(0), ivec2(0), ivec2(1, 0), ivec2(0))";
    let four_gathers = format!("sparseTextureGatherOffsetsEXT(map, uv, {offsets}, texel)");
    for (keyword, call, (residency, values)) in [
        ("sampler2D", "sparseTextureEXT(map, uv, texel)", left),
        ("sampler2D", "sparseTextureEXT(map, uv, texel, 1.0)", level_1),
        ("sampler2D", "sparseTextureClampEXT(map, uv, 1.0, texel)", level_1),
        (
            "sampler2D",
            "sparseTextureLodOffsetEXT(map, uv, 0.0, ivec2(-2, 0), texel)",
            ("--RRRR--", left.1),
        ),
        ("sampler2D", "sparseTexelFetchEXT(map, at, 0, texel)", left),
        ("sampler2D", "sparseTextureGatherEXT(map, uv, texel, 3)", ("RRR-----", &left.1[..3])),
        ("sampler2D", &four_gathers, ("RR------", &left.1[..2])),
        ("sampler2D", "sparseImageLoadEXT(image, at, texel)", left),
        ("sampler3D", "sparseTextureLodEXT(map, vec3(uv, 0.25), 0.0, texel)", left),
        (
            "sampler2DArray",
            "sparseTexelFetchOffsetEXT(map, ivec3(at, 1), 0, ivec2(0, 1), texel)",
            left,
        ),
        (
            "samplerCubeArray",
            "sparseTextureLodEXT(map, vec4(2.0 * uv - 1.0, 1, 1), 0.0, texel)",
            left,
        ),
        ("sampler2DMS", "sparseTexelFetchEXT(map, at, 3, texel)", left),
        ("sampler2DShadow", "sparseTextureEXT(map, vec3(uv, 0.5), texel)", ("RRRR----", &[1.0; 4])),
    ] {
        assert_eq!(
            probe(keyword, call),
            (residency.to_owned(), values.to_vec()),
            "{keyword}: {call}"
        );
    }
}

#[test]
fn the_texel_can_be_any_l_value() {
    let body = "uniform highp sampler2D map;
        vec4 texels[2];
        void main() {
            int i = 0;
            sparseTexelFetchEXT(map, ivec2(2, 0), 0, texels[i++]);
            sparseTextureLodEXT(map, texels[0].xy / 16.0, 0.0, color.wzyx);
            color.yzw = vec3(i, texels[0].x, texels[1].x);
        }";
    assert_eq!(draw_row(body, holed("sampler2D"), &Settings::default())[0], [2.0, 1.0, 3.0, 0.0]);
}

#[test]
fn the_clamp_is_a_lower_bound_after_the_bias() {
    let body = "uniform highp sampler2D map;
        void main() {
            vec2 uv = gl_FragCoord.xy / 16.0;
            color = vec4(
                textureClampEXT(map, uv, 0.5).x,
                textureClampEXT(map, uv, 2.5, 1.0).x,
                textureOffsetClampEXT(map, uv, ivec2(1), 2.5, 2.0).x,
                textureGradClampEXT(map, uv, vec2(0), vec2(0), 4.0).x);
        }";
    let job = Job { textures: [("map".into(), levels("sampler2D"))].into(), ..draw(2, 2) };
    assert_eq!(draw_row(body, job, &Settings::default())[0], [1.0, 2.5, 3.0, 4.0]);
}
