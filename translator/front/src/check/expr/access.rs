//! What may be written, and what may be read.

use bevel_ast::{
    Code, Diagnostic, Direction, ExprId, ExprKind, Features, Memory, Span, Storage, StructKind,
    Swizzle, VariableId,
};
use bevel_builtins::{Stage, Version, built};

use super::Builder;

impl Builder<'_> {
    /// Checks that the value of `expr` may be read.
    #[inline]
    pub(crate) fn read(&mut self, expr: ExprId) {
        if self.may_be_write_only(self.module[expr].features) {
            self.forbid(Memory::WRITEONLY, expr);
        }
    }

    #[inline]
    pub(super) fn may_be_write_only(&self, features: Features) -> bool {
        features.contains(Features::BUFFER) || self.pixel_local.has_write_only_block
    }

    /// Checks that `target` is an l-value, and records the write.
    pub(super) fn write(&mut self, target: ExprId) -> bool {
        let span = self.module[target].span;
        let mut part = target;
        let variable = loop {
            part = match self.module[part].kind {
                ExprKind::Variable(variable) => break variable,
                ExprKind::Swizzle(_, swizzle) if repeats(swizzle) => {
                    let message = "cannot write to a swizzle that repeats a component";
                    self.error(Code::NotAssignable, self.module[part].span, message);
                    return false;
                }
                ExprKind::Index(base, _)
                | ExprKind::Field(base, _)
                | ExprKind::Swizzle(base, _) => base,
                kind => {
                    self.report_not_a_variable(kind, span);
                    return false;
                }
            };
        };
        let storage = self.module[variable].storage;
        if storage == Storage::Input || !storage.is_mutable() {
            self.report_immutable(variable, span);
            return false;
        }
        self.note_write(variable, span);
        match storage {
            Storage::Buffer => self.forbid(Memory::READONLY, target),
            Storage::Global if self.module.modes.has_pixel_local_storage => {
                self.forbid(Memory::READONLY, target)
            }
            Storage::Output if built::STAGES && self.stage == Stage::TessControl => {
                self.check_own_vertex(variable, target)
            }
            _ => true,
        }
    }

    /// The memory qualifiers of a variable and of the members on the way to `expr`.
    pub(super) fn memory_of(&self, mut expr: ExprId) -> Memory {
        let mut memory = Memory::empty();
        loop {
            expr = match self.module[expr].kind {
                ExprKind::Variable(id) => return memory | self.module[id].qualifiers.memory,
                ExprKind::Field(base, index) => {
                    if let Some(owner) = self.module.types.as_struct(self.module[base].ty) {
                        memory |= owner.fields[index as usize].qualifiers.memory;
                    }
                    base
                }
                ExprKind::Index(base, _) | ExprKind::Swizzle(base, _) => base,
                _ => return Memory::empty(),
            };
        }
    }

    /// Whether `expr` is free of `qualifier`, `READONLY` or `WRITEONLY`. If not, it reports that.
    #[inline(never)]
    pub(super) fn forbid(&mut self, qualifier: Memory, expr: ExprId) -> bool {
        if !self.memory_of(expr).contains(qualifier) {
            return true;
        }
        let is_pixel_local = self
            .module
            .root_variable(expr)
            .is_some_and(|id| self.module[id].storage == Storage::Global);
        let message = match qualifier {
            Memory::READONLY if is_pixel_local => "cannot write to a `__pixel_local_inEXT` block",
            _ if is_pixel_local => "cannot read a `__pixel_local_outEXT` block",
            Memory::READONLY => "cannot write to memory that is declared `readonly`",
            _ => "cannot read memory that is declared `writeonly`",
        };
        self.error(Code::MemoryAccess, self.module[expr].span, message);
        false
    }

    #[cold]
    fn report_not_a_variable(&mut self, kind: ExprKind, span: Span) {
        let what = match kind {
            ExprKind::Constant(_) => "a constant",
            ExprKind::Call(..) | ExprKind::Builtin(..) => "the result of a call",
            ExprKind::Construct(_) => "the result of a constructor",
            _ => "the result of an operator",
        };
        let error = Diagnostic::error(Code::NotAssignable, span, format!("cannot write to {what}"));
        self.report(error.with_help("only a variable, or a part of one, can be written"));
    }

    #[cold]
    fn report_immutable(&mut self, id: VariableId, span: Span) {
        let variable = &self.module[id];
        let what = match (variable.storage, self.version, self.stage) {
            _ if variable.builtin.is_some() => "a built-in input",
            (Storage::Uniform, ..) => "a uniform",
            (Storage::Input, Version::Es100, Stage::Vertex) => "an attribute",
            (Storage::Input, Version::Es100, _) => "a varying of the fragment shader",
            (Storage::Input, ..) => "an input",
            (Storage::Parameter(Direction::ConstIn), ..) => "a `const` parameter",
            _ => "a constant",
        };
        let name = variable.name.source.map_or(variable.name.prefix(), |symbol| self.text(symbol));
        let definition = self.module.types.as_struct(variable.ty);
        let message = match definition.map(|definition| definition.kind) {
            Some(StructKind::Block { .. }) => format!("cannot write to `{name}`, {what} block"),
            _ => format!("cannot write to `{name}`, which is {what}"),
        };
        let mut error = Diagnostic::error(Code::NotAssignable, span, message);
        if variable.builtin.is_none() && variable.span != Span::NONE {
            error = error.with_label(variable.span, "declared here");
        }
        self.report(error.with_help("copy it into a local variable, and change that"));
    }
}

fn repeats(swizzle: Swizzle) -> bool {
    let seen = swizzle.components().iter().fold(0u8, |seen, component| seen | 1 << component);
    seen.count_ones() as usize != swizzle.components().len()
}
