//! What a translation gives.

use std::ops::Range;

use crate::reflection::Role;
use crate::{PassChange, Reflection, SourceFile, Stage};

/// The MSL of each stage of a program, and its reflection.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Translation {
    pub(super) stages: Vec<Msl>,
    pub(super) generated: Vec<Msl>,
    /// It is too large to move with the rest.
    pub(super) reflection: Box<Reflection>,
}

/// The MSL of one stage, or of a generated function: a complete translation unit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Msl {
    pub(super) stage: Stage,
    pub(super) role: Role,
    pub(super) text: String,
    pub(super) source_map: Vec<SourceMapping>,
    pub(super) changes: Vec<PassChange>,
    pub(super) dump: Option<String>,
}

/// The GLSL that a line of MSL came from.
///
/// ```
/// use bevel::{CompileOptions, Stage, TranslateOptions};
///
/// let source = "void main() {\n    gl_Position = vec4(0.125);\n}";
/// let shader = bevel::compile(source, Stage::Vertex, &CompileOptions::new())?;
/// let translation = shader.translate(&TranslateOptions::new().source_map(true))?;
/// let msl = translation.msl(Stage::Vertex).unwrap();
///
/// let line = msl.text().lines().position(|line| line.contains("0.125")).unwrap() as u32 + 1;
/// let mapping = msl.source_map().iter().find(|mapping| mapping.msl_line == line).unwrap();
/// assert_eq!(mapping.line, 2);
/// # Ok::<(), bevel::Diagnostics>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SourceMapping {
    /// The line of the MSL, from 1.
    pub msl_line: u32,
    /// The GLSL file.
    pub file: SourceFile,
    /// The line in that file, from 1.
    pub line: u32,
    /// The bytes in that file.
    pub range: Range<usize>,
}

impl Translation {
    /// The MSL of one stage, if the program has that stage.
    pub fn msl(&self, stage: Stage) -> Option<&Msl> {
        self.stages.iter().find(|msl| msl.stage == stage)
    }

    /// The MSL of every stage, in pipeline order.
    pub fn stages(&self) -> &[Msl] {
        &self.stages
    }

    /// The MSL of the functions that Bevel adds for tessellation or a geometry shader.
    pub fn generated(&self) -> &[Msl] {
        &self.generated
    }

    /// The MSL of a stage or a generated function, as a step of reflection names it.
    pub fn function(&self, role: Role) -> Option<&Msl> {
        self.stages.iter().chain(&self.generated).find(|msl| msl.role == role)
    }

    /// The program's interface, in GL's terms and in Metal's.
    pub fn reflection(&self) -> &Reflection {
        &self.reflection
    }
}

impl Msl {
    /// The stage that it implements, or that a generated function serves.
    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// What it is for.
    pub fn role(&self) -> Role {
        self.role
    }

    /// The source text for Metal's compiler.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Where its lines came from, in order. It is empty unless
    /// [`TranslateOptions::source_map`](crate::TranslateOptions::source_map) asked for it.
    pub fn source_map(&self) -> &[SourceMapping] {
        &self.source_map
    }

    /// The passes that changed it, in order. It is empty unless
    /// [`TranslateOptions::show_passes`](crate::TranslateOptions::show_passes) asked for it.
    pub fn changes(&self) -> &[PassChange] {
        &self.changes
    }

    /// The tree that [`TranslateOptions::dump_after`](crate::TranslateOptions::dump_after) asked
    /// for, as text whose form may change.
    pub fn dump(&self) -> Option<&str> {
        self.dump.as_deref()
    }
}
