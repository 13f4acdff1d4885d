use bevel_ast::{ExprKind, Features, Intrinsic, TypeId};
use bevel_builtins::BuiltinFunction;

use super::{find, variable, with_context};
use crate::compose::{Term, add, after, assign, builtin, construct, metal, swizzle};
use crate::{Context, Fact, Facts, validate};

/// What the validator says once `make` has replaced the sum.
fn verdict<T: Term>(make: impl FnOnce(&mut Context) -> T) -> Result<(), String> {
    let text =
        "const float K = 1.0; float a; vec2 v; void main() { { float inner = v.x; } -a + K; }";
    with_context(text, |cx| {
        let sum = find(cx, |kind| matches!(kind, ExprKind::Binary(..)));
        cx.begin_edits();
        let replacement = make(cx);
        cx.replace(sum, replacement);
        // No traversal has told the statements above.
        for id in cx.stmts.ids() {
            cx.module.stmts[id].features = Features::all();
        }
        cx.apply_edits();
        validate(cx, Facts::default())
    })
}

#[track_caller]
fn assert_fault(verdict: Result<(), String>, fault: &str) {
    let found = verdict.unwrap_err();
    assert!(found.contains(fault), "{found}");
}

#[test]
fn a_sound_edit_passes() {
    verdict(|cx| assign(variable(cx, "a"), metal(Intrinsic::Floor, TypeId::FLOAT, (1.5f32,))))
        .unwrap();
}

#[test]
fn operands_must_have_the_right_types() {
    let fault = "types do not fit";
    assert_fault(verdict(|_| add(1.0f32, 1)), fault);
    assert_fault(verdict(|_| construct(TypeId::VEC3, (1.0f32, 2.0f32))), fault);
    assert_fault(verdict(|_| builtin(BuiltinFunction::Sin, TypeId::FLOAT, (1,))), fault);
    assert_fault(verdict(|_| builtin(BuiltinFunction::Pow, TypeId::FLOAT, (1.0f32,))), fault);
    assert_fault(verdict(|_| metal(Intrinsic::Floor, TypeId::INT, (1,))), fault);
    assert_fault(verdict(|_| metal(Intrinsic::Floor, TypeId::FLOAT, (1.0f32, 1.0f32))), fault);
    assert_fault(
        verdict(|cx| metal(Intrinsic::Max, TypeId::VEC2, (variable(cx, "v"), 1.0f32))),
        fault,
    );
}

#[test]
fn what_is_stored_into_must_be_a_place() {
    let fault = "not a place";
    assert_fault(verdict(|_| assign(1.0f32, 2.0f32)), fault);
    assert_fault(verdict(|cx| assign(variable(cx, "K"), 2.0f32)), fault);
    assert_fault(verdict(|_| metal(Intrinsic::Modf, TypeId::FLOAT, (1.0f32, 1.0f32))), fault);
    let twice = bevel_ast::Swizzle::new(&[0, 0]);
    assert_fault(verdict(|cx| assign(swizzle(variable(cx, "v"), twice), variable(cx, "v"))), fault);
}

#[test]
fn a_node_has_one_parent_and_names_what_is_in_scope() {
    let doubled = |cx: &mut Context| {
        let one = cx.build(1.0f32);
        add(one, one)
    };
    assert_fault(verdict(doubled), "two parents");
    assert_fault(verdict(|cx| variable(cx, "inner")), "not in scope");
}

#[test]
fn lowering_s_own_forms_break_facts_too() {
    with_context("float a; void f() {} void main() { f(); a + 1.0; }", |cx| {
        let fault = |cx: &Context, fact: Fact| {
            assert_fault(validate(cx, Facts::default().with(fact)), fact.description());
        };
        let sum = find(cx, |kind| matches!(kind, ExprKind::Binary(..)));
        cx.begin_edits();
        let (mut steps, one) = (Vec::new(), cx.build(1.0f32));
        let saved = cx.save(&mut steps, one);
        cx.replace(sum, after(steps, saved));
        for id in cx.stmts.ids() {
            cx.module.stmts[id].features = Features::all();
        }
        cx.apply_edits();
        fault(cx, Fact::TemporariesDeclared);
        cx.module.main = cx.definitions.first().copied();
        fault(cx, Fact::EntryPointMade);
    });
}

#[test]
fn features_must_be_current() {
    with_context("float a; void main() { a = 1.0; }", |cx| {
        let store = find(cx, |kind| matches!(kind, ExprKind::Assign(..)));
        cx.module.exprs[store].features -= Features::WRITES;
        assert_fault(validate(cx, Facts::default()), "features are stale");
    });
}

#[test]
fn each_fact_rules_out_a_tree_that_was_valid_before() {
    let declarations = "uniform highp sampler2D s; layout(r32f) uniform highp image2D images[2];
        layout(std430) buffer B { uint n; float rest[]; }; in vec2 uv; vec2 v; mat2 m; uint u;
        void set(out float x) {} float[2] two() { return float[](1.0, 2.0); } float late = 1.0; float open() { if (u > 0u) return 1.0; }";
    let cases = [
        (Fact::CodeInFunctions, "late++;"),
        (Fact::SimpleSwizzles, "v.yx.x = 1.0;"),
        (Fact::OutArgumentsFit, "set(v.x);"),
        (Fact::NoFixedLengths, "two().length();"),
        (Fact::UpdatesExpanded, "n++;"),
        (Fact::ReturnsComplete, "open();"),
        (Fact::RegularConstructors, "vec3(v, v);"),
        (Fact::NativeMatrixOperators, "m + 1.0;"),
        (Fact::ScalarEquality, "v == uv;"),
        (Fact::MetalMeanings, "sin(v);"),
        (
            Fact::SingleOffsets,
            "textureGatherOffsets(s, v, ivec2[](ivec2(0), ivec2(1), ivec2(2), ivec2(3)));",
        ),
        (Fact::NoSparseLookups, "sparseTexelsResidentEXT(1);"),
        (Fact::NoInterpolationCalls, "interpolateAtCentroid(uv);"),
        (Fact::NoLookups, "texture(s, v);"),
        (Fact::SingleImages, "imageSize(images[0]);"),
        (Fact::ImageAccessSettled, "imageSize(images[0]);"),
        (Fact::NoImageCalls, "imageSize(images[0]);"),
        (Fact::NoBarriers, "memoryBarrier();"),
        (Fact::NoAtomics, "atomicAdd(n, 1u);"),
        (Fact::BuffersLaidOut, "rest.length();"),
        (Fact::NoMutableGlobals, "u++;"),
        (Fact::NoConstantDivisions, "u / 3u;"),
        (Fact::CasesSkipNothing, "switch (u) { case 0u: int x; case 1u: x = 1; }"),
        (Fact::EntryPointsListed, ""),
    ];
    for (fact, body) in cases {
        with_context(&format!("{declarations} void main() {{ {body} }}"), |cx| {
            validate(cx, Facts::default()).unwrap();
            assert_fault(validate(cx, Facts::default().with(fact)), fact.description());
        });
    }
}
