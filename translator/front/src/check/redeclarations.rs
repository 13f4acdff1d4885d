//! Declarations that say more about something that exists: a built-in, an output, or a default.

use bevel_ast::{Code, Diagnostic, ExprId, Length, Span, Storage, TypeId, Usage, VariableId};
use bevel_builtins::{
    Availability, BuiltinVariable, Extension, Limit, Precision, PredefinedKind, Stage, Version,
    built,
};

use super::blocks::IO_BLOCKS;
use super::qualifiers::Parts;
use super::{Builder, Declared, DeclaredType, Entity, Identifier, Written};
use crate::token::Qualifier;

impl Builder<'_> {
    /// `invariant name`, `precise name`, or a struct's name with qualifiers and no declarator.
    pub(crate) fn requalify(&mut self, written: &[Written], name: Identifier) {
        if self.struct_named(name.symbol).is_some() {
            let (mut ty, specifier) = (DeclaredType::default(), self.named_type(name));
            self.set_type(&mut ty, written, specifier);
            return self.empty_declaration(&ty);
        }
        let declared = self.qualifiers(written);
        if built::VULKAN && declared.parts.contains(Parts::CONSTANT_ID) {
            return self.specialize_predefined(&declared, name);
        }
        let added = Parts::INVARIANT | Parts::PRECISE;
        if !declared.parts.intersects(added) {
            let message = format!("`{}` needs a type before it", self.text(name.symbol));
            return self.error(Code::Syntax, name.span, message);
        }
        self.allow(&declared, added, "a variable that is already declared");
        let Some((id, member)) = self.requalified(name) else { return };
        if declared.qualifiers.invariant {
            self.check_late_invariance(id, name);
        }
        let qualifiers = match (member, self.module.types.get(self.module[id].ty)) {
            (Some(index), bevel_ast::Type::Struct(block)) => {
                &mut self.module.types[block].fields[index as usize].qualifiers
            }
            _ => &mut self.module[id].qualifiers,
        };
        qualifiers.invariant |= declared.qualifiers.invariant;
        qualifiers.precise |= declared.qualifiers.precise;
    }

    /// The variable that a name stands for, and the member of it. This is no static use.
    fn requalified(&mut self, name: Identifier) -> Option<(VariableId, Option<u32>)> {
        let found = match self.scopes.lookup(name.symbol) {
            Some(Entity::Variable(id)) if self.module[id].ty == TypeId::ERROR => return None,
            Some(Entity::Variable(id)) => Some((id, None)),
            Some(Entity::Member(id, index)) => Some((id, Some(index))),
            Some(_) => None,
            None => match self.find_predefined(name) {
                Some(row) => self.add_predefined(row?, name).map(|id| (id, None)),
                None => None,
            },
        };
        if found.is_none() {
            let message = format!("`{}` is not a declared variable", self.text(name.symbol));
            self.error(Code::UndeclaredName, name.span, message);
        }
        found
    }

    fn check_late_invariance(&mut self, id: VariableId, name: Identifier) {
        let variable = &self.module[id];
        let text = self.text(name.symbol);
        let can_vary = match (variable.storage, variable.builtin) {
            (Storage::Output | Storage::InOut, _) => true,
            (
                Storage::Input,
                None | Some(BuiltinVariable::FragCoord | BuiltinVariable::PointCoord),
            ) => self.version == Version::Es100 && self.stage == Stage::Fragment,
            _ => false,
        };
        let error = |message| Diagnostic::error(Code::MisplacedQualifier, name.span, message);
        if self.scopes.depth() > 0 {
            self.report(error("`invariant` cannot be used inside a function".into()));
        } else if !can_vary {
            self.report(error(format!("`{text}` cannot be invariant: it is not an output")));
        } else if variable.usage.contains(Usage::REFERENCED) && !self.spec.is_webgl() {
            self.gles_error(error(format!("`{text}` is made invariant after it is used")));
        }
    }

    /// A declaration of a `gl_` name. False if the name is not one that can be declared again.
    pub(super) fn redeclare_builtin(
        &mut self,
        declared: &DeclaredType,
        name: Identifier,
        ty: TypeId,
        initializer: Option<ExprId>,
    ) -> bool {
        use BuiltinVariable::{ClipDistance, CullDistance, FragCoord, FragDepth, LastFragData};
        let Some(found) = self.find_predefined(name) else { return false };
        let Some(row) = found else { return true };
        let PredefinedKind::Variable { variable: builtin, .. } = row.kind else { return false };
        let (needs, more) = match builtin {
            ClipDistance | CullDistance => (Availability::ALWAYS, Parts::INVARIANT),
            LastFragData | BuiltinVariable::LastFragColor => (Availability::ALWAYS, Parts::empty()),
            FragDepth => (IO_BLOCKS.or_with(&[Extension::ExtConservativeDepth]), Parts::DEPTH),
            FragCoord => (IO_BLOCKS, Parts::empty()),
            _ => return false,
        };
        self.is_available(&format!("declaring `{}` again", row.name), name.span, needs);
        self.allow(&declared.qualifiers, Parts::STORAGE | Parts::PRECISION | more, "this built-in");
        if let Some(value) = initializer {
            self.error(
                Code::InvalidInitializer,
                self.span_of(value),
                "a built-in cannot be initialized",
            );
        }
        // `gl_FragDepth` may be declared many times, if each says the same.
        let is_repeat = builtin == FragDepth
            && self.predefined.redeclared.contains(&builtin)
            && (ty, self.scopes.depth()) == (TypeId::FLOAT, 0)
            && self.module.modes.depth == declared.qualifiers.depth;
        if builtin == FragDepth {
            self.module.modes.depth = declared.qualifiers.depth;
        }
        let id = if is_repeat {
            self.requalified(name).map(|(id, _)| id)
        } else {
            self.redeclare(declared, name, ty)
        };
        if let Some(id) = id {
            self.check_redeclared_storage(id, declared.qualifiers.storage, name.span);
        }
        true
    }

    /// What a variable's redeclaration and a member of `gl_PerVertex` have in common.
    pub(super) fn redeclare(
        &mut self,
        declared: &DeclaredType,
        name: Identifier,
        ty: TypeId,
    ) -> Option<VariableId> {
        let text = self.text(name.symbol);
        let (id, _) = self.requalified(name)?;
        let variable = &self.module[id];
        let builtin = variable.builtin?;
        let problem = if self.scopes.depth() > 0 {
            Some("inside a function".into())
        } else if self.predefined.redeclared.contains(&builtin) {
            Some("twice".into())
        } else if variable.usage.contains(Usage::REFERENCED) {
            Some("after it is used".into())
        } else if !self.retype(id, ty) {
            Some(format!("with this type: it is `{}`", self.describe(self.module[id].ty)))
        } else {
            None
        };
        if let Some(problem) = problem {
            let message = format!("`{text}` cannot be declared {problem}");
            self.error(Code::InvalidRedeclaration, name.span, message);
            return None;
        }
        self.predefined.redeclared.push(builtin);
        let variable = &mut self.module[id];
        variable.usage |= Usage::REDECLARED;
        variable.qualifiers.invariant |= declared.qualifiers.qualifiers.invariant;
        variable.qualifiers.precise |= declared.qualifiers.qualifiers.precise;
        if declared.qualifiers.precision != Precision::None {
            variable.precision = declared.qualifiers.precision;
        }
        Some(id)
    }

    /// Whether the built-in can have this type. An implicitly sized array takes it.
    fn retype(&mut self, id: VariableId, ty: TypeId) -> bool {
        let types = &self.module.types;
        let sizes = &mut self.predefined.implicitly_sized;
        let Some(at) = sizes.iter().position(|size| size.variable == id) else {
            return ty == self.module[id].ty || ty == TypeId::ERROR;
        };
        match types.as_array(ty) {
            Some((TypeId::FLOAT, Length::Unsized)) => true,
            Some((TypeId::FLOAT, Length::Fixed(length)))
                if length <= types.components(self.module[id].ty) =>
            {
                sizes.remove(at);
                self.module[id].ty = ty;
                true
            }
            _ => ty == TypeId::ERROR,
        }
    }

    fn check_redeclared_storage(&mut self, id: VariableId, written: Option<Qualifier>, span: Span) {
        let variable = &self.module[id];
        let wanted = match (variable.storage, self.version) {
            (Storage::Output, Version::Es100) => written.map(|_| Qualifier::Varying),
            (_, Version::Es100) => None,
            _ if variable.builtin == Some(BuiltinVariable::LastFragColor) => {
                written.map(|_| Qualifier::In)
            }
            (Storage::Output, _) => Some(Qualifier::Out),
            _ => Some(Qualifier::In),
        };
        if written != wanted {
            let wanted =
                wanted.map_or("no storage qualifier".into(), |it| format!("`{}`", it.keyword()));
            let message = format!("`{}` must be declared with {wanted}", variable.name.prefix());
            self.error(Code::InvalidRedeclaration, span, message);
        }
    }

    /// Qualifiers with no type, such as `layout(std140) uniform;`.
    pub(crate) fn default_qualifiers(&mut self, declared: &Declared) {
        let layout = match (declared.storage, self.stage) {
            (Some(Qualifier::Uniform | Qualifier::Buffer), _) => {
                Parts::PACKING | Parts::MATRIX_ORDER
            }
            (
                Some(Qualifier::PixelLocal | Qualifier::PixelLocalIn | Qualifier::PixelLocalOut),
                Stage::Fragment,
            ) => Parts::FORMAT,
            (Some(Qualifier::In), Stage::Compute) => Parts::LOCAL_SIZE | Parts::LOCAL_SIZE_ID,
            (Some(Qualifier::In), Stage::Vertex) => Parts::VIEWS,
            (Some(Qualifier::In), Stage::Fragment) => Parts::EARLY_TESTS,
            (Some(Qualifier::Out), Stage::Fragment) => Parts::BLEND,
            (Some(Qualifier::In), Stage::TessEvaluation | Stage::Geometry) => {
                Parts::PRIMITIVE_IN | Parts::POINTS
            }
            (Some(Qualifier::Out), Stage::TessControl | Stage::Geometry) => {
                Parts::PRIMITIVE_OUT | Parts::POINTS
            }
            _ => Parts::empty(),
        };
        if !declared.parts.contains(Parts::LAYOUT) {
            return self.error(Code::Syntax, declared.span, "a type must follow these qualifiers");
        }
        if self.scopes.depth() > 0 {
            return self.error(
                Code::InvalidLayout,
                declared.span,
                "a layout cannot be set inside a function",
            );
        }
        if !self.allow(declared, Parts::STORAGE | Parts::LAYOUT | layout, "this declaration") {
            return;
        }
        match declared.storage {
            Some(Qualifier::Uniform | Qualifier::Buffer) => self.set_block_defaults(declared),
            _ if layout == Parts::FORMAT => self.set_pixel_local_default(declared),
            _ if layout == Parts::VIEWS => self.set_views(declared),
            _ if built::STAGES && layout.contains(Parts::POINTS) => self.set_primitives(declared),
            _ if built::GLES && layout.contains(Parts::LOCAL_SIZE) => {
                self.set_local_size_ids(declared);
                if declared.parts.contains(Parts::LOCAL_SIZE) {
                    self.set_local_size(declared);
                }
            }
            _ if layout == Parts::BLEND => {
                self.module.modes.blend_equations |= declared.blend_equations
            }
            _ => self.module.modes.early_fragment_tests |= layout == Parts::EARLY_TESTS,
        }
    }

    fn set_local_size(&mut self, declared: &Declared) {
        let size = declared.numbers.map(|axis| axis.unwrap_or(1));
        let first = *self.module.modes.local_size.get_or_insert(size);
        let limits = Limit::WORK_GROUP_SIZE.map(|axis| self.limit(axis));
        let message =
            if let Some(axis) = (0..3).find(|&axis| !(1..=limits[axis]).contains(&size[axis])) {
                format!("`local_size_{}` must be from 1 to {}", ["x", "y", "z"][axis], limits[axis])
            } else if first != size {
                "this local size differs from the one declared earlier".into()
            } else {
                String::new()
            };
        if !message.is_empty() {
            self.error(Code::InvalidLayout, declared.span, message);
        }
    }
}
