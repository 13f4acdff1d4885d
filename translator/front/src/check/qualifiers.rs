//! Reads a list of qualifiers. What they may qualify is checked with each kind of declaration.

use bevel_ast::{
    BlendEquations, Code, DepthLayout, Diagnostic, Interpolation, Memory, Qualifiers, Sampling,
    Span, Symbol, TypeId,
};
use bevel_builtins::{Availability, Extension, Precision, Version};
use bitflags::bitflags;

use super::Builder;
use crate::limits;
use crate::token::{Qualifier, Token};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keyword {
    Qualifier(Qualifier),
    Precision(Precision),
    Invariant,
    Precise,
    /// Its entries follow it in the list.
    Layout,
}

impl Keyword {
    pub fn text(self) -> &'static str {
        let token = match self {
            Self::Qualifier(qualifier) => return qualifier.keyword(),
            Self::Precision(precision) => Token::PrecisionQualifier(precision),
            Self::Invariant => Token::Invariant,
            Self::Precise => Token::Precise,
            Self::Layout => Token::Layout,
        };
        token.spelling().unwrap_or_default()
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Word {
    Keyword(Keyword),
    /// A name in `layout(...)`, with the type and bits of its value.
    LayoutEntry(Symbol, Option<(TypeId, u32)>),
    /// `layout(shared)` where `shared` is a keyword.
    SharedLayout,
}

/// One qualifier as it stands in the source.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Written {
    pub word: Word,
    pub span: Span,
}

bitflags! {
    /// The kinds of qualifier. The first ones are in the order that ES 1.00 and 3.00 demand.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd)]
    pub(super) struct Parts: u32 {
        const PRECISE = 1;
        const INVARIANT = 1 << 1;
        const INTERPOLATION = 1 << 2;
        const LAYOUT = 1 << 3;
        const SAMPLING = 1 << 4;
        const CONST = 1 << 5;
        const STORAGE = 1 << 6;
        const MEMORY = 1 << 7;
        const PRECISION = 1 << 8;
        const PATCH = 1 << 9;

        const LOCATION = 1 << 10;
        const INDEX = 1 << 11;
        const BINDING = 1 << 12;
        const OFFSET = 1 << 13;
        const PACKING = 1 << 14;
        const MATRIX_ORDER = 1 << 15;
        const FORMAT = 1 << 16;
        const LOCAL_SIZE = 1 << 17;
        const EARLY_TESTS = 1 << 18;
        const DEPTH = 1 << 19;
        const BLEND = 1 << 20;
        const PRIMITIVE_IN = 1 << 21;
        const PRIMITIVE_OUT = 1 << 22;
        const POINTS = 1 << 23;
        const SET = 1 << 24;
        const PUSH_CONSTANT = 1 << 25;
        const ALIGN = 1 << 26;
        const CONSTANT_ID = 1 << 27;
        const INPUT_ATTACHMENT = 1 << 28;
        const LOCAL_SIZE_ID = 1 << 29;
        const VIEWS = 1 << 30;
        const NONCOHERENT = 1 << 31;
    }
}

pub(super) struct Mention {
    part: Parts,
    text: &'static str,
    span: Span,
}

/// What a list of qualifiers says.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Declared {
    pub(super) parts: Parts,
    /// Any storage qualifier but `const`.
    pub(super) storage: Option<Qualifier>,
    pub(super) precision: Precision,
    pub(super) qualifiers: Qualifiers,
    /// A local size, a number of views, or the counts of a tessellation or geometry shader's layout.
    pub(super) numbers: [Option<u32>; 3],
    pub(super) depth: DepthLayout,
    pub(super) blend_equations: BlendEquations,
    pub(super) span: Span,
    /// Where its qualifiers start among the builder's mentions.
    pub(super) first_mention: u32,
}

impl Builder<'_> {
    pub(crate) fn qualifiers(&mut self, written: &[Written]) -> Declared {
        let mut declared = Declared::default();
        self.add_qualifiers(&mut declared, written);
        declared
    }

    pub(super) fn add_qualifiers(&mut self, declared: &mut Declared, written: &[Written]) {
        if let (Some(first), Some(last)) = (written.first(), written.last()) {
            declared.span = first.span.to(last.span);
            declared.first_mention = self.mentions.len() as u32;
            if written.len() > limits::MAX_QUALIFIERS {
                return self.past_limit(last.span, "too many qualifiers", limits::MAX_QUALIFIERS);
            }
            written.iter().for_each(|&each| self.add_qualifier(declared, each));
        }
    }

    fn add_qualifier(&mut self, declared: &mut Declared, Written { word, span }: Written) {
        let found = match word {
            Word::Keyword(keyword) => {
                let part = self.add_keyword(declared, keyword, span);
                if !declared.parts.is_empty() {
                    self.check_order(declared, part, keyword, span);
                }
                Some((part, keyword.text()))
            }
            Word::LayoutEntry(name, value) => {
                self.add_layout(declared, self.text(name), value, span)
            }
            Word::SharedLayout => self.add_layout(declared, "shared", None, span),
        };
        if let Some((part, text)) = found {
            declared.parts |= part;
            self.mentions.push(Mention { part, text, span });
        }
    }

    fn add_keyword(&mut self, declared: &mut Declared, keyword: Keyword, span: Span) -> Parts {
        match keyword {
            Keyword::Qualifier(qualifier) => return self.add_named(declared, qualifier, span),
            Keyword::Layout => return Parts::LAYOUT,
            Keyword::Precision(precision) => {
                declared.precision = precision;
                return Parts::PRECISION;
            }
            Keyword::Invariant => declared.qualifiers.invariant = true,
            Keyword::Precise => declared.qualifiers.precise = true,
        }
        if keyword == Keyword::Invariant { Parts::INVARIANT } else { Parts::PRECISE }
    }

    fn add_named(&mut self, declared: &mut Declared, qualifier: Qualifier, span: Span) -> Parts {
        use Qualifier as Q;
        let qualifiers = &mut declared.qualifiers;
        if let Some(memory) = memory(qualifier) {
            if qualifiers.memory.contains(memory) {
                self.error(
                    Code::QualifierOrder,
                    span,
                    format!("`{}` is repeated", qualifier.keyword()),
                );
            }
            qualifiers.memory |= memory;
            return Parts::MEMORY;
        }
        match qualifier {
            Q::Const => return Parts::CONST,
            Q::Smooth => qualifiers.interpolation = Interpolation::Smooth,
            Q::Flat => qualifiers.interpolation = Interpolation::Flat,
            Q::NoPerspective => {
                let needs =
                    Availability::only_with(&[Extension::NvShaderNoperspectiveInterpolation]);
                self.is_available("`noperspective`", span, needs);
                qualifiers.interpolation = Interpolation::NoPerspective;
            }
            Q::Centroid => qualifiers.sampling = Sampling::Centroid,
            Q::Sample => {
                let needs = Availability::since(Version::Es320);
                self.is_available(
                    "`sample`",
                    span,
                    needs.or_with(&[Extension::OesShaderMultisampleInterpolation]),
                );
                qualifiers.sampling = Sampling::Sample;
            }
            Q::Patch => {
                qualifiers.patch = true;
                return Parts::PATCH;
            }
            _ => {
                declared.storage = Some(qualifier);
                return Parts::STORAGE;
            }
        }
        let samples = matches!(qualifier, Q::Centroid | Q::Sample);
        if samples { Parts::SAMPLING } else { Parts::INTERPOLATION }
    }

    #[inline(never)]
    fn check_order(&mut self, declared: &Declared, part: Parts, keyword: Keyword, span: Span) {
        let any_order = self.version >= Version::Es310;
        if any_order && Parts::LAYOUT.union(Parts::MEMORY).contains(part) {
            return;
        }
        let later = Parts::from_bits_truncate(Parts::LOCATION.bits() - (part.bits() << 1));
        let excluded = match part {
            _ if any_order => part,
            Parts::LAYOUT => part | later | Parts::INVARIANT,
            _ => part | (later - Parts::LAYOUT),
        };
        let Some(other) = self.mention(declared, excluded) else { return };
        let (text, earlier) = (keyword.text(), other.text);
        let error = |message| Diagnostic::error(Code::QualifierOrder, span, message);
        self.report(if text == earlier {
            error(format!("`{text}` is repeated"))
        } else if other.part == part {
            error(format!("`{text}` cannot be combined with `{earlier}`"))
        } else {
            error(format!("`{text}` must come before `{earlier}`"))
                .with_help("from `#version 310 es` on, qualifiers may come in any order")
        });
    }

    /// The first of the qualifiers that is one of `parts`.
    fn mention(&self, declared: &Declared, parts: Parts) -> Option<&Mention> {
        if !declared.parts.intersects(parts) || self.is_full() {
            return None;
        }
        self.mentions[declared.first_mention as usize..].iter().find(|it| parts.contains(it.part))
    }

    /// The spelling and place of each qualifier of the latest declaration.
    pub(super) fn spellings(&self, latest: &Declared) -> Vec<(&'static str, Span)> {
        self.mentions[latest.first_mention as usize..].iter().map(|it| (it.text, it.span)).collect()
    }

    /// Where the shader first has a qualifier of a kind.
    pub(super) fn first_of_part(&self, part: Parts) -> Option<Span> {
        self.mentions.iter().find(|it| it.part == part).map(|it| it.span)
    }

    /// Where the first qualifier of a kind stands.
    pub(super) fn span_of_part(&self, declared: &Declared, part: Parts) -> Span {
        self.mention(declared, part).map_or(declared.span, |mention| mention.span)
    }

    /// Whether all the qualifiers are among those that `what` can have.
    #[inline]
    pub(super) fn allow(&mut self, declared: &Declared, allowed: Parts, what: &str) -> bool {
        // The entries of a layout answer for it.
        let refused = declared.parts - allowed - Parts::LAYOUT;
        if !refused.is_empty() {
            self.refuse(declared, refused, what);
        }
        refused.is_empty()
    }

    #[cold]
    fn refuse(&mut self, declared: &Declared, refused: Parts, what: &str) {
        let Some(&Mention { part, text, span }) = self.mention(declared, refused) else { return };
        let code =
            if part >= Parts::LOCATION { Code::InvalidLayout } else { Code::MisplacedQualifier };
        self.error(code, span, format!("`{text}` cannot qualify {what}"));
    }
}

fn memory(qualifier: Qualifier) -> Option<Memory> {
    Some(match qualifier {
        Qualifier::Coherent => Memory::COHERENT,
        Qualifier::Volatile => Memory::VOLATILE,
        Qualifier::Restrict => Memory::RESTRICT,
        Qualifier::ReadOnly => Memory::READONLY,
        Qualifier::WriteOnly => Memory::WRITEONLY,
        _ => return None,
    })
}
