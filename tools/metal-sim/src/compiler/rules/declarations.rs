//! Where variables may live, and that every reference and pointer says where it points.

use std::ops::Range;

use super::checker::Checker;
use crate::compiler::signature::{Stage, Type};
use crate::compiler::syntax::{Declarator, Function, Shape, is_address_space};

const NEEDS_SPACE: &str = "a reference or pointer needs an address space";

impl Checker<'_, '_> {
    pub(super) fn declarations(&mut self) {
        let outline = self.outline;
        for variable in &outline.variables {
            self.program_scope_variable(variable);
        }
        for member in outline.structs.iter().flat_map(|item| &item.members) {
            self.needs_space(member.ty.clone());
        }
        for item in outline.structs.iter().filter(|item| self.tokens.text(item.name + 1) == ":") {
            self.report(item.name, "Metal has no derived classes");
        }
        for (entry, _) in outline.entries() {
            self.forbid_overloads(entry);
        }
        for function in outline.functions_and_methods() {
            if self.tokens.text(function.name) == "main" {
                self.report(function.name, "no function may be called `main`");
            }
            self.needs_space(function.head.clone());
            for parameter in &function.parameters {
                self.needs_space(parameter.ty.clone());
            }
            self.body(function);
        }
    }

    fn forbid_overloads(&mut self, entry: &Function) {
        let name = self.tokens.text(entry.name);
        let mut others = self.outline.functions.iter().filter(|other| other.name != entry.name);
        if others.any(|other| {
            other.body.is_some()
                && other.scope == entry.scope
                && self.tokens.text(other.name) == name
        }) {
            self.report(entry.name, format!("the entry point `{name}` cannot be overloaded"));
        }
    }

    fn program_scope_variable(&mut self, variable: &Declarator) {
        let tokens = self.tokens;
        let at = variable.range.start;
        let has = |word| tokens.contains(variable.ty.clone(), word);
        if !(has("constant") || has("constexpr") && has("sampler")) {
            return self.report(at, "a program-scope variable must be `constant`");
        }
        let Some(index) = variable.attribute(tokens, "function_constant") else {
            if variable.initializer.is_empty() && !has("sampler") {
                self.report(at, "a `constant` variable needs an initializer");
            }
            return;
        };
        let shape = Shape::of(tokens, self.outline, variable);
        if !matches!(shape.value(), Some(Type::Numeric { .. })) {
            self.report(at, "a function constant must be a scalar or a vector");
        }
        if !variable.initializer.is_empty() {
            self.report(at, "a function constant takes no initializer");
        }
        if (index.argument.as_deref()).is_none_or(|index| index.parse::<u16>().is_err()) {
            self.report(at, "a function constant needs an index from 0 to 65535");
        }
        let mut earlier = self.outline.variables.iter().take_while(|v| v.range.start < at);
        if earlier.any(|other| other.attribute(tokens, "function_constant") == Some(index)) {
            self.report(at, "two function constants have the same index");
        }
    }

    fn needs_space(&mut self, ty: Range<usize>) {
        let mut texts = self.tokens.texts(ty.clone());
        if texts.clone().any(|text| matches!(text, "&" | "&&" | "*"))
            && !texts.any(is_address_space)
        {
            self.report(ty.start, NEEDS_SPACE);
        }
    }

    fn body(&mut self, function: &Function) {
        let tokens = self.tokens;
        let Some(body) = &function.body else { return };
        for at in body.clone() {
            match tokens.text(at) {
                "&" | "*" if self.is_in_type(at) => {
                    let start = (body.start..at).rfind(|&before| self.precedes_type(before, at));
                    let ty = start.map_or(body.start, |before| before + 1)..at + 1;
                    if !tokens.contains(ty.clone(), "auto") {
                        self.needs_space(ty);
                    }
                }
                "static" => self.report(at, "a local variable cannot be `static`"),
                "threadgroup"
                    if function.stage != Some(Stage::Kernel)
                        && Declarator::threadgroup_variable(tokens, at, body).is_some() =>
                {
                    self.report(at, "only a kernel can declare a `threadgroup` variable");
                }
                _ => {}
            }
        }
    }

    /// Whether a `&` or `*` cannot be an operator: `T& name =`, `(T*)` or `<T*>`.
    fn is_in_type(&self, at: usize) -> bool {
        let tokens = self.tokens;
        let after_type = match tokens.previous(at) {
            "else" | "return" | "do" => false,
            previous => previous == ">" || tokens.is_word(at - 1),
        };
        let declares = tokens.is_word(at + 1) && tokens.text(at + 2) == "=";
        after_type && (matches!(tokens.text(at + 1), ")" | ">") || declares)
    }

    /// Whether the type that ends at `end` starts after this token.
    fn precedes_type(&self, at: usize, end: usize) -> bool {
        match self.tokens.text(at) {
            ";" | "{" | "}" => true,
            "(" => self.tokens.partner(at) > end,
            "<" => self.tokens.skip_angles(at) > end,
            _ => false,
        }
    }
}
