//! Statements.

use bevel_ast::{AddressSpace, ExprId, ExprKind, List, StmtId, StmtKind, Storage, VariableId};

use crate::precedence::Level;
use crate::printer::Printer;

impl Printer<'_> {
    /// Prints `id` in braces, without ending the line.
    pub fn braced(&mut self, id: StmtId) {
        self.open_block();
        self.contents(id);
        self.close_block();
    }

    pub fn open_block(&mut self) {
        self.put("{\n");
        self.indent += 1;
        self.check_depth(self.indent);
    }

    pub fn close_block(&mut self) {
        self.indent -= 1;
        self.start_line();
        self.out.push(b'}');
    }

    /// Prints `id` where there are braces around it already.
    pub fn contents(&mut self, id: StmtId) {
        match self.module[id].kind {
            StmtKind::Block(list) => self.stmts(list),
            _ => self.each(&[id]),
        }
    }

    fn stmts(&mut self, list: List<StmtId>) {
        let module = self.module;
        self.each(&module[list]);
    }

    #[inline(never)]
    fn each(&mut self, statements: &[StmtId]) {
        for &id in statements {
            if !self.out.is_too_long() {
                self.stmt(id);
            }
        }
    }

    #[inline(always)]
    fn stmt(&mut self, id: StmtId) {
        let stmt = &self.module[id];
        match stmt.kind {
            StmtKind::Group(list) => self.stmts(list),
            StmtKind::Expr(_) | StmtKind::Declare(..) => {
                self.mark(stmt.span);
                self.start_line();
                self.simple(&stmt.kind);
                self.put(";\n");
            }
            _ => self.control(id),
        }
    }

    /// A statement that holds others, jumps or is a label.
    #[inline(never)]
    fn control(&mut self, id: StmtId) {
        let stmt = &self.module[id];
        self.mark(stmt.span);
        self.indent -= u32::from(matches!(stmt.kind, StmtKind::Case(_)));
        self.start_line();
        match stmt.kind {
            StmtKind::Expr(_) | StmtKind::Declare(..) | StmtKind::Group(_) => {}
            StmtKind::Block(_) => self.braced(id),
            StmtKind::If { .. } => self.branches(id),
            StmtKind::For { init, condition, step, body } => {
                self.for_loop(init, condition, step, body)
            }
            StmtKind::While { condition, body } => {
                self.headed("while (", condition, ") ");
                self.braced(body);
            }
            StmtKind::DoWhile { body, condition } => {
                self.word("do ");
                self.braced(body);
                self.headed(" while (", condition, ");");
            }
            StmtKind::Switch { selector, body } => self.switch(selector, body),
            StmtKind::Case(label) => {
                match label {
                    Some(label) => {
                        self.word("case ");
                        let value = self.module.constant_value(label).unwrap_or(&[0]);
                        self.constant(self.module[label].ty, value);
                        self.put(":");
                    }
                    None => self.word("default:"),
                }
                self.indent += 1;
            }
            StmtKind::Break => self.word("break;"),
            StmtKind::Continue => self.word("continue;"),
            StmtKind::Return(None) => self.word("return;"),
            StmtKind::Return(Some(value)) => self.headed("return ", value, ";"),
            StmtKind::Discard => self.word("metal::discard_fragment();"),
        }
        self.out.push(b'\n');
    }

    fn headed(&mut self, before: &str, value: ExprId, after: &str) {
        self.put(before);
        self.expr(value, Level::COMMA);
        self.put(after);
    }

    /// An expression or a declaration, without its semicolon.
    #[inline(always)]
    fn simple(&mut self, kind: &StmtKind) {
        match *kind {
            StmtKind::Declare(variable, value) => self.declaration(variable, value),
            StmtKind::Expr(effect) => match self.module[effect].kind {
                ExprKind::Assign(..)
                | ExprKind::Step(..)
                | ExprKind::Call(..)
                | ExprKind::Metal(..) => {
                    self.expr(effect, Level::COMMA);
                }
                // Without the cast, `float(x);` would declare `x`.
                _ => {
                    self.word("(void)");
                    self.expr(effect, Level::PREFIX);
                }
            },
            _ => {}
        }
    }

    #[inline(never)]
    fn declaration(&mut self, id: VariableId, value: Option<ExprId>) {
        let variable = &self.module[id];
        match variable.storage {
            Storage::LocalConstant(_) => self.put("const "),
            Storage::Reference(AddressSpace::Threadgroup) => self.put("threadgroup "),
            _ => {}
        }
        self.ty(variable.ty);
        self.declare(id, variable, None);
        if let Some(value) = value {
            self.put(" = ");
            self.initializer(value);
        }
    }

    fn branches(&mut self, mut id: StmtId) {
        while let StmtKind::If { condition, then, otherwise } = self.module[id].kind {
            self.headed("if (", condition, ") ");
            self.braced(then);
            let Some(next) = otherwise else { return };
            self.put(" else ");
            id = next;
        }
        self.braced(id);
    }

    fn for_loop(
        &mut self,
        init: Option<StmtId>,
        condition: Option<ExprId>,
        step: Option<ExprId>,
        body: StmtId,
    ) {
        let is_long =
            |&id: &StmtId| matches!(self.module[id].kind, StmtKind::Group(all) if !all.is_empty());
        if let Some(statements) = init.filter(is_long) {
            self.open_block();
            self.each(&[statements]);
            self.start_line();
            self.for_loop(None, condition, step, body);
            self.out.push(b'\n');
            return self.close_block();
        }
        self.put("for (");
        if let Some(init) = init {
            self.simple(&self.module[init].kind);
        }
        for part in [condition, step] {
            self.out.push(b';');
            part.into_iter().for_each(|part| self.headed(" ", part, ""));
        }
        self.put(") ");
        self.braced(body);
    }

    fn switch(&mut self, selector: ExprId, body: List<StmtId>) {
        self.headed("switch (", selector, ") ");
        self.open_block();
        self.stmts(body);
        // C++ wants a statement after the last label.
        if self.out.bytes().ends_with(b":\n") {
            self.start_line();
            self.word("break;\n");
        }
        self.close_block();
    }
}
