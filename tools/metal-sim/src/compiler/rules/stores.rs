//! Whether a function may store through a `device` parameter. It errs towards yes.

use std::collections::HashSet;
use std::ops::Range;

use crate::compiler::syntax::{Declarator, Function, Outline, Shape, Tokens};

/// What one mention of a parameter does.
enum Use {
    Read,
    MayStore,
    /// It is the argument at `position` of the function named at `callee`.
    Argument {
        callee: usize,
        position: usize,
    },
}

pub fn may_store(
    tokens: &Tokens,
    outline: &Outline,
    function: &Function,
    parameter: &Declarator,
) -> bool {
    let mut seen = HashSet::new();
    let mut pending = vec![(function, parameter)];
    while let Some((function, parameter)) = pending.pop() {
        let Some(name) = parameter.name.filter(|&name| seen.insert(name)) else { continue };
        let mentions = function.body.clone().unwrap_or_default().filter(|&at| {
            tokens.text(at) == tokens.text(name) && !matches!(tokens.previous(at), "." | "->")
        });
        let is_pointer = tokens.contains(parameter.ty.clone(), "*");
        for at in mentions {
            let (callee, position) = match classify(tokens, at, is_pointer) {
                Use::Read => continue,
                Use::MayStore => return true,
                Use::Argument { callee, position } => (tokens.text(callee), position),
            };
            if callee.starts_with("atomic_") {
                return true;
            }
            for function in outline.functions.iter().filter(|it| tokens.text(it.name) == callee) {
                let parameter = function.parameters.get(position).filter(|parameter| {
                    let shape = Shape::of(tokens, outline, parameter);
                    shape.space.is_some() && !shape.is_const
                });
                pending.extend(parameter.map(|parameter| (function, parameter)));
            }
        }
    }
    false
}

fn classify(tokens: &Tokens, name: usize, is_pointer: bool) -> Use {
    let Range { start, end } = place(tokens, name);
    let (before, after) = (tokens.previous(start), tokens.text(end));
    let is_step =
        |at: usize| matches!((tokens.text(at), tokens.text(at + 1)), ("+", "+") | ("-", "-"));
    let assigns = matches!(after, "=" | "*=" | "%=" | "&=")
        || matches!(
            (after, tokens.text(end + 1)),
            ("+" | "-" | "/" | "|" | "^" | "<<", "=") | (">", ">=")
        );
    let takes_address = before == "&" && !ends_operand(tokens, start - 2);
    let binds = before == "=" && matches!(tokens.previous(start - 2), "&" | "*");
    let is_cast = matches!(before, ")" | ">") && matches!(tokens.text(start - 2), "&" | "*");
    if assigns || is_cast || is_step(end) || is_step(start - 2) || takes_address || binds {
        return Use::MayStore;
    }
    let is_whole = matches!(before, "(" | ",") && matches!(after, ")" | ",");
    let is_bare = tokens.texts(start..end).all(|text| !matches!(text, "." | "->" | "[" | "*"));
    let may_be_kept = is_pointer || matches!(before, "{" | "," | "return");
    match is_whole.then(|| argument(tokens, start)).flatten() {
        Some(argument) => argument,
        // The reference or pointer itself goes somewhere that we do not follow.
        None if is_bare && may_be_kept => Use::MayStore,
        None => Use::Read,
    }
}

/// The name with the members, subscripts, dereferences and parentheses around it.
fn place(tokens: &Tokens, name: usize) -> Range<usize> {
    let (mut start, mut end) = (name, name + 1);
    loop {
        let is_prefix = !tokens.is_word(start - 2) || tokens.text(start - 2) == "else";
        match (tokens.previous(start), tokens.text(end)) {
            (_, "." | "->") => end += 2,
            (_, "[") => end = tokens.skip(end),
            ("*", _) if !ends_operand(tokens, start - 2) => start -= 1,
            ("(", ")") if is_prefix => (start, end) = (start - 1, end + 1),
            _ => return start..end,
        }
    }
}

/// A `)` may end a cast, so it does not count.
fn ends_operand(tokens: &Tokens, at: usize) -> bool {
    let text = tokens.text(at);
    text == "]"
        || text.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '_')
            && !matches!(text, "return" | "else")
}

fn argument(tokens: &Tokens, start: usize) -> Option<Use> {
    let (mut at, mut position) = (start - 1, 0);
    loop {
        match tokens.text(at) {
            "(" => {
                return tokens
                    .is_word(at - 1)
                    .then_some(Use::Argument { callee: at - 1, position });
            }
            "{" | "[" | ";" => return None,
            ")" | "]" | "}" => at = tokens.partner(at),
            "," => position += 1,
            _ => {}
        }
        at -= 1;
    }
}
