//! Metal's matrices have products, and sums with each other. The rest is done column by column.
//!
//! ```text
//! m + 1.0          add_columns(es_m, 1.0f)
//! -m               es_m * -1.0f
//! ```

use bevel_ast::{BinaryOp, ExprId, ExprKind, Features, TypeId, UnaryOp, VariableId};

use crate::compose::{Term, binary, call, construct, index, multiply};
use crate::{Context, Contract, Fact, Visitor};

pub const CONTRACT: Contract = Contract {
    requires: &[Fact::UpdatesExpanded],
    precedes: &[],
    establishes: Fact::NativeMatrixOperators,
};

pub fn run(cx: &mut Context) {
    cx.traverse(&mut Matrices);
}

struct Matrices;

impl Visitor for Matrices {
    const INTEREST: Features = Features::MATRIX_ARITHMETIC;

    fn expr(&mut self, cx: &mut Context, id: ExprId) {
        let ty = cx[id].ty;
        let Some(matrix) = ty.numeric().filter(|numeric| numeric.is_matrix()) else { return };
        match cx[id].kind {
            ExprKind::Unary(UnaryOp::Plus, operand) => cx.replace(id, operand),
            ExprKind::Unary(_, operand) => {
                let minus_one =
                    cx.constant_node(TypeId::vector(matrix.scalar, 1), &[(-1f32).to_bits()]);
                cx.replace(id, multiply(operand, minus_one));
            }
            ExprKind::Binary(op, left, right) => {
                let operands = [cx[left].ty, cx[right].ty];
                let name = match op {
                    BinaryOp::Divide => "divide_columns",
                    BinaryOp::Add if operands != [ty; 2] => "add_columns",
                    BinaryOp::Subtract if operands != [ty; 2] => "subtract_columns",
                    _ => return,
                };
                let helper = cx.helper(name, (operands, 0), ty, |cx, body| {
                    let (a, b) = (
                        body.parameter(cx, "a", operands[0]),
                        body.parameter(cx, "b", operands[1]),
                    );
                    let columns = (0..matrix.columns).map(|at| {
                        let (a, b) = (column(cx, a, at), column(cx, b, at));
                        binary(op, a, b).build(cx)
                    });
                    let columns: Vec<ExprId> = columns.collect();
                    body.give(cx, construct(ty, columns));
                });
                cx.replace(id, call(helper, (left, right)));
            }
            _ => {}
        }
    }
}

/// A scalar stands for every column.
fn column(cx: &mut Context, operand: VariableId, at: u8) -> ExprId {
    if cx[operand].ty.is_scalar() {
        operand.build(cx)
    } else {
        index(operand, i32::from(at)).build(cx)
    }
}
