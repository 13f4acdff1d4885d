//! The actions for types and declarations.

use bevel_ast::{Code, Diagnostic, ExprId, StmtId, TypeId};

use super::{Actions, Mark, Named};
use crate::check::{
    ArraySize, Condition, Declarator, Declared, Identifier, Keyword, Specifier, Word, Written,
};
use crate::parse::terminal::Literal;
use crate::token::Qualifier;

impl Actions<'_> {
    pub fn array_size(
        &mut self,
        list: Option<Mark>,
        length: Option<ExprId>,
        first: u32,
        last: u32,
    ) -> Mark {
        let size = ArraySize { length, span: self.span(first, last) };
        Mark::push(list, &mut self.sizes, size)
    }

    pub fn array_type(&mut self, element: TypeId, sizes: Mark) -> TypeId {
        Mark::take(Some(sizes), &mut self.sizes, |sizes| self.builder.with_sizes(element, sizes))
    }

    pub fn subscripted_type(&mut self, named: Named) -> TypeId {
        match named {
            Named::Type(element, sizes) => self.array_type(element, sizes),
            Named::Value(value) => self.builder.value_as_type(value),
        }
    }

    #[inline]
    pub fn specifier(&self, ty: TypeId, first: u32, last: u32) -> Specifier {
        Specifier { ty, span: self.span(first, last), defines_struct: false }
    }

    pub fn array_specifier(
        &mut self,
        element: TypeId,
        sizes: Option<Mark>,
        first: u32,
        last: u32,
    ) -> Specifier {
        let ty = sizes.map_or(element, |sizes| self.array_type(element, sizes));
        self.specifier(ty, first, last)
    }

    pub fn struct_specifier(
        &mut self,
        ty: TypeId,
        sizes: Option<Mark>,
        first: u32,
        last: u32,
    ) -> Specifier {
        Specifier { defines_struct: true, ..self.array_specifier(ty, sizes, first, last) }
    }

    pub fn subscripted_specifier(&mut self, named: Named, first: u32, last: u32) -> Specifier {
        let ty = self.subscripted_type(named);
        self.specifier(ty, first, last)
    }

    pub fn qualifier(&mut self, list: Option<Mark>, keyword: Keyword, at: u32) -> Mark {
        let written = Written { word: Word::Keyword(keyword), span: self.span(at, at) };
        Mark::push(list, &mut self.qualifiers, written)
    }

    pub fn layout_entry(&mut self, name: Identifier, value: Option<(Literal, u32)>) {
        let span = value.map_or(name.span, |(_, at)| name.span.to(self.span(at, at)));
        let value = value.map(|(literal, _)| (literal.ty, literal.bits));
        self.qualifiers.push(Written { word: Word::LayoutEntry(name.symbol, value), span });
    }

    pub fn layout_keyword(&mut self, keyword: Keyword, at: u32) {
        let span = self.span(at, at);
        if keyword == Keyword::Qualifier(Qualifier::Shared) {
            return self.qualifiers.push(Written { word: Word::SharedLayout, span });
        }
        let message = format!("`{}` belongs outside `layout(...)`", keyword.text());
        self.builder.report(Diagnostic::error(Code::Syntax, span, message));
    }

    fn qualifiers(&mut self, list: Option<Mark>) -> Declared {
        Mark::take(list, &mut self.qualifiers, |written| self.builder.qualifiers(written))
    }

    pub fn full_type(&mut self, qualifiers: Option<Mark>, specifier: Specifier) {
        let qualifiers = self.qualifiers(qualifiers);
        self.declared = self.builder.declared_type(qualifiers, specifier);
    }

    pub fn no_members(&self) -> Mark {
        Mark::of(&self.members)
    }

    pub fn member(&mut self, name: Identifier, sizes: Option<Mark>) {
        let member = Mark::take(sizes, &mut self.sizes, |sizes| {
            self.builder.member(&self.declared, Declarator { name, sizes })
        });
        self.members.push(member);
    }

    pub fn struct_type(&mut self, name: Option<Identifier>, members: Mark, at: u32) -> TypeId {
        let span = name.map_or(self.span(at, at), |name| name.span);
        Mark::take(Some(members), &mut self.members, |members| {
            self.builder.struct_type(name, members, span)
        })
    }

    pub fn block(
        &mut self,
        qualifiers: Mark,
        name: Identifier,
        members: Mark,
        instance: Option<Identifier>,
        sizes: Option<Mark>,
    ) {
        let qualifiers = self.qualifiers(Some(qualifiers));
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
        name: Identifier,
        sizes: Option<Mark>,
        value: Option<ExprId>,
    ) -> Mark {
        let list = list.unwrap_or(self.no_statements());
        let statement = Mark::take(sizes, &mut self.sizes, |sizes| {
            self.builder.variable(&self.declared, Declarator { name, sizes }, value)
        });
        self.statements.extend(statement);
        list
    }

    pub fn declaration(&mut self, list: Mark, first: u32, last: u32) -> Option<StmtId> {
        let span = self.span(first, last);
        Mark::take(Some(list), &mut self.statements, |each| self.builder.group(each, span))
    }

    pub fn declared_condition(&mut self, name: Identifier, value: ExprId) -> Condition {
        self.builder.declared_condition(&self.declared, name, value)
    }

    pub fn empty_declaration(&mut self, qualifiers: Option<Mark>, specifier: Specifier) {
        self.full_type(qualifiers, specifier);
        self.builder.empty_declaration(&self.declared);
    }

    pub fn default_precision(&mut self, keyword: Keyword, specifier: Specifier, at: u32) {
        if let Keyword::Precision(precision) = keyword {
            return self.builder.precision_statement(precision, specifier);
        }
        let message = format!("expected `lowp`, `mediump` or `highp`, found `{}`", keyword.text());
        self.builder.report(Diagnostic::error(Code::Syntax, self.span(at, at), message));
    }

    pub fn default_qualifiers(&mut self, qualifiers: Mark) {
        let qualifiers = self.qualifiers(Some(qualifiers));
        self.builder.default_qualifiers(&qualifiers);
    }

    pub fn requalify(&mut self, qualifiers: Mark, name: Identifier) -> Mark {
        let declared = self.builder.qualifiers(&self.qualifiers[qualifiers.index()..]);
        self.builder.requalify(declared, name);
        qualifiers
    }

    pub fn end_requalification(&mut self, qualifiers: Mark) {
        self.qualifiers.truncate(qualifiers.index());
    }

    pub fn function_name(&mut self, name: Identifier) {
        self.function = Some((self.declared, name));
        self.parameters.clear();
    }

    pub fn parameter(&mut self, name: Option<Identifier>, sizes: Option<Mark>) {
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
