//! The output buffer, and the record of what has been used.

use std::fmt::Write;
use std::ops::Range;

use bevel_ast::{Code, Diagnostic, Intrinsic, Module, Name, NameKind, Span, Symbol, TypeId};

use crate::expr::Rest;
use crate::output::{Earlier, Output, Short};
use crate::{DISCARD_SUFFIX, MAX_BRACKET_DEPTH, NAMESPACE_SUFFIX, PrintOptions};

pub struct Printer<'a> {
    pub module: &'a Module,
    pub options: &'a PrintOptions<'a>,
    pub out: Output,
    pub mappings: Vec<(u32, Span)>,
    pub indent: u32,
    /// The brackets that are open in the current expression.
    brackets: u32,
    pub span: Span,
    pub too_deep: Option<Span>,
    /// The first node that no pass has lowered.
    pub fault: Option<Diagnostic>,
    /// What is left of the expressions that are partly printed, outermost first.
    pub pending: Vec<Rest<'a>>,
    /// What goes before our own top-level names, while printing outside their namespace.
    pub namespace: String,
    /// Our own top-level names that those outside the namespace would make ambiguous.
    pub clashes: Vec<String>,
    pub in_constant_initializer: bool,
    /// Whether an infinity or a NaN was printed, which fast math would not keep.
    pub has_non_finite: bool,
    /// Whether to print what no pass has lowered yet.
    pub is_draft: bool,
    pub used: Used,
}

/// What needs a definition above the functions.
pub struct Used {
    pub variables: Vec<Mentions>,
    pub structs: Vec<Progress>,
    pub samplers: Vec<TypeId>,
    /// Structs and sampler types, in the order of their first use.
    pub types: Vec<TypeId>,
    pub support: Vec<Intrinsic>,
}

#[derive(Clone, Copy)]
pub struct Mentions {
    /// Whether an expression or an attribute names it. Locals and parameters are not tracked.
    pub is_used: bool,
    /// It holds until the text is rearranged, which is the last step.
    pub spelling: Option<Earlier>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Progress {
    Defined,
    Used,
    Unused,
}

/// More than most trees print as, since the text is cheaper to shrink than to grow.
fn expected_bytes(module: &Module) -> usize {
    2048 + (module.exprs.len() * 12 + module.variables.len() * 32).min(1 << 16)
}

impl<'a> Printer<'a> {
    pub fn new(module: &'a Module, options: &'a PrintOptions<'a>) -> Self {
        let used = Used {
            variables: vec![Mentions { is_used: false, spelling: None }; module.variables.len()],
            structs: vec![Progress::Unused; module.types.struct_ids().count()],
            samplers: Vec::new(),
            types: Vec::with_capacity(16),
            support: Vec::new(),
        };
        Self {
            module,
            options,
            out: Output::with_capacity(expected_bytes(module)),
            mappings: Vec::new(),
            indent: 0,
            brackets: 0,
            span: Span::NONE,
            too_deep: None,
            fault: None,
            pending: Vec::with_capacity(32),
            namespace: String::new(),
            clashes: Vec::new(),
            in_constant_initializer: false,
            has_non_finite: false,
            is_draft: false,
            used,
        }
    }

    #[inline(always)]
    pub fn put(&mut self, text: &str) {
        self.out.put(text);
    }

    /// As [`Self::put`], where small code matters more than speed.
    #[inline(never)]
    pub fn word(&mut self, text: &str) {
        self.out.put(text);
    }

    #[inline(never)]
    pub fn name(&mut self, name: &Name) {
        match (name.number, name.source) {
            (None, None) => self.word(name.prefix()),
            (None, Some(source)) if name.kind() == NameKind::User => self.user_name(source),
            _ => self.compound_name(name),
        }
    }

    #[inline(never)]
    fn user_name(&mut self, source: Symbol) {
        self.out.short(&const { Short::EMPTY.and(NameKind::User.prefix()).and("_") });
        self.identifier(source);
    }

    #[inline(never)]
    fn compound_name(&mut self, name: &Name) {
        self.put(name.prefix());
        if let Some(number) = name.number {
            self.out.number(number);
        }
        if let Some(source) = name.source {
            self.out.push(b'_');
            self.identifier(source);
        }
    }

    /// Names are what can make the text many times as long as the tree is large.
    #[inline(always)]
    fn identifier(&mut self, source: Symbol) {
        if !self.out.is_too_long() {
            self.put(self.module.text(source));
        }
    }

    /// The name of a struct, which an entry point's signature must qualify.
    pub fn qualified(&mut self, name: &Name) {
        self.qualify();
        self.name(name);
    }

    #[inline]
    pub fn qualify(&mut self) {
        if !self.namespace.is_empty() {
            self.out.put(&self.namespace);
        }
    }

    /// Notes the name of a top-level definition.
    pub fn note_definition(&mut self, name: &str) {
        if let Some(suffix) = self.options.entry_point.and_then(|own| name.strip_prefix(own))
            && ["", DISCARD_SUFFIX, NAMESPACE_SUFFIX].contains(&suffix)
            && self.clashes.iter().all(|known| known != name)
        {
            self.clashes.push(name.to_owned());
        }
    }

    /// As [`Self::note_definition`], for the name that `print` writes.
    pub fn note_printed(&mut self, print: impl FnOnce(&mut Self)) {
        if self.options.entry_point.is_some() {
            let name = self.aside(print);
            self.note_definition(&name);
        }
    }

    /// See [`Output::move_end`].
    pub fn move_end(&mut self, at: usize, parts: &[Range<usize>]) {
        self.out.move_end(at, parts);
        let moved: usize = parts.iter().map(|part| part.end - part.start).sum();
        let later = self.mappings.iter_mut().filter(|(offset, _)| *offset as usize >= at);
        later.for_each(|(offset, _)| *offset += moved as u32);
    }

    #[inline]
    pub fn open(&mut self, bracket: u8) {
        self.out.push(bracket);
        self.brackets += 1;
        self.check_depth(self.brackets);
    }

    #[inline]
    pub fn close(&mut self, bracket: u8) {
        self.out.push(bracket);
        self.brackets -= 1;
    }

    #[inline]
    pub fn check_depth(&mut self, depth: u32) {
        if depth > MAX_BRACKET_DEPTH {
            self.too_deep.get_or_insert(self.span);
        }
    }

    #[cold]
    pub fn unlowered(&mut self, what: &str) {
        let message = format!("internal error: {what} reached the printer without being lowered");
        self.fault.get_or_insert(Diagnostic::error(Code::InternalError, self.span, message));
    }

    #[inline]
    pub fn start_line(&mut self) {
        self.out.spaces(4 * self.indent as usize);
    }

    /// Notes that the next line comes from `span`.
    #[inline]
    pub fn mark(&mut self, span: Span) {
        self.span = span;
        if span != Span::NONE && (self.options.mappings || self.options.locate.is_some()) {
            self.record_origin(span);
        }
    }

    #[cold]
    fn record_origin(&mut self, span: Span) {
        if let Some((file, line)) = self.options.locate.and_then(|locate| locate(span)) {
            self.put("#line ");
            self.out.number(line.max(1));
            self.put(" \"");
            for byte in file.bytes() {
                // `?` could start a trigraph.
                if matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'\\' | b'?') {
                    self.out.push(byte);
                } else {
                    _ = write!(self.out, "\\{byte:03o}");
                }
            }
            self.put("\"\n");
        }
        if self.options.mappings {
            self.mappings.push((self.out.len() as u32, span));
        }
    }

    /// Where the text lies that `print` writes.
    pub fn part(&mut self, print: impl FnOnce(&mut Self)) -> Range<usize> {
        let start = self.out.len();
        print(self);
        start..self.out.len()
    }

    /// The name that `print` writes, kept out of the output.
    pub fn aside(&mut self, print: impl FnOnce(&mut Self)) -> String {
        let start = self.part(print).start;
        self.out.split_off(start)
    }
}
