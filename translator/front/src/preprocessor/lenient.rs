//! The words and directives that `--lenient` takes as desktop GLSL does.

use bevel_ast::{Diagnostic, Severity};

use super::{Fallible, Preprocessor};
use crate::leniency::Leniency;
use crate::lexer::Spelling;
use crate::token::Token;

/// Keywords of ES, each with the first desktop version in which it is no name.
const LATER_KEYWORDS: [(&str, u32); 5] =
    [("sample", 400), ("patch", 400), ("precise", 400), ("buffer", 430), ("shared", 430)];

/// Desktop extensions that bring only what ES 3.10 has.
pub(super) const BUILT_IN_EXTENSIONS: [&str; 4] = [
    "GL_ARB_explicit_attrib_location",
    "GL_ARB_explicit_uniform_location",
    "GL_ARB_separate_shader_objects",
    "GL_ARB_shading_language_420pack",
];

impl Preprocessor<'_> {
    /// Reports the error, or if it is forgiven the first of its kind as a warning.
    #[cold]
    pub(super) fn forgive(&mut self, error: Diagnostic) {
        if let Err(error) = self.forgive_or_stop(error) {
            self.report(*error);
        }
    }

    /// The same for an error that ends preprocessing.
    #[cold]
    pub(super) fn forgive_or_stop(&mut self, error: Diagnostic) -> Fallible {
        let judged = Leniency::of(self.options).judge(error);
        if judged.severity == Severity::Error {
            return Err(judged.into());
        }
        if self.output.diagnostics.iter().all(|earlier| earlier.code != judged.code) {
            self.report(judged);
        }
        Ok(())
    }

    /// Lets a shader that was written for desktop GLSL keep its names.
    #[cold]
    pub(super) fn follow_desktop_version(&mut self, text: &str) {
        let (number, profile) = text.split_once(' ').unwrap_or((text, ""));
        let is_desktop = super::version::nearest_to_desktop(number).is_some() && profile != "es";
        if !is_desktop || Leniency::of(self.options) != Leniency::On {
            return;
        }
        self.output.desktop_version = number.parse().ok();
        for (word, since) in LATER_KEYWORDS {
            if self.output.desktop_version < Some(since) {
                let name = self.vocabulary.intern(Spelling::of(word), &mut self.output.names);
                self.word(name).token = Some(Token::Identifier(name));
            }
        }
    }
}
