use crate::*;
/// A linked program.
#[derive(Clone, Debug)]
pub struct Program(());

/// Links a vertex and a fragment shader, or a compute shader, as `glLinkProgram` does.
pub fn link(shaders: &[&Shader], options: &LinkOptions) -> Result<Program, Diagnostics> {
    let _ = (shaders, options);
    Err(Diagnostic::general(bevel_ast::Code::Syntax, "the linker is not connected").into())
}

impl Program {
    /// The answers to GL's queries, without the Metal interfaces.
    pub fn reflect(&self) -> Reflection {
        Reflection::default()
    }

    /// Translates every stage. An error means that the program is valid but unsupported.
    pub fn translate(&self, options: &TranslateOptions) -> Result<Translation, Diagnostics> {
        let _ = options;
        Err(Diagnostic::general(bevel_ast::Code::Syntax, "the back end is not connected").into())
    }
}
