//! An input adapter for the syntax trees of the `glsl-lang` crate.
//!
//! A tree is unfolded into the tokens that it stands for, so that one grammar and one set of checks
//! serve both inputs, and a deep tree needs no deep stack.

mod declarations;
mod directives;
mod expressions;
mod statements;

use ::glsl_lang::ast::{self, NodeSpan};
use bevel_ast::{Code, Diagnostic, Span};

use crate::check::implied_names;
use crate::compile::check;
use crate::lexer::keyword::{Keyword, Status};
use crate::preprocessor::version::lexicon;
use crate::token::{Lexeme, Token};
use crate::{Compiled, Options, Origin, Preprocessed, limits, preprocess};

/// Checks a tree. `source` is the text that its spans refer to, for diagnostics, and may be empty.
pub fn compile_tree(unit: &ast::TranslationUnit, source: &str, options: &Options<'_>) -> Compiled {
    let (directives, unexpanded) = directives::text(unit);
    let mut output = preprocess(&directives, &Options { file_name: "<directives>", ..*options });
    // The `;` after the directives. The tokens of a prelude stay.
    output.tokens.pop();
    let source = if source.len() <= limits::MAX_SOURCE_BYTES { source } else { "" };
    let start = output.source_map.add_file(options.file_name.into(), source.into(), Origin::Main);
    let longest_token = lexicon(output.version, options.spec).longest_token;
    let span = Span::new(start, start);
    let mut unfolder = Unfolder { output, source, start, longest_token, span, pieces: Vec::new() };
    if unexpanded {
        unfolder.refuse(
            "the tree holds macros or conditionals: parse it with glsl-lang's `lexer-full` feature",
        );
    }
    unfolder.run(unit);
    let names = &mut unfolder.output.names;
    implied_names(names).iter().for_each(|name| _ = names.get_or_intern(name));
    check(unfolder.output, options)
}

/// A token, or a node that is still to be unfolded. Only these nodes can hold their own kind.
enum Piece<'t> {
    Token(Token),
    Expr(&'t ast::Expr),
    Statement(&'t ast::Statement),
    Struct(&'t ast::StructSpecifier),
}

struct Unfolder<'t> {
    output: Preprocessed,
    source: &'t str,
    /// Where `source` starts in the source map.
    start: u32,
    longest_token: usize,
    /// That of the innermost node that has one.
    span: Span,
    pieces: Vec<(Piece<'t>, Span)>,
}

impl<'t> Unfolder<'t> {
    fn run(&mut self, unit: &'t ast::TranslationUnit) {
        unit.0.iter().for_each(|declaration| self.external_declaration(declaration));
        self.pieces.reverse();
        while !self.output.abandoned
            && let Some((piece, span)) = self.pieces.pop()
        {
            let rest = self.pieces.len();
            self.span = span;
            match piece {
                Piece::Token(token) => self.output.tokens.push(Lexeme { token, span }),
                Piece::Expr(expr) => self.within(expr.span, |this| this.unfold_expr(expr)),
                Piece::Statement(it) => self.within(it.span, |this| this.unfold_statement(it)),
                Piece::Struct(it) => self.within(it.span, |this| this.unfold_struct(it)),
            }
            self.pieces[rest..].reverse();
        }
    }

    /// Gives a node's span to what `unfold` adds. A node that an edit made has none of its own.
    fn within(&mut self, span: Option<NodeSpan>, unfold: impl FnOnce(&mut Self)) {
        let outer = self.span;
        if let Some(span) = span {
            let (start, end) = (u32::from(span.range().start()), u32::from(span.range().end()));
            if self.source.get(start as usize..end as usize).is_some() {
                self.span = Span::new(self.start + start, self.start + end);
            }
        }
        unfold(self);
        self.span = outer;
    }

    fn push(&mut self, piece: Piece<'t>) {
        self.pieces.push((piece, self.span));
    }

    fn token(&mut self, token: Token) {
        self.push(Piece::Token(token));
    }

    fn between(&mut self, open: Token, close: Token, inside: impl FnOnce(&mut Self)) {
        self.token(open);
        inside(self);
        self.token(close);
    }

    fn parenthesized(&mut self, inside: impl FnOnce(&mut Self)) {
        self.between(Token::LeftParen, Token::RightParen, inside);
    }

    fn comma_separated<T>(&mut self, items: &'t [T], mut each: impl FnMut(&mut Self, &'t T)) {
        for (position, item) in items.iter().enumerate() {
            if position > 0 {
                self.token(Token::Comma);
            }
            each(self, item);
        }
    }

    /// A keyword that some version or extension has.
    fn keyword(&mut self, word: &str) {
        match Keyword::find(word).filter(|&keyword| self.status(keyword) == Status::Keyword) {
            Some(Keyword { token: Some(token), .. }) => self.token(token),
            _ => self.refuse(format!(
                "`{word}` is not a keyword of this shader's version and extensions"
            )),
        }
    }

    fn status(&self, keyword: Keyword) -> Status {
        let enabled = self.output.extensions.at(self.span).enabled;
        let is_enabled = keyword.extensions.iter().any(|&extension| enabled.contains(extension));
        if is_enabled { Status::Keyword } else { keyword.status(self.output.version) }
    }

    fn identifier(&mut self, identifier: &ast::Identifier) {
        self.within(identifier.span, |this| this.name(identifier.as_str()));
    }

    /// A tree can hold any string as a name, and names reach the output.
    fn name(&mut self, text: &str) {
        let is_word = text.starts_with(|first: char| !first.is_ascii_digit())
            && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
            && text.len() <= self.longest_token;
        if !is_word || Keyword::find(text).is_some_and(|it| self.status(it) != Status::Free) {
            return self.refuse(format!("{text:.64?} cannot be a name in this shader"));
        }
        let symbol = self.output.names.get_or_intern(text);
        self.token(Token::Identifier(symbol));
    }

    /// Ends the work with the first error.
    fn refuse(&mut self, message: impl Into<String>) {
        if !std::mem::replace(&mut self.output.abandoned, true) {
            self.output.diagnostics.push(Diagnostic::error(Code::Syntax, self.span, message));
        }
    }
}
