//! Builds a browser's program on Mesa, as it is and with the leeway that GLSL gives built-ins.

use std::sync::LazyLock;

use anyhow::Result;
use bevel::FeedbackMode;
use regex::Regex;

use crate::browser::Record;
use crate::mesa::{self, Program, Refusal, Sources};

/// What stands in for the WebGL extensions that Mesa lacks. These programs get one draw, and
/// textures of one level.
const STAND_INS: &str = "\
#define gl_DrawID 0
#define texture2DLodEXT(s, p, lod) texture2D(s, p)
#define textureCubeLodEXT(s, p, lod) textureCube(s, p)
#define texture2DGradEXT(s, p, dx, dy) texture2D(s, p)
";

/// Built-ins that lean by `LEAN`, which is 1 or -1: a little where Mesa's results are approximate,
/// and far where GLSL leaves them undefined.
const LEANING_BUILT_INS: &str = "\
#define OUTSIDE(excess) (LEAN * 1e3 * sign(max(excess, 0.0)))
#define sin(x) (sin((x) * (1.0 + LEAN * 2e-7)) + LEAN * 1e-6)
#define cos(x) (cos((x) * (1.0 + LEAN * 2e-7)) + LEAN * 1e-6)
#define asin(x) (asin(clamp(x, -1.0, 1.0)) + LEAN * 2e-4 + OUTSIDE(abs(x) - 1.0))
#define acos(x) (acos(clamp(x, -1.0, 1.0)) + LEAN * 2e-4 + OUTSIDE(abs(x) - 1.0))
#define atan (1.0 + LEAN * 2e-5) * atan
#define sqrt(x) (sqrt(abs(x)) + OUTSIDE(-(x)))
#define log(x) (log(abs(x)) + LEAN * 1e-6 + OUTSIDE(-(x)))
#define log2(x) (log2(abs(x)) + LEAN * 1e-6 + OUTSIDE(-(x)))
#define pow(x, y) (pow(abs(x), y) * (1.0 + LEAN * 1e-6) + OUTSIDE(-(x)))
";

pub fn build(record: &Record) -> Result<Result<Program, Refusal>> {
    build_with(record, "")
}

/// The program with its built-ins leaning each way. One that redefines them has no such variants.
pub fn leaning(record: &Record) -> Result<Vec<Program>> {
    let variant = |lean| build_with(record, &format!("#define LEAN ({lean})\n{LEANING_BUILT_INS}"));
    Ok([variant("1.0")?, variant("-1.0")?].into_iter().flatten().collect())
}

fn build_with(record: &Record, macros: &str) -> Result<Result<Program, Refusal>> {
    static LACKING: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"#extension +GL_(EXT_shader_texture_lod|ANGLE_multi_draw).*").unwrap()
    });
    let adapt = |source: &Option<String>| {
        let source = source.as_deref().unwrap_or_default();
        let stand_ins = if LACKING.is_match(source) { STAND_INS } else { "" };
        // WebGL lays every block out by std140, and Mesa would not.
        let layout = if source.contains("#version 300") { "layout(std140) uniform;\n" } else { "" };
        mesa::with_preamble(&LACKING.replace_all(source, ""), &format!("{layout}{stand_ins}{macros}"))
    };
    let (vertex, fragment) = (adapt(&record.vertex), adapt(&record.fragment));
    Program::at_full_precision(Sources {
        feedback: record.feedback.as_ref().map_or(&[], |feedback| &feedback.varyings),
        separate_feedback: record
            .feedback
            .as_ref()
            .is_some_and(|feedback| feedback.mode == FeedbackMode::Separate),
        ..Sources::draw(&vertex, &fragment)
    })
}
