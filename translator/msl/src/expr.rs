//! Expressions, parenthesized by C++'s precedence.
//!
//! A node prints what stands before its first operand, and leaves a note of the [`Rest`]. So a tall
//! expression takes no more of the thread's stack than a short one.

use bevel_ast::{
    AddressSpace, BinaryOp, ExprId, ExprKind, Form, Intrinsic, Module, Storage, Swizzle, Type,
    TypeId, VariableId,
};

use crate::constant::is_negative;
use crate::precedence::{Level, Operator};
use crate::printer::{Mentions, Printer};

/// What is left of an expression, once the operand that is being printed has ended.
#[derive(Clone, Copy)]
#[repr(u64)]
pub enum Rest<'a> {
    Close(u8),
    CloseBraces(TypeId),
    Text(&'static str),
    Binary(&'static Operator, ExprId),
    Assign(Option<BinaryOp>, ExprId),
    Arms(ExprId, ExprId),
    LastArm(ExprId),
    Index(ExprId),
    Field(TypeId, u32),
    Swizzle(Swizzle),
    /// Further operands, each after a comma.
    Listed(&'a [ExprId]),
    /// The same, and then a closing parenthesis.
    Arguments(&'a [ExprId]),
    Method(Intrinsic, &'a [ExprId]),
    Offset(ExprId),
}

/// The operand to print next, and the least level that it may have without parentheses.
pub type Next = Option<(ExprId, Level)>;

fn is_outside_thread(module: &Module, variable: VariableId) -> bool {
    match module[variable].storage {
        Storage::Member(holder) => is_outside_thread(module, holder),
        Storage::Reference(space) => space != AddressSpace::Thread,
        storage => matches!(storage, Storage::GlobalConstant(_)),
    }
}

impl<'a> Printer<'a> {
    /// Prints `root`, in parentheses if it binds less tightly than `least`.
    pub fn expr(&mut self, root: ExprId, least: Level) {
        self.finish(Some((root, least)));
    }

    /// A value after `T name = `, where an aggregate need not name its type again.
    pub fn initializer(&mut self, id: ExprId) {
        let (module, ty) = (self.module, self.module[id].ty);
        let first = match module[id].kind {
            ExprKind::Constant(value) => {
                return self.constant_initializer(ty, module.constant(value, ty));
            }
            ExprKind::Construct(operands) if self.is_aggregate(ty) || operands.is_empty() => {
                self.construction(ty, &module[operands])
            }
            _ => Some((id, Level::ASSIGNMENT)),
        };
        self.finish(first);
    }

    fn finish(&mut self, mut next: Next) {
        let module = self.module;
        loop {
            while let Some((id, least)) = next {
                next = self.start(module, id, least);
            }
            let Some(rest) = self.pending.pop() else { return };
            next = self.resume(rest);
        }
    }

    /// Prints what stands before the first operand.
    #[inline(always)]
    fn start(&mut self, module: &'a Module, id: ExprId, least: Level) -> Next {
        let expr = &module[id];
        match expr.kind {
            ExprKind::Constant(value) => {
                self.constant(expr.ty, module.constant(value, expr.ty));
                None
            }
            ExprKind::Variable(variable) => {
                let spelling = self.used.variables[variable.index()].spelling;
                if !spelling.is_some_and(|earlier| self.out.repeats(earlier)) {
                    self.variable(variable);
                }
                None
            }
            ExprKind::Step(op, operand) if op.is_postfix() => {
                self.before(operand, Level::POSTFIX, Rest::Text(op.symbol()))
            }
            ExprKind::Step(op, operand) => self.prefix(op.symbol(), operand, least),
            ExprKind::Unary(op, operand) => self.prefix(op.symbol(), operand, least),
            ExprKind::Binary(op, left, right) => {
                let operator = Operator::of(op);
                self.parenthesize(operator.level < least);
                let stands_apart = operator.is_cautious && !self.continues_chain(left, operator);
                let least = if stands_apart { operator.operands } else { operator.level };
                self.before(left, least, Rest::Binary(operator, right))
            }
            ExprKind::Assign(op, target, value) => {
                self.parenthesize(Level::ASSIGNMENT < least);
                self.before(target, Level::PREFIX, Rest::Assign(op, value))
            }
            ExprKind::Conditional(condition, then, otherwise) => {
                self.parenthesize(Level::ASSIGNMENT < least);
                self.before(condition, Level::ANY_BINARY, Rest::Arms(then, otherwise))
            }
            ExprKind::Index(base, index) => self.before(base, Level::POSTFIX, Rest::Index(index)),
            ExprKind::Field(base, number) => {
                self.before(base, Level::POSTFIX, Rest::Field(module[base].ty, number))
            }
            ExprKind::Swizzle(base, selection) => {
                self.before(base, Level::POSTFIX, Rest::Swizzle(selection))
            }
            ExprKind::Sequence(operands) => {
                self.parenthesize(Level::COMMA < least);
                self.listed(&module[operands])
            }
            ExprKind::Construct(operands) => {
                self.ty(expr.ty);
                self.construction(expr.ty, &module[operands])
            }
            ExprKind::Call(function, arguments) => {
                self.name(&module[function].name);
                self.arguments(&module[arguments])
            }
            ExprKind::Metal(callee, operands) => {
                self.intrinsic(callee, expr.ty, &module[operands], least)
            }
            ExprKind::Builtin(..) | ExprKind::Length(_) | ExprKind::Bind(..) => {
                self.unlowered("an expression");
                self.is_draft.then(|| self.start_draft(expr.kind))?
            }
        }
    }

    /// Prints what stands before the next operand, or after the last.
    #[inline(always)]
    fn resume(&mut self, rest: Rest<'a>) -> Next {
        match rest {
            Rest::Close(bracket) => self.close(bracket),
            Rest::CloseBraces(ty) => self.close_braces(ty),
            Rest::Text(text) => self.word(text),
            Rest::Binary(operator, right) => {
                self.out.short(&operator.text);
                return Some((right, operator.operands));
            }
            Rest::Assign(op, value) => {
                match op {
                    None => self.put(" = "),
                    Some(op) => {
                        self.out.short(&Operator::of(op).text);
                        self.out.pop();
                        self.put("= ");
                    }
                }
                return Some((value, Level::ASSIGNMENT));
            }
            Rest::Arms(then, otherwise) => {
                self.leave(Rest::LastArm(otherwise));
                return self.arm(" ? ", then, Level::ANY_BINARY);
            }
            Rest::LastArm(id) => {
                let is_chain = matches!(self.module[id].kind, ExprKind::Conditional(..));
                let least = if is_chain { Level::ASSIGNMENT } else { Level::ANY_BINARY };
                return self.arm(" : ", id, least);
            }
            Rest::Index(index) => return self.bracket([b'[', b']'], index),
            Rest::Field(ty, number) => {
                self.out.push(b'.');
                self.name(&self.module.types.as_struct(ty)?.fields[number as usize].name);
            }
            Rest::Swizzle(selection) => self.swizzle(selection),
            Rest::Listed([]) => {}
            Rest::Listed(operands) => {
                self.put(", ");
                return self.listed(operands);
            }
            Rest::Arguments([]) => self.close(b')'),
            Rest::Arguments(&[argument, ref others @ ..]) => {
                self.put(", ");
                return self.before(argument, Level::ASSIGNMENT, Rest::Arguments(others));
            }
            Rest::Method(callee, arguments) => {
                self.out.push(b'.');
                self.word(callee.row().spelling);
                return (callee.row().form == Form::Method).then(|| self.arguments(arguments))?;
            }
            Rest::Offset(offset) => {
                self.word(" + ");
                return Some((offset, Level::PREFIX));
            }
        }
        None
    }

    /// Prints the operand next, and then the rest.
    #[inline(always)]
    pub fn before(&mut self, operand: ExprId, least: Level, rest: Rest<'a>) -> Next {
        self.pending.push(rest);
        Some((operand, least))
    }

    #[inline(never)]
    fn leave(&mut self, rest: Rest<'a>) {
        self.pending.push(rest);
    }

    #[inline(always)]
    fn parenthesize(&mut self, is_needed: bool) {
        if is_needed {
            self.enclose([b'(', b')']);
        }
    }

    #[inline(never)]
    fn enclose(&mut self, [opening, closing]: [u8; 2]) {
        self.open(opening);
        self.pending.push(Rest::Close(closing));
    }

    /// A comma in the operand gets parentheses of its own, or it would start another argument.
    fn bracket(&mut self, pair: [u8; 2], operand: ExprId) -> Next {
        self.enclose(pair);
        Some((operand, Level::ASSIGNMENT))
    }

    fn continues_chain(&self, left: ExprId, operator: &Operator) -> bool {
        matches!(self.module[left].kind, ExprKind::Binary(op, ..) if Operator::of(op).level == operator.level)
    }

    #[inline(never)]
    fn variable(&mut self, id: VariableId) {
        let (module, start) = (self.module, self.out.len());
        if let Storage::Member(holder) = module[id].storage {
            self.name(&module[holder].name);
            self.out.push(b'.');
        }
        self.name(&module[id].name);
        self.used.variables[id.index()] =
            Mentions { is_used: true, spelling: self.out.since(start) };
    }

    /// Whether a value of the type is written as a list in braces.
    #[inline]
    fn is_aggregate(&self, ty: TypeId) -> bool {
        ty.numeric().is_none() && !matches!(self.module.types.get(ty), Type::Metal(_))
    }

    fn construction(&mut self, ty: TypeId, operands: &'a [ExprId]) -> Next {
        if operands.is_empty() {
            self.put(if ty == TypeId::VOID { "()" } else { "{}" });
            None
        } else if self.is_aggregate(ty) {
            self.open_braces(ty);
            self.leave(Rest::CloseBraces(ty));
            self.listed(operands)
        } else {
            self.arguments(operands)
        }
    }

    /// The arms of `?:` must share an address space, so an object outside the thread is copied.
    #[inline(never)]
    fn arm(&mut self, before: &str, id: ExprId, least: Level) -> Next {
        self.put(before);
        let (module, ty) = (self.module, self.module[id].ty);
        if ty.is_scalar() || ty.is_vector() {
            return Some((id, least));
        }
        let within = |&id: &ExprId| match module[id].kind {
            ExprKind::Sequence(operands) => module[operands].last().copied(),
            kind => kind.selected_from(),
        };
        let root = std::iter::successors(Some(id), within).last();
        let is_outside = match root.map(|root| module[root].kind) {
            Some(ExprKind::Variable(root)) => is_outside_thread(module, root),
            kind => matches!(kind, Some(ExprKind::Metal(Intrinsic::Dereference, _))),
        };
        if !is_outside {
            return Some((id, least));
        }
        self.ty(ty);
        self.bracket([b'(', b')'], id)
    }

    #[inline(never)]
    fn prefix(&mut self, symbol: &str, operand: ExprId, least: Level) -> Next {
        self.parenthesize(Level::PREFIX < least);
        self.put(symbol);
        // Two signs in a row would read as `--` or `++`.
        let ty = self.module[operand].ty;
        self.parenthesize(match (self.module[operand].kind, ty.scalar()) {
            (ExprKind::Constant(value), Some(scalar)) => {
                ty.is_scalar() && is_negative(scalar, self.module.constant(value, ty)[0])
            }
            _ => false,
        });
        Some((operand, Level::POSTFIX))
    }

    #[inline]
    fn swizzle(&mut self, selection: Swizzle) {
        let letters = if selection.is_color { b"rgba" } else { b"xyzw" };
        let components = selection.components();
        let add = |text: u64, &at: &u8| text << 8 | u64::from(letters[usize::from(at & 3)]);
        let text = components.iter().rfold(0, add) << 8 | u64::from(b'.');
        self.out.start_of(text.to_le_bytes(), 1 + components.len());
    }

    fn listed(&mut self, operands: &'a [ExprId]) -> Next {
        let (&first, others) = operands.split_first()?;
        self.leave(Rest::Listed(others));
        Some((first, Level::ASSIGNMENT))
    }

    #[inline]
    pub fn arguments(&mut self, arguments: &'a [ExprId]) -> Next {
        self.open(b'(');
        self.pending.push(Rest::Arguments(arguments.get(1..).unwrap_or_default()));
        arguments.first().map(|&first| (first, Level::ASSIGNMENT))
    }

    fn intrinsic(
        &mut self,
        callee: Intrinsic,
        ty: TypeId,
        operands: &'a [ExprId],
        least: Level,
    ) -> Next {
        let row = callee.row();
        match row.form {
            Form::Function | Form::Value => {
                self.put("metal::");
                self.put(row.spelling);
                (row.form == Form::Function).then(|| self.arguments(operands))?
            }
            Form::Keyword | Form::Support => {
                if row.form == Form::Support && !self.used.support.contains(&callee) {
                    self.used.support.push(callee);
                }
                self.word(row.spelling);
                self.arguments(operands)
            }
            Form::Method | Form::Member => {
                self.leave(Rest::Method(callee, &operands[1..]));
                Some((operands[0], Level::POSTFIX))
            }
            Form::Prefix => self.prefix(row.spelling, operands[0], least),
            Form::BitCast => {
                self.cast(row.spelling, ty);
                self.arguments(operands)
            }
            Form::AddressAs => {
                if let Some(&offset) = operands.get(1) {
                    self.parenthesize(Operator::of(BinaryOp::Add).level < least);
                    self.leave(Rest::Offset(offset));
                }
                self.cast(row.spelling, ty);
                self.enclose([b'(', b')']);
                self.prefix("&", operands[0], Level::COMMA)
            }
        }
    }

    #[inline(never)]
    fn cast(&mut self, spelling: &str, ty: TypeId) {
        self.put(spelling);
        self.put("<");
        self.ty(ty);
        self.put(">");
    }
}
