//! What reflection lists, and under which names.

use bevel::reflection::Uniform;
use bevel::{LinkOptions, Stage};
use pretty_assertions::assert_eq;

use crate::{es, translate, webgl};

fn names(uniforms: &[Uniform]) -> Vec<&str> {
    uniforms.iter().map(|uniform| &*uniform.name).collect()
}

#[test]
fn gl_lists_what_is_statically_used_and_a_stage_what_it_reaches() {
    let vertex = "uniform vec4 unused, dead, live; vec4 f() { return dead; } @ gl_Position = live;";
    let translation = translate(&es("100").links(vertex, "uniform vec4 live;"));
    let reflection = translation.reflection();
    assert_eq!(names(&reflection.uniforms), ["dead", "live"]);
    let members = &reflection.vertex.as_ref().unwrap().default_uniforms.as_ref().unwrap().members;
    assert_eq!(members.iter().map(|member| &*member.name).collect::<Vec<_>>(), ["live"]);
    assert_eq!(reflection.fragment.as_ref().unwrap().default_uniforms, None);
}

#[test]
fn aggregates_are_listed_down_to_their_last_dimension() {
    let vertex = "struct S { float f[3]; lowp sampler2D t; }; layout(location = 4) uniform S s[2]; \
                  uniform int grid[2][5]; @ s[0].f[0]; grid[0][0];";
    let uniforms = es("310").links(vertex, "").reflect().uniforms;
    let entries: Vec<_> = uniforms.iter().map(|one| (&*one.name, one.size, one.location)).collect();
    let expected = [
        ("s[0].f[0]", 3, Some(4)),
        ("s[0].t", 1, Some(7)),
        ("s[1].f[0]", 3, Some(8)),
        ("s[1].t", 1, Some(11)),
        ("grid[0][0]", 5, None),
        ("grid[1][0]", 5, None),
    ];
    assert_eq!(entries, expected);
}

#[test]
fn blocks_have_std140_offsets() {
    let block = "layout(std140) uniform B { vec3 a; float b; layout(row_major) mat3x2 m; \
                 float c[2]; bool d; } b[2];";
    let reflection = es("300").links(block, &format!("{block} @ b[1].d;")).reflect();
    assert_eq!(names(&reflection.uniforms), ["B.a", "B.b", "B.m", "B.c[0]", "B.d"]);
    let places: Vec<_> = (reflection.uniforms.iter())
        .map(|one| [one.offset, one.array_stride, one.matrix_stride].map(Option::unwrap))
        .collect();
    assert_eq!(places, [[0, 0, 0], [12, 0, 0], [16, 0, 16], [48, 16, 0], [80, 0, 0]]);
    let second = &reflection.blocks[1];
    assert_eq!(
        (&*second.name, second.size, &*second.referenced_by),
        ("B[1]", 96, &[Stage::Fragment][..])
    );
    assert_eq!(webgl("300").links(block, "").reflect().blocks[0].size, 84);
}

#[test]
fn a_storage_block_lists_the_first_element_of_each_member() {
    let text = "layout(local_size_x = 8) in; struct P { vec3 v; float w[2]; }; \
                layout(std430, binding = 3) buffer B { uint n; P all[]; }; @ n = 1u;";
    let program = bevel::link(&[&es("310").shader(Stage::Compute, text)], &LinkOptions::new());
    let reflection = translate(&program.unwrap()).reflection().clone();
    assert_eq!(names(&reflection.buffer_variables), ["n", "all[0].v", "all[0].w[0]"]);
    let last = &reflection.buffer_variables[2];
    assert_eq!(
        [last.offset, last.array_stride, last.top_level_array_size, last.top_level_array_stride],
        [28, 4, 0, 32].map(Some)
    );
    assert_eq!(
        (reflection.storage_blocks[0].size, reflection.storage_blocks[0].binding),
        (48, Some(3))
    );
    assert_eq!(reflection.compute.unwrap().local_size, Some([8, 1, 1]));
}

#[test]
fn built_ins_are_listed_once_and_have_no_location() {
    let program = es("300").links("@ gl_VertexID; gl_DepthRange.far;", "@ gl_DepthRange.near;");
    let reflection = program.reflect();
    let expected = ["gl_DepthRange.near", "gl_DepthRange.far", "gl_DepthRange.diff"];
    assert_eq!(names(&reflection.uniforms), expected);
    let attribute = &reflection.attributes[0];
    assert_eq!((&*attribute.name, attribute.location), ("gl_VertexID", None));
}
