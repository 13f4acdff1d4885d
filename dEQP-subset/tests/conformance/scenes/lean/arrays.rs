//! Arrays that are read where they lie.

use bevel::Stage;
use metal_sim::run::{Job, float_words};

use super::super::{Scene, bytes, full_screen, with_uniform};
use super::{check, msl};

const DECLARATIONS: &str = "uniform int two; uniform vec4 first[5], second[5];
    struct S { float pad; vec4 a[5]; }; layout(std140) uniform Block { float padded[20]; S items[5]; };
    const vec4 table[5] = vec4[](vec4(1), vec4(2), vec4(3), vec4(4), vec4(5));
    vec4 global[5]; out vec4 color;
    void fill(out vec4 a[5]) { for (int i = 0; i < 5; i++) a[i] = vec4(i, two, i * two, 1); }
    vec4[5] made() { vec4 a[5]; fill(a); return a; }
    vec4 pick(vec4 a[5], int i) { return a[i]; }
    vec4 pick(int i) { return vec4(i); }
    vec4 pass_on(const in vec4 a[5]) { return pick(a, two) + pick(a, 1); }
    vec4 both(vec4 a[5], vec4 b[5]) { return a[two] - b[1] + float(a == b); }
    vec4 member(S s) { return pick(s.a, two) + s.pad; }
    float sum(float a[20]) { float all = 0.0; for (int i = 0; i < a.length(); i++) all += a[i]; return all; }
    void spoil() { global[2] = vec4(-1); }
    vec4 spoils(vec4 a[5]) { spoil(); return a[2]; }
    vec4 splits(vec4 a[5]) { modf(vec4(7.5), global[2]); return a[2]; }
    vec4 shifts(vec4 a[5], inout vec4 b[5]) { b[2] = vec4(-2); return a[2]; }
    vec4 sets(out vec4 b, vec4 a[5]) { b = vec4(-3); return a[2]; }
    vec4 changes(vec4 a[5]) { a[2].x = 9.0; return a[two]; }";

fn running(body: &str) -> Scene {
    let main = format!("void main() {{ vec4 own[5]; fill(own); fill(global); {body} }}");
    Scene::fragment(300, &[], &format!("{DECLARATIONS}\n{main}"))
}

fn job() -> Job {
    let counting = |from: u16, to| float_words(&(from..to).map(f32::from).collect::<Vec<_>>());
    let job = with_uniform("first", &counting(0, 20), with_uniform("two", &[2], full_screen()));
    let mut job = with_uniform("second", &counting(50, 70), job);
    job.blocks.insert("Block".to_owned(), bytes(&counting(0, 200)));
    job
}

#[test]
fn only_an_array_that_can_change_during_a_call_is_copied() {
    let in_place = [
        "color = pick(first, two) + pick(second, two) + pick(table, two) + pick(two);",
        "color = pick(own, two) + pick(global, two) + pass_on(own) + pass_on(first);",
        "color = both(first, own) + both(own, second) + both(own, own);",
        "color = member(items[1]) + pick(items[3].a, two) + sum(padded);",
        "color = spoils(own) + spoils(first);",
        "vec4 other[5]; fill(other); color = shifts(own, other) + other[2];",
    ];
    let copied = [
        "color = spoils(global);",
        "color = splits(global);",
        "color = shifts(own, own); color += own[2];",
        "color = sets(own[2], own); color += own[2];",
        "color = two > 1 ? pick(made(), two) : vec4(0);",
        "color = pick(items[two].a, 1);",
        "color = pick(first, 1) + pick(second, 1) + pick(table, 1) + pick(items[0].a, 1) + pick(items[1].a, 1);",
    ];
    let cases = in_place
        .map(|it| (running(it), false))
        .into_iter()
        .chain(copied.map(|it| (running(it), true)));
    let cases: Vec<_> = cases.collect();
    for (scene, _) in &cases {
        let text = msl(scene, Stage::Fragment);
        assert!(!text.contains("> es_a,") && !text.contains("> es_a)"), "by value:\n{text}");
    }
    check((Stage::Fragment, "5> tmp"), cases, &job());
}

#[test]
fn a_function_that_changes_its_array_has_its_own() {
    let scene = running("color = changes(own) + changes(first) + own[2] + first[2];");
    assert!(msl(&scene, Stage::Fragment).contains("es_changes(metal::array<float4, 5> es_a"));
    scene.matches_mesa(job());
}

/// Mesa reads the first argument after the second, against the specification.
#[test]
fn a_later_argument_cannot_change_an_earlier_array() {
    running("color = pick(global, (spoil(), two));").draws(job(), |_| [2.0, 2.0, 4.0, 1.0]);
}

#[test]
fn only_a_global_that_live_code_writes_is_copied_for_each_thread() {
    let scene = |code: &str| {
        let table = "uniform int two; float w[4] = float[](1.0, 2.0, 3.0, 4.0); out vec4 color;";
        Scene::fragment(300, &[], &format!("{table} {code} color = vec4(w[two]); }}"))
    };
    let cases = [
        (scene("void main() {"), true),
        (scene("void never() { w[2] = 9.0; } void main() { if (false) w[2] = 8.0;"), true),
        (scene("void set(out float x) { x = 9.0; } void main() { set(w[two]);"), false),
        (scene("void set() { modf(9.5, w[2]); } void main() { set();"), false),
    ];
    let job = with_uniform("two", &[2], full_screen());
    check((Stage::Fragment, "constant metal::array<float, 4> es_w"), cases, &job);
}
