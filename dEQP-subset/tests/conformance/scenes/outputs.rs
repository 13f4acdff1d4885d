//! Colour and depth outputs, and reading the framebuffer.

use metal_sim::run::{Blend, ColorAttachment, Compare, Draw, Format, Output};

use super::{Scene, triangles, with_depth, with_samples};

fn into(formats: &[Format]) -> Draw {
    let mut draw = triangles();
    let attachment = |(&format, index): (&Format, u32)| {
        let clear = [1, 2, 3, 4].map(|channel| channel + index);
        let as_floats = clear.map(|number| (number as f32 / 8.0).to_bits());
        ColorAttachment { format, clear: if format.is_integer() { clear } else { as_floats } }
    };
    draw.target.colors = formats.iter().zip(0..).map(attachment).collect();
    draw
}

fn floats(count: usize) -> Draw {
    into(&vec![Format::Rgba32F; count])
}

#[test]
fn outputs_of_every_type_and_location() {
    let text = "in vec4 v;
        layout(location = 3) out ivec4 whole; layout(location = 0) out vec4 pair[2];
        layout(location = 2) out uint bits; layout(location = 4) out float scalar;
        void main() { pair[0] = v; pair[1] = v.wzyx; whole = ivec4(gl_FragCoord.xy, -3, 4); bits = 0xF0000001u; scalar = v.y; }";
    let formats = [Format::Rgba32F, Format::Rgba32F, Format::R32Ui, Format::Rgba32I, Format::R32F];
    Scene::fragment(300, &[], text).matches_mesa(into(&formats));
}

#[test]
fn a_short_output_suits_a_wider_attachment() {
    let scene = Scene::fragment(300, &[], "out vec2 color; void main() { color = vec2(3, 4); }");
    for outcome in scene.on_metal(super::full_screen()) {
        let color = &outcome.unwrap().colors[0];
        assert!(
            color.places(0).all(|at| matches!(color.get_floats(at), [3.0, 4.0, 0.0, 0.0 | 1.0]))
        );
    }
}

#[test]
fn draw_buffers_broadcast_the_colour_and_split_the_data() {
    let bodies =
        ["gl_FragColor = v;", "for (int i = 0; i < 3; i++) gl_FragData[i] = v + float(i);"];
    Scene::all_match_mesa(bodies.map(|body| {
        let text = format!("varying vec4 v; void main() {{ {body} }}");
        (Scene::fragment(100, &["EXT_draw_buffers"], &text), floats(3))
    }));
}

#[test]
fn a_second_source_blends() {
    let extension = ["EXT_blend_func_extended"];
    let declared = "in vec4 v; layout(location = 0, index = 0) out vec4 color; layout(location = 0, index = 1) out vec4 factor;
        void main() { color = v; factor = abs(v.wzyx) / 4.0; }";
    let built_in = [
        "gl_FragColor = v; gl_SecondaryFragColorEXT = abs(v.wzyx) / 4.0;",
        "gl_FragData[0] = v; gl_SecondaryFragDataEXT[0] = abs(v.wzyx) / 4.0;",
    ];
    let draw = Draw { blend: Blend::SecondSource, ..floats(1) };
    let expected = Scene::fragment(300, &extension, declared).matches_mesa(draw.clone());
    for body in built_in {
        let text = format!("varying vec4 v; void main() {{ {body} }}");
        Scene::fragment(100, &extension, &text).gives(draw.clone(), &expected);
    }
}

fn writing_depth(extensions: &[&str], declaration: &str, depth: &str) -> Scene {
    let text = format!(
        "in vec4 v; out vec4 color; {declaration} void main() {{ color = v; gl_FragDepth = {depth}; }}"
    );
    Scene::fragment(300, extensions, &text)
}

#[test]
fn depth_is_written_with_and_without_an_attachment() {
    let text =
        "varying vec4 v; void main() { gl_FragColor = v; gl_FragDepthEXT = v.x * 0.6 + 0.3; }";
    let scenes = [
        writing_depth(&[], "", "v.x * 0.6 + 0.3"),
        Scene::fragment(100, &["EXT_frag_depth"], text),
    ];
    Scene::all_match_mesa(scenes.iter().flat_map(|scene| {
        [triangles(), with_depth(Compare::Less, 0.8, triangles())].map(|draw| (scene.clone(), draw))
    }));
}

#[test]
fn conservative_depth_gives_what_plain_depth_does() {
    let layouts = [
        ("depth_any", "v.x * 0.1 + 0.5"),
        ("depth_greater", "gl_FragCoord.z + abs(v.x) * 0.1"),
        ("depth_less", "gl_FragCoord.z - abs(v.x) * 0.1"),
        ("depth_unchanged", "gl_FragCoord.z"),
    ];
    let job = with_depth(Compare::Less, 0.6, triangles()).into();
    for (layout, depth) in layouts {
        let expected: Output = writing_depth(&[], "", depth).on_mesa(&job);
        let declaration = format!("layout({layout}) out highp float gl_FragDepth;");
        writing_depth(&["EXT_conservative_depth"], &declaration, depth)
            .gives(job.clone(), &expected);
    }
}

const FETCH: &str = "EXT_shader_framebuffer_fetch";

/// Mesa is set to start variables at zero, which wipes `inout` outputs too. So the reference for
/// those is the same arithmetic on `gl_LastFragData`.
#[test]
fn the_framebuffer_can_be_fetched() {
    let built_in = "varying vec4 v;
        void main() {
            gl_FragData[0] = gl_LastFragData[0].yzwx + gl_LastFragData[1] * v;
            gl_FragData[1] = gl_LastFragData[1];
            if (v.x > 0.0) gl_FragData[1].y = 5.0;
        }";
    let declared = "in vec4 v; layout(location = 0) inout vec4 pair[2];
        void main() { pair[0] = pair[0].yzwx + pair[1] * v; if (v.x > 0.0) pair[1].y = 5.0; }";
    for draw in [1, 4].map(|samples| with_samples(samples, floats(2))) {
        let expected =
            Scene::fragment(100, &[FETCH, "EXT_draw_buffers"], built_in).matches_mesa(draw.clone());
        Scene::fragment(300, &[FETCH], declared).gives(draw, &expected);
    }
}

#[test]
fn an_integer_attachment_can_be_fetched() {
    let scene = Scene::fragment(300, &[FETCH], "inout ivec4 count; void main() { count *= 3; }");
    let draw =
        Draw { target: into(&[Format::Rgba32I]).target, instances: 2, ..super::full_screen() };
    for outcome in scene.on_metal(draw) {
        let color = &outcome.unwrap().colors[0];
        assert!(color.places(0).all(|at| color.get(at) == [9, 18, 27, 36]));
    }
}

#[test]
fn dead_code_writes_no_depth() {
    let bodies = [
        "",
        "if (LOG) set();",
        "if (!LOG) color.x += 1.0; else gl_FragDepth = 0.0;",
        "color.x += LOG && set() ? 1.0 : 2.0;",
        "color.x += LOG ? float(set()) : 2.0;",
        "while (LOG) set();",
        "if (v.x > 0.0 && LOG) set();",
        "if (!(v.x > 0.0 || !LOG)) set();",
        "for (int i = 0; i < int(LOG); i++) set();",
        "switch (1) { case 0: set(); break; case 1: color.x += 1.0; case 2: color.y += 1.0; break; default: set(); }",
        "switch (3) { case 0: set(); default: color.x += 1.0; }",
        "if (!LOG) return; set();",
    ];
    Scene::all_match_mesa(bodies.map(|body| {
        let text = format!(
            "in vec4 v; out vec4 color; const bool LOG = false;
            bool set() {{ gl_FragDepth = v.x; return true; }}
            void main() {{ color = v; {body} }}"
        );
        (Scene::fragment(300, &[], &text), with_depth(Compare::Less, 0.8, triangles()))
    }));
}

#[test]
fn only_the_attachments_that_an_index_can_reach_are_fetched() {
    let bodies = [
        "gl_FragData[0] = gl_LastFragData[1]; gl_FragData[1] = gl_FragData[2] = v;",
        "for (int i = 0; i < 3; i++) gl_FragData[i] = gl_LastFragData[2 - i] * v;",
    ];
    Scene::all_match_mesa(bodies.map(|body| {
        let text = format!("varying vec4 v; void main() {{ {body} }}");
        (Scene::fragment(100, &[FETCH, "EXT_draw_buffers"], &text), floats(3))
    }));
}
