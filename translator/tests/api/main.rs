//! The public API, as its users call it.

mod allocations;
mod argument_buffers;
mod bindings;
mod caching;
mod extensions;
mod families;
mod feedback;
mod formats;
mod indexed_globals;
mod lenient;
mod limits;
mod locations;
mod matching;
mod memory_order;
mod metal_forms;
mod multiview;
mod options;
mod pipeline_facts;
mod pixel_local;
mod reflection;
mod reuse;
mod stack;
mod stages;
mod steps;
mod translation;
mod vulkan;

use bevel::{
    CompileOptions, Diagnostics, Limits, LinkOptions, Program, Shader, Spec, Stage,
    TranslateOptions, Translation,
};

/// What the shaders of a test are compiled and linked with.
#[derive(Clone)]
struct Setup {
    version: &'static str,
    limits: Limits,
    compile: CompileOptions,
    link: LinkOptions,
}

fn es(version: &'static str) -> Setup {
    Setup {
        version,
        limits: Limits::new(),
        compile: CompileOptions::new(),
        link: LinkOptions::new(),
    }
}

fn webgl(version: &'static str) -> Setup {
    Setup { compile: CompileOptions::new().spec(Spec::WebGl2), ..es(version) }
}

impl Setup {
    fn limit(mut self, name: &str, value: i32) -> Self {
        self.limits.set(name, value).unwrap();
        self.compile = self.compile.limits(self.limits.clone());
        self
    }

    fn linked_with(self, link: LinkOptions) -> Self {
        Self { link, ..self }
    }

    /// `text` is perhaps a directive, the declarations, then `@`, then the body of `main`.
    #[track_caller]
    fn shader(&self, stage: Stage, text: &str) -> Shader {
        let (directive, text) = match text.split_once('\n') {
            Some((first, rest)) if first.starts_with('#') => (first, rest),
            _ => ("", text),
        };
        let (declarations, body) = text.split_once('@').unwrap_or((text, ""));
        let profile = if self.version == "100" { "" } else { " es" };
        let source = format!(
            "#version {}{profile}\n{directive}\nprecision highp float; precision highp int;\n{declarations}\n\
             void main() {{ {body} }}",
            self.version
        );
        match bevel::compile(&source, stage, &self.compile) {
            Ok(shader) => shader,
            Err(log) => panic!("{log}{source}"),
        }
    }

    #[track_caller]
    fn link(&self, vertex: &str, fragment: &str) -> Result<Program, Diagnostics> {
        let shaders =
            [&self.shader(Stage::Vertex, vertex), &self.shader(Stage::Fragment, fragment)];
        bevel::link(&shaders, &self.link)
    }

    #[track_caller]
    fn links(&self, vertex: &str, fragment: &str) -> Program {
        match self.link(vertex, fragment) {
            Ok(program) => program,
            Err(log) => panic!("{log}"),
        }
    }

    #[track_caller]
    fn refuses(&self, vertex: &str, fragment: &str, reason: &str) {
        assert_says(self.link(vertex, fragment), reason);
    }
}

#[track_caller]
fn assert_says<T>(outcome: Result<T, Diagnostics>, reason: &str) {
    let Err(log) = outcome else { panic!("expected an error with `{reason}`") };
    assert!(log.to_string().contains(reason), "expected `{reason}` in: {log}");
}

#[track_caller]
fn translate(program: &Program) -> Translation {
    program.translate(&TranslateOptions::new()).unwrap()
}

/// Whether the MSL of every stage passes the checker.
#[track_caller]
fn assert_compiles(translation: &Translation) {
    for msl in translation.stages() {
        let source = metal_sim::Source::new(msl.text(), metal_sim::Target::default());
        if let Err(rejection) = metal_sim::check(source).unwrap() {
            panic!("{rejection}\n{}", msl.text());
        }
    }
}
