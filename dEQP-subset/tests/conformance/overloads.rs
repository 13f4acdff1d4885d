//! Every overload of the mathematical built-in functions, folded and run.
//!
//! The front end's evaluator and the simulator's library share no code, so each checks the other,
//! and the pass between them.

use bevel::Mediump;
use bevel_builtins::{
    ArgumentType, BasicType, BuiltinFunction as F, Dialect, ExtensionSet, FunctionName, Numeric,
    Overload, Role, Scalar, Stage, Version,
};
use bevel_deqp::metal::Settings;

use crate::self_checking::faults;

/// Component `at` of argument `position`. They grow with the position, as `clamp` needs.
fn component(function: F, scalar: Scalar, position: usize, at: usize) -> String {
    let scattered = [0, 3, 1, 2, 2, 0, 3, 0, 1, 1, 0, 3, 3, 2, 2, 1][at];
    match (scalar, function) {
        (Scalar::Bool, _) => (scattered + position).is_multiple_of(2).to_string(),
        (Scalar::Float, F::Acosh) => format!("{}.5", scattered + 1),
        (Scalar::Float, F::Determinant | F::Inverse) => format!("{}.0", scattered + 1),
        (Scalar::Float, _) => format!("{}.0 / 16.0", 2 + scattered + 4 * position),
        (_, F::IntBitsToFloat | F::UintBitsToFloat | F::UnpackHalf2x16) => {
            (0x3c00_4000 + scattered).to_string()
        }
        _ => (scattered * 3 + position + 1).to_string(),
    }
}

fn numeric(ty: ArgumentType) -> Option<Numeric> {
    if let ArgumentType::Basic(BasicType::Numeric(shape)) = ty { Some(shape) } else { None }
}

/// A block that clears `ok` if the call gives another value at run time than as a constant.
fn check(overload: &Overload) -> Option<String> {
    let (mut block, mut constants, mut variables) = (String::new(), Vec::new(), Vec::new());
    for (position, parameter) in overload.parameters().iter().enumerate() {
        let shape = numeric(parameter.ty).filter(|_| parameter.role == Role::Value)?;
        let components = 0..usize::from(shape.components());
        let components =
            components.map(|at| component(overload.function, shape.scalar, position, at));
        let constant = format!("{}({})", parameter.ty, components.collect::<Vec<_>>().join(", "));
        block += &format!("{} a{position} = {constant}; ", parameter.ty);
        constants.push(constant);
        variables.push(format!("a{position}"));
    }
    let (name, ty) = (overload.name, overload.result);
    let result = numeric(ArgumentType::Basic(ty))
        .filter(|_| overload.function != F::SparseTexelsResident)?;
    block += &format!("const {ty} folded = {name}({}); ", constants.join(", "));
    block += &format!("{ty} run = {name}({});", variables.join(", "));
    let agree = match result.scalar {
        Scalar::Float if result.is_matrix() => {
            let columns = (0..result.columns).map(|at| format!("NEAR(folded[{at}], run[{at}])"));
            columns.collect::<Vec<_>>().join(" && ")
        }
        Scalar::Float => "NEAR(folded, run)".into(),
        _ => "folded == run".into(),
    };
    Some(format!("    {{ {block} ok = ok && {agree}; }}\n"))
}

fn shaders(precision: &str, tolerance: f32) -> Vec<String> {
    let dialect = Dialect {
        version: Version::Es320,
        stage: Stage::Fragment,
        extensions: ExtensionSet::EMPTY,
    };
    let shader = |name: &FunctionName| {
        let available = name.overloads().into_iter().filter(|o| o.is_available(dialect));
        let checks: String = available.filter_map(|overload| check(&overload)).collect();
        (!checks.is_empty()).then(|| {
            format!(
                "#version 320 es\nprecision {precision} float;\nprecision highp int;\n\
                 #define NEAR(a, b) (distance(a, b) <= {tolerance:?} * (1.0 + length(a)))\n\
                 out vec4 color;\nvoid main() {{\n    bool ok = true;\n{checks}    \
                 color = vec4(!ok, ok, 0, 1);\n}}\n"
            )
        })
    };
    FunctionName::ALL.iter().filter_map(shader).collect()
}

fn assert_all_agree(shaders: &[String], settings: &Settings) {
    assert!(shaders.len() > 80, "only {} functions were found", shaders.len());
    let faults: Vec<_> = faults(shaders, settings).into_iter().flatten().collect();
    assert!(faults.is_empty(), "{} functions differ:\n{}", faults.len(), faults.join("\n"));
}

#[test]
fn folded_values_equal_computed_ones() {
    assert_all_agree(&shaders("highp", 1e-5), &Settings::default());
}

#[test]
fn folded_values_are_near_those_computed_in_half() {
    let settings = Settings { mediump: Mediump::Half, ..Settings::default() };
    assert_all_agree(&shaders("mediump", 1e-2), &settings);
}
