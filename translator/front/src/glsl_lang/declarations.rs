//! Types and declarations.

use std::fmt;

use ::glsl_lang::ast::{
    self, ArraySpecifierDimensionData, DeclarationData, ExternalDeclarationData,
    FunctionParameterDeclarationData as Parameter, InitializerData, LayoutQualifierSpecData,
    StorageQualifierData, TypeQualifierSpecData, TypeSpecifierNonArrayData,
};
use ::glsl_lang::transpiler::glsl::{
    FormattingState, show_interpolation_qualifier, show_precision_qualifier,
    show_storage_qualifier, show_type_specifier_non_array,
};

use super::{Piece, Unfolder};
use crate::token::{Qualifier, Token};

type Show<T> = fn(&mut String, &T, &mut FormattingState<'_>) -> fmt::Result;

impl<'t> Unfolder<'t> {
    /// A node that is one keyword, as glsl-lang spells it.
    fn spelled<T>(&mut self, node: &T, show: Show<T>) {
        let mut word = String::new();
        // Writing to a string cannot fail.
        let _ = show(&mut word, node, &mut FormattingState::default());
        self.keyword(&word);
    }

    pub(super) fn external_declaration(&mut self, external: &'t ast::ExternalDeclaration) {
        self.within(external.span, |this| match &**external {
            ExternalDeclarationData::Preprocessor(_) => {}
            ExternalDeclarationData::Declaration(declaration) => this.declaration(declaration),
            ExternalDeclarationData::FunctionDefinition(definition) => {
                this.signature(&definition.prototype);
                this.braces(&definition.statement.statement_list);
            }
        });
    }

    pub(super) fn declaration(&mut self, declaration: &'t ast::Declaration) {
        match &**declaration {
            DeclarationData::FunctionPrototype(prototype) => self.signature(prototype),
            DeclarationData::InitDeclaratorList(list) => self.declarators(list),
            DeclarationData::Precision(precision, ty) => {
                self.token(Token::Precision);
                self.spelled(precision, show_precision_qualifier);
                self.specifier(ty);
            }
            DeclarationData::Block(block) => {
                self.qualifiers(Some(&block.qualifier));
                self.identifier(&block.name);
                self.members(&block.fields);
                block.identifier.iter().for_each(|instance| self.declarator(instance));
            }
            DeclarationData::Invariant(name) => {
                self.token(Token::Invariant);
                self.identifier(name);
            }
            DeclarationData::TypeOnly(qualifiers) => self.qualifiers(Some(qualifiers)),
        }
        self.token(Token::Semicolon);
    }

    fn declarators(&mut self, list: &'t ast::InitDeclaratorList) {
        let head = &list.head;
        self.qualified(head.ty.qualifier.as_ref(), &head.ty.ty);
        head.name.iter().for_each(|name| self.identifier(name));
        self.sizes(head.array_specifier.as_ref());
        self.initializer(head.initializer.as_ref());
        for next in &list.tail {
            self.token(Token::Comma);
            self.declarator(&next.ident);
            self.initializer(next.initializer.as_ref());
        }
    }

    fn declarator(&mut self, declarator: &'t ast::ArrayedIdentifier) {
        self.identifier(&declarator.ident);
        self.sizes(declarator.array_spec.as_ref());
    }

    pub(super) fn initializer(&mut self, initializer: Option<&'t ast::Initializer>) {
        match initializer.map(|initializer| &**initializer) {
            Some(InitializerData::Simple(value)) => {
                self.token(Token::Assign);
                self.operand(value);
            }
            Some(InitializerData::List(_)) => {
                self.refuse("GLSL ES has no initializer lists: use a constructor")
            }
            None => {}
        }
    }

    fn signature(&mut self, prototype: &'t ast::FunctionPrototype) {
        self.qualified(prototype.ty.qualifier.as_ref(), &prototype.ty.ty);
        self.identifier(&prototype.name);
        self.parenthesized(|this| {
            this.comma_separated(&prototype.parameters, |this, parameter| match &**parameter {
                Parameter::Unnamed(qualifiers, ty) => this.qualified(qualifiers.as_ref(), ty),
                Parameter::Named(qualifiers, named) => {
                    this.qualified(qualifiers.as_ref(), &named.ty);
                    this.declarator(&named.ident);
                }
            });
        });
    }

    pub(super) fn qualified(
        &mut self,
        qualifiers: Option<&'t ast::TypeQualifier>,
        ty: &'t ast::TypeSpecifier,
    ) {
        self.qualifiers(qualifiers);
        self.specifier(ty);
    }

    pub(super) fn specifier(&mut self, specifier: &'t ast::TypeSpecifier) {
        self.within(specifier.span, |this| {
            match &*specifier.ty {
                TypeSpecifierNonArrayData::Struct(definition) => {
                    this.push(Piece::Struct(definition))
                }
                TypeSpecifierNonArrayData::TypeName(name) => this.name(name.as_str()),
                _ => this.spelled(&specifier.ty, show_type_specifier_non_array),
            }
            this.sizes(specifier.array_specifier.as_ref());
        });
    }

    fn sizes(&mut self, sizes: Option<&'t ast::ArraySpecifier>) {
        for size in sizes.iter().flat_map(|sizes| &sizes.dimensions) {
            self.between(Token::LeftBracket, Token::RightBracket, |this| {
                if let ArraySpecifierDimensionData::ExplicitlySized(length) = &**size {
                    this.operand(length);
                }
            });
        }
    }

    pub(super) fn unfold_struct(&mut self, definition: &'t ast::StructSpecifier) {
        self.token(Token::Struct);
        if let Some(name) = &definition.name {
            self.within(name.span, |this| this.name(name.as_str()));
        }
        self.members(&definition.fields);
    }

    fn members(&mut self, members: &'t [ast::StructFieldSpecifier]) {
        self.between(Token::LeftBrace, Token::RightBrace, |this| {
            for member in members {
                this.qualified(member.qualifier.as_ref(), &member.ty);
                this.comma_separated(&member.identifiers, Self::declarator);
                this.token(Token::Semicolon);
            }
        });
    }

    fn qualifiers(&mut self, qualifiers: Option<&'t ast::TypeQualifier>) {
        for qualifier in qualifiers.iter().flat_map(|list| &list.qualifiers) {
            self.within(qualifier.span, |this| match &**qualifier {
                TypeQualifierSpecData::Storage(storage) => match **storage {
                    StorageQualifierData::Subroutine(_) => this.keyword("subroutine"),
                    _ => this.spelled(storage, show_storage_qualifier),
                },
                TypeQualifierSpecData::Precision(it) => this.spelled(it, show_precision_qualifier),
                TypeQualifierSpecData::Interpolation(it) => {
                    this.spelled(it, show_interpolation_qualifier)
                }
                TypeQualifierSpecData::Invariant => this.keyword("invariant"),
                TypeQualifierSpecData::Precise => this.keyword("precise"),
                TypeQualifierSpecData::Layout(layout) => {
                    this.keyword("layout");
                    this.parenthesized(|this| {
                        this.comma_separated(&layout.ids, Self::layout_entry)
                    });
                }
            });
        }
    }

    fn layout_entry(&mut self, entry: &'t ast::LayoutQualifierSpec) {
        let LayoutQualifierSpecData::Identifier(name, value) = &**entry else {
            return self.token(Token::Qualifier(Qualifier::Shared));
        };
        self.identifier(name);
        if let Some(value) = value {
            self.token(Token::Assign);
            self.operand(value);
        }
    }
}
