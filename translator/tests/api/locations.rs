//! The locations of attributes and fragment outputs.

use bevel::{LinkOptions, Program};

use crate::{Setup, assert_compiles, es, translate, webgl};

fn bound(setup: Setup, locations: &[(&str, u32)]) -> Setup {
    let bind =
        |options: LinkOptions, &(name, at): &(&str, u32)| options.attribute_location(name, at);
    setup.linked_with(locations.iter().fold(LinkOptions::new(), bind))
}

fn locations(program: &Program) -> Vec<u32> {
    program.reflect().attributes.iter().filter_map(|attribute| attribute.location).collect()
}

#[test]
fn declared_locations_beat_bound_ones_and_the_rest_fill_the_gaps() {
    let vertex = "layout(location = 1) in vec4 a; in mat2 m; in vec4 unused, b, c; \
                  @ gl_Position = a + b + c + vec4(m);";
    let program = bound(es("300"), &[("a", 7), ("b", 3), ("absent", 0)]).links(vertex, "");
    assert_eq!(locations(&program), [1, 4, 3, 0]);
    assert!(translate(&program).stages()[0].text().contains("[[attribute(5)]]"));
}

#[test]
fn only_native_es_100_lets_attributes_alias() {
    let old = "attribute vec2 a; attribute mat3 m; @ gl_Position = vec4(a, m[1].yz);";
    let shared = [("a", 1), ("m", 0)];
    let translation = translate(&bound(es("100"), &shared).links(old, ""));
    assert_compiles(&translation);
    assert_eq!(translation.stages()[0].text().matches("[[attribute(1)]]").count(), 1);
    bound(webgl("100"), &shared).refuses(old, "", "both have location 1");
    bound(webgl("100"), &shared).links("attribute vec2 a; attribute mat3 m; @ a;", "");
    bound(es("300"), &shared).refuses("in vec2 a; in mat3 m; @ a;", "", "both have location 1");
}

#[test]
fn every_column_must_be_below_the_limit() {
    let vertex = "attribute mat4 m; @ gl_Position = m[0];";
    let setup = es("100").limit("MAX_VERTEX_ATTRIBS", 8);
    bound(setup.clone(), &[("m", 4)]).links(vertex, "");
    bound(setup.clone(), &[("m", 5)]).refuses(vertex, "", "needs location 8");
    bound(setup, &[("m", u32::MAX)]).refuses(vertex, "", "MAX_VERTEX_ATTRIBS is 8");
}

#[test]
fn outputs_are_declared_bound_or_at_zero() {
    let places = |program: Program| -> Vec<_> {
        let outputs = program.reflect().outputs.into_iter();
        outputs.map(|output| (output.name, output.location, output.index)).collect()
    };
    assert_eq!(places(es("300").links("", "out vec4 c[2];")), [("c[0]".into(), 0, 0)]);
    let declared = "layout(location = 2) out vec4 c;";
    assert_eq!(places(es("300").links("", declared)), [("c".into(), 2, 0)]);

    let dual = "#extension GL_EXT_blend_func_extended : require\nout vec4 a, b;";
    let bind = |at, index| {
        let options = LinkOptions::new().output_location("a", 0, 0);
        es("300").linked_with(options.output_location("b", at, index))
    };
    assert_eq!(places(bind(0, 1).links("", dual)), [("a".into(), 0, 0), ("b".into(), 0, 1)]);
    bind(0, 0).refuses("", dual, "both have location 0");
    bind(1, 1).refuses("", dual, "MAX_DUAL_SOURCE_DRAW_BUFFERS");
    let third = format!("{dual} layout(location = 1) out vec4 c; @ a = b = c = vec4(1);");
    bind(0, 1).refuses("", &third, "MAX_DUAL_SOURCE_DRAW_BUFFERS");
}

#[test]
fn bound_blend_sources_have_one_component_type() {
    let dual =
        |ty| format!("#extension GL_EXT_blend_func_extended : require\nout vec4 a; out {ty} b;");
    let setup = es("300").linked_with(LinkOptions::new().output_location("b", 0, 1));
    setup.links("", &dual("vec2"));
    setup.refuses("", &dual("uvec4"), "different component types");
}
