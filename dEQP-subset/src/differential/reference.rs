//! Builds a browser's program on Mesa, as it is and with the leeway that GLSL gives built-ins.

use std::sync::LazyLock;

use anyhow::Result;
use bevel::FeedbackMode;
use regex::{Captures, Regex};

use crate::browser::Record;
use crate::mesa::{self, Isolated, IsolatedProgram as Program, Pair, Refusal};

/// What stands in for the WebGL extensions that Mesa lacks. These programs get one draw, and
/// textures of one level.
const STAND_INS: &str = "\
#define gl_DrawID 0
#define HAS_MULTI_DRAW 1
#define texture2DLodEXT(s, p, lod) texture2D(s, p)
#define textureCubeLodEXT(s, p, lod) textureCube(s, p)
#define texture2DGradEXT(s, p, dx, dy) texture2D(s, p)
";

/// Built-ins that lean by `LEAN`, which is 1 or -1: a little where Mesa's results are approximate,
/// and to infinity where GLSL leaves them undefined.
const LEANING_BUILT_INS: &str = "\
#define OUTSIDE(excess) (LEAN * (exp2(200.0 * sign(max(excess, 0.0))) - 1.0))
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

/// ES 1.00 declares these `mediump`, and Mesa would compute with them in 16 bits.
const PRECISE_BUILT_INS: Wrapper = Wrapper {
    before: "highp vec4 precise_color;
        highp vec4 precise_copy(highp vec4 v) { return v; }
        #define gl_FragCoord precise_copy(gl_FragCoord)
        #define gl_FragColor precise_color",
    after: "#undef gl_FragColor
        gl_FragColor = precise_color;",
};

/// Moves the vertices by a uniform, in clip coordinates.
const SHIFTING: Wrapper = Wrapper {
    before: "uniform highp vec2 vertex_shift;",
    after: "gl_Position.xy += vertex_shift * gl_Position.w;",
};
pub const SHIFT_UNIFORM: &str = "vertex_shift";

/// Declarations to put before a shader, and statements to run after its `main`.
#[derive(Clone, Copy)]
struct Wrapper {
    before: &'static str,
    after: &'static str,
}

impl Wrapper {
    fn around(&self, source: &str) -> String {
        let inner =
            mesa::with_preamble(source, &format!("{}\n#define main inner_main\n", self.before));
        format!("{inner}\n#undef main\nvoid main() {{\ninner_main();\n{}\n}}\n", self.after)
    }
}

/// A record, and the Mesa that builds it.
#[derive(Clone, Copy)]
pub struct Reference<'a> {
    pub record: &'a Record,
    pub mesa: &'a Isolated,
}

impl<'a> Reference<'a> {
    pub fn build(self) -> Result<Result<Program<'a>, Refusal>> {
        self.build_with("", None)
    }

    /// The program with its vertices moved by [`SHIFT_UNIFORM`], unless it has a use for that name.
    pub fn shifting(self) -> Result<Option<Program<'a>>> {
        Ok(self.build_with("", Some(SHIFTING))?.ok())
    }

    /// The program with its built-ins leaning each way. One that redefines them has no such variants.
    pub fn leaning(self) -> Result<Vec<Program<'a>>> {
        let variant =
            |lean| self.build_with(&format!("#define LEAN ({lean})\n{LEANING_BUILT_INS}"), None);
        Ok([variant("1.0")?, variant("-1.0")?].into_iter().flatten().collect())
    }

    fn build_with(
        self,
        macros: &str,
        vertex_wrapper: Option<Wrapper>,
    ) -> Result<Result<Program<'a>, Refusal>> {
        let sources = [&self.record.vertex, &self.record.fragment]
            .map(|source| adapt(source.as_deref().unwrap_or_default(), macros));
        match self.build_from(sources.clone(), vertex_wrapper)? {
            Err(refusal) if refusal.to_string().contains("initializer of global") => {
                self.build_from(sources.map(|it| with_late_initializers(&it)), vertex_wrapper)
            }
            outcome => Ok(outcome),
        }
    }

    fn build_from(
        self,
        [mut vertex, mut fragment]: [String; 2],
        vertex_wrapper: Option<Wrapper>,
    ) -> Result<Result<Program<'a>, Refusal>> {
        if let Some(wrapper) = vertex_wrapper {
            vertex = wrapper.around(&vertex);
        }
        if !is_es3(&fragment)
            && fragment.contains("gl_FragColor")
            && !fragment.contains("gl_FragData[")
        {
            fragment = PRECISE_BUILT_INS.around(&fragment);
        }
        let feedback = self.record.feedback.as_ref();
        self.mesa.build(Pair {
            vertex,
            fragment,
            feedback: feedback.map(|feedback| feedback.varyings.clone()).unwrap_or_default(),
            separate_feedback: feedback.is_some_and(|it| it.mode == FeedbackMode::Separate),
        })
    }
}

fn adapt(source: &str, macros: &str) -> String {
    static LACKING: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"#extension +GL_(EXT_shader_texture_lod|ANGLE_multi_draw).*").unwrap()
    });
    let stand_ins = if LACKING.is_match(source) { STAND_INS } else { "" };
    // WebGL lays every block out by std140, and Mesa would not.
    let layout = if is_es3(source) { "layout(std140) uniform;\n" } else { "" };
    let source = LACKING.replace_all(source, "").replace("GL_ANGLE_multi_draw", "HAS_MULTI_DRAW");
    mesa::with_preamble(&source, &format!("{layout}{stand_ins}{macros}"))
}

/// Browsers let an ES 1.00 global start from a uniform, and Mesa does not. So each global that
/// starts at the left margin is set by a function, which `main` calls first.
fn with_late_initializers(source: &str) -> String {
    static PART: LazyLock<Regex> = LazyLock::new(|| {
        let global = r"^(?<ty>float|int|bool|[ib]?vec\d|mat\d) +(?<name>\w+) *=(?<value>[^;]*);";
        let main = r"(?<main>void +main *\( *(void)? *\)\s*\{)";
        Regex::new(&format!(r"(?m)//.*|(?s:/\*.*?\*/)|{global}|{main}|[{{}}]")).unwrap()
    });
    let (mut depth, mut calls) = (0, String::new());
    let rewrite = |part: &Captures| match (&part[0], part.name("name")) {
        (_, Some(name)) if depth == 0 => {
            let (ty, name, value) = (&part["ty"], name.as_str(), &part["value"]);
            calls += &format!(" set_{name}();");
            format!("{ty} {name}; void set_{name}() {{ {name} = {value}; }}")
        }
        (text, _) => {
            let is_main = part.name("main").is_some();
            depth += i32::from(is_main || text == "{") - i32::from(text == "}");
            [text, if is_main { &calls } else { "" }].concat()
        }
    };
    PART.replace_all(source, rewrite).into_owned()
}

fn is_es3(source: &str) -> bool {
    static VERSION: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m)^[ \t]*#[ \t]*version[ \t]+3").unwrap());
    VERSION.is_match(source)
}
