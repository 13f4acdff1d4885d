//! The `extern "C"` symbols through which the host calls a source and learns its layout.

use std::ops::Range;

use super::constants::Constants;
use crate::compiler::rules::is_standard_attribute;
use crate::compiler::signature::{FunctionConstant, Signature, Stage, Variable};
use crate::compiler::syntax::{Declarator, Function, Outline, Shape, Struct, Tokens};

/// A module's signatures, still without sizes and offsets.
#[derive(Clone, Debug, Default)]
pub struct Interface {
    pub signatures: Vec<Signature>,
    pub function_constants: Vec<FunctionConstant>,
}

impl Interface {
    /// Fills in each variable from the exported `layout`: its offset, size, alignment and length.
    pub fn lay_out(&mut self, mut next: impl FnMut() -> [u32; 4]) {
        let mut fill = |variable: &mut Variable| {
            let length;
            [variable.offset, variable.size, variable.alignment, length] = next();
            variable.array_length = variable.array_length.and(Some(length));
        };
        for signature in &mut self.signatures {
            for variable in signature.parameters.iter_mut().chain(&mut signature.result) {
                fill(variable);
                variable.members.iter_mut().for_each(&mut fill);
            }
        }
    }
}

struct Exporter<'t, 'a> {
    tokens: &'t Tokens<'a>,
    outline: &'t Outline<'a>,
    constants: &'t Constants<'a>,
    guards: Vec<String>,
    /// The rows of the `layout` table, in the order of [`Interface::lay_out`].
    layout: String,
}

/// C++ that defines `entry0`, `entry1` and so on, `guard` and `layout`.
pub fn exports(tokens: &Tokens, outline: &Outline, constants: &Constants) -> (String, Interface) {
    let mut exporter =
        Exporter { tokens, outline, constants, guards: Vec::new(), layout: String::new() };
    let mut text = String::new();
    let mut signatures = Vec::new();
    for (index, (function, stage)) in outline.entries().enumerate() {
        if let Some(namespace) = function.scope.strip_suffix("::") {
            text += &format!("using namespace {namespace};\n");
        }
        signatures.push(exporter.signature(function, stage));
        text += &exporter.thunk(function, index);
    }
    let cases: String = (exporter.guards.iter().enumerate())
        .map(|(index, guard)| format!("if (__guard == {index}) return {guard}; "))
        .collect();
    text += &format!(
        "__SIM_VISIBLE bool __SIM_EXPORT(guard)(const void* __host, uint __guard) {{ \
         __sim::set_host(__host); {cases}return false; }}\n\
         __SIM_VISIBLE constant uint __SIM_EXPORT(layout)[] = {{{}0}};\n",
        exporter.layout
    );
    let interface = Interface { signatures, function_constants: constants.declared.clone() };
    (text, interface)
}

/// C++ that defines `entry0` for counting. It passes its parameters on, and outputs each scalar of
/// the result that the function constants leave.
pub fn counted(tokens: &Tokens, outline: &Outline, constants: &Constants) -> String {
    let exporter =
        Exporter { tokens, outline, constants, guards: Vec::new(), layout: String::new() };
    let Some((function, _)) = outline.entries().next() else { return String::new() };
    let (mut parameters, mut arguments) = (Vec::new(), Vec::new());
    for (position, parameter) in function.parameters.iter().enumerate() {
        let (ty, shape) =
            (exporter.bare_type(parameter.ty.clone()), Shape::of(tokens, outline, parameter));
        let mut words = tokens.texts(parameter.ty.clone());
        let passed =
            match words.clone().rfind(|&word| crate::compiler::syntax::is_address_space(word)) {
                Some(space) if words.any(|word| word == "*") => format!("{space} {ty}* __restrict"),
                Some(space) => format!("{space} {ty}& __restrict"),
                // The processor's rules would pass small structs in another way than large ones.
                None if shape.structure.is_some() => format!("const {ty}& __restrict"),
                None => ty,
            };
        parameters.push(format!("{passed} __a{position}"));
        arguments.push(format!("__a{position}"));
    }
    let call =
        format!("{}{}({})", function.scope, tokens.text(function.name), arguments.join(", "));
    let result = Declarator::unnamed(function.head.clone());
    let body = match Shape::of(tokens, outline, &result).structure {
        _ if !function.returns_value(tokens) => format!("{call};"),
        Some(structure) => {
            let outputs = structure.members.iter().map(|member| exporter.output(structure, member));
            format!("auto __v = {call}; {}", outputs.collect::<String>())
        }
        None => format!("__sim::output({call});"),
    };
    format!("__SIM_VISIBLE void __SIM_EXPORT(entry0)({}) {{ {body} }}\n", parameters.join(", "))
}

impl Exporter<'_, '_> {
    fn output(&self, result: &Struct, member: &Declarator) -> String {
        let name = member.name.map_or("", |at| self.tokens.text(at));
        let guard = member.attribute(self.tokens, "function_constant");
        let guard = guard.and_then(|attribute| attribute.argument.as_deref());
        let exists = guard.map_or("true".into(), |name| self.constants.guard(&result.scope, name));
        let each = if member.dimensions.is_empty() { "" } else { "_each" };
        format!("if ({exists}) __sim::output{each}(__v.{name}); ")
    }

    /// A type as written, without what qualifies or refers to it.
    fn bare_type(&self, range: Range<usize>) -> String {
        let words = self.tokens.texts(range).filter(|&word| {
            !crate::compiler::syntax::is_qualifier(word) && !matches!(word, "&" | "*" | "(" | ")")
        });
        words.collect::<Vec<_>>().join(" ")
    }

    fn thunk(&self, function: &Function, index: usize) -> String {
        let arguments = function.parameters.iter().enumerate().map(|(position, parameter)| {
            let ty = self.bare_type(parameter.ty.clone());
            let address = format!("__arguments[{position}]");
            let guarded = (parameter.attribute(self.tokens, "function_constant")).is_some();
            let mut words = self.tokens.texts(parameter.ty.clone());
            match words.clone().rfind(|&word| crate::compiler::syntax::is_address_space(word)) {
                Some(space) if words.any(|word| word == "*") => format!("({space} {ty}*){address}"),
                Some(space) => format!("*({space} {ty}*){address}"),
                None if guarded => format!("__sim::argument<{ty}>({address})"),
                None => format!("*(const {ty}*){address}"),
            }
        });
        let arguments = arguments.collect::<Vec<_>>().join(", ");
        let name = self.tokens.text(function.name);
        let mut call = format!("{}{name}({arguments});", function.scope);
        if function.returns_value(self.tokens) {
            call = format!("auto __v = {call} __builtin_memcpy(__result, &__v, sizeof __v);");
        }
        format!(
            "__SIM_VISIBLE void __SIM_EXPORT(entry{index})\
             (const void* __host, const ulong* __arguments, void* __result) \
             {{ __sim::set_host(__host); {call} }}\n"
        )
    }

    fn signature(&mut self, function: &Function, stage: Stage) -> Signature {
        let parameters = (function.parameters.iter())
            .map(|parameter| self.top_level(parameter, &function.scope))
            .collect();
        let result = function.returns_value(self.tokens).then(|| {
            let declarator = Declarator::unnamed(function.head.clone());
            Variable { attributes: Vec::new(), ..self.top_level(&declarator, &function.scope) }
        });
        Signature {
            name: self.tokens.text(function.name).to_owned(),
            stage,
            attributes: function.attributes(self.tokens).cloned().collect(),
            parameters,
            result,
        }
    }

    fn top_level(&mut self, declarator: &Declarator, scope: &str) -> Variable {
        let shape = Shape::of(self.tokens, self.outline, declarator);
        let ty = self.bare_type(declarator.ty.clone());
        let measured = if ty == "void" { "char" } else { &ty };
        let mut variable = self.variable(declarator, scope, "0", measured);
        let is_open = |it: &&Struct| shape.value().is_some() || it.is_argument_buffer(self.tokens);
        if let Some(structure) = shape.structure.filter(is_open) {
            for member in &structure.members {
                let name = member.name.map_or("", |at| self.tokens.text(at));
                let offset = format!("__builtin_offsetof({ty}, {name})");
                let member_type = match Shape::of(self.tokens, self.outline, member).space {
                    Some(_) => self.bare_type(member.ty.clone()),
                    None => format!("decltype({ty}::{name})"),
                };
                variable.members.push(self.variable(
                    member,
                    &structure.scope,
                    &offset,
                    &member_type,
                ));
            }
        }
        variable
    }

    fn variable(
        &mut self,
        declarator: &Declarator,
        scope: &str,
        offset: &str,
        ty: &str,
    ) -> Variable {
        let shape = Shape::of(self.tokens, self.outline, declarator);
        let length = match shape.length {
            Some(_) => format!("__sim::length<{ty}>"),
            None => "0".into(),
        };
        self.layout += &format!("{offset}, sizeof({ty}), alignof({ty}), {length}, ");
        let guard = declarator.attribute(self.tokens, "function_constant");
        let guard = guard.and_then(|attribute| attribute.argument.as_deref()).map(|name| {
            self.guards.push(self.constants.guard(scope, name));
            self.guards.len() as u32 - 1
        });
        let attributes = (declarator.attributes(self.tokens)).filter(|found| {
            found.name != "function_constant" && !is_standard_attribute(&found.name)
        });
        Variable {
            name: declarator.name.map_or("", |at| self.tokens.text(at)).to_owned(),
            ty: shape.ty,
            array_length: shape.length,
            space: shape.space,
            is_const: shape.is_const,
            attributes: attributes.cloned().collect(),
            guard,
            offset: 0,
            size: 0,
            alignment: 0,
            members: Vec::new(),
        }
    }
}
