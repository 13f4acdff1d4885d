//! The rules, values and messages of expressions.

mod messages;
mod rules;
mod values;

use bevel_ast::{Code, Severity};
use bevel_builtins::{ExtensionSet, Spec, Stage};
use bevel_front::{Compiled, Options, compile};

const COMMON: &str = "
precision mediump float;
struct S { float x; int n; };
struct Holder { float a[2]; };
uniform sampler2D image;
uniform float uf;
float f; int i; bool b; vec2 v2; vec3 v3; vec4 v4; ivec2 i2; bvec2 b2; mat2 m2; mat3 m3;
float array[3]; S s; Holder holder;
void nothing() {}
void set(out float x) { x = 1.0; }
";

/// A fragment shader with one variable of each common type, and a body for `main` to come.
#[derive(Clone, Copy)]
struct Shader {
    spec: Spec,
    header: &'static str,
    declarations: &'static str,
}

const ES100: Shader = Shader { spec: Spec::Gles, header: "#version 100", declarations: "" };
const ES300: Shader =
    Shader { header: "#version 300 es", declarations: "uint u; mat3x2 m32;", ..ES100 };
const ES310: Shader = Shader { header: "#version 310 es", ..ES300 };
const ES320: Shader = Shader { header: "#version 320 es", ..ES300 };

impl Shader {
    fn source(self, body: &str) -> String {
        format!("{}{COMMON}{}\nvoid main() {{ {body}; }}\n", self.header, self.declarations)
    }

    fn compile(self, body: &str) -> Compiled {
        let options =
            Options { extensions: ExtensionSet::ALL, ..Options::new(Stage::Fragment, self.spec) };
        compile(&self.source(body), &options)
    }

    /// Each body must draw exactly these errors.
    #[track_caller]
    fn expect(self, expected: &[Code], bodies: &[&str]) {
        let wrong = bodies.iter().filter_map(|body| {
            let mut errors = self.compile(body).diagnostics;
            errors.retain(|diagnostic| diagnostic.severity == Severity::Error);
            let is_right = errors.iter().map(|error| &error.code).eq(expected);
            let errors: Vec<_> = errors.iter().map(|error| (error.code, &error.message)).collect();
            (!is_right).then(|| format!("{body}: {errors:?}"))
        });
        let wrong: Vec<_> = wrong.collect();
        assert!(wrong.is_empty(), "expected {expected:?}, but:\n{}", wrong.join("\n"));
    }

    #[track_caller]
    fn accepts(self, bodies: &[&str]) {
        self.expect(&[], bodies);
    }

    #[track_caller]
    fn rejects(self, code: Code, bodies: &[&str]) {
        self.expect(&[code], bodies);
    }
}
