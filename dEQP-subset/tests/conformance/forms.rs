//! Choices that only a GPU would notice, with its races, caches and helper lanes, read from the MSL.

use bevel::{Options, Stage};

/// The MSL or the refusal. `text` is the declarations, then `@`, then the body of `main`.
fn outcome(stage: Stage, settings: &str, text: &str) -> String {
    let mut options = Options::new();
    for (name, value) in settings.split_whitespace().map(|it| it.split_once('=').unwrap()) {
        options.set(name, value).unwrap();
    }
    let (declarations, body) = text.split_once('@').unwrap();
    let group = if stage == Stage::Compute { "layout(local_size_x = 8) in;" } else { "" };
    let source = format!(
        "#version 320 es\n#extension GL_EXT_texture_shadow_lod : enable
        precision highp float; precision highp int; precision highp uimage2D;
        {group} {declarations} void main() {{ {body} }}"
    );
    let shader = bevel::compile(&source, stage, &options.for_compile());
    match shader.unwrap_or_else(|log| panic!("{log}")).translate(&options.for_translate()) {
        Ok(translation) => translation.stages()[0].text().to_owned(),
        Err(refusal) => refusal.to_string(),
    }
}

/// Each case has its options, its shader, and how often `needle` stands in the outcome.
#[track_caller]
fn assert_counts(stage: Stage, shared: &str, needle: &str, cases: &[(&str, &str, usize)]) {
    let wrong = |&(settings, text, expected): &(&str, &str, usize)| {
        let found = outcome(stage, settings, &format!("{shared} {text}"));
        (found.matches(needle).count() != expected)
            .then(|| format!("{settings} `{text}` should have {expected} of `{needle}`:\n{found}"))
    };
    let wrong: Vec<String> = cases.iter().filter_map(wrong).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_discarded_thread_runs_on_only_where_that_is_harmless_and_loops_only_for_derivatives() {
    let shared = "in float v; out float o; layout(std430) buffer B { float b; };
        void cut() { if (v < 0.0) discard; }";
    let cases = [
        ("", "@ cut(); o = dFdx(v);", 0),
        ("", "@ cut(); for (int i = 0; i < 256; i++) o += dFdx(v);", 0),
        ("", "@ cut(); for (int i = 0; i < 257; i++) o += dFdx(v);", 1),
        ("", "@ cut(); o = v;", 0),
        ("", "@ cut(); for (int i = 0; i < 2; i++) o += v;", 1),
        ("", "@ cut(); b = dFdx(v);", 1),
        ("", "@ cut(); o = dFdx(v) + float(gl_HelperInvocation);", 1),
        ("msl-version=2.2", "@ cut(); o = dFdx(v);", 1),
        ("no-guard=clamp-indices", "@ cut(); o = dFdx(v);", 1),
        ("no-guard=defined-arithmetic", "@ cut(); o = dFdx(v);", 1),
        ("no-guard=bound-texel-fetches", "@ cut(); o = v;", 1),
    ];
    assert_counts(Stage::Fragment, shared, "discarded = true", &cases);

    let shared = "layout(r32ui) uniform uimage2D image; in float v; out float o;
        layout(std430) buffer B { float b; uint n; }; bool cut() { if (v < 0.0) discard; return true; }";
    let held_back = [
        ("", "@ o = float(cut());", 0),
        ("", "@ b = float(cut());", 1),
        ("", "@ atomicAdd(n, uint(cut())); imageStore(image, ivec2(0), uvec4(cut()));", 2),
    ];
    assert_counts(Stage::Fragment, shared, "discarded ?", &held_back);
}

#[test]
fn the_sample_mask_is_written_for_helper_lanes_on_apple_gpus_alone() {
    let cases = [
        ("gpu=apple", "out float o; @ o = dFdx(v);", "]]"),
        ("gpu=any", "out float o; @ o = dFdx(v);", ", function_constant"),
        ("gpu=other", "out float o; @ o = dFdx(v);", "absent"),
        ("gpu=apple", "out float o; @ o = v;", "absent"),
        ("gpu=any", "out float o; @ o = v;", "absent"),
        ("gpu=any", "@ if (v > 0.0) discard;", "absent"),
        ("gpu=any", "@ if (dFdx(v) > 0.0) discard;", "]]"),
        ("gpu=other", "@ gl_FragDepth = v;", "]]"),
        ("gpu=other", "out float o; @ gl_FragDepth = o = v;", "absent"),
        ("gpu=other", "out float o; @ gl_SampleMask[0] = 1;", "]]"),
        ("gpu=other sample-coverage=true", "out float o; @ o = v;", "]]"),
        ("gpu=apple no-guards=true", "out float o; @ o = dFdx(v);", "absent"),
        ("gpu=apple", "layout(early_fragment_tests) in; out float o; @ o = dFdx(v);", "absent"),
    ];
    for (settings, text, expected) in cases {
        let msl = outcome(Stage::Fragment, settings, &format!("in float v; {text}"));
        let rest = msl.split_once("[[sample_mask").map_or("absent", |(_, rest)| rest);
        assert!(rest.starts_with(expected), "{settings} `{text}`:\n{msl}");
    }
}

#[test]
fn a_lookup_at_a_plain_varying_needs_no_function_constant() {
    let cases = [
        ("", "@ o = texture(s, v.xy);", 0),
        ("", "@ o = texture(s, v.zy, o.x) + texture(s, a[1]);", 0),
        ("", "@ o = textureLod(s, v.xy * 2.0, 0.0);", 0),
        ("", "@ o = texture(s, v.xy * 2.0);", 1),
        ("", "@ o = texture(s, a[int(v.x)]);", 1),
        ("", "@ o = textureProj(s, v);", 1),
        ("", "@ o = texture(s, texture(s, v.xy).xy);", 1),
        ("", "@ o = texture(s, gl_PointCoord);", 1),
    ];
    let common = "uniform sampler2D s; in vec3 v; in vec2 a[2]; out vec4 o;";
    assert_counts(Stage::Fragment, common, "[[function_constant(", &cases);
}

#[test]
fn depth_is_an_output_only_if_it_is_written_after_the_tests() {
    let cases = [
        ("", "@ gl_FragDepth = 0.5;", 1),
        ("", "@ o = gl_FragDepth;", 0),
        ("", "layout(early_fragment_tests) in; @ o = 1.0;", 0),
    ];
    assert_counts(Stage::Fragment, "out float o;", "[[depth(", &cases);
}

#[test]
fn invariance_and_precision_count_wherever_they_are_declared() {
    let cases = [
        ("", "out float o; @ o = v;", 0),
        ("", "out Block { float a, b; }; @ a = v;", 0),
        ("", "invariant out float o; @ o = v;", 1),
        ("", "out Block { float a; invariant float b; }; @ a = v;", 1),
        ("", "out Block { float a; precise float b; }; @ a = v;", 1),
        ("", "invariant gl_Position; precise float p; @ p = v;", 1),
        ("", "\n#pragma STDGL invariant(all)\n@ gl_Position = vec4(v);", 1),
    ];
    for pragma in ["contract(off)", "math_mode(safe)"] {
        assert_counts(Stage::Vertex, "in float v;", pragma, &cases);
    }
    let positions = [("", "@", 0), ("", "invariant gl_Position; @", 1), cases[6]];
    assert_counts(Stage::Vertex, "in float v;", "[[position, invariant]]", &positions);
}

#[test]
fn each_barrier_orders_the_memory_that_it_names() {
    let cases = [
        ("memoryBarrierShared", "mem_threadgroup thread_scope_threadgroup"),
        ("memoryBarrierBuffer", "mem_device thread_scope_device"),
        ("memoryBarrierAtomicCounter", "mem_device thread_scope_device"),
        ("memoryBarrierImage", "mem_texture thread_scope_device"),
        ("memoryBarrier", "mem_threadgroup mem_device mem_texture thread_scope_device"),
        ("groupMemoryBarrier", "mem_threadgroup mem_device mem_texture thread_scope_threadgroup"),
        ("barrier", "mem_threadgroup mem_device mem_texture"),
    ];
    for (barrier, expected) in cases {
        let text = format!(
            "layout(std430) buffer B {{ uint b; }}; layout(r32ui) uniform uimage2D image;
            @ b = imageLoad(image, ivec2(0)).x; {barrier}();"
        );
        let msl = outcome(Stage::Compute, "msl-version=3.2", &text);
        let flags: Vec<&str> = (msl.split(|c: char| !c.is_alphanumeric() && c != '_'))
            .filter(|word| word.starts_with("mem_") || word.starts_with("thread_scope"))
            .filter(|&word| word != "mem_flags")
            .collect();
        assert_eq!(flags.join(" "), expected, "{barrier}");
    }
}

#[test]
fn without_fences_a_barrier_waits_between_accesses_and_cannot_publish() {
    let shared =
        "layout(std430) coherent buffer C { uint c; }; layout(std430) buffer B { uint b; };
        shared uint s; uniform bool some;";
    let waits = [
        ("", "@ b++; memoryBarrierBuffer(); s++;", 1),
        ("", "@ s++; memoryBarrierBuffer(); b++;", 0),
        ("", "@ b++; memoryBarrierBuffer();", 0),
        ("", "@ c++; groupMemoryBarrier(); atomicAdd(b, 1u);", 1),
        ("", "@ b = c; memoryBarrier(); atomicAdd(b, 1u);", 1),
        ("", "@ c++; memoryBarrierImage(); atomicAdd(b, 1u);", 0),
    ];
    assert_counts(Stage::Compute, shared, "threadgroup_barrier", &waits);
    let refusals = [
        ("", "@ c++; memoryBarrier(); atomicAdd(b, 1u);", 1),
        ("", "@ if (some) { s++; memoryBarrier(); s++; }", 1),
        ("", "@ if (some) { b++; memoryBarrier(); s++; }", 0),
        ("", "@ if (some) { s++; memoryBarrier(); b++; }", 0),
    ];
    assert_counts(Stage::Compute, shared, "needs MSL 3.2", &refusals);
}

#[test]
fn only_what_is_coherent_or_aliased_is_qualified() {
    let block = |qualifier| format!("layout(std430) {qualifier} buffer B {{ uint b; }};");
    let image = |qualifier| format!("layout(r32ui) {qualifier} uniform uimage2D image;");
    for (of_block, of_image) in
        [("", ""), ("coherent", ""), ("", "coherent"), ("volatile", "volatile")]
    {
        let text =
            block(of_block) + &image(of_image) + "@ imageStore(image, ivec2(0), uvec4(b++));";
        let qualified = |settings| {
            let msl = outcome(Stage::Compute, settings, &text);
            (msl.contains("coherent device"), msl.contains("memory_coherence_device"))
        };
        assert_eq!(qualified("msl-version=3.2"), (!of_block.is_empty(), !of_image.is_empty()));
        assert_eq!(qualified("msl-version=3.1"), (false, false));
    }
    let shared = "layout(std430, binding = 0) buffer A { uint a; };
        layout(std430, binding = 0) buffer B { float b; }; layout(std430, binding = 1) buffer C { uint c; };";
    let aliased = [("", "@ a = c;", 0), ("", "@ a = c; b = 1.0;", 2)];
    assert_counts(Stage::Compute, shared, "cast<volatile", &aliased);
    let constant =
        [("", "@ a = c; b = 1.0;", 1), ("", "@ c = a + uint(b);", 1), ("", "@ b = float(a);", 0)];
    assert_counts(Stage::Compute, shared, "    const device Block", &constant);
}

#[test]
fn each_component_of_a_vector_that_threads_share_is_stored_alone() {
    let shared = "layout(std430) buffer B { vec4 v; vec4 list[2]; } one;
        layout(std430) buffer Many { vec4 v; } many[2]; shared vec4 s; vec4 own; uniform int i;";
    let cases = [
        ("", "@ one.v.y = 1.0; one.v[i] = 2.0; one.list[i].xz = vec2(3);", 4),
        ("", "@ many[0].v.y = 1.0; many[1].v.zw += 1.0;", 3),
        ("", "@ s.x++; s[i] = 1.0; s.yzw *= 2.0;", 5),
        ("", "@ own.x = 1.0; one.v = s = own; one.list[i] = own;", 0),
    ];
    assert_counts(Stage::Compute, shared, " float*>(", &cases);
}

#[test]
fn what_a_version_lacks_is_refused_and_its_neighbours_are_not() {
    let shared = "layout(r32ui) uniform uimage2D image; layout(std430) buffer B { uint b; };
        layout(binding = 0) uniform atomic_uint counter; out uint o;
        struct S { highp usamplerBuffer texels[2]; }; uniform S s;";
    let cases = [
        ("msl-version=2.0", "@ o = b + atomicCounter(counter) + imageLoad(image, ivec2(0)).x;", 0),
        ("msl-version=2.0", "@ b = 1u;", 1),
        ("msl-version=2.0", "@ atomicCounterIncrement(counter);", 1),
        ("msl-version=2.1", "@ b = 1u;", 0),
        ("msl-version=2.1", "@ imageStore(image, ivec2(0), uvec4(1));", 1),
        ("msl-version=2.2", "@ imageStore(image, ivec2(0), uvec4(1));", 0),
        ("msl-version=2.0", "void take(S s) {} @ take(s);", 1),
        ("msl-version=2.1", "void take(S s) {} @ take(s);", 0),
    ];
    assert_counts(Stage::Vertex, shared, " needs MSL ", &cases);
}

#[test]
fn a_level_on_a_shadow_array_becomes_gradients_in_fragments_on_apple_gpus() {
    let lookup = |stage, settings, level| {
        let text = format!(
            "uniform highp sampler2DArrayShadow s; in vec4 v; out float o; @ o = textureLod(s, v, {level});"
        );
        let msl = outcome(stage, settings, &text);
        (msl.contains("gradient2d"), msl.contains("metal::level("))
    };
    assert_eq!(lookup(Stage::Fragment, "gpu=apple", "v.x"), (true, false));
    assert_eq!(lookup(Stage::Fragment, "gpu=any", "v.x"), (true, true));
    assert_eq!(lookup(Stage::Fragment, "gpu=other", "v.x"), (false, true));
    assert_eq!(lookup(Stage::Fragment, "gpu=apple", "0.0"), (false, true));
    assert_eq!(lookup(Stage::Vertex, "gpu=apple", "v.x"), (false, true));
}

#[test]
fn operands_whose_order_shows_are_saved_although_clang_might_keep_it() {
    let shared = "out int o; int n, list[2], grid[2][2]; ivec2 v; uniform int u;
        int next() { return n ^= 1; } int spoil() { list[0] = v.x = 5; return 0; }
        int pure() { return u; } int[2] make() { n ^= 1; return list; }";
    let cases = [
        ("", "@ o = grid[next()][next()];", 1),
        ("", "@ o = grid[n][next()];", 1),
        ("", "@ o = make()[next()];", 1),
        ("", "@ o = list[spoil()];", 1),
        ("", "@ o = v.yx[spoil()];", 1),
        ("", "@ grid[next()][next()] = 1;", 1),
        ("", "@ list[n] = next();", 1),
        ("", "@ o = n ^ next();", 1),
        ("", "@ o = next() ^ n;", 1),
        ("", "@ n = (n ^= 1) ^ u;", 1),
        ("", "@ n ^= next();", 1),
        ("", "@ o = list[next()];", 0),
        ("", "@ o = n ^ pure();", 0),
        ("", "@ n = next();", 0),
        ("", "@ o = n > 0 && next() > 0 ? next() : n;", 0),
    ];
    assert_counts(Stage::Fragment, shared, " tmp1 = ", &cases);
}

#[test]
fn a_loop_is_guarded_unless_it_provably_ends() {
    let cases = [
        ("", "@ for (int i = 0; i < 4; i++) o++;", 0),
        ("", "@ for (int i = 0; i != n; i += 2) o++;", 1),
        ("", "@ while (o > 0.0) do o--; while (n > 0);", 2),
        ("no-guard=keep-loops", "@ while (o > 0.0) o--;", 0),
    ];
    assert_counts(Stage::Fragment, "uniform int n; out float o;", "keep_loop();", &cases);
}

#[test]
fn an_image_is_fenced_where_a_load_could_miss_a_store() {
    let shared =
        "layout(r32ui) volatile uniform uimage2D live; layout(r32ui) uniform uimage2D plain;
        const ivec2 at = ivec2(0);";
    let cases = [
        ("", "@ imageLoad(live, at);", 0),
        ("", "@ imageStore(live, at, imageLoad(plain, at));", 0),
        ("", "@ imageStore(plain, at, imageLoad(plain, at));", 1),
        ("", "@ imageStore(live, at, imageLoad(live, at));", 2),
        (
            "",
            "@ imageStore(live, at, imageLoad(plain, at)); imageStore(plain, at, imageLoad(live, at));",
            2,
        ),
        ("msl-version=3.1", "@ imageAtomicAdd(plain, at, 1u);", 1),
    ];
    assert_counts(Stage::Compute, shared, "fence(", &cases);
}

#[test]
fn every_kind_of_operand_that_is_compared_with_itself_turns_fast_math_off() {
    let shared = "struct S { float a; }; uniform S s; uniform vec2 v; uniform int i; out float o;
        layout(std430) buffer B { float b; }; float f(float x) { return x; }";
    let operands = "-v.x|v.x + 1.0|s.a|s|v.yx|v[i]|(i > 0 ? v.x : v.y)|vec3(v, i)|f(v.x)|sin(v)|b";
    for operand in operands.split('|') {
        let text = format!("@ o = float({operand} != {operand});");
        assert_counts(Stage::Fragment, shared, "math_mode(safe)", &[("", &text, 1)]);
    }
}

#[test]
fn only_a_coherent_buffer_image_that_is_published_is_refused() {
    let shared = "layout(r32ui) coherent uniform highp uimageBuffer seen;
        layout(r32ui) uniform highp uimageBuffer plain; layout(std430) coherent buffer B { uint b; };
        void publish() { b = 1u; memoryBarrier(); atomicAdd(b, 1u); }";
    let cases = [
        ("msl-version=3.2", "@ imageStore(seen, 0, uvec4(1)); publish();", 1),
        ("msl-version=3.2", "@ imageStore(plain, 0, imageLoad(seen, 0)); publish();", 0),
    ];
    assert_counts(Stage::Compute, shared, "no `coherent` buffer image", &cases);
}
