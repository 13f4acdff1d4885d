//! `#if` and its family.

use bevel_ast::{Code, Diagnostic, Span};

use super::expand::Context;
use super::expression::Evaluator;
use super::{Fallible, Preprocessor, fail};
use crate::leniency::Leniency;
use crate::limits::MAX_CONDITIONAL_DEPTH;

/// An `#if` whose `#endif` is still to come.
#[derive(Clone, Copy, Debug)]
pub(super) struct Conditional {
    pub span: Span,
    /// Whether one of its groups has been chosen.
    taken: bool,
    else_span: Option<Span>,
}

/// The directives that end a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Boundary {
    Elif,
    Else,
    Endif,
}

impl Boundary {
    fn name(self) -> &'static str {
        match self {
            Self::Elif => "#elif",
            Self::Else => "#else",
            Self::Endif => "#endif",
        }
    }

    #[cold]
    fn after_else(self, span: Span, earlier: Span) -> Diagnostic {
        let message = format!("`{}` after `#else`", self.name());
        let error = Diagnostic::error(Code::UnbalancedConditional, span, message);
        error.with_label(earlier, "the `#else` is here")
    }
}

impl Preprocessor<'_> {
    pub(super) fn condition(&mut self) -> Fallible<bool> {
        let mut line = std::mem::take(&mut self.directive_line);
        self.expand_directive(Context::Condition, &mut line)?;
        let mut evaluator = Evaluator::new(self, &line, Leniency::of(self.options));
        let value = evaluator.expression()?;
        evaluator.finish()?;
        if let Some(error) = evaluator.forgiven {
            self.forgive(error);
        }
        self.directive_line = line;
        Ok(value != 0)
    }

    pub(super) fn names_a_macro(&mut self, directive: &str) -> Fallible<bool> {
        let name = self.macro_name(directive)?;
        self.end_directive(directive);
        Ok(self.word(name).definition.is_some())
    }

    pub(super) fn open_conditional(&mut self, span: Span, taken: bool) -> Fallible {
        if self.conditionals.len() == MAX_CONDITIONAL_DEPTH {
            let message = format!("`#if` is nested more than {MAX_CONDITIONAL_DEPTH} deep");
            return fail(Code::LimitExceeded, span, message);
        }
        self.conditionals.push(Conditional { span, taken, else_span: None });
        if taken { Ok(()) } else { self.skip_groups() }
    }

    /// Ends a group that was chosen.
    pub(super) fn end_group(&mut self, boundary: Boundary, span: Span) -> Fallible {
        if self.cross(boundary, span)? { Ok(()) } else { self.skip_groups() }
    }

    /// Runs the directive, and returns whether the text after it counts.
    fn cross(&mut self, boundary: Boundary, span: Span) -> Fallible<bool> {
        let name = boundary.name();
        let in_this_file = &self.conditionals[self.includes.outer_conditionals()..];
        let Some(&(mut open)) = in_this_file.last() else {
            return fail(Code::UnbalancedConditional, span, format!("`{name}` without an `#if`"));
        };
        self.conditionals.pop();
        if boundary != Boundary::Elif {
            self.end_directive(name);
        }
        let chosen = match (boundary, open.else_span) {
            (Boundary::Endif, _) => return Ok(true),
            (_, Some(earlier)) => return Err(boundary.after_else(span, earlier).into()),
            (Boundary::Elif, None) => !open.taken && self.condition()?,
            (Boundary::Else, None) => {
                open.else_span = Some(span);
                !open.taken
            }
        };
        self.conditionals.push(Conditional { taken: open.taken || chosen, ..open });
        Ok(chosen)
    }

    /// Passes groups up to one that is chosen, the `#endif` or the end of the file.
    fn skip_groups(&mut self) -> Fallible {
        self.skipped.clear();
        while self.lexer.skip_to_directive() {
            let hash = self.lexer.span();
            let boundary = match self.lexer.directive_name() {
                b"elif" => Boundary::Elif,
                b"else" => Boundary::Else,
                b"endif" => Boundary::Endif,
                b"if" | b"ifdef" | b"ifndef" => {
                    self.skipped.push(None);
                    continue;
                }
                _ => continue,
            };
            let span = hash.to(self.lexer.span());
            match (boundary, self.skipped.pop()) {
                (_, None) if self.cross(boundary, span)? => break,
                (_, None) | (Boundary::Endif, _) => {}
                (_, Some(Some(earlier))) if !self.options.spec.is_webgl() => {
                    let help = "browsers accept this in text that is skipped";
                    return Err(boundary.after_else(span, earlier).with_help(help).into());
                }
                _ => self.skipped.push((boundary == Boundary::Else).then_some(span)),
            }
        }
        Ok(())
    }
}
