//! Forms that Apple's compiler accepts, and that are reported to fail on devices.

use metal_sim::{Source, Target};

use crate::{assert_rules, variant};

/// As [`assert_rules`]; and the wrong form must be one that the front end alone accepts.
fn assert_hazards(reason: &str, cases: &[&str]) {
    assert_rules(&cases.iter().map(|&case| (case, reason)).collect::<Vec<_>>());
    let texts: Vec<_> = cases.iter().map(|case| variant(case, 1)).collect();
    let sources: Vec<_> = texts.iter().map(|text| Source::new(text, Target::default())).collect();
    for (case, verdict) in cases.iter().zip(metal_sim::check_front_end(&sources).unwrap()) {
        assert_eq!(verdict, Ok(()), "{case}");
    }
}

#[test]
#[rustfmt::skip]
fn global_constructors() {
    assert_hazards("global constructor", &[
        "constant «array<float2, 2> m = {|float2x2 m = float2x2{»float2(1, 0), float2(0, 1)};",
        "constant float2x2 m = «{}|float2x2(1.0)»;",
        "constant half2x2 m = «{}|half2x2(1, 2, 3, 4)»;",
        "struct S { float gain; float2x2 m; }; constant S s = S{2.0, «{}|float2x2(float2(1), float2(2))»};",
        "constant array<float2x2, 1> turns = {«|float2x2(1.0)»};",
        "constant float2x2 m = {}; constant float2 column = «0|m[0]»;",
        "constant float x = «0.5|sin(0.5)»;",
    ]);
    assert_rules(&[("void f() { «const|constexpr» float2x2 m = float2x2(1.0); }", "constant expression")]);
}

#[test]
#[rustfmt::skip]
fn bools_in_threadgroup_memory() {
    assert_hazards("hazard: `bool` in threadgroup memory", &[
        "kernel void f() { threadgroup «uint|bool» failed; bool own; }",
        "kernel void f() { threadgroup metal::«uint3|bool3» flags[4]; }",
        "kernel void f() { threadgroup array<array<«uchar|bool», 2>, 2> flags; }",
        "struct A { «int2|bool2» b; }; struct B { float x; array<A, 2> a; }; kernel void f() { threadgroup B b; }",
        "using Flag = «uint|bool»; kernel void f() { threadgroup Flag flag; }",
        "template <class T> struct Box { T t; }; kernel void f() { threadgroup Box<«int|bool»> box; }",
        "kernel void f(threadgroup «uint|bool»* flags [[threadgroup(0)]]) {}",
    ]);
}

#[test]
#[rustfmt::skip]
fn writable_buffers_that_a_vertex_function_only_reads() {
    let with_block = |text: &str| format!("struct P {{ array<float4, 4> p; int n; }}; {text}");
    let mut cases = vec![
        with_block("vertex float4 f(«const|» device P& b, uint i [[vertex_id]]) { return b.p[i & b.n]; }"),
        with_block("vertex «void f(device P& b) {|float4 f(device P& b) { return 0;» }"),
        with_block("vertex float4 f(«const|» device P* b) { return max(b->p[0], 1.0) * (*b).n; }"),
        with_block("float4 g(const device P& b) { return b.p[0]; } vertex float4 f(«const|» device P& b) { return g(b); }"),
        with_block("void g(int k, device int& n) { «n = k|k = n»; } void h(device P& b) { g(1, b.n); } vertex float4 f(device P& b) { h(b); return 0; }"),
        with_block("vertex float4 f(device P& a, device P& b) { a.n = b.n; «b.n = 1;|» return 0; }"),
    ];
    let stores = [
        "b.n = 1", "b.p[b.n].x += 1", "b.n *= 2", "b.n >>= 1", "b.n <<= 1", "b.n++", "--b.n", "(b.n) = 1",
        "device int& n = b.n; n = 1", "(*(device int*)&b) = 1", "reinterpret_cast<device uint&>(b.n) = 1",
        "atomic_fetch_add_explicit((device atomic_int*)&b.n, 1, memory_order_relaxed)",
    ];
    cases.extend(stores.map(|store| with_block(&format!("vertex float4 f(device P& b) {{ «{store}|»; return b.p[0]; }}"))));
    assert_hazards("never writes must be `const`", &cases.iter().map(String::as_str).collect::<Vec<_>>());
}

#[test]
#[rustfmt::skip]
fn unpacking_of_16_bit_pairs() {
    assert_hazards("gives wrong values on some GPUs", &[
        "float2 f(uint u) { return «max(float2(as_type<short2>(u)) / 32767.0f, -1.0f)|unpack_snorm2x16_to_float(u)»; }",
        "float2 f(uint u) { return «float2(as_type<ushort2>(u)) / 65535.0f|metal::unpack_unorm2x16_to_float(u)»; }",
    ]);
}
