//! The buffers that the steps of one draw pass data in, their sizes, and what lies in them.

use bevel_ast::{MemoryLayout, VariableId};

use super::FunctionIndex;

/// The threads in a group of every kernel whose threads do not work together.
pub const GROUP_SIZE: u32 = 64;

macro_rules! buffers {
    ($($(#[$about:meta])* $variant:ident $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Scratch {
            $($(#[$about])* $variant,)*
        }

        impl Scratch {
            /// Its name in reflection and in the MSL.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

buffers! {
    /// The runtime's: the number of each vertex of the draw's primitives.
    VertexList "vertex_list",
    /// A record for each entry of that list, in each instance.
    VertexOutputs "vertex_outputs",
    /// A record for each vertex that the control shader writes.
    ControlOutputs "control_outputs",
    /// A record for each patch.
    PatchOutputs "patch_outputs",
    /// The levels of each patch, as Metal's tessellator takes them.
    TessellationFactors "tessellation_factors",
    /// For each patch, the primitives of the patches before it.
    PatchStarts "patch_starts",
    /// For each corner of each tessellated primitive: its coordinate and its patch.
    DomainPoints "domain_points",
    /// A record for each of those.
    EvaluationOutputs "evaluation_outputs",
    /// Room for `max_vertices` records for each invocation of the geometry shader.
    GeometryOutputs "geometry_outputs",
    /// For each invocation, a count of primitives and then a word for each.
    EmittedPrimitives "emitted_primitives",
    /// For each invocation, the primitives of the invocations before it.
    EmittedStarts "emitted_starts",
    /// The record of each corner of each primitive that was emitted.
    DrawnVertices "drawn_vertices",
    /// What kernels find out for later steps: see [`CountsWord`].
    Counts "counts",
}

/// The size of an element of [`Scratch::DomainPoints`].
pub const DOMAIN_POINT_BYTES: u32 = 16;

/// Where something starts in [`Scratch::Counts`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CountsWord {
    TessellatedPrimitives = 0,
    DrawnPrimitives = 1,
    EvaluationGroups = 2,
    GeometryGroups = 5,
    Draw = 8,
    End = 12,
}

impl CountsWord {
    pub const fn offset(self) -> u32 {
        self as u32 * 4
    }
}

/// A property of one draw. It covers all instances, unless it says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    One,
    Instances,
    /// Of one instance.
    ListedVertices,
    Vertices,
    /// Those of the vertex list, which may be patches.
    Primitives,
    TessellatedPrimitives,
    DrawnPrimitives,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Amount {
    pub factor: u32,
    pub count: Count,
}

impl Amount {
    pub const ONE: Self = Self::each(Count::One);

    pub const fn each(count: Count) -> Self {
        Self { factor: 1, count }
    }

    /// It saturates, far past the largest buffer that a runtime makes.
    #[must_use]
    pub const fn times(self, factor: u32) -> Self {
        Self { factor: self.factor.saturating_mul(factor), ..self }
    }
}

/// A count that only a kernel can find.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FoundCount {
    pub count: Count,
    pub word: CountsWord,
    pub at_most: Amount,
}

/// Varyings that pass through a buffer, as an array of records. A separable program may have one end.
#[derive(Clone, Debug, PartialEq)]
pub struct BufferEdge {
    pub buffer: Scratch,
    pub stride: u32,
    pub from: Option<Record>,
    pub to: Option<Record>,
}

impl BufferEdge {
    /// Metal's own, for what a varying can hold.
    pub const LAYOUT: MemoryLayout = MemoryLayout::DEFAULT_UNIFORMS;
}

/// The part of a record that one function knows.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub function: FunctionIndex,
    /// Whether each variable is an array with an element in the record of each vertex.
    pub is_per_vertex: bool,
    /// In the order of their offsets.
    pub members: Vec<Member>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Member {
    pub variable: VariableId,
    pub offset: u32,
    pub size: u32,
}
