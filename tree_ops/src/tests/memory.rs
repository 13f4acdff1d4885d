//! What code does to variables and to shared memory, and in what order.

use bevel_ast::{ExprKind, Module};
use bevel_builtins::Stage;
use pretty_assertions::assert_eq;

use super::{find, function, tree, variable};
use crate::analysis::{
    Effects, Footprint, Footprints, MemoryUse as M, Ranges, Uses, memory_barriers,
};

fn kernel(body: &str) -> Module {
    let declarations =
        "precision highp uimage2D; uniform bool some; uniform int key; shared uint s;
        layout(std430) buffer B { uint b; };
        layout(std430) coherent buffer C { uint c; };
        layout(std430) volatile buffer V { uint v; };
        layout(r32ui) uniform uimage2D image;
        layout(r32ui) coherent uniform uimage2D seen;
        layout(binding = 0) uniform atomic_uint counter;
        const ivec2 at = ivec2(0);
        bool fence() { memoryBarrier(); return some; }
        bool wait() { barrier(); return some; }
        void touch() { s++; }
        void touch_and_leave() { wait(); if (some) { s++; return; } }";
    tree(Stage::Compute, &format!("{declarations} void main() {{ {body} }}"))
}

#[test]
fn each_access_has_its_kinds_of_memory() {
    let (buffers, images) = (M::BUFFERS | M::COHERENT_BUFFERS, M::IMAGES | M::COHERENT_IMAGES);
    let cases = [
        ("uint x = s;", M::SHARED),
        ("touch();", M::SHARED),
        ("atomicAdd(s, 1u);", M::SHARED),
        ("b = 1u;", M::BUFFERS),
        ("uint x = c;", buffers),
        ("c = 1u;", buffers | M::COHERENT_STORES),
        ("v++;", buffers | M::COHERENT_STORES),
        ("atomicAdd(b, 1u);", buffers | M::DEVICE_ATOMICS),
        ("atomicCounter(counter);", buffers),
        ("atomicCounterDecrement(counter);", buffers | M::DEVICE_ATOMICS),
        ("imageSize(seen);", M::empty()),
        ("imageLoad(image, at);", M::IMAGES),
        ("imageLoad(seen, at);", images),
        ("imageStore(image, at, uvec4(1));", M::IMAGES),
        ("imageStore(seen, at, uvec4(1));", images | M::COHERENT_STORES),
        ("imageAtomicAdd(image, at, 1u);", images | M::DEVICE_ATOMICS),
        ("fence();", M::BARRIERS),
    ];
    for (body, expected) in cases {
        let module = kernel(body);
        assert_eq!(Effects::new(&module).of(function(&module, "main")).memory, expected, "{body}");
    }
    for (kinds, relied_on) in [
        (M::SHARED, M::SHARED),
        (M::BUFFERS, M::COHERENT_BUFFERS),
        (M::IMAGES | M::BARRIERS, M::COHERENT_IMAGES),
    ] {
        assert_eq!(kinds.relied_on(), relied_on);
    }
}

#[test]
fn a_call_reads_or_writes_memory_as_its_built_ins_do() {
    let cases = [
        ("imageSize(image);", "image", Uses::empty(), (false, false)),
        ("imageLoad(image, at);", "image", Uses::LOADED, (true, false)),
        ("imageStore(image, at, uvec4(1));", "image", Uses::WRITTEN, (true, true)),
        ("imageAtomicOr(image, at, 1u);", "image", Uses::all(), (true, true)),
        ("atomicCounter(counter);", "counter", Uses::LOADED, (true, false)),
        ("atomicCounterIncrement(counter);", "counter", Uses::WRITTEN, (true, true)),
    ];
    for (body, object, uses, conflicts) in cases {
        let module = kernel(body);
        let effects = Effects::new(&module);
        assert_eq!(effects.uses(variable(&module, object)), uses, "{body}");
        let call = find(&module, |kind| matches!(kind, ExprKind::Builtin(..)));
        let whole = effects.of(function(&module, "main")).footprint;
        for footprint in [whole, effects.own_footprint(&module, call)] {
            let with = |other| footprint.conflicts_with(other);
            let found = (with(Footprint::WRITING_MEMORY), with(Footprint::READING_MEMORY));
            assert_eq!(found, conflicts, "{body}");
        }
    }
}

#[test]
fn however_many_variables_there_are_a_caller_sees_the_globals_and_no_locals() {
    let names = |stem: &str| (0..70).map(|at| format!("{stem}{at}")).collect::<Vec<_>>();
    let (globals, locals) = (names("g"), names("l"));
    let text = format!("int {}; void main() {{ int {}; }}", globals.join(","), locals.join(","));
    let module = tree(Stage::Fragment, &text);
    for name in globals.iter().chain(&locals) {
        let id = variable(&module, name);
        let (read, write) = (Footprint::reading(&module, id), Footprint::writing(&module, id));
        for (first, second) in [(read, write), (write, read), (write, write), (read | write, write)]
        {
            assert!(first.conflicts_with(second), "{name}");
            assert!((first | first).conflicts_with(second), "{name}");
            let is_seen = first.outside_functions().conflicts_with(second);
            assert_eq!(is_seen, name.starts_with('g'), "{name}");
        }
        assert!(write.has_writes() && !read.has_writes() && !read.conflicts_with(read), "{name}");
        assert!(!write.conflicts_with(Footprint::WRITING_MEMORY), "{name}");
    }
}

#[test]
fn a_tall_expression_keeps_the_footprint_of_its_deepest_operand() {
    let text = "int a, b, c; int bump() { return c++; }
        void main() { -(a + (((((bump() * 2) * 2) * 2) * b++) * 2)); }";
    let module = tree(Stage::Fragment, text);
    let (effects, mut footprints) = (Effects::new(&module), Footprints::default());
    let sum = find(&module, |kind| matches!(kind, ExprKind::Binary(op, ..) if op.symbol() == "+"));
    let whole = find(&module, |kind| matches!(kind, ExprKind::Unary(..)));
    let [a, b, c] = ["a", "b", "c"].map(|name| variable(&module, name));
    let read = |id| Footprint::reading(&module, id);
    let write = |id| Footprint::writing(&module, id);
    for id in [sum, whole, sum] {
        let expected = read(a) | read(b) | read(c) | write(b) | write(c);
        assert_eq!(footprints.of(&module, &effects, id), expected);
    }
}

#[test]
fn accesses_reach_a_memory_barrier_along_every_way_that_control_can_take() {
    // Whether `s` is accessed: near before, anywhere before, near after, anywhere after.
    let cases = [
        ("touch(); touch(); fence();", "11..", true),
        ("uint x = s; s++; fence(); wait(); s++;", "11.1", true),
        ("s++; wait(); fence();", ".1..", true),
        ("s++; some && wait(); fence();", "11..", true),
        ("some && fence(); s++;", "..11", false),
        ("touch_and_leave(); fence();", "11..", true),
        ("if (s > 0u) fence();", "11..", false),
        ("if (some) s++; else if (key > 0) fence();", "....", false),
        ("if (some) fence(); else s++;", "....", false),
        ("if (some) b++; else s++; fence();", "11..", true),
        ("if (some) return; fence();", "....", false),
        ("if (some) return; barrier(); fence();", "....", true),
        ("if (some) return; touch(); fence();", "11..", false),
        ("if (some) barrier(); else fence();", "....", false),
        ("for (int i = 0; i < 2; i++) fence();", "....", true),
        ("for (int i = 0; i < key; i++) fence();", "....", false),
        ("for (int i = 0; i < 2; i++) { fence(); if (some) break; }", "....", false),
        ("if (some) for (int i = 0; i < 2; i++) fence();", "....", false),
        ("while (some) { barrier(); fence(); }", "....", true),
        ("while (some) { barrier(); if (some) continue; fence(); }", "....", false),
        ("switch (key) { case 0: barrier(); case 1: fence(); }", "....", false),
        ("switch (key) { case 0: barrier(); if (some) break; fence(); }", "....", false),
        ("for (s++; some;) fence();", "11..", false),
        ("for (; some; s++) { fence(); continue; }", "1111", false),
        ("while (s > 0u) { fence(); break; }", "11..", false),
        ("while (some) { s++; break; } fence();", "11..", true),
        ("while (some) { while (some) break; s++; break; } fence();", "11..", true),
        ("do { fence(); } while (s > 0u);", "1111", false),
        ("switch (s) { case 0u: fence(); }", "11..", false),
        ("switch (key) { case 0: s++; case 1: fence(); }", "11..", false),
        ("switch (key) { case 0: s++; break; case 1: fence(); }", "....", false),
        ("switch (key) { case 0: s++; break; case 1: b++; } fence();", "11..", true),
        ("s++; switch (key) { case 0: break; case 1: fence(); }", "11..", false),
        ("switch (key) { case 0: fence(); } s++;", "..11", false),
        ("for (; some; s++) { fence(); switch (key) { case 0: continue; } break; }", "1111", false),
    ];
    for (body, expected, is_reached_by_all) in cases {
        let module = kernel(body);
        let found: Vec<_> = memory_barriers(&module, &Effects::new(&module), &Ranges::new(&module))
            .into_values()
            .collect();
        let [it] = found[..] else { panic!("{body}: {found:?}") };
        let sides = [it.before.near, it.before.anywhere, it.after.near, it.after.anywhere];
        let marks =
            String::from_iter(sides.map(|side| if side.contains(M::SHARED) { '1' } else { '.' }));
        assert_eq!((&marks[..], it.is_reached_by_all), (expected, is_reached_by_all), "{body}");
    }
}
