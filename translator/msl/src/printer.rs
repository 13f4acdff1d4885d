//! The output buffer, and the record of what has been used.

use std::fmt::Write;

use bevel_ast::{Module, Name, Span, Support, TypeId};

use crate::{MAX_BRACKET_DEPTH, MAX_OUTPUT_BYTES, PrintOptions};

pub struct Printer<'a> {
    pub module: &'a Module,
    pub options: &'a PrintOptions<'a>,
    pub out: String,
    pub mappings: Vec<(u32, Span)>,
    pub indent: u32,
    /// The brackets that are open in the current expression.
    brackets: u32,
    pub span: Span,
    pub too_deep: Option<Span>,
    /// What goes before our own top-level names, while printing outside their namespace.
    pub namespace: String,
    pub in_constant_initializer: bool,
    /// Whether an infinity or a NaN was printed, which fast math would not keep.
    pub has_non_finite: bool,
    pub used: Used,
}

/// What needs a definition above the functions.
pub struct Used {
    pub variables: Vec<bool>,
    pub structs: Vec<bool>,
    /// Structs and sampler types, in the order of their first use.
    pub types: Vec<TypeId>,
    pub support: Vec<Support>,
}

impl<'a> Printer<'a> {
    pub fn new(module: &'a Module, options: &'a PrintOptions<'a>) -> Self {
        let used = Used {
            variables: vec![false; module.variables.len()],
            structs: vec![false; module.types.struct_ids().count()],
            types: Vec::new(),
            support: Vec::new(),
        };
        Self {
            module,
            options,
            out: String::with_capacity(module.exprs.len().min(2048) * 8),
            mappings: Vec::new(),
            indent: 0,
            brackets: 0,
            span: Span::NONE,
            too_deep: None,
            namespace: String::new(),
            in_constant_initializer: false,
            has_non_finite: false,
            used,
        }
    }

    #[inline(always)]
    pub fn put(&mut self, text: &str) {
        self.out.push_str(text);
    }

    pub fn number(&mut self, number: u32) {
        if number >= 10 {
            self.number(number / 10);
        }
        self.out.push(char::from(b'0' + (number % 10) as u8));
    }

    pub fn name(&mut self, name: Name) {
        self.put(name.prefix);
        if let Some(number) = name.number {
            self.number(number);
        }
        if let Some(source) = name.source {
            self.out.push('_');
            self.out.push_str(self.module.text(source));
        }
    }

    /// The name of a struct or function constant, which an entry point's signature must qualify.
    pub fn qualified(&mut self, name: Name) {
        self.out.push_str(&self.namespace);
        self.name(name);
    }

    #[inline]
    pub fn open(&mut self, bracket: char) {
        self.out.push(bracket);
        self.brackets += 1;
        self.check_depth(self.brackets);
    }

    #[inline]
    pub fn close(&mut self, bracket: char) {
        self.out.push(bracket);
        self.brackets -= 1;
    }

    #[inline]
    pub fn check_depth(&mut self, depth: u32) {
        if depth > MAX_BRACKET_DEPTH {
            self.too_deep.get_or_insert(self.span);
        }
    }

    pub fn is_too_long(&self) -> bool {
        self.out.len() > MAX_OUTPUT_BYTES
    }

    pub fn start_line(&mut self) {
        for _ in 0..self.indent {
            self.put("    ");
        }
    }

    /// Notes that the next line comes from `span`.
    #[inline]
    pub fn mark(&mut self, span: Span) {
        self.span = span;
        if span != Span::NONE && (self.options.mappings || self.options.locate.is_some()) {
            self.record_origin(span);
        }
    }

    fn record_origin(&mut self, span: Span) {
        if let Some((file, line)) = self.options.locate.and_then(|locate| locate(span)) {
            self.put("#line ");
            self.number(line.max(1));
            self.put(" \"");
            for byte in file.bytes() {
                // `?` could start a trigraph.
                if matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'\\' | b'?') {
                    self.out.push(byte.into());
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

    /// The text that `print` writes, kept out of the output.
    pub fn aside(&mut self, print: impl FnOnce(&mut Self)) -> String {
        let outer = std::mem::take(&mut self.out);
        print(self);
        std::mem::replace(&mut self.out, outer)
    }
}
