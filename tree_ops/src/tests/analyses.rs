use bevel_ast::{ExprKind, Module, Node};
use bevel_builtins::Stage;
use pretty_assertions::assert_eq;

use super::{find, function, tree, variable};
use crate::analysis::{
    Effects, Fills, Footprint, MemoryUse, Range, Ranges, Turns, Uses, memory_barriers,
};

fn fragment(text: &str) -> Module {
    tree(Stage::Fragment, text)
}

#[test]
fn effects_reach_through_callees_and_leave_out_dead_code() {
    let module = fragment(
        "float read, written, dead;
        void inner(out float x) { x = read; if (x > 0.0) discard; }
        void outer() { inner(written); if (false) dead = 1.0; }
        float pure(float x) { x++; return x; }
        void never() { read = 1.0; }
        void main() { outer(); pure(dead); }",
    );
    let effects = Effects::new(&module);
    let [read, written, dead] = ["read", "written", "dead"].map(|name| variable(&module, name));
    let [outer, pure] = ["outer", "pure"].map(|name| effects.of(function(&module, name)));
    assert_eq!([read, written, dead].map(|id| effects.is_written(id)), [false, true, false]);
    assert_eq!((outer.discards, pure.discards), (true, false));
    assert!(outer.footprint.conflicts_with(Footprint::writing(&module, read)));
    assert!(!outer.footprint.conflicts_with(Footprint::reading(&module, read)));
    assert!(outer.footprint.conflicts_with(Footprint::reading(&module, written)));
    assert_eq!(pure.footprint, Footprint::default());

    let main = function(&module, "main");
    assert_eq!(effects.callees(main), ["outer", "pure"].map(|name| function(&module, name)));
}

#[test]
fn what_a_callee_does_to_an_image_it_does_to_that_argument_alone() {
    let module = fragment(
        "precision highp image2D; layout(r32f) uniform image2D from, to, measured;
        void copy(image2D a, image2D b, image2D c) { imageStore(b, imageSize(c), imageLoad(a, ivec2(0))); }
        void main() { copy(from, to, measured); }",
    );
    let effects = Effects::new(&module);
    let uses = ["from", "to", "measured"].map(|name| effects.uses(variable(&module, name)));
    assert_eq!(uses, [Uses::LOADED, Uses::WRITTEN, Uses::empty()]);
}

#[test]
fn a_counter_has_a_range_unless_something_else_can_change_it() {
    let cases = [
        ("int i = 0; i < 4; i++", "", Some((0, 6))),
        ("int i = 9; i >= 1; i -= 4", "", Some((2, 18))),
        ("int i = 0; i < (n & 7); ++i", "", Some((0, 12))),
        ("int i = 0; i <= n; i++", "", None),
        ("int i = 0; i != 4; i++", "", Some((0, 6))),
        ("int i = 0; i != 5; i += 2", "", None),
        ("int i = 9; i != 4; i++", "", None),
        ("int i = 0; i < 4; i++", "i--;", None),
        ("int i = 0; i < 4; i++", "set(i);", None),
    ];
    for (header, body, expected) in cases {
        let module = fragment(&format!(
            "int n; void set(out int x) {{}} void main() {{ for ({header}) {{ n = i * 2; {body} }} }}"
        ));
        let product =
            find(&module, |kind| matches!(kind, ExprKind::Binary(op, ..) if op.symbol() == "*"));
        let range = Ranges::new(&module).exact_range(&module, product, true);
        assert_eq!(range, expected.map(|(low, high)| Range::new(low, high)), "{header} {body}");
    }
}

#[test]
fn turns_multiply_through_nesting_and_calls() {
    let cases = [
        ("", 0),
        ("three(); three();", 6),
        ("for (int i = 0; i < 10; i += 2) three();", 5 * (1 + 3)),
        ("do { three(); } while (false);", 1 + 3),
        ("while (n > 0) n--;", i32::MAX as u64),
        ("while (n > 0) n ^= 5;", u64::MAX),
        ("calls64(); calls64();", 2),
    ];
    for (body, expected) in cases {
        let module = fragment(&format!(
            "int n; void three() {{ for (int i = 3; i > 0; i--) n++; }}
            void leaf() {{}} void calls64() {{ {} }} void main() {{ {body} }}",
            "leaf();".repeat(64)
        ));
        let main = Node::Stmt(module[function(&module, "main")].body.unwrap());
        assert_eq!(Turns::new(&module, &Ranges::new(&module)).within(main), expected, "{body}");
    }
}

#[test]
fn an_array_is_filled_if_no_scalar_is_read_before_its_store() {
    let cases = [
        ("for (int i = 0; i < 4; i++) t[i] = ivec2(i);", true),
        ("for (int i = 0; i < 8; i++) t[i / 2][i % 2] = i;", true),
        ("t[0].x = 1; n = t[0].x; return;", true),
        ("for (int i = 0; i < 4; i++) t[i].x = i;", false),
        ("for (int i = 1; i < 4; i++) t[i] = ivec2(i);", false),
        ("for (int i = 0; i < 4; i++) t[i] += i;", false),
        ("for (int i = 0; i < 4; i++) if (n > 0) t[i] = ivec2(i);", false),
        ("for (int i = 0; i < 4; i++) { t[i] = ivec2(i); if (n > 0) break; }", false),
        ("for (int i = 0; i < n; i++) t[i] = ivec2(i);", false),
        ("int a[2]; set(t, a[n]);", true),
        ("int a[2]; set(t, a[t[0].x]);", false),
    ];
    for (body, is_filled) in cases {
        let module = fragment(&format!(
            "int n; void set(out ivec2 x[4], out int y) {{}} void main() {{ ivec2 t[4]; {body} n = t[n].y; }}"
        ));
        let (effects, ranges) = (Effects::new(&module), Ranges::new(&module));
        let main = module[function(&module, "main")].body.unwrap();
        let filled = Fills::new(&module, &effects, &ranges).among(&[variable(&module, "t")], main);
        assert_eq!(!filled.is_empty(), is_filled, "{body}");
    }
}

#[test]
fn a_memory_barrier_knows_what_can_surround_it() {
    let (none, shared, buffers) = (MemoryUse::empty(), MemoryUse::SHARED, MemoryUse::BUFFERS);
    let cases = [
        ("s++; fence(); b++;", (shared, buffers, true)),
        ("s++; barrier(); fence(); barrier(); b++;", (none, none, true)),
        ("if (some) s++; else fence(); b++;", (none, buffers, false)),
        ("while (some) { fence(); s++; }", (shared, shared, false)),
        (
            "while (some) { fence(); if (some) break; barrier(); s++; barrier(); } b++;",
            (none, buffers, false),
        ),
        ("if (some) { s++; return; } fence();", (none, none, false)),
        ("for (int i = 0; i < 4; i++) { s++; fence(); }", (shared, shared, true)),
        ("for (int i = 0; i < 4; i++) { fence(); if (some) break; }", (none, none, false)),
        ("for (int i = 0; i < 4; i++) { fence(); if (some) return; }", (none, none, false)),
        ("while (some) { barrier(); if (some) s++; fence(); }", (shared, none, true)),
        ("while (some) { barrier(); if (some) continue; fence(); }", (none, none, false)),
        ("if (some) barrier(); else fence();", (none, none, false)),
        ("switch (b) { case 0u: barrier(); default: fence(); }", (buffers, none, false)),
    ];
    for (body, expected) in cases {
        let module = tree(
            Stage::Compute,
            &format!(
                "shared uint s; layout(std430) buffer B {{ uint b; }}; uniform bool some;
                void fence() {{ memoryBarrier(); }} void main() {{ {body} }}"
            ),
        );
        let found =
            memory_barriers(&module, &Effects::new(&module), &Ranges::new(&module)).into_values();
        let found: Vec<_> =
            found.map(|it| (it.before.near, it.after.near, it.is_reached_by_all)).collect();
        assert_eq!(found, [expected], "{body}");
    }
}
