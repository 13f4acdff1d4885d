//! Edits a shader with glsl-lang, so that its colour is doubled, and prints it as MSL.
//!
//! Run it with `cargo run -p bevel --features glsl-lang --example edit_with_glsl_lang`.

use bevel::{CompileOptions, Stage, TranslateOptions};
use glsl_lang::ast::{BinaryOpData, Expr, ExprData, TranslationUnit};
use glsl_lang::parse::DefaultParse;
use glsl_lang::visitor::{HostMut, Visit, VisitorMut};

const SOURCE: &str = "
precision mediump float;
uniform sampler2D image;
varying vec2 uv;
void main() { gl_FragColor = texture2D(image, uv); }
";

struct Brighten;

impl VisitorMut for Brighten {
    fn visit_expr(&mut self, expr: &mut Expr) -> Visit {
        if let ExprData::Assignment(target, _, value) = &mut **expr
            && matches!(&***target, ExprData::Variable(name) if name.as_str() == "gl_FragColor")
        {
            let two = Box::new(ExprData::FloatConst(2.0).into());
            **value = ExprData::Binary(BinaryOpData::Mult.into(), value.clone(), two).into();
        }
        Visit::Parent
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut unit = TranslationUnit::parse(SOURCE)?;
    unit.visit_mut(&mut Brighten);

    let shader = bevel::compile_glsl_lang(&unit, SOURCE, Stage::Fragment, &CompileOptions::new())?;
    let translation = shader.translate(&TranslateOptions::new())?;
    print!("{}", translation.msl(Stage::Fragment).ok_or("no fragment stage")?.text());
    Ok(())
}
