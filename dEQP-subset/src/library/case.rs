//! One program of a case file, before its placeholders are filled in.

use bevel::Spec;

use super::value::Values;

#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    /// The names of its groups and its own, joined by dots.
    pub name: String,
    /// As `#version` spells it, such as `300 es`.
    pub version: String,
    pub expectation: Expectation,
    pub requirements: Vec<Requirement>,
    pub values: Values,
    pub shaders: Shaders,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expectation {
    Pass,
    BuildSuccessful,
    CompileFail,
    LinkFail,
    CompileOrLinkFail,
    ValidationFail,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Requirement {
    /// Any one of `alternatives`, which the harness enables in `stages`.
    Extension {
        alternatives: Vec<String>,
        stages: Vec<Stage>,
    },
    Limit {
        name: String,
        above: i64,
    },
    FullEs100,
    OnlyEs100,
    ExactlyOneDrawBuffer,
    /// Mesa cannot confirm the case, for this reason.
    NotMesa(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shaders {
    /// Half of a `both` case: the harness writes the other stage.
    Only(Stage, String),
    Complete(Vec<(Stage, String)>),
    /// Separable programs, of which nothing is kept.
    Pipeline,
    SelfChecking(SelfChecking),
}

/// A fragment shader that paints every pixel green if it is translated right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SelfChecking {
    pub vertex: String,
    pub fragment: String,
    pub spec: Spec,
    pub(super) discards_first_column: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Vertex,
    Fragment,
    Geometry,
    TessellationControl,
    TessellationEvaluation,
}

impl Stage {
    pub fn from_keyword(keyword: &str) -> Option<Self> {
        Some(match keyword {
            "vertex" => Self::Vertex,
            "fragment" => Self::Fragment,
            "geometry" => Self::Geometry,
            "tessellation_control" => Self::TessellationControl,
            "tessellation_evaluation" => Self::TessellationEvaluation,
            _ => return None,
        })
    }
}

impl Case {
    /// A case with the defaults of the format, and no shaders yet.
    pub fn new(name: String) -> Self {
        Self {
            name,
            version: "100 es".to_owned(),
            expectation: Expectation::Pass,
            requirements: Vec::new(),
            values: Values::default(),
            shaders: Shaders::Complete(Vec::new()),
        }
    }
}
