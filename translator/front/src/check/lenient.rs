//! The checks that `--lenient` turns into warnings.

use bevel_ast::{Code, Diagnostic, ExprId, Span, Storage, TypeId, Usage};
use bevel_builtins::{
    Availability, BuiltinFunction, BuiltinVariable, Dialect, FunctionName, Overload, Scalar, Stage,
    Version, built,
};

use super::Builder;
use crate::leniency::{DESKTOP_FEATURES, Leniency};

impl Builder<'_> {
    pub(super) fn is_lenient(&self) -> bool {
        built::GLES && self.leniency == Leniency::On
    }

    /// Reports the error, or if it is forgiven its first occurrence as a warning.
    #[cold]
    pub(super) fn forgive(&mut self, error: Diagnostic) -> bool {
        if !self.is_lenient() || !self.log.has_said(&error.message) {
            self.report(self.leniency.judge(error));
        }
        self.is_lenient()
    }

    /// Where a lenient shader finds what its own dialect lacks, nearest first: among desktop
    /// GLSL's features, in the next version, and in ES 1.00.
    pub(super) fn neighbours(&self) -> impl Iterator<Item = Dialect> + use<> {
        let own = self.dialect();
        let next = Version::ALL.into_iter().find(|&version| version > own.version);
        let versions = [Some(own.version), next, Some(Version::Es100)].into_iter().flatten();
        let extensions = own.extensions.union(DESKTOP_FEATURES);
        let count = if self.leniency == Leniency::Barred { 0 } else { usize::MAX };
        versions.map(move |version| Dialect { version, extensions, ..own }).take(count)
    }

    /// Where a lookup with a level comes from, which desktop GLSL has in every stage.
    pub(super) fn home_of_vertex_lookup(&self, function: FunctionName) -> Option<Dialect> {
        let is_lookup =
            matches!(function.name(), "texture2DLod" | "texture2DProjLod" | "textureCubeLod");
        let home = Dialect { version: Version::Es100, stage: Stage::Vertex, ..self.dialect() };
        (is_lookup && self.leniency != Leniency::Barred).then_some(home)
    }

    /// Only a lenient shader finds an overload of another stage.
    #[cold]
    pub(super) fn forgive_stage(&mut self, overload: &Overload, span: Span) {
        if let Err(why) = overload.availability.check(self.dialect()) {
            self.forgive(self.unavailable_error(&format!("`{}`", overload.name), span, why));
        }
    }

    /// Before desktop GLSL 1.30, `abs` and its like take only floats, whatever the ES version has.
    #[inline]
    pub(super) fn is_too_new(&self, overload: &Overload) -> bool {
        use BuiltinFunction::{Abs, Clamp, Max, Min, Sign};
        matches!(self.desktop_version, Some(..130))
            && self.is_lenient()
            && matches!(overload.function, Abs | Sign | Min | Max | Clamp)
            && TypeId::basic(overload.result).scalar() != Some(Scalar::Float)
    }

    pub(super) fn is_forgivable(&self, needed: Availability) -> bool {
        self.neighbours().any(|dialect| needed.allows(dialect))
    }

    /// `expr` as a value of a wider type.
    pub(super) fn widen(&mut self, expr: ExprId, ty: TypeId) -> ExprId {
        let (given, span) = (self.module[expr].ty, self.span_of(expr));
        self.note_conversion(given, ty, span);
        self.construct_any(ty, &[expr], span)
    }

    pub(super) fn note_conversion(&mut self, from: TypeId, to: TypeId, span: Span) {
        if !self.has_conversions() {
            let (from, to) = (self.describe(from), self.describe(to));
            let message = format!("GLSL ES does not convert `{from}` to `{to}` implicitly");
            self.forgive(Diagnostic::error(Code::TypeMismatch, span, message));
        }
    }

    /// A lenient shader can declare outputs and yet write `gl_FragColor`, but cannot use both.
    pub(super) fn choose_color_outputs(&mut self) {
        let legacy = [BuiltinVariable::FragColor, BuiltinVariable::FragData];
        let Some(legacy) = legacy.into_iter().find_map(|it| self.module.builtin(it)) else {
            return;
        };
        for id in self.module.globals.clone() {
            let output = &self.module[id];
            if output.builtin.is_some()
                || !matches!(output.storage, Storage::Output | Storage::InOut)
            {
                continue;
            }
            if output.usage.contains(Usage::REFERENCED) {
                let (legacy, span) = (&self.module[legacy], output.span);
                let message =
                    format!("a shader cannot use both this output and `{}`", legacy.name.prefix());
                let error = Diagnostic::error(Code::ConflictingOutputs, span, message);
                self.report(error.with_label(legacy.span, "the other is used here"));
            }
            self.module[id].storage = Storage::Global;
        }
    }
}
