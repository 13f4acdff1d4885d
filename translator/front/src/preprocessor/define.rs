//! `#define` and `#undef`.

use std::ops::Range;
use std::sync::Arc;

use bevel_ast::{Code, Diagnostic, Span, Symbol};

use super::expand::{Item, Kind};
use super::{Fallible, Preprocessor, excerpt, fail, source_too_large};
use crate::lexer::{Lexer, Line, Scanned};
use crate::limits::{MAX_MACRO_PARAMETERS, MAX_SOURCE_BYTES};
use crate::source_map::Origin;
use crate::token::Token;

#[derive(Clone, Copy, Debug)]
pub(super) enum Definition {
    /// An index into [`Macros::defined`].
    User(u32),
    Number(u32),
    Line,
    File,
}

#[derive(Debug)]
pub(super) struct Macro {
    /// Of the name in the `#define`.
    pub span: Span,
    /// In [`Macros::parameters`]. `None` for an object-like macro.
    pub parameters: Option<Range<usize>>,
    /// In [`Macros::bodies`].
    pub body: Range<usize>,
    /// In [`Macros::numbers`].
    numbers: Range<usize>,
    /// Whether its expansion is being read, during which its name stands for itself.
    pub active: bool,
}

/// Every definition so far. `#undef` removes none, since a use may still be reading it.
#[derive(Debug, Default)]
pub(super) struct Macros {
    pub defined: Vec<Macro>,
    pub bodies: Vec<Item>,
    parameters: Vec<Symbol>,
    /// How the bodies spell their numbers, without line continuations and each before a space.
    numbers: String,
}

impl Macros {
    /// A shader with one macro mostly has several.
    fn make_room(&mut self) {
        self.defined.reserve(16);
        self.bodies.reserve(48);
        self.numbers.reserve(128);
    }
}

impl Preprocessor<'_> {
    /// Reads each of the caller's definitions as a file of one line.
    pub(super) fn define_from_options(&mut self) -> Fallible {
        for (name, body) in self.options.defines {
            let text = Arc::<str>::from(format!("{name} {body}"));
            let source_map = &mut self.output.source_map;
            if source_map.end() + text.len() > MAX_SOURCE_BYTES {
                return Err(source_too_large(Span::NONE));
            }
            let base = source_map.add_file("<define>".to_owned(), text.clone(), Origin::Definition);
            let lexer = Lexer::new(&text, base, self.lexer.lexicon);
            let main = std::mem::replace(&mut self.lexer, lexer);
            // As with a C compiler, the last of the caller's definitions of a name wins.
            let (name, span) = self.changeable_macro_name("#define")?;
            self.word(name).definition = None;
            self.define_as(name, span)?;
            if self.lexer.next_line() != Line::EndOfFile {
                return fail(Code::MalformedDirective, self.lexer.span(), "a macro has one line");
            }
            self.check_comments_closed()?;
            self.lexer = main;
        }
        Ok(())
    }

    pub(super) fn define(&mut self) -> Fallible {
        let (name, span) = self.changeable_macro_name("#define")?;
        self.define_as(name, span)
    }

    /// Reads what follows the name.
    fn define_as(&mut self, name: Symbol, span: Span) -> Fallible {
        if self.macros.defined.is_empty() {
            self.macros.make_room();
        }
        let parameters = if self.lexer.eat('(') { Some(self.parameters()?) } else { None };
        let first_number = self.macros.numbers.len();
        let body = self.body()?;
        let numbers = first_number..self.macros.numbers.len();
        for at in parameters.clone().unwrap_or_default() {
            self.word(self.macros.parameters[at]).parameter = None;
        }
        let new = Macro { span, parameters, body, numbers, active: false };
        if let Some(Definition::User(old)) = self.word(name).definition {
            let old = &self.macros.defined[old as usize];
            if self.same_definition(old, &new) {
                return Ok(());
            }
            let text = excerpt(self.spelling(name));
            let message = format!("the macro `{text}` is already defined as something else");
            let error = Diagnostic::error(Code::MacroRedefined, span, message)
                .with_label(old.span, "first defined here")
                .with_help(format!("put `#undef {text}` before this line, or `#ifndef` around it"));
            self.report(error);
        }
        self.word(name).definition = Some(Definition::User(self.macros.defined.len() as u32));
        self.macros.defined.push(new);
        Ok(())
    }

    pub(super) fn undefine(&mut self) -> Fallible {
        let (name, _) = self.changeable_macro_name("#undef")?;
        self.word(name).definition = None;
        self.end_directive("#undef");
        Ok(())
    }

    pub(super) fn macro_name(&mut self, directive: &str) -> Fallible<Symbol> {
        match self.scan() {
            Scanned::Token(Token::Identifier(name)) => Ok(name),
            other => {
                self.check_length(other)?;
                let message = format!("`{directive}` needs the name of a macro");
                fail(Code::MalformedDirective, self.lexer.span(), message)
            }
        }
    }

    fn changeable_macro_name(&mut self, directive: &str) -> Fallible<(Symbol, Span)> {
        let (name, span) = (self.macro_name(directive)?, self.lexer.span());
        let is_predefined = !matches!(self.word(name).definition, None | Some(Definition::User(_)));
        let text = self.lexer.text();
        let reason = match text {
            _ if is_predefined => "it is predefined",
            _ if directive == "#undef" => return Ok((name, span)),
            _ if text.starts_with("GL_") => "names that begin with `GL_` are reserved",
            "defined" if self.options.spec.is_webgl() => "WebGL reserves the name",
            _ => return Ok((name, span)),
        };
        let message = format!("cannot `{directive} {}`: {reason}", excerpt(text));
        fail(Code::ReservedMacro, span, message)
    }

    /// Reads the list after its `(`, and marks each name as a parameter.
    fn parameters(&mut self) -> Fallible<Range<usize>> {
        let start = self.macros.parameters.len();
        loop {
            let count = self.macros.parameters.len() - start;
            let (scanned, span) = (self.scan(), self.lexer.span());
            let name = match scanned {
                Scanned::Token(Token::RightParen) if count == 0 => return Ok(start..start),
                Scanned::Token(Token::Identifier(name)) => name,
                _ => return fail(Code::MalformedDirective, span, "expected a parameter's name"),
            };
            if count == MAX_MACRO_PARAMETERS {
                let message = format!("a macro can have at most {count} parameters");
                return fail(Code::LimitExceeded, span, message);
            }
            if self.word(name).parameter.replace(count as u16).is_some() {
                let message = format!("two parameters are named `{}`", excerpt(self.lexer.text()));
                return fail(Code::MalformedDirective, span, message);
            }
            self.macros.parameters.push(name);
            match self.scan() {
                Scanned::Token(Token::Comma) => {}
                Scanned::Token(Token::RightParen) => return Ok(start..start + count + 1),
                _ => {
                    return fail(
                        Code::MalformedDirective,
                        self.lexer.span(),
                        "expected `,` or `)`",
                    );
                }
            }
        }
    }

    fn body(&mut self) -> Fallible<Range<usize>> {
        let start = self.macros.bodies.len();
        loop {
            let scanned = self.scan();
            let mut item = Item::from_source(scanned, self.lexer.span());
            match scanned {
                Scanned::End => return Ok(start..self.macros.bodies.len()),
                Scanned::Flawed(_) => self.check_length(scanned)?,
                Scanned::Token(Token::Identifier(name)) => {
                    item.kind = self.word(name).parameter.map_or(item.kind, Kind::Parameter);
                }
                Scanned::Token(Token::Int(_) | Token::Uint(_) | Token::Float(_)) => {
                    self.macros.numbers.extend([self.lexer.text(), " "]);
                }
                Scanned::Token(_) => {}
            }
            self.macros.bodies.push(item);
        }
    }

    /// As in C++: the same parameters and tokens, with white space in the same places.
    fn same_definition(&self, old: &Macro, new: &Macro) -> bool {
        let Macros { bodies, parameters, numbers, .. } = &self.macros;
        let names = |of: &Macro| of.parameters.clone().map(|range| &parameters[range]);
        let (old_body, new_body) = (&bodies[old.body.clone()], &bodies[new.body.clone()]);
        let kind = |item: &Item| item.kind;
        let touch = |pair: &[Item]| pair[0].span.end == pair[1].span.start;
        names(old) == names(new)
            && old_body.iter().map(kind).eq(new_body.iter().map(kind))
            && numbers[old.numbers.clone()] == numbers[new.numbers.clone()]
            && old_body.windows(2).map(touch).eq(new_body.windows(2).map(touch))
    }
}
