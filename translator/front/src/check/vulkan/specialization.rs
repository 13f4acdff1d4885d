//! Specialization constants. One run of the checks folds some, and treats the rest as variables.

use std::collections::{BTreeMap, BTreeSet};

use bevel_ast::{
    Code, Diagnostic, ExprId, ExprKind, Features, Module, Name, Node, Search, Span, Specialization,
    Storage, TypeId, Variable, VariableId,
};
use bevel_builtins::{ConstantValue, Limit, Precision, PredefinedKind, Scalar, Stage, built};

use super::BlockShape;
use super::layout::LOCAL_SIZE_IDS;
use crate::check::qualifiers::Parts;
use crate::check::{Builder, Declared, Entity, Identifier};

const SIDES: [&str; 3] = ["local_size_x", "local_size_y", "local_size_z"];

/// How one run of the checks treats the specialization constants.
#[derive(Clone, Copy, Default)]
pub(crate) struct Choices<'a> {
    /// The caller's values. The last for an id wins.
    pub given: &'a [(u32, String)],
    /// The ids that are not folded, in order. If there are any, an earlier run has checked that
    /// constants are constant.
    pub free: &'a [u32],
    /// Those of the blocks when every constant has its default.
    pub shapes: &'a [BlockShape],
}

/// What one run of the checks found.
pub(crate) struct Attempt {
    pub module: Option<Module>,
    pub diagnostics: Vec<Diagnostic>,
    /// Where each id is declared.
    pub ids: BTreeMap<u32, Span>,
    /// The free ids that errors seem to follow from, each with a place.
    pub needed: BTreeMap<u32, Span>,
    pub shapes: Vec<BlockShape>,
}

#[derive(Default)]
pub(super) struct Constants<'a> {
    pub choices: Choices<'a>,
    ids: BTreeMap<u32, Span>,
    /// What each constant that is not folded follows from, by the index of its variable.
    sources: BTreeMap<usize, Source>,
    side_ids: [Option<(u32, Span)>; 3],
    /// The sides that have ids, once the size of the work group is settled.
    sides: Option<Vec<Specialization>>,
}

#[derive(Clone, Copy)]
enum Source {
    Id(u32),
    Initializer(ExprId),
}

impl<'a> Builder<'a> {
    pub(crate) fn choose(&mut self, choices: Choices<'a>) {
        self.vulkan.constants.choices = choices;
    }

    pub(crate) fn finish_attempt(mut self) -> Attempt {
        self.settle_sides();
        self.join_sides();
        let needed = self.needed_ids();
        let shapes = std::mem::take(&mut self.vulkan.shapes);
        let ids = std::mem::take(&mut self.vulkan.constants.ids);
        let (module, diagnostics) = self.finish();
        Attempt { module, diagnostics, ids, needed, shapes }
    }

    pub(in crate::check) fn leaves_constants_free(&self) -> bool {
        built::VULKAN && !self.vulkan.constants.choices.free.is_empty()
    }

    /// Looks at a variable that is neither an input nor an output.
    pub(super) fn note_constant(
        &mut self,
        id: VariableId,
        declared: &Declared,
        value: Option<ExprId>,
    ) {
        let Variable { storage, ty, span, .. } = self.module[id];
        let is_const = declared.parts.contains(Parts::CONST);
        match (self.layout_number(declared, "constant_id"), storage, value) {
            (Some(number), Storage::GlobalConstant(default), _) if ty.is_scalar() => {
                self.add_constant_id(number, id, self.module.constant(default, ty)[0]);
            }
            (Some(_), Storage::Global, Some(value)) if is_const && ty.is_scalar() => {
                self.error(
                    Code::InvalidInitializer,
                    self.span_of(value),
                    "a default must be known",
                );
            }
            (Some(_), ..) => {
                let message = "`constant_id` is for a `const` scalar outside functions";
                self.error(Code::InvalidLayout, span, message);
            }
            (None, Storage::Global | Storage::Local, Some(value)) if is_const => {
                self.vulkan.constants.sources.insert(id.index(), Source::Initializer(value));
            }
            (None, ..) => {}
        }
    }

    /// `layout(constant_id = 3) gl_MaxImageUnits;`
    pub(in crate::check) fn specialize_predefined(
        &mut self,
        declared: &Declared,
        name: Identifier,
    ) {
        self.allow(declared, Parts::CONSTANT_ID, "a built-in constant");
        let is_new = self.scopes.depth() == 0 && self.scopes.lookup(name.symbol).is_none();
        if let Some(row) = self.find_predefined(name).flatten().filter(|_| is_new)
            && let PredefinedKind::Constant(constant) = row.kind
            && let ConstantValue::Int(default) = constant.value(self.limits)
            && let Some(number) = self.layout_number(declared, "constant_id")
        {
            let id = self.add_generated(row.name, (TypeId::INT, row.precision), name.span);
            self.scopes.bind_global(name.symbol, Entity::Variable(id), name.span);
            return self.add_constant_id(number, id, default.cast_unsigned());
        }
        let message = "only a built-in scalar constant can get a `constant_id` here, and only once";
        self.error(Code::InvalidRedeclaration, name.span, message);
    }

    fn add_generated(
        &mut self,
        name: &'static str,
        (ty, precision): (TypeId, Precision),
        span: Span,
    ) -> VariableId {
        let variable = Variable::new(Name::generated(name), ty, Storage::FunctionConstant);
        let id = self.module.variables.add(Variable { precision, span, ..variable });
        self.module.globals.push(id);
        id
    }

    fn add_constant_id(&mut self, id: u32, variable: VariableId, default: u32) {
        let span = self.module[variable].span;
        let constant = self.specialize(id, variable, default);
        self.module.specializations.push(constant);
        if let Some(other) = self.vulkan.constants.ids.insert(id, span) {
            let message = format!("two constants have the id {id}");
            let error = Diagnostic::error(Code::LocationConflict, span, message);
            self.report(error.with_label(other, "this is the other"));
        }
    }

    /// Gives the variable its storage.
    fn specialize(&mut self, id: u32, variable: VariableId, default: u32) -> Specialization {
        let Choices { given, free, .. } = self.vulkan.constants.choices;
        let Variable { ty, span, .. } = self.module[variable];
        let value = given.iter().rfind(|it| it.0 == id).map_or(default, |(_, text)| {
            bits_of(text, ty).unwrap_or_else(|| {
                let (ty, text) = (self.describe(ty), text.escape_debug());
                let message = format!("constant {id} is of type `{ty}`, so it cannot be `{text}`");
                self.error(Code::InvalidOption, span, message);
                default
            })
        });
        let is_free = free.binary_search(&id).is_ok();
        self.module[variable].storage = if is_free {
            self.vulkan.constants.sources.insert(variable.index(), Source::Id(id));
            Storage::FunctionConstant
        } else {
            Storage::GlobalConstant(self.module.add_constant(&[value]))
        };
        Specialization { id, variable, value, is_free, axis: None }
    }

    pub(in crate::check) fn set_local_size_ids(&mut self, declared: &Declared) {
        for (axis, name) in LOCAL_SIZE_IDS.into_iter().enumerate() {
            let Some(id) = self.layout_number(declared, name) else { continue };
            let constants = &mut self.vulkan.constants;
            let problem = match constants.side_ids[axis].replace((id, declared.span)) {
                Some((earlier, _)) if earlier == id => continue,
                Some(_) => "differs from the one declared earlier",
                None if constants.sides.is_some() => "comes after a use of `gl_WorkGroupSize`",
                None => continue,
            };
            self.error(Code::InvalidLayout, declared.span, format!("this `{name}` {problem}"));
        }
    }

    /// `gl_WorkGroupSize`, if some side has an id.
    pub(in crate::check) fn specialized_work_group(&mut self, span: Span) -> Option<ExprId> {
        self.settle_sides();
        let sides = self.vulkan.constants.sides.clone().filter(|sides| !sides.is_empty())?;
        let size = self.module.modes.local_size.unwrap_or([1; 3]);
        let parts = [0, 1, 2].map(|axis| match sides.iter().find(|it| it.axis == Some(axis)) {
            Some(side) => self.use_variable(side.variable, span),
            None => self.literal(TypeId::UINT, size[axis], span),
        });
        Some(self.construct_any(TypeId::vector(Scalar::Uint, 3), &parts, span))
    }

    fn settle_sides(&mut self) {
        if self.vulkan.constants.sides.is_some() {
            return;
        }
        let (size, mut sides) = (self.module.modes.local_size.unwrap_or([1; 3]), Vec::new());
        for (axis, side) in self.vulkan.constants.side_ids.into_iter().enumerate() {
            let Some((id, span)) = side else { continue };
            let variable = self.add_generated(SIDES[axis], (TypeId::UINT, Precision::High), span);
            sides.push(Specialization {
                axis: Some(axis),
                ..self.specialize(id, variable, size[axis])
            });
        }
        self.vulkan.constants.sides = Some(sides);
    }

    fn join_sides(&mut self) {
        if self.stage == Stage::Compute {
            self.module.modes.local_size.get_or_insert([1; 3]);
        }
        for side in self.vulkan.constants.sides.take().unwrap_or_default() {
            let (axis, span) = (side.axis.unwrap_or(0), self.module[side.variable].span);
            let most = self.limit(Limit::WORK_GROUP_SIZE[axis]);
            let mut sharing = self.module.specializations.iter().filter(|it| it.id == side.id);
            if sharing.any(|it| !self.module[it.variable].ty.is_integer()) {
                let message = format!("constant {} is no integer, so it is no size", side.id);
                self.error(Code::InvalidLayout, span, message);
            } else if !(1..=most).contains(&side.value) {
                self.error(
                    Code::InvalidLayout,
                    span,
                    format!("`{}` must be from 1 to {most}", SIDES[axis]),
                );
            }
            self.module.modes.local_size.get_or_insert([1; 3])[axis] = side.value;
            self.vulkan.constants.ids.entry(side.id).or_insert(span);
            self.module.specializations.push(side);
        }
    }

    fn needed_ids(&self) -> BTreeMap<u32, Span> {
        let (module, sources) = (&self.module, &self.vulkan.constants.sources);
        let errors: Vec<_> = self.log.error_spans().collect();
        let source_of = |id: ExprId| match module[id].kind {
            ExprKind::Variable(variable) => sources.get_key_value(&variable.index()),
            _ => None,
        };
        let in_error = |id: ExprId| {
            let (source, own) = (source_of(id)?, module[id].span);
            let error = errors.iter().find(|it| it.start <= own.start && own.end <= it.end)?;
            Some((source, *error))
        };
        let mut pending: Vec<_> = module.exprs.ids().filter_map(in_error).collect();
        pending.reverse();
        let (mut needed, mut seen, mut search) =
            (BTreeMap::new(), BTreeSet::new(), Search::default());
        while let Some(((&variable, &source), place)) = pending.pop() {
            match source {
                _ if !seen.insert(variable) => {}
                Source::Id(id) => _ = needed.entry(id).or_insert(place),
                Source::Initializer(value) => {
                    search.for_each_expr(module, Node::Expr(value), Features::ANY, |id| {
                        pending.extend(source_of(id).map(|source| (source, place)));
                    });
                }
            }
        }
        needed
    }
}

fn bits_of(text: &str, ty: TypeId) -> Option<u32> {
    match (ty, text) {
        (TypeId::BOOL, "true" | "1") => Some(1),
        (TypeId::BOOL, "false" | "0") => Some(0),
        (TypeId::INT, _) => text.parse().ok().map(i32::cast_unsigned),
        (TypeId::UINT, _) => text.parse().ok(),
        (TypeId::FLOAT, _) => text.parse().ok().map(f32::to_bits),
        _ => None,
    }
}
