//! The guard of a loop, and what follows from its counter.

use bevel::Stage;
use metal_sim::run::Job;

use super::super::{Scene, full_screen, with_uniform};
use super::{check, msl};

fn running(body: &str) -> Scene {
    let text = format!(
        "uniform int five; in vec4 v; out vec4 color; int g;
        void back(inout int x) {{ if (x == 2 && g++ == 0) x--; }}
        void reset() {{ if (g == 2 && color.w++ == 0.0) g = 0; }}
        void main() {{ int n = 0; g = 0; color = vec4(0); {body} color.xy = vec2(n, 1); }}"
    );
    Scene::fragment(300, &[], &text)
}

fn job() -> Job {
    with_uniform("five", &[5], full_screen())
}

fn cases<'a>(spared: &'a [&str], kept: &'a [&str]) -> impl Iterator<Item = (Scene, bool)> + 'a {
    let spared = spared.iter().map(|body| (running(body), false));
    spared.chain(kept.iter().map(|body| (running(body), true)))
}

#[test]
fn only_a_loop_that_may_not_end_is_guarded() {
    let end = [
        "for (int i = 0; i < 6 && n < five; i++) n += 2;",
        "for (int i = 0; n < five && 6 > i && v.x < 99.0; i++) n += 2;",
        "int j; for (j = 0; j < 4; j++) n += j; n += j;",
        "for (int i = 0; i != 4; i++) n += i;",
        "for (int i = 9; i != 0; i -= 3) n += i;",
        "for (int i = 0; i != five; i++) n += i;",
        "for (int i = 0, j = 9; i < five; i++, j--) n += i * j;",
        "for (int i = 0; i < five; i = i + 1) n += i;",
        "for (int i = 0; i < 4; i++) for (int j = 0; j <= i; j++) n++;",
        "for (g = 0; g < five; g++) n++;",
        "while (n < five) { color.z += 1.0; n++; }",
        "do { color.z += 1.0; n++; } while (n < five);",
        "int left = five; while (left-- > 0) { if (left == 2) continue; n += left; }",
        "do { color.z += 1.0; } while (++n < five);",
        "for (uint left = uint(five); left-- != 0u;) n++;",
        "for (uint s = uint(five) * 9u; s > 0u; s >>= 1) n++;",
        "for (int s = 1; s < 100; s *= 3) n += s;",
        "while (true) { n++; if (five > 2) break; else return; }",
    ];
    let may_not = [
        "for (int i = 0; i < 3 || n < five; i++) n++;",
        "for (int i = 0; i <= five; i++) n++;",
        "for (int i = 0; i < five; i += 2) n++;",
        "for (int i = 0; i != 7; i += 2) if (++n == five) break;",
        "for (int i = 0; i != five + 1; i += 2) n++;",
        "int last = 3; for (int i = 0; i != last; i++) if (++n < five) last++;",
        "for (int i = 0; i < 4; i++) { back(i); n++; }",
        "for (g = 0; g < 4; g++) { reset(); n++; }",
        "int i = 0; while (i < 4) { if (++n == 2) continue; i++; }",
        "int i = 0; while (i < 4) { if (++n != 2) i++; }",
        "int i = 0; while (i < 4 && (n == 2 ? i-- : 0) < 9) { n++; i++; }",
        "uint left = 2u; while (left-- >= 0u) if (++n == 9) break;",
        "int i = 0; while (i++ < five) if (++n == 2) i--;",
        "for (int i = 0; i++ < five; i--) if (++n == 9) break;",
        "for (int s = five; s >= 0; s /= 2) if (++n == 9) break;",
        "for (int s = -five; s != 0; s >>= 1) if (++n == 9) break;",
        "for (int s = five; s < 100; s *= 2) n++;",
        "for (int s = 1; s < five; s *= 2) n++;",
        "for (float f = 0.0; f != 2.0; f += 0.5) n++;",
        "while (true) { if (++n < five) continue; break; }",
        "while (true) { switch (++n) { case 3: color = vec4(1); return; default: break; } }",
    ];
    check((Stage::Fragment, "keep_loop"), cases(&end, &may_not), &job());
}

#[test]
fn a_counter_that_outlives_its_loop_still_wraps() {
    let bodies = [
        "int j; for (j = 0; j < 4; j++); j += 2147483644; n = int(j < 0);",
        "int j = 2147483642 + five; do { n++; j++; } while (j < 0 && n < 3);",
        "for (int i = 2147483640 + five; i != -2147483646; i++) n++;",
    ];
    Scene::all_match_mesa(bodies.map(|body| (running(body), job())));
}

#[test]
fn only_an_index_that_may_be_out_of_range_is_clamped() {
    let with_table = |body: &str| running(&format!("int a[4] = int[](five, 6, 7, 8); {body}"));
    for (body, is_clamped, sum) in [
        ("for (int i = 0; i != 4; i++) n += a[i];", false, 26),
        ("for (int i = 0; n < 99 && 4 > i; i++) n += a[i];", false, 26),
        ("for (int i = 0; i < 4; i++) for (int j = 0; j <= i; j++) n += a[j];", false, 60),
        ("n = a[min(max(five, 0), 3)] + a[int(uint(five) >> 30)] + a[3 & five];", false, 19),
        ("for (int i = 0; a[i] > 0 && i < 4; i++) n++;", true, 4),
        ("for (int i = 0; i < 4; i++, n += a[i]);", true, 29),
        ("for (int i = five & 7, first = n = a[i]; i < 4; i++);", true, 8),
        ("int j; for (j = 0; j < 4; j++); n = a[j];", true, 8),
        ("for (int i = 0; i < 4;) { i++; n += a[i]; }", true, 29),
        ("n = a[min(-five, 3)];", true, 5),
        ("n = a[-five >> 30];", true, 5),
    ] {
        let scene = with_table(body);
        assert_eq!(msl(&scene, Stage::Fragment).contains("metal::clamp("), is_clamped, "{body}");
        scene.draws(job(), |_| [sum as f32, 1.0, 0.0, 0.0]);
    }
}

#[test]
fn only_an_array_that_a_loop_may_not_fill_is_zeroed() {
    for (filling, is_zeroed, sum) in [
        ("int i; for (i = 0; i < 4; i++) a[i] = 1;", false, 4),
        ("for (int i = 0; i != 4; i++) a[i] = 1;", false, 4),
        ("for (int i = 3; 0 <= i; i--) a[i] = 1;", false, 4),
        ("for (int i = 0; i < 4 && i < five - 3; i++) a[i] = 1;", true, 2),
        ("for (int i = 0, early = n = a[1]; i < 4; i++) a[i] = 1;", true, 4),
        ("for (int i = 0; i < 4; n += a[3], i++) a[i] = 1;", true, 5),
        ("int i; for (i = 0; i < 4; i++) { if (i == five - 3) break; a[i] = 1; }", true, 2),
    ] {
        let scene = running(&format!("int a[4]; {filling} n += a[0] + a[1] + a[2] + a[3];"));
        assert_eq!(msl(&scene, Stage::Fragment).contains("es_a = {}"), is_zeroed, "{filling}");
        scene.draws(job(), |_| [sum as f32, 1.0, 0.0, 0.0]);
    }
}

#[test]
fn a_discarded_thread_exits_only_where_it_has_a_loop_to_skip() {
    let discarding = |rest: &str| running(&format!("if (v.x > 0.1234) discard; {rest}"));
    let cases = [("n = five;", false), ("for (int i = 0; i < 3; i++) n += five;", true)];
    check(
        (Stage::Fragment, "return;"),
        cases.map(|(rest, exits)| (discarding(rest), exits)),
        &job(),
    );
}
