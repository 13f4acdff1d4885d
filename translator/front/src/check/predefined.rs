//! The `gl_` variables and constants, which join a shader when it first names them.

use bevel_ast::{
    Code, Diagnostic, ExprId, ExprKind, Field, Interner, Length, Name, Qualifiers, Span, Storage,
    Struct, StructKind, TypeId, Usage, Variable, VariableId,
};
use bevel_builtins::{
    ArraySize, BuiltinVariable, ConstantValue, Direction, Limit, Precision, Predefined,
    PredefinedKind, Scalar, Stage, VariableType, Version,
};

use super::absent_arrays::ABSENT_LENGTH;
use super::fragment_outputs::FragDataUses;
use super::{Builder, Entity, Identifier};
use crate::limits::MAX_BUILTIN_ARRAY_LENGTH;

const DEPTH_RANGE_TYPE: &str = "gl_DepthRangeParameters";
const DEPTH_RANGE_MEMBERS: [&str; 3] = ["near", "far", "diff"];

/// The names that the tree can hold although a source with these names does not spell them.
pub(crate) fn implied_names(names: &Interner) -> &'static [&'static str] {
    let has_range = names.get("gl_DepthRange").or_else(|| names.get(DEPTH_RANGE_TYPE)).is_some();
    if has_range { &DEPTH_RANGE_MEMBERS } else { &[] }
}

#[derive(Default)]
pub(super) struct Uses {
    depth_range: Option<TypeId>,
    pub implicitly_sized: Vec<ImplicitSize>,
    /// The variables that the shader has declared again.
    pub redeclared: Vec<BuiltinVariable>,
    /// Where `gl_PerVertex` was declared again.
    pub per_vertex: Option<Span>,
    pub frag_data: FragDataUses,
    /// The arrays that a limit of 0 leaves without elements.
    pub absent: Vec<(VariableId, Limit)>,
}

/// An array that has its greatest size for now, and gets its own from the indices in use.
pub(super) struct ImplicitSize {
    pub variable: VariableId,
    pub length: u32,
    /// How many of its uses are indexed.
    pub indexed: usize,
}

impl Builder<'_> {
    /// `None` if no version has the name.
    pub(super) fn predefined_value(&mut self, name: Identifier) -> Option<ExprId> {
        let Some(row) = self.find_predefined(name)? else { return Some(self.invalid(name.span)) };
        let (ty, scalars) = match row.kind {
            PredefinedKind::Variable { .. } => {
                let id = self.add_predefined(row, name)?;
                self.check_in_per_vertex(id, name);
                return Some(self.use_variable(id, name.span));
            }
            PredefinedKind::Constant(constant) => match constant.value(self.limits) {
                ConstantValue::Int(value) => (TypeId::INT, [value.cast_unsigned(); 3]),
                ConstantValue::IVec3(values) => {
                    (TypeId::vector(Scalar::Int, 3), values.map(i32::cast_unsigned))
                }
            },
            PredefinedKind::WorkGroupSize => {
                if let Some(size) = self.specialized_work_group(name.span) {
                    return Some(size);
                }
                let Some(size) = self.module.modes.local_size else {
                    let message = "`gl_WorkGroupSize` is used before the size is declared";
                    let error = Diagnostic::error(Code::UndeclaredName, name.span, message);
                    return Some(
                        self.reject(error.with_help("put `layout(local_size_x = ...) in;` first")),
                    );
                };
                (TypeId::vector(Scalar::Uint, 3), size)
            }
        };
        let value = self.module.add_constant(&scalars);
        Some(self.module.add_expr(ExprKind::Constant(value), ty, row.precision, name.span))
    }

    /// `None` if no version has the name, and `Some(None)` after reporting that this shader lacks it.
    pub(super) fn find_predefined(
        &mut self,
        name: Identifier,
    ) -> Option<Option<&'static Predefined>> {
        self.reach(name.span);
        let text = self.text(name.symbol);
        if self.spec.is_vulkan()
            && let Some(verdict) = self.find_vulkan_predefined(name)
        {
            return Some(verdict);
        }
        match Predefined::find(text, self.dialect())? {
            Ok(row) => {
                if !row.availability.is_core_in(self.version) {
                    self.is_available(&format!("`{text}`"), name.span, row.availability);
                }
                Some(Some(row))
            }
            Err(why) => {
                let mut error = self.unavailable_error(&format!("`{text}`"), name.span, why);
                error.help.extend(self.replacement(text).map(String::from));
                match self.neighbours().find_map(|other| Predefined::find(text, other)?.ok()) {
                    Some(row) if self.forgive(error.clone()) => return Some(Some(row)),
                    Some(_) => {}
                    None => self.report(error),
                }
                self.bind_placeholder(name);
                Some(None)
            }
        }
    }

    /// What this version has in place of a name from another.
    fn replacement(&self, name: &str) -> Option<&'static str> {
        match (name, self.version == Version::Es100) {
            ("gl_FragColor" | "gl_FragData", false) => {
                Some("declare an output, such as `out vec4 color;`, and write to that")
            }
            ("gl_Position", _) if self.stage == Stage::TessControl => {
                Some("write `gl_out[gl_InvocationID].gl_Position`")
            }
            ("gl_FragDepthEXT", false) => Some("write `gl_FragDepth`"),
            ("gl_FragDepth", true) => {
                Some("`#version 100` has `gl_FragDepthEXT`, with `#extension GL_EXT_frag_depth`")
            }
            _ => None,
        }
    }

    /// GL's limits can be far too large to allocate by. An implicit length only ever shrinks.
    fn bounded_length(&mut self, size: ArraySize, length: u32, name: Identifier) -> u32 {
        if length > MAX_BUILTIN_ARRAY_LENGTH && !size.is_implicit() {
            let message = format!(
                "{} gives `{}` {length} elements, and it can have at most {MAX_BUILTIN_ARRAY_LENGTH}",
                size.limit().name(),
                self.text(name.symbol)
            );
            self.report(Diagnostic::error(Code::LimitExceeded, name.span, message));
        }
        length.min(MAX_BUILTIN_ARRAY_LENGTH)
    }

    /// Adds a built-in variable to the module. `None` for a constant.
    pub(super) fn add_predefined(
        &mut self,
        row: &Predefined,
        name: Identifier,
    ) -> Option<VariableId> {
        let PredefinedKind::Variable { variable: builtin, direction, ty: shape } = row.kind else {
            return None;
        };
        // These have several names.
        if matches!(builtin, BuiltinVariable::BoundingBox | BuiltinVariable::FragDepth)
            && let Some(id) = self.module.builtin(builtin)
        {
            self.scopes.bind_global(name.symbol, Entity::Variable(id), name.span);
            return Some(id);
        }
        let storage = match direction {
            Direction::In => Storage::Input,
            Direction::Out => Storage::Output,
            Direction::Uniform => Storage::Uniform,
        };
        let mut absent = None;
        let ty = match shape {
            VariableType::Numeric(numeric) => TypeId::of(numeric),
            VariableType::DepthRange => self.depth_range_type(),
            VariableType::Array(element, size) => {
                let length = match size.length(self.limits) {
                    0 => {
                        absent = Some(size.limit());
                        ABSENT_LENGTH
                    }
                    length => self.bounded_length(size, length, name),
                };
                self.module.types.array(TypeId::of(element), Length::Fixed(length))
            }
            VariableType::FixedArray(element, length) => {
                self.module.types.array(TypeId::of(element), Length::Fixed(length))
            }
            VariableType::Vertices => {
                let block = self.implicit_vertex_block(storage);
                let length = self.vertex_count(storage).map_or(Length::Unsized, Length::Fixed);
                self.module.types.array(block, length)
            }
        };
        let id = self.module.variables.add(Variable {
            precision: row.precision,
            builtin: Some(builtin),
            qualifiers: Qualifiers { patch: builtin.is_per_patch(), ..Qualifiers::default() },
            span: name.span,
            ..Variable::new(Name::generated(row.name), ty, storage)
        });
        self.module.globals.push(id);
        self.predefined.absent.extend(absent.map(|limit| (id, limit)));
        self.scopes.bind_global(name.symbol, Entity::Variable(id), name.span);
        if matches!(shape, VariableType::Array(_, size) if size.is_implicit()) {
            self.predefined.implicitly_sized.push(ImplicitSize {
                variable: id,
                length: 1,
                indexed: 0,
            });
        }
        Some(id)
    }

    pub(super) fn declare_predefined_type(&mut self) {
        if let Some(symbol) = self.names.get(DEPTH_RANGE_TYPE).filter(|_| !self.spec.is_vulkan()) {
            let ty = self.depth_range_type();
            self.scopes.bind_global(symbol, Entity::Struct(ty), Span::NONE);
        }
    }

    fn depth_range_type(&mut self) -> TypeId {
        *self.predefined.depth_range.get_or_insert_with(|| {
            let members = DEPTH_RANGE_MEMBERS.iter().filter_map(|member| self.names.get(member));
            let fields = members.map(|member| Field {
                precision: Precision::High,
                ..Field::new(Name::user(member), TypeId::FLOAT)
            });
            self.module.types.add_struct(Struct {
                name: Name::generated(DEPTH_RANGE_TYPE),
                kind: StructKind::Plain,
                fields: fields.collect(),
                span: Span::NONE,
            })
        })
    }

    pub(super) fn finish_predefined(&mut self) {
        for size in std::mem::take(&mut self.predefined.implicitly_sized) {
            self.settle_size(&size);
        }
        // Each of these conflicts takes two built-ins, or a layout.
        let mut builtins =
            self.module.globals.iter().filter(|&&id| self.module[id].builtin.is_some());
        if builtins.nth(1).is_some() || self.module.modes.early_fragment_tests {
            self.check_predefined_conflicts();
        }
    }

    #[inline(never)]
    fn check_predefined_conflicts(&mut self) {
        let used = self.module.globals.iter().map(|&id| &self.module[id]);
        let used: Vec<_> = used.filter(|it| it.builtin.is_some() && !it.usage.is_empty()).collect();
        let errors =
            [self.mixed_colors(&used), self.too_many_planes(&used), self.late_depth(&used)];
        errors.into_iter().flatten().for_each(|error| self.report(error));
    }

    /// An array that is also used as a whole keeps its greatest size.
    pub(super) fn settle_size(&mut self, size: &ImplicitSize) {
        let exprs = &mut self.module.exprs;
        let uses: Vec<_> =
            exprs.ids().filter(|&id| exprs[id].kind == ExprKind::Variable(size.variable)).collect();
        if uses.len() <= size.indexed {
            let element = self.module.types.innermost(self.module.variables[size.variable].ty);
            let ty = self.module.types.array(element, Length::Fixed(size.length));
            uses.into_iter().for_each(|id| exprs[id].ty = ty);
            self.module[size.variable].ty = ty;
        }
    }

    fn mixed_colors(&self, used: &[&Variable]) -> Option<Diagnostic> {
        use BuiltinVariable::{FragColor, FragData, SecondaryFragColor, SecondaryFragData};
        let single = find(used, FragColor).or_else(|| find(used, SecondaryFragColor))?;
        let array = find(used, FragData).or_else(|| find(used, SecondaryFragData))?;
        let message = format!(
            "a shader cannot use both `{}` and `{}`",
            single.name.prefix(),
            array.name.prefix()
        );
        let error = Diagnostic::error(Code::ConflictingOutputs, array.span, message);
        Some(error.with_label(single.span, "the other is used here"))
    }

    fn too_many_planes(&self, used: &[&Variable]) -> Option<Diagnostic> {
        let clip = find(used, BuiltinVariable::ClipDistance)?;
        let cull = find(used, BuiltinVariable::CullDistance)?;
        let planes = self.module.types.components(clip.ty) + self.module.types.components(cull.ty);
        let limit = self.limit(Limit::MaxCombinedClipAndCullDistances);
        (planes > limit).then(|| {
            let message = format!(
                "the shader has {planes} clip and cull distances, and the limit is {limit}"
            );
            Diagnostic::error(Code::InvalidArraySize, cull.span, message)
        })
    }

    fn late_depth(&self, used: &[&Variable]) -> Option<Diagnostic> {
        let depth = find(used, BuiltinVariable::FragDepth)?;
        (self.module.modes.early_fragment_tests && depth.usage.contains(Usage::WRITTEN)).then(
            || {
                let message = "a shader with `early_fragment_tests` cannot write `gl_FragDepth`";
                Diagnostic::error(Code::ConflictingOutputs, depth.span, message)
            },
        )
    }
}

fn find<'v>(used: &[&'v Variable], builtin: BuiltinVariable) -> Option<&'v Variable> {
    used.iter().copied().find(|variable| variable.builtin == Some(builtin))
}
