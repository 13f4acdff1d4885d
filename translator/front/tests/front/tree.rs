//! What the tree says, beyond the verdict.

use bevel_ast::{ExprId, ExprKind, Field, Memory, Module, Packing, StmtKind, Usage, Variable};
use bevel_builtins::Precision;
use pretty_assertions::assert_eq;

use crate::setup::*;

fn named<'m>(module: &'m Module, name: &str) -> Vec<&'m Variable> {
    let variables = module.variables.iter().map(|(_, variable)| variable);
    variables.filter(|variable| module.source_name(variable.name) == name).collect()
}

fn members<'m>(module: &'m Module, name: &str) -> &'m [Field] {
    &module.types.as_struct(named(module, name)[0].ty).unwrap().fields
}

fn main_statements(module: &Module) -> Vec<StmtKind> {
    let body = module[module.main.unwrap()].body.unwrap();
    let StmtKind::Block(list) = module[body].kind else { panic!("a body is a block") };
    module[list].iter().map(|&id| module[id].kind).collect()
}

fn bracketed(module: &Module, expr: ExprId) -> String {
    let text = |operand| bracketed(module, operand);
    match module[expr].kind {
        ExprKind::Variable(id) => module.source_name(module[id].name).into(),
        ExprKind::Unary(operator, a) => format!("({}{})", operator.symbol(), text(a)),
        ExprKind::Binary(operator, a, b) => {
            format!("({} {} {})", text(a), operator.symbol(), text(b))
        }
        ExprKind::Assign(_, a, b) => format!("({} = {})", text(a), text(b)),
        ExprKind::Conditional(a, b, c) => format!("({} ? {} : {})", text(a), text(b), text(c)),
        other => panic!("unexpected {other:?}"),
    }
}

#[test]
fn operators_group_by_precedence() {
    for (source, grouped) in [
        ("a - b - c * -a / b", "((a - b) - ((c * (-a)) / b))"),
        ("a | b ^ c & a << b + c", "(a | (b ^ (c & (a << (b + c)))))"),
        ("p || p ^^ p && a < b == p", "(p || (p ^^ (p && ((a < b) == p))))"),
        (
            "a = b = p || p ? a + b : p ? b : c = a",
            "(a = (b = ((p || p) ? (a + b) : (p ? b : (c = a)))))",
        ),
    ] {
        let module = ES300.module(&format!("int a, b, c; bool p; void main() {{ {source}; }}"));
        let [StmtKind::Expr(expr)] = main_statements(&module)[..] else { panic!("one statement") };
        assert_eq!(bracketed(&module, expr), grouped);
    }
}

#[test]
fn else_goes_with_the_nearest_if() {
    let module = ES300.module("bool p; void main() { if (p) while (p) if (p) p; else p; }");
    assert!(matches!(main_statements(&module)[..], [StmtKind::If { otherwise: None, .. }]));
}

#[test]
fn a_local_is_marked_where_its_name_could_be_confused() {
    let module = ES300.module(
        "int a; void f() { int a; int late; } int late;
         void main() { int b; { int b; } { int c; } { int c; } switch (1) { case 1: int d, e; } int d; }",
    );
    let shadows = |name| {
        named(&module, name).iter().map(|it| it.usage.contains(Usage::SHADOWS)).collect::<Vec<_>>()
    };
    assert_eq!(["a", "b", "c"].map(shadows), [[false, true], [false, true], [false, false]]);
    assert_eq!(["late", "d"].map(shadows), [[true, false], [true, false]]);
    assert_eq!(shadows("e"), [false]);
}

#[test]
fn use_is_recorded_even_where_it_is_folded_away() {
    let module = ES300.vertex().module(
        "uniform int a[2], b; out vec4 c; invariant gl_Position; void main() { c.x = float(a.length()); }",
    );
    let usage = ["a", "b", "c", "gl_Position"].map(|name| named(&module, name)[0].usage);
    assert_eq!(
        usage,
        [Usage::REFERENCED, Usage::empty(), Usage::REFERENCED | Usage::WRITTEN, Usage::empty()]
    );
}

#[test]
fn default_precisions_are_filled_in() {
    let module = ES300.module(
        "void main() { uint a; { precision lowp int; uint b; } ivec2 c; highp int d; bool e; }",
    );
    let precisions = ["a", "b", "c", "d", "e"].map(|name| named(&module, name)[0].precision);
    assert_eq!(
        precisions,
        [Precision::Medium, Precision::Low, Precision::Medium, Precision::High, Precision::None]
    );
}

#[test]
fn members_inherit_from_their_block() {
    let module = ES320.module(
        "layout(row_major, std430) buffer;
         coherent buffer B { mat2 a; layout(column_major) readonly mat2 b; } b;
         layout(location = 2) in V { mat2 a; float b; layout(location = 0) float c; float d; } v;",
    );
    assert_eq!(named(&module, "b")[0].qualifiers.layout.packing, Some(Packing::Std430));
    let inherited: Vec<_> = members(&module, "b")
        .iter()
        .map(|it| (it.qualifiers.layout.row_major, it.qualifiers.memory))
        .collect();
    assert_eq!(inherited, [(true, Memory::COHERENT), (false, Memory::COHERENT | Memory::READONLY)]);
    let locations: Vec<_> =
        members(&module, "v").iter().map(|it| it.qualifiers.layout.location).collect();
    assert_eq!(locations, [2, 4, 0, 1].map(Some));
}

#[test]
fn counters_follow_each_other_in_their_buffer() {
    let module = COMPUTE.module(
        "layout(binding = 1, offset = 8) uniform atomic_uint;
         layout(binding = 1) uniform atomic_uint a[2], b; layout(binding = 0) uniform atomic_uint c;",
    );
    assert_eq!(
        ["a", "b", "c"].map(|name| named(&module, name)[0].qualifiers.layout.offset),
        [8, 16, 0].map(Some)
    );
}

#[test]
fn clip_distances_are_sized_by_their_use() {
    for (body, ty) in [
        ("gl_ClipDistance[2] = gl_ClipDistance[0];", "float[3]"),
        ("gl_ClipDistance[2] = 0.0; float all[8] = gl_ClipDistance;", "float[8]"),
    ] {
        let module = ES300
            .vertex()
            .with("EXT_clip_cull_distance")
            .module(&format!("void main() {{ {body} }}"));
        assert_eq!(
            module.types.describe(named(&module, "gl_ClipDistance")[0].ty, &module.names),
            ty
        );
        let mut uses = module.exprs.iter().filter_map(|(_, expr)| match expr.kind {
            ExprKind::Variable(id) => Some((expr.ty, module[id].ty)),
            _ => None,
        });
        assert!(uses.all(|(used, declared)| used == declared));
    }
}
