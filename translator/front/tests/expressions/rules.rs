//! What each version accepts. A mistake draws one error, of the right kind.

use bevel_ast::Code::*;
use bevel_builtins::Spec;

use crate::{ES100, ES300, ES310, ES320, Shader};

#[test]
fn operands_must_fit_their_operator() {
    ES300.accepts(&[
        "v2 = m32 * v3",
        "v3 = v2 * m32",
        "m32 = m2 * m32",
        "m32 *= m3",
        "v2 *= m2",
        "m2 = 1.0 / m2",
        "i2 = i2 << u",
        "i2 = 7 % i2",
        "u >>= i",
        "m2++",
        "b = b2 == b2 ^^ s != s",
    ]);
    ES300.rejects(
        OperandTypes,
        &[
            "f + i",
            "i + u",
            "v2 + v3",
            "m32 * v2",
            "m2 + v2",
            "m32 * m32",
            "b + b",
            "v2 < v2",
            "b < b",
            "f % f",
            "i << i2",
            "f << i",
            "b & b",
            "b2 && b2",
            "i || i",
            "!b2",
            "!i",
            "-b",
            "~f",
            "b++",
            "-s",
            "s + s",
            "array + array",
            "s == holder",
            "nothing() == nothing()",
            "image == image",
        ],
    );
    ES300.rejects(
        TypeMismatch,
        &[
            "f = i",
            "v3 = v4",
            "f *= v2",
            "v2 *= m32",
            "m32 *= mat2x3(1)",
            "f = nothing()",
            "i ? f : f",
            "b ? f : i",
            "b2 ? f : f",
        ],
    );
}

#[test]
fn version_100_lacks_integer_operators_and_whole_arrays() {
    ES100.accepts(&["s = b ? s : s", "s == s", "holder.a[1] = array[2]"]);
    ES100.rejects(
        Unavailable,
        &[
            "i % i",
            "i << 1",
            "~i",
            "i |= 1",
            "array = array",
            "array == array",
            "holder = holder",
            "holder != holder",
            "b ? array : array",
            "array.length()",
            "abs(i)",
            "inverse(m2)",
            "texture(image, v2)",
            "dFdx(f)",
        ],
    );
    ES300.accepts(&[
        "array = b ? array : (f, array)",
        "holder = holder",
        "b ? nothing() : nothing()",
    ]);
}

#[test]
fn webgl_limits_the_conditional_and_the_comma() {
    let webgl = Shader { spec: Spec::WebGl2, ..ES300 };
    webgl.accepts(&["s = (f, s)", "v2 = b ? v2 : v2"]);
    webgl.rejects(
        OperandRefusedByWebGl,
        &[
            "b ? array : array",
            "b ? holder : holder",
            "b ? nothing() : nothing()",
            "f, array",
            "holder, f",
            "nothing(), f",
        ],
    );
    Shader { spec: Spec::WebGl1, ..ES100 }.accepts(&["nothing(), nothing()"]);
}

#[test]
fn only_variables_and_their_parts_are_written() {
    ES300.accepts(&["(v4.wx).y = 1.0", "v4.zyx[i]++", "set(m2[i][i])", "modf(f, s.x)"]);
    ES300.rejects(
        NotAssignable,
        &[
            "1.0 = f",
            "uf = f",
            "uf++",
            "set(uf)",
            "set(1.0)",
            "modf(f, uf)",
            "v4.xx = v2",
            "v4.xxy.z = f",
            "+f = f",
            "f++ ++",
            "(f = f) = f",
            "(b ? f : f) = f",
            "(f, f) = f",
            "float(f) = f",
            "gl_FragCoord.x = f",
            "const S c = S(1.0, 2); c.x = f",
            "image = image",
        ],
    );
}

#[test]
fn selections_stay_inside_their_operand() {
    ES300.accepts(&["v2.yyyy.q", "array[2u]", "m32[2][1]", "float[](1.0, 2.0)[i]", "array[i - 9]"]);
    ES300.rejects(InvalidSwizzle, &["v2.z", "v4.xg", "v4.xxxxx", "v4.length", "v4.X"]);
    ES300.rejects(NoSuchField, &["f.x", "m2.x", "s.y", "array.x", "array.length", "nothing().x"]);
    ES300.rejects(NoSuchMethod, &["v2.length()", "s.x()", "array.size()", "array.length(1)"]);
    ES300.rejects(InvalidIndex, &["f[0]", "s[0]", "array[f]", "array[true]", "array[i2]"]);
    ES300
        .rejects(IndexOutOfRange, &["array[3]", "array[-1]", "v2[2]", "m32[3]", "v2[4294967295u]"]);
}

#[test]
fn constructors_use_every_argument() {
    ES310.accepts(&[
        "float(m3)",
        "vec3(v2, v4)",
        "mat2(m32)",
        "mat2(v3, b)",
        "bvec4(m2)",
        "S(f, i)",
        "float c[2][3] = float[][](array, array)",
    ]);
    ES310.rejects(
        InvalidConstructor,
        &[
            "vec3()",
            "vec3(v2)",
            "vec2(v2, f)",
            "float(f, f)",
            "mat3(m2, v4, f)",
            "mat2(v3)",
            "vec3(array)",
            "float(s)",
            "int(image)",
            "float(nothing())",
            "S(f)",
            "float[2](f)",
            "sampler2D(0)",
        ],
    );
    ES310.rejects(
        TypeMismatch,
        &["S(i, i)", "float[](f, i)", "float[][](array, holder.a)", "float[][](f)", "S[](holder)"],
    );
}

#[test]
fn calls_find_exactly_one_function() {
    ES300.rejects(NoMatchingOverload, &["set(i)", "set()", "sin(i)", "max(f, v2)", "dot(v2, v3)"]);
    ES300.rejects(NotAFunction, &["f(1.0)", "float sin = 1.0; sin(f)"]);
    ES300.rejects(UndeclaredName, &["missing(f)"]);
    ES300.rejects(Unavailable, &["texture2D(image, v2)", "bitCount(i)"]);
    let declarations = "int sin(int x) { return x; }";
    Shader { declarations, ..ES100 }.accepts(&["i = sin(i); f = sin(f)"]);
}

#[test]
fn an_invalid_operand_draws_no_more_errors() {
    ES300.rejects(
        UndeclaredName,
        &[
            "f = -oops.x[1] * 2.0",
            "oops++",
            "oops += 1",
            "set(oops)",
            "sin(vec2(oops)).y",
            "f = oops == f ? f : 1.0",
            "array[oops] = f",
            "oops.length()",
            "const float c = oops; float d[int(c)]",
            "(oops, f).z",
        ],
    );
}

#[test]
fn constant_expressions_depend_on_the_version() {
    let declarations = ["const float c = sin(1.0)", "const int c = true ? 1 : 2"];
    ES100.accepts(&declarations);
    ES100.accepts(&["const float c = (1.0, 2.0)"]);
    ES300.accepts(&["float c[array.length()]", "const float c = dFdx(1.0)"]);
    for body in
        ["(1.0, 2.0)", "true ? 1.0 : f", "float(false && b)", "vec2(1.0, f).x", "modf(1.0, f)"]
    {
        let compiled = ES300.compile(&format!("const float c = {body}"));
        assert_eq!(compiled.diagnostics.len(), 1, "{body} is not constant");
    }
}

#[test]
fn the_extension_converts_toward_float() {
    let header = "#version 310 es\n#extension GL_EXT_shader_implicit_conversions : enable";
    let declarations =
        "uint u; int g(uint a, float b) { return 0; } bool g(float a, float b) { return true; }
        void h(uint a) {} void h(float a) {} void get(out int a) {} void both(inout int a) {}";
    let converting = Shader { header, declarations, ..ES310 };
    converting.accepts(&[
        "f = i",
        "u = i % u",
        "v2 = i2 * m2",
        "f += u",
        "b = i < f",
        "b = i2 == v2",
        "f = b ? i : f",
        "S(i, i)",
        "float[](i, u)",
        "sin(i)",
        "i = g(u, i)",
        "get(f)",
        "i <<= u",
    ]);
    converting.rejects(TypeMismatch, &["i = u", "i += f", "f = b", "array = int[](1, 2, 3)"]);
    converting.rejects(AmbiguousCall, &["h(i)", "g(i, i)"]);
    converting.rejects(NoMatchingOverload, &["set(i)", "both(f)"]);
}

#[test]
fn offsets_and_components_are_constants() {
    ES310.accepts(&["textureOffset(image, v2, ivec2(-8, 7))", "textureGather(image, v2, 3)"]);
    ES310.rejects(
        InvalidArgument,
        &[
            "textureOffset(image, v2, i2)",
            "texelFetchOffset(image, i2, 0, ivec2(8, 0))",
            "textureGather(image, v2, i)",
            "textureGather(image, v2, 4)",
            "textureGatherOffset(image, v2, i2)",
        ],
    );
    ES320.accepts(&["textureGatherOffset(image, v2, i2)"]);
    ES320.rejects(InvalidArgument, &["textureGatherOffsets(image, v2, ivec2[](i2, i2, i2, i2))"]);
}

#[test]
fn only_inputs_are_interpolated() {
    let inputs = Shader {
        declarations: "in vec2 uv[2]; in mat2 columns; flat in S record; in B { float member; };",
        ..ES320
    };
    inputs.accepts(&["interpolateAtCentroid(uv[i]).x", "interpolateAtSample(member, i)"]);
    inputs.accepts(&["interpolateAtCentroid(columns[i]).x"]);
    for argument in ["f", "uv[0].x", "uv[0][0]", "record.x", "-member", "gl_FragCoord", "1.0"] {
        inputs.rejects(InvalidArgument, &[&format!("interpolateAtCentroid({argument})")]);
    }
}

#[test]
fn memory_qualifiers_are_obeyed() {
    let declarations = "precision highp iimage2D;
        buffer Data { readonly int source; writeonly int sink; ivec2 both; writeonly float rest[]; } data;
        layout(r32i) uniform coherent iimage2D counts;
        layout(rgba8i) uniform readonly iimage2D input_image;
        layout(rgba8i) uniform writeonly restrict iimage2D output_image;
        void take(writeonly iimage2D target) {}
        void get(out int a) {} void bump(inout int a) {}";
    let buffers = Shader { declarations, ..ES320 };
    buffers.accepts(&[
        "data.sink = data.source",
        "i = data.rest.length()",
        "get(data.sink)",
        "take(output_image)",
        "atomicAdd(data.both.y, 1)",
        "imageAtomicAdd(counts, i2, 1)",
        "imageSize(output_image)",
    ]);
    buffers.rejects(
        MemoryAccess,
        &[
            "data.source = 1",
            "i = data.sink",
            "data.sink++",
            "data.sink += 1",
            "bump(data.sink)",
            "array[data.sink]",
            "float(data.sink)",
            "abs(data.rest[0])",
            "switch (data.sink) { default: break; }",
            "atomicAdd(data.source, 1)",
            "atomicOr(data.sink, 1)",
            "imageLoad(output_image, i2)",
            "imageStore(input_image, i2, ivec4(0))",
            "take(counts)",
            "take(input_image)",
        ],
    );
    buffers.rejects(InvalidArgument, &["atomicAdd(i, 1)"]);
    buffers.rejects(OperandTypes, &["data == data", "data.rest = data.rest"]);
}

#[test]
fn folding_is_bounded() {
    let mut body = String::from("const vec4 a0[1] = vec4[](vec4(1));");
    for level in 1..=7 {
        let (sizes, below) = ("[4]".repeat(level), format!("a{}", level - 1));
        body += &format!(
            "const vec4 a{level}{sizes}[1] = vec4{sizes}[1]({below}, {below}, {below}, {below});"
        );
    }
    ES310.accepts(&[&(body.clone() + "b = a7 == a7")]);
    ES310.rejects(LimitExceeded, &[&(body + &"b = a7 == a7;".repeat(10_000))]);
}
