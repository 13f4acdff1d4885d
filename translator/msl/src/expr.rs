//! Expressions, parenthesized by C++'s precedence.

use bevel_ast::{
    AddressSpace, BinaryOp, ExprId, ExprKind, Form, List, Module, Storage, Swizzle, Type, TypeId,
    VariableId,
};

use crate::constant::is_negative;
use crate::printer::Printer;
use crate::support;

/// How tightly an expression binds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Comma,
    Assignment,
    Binary(u8),
    Prefix,
    Postfix,
}

fn is_outside_thread(module: &Module, variable: VariableId) -> bool {
    match module[variable].storage {
        Storage::Member(holder) => is_outside_thread(module, holder),
        Storage::Reference(space) => space != AddressSpace::Thread,
        storage => matches!(storage, Storage::GlobalConstant(_)),
    }
}

impl Printer<'_> {
    /// Prints `id`, in parentheses if it binds less tightly than `least`.
    #[inline]
    pub fn expr(&mut self, id: ExprId, least: Level) {
        if self.level(id) < least {
            self.open('(');
            self.bare_expr(id);
            self.close(')');
        } else {
            self.bare_expr(id);
        }
    }

    #[inline]
    fn level(&self, id: ExprId) -> Level {
        let expr = &self.module[id];
        match expr.kind {
            ExprKind::Sequence(_) => Level::Comma,
            ExprKind::Assign(..) | ExprKind::Conditional(..) | ExprKind::Bind(..) => {
                Level::Assignment
            }
            ExprKind::Binary(op, ..) => Level::Binary(op.precedence()),
            ExprKind::Unary(..) => Level::Prefix,
            ExprKind::Step(op, _) if !op.is_postfix() => Level::Prefix,
            ExprKind::Metal(callee, operands) => match self.module[callee].form {
                Form::AddressOf | Form::Dereference => Level::Prefix,
                Form::AddressAs if operands.len() > 1 => Level::Binary(BinaryOp::Add.precedence()),
                _ => Level::Postfix,
            },
            _ => Level::Postfix,
        }
    }

    pub fn bare_expr(&mut self, id: ExprId) {
        let module = self.module;
        let ty = module[id].ty;
        match module[id].kind {
            ExprKind::Constant(value) => self.constant(ty, module.constant(value, ty)),
            ExprKind::Variable(variable) => {
                self.used.variables[variable.index()] = true;
                if let Storage::Member(holder) = module[variable].storage {
                    self.name(module[holder].name);
                    self.out.push('.');
                }
                self.name(module[variable].name);
            }
            ExprKind::Unary(op, operand) => self.prefix(op.symbol(), operand),
            ExprKind::Step(op, operand) if op.is_postfix() => {
                self.expr(operand, Level::Postfix);
                self.put(op.symbol());
            }
            ExprKind::Step(op, operand) => self.prefix(op.symbol(), operand),
            ExprKind::Binary(op, left, right) => self.binary(op, left, right),
            ExprKind::Assign(op, target, value) => {
                self.expr(target, Level::Prefix);
                self.out.push(' ');
                if let Some(op) = op {
                    self.put(op.symbol());
                }
                self.put("= ");
                self.expr(value, Level::Assignment);
            }
            ExprKind::Bind(temporary, value) => {
                self.name(module[temporary].name);
                self.put(" = ");
                self.expr(value, Level::Assignment);
            }
            ExprKind::Conditional(condition, then, otherwise) => {
                self.expr(condition, Level::Binary(0));
                self.put(" ? ");
                self.arm(then, Level::Binary(0));
                self.put(" : ");
                let is_chain = matches!(module[otherwise].kind, ExprKind::Conditional(..));
                self.arm(otherwise, if is_chain { Level::Assignment } else { Level::Binary(0) });
            }
            ExprKind::Sequence(operands) => self.operands(&module[operands]),
            ExprKind::Index(base, index) => {
                self.expr(base, Level::Postfix);
                self.open('[');
                self.expr(index, Level::Assignment);
                self.close(']');
            }
            ExprKind::Field(base, number) => self.field(base, number),
            ExprKind::Swizzle(base, selection) => self.swizzle(base, selection),
            ExprKind::Construct(operands) => {
                self.ty(ty);
                self.construction(ty, operands);
            }
            ExprKind::Call(function, arguments) => {
                self.name(module[function].name);
                self.arguments(&module[arguments]);
            }
            ExprKind::Metal(callee, operands) => {
                self.intrinsic(module[callee].form, ty, &module[operands]);
            }
            // These are left only if a pass was switched off. They will not compile.
            ExprKind::Builtin(_, arguments) => {
                self.put("unlowered_builtin");
                self.arguments(&module[arguments]);
            }
            ExprKind::Length(array) => {
                self.put("unlowered_length");
                self.arguments(&[array]);
            }
        }
    }

    /// A value after `T name = `, where an aggregate need not name its type again.
    pub fn initializer(&mut self, id: ExprId) {
        let expr = self.module[id];
        match expr.kind {
            ExprKind::Constant(value) => {
                self.constant_initializer(expr.ty, self.module.constant(value, expr.ty));
            }
            ExprKind::Construct(operands) if self.is_aggregate(expr.ty) || operands.is_empty() => {
                self.construction(expr.ty, operands);
            }
            _ => self.expr(id, Level::Assignment),
        }
    }

    /// Whether a value of the type is written as a list in braces.
    fn is_aggregate(&self, ty: TypeId) -> bool {
        ty.numeric().is_none() && !matches!(self.module.types.get(ty), Type::Metal(_))
    }

    fn construction(&mut self, ty: TypeId, operands: List<ExprId>) {
        let operands = &self.module[operands];
        if operands.is_empty() {
            self.put(if ty == TypeId::VOID { "()" } else { "{}" });
        } else if !self.is_aggregate(ty) {
            self.arguments(operands);
        } else {
            self.open_braces(ty);
            self.operands(operands);
            self.close_braces(ty);
        }
    }

    /// The arms of `?:` must share an address space, so an object outside the thread is copied.
    fn arm(&mut self, id: ExprId, least: Level) {
        let (module, ty) = (self.module, self.module[id].ty);
        let within = |&id: &ExprId| match module[id].kind {
            ExprKind::Sequence(operands) => module[operands].last().copied(),
            kind => kind.selected_from(),
        };
        let root = std::iter::successors(Some(id), within).last();
        let is_outside = match root.map(|root| module[root].kind) {
            Some(ExprKind::Variable(root)) => is_outside_thread(module, root),
            Some(ExprKind::Metal(callee, _)) => module[callee].form == Form::Dereference,
            _ => false,
        };
        if is_outside && !ty.is_scalar() && !ty.is_vector() {
            self.ty(ty);
            self.arguments(&[id]);
        } else {
            self.expr(id, least);
        }
    }

    fn prefix(&mut self, symbol: &str, operand: ExprId) {
        self.put(symbol);
        // Two signs in a row would read as `--` or `++`.
        let ty = self.module[operand].ty;
        let is_signed = match (self.module[operand].kind, ty.scalar()) {
            (ExprKind::Constant(value), Some(scalar)) => {
                ty.is_scalar() && is_negative(scalar, self.module.constant(value, ty)[0])
            }
            _ => false,
        };
        if is_signed {
            self.arguments(&[operand]);
        } else {
            self.expr(operand, Level::Postfix);
        }
    }

    fn binary(&mut self, op: BinaryOp, left: ExprId, right: ExprId) {
        let precedence = op.precedence();
        // Where people, and clang's warnings, expect more parentheses than C++ needs.
        let clear = match op {
            BinaryOp::Or => BinaryOp::And.precedence() + 1,
            BinaryOp::BitAnd | BinaryOp::BitXor | BinaryOp::BitOr => u8::MAX,
            BinaryOp::ShiftLeft | BinaryOp::ShiftRight => u8::MAX,
            BinaryOp::Equal | BinaryOp::NotEqual => BinaryOp::Less.precedence() + 1,
            _ => precedence + 1,
        };
        let continues = self.level(left) == Level::Binary(precedence);
        self.expr(left, Level::Binary(if continues { precedence } else { clear }));
        self.out.push(' ');
        self.put(op.symbol());
        self.out.push(' ');
        self.expr(right, Level::Binary(clear));
    }

    fn field(&mut self, base: ExprId, number: u32) {
        self.expr(base, Level::Postfix);
        self.out.push('.');
        if let Some(definition) = self.module.types.as_struct(self.module[base].ty) {
            self.name(definition.fields[number as usize].name);
        }
    }

    fn swizzle(&mut self, base: ExprId, selection: Swizzle) {
        self.expr(base, Level::Postfix);
        self.out.push('.');
        let letters = if selection.is_color { b"rgba" } else { b"xyzw" };
        for &at in selection.components() {
            self.out.push(letters[usize::from(at & 3)].into());
        }
    }

    fn operands(&mut self, operands: &[ExprId]) {
        for (position, &operand) in operands.iter().enumerate() {
            self.separate(position);
            self.expr(operand, Level::Assignment);
        }
    }

    fn arguments(&mut self, arguments: &[ExprId]) {
        self.open('(');
        self.operands(arguments);
        self.close(')');
    }

    fn intrinsic(&mut self, form: Form, ty: TypeId, operands: &[ExprId]) {
        match form {
            Form::Function(name) | Form::Value(name) => {
                self.put("metal::");
                self.put(name);
                if matches!(form, Form::Function(_)) {
                    self.arguments(operands);
                }
            }
            Form::Method(name) | Form::Member(name) => {
                self.expr(operands[0], Level::Postfix);
                self.out.push('.');
                self.put(name);
                if matches!(form, Form::Method(_)) {
                    self.arguments(&operands[1..]);
                }
            }
            Form::BitCast => {
                self.put("as_type<");
                self.ty(ty);
                self.put(">");
                self.arguments(operands);
            }
            Form::AddressOf => self.prefix("&", operands[0]),
            Form::Dereference => self.prefix("*", operands[0]),
            Form::AddressAs => {
                self.put("reinterpret_cast<");
                self.ty(ty);
                self.put(">");
                self.open('(');
                self.prefix("&", operands[0]);
                self.close(')');
                if let Some(&offset) = operands.get(1) {
                    self.put(" + ");
                    self.expr(offset, Level::Prefix);
                }
            }
            Form::Support(function) => {
                self.use_support(function);
                self.put(support::definition(function).name);
                self.arguments(operands);
            }
        }
    }
}
