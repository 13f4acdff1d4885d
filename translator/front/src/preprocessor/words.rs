//! Tokens for the words that a version reserves or an extension brings.

use bevel_ast::{Code, Diagnostic, Span, Symbol, TypeId};
use bevel_builtins::{Stage, Version};

use super::version::version_name;
use super::vocabulary::Word;
use super::{Fallible, Preprocessor};
use crate::leniency::DESKTOP_FEATURES;
use crate::lexer::keyword::{Keyword, Status};
use crate::token::{Qualifier, Token};

/// Reserved words that no language uses as a type or qualifier.
const LIKELY_NAMES: [&str; 7] =
    ["active", "common", "filter", "input", "output", "partition", "resource"];

impl Preprocessor<'_> {
    #[inline]
    pub(super) fn word(&mut self, name: Symbol) -> &mut Word {
        self.vocabulary.word(name)
    }

    pub(super) fn spelling(&self, name: Symbol) -> &str {
        self.output.names.resolve(name).unwrap_or_default()
    }

    /// The token for an identifier that outlived macro expansion.
    #[inline]
    pub(super) fn word_token(&mut self, name: Symbol, span: Span) -> Fallible<Token> {
        match self.word(name).token {
            Some(token) => Ok(token),
            None => self.restricted_word(name, span),
        }
    }

    fn restricted_word(&mut self, name: Symbol, span: Span) -> Fallible<Token> {
        let Some(keyword) = Keyword::find(self.spelling(name)) else {
            return Ok(Token::Identifier(name));
        };
        let state = self.extension_state;
        let mut enabling = keyword.extensions.iter().filter(|&&e| state.enabled.contains(e));
        if let (Some(token), Some(first)) = (keyword.token, enabling.clone().next()) {
            if enabling.all(|&extension| state.warned.contains(extension)) {
                let message = format!("`{}` belongs to {}", self.spelling(name), first.name());
                self.report(Diagnostic::warning(Code::ExtensionUsed, span, message));
            }
            return Ok(token);
        }
        match keyword.status(self.output.version) {
            Status::Reserved => self.reserved_word(name, keyword, span),
            _ => Ok(Token::Identifier(name)),
        }
    }

    /// Reports the word once, and goes on where it is plain what the author meant.
    #[cold]
    fn reserved_word(&mut self, name: Symbol, keyword: Keyword, span: Span) -> Fallible<Token> {
        let (text, version) = (self.spelling(name), version_name(self.output.version));
        let message = format!("`{text}` is a reserved word in {version}");
        let error = Diagnostic::error(Code::ReservedWord, span, message);
        let previous = self.output.tokens.last().map(|lexeme| lexeme.token);
        let is_desktop_feature = keyword.extensions.iter().any(|&it| DESKTOP_FEATURES.contains(it));
        let is_forgivable = !matches!(text, "double" | "half" | "fixed");
        let (meant, help) = match (previous, keyword.token) {
            (Some(Token::Type(_) | Token::Struct), _) => {
                (Token::Identifier(name), "choose another name".to_owned())
            }
            (Some(Token::Comma | Token::Identifier(_)), _) if LIKELY_NAMES.contains(&text) => {
                (Token::Identifier(name), "choose another name".to_owned())
            }
            (_, Some(Token::Qualifier(old @ (Qualifier::Attribute | Qualifier::Varying)))) => {
                let is_output = old == Qualifier::Varying && self.options.stage == Stage::Vertex;
                let new = if is_output { Qualifier::Out } else { Qualifier::In };
                (Token::Qualifier(new), format!("since ES 3.00 it is written `{}`", new.keyword()))
            }
            _ if !is_forgivable => (Token::Type(TypeId::FLOAT), "use `float`".to_owned()),
            (_, token) => {
                let help = self.way_to_keyword(text, keyword);
                let error = help.into_iter().fold(error, Diagnostic::with_help);
                let Some(token) = token.filter(|_| is_desktop_feature) else {
                    return Err(error.into());
                };
                return self.forgive_or_stop(error).map(|()| token);
            }
        };
        if is_forgivable {
            self.forgive(error.with_help(help))
        } else {
            self.report(error.with_help(help))
        }
        self.word(name).token = Some(meant);
        Ok(meant)
    }

    fn way_to_keyword(&self, text: &str, keyword: Keyword) -> Option<String> {
        let available = self.output.extensions.available;
        if let Some(extension) = keyword.extensions.iter().find(|&&e| available.contains(e)) {
            return Some(format!("add `#extension {} : enable`", extension.name()));
        }
        match keyword.since().filter(|&since| since > Version::Es100) {
            Some(since) => Some(format!("it needs `#version {} es`", since.number())),
            None if matches!(text, "static" | "inline") => Some("leave it out".to_owned()),
            None => None,
        }
    }
}
