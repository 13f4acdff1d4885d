//! Tells directives apart, and runs `#error`, `#pragma` and `#line`.

use std::sync::Arc;

use bevel_ast::{Code, Diagnostic, Span};
use bevel_builtins::{Stage, Version};

use super::conditional::Boundary;
use super::expand::{Context, Kind};
use super::expression::Evaluator;
use super::{Fallible, Preprocessor, excerpt, fail, shortened};
use crate::leniency::Leniency;
use crate::lexer::Scanned;
use crate::source_map::Renumbering;

const DIRECTIVES: [&str; 14] = [
    "define",
    "undef",
    "if",
    "ifdef",
    "ifndef",
    "elif",
    "else",
    "endif",
    "error",
    "pragma",
    "extension",
    "line",
    "include",
    "version",
];

impl Preprocessor<'_> {
    pub(super) fn scan(&mut self) -> Scanned {
        self.lexer.next(&mut |name| self.vocabulary.intern(name, &mut self.output.names))
    }

    /// Runs the directive whose `#` was just read.
    pub(super) fn directive(&mut self) -> Fallible {
        let hash = self.lexer.span();
        self.lexer.directive_name();
        let span = Span::new(hash.start, self.lexer.span().end);
        let taken = match self.lexer.bytes() {
            b"if" => self.condition()?,
            b"ifdef" => self.names_a_macro("#ifdef")?,
            b"ifndef" => !self.names_a_macro("#ifndef")?,
            b"elif" => return self.end_group(Boundary::Elif, span),
            b"else" => return self.end_group(Boundary::Else, span),
            b"endif" => return self.end_group(Boundary::Endif, span),
            b"define" => return self.define(),
            b"undef" => return self.undefine(),
            b"extension" => return self.extension(span),
            b"include" => return self.include(span),
            b"line" => return self.line(),
            b"error" => return self.error(span),
            b"version" => return Err(self.late_version(span)),
            b"pragma" => {
                self.pragma(span);
                return Ok(());
            }
            _ => return self.unknown_directive(span),
        };
        self.open_conditional(span, taken)
    }

    /// Reports and passes whatever is left on the line.
    #[inline]
    pub(super) fn end_directive(&mut self, directive: &str) {
        if !self.lexer.at_end_of_line() {
            self.extra_text(directive);
        }
    }

    #[cold]
    fn extra_text(&mut self, directive: &str) {
        let rest = self.lexer.rest_of_line();
        let message = format!("unexpected `{}` after `{directive}`", excerpt(&rest));
        let error = Diagnostic::error(Code::MalformedDirective, self.lexer.span(), message);
        self.report(error.with_help(match directive {
            "#else" if rest.starts_with("if") => "write `#elif`",
            "#ifdef" | "#ifndef" => "it takes one name; for more, use `#if` with `defined(NAME)`",
            _ => "remove it, or make it a comment",
        }));
    }

    fn unknown_directive(&mut self, span: Span) -> Fallible {
        let name = excerpt(self.lexer.text());
        if name.is_empty() {
            if self.lexer.at_end_of_line() {
                return Ok(());
            }
            return fail(Code::UnknownDirective, span, "expected a directive's name after `#`");
        }
        let message = format!("GLSL ES has no `#{name}` directive");
        let error = Diagnostic::error(Code::UnknownDirective, span, message);
        let distance = |known: &&str| strsim::osa_distance(&name.to_ascii_lowercase(), known);
        let close = DIRECTIVES.into_iter().filter(|known| distance(known) <= 2);
        let meant = if name == "elseif" { Some("elif") } else { close.min_by_key(distance) };
        let help = meant.map(|meant| format!("did you mean `#{meant}`?"));
        Err(help.into_iter().fold(error, Diagnostic::with_help).into())
    }

    fn error(&mut self, span: Span) -> Fallible {
        let text = shortened(&self.lexer.rest_of_line(), 1024);
        fail(Code::ErrorDirective, span.to(self.lexer.span()), format!("#error {text}").trim_end())
    }

    fn pragma(&mut self, span: Span) {
        let first = self.lexer.word();
        let (is_standard, is_once) = (first == "STDGL", first == "once");
        let rest = self.lexer.rest_of_line();
        let span = span.to(self.lexer.span());
        if is_once {
            self.include_only_once(span);
        } else if is_standard && rest.replace(' ', "") == "invariant(all)" {
            if self.options.stage == Stage::Fragment && self.output.version >= Version::Es300 {
                let message = "since ES 3.00, a fragment shader cannot have `invariant(all)`";
                self.report(Diagnostic::error(Code::MisplacedPragma, span, message));
            }
            self.output.invariant_all.get_or_insert(span);
        }
    }

    fn line(&mut self) -> Fallible {
        let mut items = Vec::new();
        self.expand_directive(Context::Line, &mut items)?;
        let current = self.output.source_map.logical_line(self.lexer.span().start);
        let (mut string, mut name, mut quoted) = (current.string, current.name.cloned(), None);
        let mut evaluator = Evaluator::new(self, &items, Leniency::Barred);
        let line = evaluator.expression()? as u32;
        match evaluator.peek().kind {
            Kind::End => {}
            Kind::Flawed(text)
                if !self.options.spec.is_webgl() && is_quoted(self.spelling(text)) =>
            {
                quoted = Some((text, evaluator.peek().span));
                evaluator.advance();
            }
            _ => (string, name) = (evaluator.expression()? as u32, None),
        }
        evaluator.finish()?;
        if let Some((text, span)) = quoted {
            self.check_length_at(text, span)?;
            let spelling = self.output.names.resolve(text).unwrap_or_default().trim_matches('"');
            name = Some(self.line_names.entry(text).or_insert_with(|| Arc::from(spelling)).clone());
        }
        let offset = self.lexer.start_of_next_line();
        self.output.source_map.renumber(Renumbering { offset, line, string, name });
        Ok(())
    }
}

pub(super) fn is_quoted(text: &str) -> bool {
    text.len() > 1 && text.starts_with('"')
}
