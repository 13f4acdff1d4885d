//! The pipeline plan: what a linked program becomes in Metal, settled before any pass runs.
//!
//! The passes and reflection read it, and neither decides again what it says. Linking's other decisions
//! are in each function's tree: every attribute and fragment output has a location, and a varying
//! that nothing reads has become a plain global.

mod channels;
mod primitives;
mod resources;
mod scratch;
mod state;
mod view;

use bevel_ast::{FunctionKind, Target, VariableId};
use bevel_builtins::Stage;

pub use self::channels::*;
pub use self::primitives::*;
pub use self::resources::*;
pub use self::scratch::*;
pub use self::state::*;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan {
    pub target: Target,
    pub state: DrawState,
    /// Compute `mediump` and `lowp` floats in `half`.
    pub half_precision: bool,
    pub tessellator: Option<Tessellator>,
    pub geometry: Option<GeometryStage>,
    pub views: Views,
    /// The shaders in the order of the pipeline, and then the generated functions.
    pub functions: Vec<MetalFunction>,
    pub edges: Vec<Edge>,
    pub buffer_edges: Vec<BufferEdge>,
    /// What the runtime encodes for one draw or dispatch of GL's, in order.
    pub steps: Vec<Step>,
    /// With their sizes in bytes. A program that no draw can use has none.
    pub scratch: Vec<(Scratch, Amount)>,
    pub found_counts: Vec<FoundCount>,
}

/// The views that a draw fills. Each instance of GL's becomes one of Metal's for each view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Views {
    /// An ordinary draw, which chooses no layer.
    #[default]
    One,
    Counted(u32),
    /// Those that the runtime names.
    Masked,
}

/// A position in [`Plan::functions`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FunctionIndex(pub usize);

/// One translation unit, with its entry point.
#[derive(Clone, Debug, PartialEq)]
pub struct MetalFunction {
    pub kind: FunctionKind,
    /// The GL stage that it runs, or that it serves.
    pub stage: Stage,
    pub role: Role,
    /// The caller's name for the entry point.
    pub own_name: Option<String>,
    pub is_webgl: bool,
    pub guards: Guards,
    /// How many colour attachments `gl_FragColor` reaches under `EXT_draw_buffers`.
    pub draw_buffers: u32,
    /// The size of its `shared` variables, or of a control shader's outputs.
    pub threadgroup_bytes: u32,
    pub resources: Resources,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Shader,
    /// Kernels that tessellate where Metal's tessellator cannot serve.
    Tessellator,
    /// Kernels that list what a geometry shader emitted.
    PrimitiveList,
    /// A vertex function that draws the records of the last kernel.
    RasterizerFeed,
}

impl Role {
    const fn name(self) -> &'static str {
        match self {
            Self::Shader => "shader",
            Self::Tessellator => "tessellator",
            Self::PrimitiveList => "primitive_list",
            Self::RasterizerFeed => "rasterizer_feed",
        }
    }

    /// The name of a generated function, if the caller has named the shader that it serves.
    pub fn name_after(self, shader: &str) -> String {
        [shader, self.name()].join("_")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// A render pipeline. A separable program may have one half of it.
    Draw {
        vertex: Option<FunctionIndex>,
        fragment: Option<FunctionIndex>,
        /// Whether it can also run without rasterization, where the vertex function returns nothing.
        can_discard: bool,
        vertices: Vertices,
    },
    Dispatch {
        kernel: FunctionIndex,
        part: Part,
        threads_per_group: [u32; 3],
        grid: Grid,
        reads_attributes: bool,
    },
}

/// Where the vertices of a draw come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Vertices {
    /// GL's own draw call.
    Callers,
    /// Metal's tessellator.
    Patches(Tessellator),
    /// A list that kernels made, and counted for an indirect draw.
    Listed(Primitive),
}

/// Which of a function's entry points a dispatch runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Whole,
    /// The one that finds the size of a generated kernel's result, and so cannot bind that.
    Counting {
        leaves_out: Scratch,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grid {
    /// GL's own dispatch.
    Callers,
    /// Its width and height.
    Threads([Amount; 2]),
    Indirect(CountsWord),
}

/// The values that pass through the rasterizer: members of one function's result, and of the next
/// one's `stage_in`. A separable program may have one end of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Edge {
    pub from: Option<End>,
    pub to: Option<End>,
    /// The vectors that carry the channels which are packed.
    pub packs: Vec<Pack>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct End {
    pub function: FunctionIndex,
    /// The scalars and vectors of each varying, in order.
    pub channels: Vec<Channel>,
    /// Varyings with a component for each cull distance: 0 where that is negative, and else 1.
    pub cull_flags: Vec<VariableId>,
}

impl std::ops::Index<FunctionIndex> for Plan {
    type Output = MetalFunction;

    fn index(&self, index: FunctionIndex) -> &MetalFunction {
        &self.functions[index.0]
    }
}

impl Plan {
    /// The edge that a function sends on or receives from, with its own end.
    pub fn end(&self, function: FunctionIndex) -> Option<(&Edge, &End)> {
        self.edges.iter().find_map(|edge| {
            let mut ends = [&edge.from, &edge.to].into_iter().flatten();
            Some((edge, ends.find(|end| end.function == function)?))
        })
    }

    /// Whether a function needs a second entry point, that returns nothing.
    pub fn can_discard(&self, function: FunctionIndex) -> bool {
        self.steps.iter().any(|step| match *step {
            Step::Draw { vertex, can_discard, .. } => can_discard && vertex == Some(function),
            Step::Dispatch { .. } => false,
        })
    }

    /// The function that runs a stage.
    pub fn shader(&self, stage: Stage) -> Option<FunctionIndex> {
        let runs =
            |function: &MetalFunction| (function.stage, function.role) == (stage, Role::Shader);
        self.functions.iter().position(runs).map(FunctionIndex)
    }

    /// Whether a runtime can draw with it, and needs more than one step for that.
    pub fn has_steps(&self) -> bool {
        !self.scratch.is_empty()
    }

    /// What is rasterized, unless GL's draw call decides.
    pub fn drawn_primitive(&self) -> Option<Primitive> {
        self.steps.iter().find_map(|step| match *step {
            Step::Draw { vertices, .. } => vertices.primitive(),
            Step::Dispatch { .. } => None,
        })
    }

    /// The buffer that the rasterizer's feed reads.
    pub const fn last_outputs(&self) -> Scratch {
        if self.geometry.is_some() { Scratch::GeometryOutputs } else { Scratch::EvaluationOutputs }
    }

    /// The size of a threadgroup, if the function is a kernel.
    pub fn threads_per_group(&self, function: FunctionIndex) -> Option<[u32; 3]> {
        self.steps.iter().find_map(|step| match *step {
            Step::Dispatch { kernel, threads_per_group, .. } => {
                (kernel == function).then_some(threads_per_group)
            }
            Step::Draw { .. } => None,
        })
    }
}

impl Vertices {
    pub const fn primitive(self) -> Option<Primitive> {
        match self {
            Self::Callers => None,
            Self::Patches(modes) => Some(modes.primitive()),
            Self::Listed(primitive) => Some(primitive),
        }
    }
}

impl MetalFunction {
    /// The name of the entry point.
    pub fn name(&self) -> &str {
        self.own_name.as_deref().unwrap_or(self.usual_name())
    }

    /// The name of the entry point, unless the caller has one of its own.
    pub const fn usual_name(&self) -> &'static str {
        match self.stage {
            _ if !matches!(self.role, Role::Shader) => self.role.name(),
            Stage::Vertex => "vertex_main",
            Stage::TessControl => "tess_control_main",
            Stage::TessEvaluation => "tess_evaluation_main",
            Stage::Geometry => "geometry_main",
            Stage::Fragment => "fragment_main",
            Stage::Compute => "compute_main",
        }
    }
}
