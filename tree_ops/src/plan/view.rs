//! The part of a plan that concerns one function.

use bevel_ast::FunctionKind;

use super::{
    BufferEdge, DrawState, Edge, End, FunctionIndex, MetalFunction, Place, Plan, Record, Resources,
    Step,
};

impl Plan {
    /// A plan that lowers one function as this one does, with blanks for what only the others
    /// need. So two programs that differ in nothing else give equal plans.
    ///
    /// A field that is not named here is kept, which can cost a match but never makes a wrong one.
    #[must_use]
    pub fn seen_by(&self, own: FunctionIndex) -> Self {
        let functions = self.functions.iter().enumerate().map(|(index, function)| {
            if index == own.0 {
                return function.clone();
            }
            let resources = Resources::new(Place::Slot(0));
            MetalFunction { own_name: None, threadgroup_bytes: 0, resources, ..*function }
        });
        let own_end = |end: &Option<End>| end.as_ref().filter(|it| it.function == own).cloned();
        let edges = self.end(own).map(|(Edge { from, to, packs }, _)| Edge {
            from: own_end(from),
            to: own_end(to),
            packs: packs.clone(),
        });
        Self {
            state: self.state.seen_by(self[own].kind),
            functions: functions.collect(),
            edges: edges.into_iter().collect(),
            buffer_edges: self.buffer_edges.iter().map(|edge| edge.seen_by(own)).collect(),
            steps: self.steps.iter().filter_map(|step| step.seen_by(own)).collect(),
            scratch: Vec::new(),
            found_counts: Vec::new(),
            ..*self
        }
    }
}

impl DrawState {
    fn seen_by(mut self, kind: FunctionKind) -> Self {
        let blank = Self::default();
        if kind != FunctionKind::Fragment {
            self.sample_coverage = blank.sample_coverage;
            self.alpha_to_coverage = blank.alpha_to_coverage;
            self.outputs_off = blank.outputs_off;
        }
        if !kind.feeds_rasterizer() {
            self.clip_depth = blank.clip_depth;
            self.point_size = blank.point_size;
            self.largest_point_size = blank.largest_point_size;
        }
        self
    }
}

impl BufferEdge {
    fn seen_by(&self, own: FunctionIndex) -> Self {
        let own_end = |end: &Option<Record>| end.as_ref().filter(|it| it.function == own).cloned();
        let (from, to) = (own_end(&self.from), own_end(&self.to));
        let stride = if from.is_some() || to.is_some() { self.stride } else { 0 };
        Self { stride, from, to, ..*self }
    }
}

impl Step {
    fn seen_by(mut self, own: FunctionIndex) -> Option<Self> {
        match &mut self {
            Self::Draw { vertex, can_discard, .. } => *can_discard &= *vertex == Some(own),
            Self::Dispatch { kernel, .. } if *kernel == own => {}
            Self::Dispatch { .. } => return None,
        }
        Some(self)
    }
}
