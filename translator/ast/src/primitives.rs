//! What the layout declarations of tessellation and geometry shaders say.

use bevel_builtins::{BuiltinVariable, Stage, built};

use crate::{Module, Storage, Variable};

/// The input layout of a tessellation evaluation shader.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tessellation {
    /// Linking refuses an evaluation shader without one.
    pub domain: Option<Domain>,
    pub spacing: Spacing,
    pub winding: Winding,
    pub point_mode: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Domain {
    Triangles,
    Quads,
    Isolines,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Spacing {
    #[default]
    Equal,
    FractionalEven,
    FractionalOdd,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Winding {
    #[default]
    Ccw,
    Cw,
}

/// The layout of a geometry shader. Linking refuses one that lacks any but `invocations`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Geometry {
    pub input: Option<InputPrimitive>,
    pub output: Option<OutputPrimitive>,
    /// It can be 0.
    pub max_vertices: Option<u32>,
    pub invocations: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputPrimitive {
    Points,
    Lines,
    LinesAdjacency,
    Triangles,
    TrianglesAdjacency,
}

impl InputPrimitive {
    /// The length of the shader's input arrays.
    pub const fn vertices(self) -> u32 {
        match self {
            Self::Points => 1,
            Self::Lines => 2,
            Self::LinesAdjacency => 4,
            Self::Triangles => 3,
            Self::TrianglesAdjacency => 6,
        }
    }

    /// The layout qualifier.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Points => "points",
            Self::Lines => "lines",
            Self::LinesAdjacency => "lines_adjacency",
            Self::Triangles => "triangles",
            Self::TrianglesAdjacency => "triangles_adjacency",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputPrimitive {
    Points,
    LineStrip,
    TriangleStrip,
}

impl OutputPrimitive {
    /// The vertices of one point, line or triangle.
    pub const fn vertices(self) -> u32 {
        match self {
            Self::Points => 1,
            Self::LineStrip => 2,
            Self::TriangleStrip => 3,
        }
    }
}

/// Whether a user's input or output has an outer array, with an element for each vertex.
pub const fn is_arrayed(stage: Stage, storage: Storage, is_patch: bool) -> bool {
    match (stage, storage) {
        _ if !built::STAGES => false,
        (Stage::TessControl, Storage::Output) | (Stage::TessEvaluation, Storage::Input) => {
            !is_patch
        }
        (Stage::TessControl | Stage::Geometry, Storage::Input) => true,
        _ => false,
    }
}

impl Module {
    /// Whether the variable has an element for each vertex of a patch or primitive.
    pub fn is_vertex_array(&self, variable: &Variable) -> bool {
        use BuiltinVariable::{InputVertices, OutputVertices};
        is_arrayed(self.stage, variable.storage, variable.qualifiers.patch)
            && matches!(variable.builtin, None | Some(InputVertices | OutputVertices))
    }
}
