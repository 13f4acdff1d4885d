//! The inputs and outputs that have an element for each vertex of a patch or primitive.

use bevel_ast::{
    Code, Diagnostic, ExprId, ExprKind, Length, Module, Name, NameKind, Span, Storage, StructKind,
    Type, TypeId, Variable, VariableId, is_arrayed,
};
use bevel_builtins::{BuiltinVariable, Limit, Stage};
use hashbrown::HashSet;

use super::{Builder, Declared};
use crate::token::Qualifier;

impl Builder<'_> {
    /// The type of a declaration for one vertex, and the written length if it must be such an array.
    #[inline]
    pub(super) fn split_vertex_array(
        &mut self,
        declared: &Declared,
        ty: TypeId,
        span: Span,
    ) -> (TypeId, Option<Length>) {
        let storage = match declared.storage {
            Some(Qualifier::In) => Storage::Input,
            Some(Qualifier::Out) => Storage::Output,
            _ => return (ty, None),
        };
        if !is_arrayed(self.stage, storage, declared.qualifiers.patch) || self.scopes.depth() > 0 {
            return (ty, None);
        }
        match self.module.types.as_array(ty) {
            Some((element, length)) => (element, Some(length)),
            None => (self.not_arrayed(storage, ty, span), None),
        }
    }

    #[cold]
    fn not_arrayed(&mut self, storage: Storage, ty: TypeId, span: Span) -> TypeId {
        if ty != TypeId::ERROR {
            let message = format!("{} must be an array", self.varying_noun(storage));
            let mut error = Diagnostic::error(Code::InvalidType, span, message)
                .with_help("it has an element for each vertex: write `[]` after its name");
            if self.can_be_patch(storage) {
                error = error.with_help("or write `patch`, for one value in the whole patch");
            }
            self.report(error);
        }
        TypeId::ERROR
    }

    pub(super) fn can_be_patch(&self, storage: Storage) -> bool {
        matches!(
            (self.stage, storage),
            (Stage::TessControl, Storage::Output) | (Stage::TessEvaluation, Storage::Input)
        )
    }

    /// The length of the arrays of this storage, once it is known.
    pub(super) fn vertex_count(&self, storage: Storage) -> Option<u32> {
        let modes = &self.module.modes;
        match (self.stage, storage) {
            (Stage::TessControl, Storage::Output) => modes.output_vertices,
            (Stage::TessControl | Stage::TessEvaluation, Storage::Input) => {
                Some(self.limit(Limit::MaxPatchVertices).max(1))
            }
            (Stage::Geometry, Storage::Input) => modes.geometry.input.map(|it| it.vertices()),
            _ => None,
        }
    }

    /// Makes an array of a variable that has the type of one vertex. Until a layout gives the
    /// length, it keeps the written one.
    pub(super) fn join_vertex_array(&mut self, variable: &mut Variable, written: Length) {
        let length = self.vertex_count(variable.storage).map_or(written, Length::Fixed);
        if let Some(error) = self.wrong_length(variable, written) {
            self.report(error);
        }
        if variable.ty != TypeId::ERROR {
            variable.ty = self.module.types.array(variable.ty, length);
            self.fits(variable.ty, variable.span);
        }
    }

    fn wrong_length(&self, variable: &Variable, written: Length) -> Option<Diagnostic> {
        let Length::Fixed(written) = written else { return None };
        let count = self.vertex_count(variable.storage).filter(|&count| count != written)?;
        let source = match (self.module.modes.geometry.input, variable.storage) {
            (Some(primitive), _) => format!("`layout({}) in` gives", primitive.name()),
            (None, Storage::Input) => "`gl_MaxPatchVertices` is".into(),
            (None, _) => "the layout's `vertices` is".into(),
        };
        let message = format!("this array of vertices has size {written}, but {source} {count}");
        let error = Diagnostic::error(Code::InvalidArraySize, variable.span, message);
        Some(error.with_help("leave the size out, as in `[]`"))
    }

    fn is_vertex_array(&self, id: VariableId) -> bool {
        self.module.is_vertex_array(&self.module[id])
    }

    /// Gives the arrays so far, and their uses, the length that the layout at `layout` declares.
    pub(super) fn size_earlier_arrays(&mut self, storage: Storage, layout: Span) {
        let Some(count) = self.vertex_count(storage) else { return };
        for id in self.module.globals.clone() {
            if self.module[id].storage == storage
                && self.is_vertex_array(id)
                && let Some((element, written)) = self.module.types.as_array(self.module[id].ty)
            {
                if let Some(error) = self.wrong_length(&self.module[id], written) {
                    self.report(error.with_label(layout, "the layout is declared here"));
                }
                self.module[id].ty = self.module.types.array(element, Length::Fixed(count));
                self.fits(self.module[id].ty, self.module[id].span);
            }
        }
        for id in self.module.exprs.ids() {
            let sized = |expr: ExprId| match self.module[expr].kind {
                ExprKind::Variable(id) if self.is_vertex_array(id) => {
                    (self.module[id].storage == storage).then_some(self.module[id].ty)
                }
                _ => None,
            };
            if let Some(ty) = sized(id) {
                self.module.exprs[id].ty = ty;
            } else if let ExprKind::Index(base, index) = self.module[id].kind
                && sized(base).is_some()
                && let Some(&[position]) = self.module.constant_value(index)
                && position >= count
            {
                let message = format!("index {position} is out of range for {count} vertices");
                let error = Diagnostic::error(Code::IndexOutOfRange, self.span_of(index), message);
                self.report(error.with_label(layout, "the layout is declared here"));
            }
        }
    }

    /// `base.length()`, on an array that has no size.
    pub(super) fn check_length_is_known(&mut self, base: ExprId) {
        if let ExprKind::Variable(id) = self.module[base].kind
            && self.is_vertex_array(id)
        {
            let layout = match self.stage {
                Stage::Geometry => "layout(triangles) in;",
                _ => "layout(vertices = 3) out;",
            };
            let message = "this array has no `.length()` until a layout gives its size";
            let error = Diagnostic::error(Code::InvalidArraySize, self.span_of(base), message);
            self.report(error.with_help(format!("put a declaration such as `{layout}` first")));
        }
    }

    /// An invocation of a control shader writes only its own vertex of `output`.
    #[cold]
    pub(super) fn check_own_vertex(&mut self, output: VariableId, target: ExprId) -> bool {
        if !self.is_vertex_array(output) || self.module[output].ty == TypeId::ERROR {
            return true;
        }
        let (mut part, mut vertex) = (target, target);
        loop {
            (part, vertex) = match self.module[part].kind {
                ExprKind::Index(base, index) => (base, index),
                ExprKind::Field(base, _) | ExprKind::Swizzle(base, _) => (base, target),
                _ => break,
            };
        }
        let is_own = self.is_builtin(vertex, BuiltinVariable::InvocationId);
        if !is_own {
            let message = "a per-vertex output can be written only at the index `gl_InvocationID`";
            let error = Diagnostic::error(Code::NotAssignable, self.span_of(vertex), message);
            self.report(error.with_help("a copy of it will not do, but a macro will"));
        }
        is_own
    }

    /// An input block may have the name of an output block, which the output cannot declare twice.
    #[cold]
    pub(super) fn number_input_blocks(&mut self) {
        let module = &mut self.module;
        let block_of = |module: &Module, id: VariableId, storage| {
            let Type::Struct(block) = module.types.get(module.types.innermost(module[id].ty))
            else {
                return None;
            };
            let is_block = module.types[block].kind != StructKind::Plain;
            (is_block && module[id].storage == storage).then_some(block)
        };
        let outputs = module.globals.iter().filter_map(|&id| block_of(module, id, Storage::Output));
        let taken: HashSet<Name> = outputs.map(|block| module.types[block].name).collect();
        for id in module.globals.clone() {
            if let Some(block) = block_of(module, id, Storage::Input)
                && taken.contains(&module.types[block].name)
            {
                module.types[block].name.number = Some(1);
                if module[id].name.kind() == NameKind::VaryingBlock {
                    module[id].name.number = Some(1);
                }
            }
        }
    }
}
