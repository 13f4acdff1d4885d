use bevel_ast::Code;

use crate::setup::*;

#[test]
fn inputs_and_outputs_have_few_types() {
    ES100.vertex().rejects(
        Code::InvalidType,
        &[
            "attribute int a;",
            "attribute vec2 a[2];",
            "varying bool v;",
            "varying struct S { float a; } v;",
        ],
    );
    ES310.rejects(
        Code::InvalidType,
        &[
            "in int v;",
            "in float v[2][2];",
            "in struct S { float a; } v[2];",
            "in struct S { float a[2]; } v;",
            "out mat2 c;",
            "out bool c;",
        ],
    );
    ES310.vertex().rejects(Code::InvalidType, &["out int v;"]);
    ES320.vertex().accepts(&["out int v; out struct S { float a; } s; in mat3 m;"]);
    ES100.rejects(Code::MisplacedQualifier, &["attribute vec2 a;"]);
    COMPUTE.rejects(Code::MisplacedQualifier, &["in vec2 a;", "out vec2 a;"]);
}

#[test]
fn locations_do_not_overlap() {
    ES310.rejects(
        Code::LocationConflict,
        &[
            "out vec4 a; out vec4 b;",
            "layout(location = 0) out vec4 a[2]; layout(location = 1) out vec4 b;",
            "layout(location = 0) in mat2 a; layout(location = 1) in vec4 b;",
        ],
    );
    ES310.rejects(
        Code::InvalidLayout,
        &[
            "layout(location = 7) out vec4 a[2];",
            "out vec4 a[9];",
            "layout(location) out vec4 a;",
            "layout(location = 1.0) out vec4 a;",
            "layout(std140) out vec4 a;",
        ],
    );
    ES300.rejects(
        Code::Unavailable,
        &["layout(location = 0) in vec4 a;", "layout(location = 0) uniform vec4 a;"],
    );
    let dual =
        "layout(location = 0, index = 0) out vec4 a; layout(location = 0, index = 1) out vec4 b;";
    ES300.with("EXT_blend_func_extended").accepts(&[dual, "out vec4 a, b;"]);
}

#[test]
fn invariance_is_for_outputs() {
    ES300.vertex().accepts(&["out vec4 a, b; invariant a, b, gl_Position;"]);
    ES100.accepts(&["varying vec4 a; invariant a, gl_FragCoord;"]);
    ES100.rejects(
        Code::MisplacedQualifier,
        &[
            "invariant gl_FrontFacing;",
            "uniform int a; invariant a;",
            "void main() { invariant gl_FragColor; }",
            "void main() { gl_FragColor.x = 1.0; } invariant gl_FragColor;",
        ],
    );
}

#[test]
fn blocks() {
    ES310.accepts(&["uniform A { int a; }; buffer A { readonly int b; float c[][2]; } d[2]; layout(std430, row_major) buffer;"]);
    ES310.rejects(
        Code::InvalidBlock,
        &[
            "uniform B { sampler2D s; };",
            "uniform B { int a; } b[];",
            "uniform B { int a; } b[2][2];",
            "uniform B { int a; } b; void main() { b; }",
            "void main() { uniform B { int a; }; a; }",
        ],
    );
    ES310.rejects(
        Code::InvalidArraySize,
        &["buffer B { int a[]; int b; };", "uniform B { int a[]; };"],
    );
    ES310.rejects(
        Code::InvalidLayout,
        &[
            "layout(std430) uniform B { int a; };",
            "uniform B { layout(std140) int a; };",
            "layout(binding = 1) uniform;",
            "layout(binding = 71) uniform B { int a; } b[2];",
        ],
    );
    ES310.rejects(Code::Redeclared, &["uniform B { int a; }; uniform B { int b; };"]);
    ES310.rejects(Code::Unavailable, &["in B { float a; };"]);
    ES320.rejects(Code::InvalidLayout, &["in B { layout(location = 1) float a; float b; };"]);
}

#[test]
fn images_and_counters() {
    COMPUTE.rejects(
        Code::InvalidLayout,
        &[
            "uniform readonly highp image2D i;",
            "layout(rgba8) uniform highp image2D i;",
            "layout(r32i) uniform highp image2D i;",
            "uniform atomic_uint c;",
            "layout(binding = 0, offset = 2) uniform atomic_uint c;",
            "layout(binding = 8) uniform atomic_uint c;",
        ],
    );
    COMPUTE.rejects(
        Code::LocationConflict,
        &["layout(binding = 0) uniform atomic_uint c[2]; layout(binding = 0, offset = 4) uniform atomic_uint d;"],
    );
}

#[test]
fn local_size() {
    COMPUTE.accepts(&["layout(local_size_x = 4) in; shared int a[gl_WorkGroupSize.x];"]);
    COMPUTE.rejects(
        Code::InvalidLayout,
        &[
            "layout(local_size_x = 0) in;",
            "layout(local_size_z = 5000) in;",
            "layout(local_size_x = 2) in; layout(local_size_x = 3) in;",
        ],
    );
    COMPUTE.rejects(Code::UndeclaredName, &["const uvec3 size = gl_WorkGroupSize;"]);
}

#[test]
fn some_arrays_take_only_constant_indices() {
    let with_index = |declaration: &str, element: &str| {
        format!("uniform int i; {declaration} void main() {{ {element}; }}")
    };
    let samplers = with_index("uniform sampler2D s[2];", "texture(s[i], vec2(0))");
    let uniforms = with_index("uniform B { int a; } b[2];", "b[i].a");
    ES310.rejects(Code::Unavailable, &[&samplers, &uniforms]);
    ES310.with("EXT_gpu_shader5").accepts(&[&samplers, &uniforms]);
    ES320.rejects(
        Code::NonConstantIndex,
        &[
            &with_index("buffer B { int a; } b[2];", "b[i].a"),
            &with_index("out vec4 c[2];", "c[i]"),
        ],
    );
}

#[test]
fn outputs_that_exclude_each_other() {
    ES100.rejects(
        Code::ConflictingOutputs,
        &["void main() { gl_FragColor = gl_FragData[0] = vec4(0); }"],
    );
    ES310.rejects(
        Code::ConflictingOutputs,
        &["layout(early_fragment_tests) in; void main() { gl_FragDepth = 0.0; }"],
    );
    ES100.explains("void main() { gl_FragData[1] = vec4(0); }", "GL_EXT_draw_buffers");
    ES100.with("EXT_draw_buffers").accepts(&["void main() { gl_FragData[1] = vec4(0); }"]);
}

#[test]
fn built_ins_can_be_declared_again() {
    let clip = ES300.vertex().with("EXT_clip_cull_distance");
    clip.accepts(&[
        "out float gl_ClipDistance[2]; uniform int i; void main() { gl_ClipDistance[i] = 0.0; }",
    ]);
    clip.rejects(
        Code::NonConstantIndex,
        &["uniform int i; void main() { gl_ClipDistance[i] = 0.0; }"],
    );
    clip.rejects(
        Code::InvalidRedeclaration,
        &[
            "out float gl_ClipDistance[9];",
            "in float gl_ClipDistance[2];",
            "void main() { gl_ClipDistance[0]; } out float gl_ClipDistance[2];",
        ],
    );
    clip.rejects(
        Code::InvalidArraySize,
        &["void main() { gl_ClipDistance[4] = gl_CullDistance[4] = 0.0; }"],
    );
    ES300
        .with("EXT_conservative_depth")
        .without_precision()
        .accepts(&["layout(depth_less) out float gl_FragDepth;"]);
    ES300.rejects(Code::Unavailable, &["out float gl_FragDepth;"]);
    ES100
        .with("EXT_shader_framebuffer_fetch")
        .accepts(&["highp vec4 gl_LastFragData[gl_MaxDrawBuffers];"]);
    let per_vertex = "out gl_PerVertex { invariant vec4 gl_Position; };";
    ES320.vertex().accepts(&[&format!("{per_vertex} void main() {{ gl_Position = vec4(0); }}")]);
    ES320.vertex().rejects(
        Code::UndeclaredName,
        &[&format!("{per_vertex} void main() {{ gl_PointSize = 1.0; }}")],
    );
}

#[test]
fn a_repeated_declaration_says_the_same() {
    let depth = ES300.with("EXT_conservative_depth");
    let less = "layout(depth_less) out float gl_FragDepth;";
    depth.accepts(&[&less.repeat(2)]);
    depth.rejects(Code::InvalidRedeclaration, &[&format!("{less} out float gl_FragDepth;")]);
    let size = "layout(local_size_x = 2) in;";
    let with_default = "layout(local_size_x = 2, local_size_y = 1) in;";
    COMPUTE.accepts(&[
        &size.repeat(2),
        &format!("{size}{with_default}"),
        &format!("{with_default}{size}"),
    ]);
    COMPUTE.rejects(Code::InvalidLayout, &[&format!("{size} layout(local_size_y = 1) in;")]);
}

#[test]
fn the_type_of_the_depth_range_is_an_ordinary_struct() {
    ES300.accepts(&[
        "void main() { gl_DepthRangeParameters[2] a; a[0] = gl_DepthRangeParameters(0., 1., 1.); }",
    ]);
}

#[test]
fn es300_takes_a_location_or_an_index_once() {
    let location = "layout(location = 3, location = 0) out vec4 c;";
    let index = "layout(location = 0, index = 0, index = 0) out vec4 c;";
    ES300.with("EXT_blend_func_extended").rejects(Code::InvalidLayout, &[location, index]);
    ES310.with("EXT_blend_func_extended").accepts(&[location, index]);
    ES300.vertex().rejects(Code::InvalidLayout, &["layout(location = 1, location = 1) in vec4 a;"]);
    ES300.accepts(&["layout(std140, packed, std140) uniform;"]);
}

#[test]
fn members_of_varying_blocks_may_nest() {
    let structs = "struct A { float a[2]; }; struct B { A a; };";
    for member in ["A m[2]", "A m", "B m", "float m[2][2]"] {
        ES320.accepts(&[&format!("{structs} in Block {{ {member}; }};")]);
        ES320.vertex().accepts(&[&format!("{structs} out Block {{ {member}; }} b[2];")]);
        ES320.rejects(Code::InvalidType, &[&format!("{structs} in {member};")]);
    }
    ES320.rejects(Code::InvalidType, &["struct S { int a; }; in Block { S m[2]; };"]);
}

#[test]
fn the_two_sources_of_a_blend_agree() {
    let pair = |first: &str, second: &str| {
        format!(
            "layout(location = 0, index = 1) out {second} b; layout(location = 0) out {first} a;"
        )
    };
    let dual = ES300.with("EXT_blend_func_extended");
    dual.accepts(&[&pair("vec4", "vec2"), &pair("int", "ivec4[1]")]);
    dual.rejects(Code::LocationConflict, &[&pair("vec4", "uvec4"), &pair("uint[2]", "int")]);
    let beside_an_input = "layout(location = 0) flat in int i;".to_owned() + &pair("vec4", "vec4");
    ES310.with("EXT_blend_func_extended").accepts(&[&beside_an_input]);

    let writes = |at: u32| {
        format!("void main() {{ gl_FragData[{at}] = gl_SecondaryFragDataEXT[0] = vec4(1); }}")
    };
    let dual = ES100.with("EXT_blend_func_extended : require\n#extension GL_EXT_draw_buffers");
    dual.accepts(&[&writes(0)]);
    dual.rejects(Code::ConflictingOutputs, &[&writes(1), &writes(2)]);
}

#[test]
fn frag_data_has_an_element_for_each_draw_buffer() {
    let length = |text: &str| {
        let module = ES100.module(text);
        let output = module.builtin(bevel_builtins::BuiltinVariable::FragData).unwrap();
        module.types.components(module[output].ty) / 4
    };
    let whole = "void f(out vec4 a[gl_MaxDrawBuffers]) {} void main() { f(gl_FragData); }";
    assert_eq!(length(whole), 8);
    assert_eq!(length("uniform int i; void main() { gl_FragData[0] = gl_FragData[i]; }"), 8);
    assert_eq!(length("void main() { gl_FragData[0] = gl_FragData[0]; }"), 1);
}

#[test]
fn an_array_of_structs_with_samplers_is_indexed_like_one_of_samplers() {
    let declared = "struct S { sampler2D t; }; struct T { S s[2]; float f[2]; }; uniform T u[2]; uniform int i;";
    let [outer, inner, number] = ["u[i]", "u[0].s[i].t", "u[0].f[i]"]
        .map(|it| format!("{declared} void main() {{ {it}; }}"));
    for strict in [ES300, ES310] {
        strict.rejects(Code::Unavailable, &[&outer, &inner]);
        strict.accepts(&[&number]);
    }
    for lenient in [ES100, ES320, ES310.with("EXT_gpu_shader5"), WEBGL2] {
        lenient.accepts(&[&outer, &inner]);
    }
}

#[test]
fn a_comma_may_discard_a_handle() {
    let with = |value: &str| {
        format!(
            "struct S {{ sampler2D t; }}; uniform S s[2]; uniform sampler2D t; \
             void main() {{ {value}; }}"
        )
    };
    for setup in [ES100, ES300, WEBGL1, WEBGL2] {
        setup.accepts(&[&with("(t, 1)"), &with("(s[1], s[0].t, 1)")]);
        setup.rejects(Code::OperandTypes, &[&with("(1, t)")]);
        setup.rejects(Code::InvalidInitializer, &[&with("const int n = (t, 1)")]);
    }
    ES300.accepts(&[&with("(s, 1)")]);
    WEBGL2.rejects(Code::OperandRefusedByWebGl, &[&with("(s, 1)")]);
}
