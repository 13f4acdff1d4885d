//! What tessellation and geometry shaders declare about their primitives, and where a control
//! shader can wait for its patch.

use bevel_ast::{
    Code, Diagnostic, Domain, ExprId, ExprKind, Features, InputPrimitive, OutputPrimitive, Spacing,
    Span, StmtId, StmtKind, Storage, Winding,
};
use bevel_builtins::{Availability, BuiltinFunction, ExtensionSet, Limit, Stage, Version, built};
use hashbrown::HashSet;

use super::qualifiers::Parts;
use super::{Builder, Declared};
use crate::token::Qualifier;

/// An entry of `layout(...) in;` or `layout(...) out;` in one of these stages.
#[derive(Clone, Copy)]
pub(super) enum PrimitiveEntry {
    Domain(Domain),
    Spacing(Spacing),
    Winding(Winding),
    PointMode,
    Input(InputPrimitive),
    Output(OutputPrimitive),
    /// An input or an output.
    Points,
    /// A domain or an input.
    Triangles,
    Count(Count),
}

/// It is the index of the entry's value in [`Declared::numbers`].
#[derive(Clone, Copy)]
pub(super) enum Count {
    Vertices,
    MaxVertices,
    Invocations,
}

/// What has a default, so that the module does not show whether it was declared.
#[derive(Default)]
pub(super) struct Stated {
    spacing: Option<Spacing>,
    winding: Option<Winding>,
}

impl PrimitiveEntry {
    pub fn traits(self) -> (Parts, Availability) {
        use Stage::{Geometry, TessControl, TessEvaluation};
        let (part, stages): (_, &[_]) = match self {
            Self::Domain(_) | Self::Spacing(_) | Self::Winding(_) | Self::PointMode => {
                (Parts::PRIMITIVE_IN, &[TessEvaluation])
            }
            Self::Triangles => (Parts::PRIMITIVE_IN, &[TessEvaluation, Geometry]),
            Self::Input(_) | Self::Count(Count::Invocations) => (Parts::PRIMITIVE_IN, &[Geometry]),
            Self::Points => (Parts::POINTS, &[Geometry]),
            Self::Output(_) | Self::Count(Count::MaxVertices) => {
                (Parts::PRIMITIVE_OUT, &[Geometry])
            }
            Self::Count(Count::Vertices) => (Parts::PRIMITIVE_OUT, &[TessControl]),
        };
        (part, Availability::since(Version::Es310).only_in_any(stages))
    }
}

/// Sets what may be declared many times, and tells whether each has said the same.
fn settle<T: Copy + PartialEq>(slot: &mut Option<T>, value: T) -> bool {
    *slot.get_or_insert(value) == value
}

impl Builder<'_> {
    /// In ES 3.10 these stages come with an extension, and nothing in them makes sense without it.
    pub(super) fn check_stage_is_enabled(&mut self) {
        let providers = match self.stage {
            _ if !built::STAGES => return,
            Stage::TessControl | Stage::TessEvaluation => ExtensionSet::TESSELLATION,
            Stage::Geometry => ExtensionSet::GEOMETRY,
            Stage::Vertex | Stage::Fragment | Stage::Compute => return,
        };
        if self.version == Version::Es310
            && !providers.intersects(self.directives.ever_enabled)
            && let Some(extension) = providers.iter().next()
        {
            let (stage, name) = (self.stage.name(), extension.name());
            let message = format!("a {stage} shader needs `#version 320 es` or `{name}`");
            let help = format!("add `#extension {name} : require` after `#version`");
            self.report(Diagnostic::error(Code::Unavailable, Span::NONE, message).with_help(help));
            self.give_up();
        }
    }

    /// Takes in one entry of a layout declaration.
    pub(super) fn set_primitive(
        &mut self,
        declared: &Declared,
        entry: PrimitiveEntry,
        (name, span): (&str, Span),
    ) {
        use PrimitiveEntry as E;
        let storage =
            if declared.storage == Some(Qualifier::In) { Storage::Input } else { Storage::Output };
        let was_sized = self.vertex_count(storage).is_some();
        let (modes, stated) = (&mut self.module.modes, &mut self.primitives);
        let agrees = match entry {
            E::Triangles if self.stage == Stage::TessEvaluation => {
                settle(&mut modes.tessellation.domain, Domain::Triangles)
            }
            E::Domain(domain) => settle(&mut modes.tessellation.domain, domain),
            E::Spacing(spacing) => {
                modes.tessellation.spacing = spacing;
                settle(&mut stated.spacing, spacing)
            }
            E::Winding(winding) => {
                modes.tessellation.winding = winding;
                settle(&mut stated.winding, winding)
            }
            E::PointMode => {
                modes.tessellation.point_mode = true;
                true
            }
            E::Triangles => settle(&mut modes.geometry.input, InputPrimitive::Triangles),
            E::Points if storage == Storage::Input => {
                settle(&mut modes.geometry.input, InputPrimitive::Points)
            }
            E::Input(primitive) => settle(&mut modes.geometry.input, primitive),
            E::Points => settle(&mut modes.geometry.output, OutputPrimitive::Points),
            E::Output(primitive) => settle(&mut modes.geometry.output, primitive),
            E::Count(count) => {
                self.set_count(count, declared.numbers[count as usize].unwrap_or(1), (name, span))
            }
        };
        if !agrees {
            let message = format!("this `{name}` contradicts an earlier layout qualifier");
            self.error(Code::InvalidLayout, span, message);
        }
        if !was_sized && self.vertex_count(storage).is_some() {
            self.size_earlier_arrays(storage, span);
        }
    }

    fn set_count(&mut self, count: Count, value: u32, (name, span): (&str, Span)) -> bool {
        let (least, limit) = match count {
            Count::Vertices => (1, Limit::MaxPatchVertices),
            Count::MaxVertices => (0, Limit::MaxGeometryOutputVertices),
            Count::Invocations => (1, Limit::MaxGeometryShaderInvocations),
        };
        let most = self.limit(limit);
        if !(least..=most).contains(&value) {
            let message = format!("`{name}` must be from {least} to {most} ({})", limit.name());
            self.error(Code::InvalidLayout, span, message);
            return true;
        }
        let modes = &mut self.module.modes;
        let slot = match count {
            Count::Vertices => &mut modes.output_vertices,
            Count::MaxVertices => &mut modes.geometry.max_vertices,
            Count::Invocations => &mut modes.geometry.invocations,
        };
        settle(slot, value)
    }

    /// Every invocation of a control shader must reach each `barrier()`.
    #[cold]
    pub(super) fn check_patch_barriers(&mut self) {
        let mut reached = HashSet::new();
        if let Some(body) = self.module.main.and_then(|main| self.module[main].body) {
            self.collect_unconditional(body, &mut reached);
        }
        for id in self.module.exprs.ids() {
            if matches!(self.module[id].kind, ExprKind::Builtin(BuiltinFunction::Barrier, _))
                && !reached.contains(&id)
            {
                let message = "a tessellation control shader cannot call `barrier()` here";
                let error = Diagnostic::error(Code::MisplacedBarrier, self.span_of(id), message);
                self.report(error.with_help(
                    "call it in `main`, outside any branch or loop, and before any `return`",
                ));
            }
        }
    }

    /// Collects the expression statements that always run. False once one may have returned.
    fn collect_unconditional(&self, statement: StmtId, found: &mut HashSet<ExprId>) -> bool {
        let module = &self.module;
        match module[statement].kind {
            StmtKind::Block(list) => {
                return module[list].iter().all(|&inner| self.collect_unconditional(inner, found));
            }
            StmtKind::Expr(value) => match module[value].kind {
                ExprKind::Sequence(operands) => found.extend(&module[operands]),
                _ => found.extend([value]),
            },
            _ => {}
        }
        !module[statement].features.contains(Features::RETURN)
    }
}
