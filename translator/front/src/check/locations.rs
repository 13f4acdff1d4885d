//! The explicit locations of one shader's inputs and outputs.

use std::ops::Range;

use bevel_ast::{Code, Diagnostic, Layout, Span, Storage, TypeId};
use bevel_builtins::{Extension, Limit, Stage};

use super::Builder;

#[derive(Default)]
pub(super) struct Locations(Vec<Claim>);

struct Claim {
    /// Varyings, fragment outputs and second blend sources are each counted against their own.
    limit: Limit,
    range: Range<u32>,
    span: Span,
}

impl Builder<'_> {
    /// How many locations an input or output of this type takes.
    pub(super) fn location_count(&self, ty: TypeId) -> u32 {
        let element = self.module.types.innermost(ty);
        let each = match self.module.types.as_struct(element) {
            Some(members) => members.fields.iter().map(|field| self.location_count(field.ty)).sum(),
            None => element.numeric().map_or(1, |numeric| numeric.columns.into()),
        };
        self.element_count(ty).saturating_mul(each)
    }

    /// Vertex inputs may overlap here: whether they can is settled when a program is linked.
    pub(super) fn claim_locations(
        &mut self,
        storage: Storage,
        layout: Layout,
        ty: TypeId,
        span: Span,
    ) {
        let limit = match (self.stage, storage) {
            _ if self.is_full() => return,
            (Stage::Vertex, Storage::Input) => Limit::MaxVertexAttribs,
            (Stage::Vertex, _) | (Stage::Fragment, Storage::Input) => Limit::MaxVaryingVectors,
            (Stage::Fragment, _) if layout.index == Some(1) => Limit::MaxDualSourceDrawBuffers,
            (Stage::Fragment, _) => Limit::MaxDrawBuffers,
            (Stage::Compute, _) => return,
        };
        let Some(first) = layout.location else {
            if limit == Limit::MaxDrawBuffers {
                self.within_limit("location", 0, self.location_count(ty), limit, span);
            }
            return;
        };
        let count = self.location_count(ty);
        if !self.within_limit("location", first, count, limit, span)
            || limit == Limit::MaxVertexAttribs
        {
            return;
        }
        let range = first..first + count;
        match self
            .locations
            .0
            .iter()
            .find(|claim| claim.limit == limit && overlap(&claim.range, &range))
        {
            Some(other) => {
                let message = format!("location {} is used twice", first.max(other.range.start));
                let error = Diagnostic::error(Code::LocationConflict, span, message);
                self.report(error.with_label(other.span, "this has it too"));
            }
            None => self.locations.0.push(Claim { limit, range, span }),
        }
    }

    /// Whether `count` locations or bindings from `first` on exist.
    pub(super) fn within_limit(
        &mut self,
        noun: &str,
        first: u32,
        count: u32,
        limit: Limit,
        span: Span,
    ) -> bool {
        let (end, available) = (first.saturating_add(count), self.limit(limit));
        if end > available {
            let message =
                format!("this needs {noun} {}, but {} is {available}", end - 1, limit.name());
            self.error(Code::InvalidLayout, span, message);
        }
        end <= available
    }

    /// With several outputs, only `EXT_blend_func_extended` lets the API assign their locations.
    pub(super) fn check_fragment_outputs(&mut self) {
        if self.stage != Stage::Fragment
            || self.directives.ever_enabled.contains(Extension::ExtBlendFuncExtended)
        {
            return;
        }
        let outputs = (self.module.globals.iter().map(|&id| &self.module[id])).filter(|it| {
            it.builtin.is_none() && matches!(it.storage, Storage::Output | Storage::InOut)
        });
        if outputs.clone().nth(1).is_some()
            && let Some(output) = outputs.clone().find(|it| it.qualifiers.layout.location.is_none())
        {
            let message = "a shader with several outputs must give each a location";
            let error = Diagnostic::error(Code::LocationConflict, output.span, message);
            self.report(error.with_help("write `layout(location = N)` before `out`"));
        }
    }
}

pub(super) fn overlap(a: &Range<u32>, b: &Range<u32>) -> bool {
    a.start < b.end && b.start < a.end
}
