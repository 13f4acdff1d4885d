//! Whether variables fit a grid of four-component registers (GLSL ES 1.00, appendix A, section 7).

use std::iter::repeat_n;

use bevel_ast::{Code, Span, sort_by_number};
use bevel_builtins::{BasicType, Limit, Numeric};

use crate::Diagnostic;
use crate::declared::Declared;
use crate::leaves::for_each_shape;
use crate::shader::Compiled;

/// The rectangle of the grid that a variable or array covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Rectangle {
    width: u8,
    rows: u64,
}

impl Rectangle {
    fn new(ty: Numeric, length: u32) -> Self {
        let width = if ty == Numeric::matrix(2, 2) { 4 } else { ty.rows };
        Self { width, rows: u64::from(ty.columns) * u64::from(length) }
    }
}

/// Visits the numeric parts of variables, each with its array length and its number of copies.
fn for_each_numeric<'a>(
    variables: impl Iterator<Item = Declared<'a>>,
    mut visit: impl FnMut(Numeric, u32, u32),
) {
    for variable in variables {
        if let Some(ty) = variable.ty.numeric() {
            visit(ty, 1, 1);
            continue;
        }
        for_each_shape(variable.types(), variable.ty, 1, &mut |ty, length, copies| {
            if let BasicType::Numeric(ty) = ty {
                visit(ty, length, copies);
            }
        });
    }
}

fn components<'a>(variables: impl Iterator<Item = Declared<'a>>) -> u64 {
    let mut total = 0;
    for_each_numeric(variables, |ty, length, copies| {
        total += u64::from(ty.components()) * u64::from(length) * u64::from(copies);
    });
    total
}

/// WebGL requires the specification's algorithm. GLSL ES allows a better one, and Metal has no
/// registers, so there only the number of components counts.
pub(super) fn fits<'a>(
    shader: &Compiled,
    variables: impl Iterator<Item = Declared<'a>> + Clone,
    rows: u64,
) -> bool {
    let mut unpacked = 0;
    for_each_numeric(variables.clone(), |ty, length, copies| {
        unpacked += Rectangle::new(ty, length).rows * u64::from(copies);
    });
    if unpacked <= rows {
        return true;
    }
    let has_room = components(variables.clone()) <= rows * 4;
    if !has_room || !shader.spec.is_webgl() {
        return has_room;
    }
    let mut rectangles = Vec::new();
    for_each_numeric(variables, |ty, length, copies| {
        rectangles.extend(repeat_n(Rectangle::new(ty, length), copies as usize));
    });
    pack(rectangles, rows).is_some()
}

/// The space in each column stays contiguous, so its amount is all there is to track.
fn pack(mut rectangles: Vec<Rectangle>, rows: u64) -> Option<()> {
    // The widest go first, and of those the tallest.
    sort_by_number(&mut rectangles, |it| !(u64::from(it.width) << 60 | it.rows));
    let mut free = [rows; 4];
    for Rectangle { width, rows } in rectangles {
        let first = match width {
            1 => {
                (0..4).filter(|&column| free[column] >= rows).min_by_key(|&column| free[column])?
            }
            2 if free[0] < rows => 2,
            _ => 0,
        };
        for column in &mut free[first..first + usize::from(width)] {
            *column = column.checked_sub(rows)?;
        }
    }
    Some(())
}

#[cold]
pub(super) fn error(shader: &Compiled, code: Code, what: &str, limit: Limit) -> Diagnostic {
    let (stage, name, value) = (shader.stage_name(), limit.name(), shader.limit(limit));
    let message = format!("the {what} of the {stage} shader do not fit in {name} ({value})");
    shader.error(code, Span::NONE, message)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn packs(shapes: &[(u8, u64)], rows: u64) -> bool {
        pack(shapes.iter().map(|&(width, rows)| Rectangle { width, rows }).collect(), rows)
            .is_some()
    }

    #[test]
    fn the_example_of_the_specification_fills_eight_rows() {
        let mut shapes = vec![(4, 1), (3, 3), (2, 3), (2, 2), (2, 1), (1, 3), (1, 2), (1, 1)];
        assert!(packs(&shapes, 8));
        assert!(!packs(&shapes, 7));
        shapes.push((1, 1));
        assert!(packs(&shapes, 8), "one component is still free");
        shapes.push((1, 1));
        assert!(!packs(&shapes, 8));
    }

    #[test]
    fn arrays_are_not_split() {
        assert!(!packs(&[(1, 9)], 8));
        assert!(packs(&[(1, 8); 4], 8));
        assert!(!packs(&[(2, 5); 3], 8));
    }
}
