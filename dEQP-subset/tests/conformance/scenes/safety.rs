//! Inputs out of range run to their end with the guards on, and are caught with a guard off.

use bevel::{Guard, Spec};
use metal_sim::run::{Compare, Format, Job, Place, Sampler, Shape, Texture, float_words};

use super::{Scene, bytes, dispatch, full_screen, stored, with_depth, with_storage, with_uniform};

const DECLARATIONS: &str = "uniform int big, negative, zero, lowest; uniform float huge;
    uniform vec4 table[3]; uniform highp sampler2D image;
    layout(std140) uniform Block { float padded[2]; layout(row_major) mat2 turned; };
    struct S { float a[2]; }; in vec4 v; out vec4 color;
    void set(out float x) { x = 7.0; }
    void forget(out float x) {}
    float sometimes() { if (zero == 1) return 1.0; }
    float global;";

fn running(body: &str) -> Scene {
    Scene::fragment(300, &[], &format!("{DECLARATIONS}\nvoid main() {{ {body} }}"))
}

fn hostile() -> Job {
    let integers = [("big", 1000), ("negative", -5), ("zero", 0), ("lowest", i32::MIN)];
    let mut job = with_uniform("huge", &float_words(&[1e30]), full_screen());
    job.uniforms
        .extend(integers.map(|(name, value)| (name.to_owned(), vec![value.cast_unsigned()])));
    job.uniforms.insert("table".to_owned(), float_words(&[[1.0; 4], [2.0; 4], [3.0; 4]].concat()));
    let counting: Vec<f32> = (0..16u8).map(f32::from).collect();
    job.blocks.insert("Block".to_owned(), bytes(&float_words(&counting)));
    let image = Texture::from_fn(Shape::D2, Format::R32F, [2, 2, 1], 1, |_| [1f32.to_bits(); 4]);
    job.textures.insert("image".to_owned(), (image, Sampler::default()));
    job
}

fn without(guard: Guard, scene: Scene) -> Scene {
    scene.options(|options| options.guard(guard, false))
}

#[track_caller]
fn assert_traps(scene: &Scene, job: Job, body: &str) {
    for outcome in scene.on_metal(job) {
        let log = outcome.err().unwrap_or_else(|| panic!("`{body}` runs without its guard")).log;
        assert!(log.contains("undefined behaviour") || log.contains("crashed"), "`{body}`: {log}");
    }
}

#[test]
fn indices_are_clamped() {
    let cases = [
        (
            "color = vec4(table[big].x, table[negative].x, table[lowest].x, table[uint(negative)].x);",
            [3, 1, 1, 3],
        ),
        (
            "float a[2] = float[2](1.0, 2.0); a[big] += 5.0; color = vec4(a[0], a[1], a[negative], 0);",
            [1, 7, 1, 0],
        ),
        ("color = vec4(1, 2, 3, 4); color[big] = color[negative];", [1, 2, 3, 1]),
        ("mat2 m = mat2(1, 2, 3, 4); m[big][negative]++; color = vec4(m);", [1, 2, 4, 4]),
        (
            "S s[2] = S[2](S(float[2](1., 2.)), S(float[2](3., 4.))); set(s[big].a[negative]); color = vec4(s[1].a[0]);",
            [7; 4],
        ),
        ("color = vec4(padded[big], padded[negative], turned[big]);", [4, 0, 9, 13]),
        ("color = vec4(0); for (int i = 0; i <= 3; i++) color += table[i + zero];", [9; 4]),
    ];
    for (body, expected) in cases {
        running(body).draws(hostile(), |_| expected.map(|number: u8| number.into()));
        assert_traps(&without(Guard::ClampIndices, running(body)), hostile(), body);
    }
}

#[test]
fn webgl_keeps_every_guard() {
    let scene = without(Guard::ClampIndices, running("color = table[big];")).spec(Spec::WebGl2);
    scene.draws(hostile(), |_| [3.0; 4]);
}

#[test]
fn arithmetic_without_a_defined_value_gives_some_value() {
    let expressions = [
        "big / zero",
        "big % zero",
        "uint(big) / uint(zero)",
        "uvec4(big) % uvec4(1, zero, 1, 1)",
        "ivec4(big) / zero",
        "negative % 3",
        "int(huge)",
        "uint(huge)",
        "ivec4(vec4(-huge))",
    ];
    for expression in expressions {
        let body = format!("color = vec4({expression});");
        for outcome in running(&body).on_metal(hostile()) {
            assert_eq!(outcome.err(), None, "{body}");
        }
        assert_traps(&without(Guard::DefinedArithmetic, running(&body)), hostile(), &body);
    }
}

#[test]
fn edge_cases_of_integers_do_not_trap() {
    let body = "int i = lowest; i /= negative + 4; i %= zero; i <<= big; i >>= negative; uint u = uint(-huge) << uint(big);
        color = vec4(i, u, lowest % (negative + 4), int(huge * huge - huge * huge));";
    for outcome in running(body).on_metal(hostile()) {
        outcome.unwrap();
    }
}

#[test]
fn integers_wrap_even_without_the_guards() {
    let body = "int i = lowest; i--; color = vec4(i == 0x7fffffff, -lowest == lowest, abs(lowest) == lowest, lowest * 2 == 0);";
    let scene = Guard::ALL.iter().fold(running(body), |scene, &guard| without(guard, scene));
    scene.draws(hostile(), |_| [1.0; 4]);
}

#[test]
fn variables_start_at_zero() {
    let bodies = [
        "vec4 local; color = local;",
        "S s[2]; mat2 m; color = vec4(s[1].a[1], m[1], s[0].a[0]);",
        "float x = 5.0; forget(x); color = vec4(x, global, sometimes(), 0);",
        "if (zero == 1) color = vec4(1);",
        "for (int i = 0; i < 2; i++) { float fresh; color = vec4(fresh); fresh = 3.0; }",
    ];
    for body in bodies {
        running(body).draws(hostile(), |_| [0.0; 4]);
    }
    for outcome in without(Guard::ZeroVariables, running(bodies[0])).on_metal(hostile()) {
        assert_ne!(outcome.unwrap().colors[0].get(Place::default()), [0; 4]);
    }
}

#[test]
fn unwritten_varyings_and_depth_are_zero() {
    let vertex = "in vec4 position; out vec4 v; void main() { gl_Position = position; if (position.w == 9.0) v = position; }";
    Scene::vertex(300, &[], vertex).draws(full_screen(), |_| [0.0; 4]);
    let job =
        Job { work: Job::from(with_depth(Compare::Always, 1.0, full_screen())).work, ..hostile() };
    for outcome in running("if (zero == 1) gl_FragDepth = 0.5;").spec(Spec::WebGl2).on_metal(job) {
        assert_eq!(outcome.unwrap().depth.unwrap().get(Place::default())[0], 0);
    }
}

#[test]
fn a_fetch_outside_the_texture_is_zero() {
    let fetches = [
        "texelFetch(image, ivec2(big, 0), 0)",
        "texelFetch(image, ivec2(0, negative), 0)",
        "texelFetch(image, ivec2(0), negative)",
        "texelFetch(image, ivec2(0), big)",
        "texelFetchOffset(image, ivec2(lowest, 0), 0, ivec2(-1))",
    ];
    for fetch in fetches {
        let scene = running(&format!("color = {fetch};"));
        // Only WebGL says anything of the alpha that this format lacks.
        scene.draws(hostile(), |_| [0.0, 0.0, 0.0, 1.0]);
        scene.spec(Spec::WebGl2).draws(hostile(), |_| [0.0; 4]);
    }
}

#[test]
fn unsized_arrays_are_bounded_by_their_buffer() {
    let text = "layout(local_size_x = 1) in; layout(std430, binding = 0) buffer Data { int index; uint items[]; };
        void main() { items[index] = items[-index] + 10u; atomicAdd(items[index], 100u); }";
    let job = with_storage("Data", &[5000, 1, 2, 3], dispatch([1; 3]));
    for outcome in Scene::compute(310, text).on_metal(job.clone()) {
        assert_eq!(stored(&outcome.unwrap(), "Data"), [5000, 1, 2, 111]);
    }
    assert_traps(&without(Guard::ClampIndices, Scene::compute(310, text)), job, text);
}

#[test]
fn shared_arrays_are_bounded() {
    let text = "layout(local_size_x = 1) in; layout(std430, binding = 0) buffer Data { int index; }; shared int grid[2][3];
        void main() { grid[index][-index] = 6; index = grid[1][0]; }";
    let job = with_storage("Data", &[77, 0, 0, 0], dispatch([1; 3]));
    for outcome in Scene::compute(310, text).on_metal(job.clone()) {
        assert_eq!(stored(&outcome.unwrap(), "Data")[0], 6);
    }
    assert_traps(&without(Guard::ClampIndices, Scene::compute(310, text)), job, text);
}
