//! `discard`, helper lanes and early tests.

use bevel::MslVersion;
use metal_sim::run::{Compare, Draw, Format, Job, Shape, Texture};

use super::{Scene, bytes, full_screen, triangles, with_depth, with_storage};

const VERSIONS: [MslVersion; 2] = [MslVersion::V2_1, MslVersion::V2_3];

/// `record()` leaves a mark in a buffer, an atomic, a counter and an image.
fn recording(layout: &str, body: &str) -> Scene {
    let text = format!(
        "{layout} in vec4 v; out vec4 color;
         layout(std430, binding = 0) buffer Marks {{ uint total; uint pixels[]; }};
         layout(binding = 0) uniform atomic_uint counter;
         layout(r32ui, binding = 0) writeonly uniform highp uimage2D image;
         void record() {{
             ivec2 at = ivec2(gl_FragCoord.xy);
             pixels[at.y * 10 + at.x] += 1u;
             atomicAdd(total, 1u);
             atomicCounterIncrement(counter);
             imageStore(image, at, uvec4(9));
         }}
         void drop_some() {{ if (int(gl_FragCoord.x + gl_FragCoord.y) % 3 == 0) discard; }}
         void main() {{ {body} }}"
    );
    Scene::fragment(310, &[], &text)
}

fn with_marks(draw: Draw) -> Job {
    let image =
        Texture::from_fn(Shape::D2, Format::R32Ui, [super::WIDTH, super::HEIGHT, 1], 1, |_| [0; 4]);
    Job {
        atomic_counters: [(0, bytes(&[0]))].into(),
        images: [("image".to_owned(), image)].into(),
        ..with_storage("Marks", &[0; 84], draw)
    }
}

#[test]
fn helper_lanes_leave_no_marks() {
    recording("", "record(); color = dFdx(v) + dFdy(v); record();")
        .matches_mesa(with_marks(triangles()));
}

#[test]
fn only_marks_made_before_a_discard_stay() {
    for version in VERSIONS {
        let scene = recording("", "record(); drop_some(); record(); color = v;");
        scene.msl_version(version).matches_mesa(with_marks(triangles()));
    }
}

#[test]
fn a_loop_that_only_a_discard_leaves_ends() {
    let text = "out vec4 color; uniform int zero;
        void stop() { discard; }
        void main() { color = vec4(1); if (gl_FragCoord.y < 3.0) for (int i = 0; zero == 0; i++) if (i == 2) stop(); }";
    for version in VERSIONS {
        let scene = Scene::fragment(300, &[], text).msl_version(version);
        scene.draws(full_screen(), |at| [f32::from(at.y >= 3); 4]);
    }
}

#[test]
fn neighbours_show_which_lanes_are_helpers() {
    let text = "out vec4 color;
        void main() { float helper = float(gl_HelperInvocation); color = vec4(helper, dFdx(helper), dFdy(helper), 1); }";
    Scene::fragment(310, &[], text).matches_mesa(triangles());
}

#[test]
fn early_tests_keep_hidden_fragments_from_leaving_marks() {
    let job = with_marks(with_depth(Compare::Less, 0.5, triangles()));
    let [early, late] = ["layout(early_fragment_tests) in;", ""]
        .map(|layout| recording(layout, "record(); color = v;").matches_mesa(job.clone()));
    assert_ne!(early.atomic_counters, late.atomic_counters);
}
