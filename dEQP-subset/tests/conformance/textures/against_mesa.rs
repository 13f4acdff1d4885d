//! Every lookup on every sampler type gives what Mesa gives.
//!
//! Each overload fills a strip of six quads, one per cube face. Coordinates fall a quarter of a
//! texel from an edge and levels are whole, so no result depends on rounding. Mesa has no sparse
//! or clamped lookups: there it runs the plain one, which must agree while every page is resident
//! and the clamp is low.

use std::fmt::Write;

use bevel::Stage;
use bevel_builtins::{
    BasicType, BuiltinFunction, Dialect, Dimension, ExtensionSet, Lookup, Operand, Overload,
    Sampler, Version,
};
use bevel_deqp::mesa::{self, Sources};
use metal_sim::run::{Job, Place};

use super::{COVER, GPUS, draw, execute, for_gpu, fragment, row, sampler_type, texture, translate};

/// A step of one pixel is two texels, which selects level 1.
const INPUTS: &str = "
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    int quad = pixel.x / 2;
    vec2 texels = vec2(pixel % 2 * 2 + ivec2(5 * quad, 3 * quad + 1)) + 0.25;
    vec2 face = texels / 16.0 - 1.0;
    vec3 axis = vec3(quad % 2 == 0 ? 2.0 : -2.0, 2.0 * face);
    vec3 direction = quad < 2 ? axis : quad < 4 ? axis.yxz : axis.yzx;
    vec3 across = quad < 2 ? vec3(0, 1, 0) : vec3(1, 0, 0);
    vec3 position = vec3(texels, float(quad) + 0.25) / vec3(32, 16, 8);
    ivec3 texel_index = ivec3(quad + pixel.x % 2, pixel.y % 2 + 1, quad % 2 + 1);
    float layer = float(quad) * 0.8 - 1.2;
    float reference = 0.3 + 0.07 * float(quad);
    float one = float(quad >= 0);
";

fn coordinates(lookup: Lookup, sampler: Sampler, overload: &Overload) -> String {
    let (ty, dimension) = (overload.parameters()[1].ty, sampler.dimension);
    if lookup.has(Lookup::FETCH) {
        return format!("{ty}(texel_index)");
    }
    let mut parts = vec![match dimension {
        Dimension::Cube | Dimension::CubeArray => "direction",
        Dimension::D3 => "position",
        _ => "position.xy",
    }];
    parts.extend(dimension.is_array().then_some("layer"));
    if sampler.shadow && !lookup.operands(sampler).any(|operand| operand == Operand::Reference) {
        parts.push("reference");
    }
    if lookup.has(Lookup::PROJECTIVE) {
        let has_gap = ty.to_string() == "vec4" && parts == ["position.xy"];
        return format!("{ty}({}, {}1) * -2.0", parts.join(", "), if has_gap { "9, " } else { "" });
    }
    format!("{ty}({})", parts.join(", "))
}

fn argument(operand: Operand, lookup: Lookup, sampler: Sampler) -> &'static str {
    let (is_cube, is_3d) = (sampler.dimension.is_cube(), sampler.dimension == Dimension::D3);
    match operand {
        Operand::Level if lookup.has(Lookup::FETCH) => "int(one)",
        Operand::Level => "2.0 * one",
        Operand::Sample => "quad % 4",
        // The part along the direction changes nothing, unless it is mishandled.
        Operand::GradientX if is_cube => "across + 3.0 * direction",
        Operand::GradientX if is_3d => "vec3(0, 0, one)",
        Operand::GradientX => "vec2(0, 0.5 * one)",
        Operand::GradientY if is_cube => "across / 8.0",
        Operand::GradientY if is_3d => "vec3(0.03125, 0, 0)",
        Operand::GradientY => "vec2(0.03125, 0)",
        Operand::Offset if is_3d => "ivec3(2, -1, 1)",
        Operand::Offset => "ivec2(2, -1)",
        Operand::Offsets => "ivec2[](ivec2(1, 0), ivec2(-3, 2), ivec2(0, 7), ivec2(-8, -1))",
        Operand::Clamp => "one",
        Operand::Bias => "one",
        Operand::Component => "2",
        Operand::Texel => "texel",
        Operand::Reference | Operand::Coordinates => "reference",
    }
}

/// The statements that set `color` from an overload: as written, and as Mesa can run them.
fn statements(overload: &Overload, sampler: Sampler) -> [String; 2] {
    let BuiltinFunction::Texture(lookup) = overload.function else {
        let level = if sampler.dimension.is_sampled() { ", 2 * int(one)" } else { "" };
        let padding = ", 0".repeat(4 - usize::from(sampler.dimension.size_components()));
        return [(); 2].map(|()| format!("color = vec4(textureSize(map{level}){padding});"));
    };
    let call = |name: &str, lookup: Lookup| {
        let rest =
            lookup.operands(sampler).skip(1).map(|o| format!(", {}", argument(o, lookup, sampler)));
        format!(
            "{name}(map, {}{})",
            coordinates(lookup, sampler, overload),
            rest.collect::<String>()
        )
    };
    let plain_name = overload.name.replace("sparseT", "t").replace("Clamp", "").replace("EXT", "");
    let plain = call(&plain_name, lookup.without(Lookup::SPARSE).without(Lookup::CLAMP));
    let written = call(overload.name, lookup);
    let written = if lookup.has(Lookup::SPARSE) {
        let texel = BasicType::Numeric(lookup.texel(sampler));
        format!("{texel} texel; if (sparseTexelsResidentEXT({written})) color = vec4(texel);")
    } else {
        format!("color = vec4({written});")
    };
    [written, format!("color = vec4({plain});")]
}

fn shaders(sampler: Sampler, overloads: &[Overload]) -> [String; 2] {
    let handle = BasicType::Sampler(sampler);
    [0, 1].map(|side| {
        let mut body =
            format!("uniform highp {handle} map;\nvoid main() {{{INPUTS}color = vec4(-1);\n");
        for (strip, overload) in overloads.iter().enumerate() {
            let statements = &statements(overload, sampler)[side];
            writeln!(body, "if (pixel.y / 2 == {strip}) {{ {statements} }}").unwrap();
        }
        fragment(&(body + "}"))
    })
}

fn job(sampler: Sampler, strips: usize) -> Job {
    let value = |Place { x, y, z, level, sample }| match sampler.shadow {
        true => [f64::from((x * 7 + y * 13 + z * 5 + level * 11 + x * y) % 16) / 16.0; 4],
        false => [x + 100 * level, y + 100 * sample, z + 50 * x + 2000 * y, level].map(f64::from),
    };
    let textures = [("map".into(), texture(sampler_type(sampler), [32, 16, 8], value))].into();
    Job { textures, ..draw(12, 2 * strips as u32) }
}

#[test]
fn every_lookup_matches_mesa_on_each_kind_of_gpu() {
    let extensions = ExtensionSet::existing_in(Version::Es320);
    let dialect =
        Dialect { version: Version::Es320, stage: bevel_builtins::Stage::Fragment, extensions };
    let mut cases = Vec::new();
    for (handle, mut overloads) in super::overloads_by_handle() {
        let BasicType::Sampler(sampler) = handle else { continue };
        overloads
            .retain(|overload| overload.is_available(dialect) && !overload.name.ends_with("ARB"));
        let [written, plain] = shaders(sampler, &overloads);
        let written =
            written.replacen('\n', "\n#extension GL_OES_EGL_image_external_essl3 : enable\n", 1);
        let plain = plain.replace("samplerExternalOES", "sampler2D");
        let job = job(sampler, overloads.len());
        let expected = mesa::run(Sources::draw(COVER, &plain), &job).unwrap();
        let varies = sampler.shadow || sampler.dimension.is_cube();
        cases.push((overloads, written, job, expected, varies));
    }
    let mut faults = Vec::new();
    for (gpu, hardware) in GPUS {
        let settings = for_gpu(gpu);
        let work: Vec<_> = (cases.iter())
            .map(|(_, source, job, ..)| {
                (
                    translate(source, Stage::Fragment, &settings),
                    Job { gpu: hardware, ..job.clone() },
                )
            })
            .collect();
        for (found, (overloads, _, _, expected, _)) in execute(&work, &settings).iter().zip(&cases)
        {
            for (strip, overload) in (0..).zip(overloads) {
                let [found, expected] = [found, expected]
                    .map(|output| [row(output, 2 * strip), row(output, 2 * strip + 1)]);
                if found != expected {
                    faults.push(format!(
                        "{overload}, {gpu} on {hardware:?}:\n  {found:?}\n  {expected:?}"
                    ));
                }
            }
        }
        // Only cube and shadow lookups depend on the GPU.
        cases.retain(|&(.., varies)| varies);
    }
    assert!(faults.is_empty(), "{} differ:\n{}", faults.len(), faults.join("\n"));
}
