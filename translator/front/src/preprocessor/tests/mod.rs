mod directives;
mod limits;
mod macros;
mod text;

use bevel_ast::{Code, Severity};
use bevel_builtins::{ExtensionSet, Spec, Stage};

use crate::{
    IncludeRequest, IncludeResolver, IncludedFile, Options, Preprocessed, Token, preprocess,
};

fn options(spec: Spec) -> Options<'static> {
    Options { extensions: ExtensionSet::ALL, ..Options::new(Stage::Fragment, spec) }
}

fn run(source: &str) -> Preprocessed {
    preprocess(source, &options(Spec::Gles))
}

/// The tokens with a space between each two. Types are marked, to tell them from names.
fn spelled(output: &Preprocessed) -> String {
    let spell = |token| match token {
        Token::Identifier(name) => output.names.resolve(name).unwrap().to_owned(),
        Token::Type(ty) => format!("<{}>", ty.as_basic().unwrap()),
        Token::Int(bits) => (bits as i32).to_string(),
        Token::Uint(bits) => format!("{bits}u"),
        Token::Float(bits) => format!("{:?}", f32::from_bits(bits)),
        other => other.spelling().unwrap().to_owned(),
    };
    output.tokens.iter().map(|lexeme| spell(lexeme.token)).collect::<Vec<_>>().join(" ")
}

fn codes(output: &Preprocessed, severity: Severity) -> Vec<Code> {
    output.diagnostics.iter().filter(|d| d.severity == severity).map(|d| d.code).collect()
}

#[track_caller]
fn gives(source: &str, expected: &str) {
    let output = run(source);
    assert_eq!(output.diagnostics, [], "{source}");
    assert_eq!(spelled(&output), expected, "{source}");
}

#[track_caller]
fn fails_under(spec: Spec, source: &str, code: Code) {
    let output = preprocess(source, &options(spec));
    assert_eq!(codes(&output, Severity::Error), [code], "{source:.200}");
}

#[track_caller]
fn fails(source: &str, code: Code) {
    fails_under(Spec::Gles, source, code);
}

struct Files<'a>(&'a [(&'a str, &'a str)]);

impl IncludeResolver for Files<'_> {
    fn resolve(&self, request: &IncludeRequest<'_>) -> Result<IncludedFile, String> {
        let (name, text) =
            self.0.iter().find(|file| file.0 == request.path).ok_or("no such file")?;
        Ok(IncludedFile::new(*name, *text))
    }
}

fn with_files(source: &str, files: &[(&str, &str)]) -> Preprocessed {
    preprocess(source, &Options { includes: Some(&Files(files)), ..options(Spec::Gles) })
}
