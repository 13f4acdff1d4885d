//! The semantic builder: it checks each construct and makes its typed node.
//!
//! It knows nothing of the parser. A construct that draws an error gets [`TypeId::ERROR`], which
//! every later check accepts in silence.

mod absent_arrays;
mod blocks;
mod call_graph;
mod depth;
mod expr;
mod foreign_names;
mod fragment_outputs;
mod functions;
mod indexing;
mod initializers;
mod interface;
mod layout;
mod lenient;
mod locations;
mod loops;
mod multiview;
mod names;
mod per_vertex;
mod pixel_local;
mod precision;
mod predefined;
mod primitives;
mod qualifiers;
mod redeclarations;
mod report;
mod scope;
mod statements;
mod structs;
mod switch;
#[cfg(test)]
mod tests;
mod types;
mod uniforms;
mod variables;
mod vertex_arrays;
mod vulkan;
mod webgl;

use std::sync::Arc;

use bevel_ast::{
    Diagnostic, ExprId, ExprKind, Interner, Module, Span, Storage, Symbol, TypeId, is_arrayed,
};
use bevel_builtins::{
    Dialect, ExtensionSet, Limit, Limits, Precision, Spec, Stage, Version, built,
};

pub(crate) use loops::Condition;
pub(crate) use qualifiers::{Declared, Keyword, Word, Written};
pub(crate) use scope::Entity;
pub(crate) use statements::Jump;
pub(crate) use structs::Member;
pub(crate) use types::{ArraySize, Declarator, DeclaredType, Specifier};
pub(crate) use vulkan::{Attempt, Choices};

use crate::leniency::Leniency;
use crate::preprocessor::Extensions;

/// An identifier where it is written.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Identifier {
    pub symbol: Symbol,
    pub span: Span,
}

/// What is settled before the first construct is checked.
#[derive(Clone, Copy)]
pub(crate) struct Setting<'a> {
    /// It has its [`implied_names`].
    pub names: &'a Arc<Interner>,
    /// How many there are to read, by which the tree's size is guessed.
    pub tokens: usize,
    pub spec: Spec,
    pub stage: Stage,
    pub version: Version,
    pub leniency: Leniency,
    /// The desktop version that a lenient shader was written for.
    pub desktop_version: Option<u32>,
    pub limits: &'a Limits,
    pub directives: &'a Extensions,
}

pub(crate) use predefined::implied_names;

pub(crate) struct Builder<'a> {
    module: Module,
    /// Those of the module, for use while that is borrowed.
    names: &'a Arc<Interner>,
    spec: Spec,
    stage: Stage,
    version: Version,
    leniency: Leniency,
    desktop_version: Option<u32>,
    limits: &'a Limits,
    directives: &'a Extensions,
    /// The extensions that are enabled at this point of the source.
    extensions: ExtensionSet,
    scopes: scope::Scopes,
    log: report::Log,
    precisions: precision::Defaults,
    /// Each qualifier that has been read, for messages.
    mentions: Vec<qualifiers::Mention>,
    structs: structs::Structs,
    blocks: blocks::Blocks,
    locations: locations::Locations,
    counters: uniforms::Counters,
    predefined: predefined::Uses,
    primitives: primitives::Stated,
    pixel_local: pixel_local::State,
    functions: functions::Functions,
    loops: Vec<loops::Loop>,
    switches: switch::Switches,
    expr: expr::State,
    vulkan: vulkan::State<'a>,
    /// What the variables so far take in each thread, where WebGL limits that.
    private_bytes: u64,
}

impl<'a> Builder<'a> {
    /// `diagnostics` are those that the source has drawn so far.
    pub(crate) fn new(setting: Setting<'a>, diagnostics: Vec<Diagnostic>) -> Self {
        let Setting {
            names,
            tokens,
            spec,
            stage,
            version,
            leniency,
            desktop_version,
            limits,
            directives,
        } = setting;
        let mut builder = Self {
            module: Module::new(stage, version, Arc::clone(names), tokens),
            names,
            spec,
            stage,
            version,
            leniency,
            desktop_version,
            limits,
            directives,
            extensions: ExtensionSet::EMPTY,
            scopes: scope::Scopes::new(names.len()),
            log: report::Log::new(diagnostics),
            precisions: precision::Defaults::new(stage, desktop_version.is_some()),
            mentions: Vec::with_capacity(tokens / 16 + 4),
            structs: Default::default(),
            blocks: blocks::Blocks::new(spec),
            locations: Default::default(),
            counters: Default::default(),
            predefined: Default::default(),
            primitives: Default::default(),
            pixel_local: Default::default(),
            functions: functions::Functions::for_tokens(tokens),
            loops: Vec::new(),
            switches: Default::default(),
            expr: Default::default(),
            vulkan: Default::default(),
            private_bytes: 0,
        };
        builder.declare_predefined_type();
        builder.check_stage_is_enabled();
        builder
    }

    /// A builder that reports nothing, for a parse whose tree is not wanted.
    pub(crate) fn scratch(&self) -> Self {
        let Self {
            names, spec, stage, version, leniency, desktop_version, limits, directives, ..
        } = *self;
        let mut scratch = Self::new(
            Setting {
                names,
                tokens: 0,
                spec,
                stage,
                version,
                leniency,
                desktop_version,
                limits,
                directives,
            },
            Vec::new(),
        );
        scratch.give_up();
        scratch
    }

    /// Runs the checks that need the whole shader.
    pub(crate) fn finish(mut self) -> (Option<Module>, Vec<Diagnostic>) {
        if !self.is_full() {
            self.check_call_graph();
            self.check_absent_arrays();
            self.finish_predefined();
            self.check_fragment_outputs();
            self.check_pixel_local_storage();
            self.mark_late_shadows();
            if built::STAGES && self.stage == Stage::TessControl {
                self.check_patch_barriers();
            }
            if is_arrayed(self.stage, Storage::Input, false) {
                self.number_input_blocks();
            }
        }
        self.module.extensions = self.directives.ever_enabled;
        let module = (!self.log.has_errors()).then_some(self.module);
        (module, self.log.into_diagnostics())
    }

    /// Takes in the `#extension` directives that come before `span`.
    #[inline]
    pub(crate) fn reach(&mut self, span: Span) {
        if !self.directives.ever_enabled.is_empty() {
            self.extensions = self.directives.at(span).enabled;
        }
    }

    fn dialect(&self) -> Dialect {
        Dialect { version: self.version, stage: self.stage, extensions: self.extensions }
    }

    fn limit(&self, limit: Limit) -> u32 {
        self.limits[limit].max(0).unsigned_abs()
    }

    /// The spelling of an identifier.
    #[inline]
    pub(crate) fn text(&self, symbol: Symbol) -> &'a str {
        self.names.resolve(symbol).unwrap_or_default()
    }

    /// A type as GLSL spells it.
    pub(crate) fn describe(&self, ty: TypeId) -> String {
        self.module.types.describe(ty, self.names)
    }

    #[inline]
    pub(crate) fn span_of(&self, expr: ExprId) -> Span {
        self.module[expr].span
    }

    /// Stands for an expression that has drawn an error.
    #[cold]
    pub(crate) fn invalid(&mut self, span: Span) -> ExprId {
        let nothing = self.module.add_constant(&[]);
        self.module.add_expr(ExprKind::Constant(nothing), TypeId::ERROR, Precision::None, span)
    }
}
