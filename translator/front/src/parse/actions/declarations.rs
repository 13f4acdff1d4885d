//! The actions for types and declarations.

use bevel_ast::{Code, Diagnostic, ExprId, StmtId, TypeId};

use super::{Actions, Mark, Named};
use crate::check::{ArraySize, Condition, Declarator, Declared, Keyword, Specifier, Word, Written};
use crate::parse::terminal::At;
use crate::token::Qualifier;

impl Actions<'_> {
    pub fn array_size(
        &mut self,
        list: Option<Mark>,
        length: Option<ExprId>,
        first: At,
        last: At,
    ) -> Mark {
        let size = ArraySize { length, span: self.span(first, last) };
        Mark::push(list, &mut self.sizes, size)
    }

    #[inline]
    pub(super) fn with_sizes(&mut self, element: TypeId, sizes: Option<Mark>) -> TypeId {
        if sizes.is_none() {
            return element;
        }
        Mark::take(sizes, &mut self.sizes, |sizes| self.builder.with_sizes(element, sizes))
    }

    pub(super) fn subscripted_type(&mut self, named: Named) -> Specifier {
        if let Named::Value(value) = named {
            return self.builder.value_as_type(value);
        }
        self.struct_arrays.pop().map_or(Specifier::INVALID, |(element, sizes)| Specifier {
            ty: self.with_sizes(element.ty, Some(sizes)),
            ..element
        })
    }

    #[inline]
    pub fn keyword_specifier(&mut self, keyword: At, sizes: Option<Mark>) {
        let ty = self.with_sizes(self.type_at(keyword), sizes);
        self.specifier = Specifier { ty, span: self.span_at(keyword), defines_struct: false };
    }

    pub fn struct_specifier(&mut self, (ty, keyword): (TypeId, At), sizes: Option<Mark>) {
        let ty = self.with_sizes(ty, sizes);
        self.specifier = Specifier { ty, span: self.span_at(keyword), defines_struct: true };
    }

    pub fn named_specifier(&mut self, name: At) {
        self.specifier = self.builder.named_type(self.identifier(name));
    }

    pub fn subscripted_specifier(&mut self, named: Named) {
        self.specifier = self.subscripted_type(named);
    }

    pub fn qualifier(&mut self, list: Option<Mark>, at: At) -> Mark {
        let written = Written { word: Word::Keyword(self.keyword_at(at)), span: self.span_at(at) };
        Mark::push(list, &mut self.qualifiers, written)
    }

    pub fn layout_entry(&mut self, name: At, value: Option<At>) {
        let word =
            Word::LayoutEntry(self.identifier(name).symbol, value.map(|at| self.literal_at(at)));
        self.qualifiers.push(Written { word, span: self.span(name, value.unwrap_or(name)) });
    }

    pub fn layout_keyword(&mut self, at: At) {
        let (keyword, span) = (self.keyword_at(at), self.span_at(at));
        if keyword == Keyword::Qualifier(Qualifier::Shared) {
            return self.qualifiers.push(Written { word: Word::SharedLayout, span });
        }
        let message = format!("`{}` belongs outside `layout(...)`", keyword.text());
        self.builder.report(Diagnostic::error(Code::Syntax, span, message));
    }

    fn qualifiers(&mut self, list: Mark) -> Declared {
        Mark::take(Some(list), &mut self.qualifiers, |written| self.builder.qualifiers(written))
    }

    pub fn full_type(&mut self, list: Option<Mark>) {
        Mark::take(list, &mut self.qualifiers, |written| {
            self.builder.set_type(&mut self.declared, written, self.specifier);
        });
    }

    pub fn plain_type(&mut self, keyword: At) {
        self.keyword_specifier(keyword, None);
        self.builder.set_type(&mut self.declared, &[], self.specifier);
    }

    pub fn no_members(&self) -> Mark {
        Mark::of(&self.members)
    }

    pub fn member(&mut self, name: At, sizes: Option<Mark>) {
        let name = self.identifier(name);
        let member = Mark::take(sizes, &mut self.sizes, |sizes| {
            self.builder.member(&self.declared, Declarator { name, sizes })
        });
        self.members.push(member);
    }

    pub fn struct_type(&mut self, keyword: At, name: Option<At>, members: Mark) -> (TypeId, At) {
        let span = self.span_at(name.unwrap_or(keyword));
        let name = name.map(|name| self.identifier(name));
        let ty = Mark::take(Some(members), &mut self.members, |members| {
            self.builder.struct_type(name, members, span)
        });
        (ty, keyword)
    }

    pub fn block(
        &mut self,
        qualifiers: Mark,
        name: At,
        members: Mark,
        instance: Option<At>,
        sizes: Option<Mark>,
    ) {
        let qualifiers = self.qualifiers(qualifiers);
        let (name, instance) = (self.identifier(name), instance.map(|name| self.identifier(name)));
        Mark::take(Some(members), &mut self.members, |members| {
            Mark::take(sizes, &mut self.sizes, |sizes| {
                let instance = instance.map(|name| Declarator { name, sizes });
                self.builder.interface_block(&qualifiers, name, members, instance);
            });
        });
    }

    pub fn declarator(
        &mut self,
        list: Option<Mark>,
        name: At,
        sizes: Option<Mark>,
        value: Option<ExprId>,
    ) -> Mark {
        let (list, name) = (list.unwrap_or(self.no_statements()), self.identifier(name));
        let statement = Mark::take(sizes, &mut self.sizes, |sizes| {
            self.builder.variable(&self.declared, Declarator { name, sizes }, value)
        });
        if let Some(statement) = statement {
            self.statements.push(statement);
        }
        list
    }

    pub fn declaration(&mut self, list: Mark, end: At) -> StmtId {
        let span = self.specifier.span.to(self.span_at(end));
        Mark::take(Some(list), &mut self.statements, |each| self.builder.group(each, span))
    }

    pub fn declared_condition(&mut self, name: At, value: ExprId) -> Condition {
        self.builder.declared_condition(&self.declared, self.identifier(name), value)
    }

    pub fn empty_declaration(&mut self, qualifiers: Option<Mark>) {
        self.full_type(qualifiers);
        self.builder.empty_declaration(&self.declared);
    }

    pub fn default_precision(&mut self, at: At) {
        match self.keyword_at(at) {
            Keyword::Precision(precision) => {
                self.builder.precision_statement(precision, self.specifier)
            }
            other => {
                let message =
                    format!("expected `lowp`, `mediump` or `highp`, found `{}`", other.text());
                self.builder.report(Diagnostic::error(Code::Syntax, self.span_at(at), message));
            }
        }
    }

    pub fn default_qualifiers(&mut self, qualifiers: Mark) {
        let qualifiers = self.qualifiers(qualifiers);
        self.builder.default_qualifiers(&qualifiers);
    }

    pub fn requalify(&mut self, qualifiers: Mark, name: At) -> Mark {
        self.builder.requalify(&self.qualifiers[qualifiers.index()..], self.identifier(name));
        qualifiers
    }

    pub fn end_requalification(&mut self, qualifiers: Mark) {
        self.qualifiers.truncate(qualifiers.index());
    }

    pub fn function_name(&mut self, name: At) {
        self.function = Some((self.declared, self.identifier(name)));
        self.parameters.clear();
    }

    pub fn parameter(&mut self, name: Option<At>, sizes: Option<Mark>) {
        let name = name.map(|name| self.identifier(name));
        let parameter = Mark::take(sizes, &mut self.sizes, |sizes| {
            self.builder.parameter(&self.declared, name.map(|name| Declarator { name, sizes }))
        });
        self.parameters.push(parameter);
    }

    pub fn prototype(&mut self) {
        if let Some((result, name)) = &self.function {
            self.builder.prototype(result, *name, &self.parameters);
        }
    }

    pub fn begin_function(&mut self) {
        if let Some((result, name)) = &self.function {
            self.builder.begin_function(result, *name, &self.parameters);
        }
    }
}
