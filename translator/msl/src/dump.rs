//! The tree as an indented outline, for people who debug a shader or a pass.

use std::fmt::Write;

use bevel_ast::{ExprId, ExprKind, Module, Name, Node, StmtKind, TypeId, VariableId};
use bevel_builtins::Precision;

use crate::PrintOptions;
use crate::printer::Printer;

/// Deeper levels share this indentation, so that a long chain does not make quadratic text.
const DEEPEST_INDENT: u32 = 64;

/// Works at any point between the parser and the printer. The format is not stable.
pub fn dump(module: &Module) -> String {
    let options = PrintOptions::default();
    let mut printer = Printer::new(module, &options);
    for &global in &module.globals {
        printer.outline_variable(global);
    }
    for &(variable, value) in &module.initializers {
        printer.word("initialize ");
        printer.source_name(module[variable].name);
        printer.word("\n");
        printer.outline(Node::Expr(value));
    }
    for id in module.functions_in_order() {
        let function = &module[id];
        printer.word("function ");
        printer.source_name(function.name);
        printer.typed(function.result, function.precision);
        for &parameter in &function.parameters {
            printer.word("  ");
            printer.outline_variable(parameter);
        }
        function.body.into_iter().for_each(|body| printer.outline(Node::Stmt(body)));
    }
    printer.out.into_string()
}

/// The name of an enum's variant, without its fields.
fn variant(value: impl std::fmt::Debug) -> String {
    format!("{value:?}").chars().take_while(char::is_ascii_alphanumeric).collect()
}

impl Printer<'_> {
    fn source_name(&mut self, name: Name) {
        match name.source {
            Some(source) if name == Name::user(source) => self.word(self.module.text(source)),
            _ => self.name(&name),
        }
    }

    fn typed(&mut self, ty: TypeId, precision: Precision) {
        self.word(match precision {
            Precision::None => ": ",
            Precision::Low => ": lowp ",
            Precision::Medium => ": mediump ",
            Precision::High => ": highp ",
        });
        self.word(&self.module.types.describe(ty, &self.module.names));
        self.word("\n");
    }

    fn outline_variable(&mut self, id: VariableId) {
        let variable = &self.module[id];
        _ = write!(self.out, "{} ", variant(variable.storage));
        self.source_name(variable.name);
        self.typed(variable.ty, variable.precision);
    }

    fn outline(&mut self, root: Node) {
        let (module, mut pending) = (self.module, vec![(root, 1)]);
        while let Some((node, depth)) = pending.pop().filter(|_| !self.out.is_too_long()) {
            (0..depth.min(DEEPEST_INDENT)).for_each(|_| self.word("  "));
            let first = pending.len();
            match node {
                Node::Expr(id) => {
                    self.outline_expr(id);
                    module.for_each_operand(module[id].kind, |id| {
                        pending.push((Node::Expr(id), depth + 1))
                    });
                }
                Node::Stmt(id) => {
                    match module[id].kind {
                        StmtKind::Declare(variable, _) => self.outline_variable(variable),
                        kind => _ = writeln!(self.out, "{}", variant(kind)),
                    }
                    module
                        .for_each_child(module[id].kind, |child| pending.push((child, depth + 1)));
                }
            }
            pending[first..].reverse();
        }
    }

    fn outline_expr(&mut self, id: ExprId) {
        let (module, expr) = (self.module, self.module[id]);
        _ = write!(self.out, "{} ", variant(expr.kind));
        match expr.kind {
            ExprKind::Constant(value) => {
                self.constant_initializer(expr.ty, module.constant(value, expr.ty))
            }
            ExprKind::Variable(variable) | ExprKind::Bind(variable, _) => {
                self.source_name(module[variable].name)
            }
            ExprKind::Call(function, _) => self.source_name(module[function].name),
            ExprKind::Unary(op, _) => self.word(op.symbol()),
            ExprKind::Binary(op, ..) => self.word(op.symbol()),
            ExprKind::Assign(op, ..) => {
                _ = write!(self.out, "{}=", op.map_or("", |op| op.symbol()))
            }
            ExprKind::Step(op, _) => _ = write!(self.out, "{op:?}"),
            ExprKind::Field(_, number) => self.out.number(number),
            ExprKind::Swizzle(_, selection) => _ = write!(self.out, "{:?}", selection.components()),
            ExprKind::Builtin(function, _) => _ = write!(self.out, "{function:?}"),
            ExprKind::Metal(callee, _) => _ = write!(self.out, "{callee:?}"),
            _ => self.out.pop(),
        }
        self.typed(expr.ty, expr.precision);
    }
}
