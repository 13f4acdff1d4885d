//! Counts what the optimizer leaves of an entry point, in LLVM's text.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};

/// The code of an entry point, and of what it still calls. A loop's body counts once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cost {
    /// Of every kind, those below included.
    pub instructions: u64,
    /// Conditional branches and switches.
    pub branches: u64,
    /// Memory for the variables that could not become registers.
    pub stack_bytes: u64,
    pub volatile_accesses: u64,
    /// Lookups, stores and queries of size.
    pub texture_calls: u64,
}

/// What the optimizer knows of the function constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Specialization<'a> {
    /// Nothing: the code for each value stays.
    Open,
    /// These have values, by name, and the others are unset.
    Fixed(&'a [(&'a str, u32)]),
}

/// The functions and named types of one module.
pub struct Functions<'a> {
    bodies: HashMap<&'a str, Vec<&'a str>>,
    types: HashMap<&'a str, &'a str>,
}

impl<'a> Functions<'a> {
    pub fn new(code: &'a str) -> Self {
        let (mut bodies, mut types, mut lines) = (HashMap::new(), HashMap::new(), code.lines());
        while let Some(line) = lines.next() {
            if let Some(name) = line.strip_prefix("define ").and_then(symbol) {
                let body = lines.by_ref().take_while(|&line| line != "}");
                bodies.insert(name, body.filter_map(instruction).collect());
            } else if let Some((name, members)) = line.split_once(" = type ") {
                types.insert(name, members);
            }
        }
        Self { bodies, types }
    }

    pub fn cost_of(&self, entry: &str) -> Cost {
        let (mut cost, mut pending, mut seen) = (Cost::default(), vec![entry], HashSet::new());
        while let Some(function) = pending.pop() {
            for &text in self.bodies.get(function).into_iter().flatten() {
                cost.instructions += 1;
                cost.branches += u64::from(text.starts_with("br i1") || text.starts_with("switch"));
                cost.volatile_accesses += u64::from(text.contains(" volatile "));
                if let Some(mut ty) = text.strip_prefix("alloca ") {
                    cost.stack_bytes += self.layout(&mut ty).size;
                } else if let Some(callee) = symbol(text).filter(|_| text.contains("call ")) {
                    let is_texture =
                        ["texture_read", "texture_update"].map(|it| callee.contains(it));
                    cost.texture_calls += u64::from(is_texture.contains(&true));
                    pending.extend(seen.insert(callee).then_some(callee));
                }
            }
        }
        cost
    }

    /// The layout of the type that `text` starts with, which it takes off.
    fn layout(&self, text: &mut &str) -> Layout {
        *text = text.trim_start_matches([' ', ',']);
        if let Some(rest) = text.strip_prefix("<{").or(text.strip_prefix('{')) {
            let is_packed = text.starts_with('<');
            let mut whole = Layout { size: 0, alignment: 1 };
            *text = rest;
            while !text.trim_start().starts_with('}') {
                let member = self.layout(text);
                let alignment = if is_packed { 1 } else { member.alignment };
                whole.size = whole.size.next_multiple_of(alignment) + member.size;
                whole.alignment = whole.alignment.max(alignment);
            }
            *text = &text.trim_start()[1 + usize::from(is_packed)..];
            return Layout { size: whole.size.next_multiple_of(whole.alignment), ..whole };
        }
        if let Some((count, rest)) =
            text.strip_prefix(['[', '<']).and_then(|it| it.split_once(" x "))
        {
            *text = rest;
            let element = self.layout(text);
            *text = &text[1..];
            let count: u64 = count.parse().expect("LLVM gives a length");
            return Layout { size: count * element.size, ..element };
        }
        let end = match text.strip_prefix("%\"") {
            Some(quoted) => quoted.find('"').map(|at| at + 3),
            None => text.find([' ', ',', ']', '>']),
        };
        let name;
        (name, *text) = text.split_at(end.unwrap_or(text.len()));
        let size = match name {
            _ if let Some(&members) = self.types.get(name) => return self.layout(&mut { members }),
            "half" => 2,
            "float" => 4,
            "double" => 8,
            "ptr" => {
                let space = text.strip_prefix(" addrspace(").and_then(|it| it.split_once(')'));
                *text = space.map_or(*text, |(_, rest)| rest);
                8
            }
            integer => integer[1..].parse::<u64>().expect("only integers are left").div_ceil(8),
        };
        Layout { size, alignment: size }
    }
}

#[derive(Clone, Copy)]
struct Layout {
    size: u64,
    alignment: u64,
}

/// The name after the first `@`.
fn symbol(text: &str) -> Option<&str> {
    text.split_once('@')?.1.split(['(', ',', ' ']).next()
}

/// A line of a body without the name of its result, unless it is a label, part of a `switch`, or a
/// note for the optimizer.
fn instruction(line: &str) -> Option<&str> {
    let text = line.strip_prefix("  ").filter(|text| !text.starts_with([' ', ']']))?;
    let text = text.split_once(" = ").map_or(text, |(_, operation)| operation);
    let is_note = ["@llvm.assume", "@llvm.lifetime", "@llvm.experimental.noalias"]
        .iter()
        .any(|it| text.contains(it));
    (!is_note).then_some(text)
}
