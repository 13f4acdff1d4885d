//! Every vector and matrix is built from every shape of argument, with each component in its place.

use bevel_deqp::metal::Settings;

use crate::self_checking::faults;

/// Columns and rows.
type Shape = (usize, usize);

fn shapes() -> impl Iterator<Item = Shape> + Clone {
    (1..=4).flat_map(|columns| (2..=4).map(move |rows| (columns, rows)))
}

fn name((columns, rows): Shape) -> String {
    if columns == 1 { format!("vec{rows}") } else { format!("mat{columns}x{rows}") }
}

fn constant(shape: Shape, component: impl Fn(usize) -> usize) -> String {
    let components: Vec<_> = (0..shape.0 * shape.1).map(|at| component(at).to_string()).collect();
    format!("{}({})", name(shape), components.join(", "))
}

/// Comparisons of `made`, built from `given`, whose components count up from 10.
fn checks(made: Shape, given: Shape) -> Vec<String> {
    let (ty, size, have) = (name(made), made.0 * made.1, given.0 * given.1);
    let argument = format!("given_{}", name(given));
    if made.0 > 1 && given.0 > 1 {
        let resized = |at: usize| match (at / made.1, at % made.1) {
            (column, row) if column < given.0 && row < given.1 => 10 + column * given.1 + row,
            (column, row) => usize::from(column == row),
        };
        return vec![format!("{ty}({argument}) == {}", constant(made, resized))];
    }
    let after = |scalars: usize| {
        let mut arguments = vec!["int(zero)"; scalars];
        arguments.extend(vec![&argument[..]; (size - scalars).div_ceil(have)]);
        let dealt = |at: usize| at.checked_sub(scalars).map_or(0, |at| 10 + at % have);
        format!("{ty}({}) == {}", arguments.join(", "), constant(made, dealt))
    };
    vec![after(0), after(1)]
}

#[test]
fn components_are_dealt_in_order_and_matrices_resized() {
    let declare = |shape| {
        format!("{0} given_{0} = {1} + zero;\n", name(shape), constant(shape, |at| 10 + at))
    };
    let arguments: String = shapes().map(declare).collect();
    let shader = |made| {
        let checks: Vec<String> = shapes().flat_map(|given| checks(made, given)).collect();
        format!(
            "#version 300 es\nprecision highp float; uniform float zero; out vec4 color;
            void main() {{ {arguments} color = {} ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1); }}",
            checks.join("\n&& ")
        )
    };
    let shaders: Vec<String> = shapes().map(shader).collect();
    let found: Vec<_> = faults(&shaders, &Settings::default()).into_iter().flatten().collect();
    assert!(found.is_empty(), "{}", found.join("\n"));
}
