//! The inputs and outputs of entry points: their rules, and how a module reports them.

use metal_sim::abi::TextureKind;
use metal_sim::signature::{Access, AddressSpace, Scalar, Stage, Type};
use metal_sim::{Source, Target};
use pretty_assertions::assert_eq;

use crate::{assert_rules, program};

#[test]
#[rustfmt::skip]
fn vertex_functions() {
    assert_rules(&[
        ("struct I { «float4|float2x2» a [[attribute(0)]]; }; vertex void f(I i [[stage_in]]) {}", "cannot stand on this type"),
        ("struct I { «float3|packed_float3» a [[attribute(0)]]; }; vertex void f(I i [[stage_in]]) {}", "cannot stand on this type"),
        ("struct I { float a «[[attribute(0)]]|»; }; vertex void f(I i [[stage_in]]) {}", "needs `[[attribute(n)]]`"),
        ("struct I { float a [[attribute(«30|31»)]]; }; vertex void f(I i [[stage_in]]) {}", "out of range"),
        ("struct I { float a [[attribute(0)]]; float b [[attribute(«1|0»)]]; }; vertex void f(I i [[stage_in]]) {}", "duplicate `attribute`"),
        ("struct I { «float a [[attribute(0)]];|» }; vertex void f(I i [[stage_in]]) {}", "empty struct"),
        ("vertex void f(«uint|int» i [[vertex_id]]) {}", "cannot stand on this type"),
        ("vertex void f(ushort i [[vertex_id]], «ushort|uint» b [[base_vertex]]) {}", "cannot be wider"),
        ("vertex void f(uint i [[«instance_id|sample_id»]]) {}", "cannot stand on a parameter of a vertex function"),
        ("vertex void f(uint i «[[vertex_id]]|») {}", "needs an attribute"),
        ("vertex void f(uint i [[«vertex_id|vertex_index»]]) {}", "unknown attribute"),
        ("vertex «float4|float3» f() { return 0; }", "cannot be a vertex output"),
        ("struct O { float4 p «[[position]]|»; }; vertex O f() { return {}; }", "must return a `[[position]]`"),
        ("struct O { float4 p [[position]]; «float2|float2x2» m; }; vertex O f() { return {}; }", "a scalar or a vector"),
        ("struct O { float4 p [[position]]; float a«|[2]»; }; vertex O f() { return {}; }", "a scalar or a vector"),
        ("struct O { float4 p [[position]]; «uint|bool» b; }; vertex O f() { return {}; }", "a scalar or a vector"),
        ("struct O { float4 p [[position]]; float a [[user(a)]]; float b [[user(«b|a»)]]; }; vertex O f() { return {}; }", "duplicate `user(a)`"),
        ("struct O { float4 p [[position]]; float a [[«flat|invariant»]]; }; vertex O f() { return {}; }", "with `position` only"),
        ("struct O { float4 p [[position]]; «float d [[clip_distance]] [2]|array<float, 2> d [[clip_distance]]»; }; vertex O f() { return {}; }", "cannot stand on this type"),
        ("struct O { float4 p [[position]]; float d «[[clip_distance]] [2]|[2] [[clip_distance]]»; }; vertex O f() { return {}; }", "before the brackets"),
    ]);
}

#[test]
#[rustfmt::skip]
fn fragment_functions() {
    assert_rules(&[
        ("struct I { «float|array<float, 2>» a; }; fragment void f(I i [[stage_in]]) {}", "a scalar or a vector"),
        ("struct S { float x; }; struct I { «float|S» a; }; fragment void f(I i [[stage_in]]) {}", "a scalar or a vector"),
        ("struct I { float d [[«user(d)|clip_distance»]]; }; fragment void f(I i [[stage_in]]) {}", "cannot stand on a fragment input"),
        ("struct I { int a [[«flat|centroid_perspective»]]; }; fragment void f(I i [[stage_in]]) {}", "cannot stand on this type"),
        ("struct I { float a [[flat«|, sample_perspective»]]; }; fragment void f(I i [[stage_in]]) {}", "contradict"),
        ("struct I { interpolant<float, interpolation::perspective> a [[user(a)«|, flat»]]; }; fragment void f(I i [[stage_in]]) {}", "no interpolation attribute"),
        ("struct I { interpolant<«float2|int2», interpolation::perspective> a; }; fragment void f(I i [[stage_in]]) {}", "must hold floats"),
        ("struct I { float4 p [[position]]; }; fragment void f(I i [[stage_in]]«|, float4 p [[position]]») {}", "duplicate `position`"),
        ("struct O { «float4|bool4» c [[color(0)]]; }; fragment O f() { return {}; }", "cannot stand on this type"),
        ("struct O { float4 c [[color(«7|8»)]]; }; fragment O f() { return {}; }", "out of range"),
        ("struct O { float4 c «[[color(0)]]|»; }; fragment O f() { return {}; }", "needs an attribute"),
        ("struct O { float4 a [[color(0)]]; float4 b [[color(0)«, index(1)|»]]; }; fragment O f() { return {}; }", "duplicate `color`"),
        ("struct O { float4 a [[color(0), index(0)]]; «float4|half4» b [[color(0), index(1)]]; }; fragment O f() { return {}; }", "must have one type"),
        ("struct O { float4 a [[color(1)]]; }; fragment O f(«float4|float3» a [[color(1)]]) { return {}; }", "must have one type"),
        ("struct I { float4 p [[position, «center_no|sample_no»_perspective]]; }; fragment void f(I i [[stage_in]]) {}", "cannot be `sample_no_perspective`"),
        ("struct I { float3 b [[barycentric_coord, «center|centroid»_perspective]]; }; fragment void f(I i [[stage_in]]) {}", "cannot be `centroid_perspective`"),
        ("struct O { float d [[depth(«any|never»)]]; }; fragment O f() { return {}; }", "wrong argument"),
        ("struct O { float d [[depth(any)]]; }; «|[[early_fragment_tests]]» fragment O f() { return {}; }", "rules out"),
        ("struct O { «uint|int» m [[sample_mask]]; }; fragment O f() { return {}; }", "cannot stand on this type"),
        ("constant bool on [[function_constant(0)]]; struct O { float d [[depth(any), function_constant(«on|off»)]]; }; fragment O f() { return {}; }", "must name"),
    ]);
}

#[test]
#[rustfmt::skip]
fn kernels_and_resources() {
    assert_rules(&[
        ("kernel «void f() {|int f() { return 0;» }", "must return `void`"),
        ("kernel void f(uint3 a [[thread_position_in_grid]], «uint3|uint2» b [[threadgroups_per_grid]]) {}", "same number of components"),
        ("kernel void f(«device|thread» int& b [[buffer(0)]]) {}", "cannot stand on this type"),
        ("kernel void f(device int* b [[buffer(«30|31»)]]) {}", "out of range"),
        ("kernel void f(device int* a [[buffer(0)]], constant int& b [[buffer(«1|0»)]]) {}", "duplicate `buffer`"),
        ("kernel void f(sampler s [[«sampler|texture»(0)]]) {}", "cannot stand on this type"),
        ("kernel void f(array<sampler, 4> s [[sampler(«12|13»)]]) {}", "out of range"),
        ("kernel void f(array<texture2d<float>, 2> a [[texture(0)]], texture3d<int> b [[texture(«2|1»)]]) {}", "duplicate `texture`"),
    ]);
}

#[test]
fn a_module_reports_its_layout() {
    let text = program(
        "namespace outer {
         constant bool on [[function_constant(3)]];
         struct In { half3 a [[attribute(2)]]; metal::float3 b [[attribute(5), function_constant(on)]]; };
         struct Out { float4 p [[position]]; float d [[clip_distance]] [3]; };
         struct Block { packed_float3 a; float b; float3x3 m; };
         vertex Out go(In in [[stage_in]], constant Block& block [[buffer(1)]],
                       array<depthcube<float>, 2> maps [[texture(4)]]) { return {}; }
         }",
    );
    let module = metal_sim::build(Source::new(&text, Target::default())).unwrap().unwrap();
    let signature = &module.entry(Stage::Vertex).unwrap().signature;
    let [input, block, maps] = signature.parameters.as_slice() else {
        panic!("{signature:?}");
    };
    assert_eq!(signature.name, "go");
    assert_eq!(module.function_constants()[0].index, 3);

    let members: Vec<_> =
        input.members.iter().map(|m| (m.slot("attribute"), m.offset, m.size, m.guard)).collect();
    assert_eq!(members, [(Some(2), 0, 8, None), (Some(5), 16, 16, Some(0))]);
    assert_eq!((block.space, block.size, block.alignment), (Some(AddressSpace::Constant), 64, 16));
    let cube = Type::Texture {
        kind: TextureKind::Cube,
        scalar: Scalar::Float,
        depth: true,
        access: Access::Sample,
    };
    assert_eq!((maps.ty, maps.array_length, maps.size), (cube, Some(2), 16));
    let distances = &signature.result.as_ref().unwrap().members[1];
    assert_eq!((distances.offset, distances.array_length), (16, Some(3)));
}
