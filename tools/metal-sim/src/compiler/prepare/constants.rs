//! Program-scope constants.
//!
//! Function constants, and the constants computed from them, become functions that ask the host.
//! So one compile serves every value. The rest become `constexpr`, so that clang refuses one that
//! would need a global constructor.

use std::collections::HashMap;

use super::edits::Edits;
use crate::compiler::cost::Specialization;
use crate::compiler::rules::Hazards;
use crate::compiler::signature::FunctionConstant;
use crate::compiler::syntax::{Declarator, Outline, Tokens};

pub struct Constants<'a> {
    /// The names whose value comes at run time, with the index of those that the host sets.
    late: HashMap<&'a str, Option<u32>>,
    pub declared: Vec<FunctionConstant>,
    hazards: Hazards,
    specialization: Specialization<'a>,
}

impl<'a> Constants<'a> {
    pub fn new(
        tokens: &Tokens<'a>,
        outline: &Outline,
        hazards: Hazards,
        specialization: Specialization<'a>,
    ) -> Self {
        let mut constants =
            Self { late: HashMap::new(), declared: Vec::new(), hazards, specialization };
        for variable in &outline.variables {
            let name = variable.name.map_or("", |at| tokens.text(at));
            let attribute = variable.attribute(tokens, "function_constant");
            let index = attribute.and_then(|found| found.argument.as_deref()?.parse().ok());
            if index.is_some()
                || variable.initializer.clone().any(|at| constants.is_use(tokens, at))
            {
                constants.late.insert(name, index);
            }
            constants.declared.extend(index.map(|index| FunctionConstant {
                name: name.to_owned(),
                index,
                type_name: value_type(tokens, variable),
            }));
        }
        constants
    }

    fn is_use(&self, tokens: &Tokens, at: usize) -> bool {
        if self.late.is_empty() || !tokens.is_word(at) || !self.late.contains_key(tokens.text(at)) {
            return false;
        }
        match tokens.previous(at) {
            "." | "->" => false,
            "::" => tokens.text(at.wrapping_sub(3)) != "using",
            "return" | "else" => true,
            _ => !tokens.is_word(at.wrapping_sub(1)),
        }
    }

    /// The C++ condition under which a variable guarded by `name` exists.
    pub fn guard(&self, scope: &str, name: &str) -> String {
        match self.late.get(name) {
            Some(Some(_)) => format!("{scope}{name}__defined() && {scope}{name}()"),
            Some(None) => format!("{scope}{name}()"),
            None => format!("{scope}{name}"),
        }
    }

    /// A macro definition, with its uses of late constants made into calls.
    pub fn in_macro(&self, definition: &str) -> String {
        let is_word_part = |c: char| c.is_ascii_alphanumeric() || c == '_';
        let pieces = definition.split_inclusive(|c| !is_word_part(c));
        pieces
            .map(|piece| {
                let word = piece.trim_end_matches(|c| !is_word_part(c));
                let call = if self.late.contains_key(word) { "()" } else { "" };
                [word, call, &piece[word.len()..]].concat()
            })
            .collect()
    }

    pub fn rewrite(&self, tokens: &Tokens, outline: &Outline, edits: &mut Edits) {
        let mut names = Vec::new();
        for variable in &outline.variables {
            match variable.name.and_then(|at| Some((at, self.late.get(tokens.text(at))?))) {
                Some((name, &index)) => {
                    names.push(name);
                    make_function(tokens, variable, name, index, self.specialization, edits);
                }
                None if self.hazards == Hazards::Allowed => {}
                None if tokens.contains(variable.ty.clone(), "constexpr") => {}
                None => edits.insert_before(variable.range.start, "constexpr "),
            }
        }
        for at in
            (0..tokens.list.len()).filter(|&at| self.is_use(tokens, at) && !names.contains(&at))
        {
            if tokens.text(at.wrapping_sub(2)) == "is_function_constant_defined" {
                edits.remove(at - 2..at - 1);
                edits.insert_after(at, "__defined()");
            } else {
                edits.insert_after(at, "()");
            }
        }
    }
}

fn value_type(tokens: &Tokens, variable: &Declarator) -> String {
    let words = tokens.texts(variable.ty.clone());
    let words =
        words.filter(|&word| !matches!(word, "constant" | "const" | "constexpr" | "static"));
    words.collect::<Vec<_>>().join(" ").replace(" :: ", "::")
}

fn make_function(
    tokens: &Tokens,
    variable: &Declarator,
    name_at: usize,
    index: Option<u32>,
    specialization: Specialization,
    edits: &mut Edits,
) {
    let name = tokens.text(name_at);
    let mut ty = value_type(tokens, variable);
    for &open in variable.dimensions.iter().rev() {
        let length: String = tokens.texts(open + 1..tokens.partner(open)).collect();
        ty = format!("::metal::array<{ty}, {length}>");
    }
    let (start, end) = (variable.range.start, variable.range.end);
    let opening = match (index, specialization) {
        (Some(_), Specialization::Fixed(values)) => {
            let value = values.iter().find(|known| known.0 == name).map(|known| known.1);
            format!(
                "static bool {name}__defined() {{ return {}; }} \
                 static {ty} {name}() {{ {ty} __value = {}",
                value.is_some(),
                value.unwrap_or(0)
            )
        }
        (Some(index), Specialization::Open) => format!(
            "static bool {name}__defined() {{ return __sim::is_defined<{ty}>({index}); }} \
             static {ty} {name}() {{ {ty} __value = __sim::function_constant<{ty}>({index})"
        ),
        (None, _) => format!("static {ty} {name}() {{ {ty} __value "),
    };
    edits.insert_before(start, opening);
    edits.remove(start..variable.initializer.start);
    edits.insert_after(end, " return __value; }");
}
