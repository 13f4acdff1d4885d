//! What computes a varying that only dead code reads. Here that is whatever takes a tangent.

use bevel::{FeedbackMode, RenderTarget, Stage};
use metal_sim::run::{Draw, FeedbackBuffer, Format, Job, Sampler, Shape, Texture, float_words};

use super::super::{Scene, bytes, source, triangles, with_storage, with_uniform};
use super::{check, msl};

const DEAD_READER: &str = "in vec4 v, costly; out vec4 color;
    vec4 never() { return costly; }
    void main() { color = v; if (false) color = costly; }";
const NO_READER: &str = "in vec4 v; out vec4 color; void main() { color = v; }";

fn writing(body: &str, fragment: &str) -> Scene {
    let vertex = format!(
        "in vec4 position, value; out vec4 v, costly; uniform float k; uniform highp sampler2D map;
        layout(std430, binding = 0) buffer Data {{ float slots[6]; }};
        vec4 g;
        vec4 pure(vec4 x) {{ if (x.x > 0.0) return tan(x * 0.1); return x; }}
        void light() {{ costly = pure(value); }}
        void both() {{ costly = tan(value * 0.1); v += 1.0; }}
        vec4 counts() {{ g += tan(value * 0.1); return g; }}
        vec4 deep() {{ return counts(); }}
        vec4 gives(out vec4 x) {{ x = tan(value * 0.1); return value; }}
        float stores() {{ return slots[gl_VertexID] = tan(k); }}
        void main() {{ gl_Position = position; v = value; g = vec4(0); {body} }}"
    );
    Scene::draw(source(310, &[], &vertex), source(310, &[], fragment))
}

fn job(draw: Draw) -> Job {
    let mut job = with_storage("Data", &[0; 6], with_uniform("k", &float_words(&[0.5]), draw));
    let map = Texture::from_fn(Shape::D2, Format::R32F, [1, 1, 1], 1, |_| [1f32.to_bits(); 4]);
    job.textures.insert("map".to_owned(), (map, Sampler::default()));
    job
}

#[test]
fn only_what_nothing_else_needs_is_dropped() {
    let dropped = [
        "costly = tan(value * k) + textureLod(map, value.xy, 0.0);",
        "vec4 a = tan(value), b = value * 2.0; costly.xy = a.xy; costly += b; v = b;",
        "light(); both();",
        "costly = deep();",
        "for (int i = 0; i < 3; i++) { if (tan(value[i]) > k) break; costly[i] = k; }",
        "for (int i = 0; i < 3; i++) { if (value[i] > k) continue; v[i] = k; costly = tan(v); }",
        "if (value.x > k) costly = tan(value); else v.x = k;",
        "if (value.x > k) v.x = k; else costly = tan(value);",
        "switch (gl_VertexID) { case 0: costly = tan(v); break; case 1: v.y = k; default: costly = tan(v); }",
        "int i = 0; for (costly = tan(v); i < 2; i++) v.x += k;",
        "if (value.x > k) { costly = tan(value); return; } v.x = k;",
    ];
    let kept = [
        "costly = tan(value * 0.1); v += costly;",
        "costly = tan(value * 0.1); if (costly.x > 0.0) return; v.x = k;",
        "costly = (v += tan(value * 0.1));",
        "costly = deep(); v += g;",
        "costly = gives(v);",
        "costly = vec4(stores());",
        "int i; for (i = 0; i < 3; i++) { if (tan(value[i] * 0.1) > 0.0) break; costly[i] = k; } v.x = float(i);",
        "vec4 last = vec4(0); for (int i = 0; i < 2; i++) { v += last; last = costly = pure(value); }",
    ];
    for reader in [DEAD_READER, NO_READER] {
        let cases = dropped.map(|it| (writing(it, reader), false)).into_iter();
        let cases = cases.chain(kept.map(|it| (writing(it, reader), true)));
        check((Stage::Vertex, "metal::tan("), cases, &job(triangles()));
    }
}

#[test]
fn a_varying_that_feedback_captures_is_computed() {
    let scene = writing("light();", DEAD_READER).feedback(&["costly"], FeedbackMode::Interleaved);
    let feedback = vec![FeedbackBuffer { bytes: bytes(&[0; 24]), offset: 0 }];
    check((Stage::Vertex, "metal::tan("), [(scene, true)], &job(Draw { feedback, ..triangles() }));
}

#[test]
fn a_geometry_shader_is_spared_what_it_does_not_read() {
    let vertex = "in vec4 position, value; out vec4 shade, costly;
        void main() { gl_Position = position; shade = value; costly = tan(value * 0.1); }";
    let scene = |condition: &str| {
        let geometry = format!(
            "layout(triangles) in; layout(triangle_strip, max_vertices = 3) out;
            in vec4 shade[], costly[]; out vec4 v;
            void main() {{
                for (int i = 0; i < 3; i++) {{
                    gl_Position = gl_in[i].gl_Position; v = shade[i];
                    if ({condition}) v += costly[i];
                    EmitVertex();
                }}
            }}"
        );
        let stages =
            [(Stage::Vertex, vertex), (Stage::Geometry, &geometry), (Stage::Fragment, NO_READER)];
        Scene::new(stages.map(|(stage, text)| (stage, source(320, &[], text))).into())
    };
    let cases = [(scene("false"), false), (scene("i == 1"), true)];
    check((Stage::Vertex, "metal::tan("), cases, &triangles().into());
}

#[test]
fn the_answers_to_queries_stay_as_they_were() {
    let scene = writing("costly = tan(value * k);", DEAD_READER);
    let whole = scene.clone().without_pass("drop_unread_varyings");
    assert!(msl(&whole, Stage::Vertex).contains("metal::tan("));
    let [lean, whole] = [scene, whole].map(|scene| {
        let mut reflection = scene.translate(RenderTarget::Any).reflection().clone();
        reflection.vertex.as_mut().unwrap().key.clear();
        reflection
    });
    assert_eq!(lean, whole);
}
