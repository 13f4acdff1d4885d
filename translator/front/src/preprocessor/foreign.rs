//! Recognizes sources that are not GLSL ES at all.

use std::sync::Arc;

use bevel_ast::{Code, Diagnostic, Interner};
use bevel_builtins::{Spec, Version};

use super::version::lexicon;
use super::vocabulary::Vocabulary;
use crate::lexer::{Lexer, Line, Scanned};
use crate::limits::MAX_SOURCE_BYTES;
use crate::token::Token;

/// For a source that was rejected: the one error to give, if it is written in another language.
#[cold]
pub fn foreign_language(source: &str) -> Option<Diagnostic> {
    if source.len() > MAX_SOURCE_BYTES {
        return None;
    }
    let mut lexer = Lexer::new(&Arc::from(source), 0, lexicon(Version::Es300, Spec::Gles));
    let (mut names, mut verdict) = (Interner::new(), None);
    let mut vocabulary = Vocabulary::with_capacity(0);
    while lexer.next_line() != Line::EndOfFile {
        let mut previous = Scanned::End;
        loop {
            let scanned = lexer.next(&mut |name| vocabulary.intern(name, &mut names));
            let word = match scanned {
                Scanned::End => break,
                Scanned::Token(Token::Identifier(_)) => lexer.text(),
                _ => "",
            };
            // Sources that serve several languages, and GLSL with odd names, keep their errors.
            if word.starts_with("gl_") || word == "precision" {
                return None;
            }
            if verdict.is_none() {
                verdict = giveaway(previous, word, &names).map(|language| (language, lexer.span()));
            }
            previous = scanned;
        }
    }
    let (language, span) = verdict?;
    let message = format!("this looks like {language}, not GLSL ES");
    let error = Diagnostic::error(Code::NotGlslEs, span, message);
    Some(error.with_help("Bevel translates GLSL ES 1.00, 3.00, 3.10 and 3.20"))
}

fn giveaway(previous: Scanned, word: &str, names: &Interner) -> Option<&'static str> {
    let is_semantic = || {
        let semantic = word.trim_end_matches(|last: char| last.is_ascii_digit());
        semantic.starts_with("SV_")
            || matches!(semantic, "POSITION" | "TEXCOORD" | "COLOR" | "NORMAL" | "register")
    };
    match (previous, word) {
        (Scanned::End, "cbuffer" | "SamplerState" | "CGPROGRAM" | "HLSLPROGRAM") => Some("HLSL"),
        (Scanned::Token(Token::LeftBracket), "numthreads") => Some("HLSL"),
        (Scanned::Token(Token::Colon), _) if is_semantic() && names.get("vec4").is_none() => {
            Some("HLSL")
        }
        (_, "metal_stdlib") => Some("the Metal Shading Language"),
        (Scanned::Flawed(at), "vertex" | "fragment" | "compute" | "group" | "location")
            if names.resolve(at) == Some("@") =>
        {
            Some("WGSL")
        }
        _ => None,
    }
}
