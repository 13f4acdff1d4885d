//! The directives that a tree keeps, as text for the preprocessor.

use ::glsl_lang::ast::{ExternalDeclarationData, PreprocessorData, TranslationUnit};
use ::glsl_lang::transpiler::glsl::{FormattingState, show_preprocessor};

/// `#version`, `#extension` and `#pragma`, and whether the tree has directives that should have run.
pub(super) fn text(unit: &TranslationUnit) -> (String, bool) {
    let (mut text, mut unexpanded) = (String::new(), false);
    for declaration in &unit.0 {
        let ExternalDeclarationData::Preprocessor(directive) = &**declaration else { continue };
        match **directive {
            PreprocessorData::Version(_)
            | PreprocessorData::Extension(_)
            | PreprocessorData::Pragma(_) => {
                // Writing to a string cannot fail.
                let _ = show_preprocessor(&mut text, directive, &mut FormattingState::default());
                text.push('\n');
            }
            PreprocessorData::Line(_) => {}
            _ => unexpanded = true,
        }
    }
    // The preprocessor refuses a shader with no token.
    (text + ";", unexpanded)
}
