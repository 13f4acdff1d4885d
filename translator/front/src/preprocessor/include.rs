//! `#include`, as in GL_GOOGLE_include_directive, and the end of a file.

use std::cell::OnceCell;
use std::sync::Arc;

use bevel_ast::{Code, Diagnostic, Span, Symbol};
use hashbrown::{HashMap, HashSet};

use super::include_guard::guard_of;
use super::{Fallible, Preprocessor, fail, shortened, source_too_large};
use crate::lexer::Lexer;
use crate::limits::{MAX_INCLUDE_DEPTH, MAX_INCLUDES, MAX_SOURCE_BYTES};
use crate::options::{IncludeRequest, IncludeResolver, IncludedFile};
use crate::source_map::Origin;

#[derive(Debug, Default)]
pub(super) struct Includes {
    /// The files that wait for an included one, each with its number of open conditionals.
    suspended: Vec<(Lexer, usize)>,
    /// The names of the files with `#pragma once`.
    only_once: Option<HashSet<String>>,
    /// By name.
    entered: Option<HashMap<String, Entered>>,
    count: usize,
}

/// A file that has been included.
#[derive(Debug)]
struct Entered {
    text: Arc<str>,
    /// It is looked for when the file comes a second time.
    guard: OnceCell<Option<Symbol>>,
}

impl Includes {
    /// How many of the open conditionals belong to other files than the current one.
    pub fn outer_conditionals(&self) -> usize {
        self.suspended.last().map_or(0, |&(_, count)| count)
    }

    pub fn in_main_file(&self) -> bool {
        self.suspended.is_empty()
    }
}

impl<'a> Preprocessor<'a> {
    pub(super) fn can_include(&self) -> bool {
        self.options.includes.is_some() && !self.options.spec.is_webgl()
    }

    fn resolver(&self, span: Span) -> Fallible<&'a dyn IncludeResolver> {
        let message = match self.options.includes {
            _ if self.options.spec.is_webgl() => "WebGL has no `#include`; the `gles` spec has",
            Some(resolver) => return Ok(resolver),
            None => "`#include` needs an include resolver, and none was given",
        };
        fail(Code::IncludeFailed, span, message)
    }

    pub(super) fn include(&mut self, directive: Span) -> Fallible {
        let resolver = self.resolver(directive)?;
        let quoted = self.lexer.delimited('"', '"').map(str::to_owned);
        let angled = quoted.is_none();
        let Some(path) = quoted.or_else(|| self.lexer.delimited('<', '>').map(str::to_owned))
        else {
            let message = "`#include` needs a path in quotes or angle brackets";
            return fail(Code::MalformedDirective, directive, message);
        };
        let span = self.lexer.span();
        self.end_directive("#include");
        self.count_include(span)?;
        let includer = &self.output.source_map.file_at(directive.start).name;
        match resolver.resolve(&IncludeRequest { path: &path, angled, includer }) {
            Ok(file) => self.enter_file(file, span),
            Err(reason) => {
                let (path, reason) = (shortened(&path, 256), shortened(&reason, 4096));
                let message = format!("cannot include `{path}`: {reason}");
                fail(Code::IncludeFailed, span, message)
            }
        }
    }

    fn count_include(&mut self, span: Span) -> Fallible {
        self.includes.count += 1;
        if self.includes.count > MAX_INCLUDES {
            let message = format!("the shader has more than {MAX_INCLUDES} `#include`s");
            return fail(Code::LimitExceeded, span, message);
        }
        if self.includes.suspended.len() == MAX_INCLUDE_DEPTH {
            let message = format!("`#include` is nested more than {MAX_INCLUDE_DEPTH} deep");
            let error = Diagnostic::error(Code::LimitExceeded, span, message);
            return Err(error
                .with_help("files that include each other need `#pragma once`")
                .into());
        }
        Ok(())
    }

    fn enter_file(&mut self, file: IncludedFile, span: Span) -> Fallible {
        if self.includes.only_once.as_ref().is_some_and(|names| names.contains(&file.name))
            || self.is_guarded(&file.name, &file.text)
        {
            return Ok(());
        }
        self.enter_text(file, Origin::Include(span), span)
    }

    /// Reads a file before the rest of this one. `span` is what asks for it.
    pub(super) fn enter_text(
        &mut self,
        file: IncludedFile,
        origin: Origin,
        span: Span,
    ) -> Fallible {
        let IncludedFile { name, text } = file;
        if self.output.source_map.end() + text.len() > MAX_SOURCE_BYTES {
            return Err(source_too_large(span));
        }
        let entered = Entered { text: text.clone(), guard: OnceCell::new() };
        self.includes.entered.get_or_insert_default().entry_ref(&name).or_insert(entered);
        let base = self.output.source_map.add_file(name, text.clone(), origin);
        let lexer = Lexer::new(&text, base, self.lexer.lexicon);
        let includer = std::mem::replace(&mut self.lexer, lexer);
        self.includes.suspended.push((includer, self.conditionals.len()));
        self.note_extension_state();
        self.lexer.eat('\u{feff}');
        Ok(())
    }

    /// Whether the file has been read before, and its `#ifndef` would now skip all of it.
    fn is_guarded(&mut self, name: &str, text: &Arc<str>) -> bool {
        let earlier = self.includes.entered.as_ref().and_then(|entered| entered.get(name));
        let is_same =
            |earlier: &&Entered| Arc::ptr_eq(&earlier.text, text) || earlier.text == *text;
        let Some(earlier) = earlier.filter(is_same) else { return false };
        let guard = *earlier.guard.get_or_init(|| {
            let file = Lexer::new(text, 0, self.lexer.lexicon);
            guard_of(file, &mut |name| self.vocabulary.intern(name, &mut self.output.names))
        });
        guard.is_some_and(|guard| self.word(guard).definition.is_some())
    }

    pub(super) fn include_only_once(&mut self, pragma: Span) {
        let name = self.output.source_map.file_at(pragma.start).name.clone();
        self.includes.only_once.get_or_insert_default().insert(name);
    }

    /// At the end of a file, goes back to its includer. False if it is the main file.
    pub(super) fn leave_file(&mut self) -> Fallible<bool> {
        self.check_comments_closed()?;
        if let Some(open) = self.conditionals[self.includes.outer_conditionals()..].last() {
            return fail(Code::UnbalancedConditional, open.span, "this has no matching `#endif`");
        }
        let Some((includer, _)) = self.includes.suspended.pop() else { return Ok(false) };
        self.lexer = includer;
        if self.includes.in_main_file() {
            self.prelude_tokens.get_or_insert(self.output.tokens.len());
        }
        self.note_extension_state();
        Ok(true)
    }

    pub(super) fn check_comments_closed(&self) -> Fallible {
        match self.lexer.unclosed_comment {
            Some(span) => fail(Code::UnclosedComment, span, "this comment has no closing `*/`"),
            None => Ok(()),
        }
    }
}
