//! Shaders that grow in one direction, to show that the cost grows no faster.

use crate::Sample;

/// What a shader has many of.
#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Growth {
    Functions,
    Statements,
    Uniforms,
    Macros,
    CubeGradients,
}

impl Growth {
    /// The two counts that are compared.
    pub const COUNTS: [usize; 2] = [300, 3000];

    pub fn name(self) -> String {
        clap::ValueEnum::to_possible_value(&self).expect("none is hidden").get_name().into()
    }

    pub fn sample(self, count: usize) -> Sample {
        // Names have a fixed width, so that ten times the count is ten times the text.
        let (declarations, statements): (String, String) =
            (0..count).map(|number| self.item(&format!("{number:04}"))).unzip();
        let source = format!(
            "#version 300 es\nprecision highp float;\nuniform samplerCube cube;\nin vec4 v;\n\
             out vec4 color;\n{declarations}void main() {{\n    vec4 sum = v;\n{statements}    \
             color = sum;\n}}\n"
        );
        Sample::fragment(&self.name(), source)
    }

    /// A declaration, and a statement of `main` that uses it.
    fn item(self, n: &str) -> (String, String) {
        let (declaration, value) = match self {
            Self::Functions => {
                (format!("vec4 f{n}(vec4 x) {{ return x * v + 1.{n}; }}\n"), format!("f{n}(sum)"))
            }
            Self::Statements => (String::new(), format!("sum.yzwx * 1.{n} - v")),
            Self::Uniforms => (format!("uniform vec4 u{n};\n"), format!("u{n}")),
            Self::Macros => (format!("#define M{n}(x) ((x) * 1.{n})\n"), format!("M{n}(sum)")),
            Self::CubeGradients => {
                (String::new(), format!("textureGrad(cube, sum.xyz, v.xyz, v.yzw * 1.{n})"))
            }
        };
        (declaration, format!("    sum += {value};\n"))
    }
}
