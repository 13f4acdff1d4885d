//! The built-in block `gl_PerVertex`: as a shader's plain outputs, and as `gl_in` and `gl_out`.

use bevel_ast::{
    Code, Diagnostic, ExprId, Field, Length, Name, Span, Storage, Struct, StructId, StructKind,
    TypeId, Usage, Variable, VariableId, is_arrayed,
};
use bevel_builtins::{
    Availability, BuiltinVariable, Precision, Predefined, PredefinedKind, Stage, VariableType,
    built,
};

use super::qualifiers::Parts;
use super::{Builder, Declarator, Declared, Entity, Identifier, Member};

pub(super) const BLOCK_NAME: &str = "gl_PerVertex";

const MEMBER_PARTS: Parts = Parts::STORAGE
    .union(Parts::PRECISION)
    .union(Parts::INVARIANT)
    .union(Parts::PRECISE)
    .union(Parts::INTERPOLATION);

impl Builder<'_> {
    /// `out gl_PerVertex { ... };`, or the same for `gl_in[]` or `gl_out[]`.
    pub(super) fn redeclare_per_vertex(
        &mut self,
        (declared, storage): (&Declared, Storage),
        name: Identifier,
        members: &[Member],
        instance: Option<Declarator<'_>>,
    ) {
        self.allow(declared, Parts::STORAGE, "`gl_PerVertex`");
        for member in members {
            self.allow(&member.declared.qualifiers, MEMBER_PARTS, "a member of `gl_PerVertex`");
        }
        let problem = if is_arrayed(self.stage, storage, false) {
            self.redeclare_vertices(storage, members, instance)
        } else if storage != Storage::Output || self.stage == Stage::Fragment {
            Some("only as an `in` or `out` block of the stages before the fragment shader".into())
        } else if instance.is_some() {
            Some("here only with no instance name".into())
        } else {
            self.redeclare_outputs(name.span, members).map(String::from)
        };
        if let Some(problem) = problem {
            let message = format!("`gl_PerVertex` can be declared {problem}");
            self.error(Code::InvalidRedeclaration, name.span, message);
        }
    }

    fn redeclare_outputs(&mut self, span: Span, members: &[Member]) -> Option<&'static str> {
        if self.predefined.per_vertex.replace(span).is_some() {
            return Some("only once");
        } else if self.module.globals.iter().any(|&id| self.is_per_vertex(id)) {
            return Some("only before any of its members is named");
        }
        for member in members {
            let id = self.redeclare(&member.declared, member.name, member.ty);
            if !id.is_some_and(|id| self.is_per_vertex(id)) {
                self.not_a_member(member.name);
            }
        }
        None
    }

    #[cold]
    fn not_a_member(&mut self, name: Identifier) {
        let message = format!("`gl_PerVertex` has no member `{}`", self.text(name.symbol));
        self.error(Code::InvalidRedeclaration, name.span, message);
    }

    fn is_per_vertex(&self, id: VariableId) -> bool {
        self.module[id].builtin.is_some_and(BuiltinVariable::is_per_vertex)
            && self.module[id].storage == Storage::Output
    }

    /// Refuses the first use of an output that the shader's `gl_PerVertex` leaves out.
    pub(super) fn check_in_per_vertex(&mut self, id: VariableId, name: Identifier) {
        if let Some(block) = self.predefined.per_vertex
            && self.is_per_vertex(id)
        {
            let error = self.left_out(name, block);
            self.report(error);
        }
    }

    fn left_out(&self, name: Identifier, block: Span) -> Diagnostic {
        let message =
            format!("`{}` is not in this shader's `gl_PerVertex`", self.text(name.symbol));
        Diagnostic::error(Code::UndeclaredName, name.span, message).with_label(block, "add it here")
    }

    fn redeclare_vertices(
        &mut self,
        storage: Storage,
        members: &[Member],
        instance: Option<Declarator<'_>>,
    ) -> Option<String> {
        let (builtin, text) = match storage {
            Storage::Input => (BuiltinVariable::InputVertices, "gl_in"),
            _ => (BuiltinVariable::OutputVertices, "gl_out"),
        };
        let Some(Declarator { name, sizes }) =
            instance.filter(|it| self.text(it.name.symbol) == text && it.sizes.len() == 1)
        else {
            return Some(format!("here only with the instance `{text}[]`"));
        };
        if let Some(id) = self.module.builtin(builtin) {
            let is_again = self.module[id].usage.contains(Usage::REDECLARED);
            return Some(if is_again {
                "only once".into()
            } else {
                format!("only before `{text}` is used")
            });
        }
        let mut fields: Vec<Field> = Vec::new();
        for member in members {
            let Some(field) = self.redeclared_member(member) else { continue };
            match fields.iter().find(|earlier| earlier.name == field.name) {
                Some(earlier) => self.redeclared(member.name, earlier.span),
                None => fields.push(field),
            }
        }
        let is_whole = fields.len() == members.len() && !members.is_empty();
        let block =
            if is_whole { self.vertex_block(storage, fields, name.span) } else { TypeId::ERROR };
        let ty = self.with_sizes(block, sizes);
        let (ty, length) = self.module.types.as_array(ty).unwrap_or((ty, Length::Unsized));
        let mut variable = Variable {
            builtin: Some(builtin),
            usage: Usage::REDECLARED,
            span: name.span,
            ..Variable::new(Name::generated(text), ty, storage)
        };
        self.join_vertex_array(&mut variable, length);
        let id = self.module.variables.add(variable);
        self.module.globals.push(id);
        self.scopes.bind_global(name.symbol, Entity::Variable(id), name.span);
        members.is_empty().then(|| "only with at least one member".into())
    }

    fn redeclared_member(&mut self, member: &Member) -> Option<Field> {
        let Some(found) = self.find_member(member.name) else {
            self.not_a_member(member.name);
            return None;
        };
        let mut field = found?;
        let types = &self.module.types;
        field.ty = match (types.as_array(field.ty), types.as_array(member.ty)) {
            _ if member.ty == field.ty => field.ty,
            (Some(_), Some((TypeId::FLOAT, Length::Unsized))) => field.ty,
            (Some((_, Length::Fixed(most))), Some((TypeId::FLOAT, Length::Fixed(length))))
                if length <= most =>
            {
                member.ty
            }
            _ if member.ty == TypeId::ERROR => return None,
            _ => {
                let (name, ty) = (field.name.prefix(), self.describe(field.ty));
                let message = format!("`{name}` cannot be declared with this type: it is `{ty}`");
                self.error(Code::InvalidRedeclaration, member.name.span, message);
                return None;
            }
        };
        let written = &member.declared.qualifiers;
        if written.precision != Precision::None {
            field.precision = written.precision;
        }
        Some(Field { qualifiers: written.qualifiers, span: member.name.span, ..field })
    }

    /// `None` if `gl_in` never has the member, and `Some(None)` after reporting that it lacks it here.
    fn find_member(&mut self, name: Identifier) -> Option<Option<Field>> {
        self.reach(name.span);
        let text = self.text(name.symbol);
        let row = Predefined::vertex_members(self.stage).find(|row| row.name == text)?;
        if !self.is_available(&format!("`{text}`"), name.span, row.availability) {
            return Some(None);
        }
        let field = self.vertex_member(row);
        if field.is_none() {
            let message = format!("`{text}` cannot be used, because its limit is 0");
            self.error(Code::Unavailable, name.span, message);
        }
        Some(field)
    }

    /// An array of distances has its greatest size.
    fn vertex_member(&mut self, row: &Predefined) -> Option<Field> {
        let ty = match row.kind {
            PredefinedKind::Variable { ty: VariableType::Numeric(numeric), .. } => {
                TypeId::of(numeric)
            }
            PredefinedKind::Variable { ty: VariableType::Array(element, size), .. } => {
                let length = Some(size.length(self.limits)).filter(|&length| length > 0)?;
                self.module.types.array(TypeId::of(element), Length::Fixed(length))
            }
            _ => return None,
        };
        Some(Field { precision: row.precision, ..Field::new(Name::generated(row.name), ty) })
    }

    /// The type of an element of `gl_in` or `gl_out` that is not declared again. It has the
    /// position, and the other members that the shader both enables and names.
    pub(super) fn implicit_vertex_block(&mut self, storage: Storage) -> TypeId {
        let (dialect, names) = (self.dialect(), self.names);
        let is_enabled = |needs: Availability| {
            needs.allows(dialect) || self.is_lenient() && self.is_forgivable(needs)
        };
        let rows: Vec<_> = Predefined::vertex_members(self.stage)
            .filter(|row| {
                row.name == "gl_Position"
                    || is_enabled(row.availability) && names.get(row.name).is_some()
            })
            .collect();
        let fields = rows.into_iter().filter_map(|row| self.vertex_member(row)).collect();
        self.vertex_block(storage, fields, Span::NONE)
    }

    fn vertex_block(&mut self, storage: Storage, fields: Vec<Field>, span: Span) -> TypeId {
        let name = Name::generated(BLOCK_NAME).numbered(u32::from(storage == Storage::Output));
        let kind = StructKind::Block { has_instance_name: true };
        self.module.types.add_struct(Struct { name, kind, fields, span })
    }

    /// The index of a member of `gl_in[i]` or `gl_out[i]`, or what stands for the error.
    /// `None` for another struct, and for a name that is never a member.
    pub(super) fn vertex_member_index(
        &mut self,
        block: StructId,
        name: Identifier,
    ) -> Option<Result<usize, ExprId>> {
        let Struct { name: block_name, span, .. } = self.module.types[block];
        if !built::STAGES || block_name.prefix() != BLOCK_NAME {
            return None;
        }
        let Some(wanted) = self.find_member(name)? else {
            return Some(Err(self.invalid(name.span)));
        };
        let fields = &self.module.types[block].fields;
        let index = fields.iter().position(|field| field.name == wanted.name);
        Some(index.ok_or_else(|| self.reject(self.left_out(name, span))))
    }
}
