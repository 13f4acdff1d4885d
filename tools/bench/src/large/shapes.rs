//! Shaders that are near the stated limits, and that tempt a translator to repeat work.

use clap::ValueEnum;

/// Names and numbers have a fixed width, so that ten times the count is ten times the text.
#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Shape {
    /// One constructor whose arguments all change a variable
    OperandsWithEffects,
    /// The same operands between commas
    CommasWithEffects,
    /// One constructor whose arguments are calls that change a variable
    CallsWithEffects,
    /// Calls that each have a thousand such arguments
    ArgumentsWithEffects,
    /// A constant table in a struct, indexed as often as it is long
    MemberTable,
    /// Functions that all reach twelve blocks with long names
    LongSignatures,
    /// Steps of a column of a row-major matrix, in a shader that may discard
    RowMajorSteps,
    /// `i / i / ...`, where each operator becomes a call
    DivisionChain,
    /// A different file for each `#include`
    Includes,
}

/// A file's name and text.
pub type File = (String, String);

/// The name of the shader among its files.
pub const MAIN_FILE: &str = "main.frag";

impl Shape {
    pub fn name(self) -> String {
        self.to_possible_value().expect("none is hidden").get_name().into()
    }

    pub fn full_size(self) -> usize {
        match self {
            Self::OperandsWithEffects | Self::CommasWithEffects => 160_000,
            Self::CallsWithEffects | Self::ArgumentsWithEffects => 160_000,
            Self::MemberTable => 4_000,
            Self::LongSignatures => 70_000,
            Self::RowMajorSteps => 166_000,
            Self::DivisionChain => 8_000,
            Self::Includes => 9_990,
        }
    }

    pub fn files(self, count: usize) -> Vec<File> {
        let (declarations, body) = self.parts(count);
        let header = |k| (format!("h{k:05}.glsl"), format!("const float c{k:05} = 1.{k:05};\n"));
        let headers = if matches!(self, Self::Includes) { count } else { 0 };
        (0..headers).map(header).chain([shader(&declarations, &body)]).collect()
    }

    /// The declarations, and the body of `main`.
    fn parts(self, count: usize) -> (String, String) {
        const STATE: &str = "float b[2]; int j; float next() { return b[j++]; }";
        const ARGUMENTS: usize = 1000;
        let repeated = |operand: &str, count| vec![operand; count].join(",");
        let picked_from = |operands| format!("float a[] = float[]({operands}); color.x = a[i];");
        match self {
            Self::OperandsWithEffects => (STATE.into(), picked_from(repeated("b[j++]", count))),
            Self::CallsWithEffects => (STATE.into(), picked_from(repeated("next()", count))),
            Self::CommasWithEffects => {
                (STATE.into(), format!("color.x = ({});", repeated("b[j++]", count)))
            }
            Self::ArgumentsWithEffects => {
                let width = count.min(ARGUMENTS);
                let parameters = each(width, ",", |k| format!("float p{k:03}"));
                let call = format!("color.x += first({});", repeated("b[j++]", width));
                let function = format!("float first({parameters}) {{ return p000; }}");
                (format!("{STATE} {function}"), call.repeat(count / width))
            }
            Self::MemberTable => {
                let values = each(count, ",", |k| format!("1{k:05}"));
                let table =
                    format!("struct S {{ int a[{count}]; }}; const S T = S(int[]({values}));");
                (table, "color.x += float(T.a[i]);".repeat(count))
            }
            Self::LongSignatures => {
                let name = "n".repeat(1000);
                let blocks = each(12, "", |k| format!("uniform {name}{k} {{ float a{k}; }};"));
                let sum = each(12, "+", |k| format!("a{k}"));
                let callers = each(count, "", |k| format!("void f{k:05}(){{read();}}"));
                let declarations =
                    format!("{blocks} float g; void read() {{ g = {sum}; }} {callers}");
                (declarations, each(count, "", |k| format!("f{k:05}();")))
            }
            Self::RowMajorSteps => {
                let block = "layout(std140, row_major) buffer B { mat4 m; };";
                let leave = "void leave() { if (i > 0) discard; }";
                (format!("{block} {leave}"), format!("leave(); {}", "m[i]++;".repeat(count)))
            }
            Self::DivisionChain => {
                (String::new(), format!("color.x = float(i{});", " / i".repeat(count)))
            }
            Self::Includes => (
                each(count, "", |k| format!("#include \"h{k:05}.glsl\"\n")),
                "color.x = c00000;".into(),
            ),
        }
    }
}

pub fn shader(declarations: &str, body: &str) -> File {
    let head = "#version 310 es\nprecision highp float;\nuniform int i;\nout vec4 color;";
    (MAIN_FILE.into(), format!("{head}\n{declarations}\nvoid main() {{ {body} }}\n"))
}

fn each(count: usize, separator: &str, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(separator)
}
