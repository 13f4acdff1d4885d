//! Which shaders link.

use bevel::{CompileOptions, LinkOptions, Stage};

use crate::{assert_compiles, assert_says, es, translate, webgl};

#[test]
fn a_program_is_two_stages_of_one_version_or_a_compute_shader() {
    let (vertex, fragment) =
        (es("100").shader(Stage::Vertex, ""), es("100").shader(Stage::Fragment, ""));
    let compute = es("310").shader(Stage::Compute, "layout(local_size_x = 1) in;");
    let link = |shaders: &[_]| bevel::link(shaders, &LinkOptions::new());
    assert!(link(&[&fragment, &vertex]).is_ok());
    assert!(link(&[&compute]).is_ok());
    assert_says(link(&[]), "has: none");
    assert_says(link(&[&vertex]), "has: vertex");
    assert_says(link(&[&vertex, &vertex]), "has: vertex, vertex");
    assert_says(link(&[&vertex, &compute]), "has: vertex, compute");
    let (newer, other) =
        (es("300").shader(Stage::Fragment, ""), webgl("100").shader(Stage::Fragment, ""));
    assert_says(link(&[&vertex, &newer]), "version 100 and the fragment shader 300");
    assert_says(link(&[&vertex, &other]), "for gles and the fragment shader for webgl2");
    let sizeless = es("310").shader(Stage::Compute, "");
    assert_says(link(&[&sizeless]), "local size");
}

#[test]
fn a_varying_must_exist_only_if_it_is_read() {
    es("100").links("", "varying vec4 v;");
    es("100").links("varying vec4 v;", "varying vec4 v; @ gl_FragColor = v;");
    es("100").refuses("", "varying vec4 v; @ if (false) gl_FragColor = v;", "varying `v`");
}

#[test]
fn varyings_agree_in_type_and_interpolation_even_if_unused() {
    let setup = es("300");
    setup.links("out highp vec2 v;", "centroid in lowp vec2 v;");
    setup.refuses("out vec2 v[2];", "in vec2 v[3];", "`vec2[2]` in the vertex shader, `vec2[3]`");
    setup.refuses("flat out vec2 v;", "in vec2 v;", "interpolation of the varying `v`");
    setup.refuses("struct S { vec2 a; }; out S v;", "struct T { vec2 a; }; in T v;", "`S` in");
    setup.refuses("struct S { vec2 a; }; out S v;", "struct S { vec3 a; }; in S v;", "member `a`");
}

#[test]
fn invariance_must_match_in_es_100_only() {
    es("100").refuses("invariant varying vec4 v;", "varying vec4 v;", "invariance");
    es("100").links("#pragma STDGL invariant(all)\nvarying vec4 v;", "invariant varying vec4 v;");
    es("100").refuses("", "invariant gl_FragCoord;", "only if `gl_Position` is");
    es("100").links("invariant gl_PointSize;", "invariant gl_PointCoord;");
    es("300").links("invariant out vec4 v;", "in vec4 v;");
}

#[test]
fn locations_match_varyings_whatever_their_names() {
    let vertex = "layout(location = 3) out vec4 a; @ a = vec4(1);";
    let fragment = "layout(location = 3) in vec4 b; out vec4 c; @ c = b;";
    let translation = translate(&es("310").links(vertex, fragment));
    let labels: Vec<_> = (translation.stages().iter())
        .map(|msl| msl.text().split("user(").nth(1).unwrap().split(')').next())
        .collect();
    assert_eq!(labels[0], labels[1]);
    es("310").refuses(vertex, "in vec4 a;", "location of the varying `a`: 3 in the vertex shader");
}

#[test]
fn io_blocks_match_by_block_name() {
    let vertex = "out B { vec4 a; flat int b; } x; @ x.a = vec4(1); x.b = 2;";
    let fragment = "in B { vec4 a; flat int b; }; out vec4 c; @ c = a * float(b);";
    let translation = translate(&es("320").links(vertex, fragment));
    assert_compiles(&translation);
    assert!(translation.reflection().fragment.as_ref().unwrap().flat_varyings);
    es("320").refuses(vertex, "in B { vec4 a; } y;", "number of members");
    assert_compiles(&translate(&es("320").links(vertex, "")));
}

#[test]
fn varyings_that_nothing_reads_are_removed() {
    let vertex = "varying vec4 kept, dropped; @ dropped = vec4(1); kept = dropped;";
    let program = es("100").links(vertex, "varying vec4 kept, dropped; @ gl_FragColor = kept;");
    let translation = translate(&program);
    assert_compiles(&translation);
    assert_eq!(translation.stages()[0].text().matches("user(").count(), 1);
}

#[test]
fn an_unused_uniform_may_differ_in_precision_where_content_relies_on_it() {
    let (vertex, unused) = ("uniform highp vec4 u; @ gl_Position = u;", "uniform lowp vec4 u;");
    es("100").links(vertex, unused);
    webgl("300").links(vertex, unused);
    es("300").refuses(vertex, unused, "precision of the uniform `u`: `highp` in the vertex");
    es("100").refuses(vertex, "uniform lowp vec4 u; @ gl_FragColor = u;", "precision");
}

#[test]
fn blocks_agree_in_layout_and_under_webgl_in_precision() {
    let vertex = "layout(std140) uniform B { highp mat2 m; };";
    es("300").links(vertex, "layout(std140) uniform B { lowp mat2 m; };");
    webgl("300").refuses(vertex, "layout(std140) uniform B { lowp mat2 m; };", "precision");
    es("300").refuses(vertex, "uniform B { mat2 m; };", "`std140` in the vertex shader, `shared`");
    es("300").refuses(vertex, "layout(std140, row_major) uniform B { mat2 m; };", "matrix order");
    es("300").refuses(vertex, "layout(std140) uniform B { mat2 m; } b;", "instance name");
    es("300").refuses(vertex, "uniform C { mat2 m; };", "`m` belongs to both");
    es("300").refuses(vertex, "uniform mat2 m;", "`m` belongs to both");
}

#[test]
fn explicit_uniform_locations_and_bindings_are_consistent() {
    let setup = es("310");
    let vertex = "layout(location = 2) uniform vec4 u[2]; @ gl_Position = u[0];";
    assert_eq!(setup.links(vertex, "uniform vec4 u[2];").reflect().uniforms[0].location, Some(2));
    setup.refuses(vertex, "layout(location = 5) uniform vec4 u[2];", "location");
    setup.refuses(vertex, "layout(location = 3) uniform vec4 w;", "`u` and `w` overlap");
    setup.links(vertex, "layout(location = 4) uniform vec4 w;");
    let sampler = |unit| format!("layout(binding = {unit}) uniform lowp sampler2D s;");
    setup.refuses(&sampler(1), &sampler(2), "binding");
    let counter =
        |name, at| format!("layout(binding = 0, offset = {at}) uniform atomic_uint {name};");
    setup.refuses(&counter("a[2]", 0), &counter("b", 4), "offsets of the uniforms");
    setup.links(&counter("a[2]", 0), &counter("b", 8));
}

#[test]
fn an_error_points_into_both_stages() {
    let compile = |name, source, stage| {
        bevel::compile(source, stage, &CompileOptions::new().file_name(name)).unwrap()
    };
    let vertex = compile("a.vert", "uniform vec2 u;\nvoid main() {}", Stage::Vertex);
    let fragment = compile("a.frag", "void main() {}\nuniform bool u;", Stage::Fragment);
    let errors = bevel::link(&[&vertex, &fragment], &LinkOptions::new()).unwrap_err();
    let (place, other) = (errors[0].location.as_ref().unwrap(), &errors[0].labels[0].location);
    assert_eq!((errors[0].code, place.file.name(), place.line), ("B500", "a.frag", 2));
    assert_eq!((other.file.name(), other.line), ("a.vert", 1));
}

#[test]
fn clip_distances_have_one_size_if_a_stage_declares_it() {
    let stage = |text| format!("#extension GL_EXT_clip_cull_distance : require\n{text}");
    let (vertex, setup) = (stage("@ gl_ClipDistance[3] = 1.0;"), es("300"));
    setup.links(&vertex, &stage("@ gl_ClipDistance[1];"));
    let declared = stage("in float gl_ClipDistance[2]; @ gl_ClipDistance[1];");
    setup.refuses(&vertex, &declared, "4 elements in the vertex shader and 2");
}

#[test]
fn only_the_resulting_qualifiers_of_block_members_count() {
    let setup = es("310");
    setup.refuses("layout(row_major) uniform B { vec4 a; };", "uniform B { vec4 a; };", "order");
    setup.links(
        "layout(row_major) uniform B { mat2 m; };",
        "uniform B { layout(row_major) mat2 m; };",
    );
    setup.links("readonly buffer B { vec4 a; };", "buffer B { readonly vec4 a; };");
    setup.refuses("readonly buffer B { vec4 a; };", "buffer B { vec4 a; };", "memory qualifiers");
}

#[test]
fn the_locations_of_a_block_can_be_written_on_it_or_on_its_members() {
    let output = "layout(location = 2) out B { vec4 a; vec4 b; };";
    let input =
        |b| format!("in B {{ layout(location = 2) vec4 a; layout(location = {b}) vec4 b; }};");
    es("320").links(output, &input(3));
    es("320").refuses(output, &input(4), "location of the member `b`");
}

#[test]
fn a_global_name_has_one_owner_in_a_program() {
    let (stored, reason) = ("buffer Stored { float lift; };", "the name `lift` belongs to both");
    es("310").refuses(stored, "uniform Given { float lift; };", reason);
    es("310").refuses(stored, "uniform Stored { float lift; };", reason);
    es("310").refuses(stored, "uniform float lift;", reason);
    es("310").links(stored, "uniform Given { float lift; } given;");
    es("320").refuses("out A { float lift; };", "in B { float lift; };", reason);
    es("320").refuses("out A { float lift; };", "in float lift;", reason);
    es("320").links("out A { float lift; }; out float b;", "in A { float lift; }; in float b;");
}
