//! Macro expansion. What a macro stands for goes on a stack, and is read before the source.

use bevel_ast::{Code, Diagnostic, Span, Symbol};

use super::define::Definition;
use super::{Fallible, Preprocessor, excerpt, fail};
use crate::lexer::Scanned;
use crate::limits::{MAX_EXPANDED_TOKENS, MAX_MACRO_NESTING};
use crate::source_map::Expansion;
use crate::token::{Lexeme, Token};

#[derive(Clone, Copy, Debug)]
pub(super) struct Item {
    pub kind: Kind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Token(Token),
    Flawed(Symbol),
    /// A macro's name, met inside its own expansion. It never expands.
    Inert(Symbol),
    /// In a body, the place of an argument.
    Parameter(u16),
    /// The end of the expansion of this macro.
    Release(u32),
    /// The end of an argument, of a directive or of the source.
    End,
}

impl Item {
    #[inline]
    pub fn from_source(scanned: Scanned, span: Span) -> Self {
        let kind = match scanned {
            Scanned::Token(token) => Kind::Token(token),
            Scanned::Flawed(text) => Kind::Flawed(text),
            Scanned::End => Kind::End,
        };
        Self { kind, span }
    }
}

/// What is being expanded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Context {
    #[default]
    Text,
    Line,
    /// `#if` or `#elif`, where `defined` is an operator.
    Condition,
}

#[derive(Debug, Default)]
pub(super) struct Expander {
    /// What is read before the source, last first.
    pending: Vec<Item>,
    /// The arguments of the uses under way, as written and then expanded.
    arguments: Vec<Item>,
    /// Where each of those ends.
    bounds: Vec<usize>,
    context: Context,
    /// How many arguments are being expanded, one inside another.
    depth: usize,
    tokens_copied: usize,
}

impl Preprocessor<'_> {
    /// Emits all that `first` stands for, with whatever of the source that takes as arguments.
    pub(super) fn expand_and_emit(&mut self, first: Item) -> Fallible {
        let mut next = Some(first);
        while let Some(item) = next {
            if let Some(Item { kind, span }) = self.expand(item)? {
                let token = match kind {
                    Kind::Token(Token::Identifier(name)) | Kind::Inert(name) => {
                        self.word_token(name, span)?
                    }
                    Kind::Token(token) => token,
                    Kind::Flawed(text) => self.flawed_token(text, span)?,
                    Kind::Parameter(_) | Kind::Release(_) | Kind::End => break,
                };
                self.output.tokens.push(Lexeme { token, span });
            }
            next = self.pop_pending();
        }
        Ok(())
    }

    /// Replaces the contents of `line` by the rest of the directive, expanded, with its `End`.
    pub(super) fn expand_directive(&mut self, context: Context, line: &mut Vec<Item>) -> Fallible {
        line.clear();
        self.expander.context = context;
        while line.last().is_none_or(|item| !matches!(item.kind, Kind::End)) {
            line.push(self.next_expanded()?);
        }
        self.expander.context = Context::Text;
        Ok(())
    }

    fn next_expanded(&mut self) -> Fallible<Item> {
        loop {
            let item = self.next_unexpanded()?;
            if let Some(item) = self.expand(item)? {
                return Ok(item);
            }
        }
    }

    fn next_unexpanded(&mut self) -> Fallible<Item> {
        let mut item = match self.pop_pending() {
            Some(item) => item,
            None => self.next_from_source()?,
        };
        if let Kind::Token(Token::Identifier(name)) = item.kind
            && let Some(Definition::User(id)) = self.word(name).definition
            && self.macros.defined[id as usize].active
        {
            item.kind = Kind::Inert(name);
        }
        Ok(item)
    }

    fn next_from_source(&mut self) -> Fallible<Item> {
        loop {
            let scanned = self.scan();
            let in_text = self.expander.context == Context::Text;
            if !matches!(scanned, Scanned::End) || !in_text || !self.next_text_line()? {
                return Ok(Item::from_source(scanned, self.lexer.span()));
            }
        }
    }

    #[inline]
    fn pop_pending(&mut self) -> Option<Item> {
        loop {
            let item = self.expander.pending.pop()?;
            let Kind::Release(id) = item.kind else { return Some(item) };
            self.macros.defined[id as usize].active = false;
        }
    }

    /// The item or what it stands for, or `None` if that went on the stack.
    #[inline]
    fn expand(&mut self, item: Item) -> Fallible<Option<Item>> {
        let Kind::Token(Token::Identifier(name)) = item.kind else { return Ok(Some(item)) };
        let source_line = |this: &Self| {
            let line = this.output.source_map.logical_line(item.span.end - 1);
            (line.line, line.string)
        };
        let definition = self.word(name).definition;
        let value = match definition {
            _ if self.expander.context == Context::Condition
                && self.spelling(name) == "defined" =>
            {
                self.defined_operator()?.into()
            }
            None => return Ok(Some(item)),
            Some(Definition::User(id)) => return self.expand_macro(id, name, item),
            Some(Definition::Number(value)) => value,
            Some(Definition::Line) => source_line(self).0,
            Some(Definition::File) => source_line(self).1,
        };
        Ok(Some(Item { kind: Kind::Token(Token::Int(value)), ..item }))
    }

    fn defined_operator(&mut self) -> Fallible<bool> {
        let mut operand = self.next_unexpanded()?;
        let parenthesized = matches!(operand.kind, Kind::Token(Token::LeftParen));
        if parenthesized {
            operand = self.next_unexpanded()?;
        }
        let (Kind::Token(Token::Identifier(name)) | Kind::Inert(name)) = operand.kind else {
            return fail(Code::InvalidCondition, operand.span, "`defined` needs a macro's name");
        };
        if parenthesized && self.next_unexpanded()?.kind != Kind::Token(Token::RightParen) {
            return fail(Code::InvalidCondition, operand.span, "expected `)` after this name");
        }
        Ok(self.word(name).definition.is_some())
    }

    fn expand_macro(&mut self, id: u32, name: Symbol, item: Item) -> Fallible<Option<Item>> {
        let definition = &self.macros.defined[id as usize];
        if definition.active {
            return Ok(Some(Item { kind: Kind::Inert(name), ..item }));
        }
        let mut usage = Expansion { name, used: item.span, defined: definition.span };
        let marks = (self.expander.arguments.len(), self.expander.bounds.len());
        if let Some(count) = definition.parameters.as_ref().map(ExactSizeIterator::len) {
            if !self.eat_paren() {
                return Ok(Some(item));
            }
            self.collect_arguments(count, &mut usage)?;
            self.output.source_map.add_expansion(usage);
            self.expand_arguments(marks.1, count, usage.used)?;
        } else {
            self.output.source_map.add_expansion(usage);
        }
        self.substitute(id, usage.used)?;
        self.expander.arguments.truncate(marks.0);
        self.expander.bounds.truncate(marks.1);
        Ok(None)
    }

    fn eat_paren(&mut self) -> bool {
        match self.pop_pending() {
            Some(Item { kind: Kind::Token(Token::LeftParen), .. }) => true,
            Some(other) => {
                self.expander.pending.push(other);
                false
            }
            None => self.lexer.eat_paren(self.expander.context == Context::Text),
        }
    }

    /// Reads up to the closing parenthesis, and adds the bounds of `count` arguments.
    fn collect_arguments(&mut self, count: usize, usage: &mut Expansion) -> Fallible {
        let (start, first_bound) = (self.expander.arguments.len(), self.expander.bounds.len());
        self.expander.bounds.push(start);
        let mut nesting = 0_usize;
        loop {
            let item = self.next_unexpanded()?;
            match item.kind {
                Kind::End => return Err(self.misuse(usage, "is never closed with `)`")),
                Kind::Token(Token::RightParen) if nesting == 0 => {
                    usage.used = usage.used.to(item.span);
                    break;
                }
                Kind::Token(Token::Comma) if nesting == 0 => {
                    self.expander.bounds.push(self.expander.arguments.len());
                    continue;
                }
                Kind::Token(Token::LeftParen) => nesting += 1,
                Kind::Token(Token::RightParen) => nesting -= 1,
                _ => {}
            }
            self.expander.arguments.push(item);
        }
        let Expander { arguments, bounds, .. } = &mut self.expander;
        let (given, tokens) = (bounds.len() - first_bound, arguments.len() - start);
        bounds.push(arguments.len());
        let given = if (given, tokens) == (1, 0) { count.min(1) } else { given };
        if given != count {
            let plural = if given == 1 { "" } else { "s" };
            return Err(self.misuse(usage, &format!("has {given} argument{plural}, not {count}")));
        }
        self.spend(tokens + count, usage.used)
    }

    /// Expands each argument by itself. The bounds of the results follow those of the arguments.
    fn expand_arguments(&mut self, first_bound: usize, count: usize, span: Span) -> Fallible {
        if self.expander.depth == MAX_MACRO_NESTING {
            let message = format!("uses of macros are nested more than {MAX_MACRO_NESTING} deep");
            return fail(Code::LimitExceeded, span, message);
        }
        self.expander.depth += 1;
        for bound in first_bound..first_bound + count {
            let Expander { pending, arguments, bounds, .. } = &mut self.expander;
            pending.push(Item { kind: Kind::End, span });
            pending.extend(arguments[bounds[bound]..bounds[bound + 1]].iter().rev());
            loop {
                match self.next_expanded()? {
                    Item { kind: Kind::End, .. } => break,
                    item => self.expander.arguments.push(item),
                }
            }
            self.expander.bounds.push(self.expander.arguments.len());
        }
        self.expander.depth -= 1;
        Ok(())
    }

    /// Stacks the body, with the arguments whose bounds were added last.
    fn substitute(&mut self, id: u32, span: Span) -> Fallible {
        let definition = &mut self.macros.defined[id as usize];
        definition.active = true;
        let Expander { pending, arguments, bounds, .. } = &mut self.expander;
        let count = definition.parameters.as_ref().map_or(0, ExactSizeIterator::len);
        let bounds = &bounds[bounds.len().saturating_sub(count + 1)..];
        let body = &self.macros.bodies[definition.body.clone()];
        let mut copied = body.len() + 1;
        pending.push(Item { kind: Kind::Release(id), span });
        for &Item { kind, .. } in body.iter().rev() {
            let Kind::Parameter(index) = kind else {
                pending.push(Item { kind, span });
                continue;
            };
            let argument = &arguments[bounds[index as usize]..bounds[index as usize + 1]];
            copied += argument.len();
            if copied > MAX_EXPANDED_TOKENS {
                break;
            }
            pending.extend(argument.iter().rev());
        }
        self.spend(copied, span)
    }

    fn spend(&mut self, tokens: usize, span: Span) -> Fallible {
        self.expander.tokens_copied += tokens;
        if self.expander.tokens_copied > MAX_EXPANDED_TOKENS {
            let message = format!("macros expand to more than {MAX_EXPANDED_TOKENS} tokens");
            return fail(Code::LimitExceeded, span, message);
        }
        Ok(())
    }

    #[cold]
    fn misuse(&self, usage: &Expansion, problem: &str) -> Box<Diagnostic> {
        let name = excerpt(self.spelling(usage.name));
        let message = format!("this use of the macro `{name}` {problem}");
        let error = Diagnostic::error(Code::MacroArguments, usage.used, message);
        error.with_label(usage.defined, "defined here").into()
    }
}
