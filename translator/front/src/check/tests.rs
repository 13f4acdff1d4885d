//! Each short path builds what the general checks would.

use std::sync::Arc;

use bevel_ast::{ExprId, Interner, Module, Name, Span, Storage, TypeId, Variable};
use bevel_builtins::{BasicType, Limits, Precision, Scalar, Spec, Stage, Version};

use super::{
    Builder, Declarator, DeclaredType, Identifier, Keyword, Setting, Specifier, Word, Written,
};
use crate::leniency::Leniency;

const AT: Span = Span::new(1, 2);

/// The tree that `build` leaves inside a function, which must draw no diagnostic.
fn built(names: &Arc<Interner>, version: Version, build: impl FnOnce(&mut Builder<'_>)) -> Module {
    let setting = Setting {
        names,
        tokens: 0,
        spec: Spec::Gles,
        stage: Stage::Vertex,
        version,
        leniency: Leniency::Off,
        desktop_version: None,
        limits: &Limits::METAL,
        directives: &Default::default(),
    };
    let mut builder = Builder::new(setting, Vec::new());
    builder.enter_scope();
    build(&mut builder);
    assert!(builder.log.into_diagnostics().is_empty());
    builder.module
}

/// A constant or a variable, whose value and precision follow from `number`.
fn operand(builder: &mut Builder<'_>, ty: TypeId, number: usize, is_constant: bool) -> ExprId {
    let precision = [Precision::Low, Precision::High, Precision::Medium][number % 3];
    if is_constant {
        let scalars: Vec<_> = (0..16).map(|at| ((4 * number + at) as f32).to_bits()).collect();
        let value = bevel_ast::ExprKind::Constant(builder.module.add_constant(&scalars));
        return builder.module.add_expr(value, ty, precision, AT);
    }
    let variable =
        Variable { precision, ..Variable::new(Name::generated("v"), ty, Storage::Local) };
    let id = builder.module.variables.add(variable);
    builder.use_variable(id, AT)
}

#[test]
fn a_plain_vector_is_constructed_as_any_other() {
    let floats = |rows| TypeId::vector(Scalar::Float, rows);
    let (names, mut plain) = (Arc::new(Interner::new()), 0);
    // Each digit in base 5 is the size of an argument.
    for (digits, made, constants) in (1..5 * 5 * 5 * 5)
        .flat_map(|digits| (1..=4).map(move |rows| (digits, floats(rows))))
        .flat_map(|(digits, made)| [0, 1, 4].map(|constants| (digits, made, constants)))
    {
        let sizes = [1, 5, 25, 125].map(|place: u32| (digits / place % 5) as u8);
        let arguments = |builder: &mut Builder<'_>| -> Vec<_> {
            let given = sizes.into_iter().filter(|&rows| rows > 0).enumerate();
            given.map(|(at, rows)| operand(builder, floats(rows), at, at < constants)).collect()
        };
        let mut is_plain = false;
        let short = built(&names, Version::Es300, |builder| {
            let arguments = arguments(builder);
            is_plain = builder.construct_plain_vector(made, &arguments, AT).is_some();
        });
        if is_plain {
            let general = built(&names, Version::Es300, |builder| {
                let arguments = arguments(builder);
                builder.construct_any(made, &arguments, AT);
            });
            assert_eq!(short, general, "{made:?} of {sizes:?}");
            plain += 1;
        }
    }
    assert!(plain > 100);
}

#[test]
fn a_numeric_local_is_declared_as_any_other() {
    let mut names = Interner::new();
    let name = Identifier { symbol: names.get_or_intern("x"), span: AT };
    let (names, declarator) = (Arc::new(names), Declarator { name, sizes: &[] });
    let lowp = [Written { word: Word::Keyword(Keyword::Precision(Precision::Low)), span: AT }];
    for &(_, basic) in BasicType::KEYWORDS {
        let BasicType::Numeric(shape) = basic else { continue };
        let ty = TypeId::of(shape);
        for written in
            [&[][..], &lowp].into_iter().take(if shape.scalar == Scalar::Bool { 1 } else { 2 })
        {
            for (version, is_constant) in
                Version::ALL.into_iter().flat_map(|it| [(it, false), (it, true)])
            {
                let [short, general] = [true, false].map(|is_short| {
                    built(&names, version, |builder| {
                        let (mut declared, value) =
                            (DeclaredType::default(), operand(builder, ty, 1, is_constant));
                        builder.set_type(
                            &mut declared,
                            written,
                            Specifier { ty, span: AT, defines_struct: false },
                        );
                        let declare =
                            if is_short { Builder::variable } else { Builder::any_variable };
                        assert!(declare(builder, &declared, declarator, Some(value)).is_some());
                    })
                });
                assert_eq!(short, general, "{basic:?}");
            }
        }
    }
}
