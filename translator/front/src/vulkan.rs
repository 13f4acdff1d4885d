//! Checks a shader for Vulkan, leaving free each specialization constant that can be.
//!
//! The first run folds them all, which gives the verdict. Later runs treat them as variables. What
//! then draws an error, such as the size of an array, has its constants folded in the next.

use std::collections::BTreeMap;

use bevel_ast::{Code, Diagnostic, Module, Severity, Span, Specialization};
use bevel_builtins::Extension;

use crate::check::{Attempt, Builder, Choices, Setting};
use crate::limits::MAX_DIAGNOSTICS;
use crate::parse::parse;
use crate::token::{Lexeme, Token};

/// An error can hide others, so it can take several runs to find all the constants to fold.
const MOST_RUNS: usize = 6;

pub(crate) fn check(
    tokens: &[Lexeme],
    setting: Setting<'_>,
    given: &[(u32, String)],
    earlier: Vec<Diagnostic>,
) -> (Option<Module>, Vec<Diagnostic>) {
    let run = |choices: Choices<'_>| {
        let mut builder = Builder::new(setting, earlier.clone());
        builder.choose(choices);
        parse(builder, tokens).finish_attempt()
    };
    let mut folded = run(Choices::default());
    let shapes = std::mem::take(&mut folded.shapes);
    let choices = Choices { given, free: &[], shapes: &shapes };
    if given.iter().any(|(id, _)| folded.ids.contains_key(id)) {
        folded = run(choices);
    }
    let Attempt { mut module, mut diagnostics, ids, .. } = folded;
    // A default may be out of range as an index, since a pipeline need not use it.
    let is_sound =
        |it: &Diagnostic| it.severity == Severity::Warning || it.code == Code::IndexOutOfRange;
    if !diagnostics.iter().all(is_sound) {
        return (module, diagnostics);
    }
    let open = ids.iter().filter(|&(id, _)| given.iter().all(|it| it.0 != *id));
    let mut free: Vec<_> = open.clone().map(|(&id, _)| id).collect();
    free.retain(|&id| id <= Specialization::LAST_FREE_ID);
    let (mut causes, mut is_found) = (BTreeMap::new(), false);
    for _ in 0..MOST_RUNS {
        if free.is_empty() {
            break;
        }
        let mut attempt = run(Choices { free: &free, ..choices });
        if attempt.module.is_some() {
            (module, diagnostics, is_found) = (attempt.module, attempt.diagnostics, true);
        }
        if is_found || attempt.needed.is_empty() {
            break;
        }
        free.retain(|id| !attempt.needed.contains_key(id));
        causes.append(&mut attempt.needed);
    }
    let fixed =
        open.filter(|(id, _)| module.is_some() && !(is_found && free.binary_search(id).is_ok()));
    let warnings = fixed.map(|(&id, &span)| fixed_warning(id, span, causes.get(&id).copied()));
    diagnostics.extend(warnings.take(MAX_DIAGNOSTICS));
    (module, diagnostics)
}

fn fixed_warning(id: u32, declared: Span, cause: Option<Span>) -> Diagnostic {
    let message = format!("constant {id} is fixed at its default, and no pipeline can set it");
    let warning = Diagnostic::warning(Code::FixedSpecialization, declared, message)
        .with_help(format!("choose its value now, with `--specialize {id}=VALUE`"));
    match cause {
        Some(cause) => warning.with_label(cause, "Metal cannot take a function constant here"),
        None => warning,
    }
}

/// Drops `nonuniformEXT` and attributes such as `[[unroll]]`, which change no meaning in Metal.
pub(crate) fn remove_hints(
    tokens: &mut Vec<Lexeme>,
    Setting { names, directives, .. }: Setting<'_>,
) {
    let nonuniform = names.get("nonuniformEXT").map(Token::Identifier);
    let (mut read, mut kept) = (0, 0);
    while let Some(&lexeme) = tokens.get(read) {
        let has = |extension| directives.at(lexeme.span).enabled.contains(extension);
        let skipped = match lexeme.token {
            Token::LeftBracket if has(Extension::ExtControlFlowAttributes) => {
                attribute_length(&tokens[read..])
            }
            token => {
                (Some(token) == nonuniform && has(Extension::ExtNonuniformQualifier)).then_some(1)
            }
        };
        if skipped.is_none() {
            tokens[kept] = lexeme;
            kept += 1;
        }
        read += skipped.unwrap_or(1);
    }
    tokens.truncate(kept);
}

/// How many tokens `[[...]]` has, if it starts `tokens` and stands before a loop or a selection.
fn attribute_length(tokens: &[Lexeme]) -> Option<usize> {
    use Token::{Do, For, If, LeftBracket, RightBracket, Switch, While};
    let is_bracket = |it: &Lexeme| matches!(it.token, LeftBracket | RightBracket);
    let inside = tokens.get(2..).filter(|_| tokens[1].token == LeftBracket)?;
    let length = inside.iter().position(is_bracket).filter(|&length| length > 0)?;
    let end = inside[length..].first_chunk()?.map(|it| it.token);
    matches!(end, [RightBracket, RightBracket, For | While | Do | If | Switch])
        .then_some(length + 4)
}
