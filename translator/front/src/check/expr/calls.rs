//! Calls: what the name stands for, and calls to the shader's own functions.

use bevel_ast::{
    Code, Contents, Diagnostic, Direction, ExprId, ExprKind, FunctionId, Memory, Span, Storage,
    TypeId, VariableId,
};
use bevel_builtins::FunctionName;

use super::Builder;
use super::overloads::{Callee, Parameter};
use crate::check::foreign_names::vulkan_help;
use crate::check::{Entity, Identifier};

impl Builder<'_> {
    /// `name(arguments)`: a function of the shader's, a built-in, or a struct's constructor.
    #[inline(always)]
    pub(crate) fn call(&mut self, name: Identifier, arguments: &[ExprId], span: Span) -> ExprId {
        let latest = match self.scopes.lookup(name.symbol) {
            Some(Entity::Struct(ty)) => return self.construct_any(ty, arguments, span),
            Some(Entity::Function(latest)) => Some(latest),
            Some(entity) if self.is_placeholder(entity) => return self.invalid(span),
            Some(_) => return self.reject_not_a_function(name),
            None => None,
        };
        if let Some(function) = latest.and_then(|latest| self.exact_overload(latest, arguments)) {
            return self.call_function(function, arguments, span);
        }
        let builtin = FunctionName::find(self.text(name.symbol));
        if let Some(found) = builtin
            && let Some(call) = self.call_plain_builtin(found, arguments, span)
        {
            return call;
        }
        self.other_call(name, (latest, builtin), arguments, span)
    }

    #[inline(never)]
    fn other_call(
        &mut self,
        name: Identifier,
        (latest, builtin): (Option<FunctionId>, Option<FunctionName>),
        arguments: &[ExprId],
        span: Span,
    ) -> ExprId {
        if let Some(Ok(overload)) = builtin.map(|found| self.exact_builtin(found, arguments))
            && !self.is_too_new(&overload)
        {
            return self.call_builtin(&overload, arguments, span);
        }
        if self.spec.is_vulkan()
            && let Some(call) = self.call_with_separate(name, arguments, span)
        {
            return call;
        }
        if latest.is_none() && builtin.is_none() {
            return self.reject_unknown_function(name);
        }
        match self.resolve_inexactly(name, latest, builtin, arguments) {
            Some((Callee::Own(function), converted)) => {
                self.call_function(function, &converted, span)
            }
            Some((Callee::Builtin(overload), converted)) => {
                self.call_builtin(&overload, &converted, span)
            }
            None => self.invalid(span),
        }
    }

    #[inline]
    fn exact_overload(&self, latest: FunctionId, arguments: &[ExprId]) -> Option<FunctionId> {
        let module = &self.module;
        self.overloads(latest).find(|&function| {
            let parameters = &module[function].parameters;
            parameters.len() == arguments.len()
                && parameters.iter().zip(arguments).all(|(&p, &a)| module[p].ty == module[a].ty)
        })
    }

    pub(super) fn parameters_of(
        &self,
        function: FunctionId,
    ) -> impl ExactSizeIterator<Item = Parameter> {
        let parameter = |&id: &VariableId| {
            let (ty, storage) = (self.module[id].ty, self.module[id].storage);
            let is_read = storage != Storage::Parameter(Direction::Out);
            Parameter { ty, is_read, is_written: storage.is_written_back() }
        };
        self.module[function].parameters.iter().map(parameter)
    }

    fn call_function(&mut self, function: FunctionId, arguments: &[ExprId], span: Span) -> ExprId {
        self.note_call(function, span);
        for (position, &argument) in arguments.iter().enumerate() {
            let parameter = self.module[function].parameters[position];
            let (ty, storage) = (self.module[parameter].ty, self.module[parameter].storage);
            if storage.is_written_back() && ty != TypeId::ERROR {
                self.write(argument);
            }
            if storage != Storage::Parameter(Direction::Out) {
                self.read(argument);
            }
            if ty.numeric().is_none() && self.module.types.contents(ty).contains(Contents::IMAGE) {
                self.check_memory_is_kept(argument, parameter);
            }
        }
        let (ty, precision) = (self.module[function].result, self.module[function].precision);
        let arguments = self.module.expr_lists.add_list(arguments);
        self.node(ExprKind::Call(function, arguments), ty, precision, span)
    }

    /// A parameter may add memory qualifiers to an image, but can drop only `restrict`.
    fn check_memory_is_kept(&mut self, argument: ExprId, parameter: VariableId) {
        let kept = self.module[parameter].qualifiers.memory | Memory::RESTRICT;
        let Some((dropped, _)) = (self.memory_of(argument) - kept).iter_names().next() else {
            return;
        };
        let dropped = dropped.to_ascii_lowercase();
        let message = format!("this image is `{dropped}`, but the parameter is not");
        let error = Diagnostic::error(Code::MemoryAccess, self.module[argument].span, message);
        self.report(error.with_label(self.module[parameter].span, format!("add `{dropped}` here")));
    }

    #[cold]
    fn reject_not_a_function(&mut self, name: Identifier) -> ExprId {
        let text = self.text(name.symbol);
        let message = format!("`{text}` is not a function");
        let mut error = Diagnostic::error(Code::NotAFunction, name.span, message);
        if let Some(entry) = self.scopes.entry(name.symbol) {
            error = error.with_label(entry.span, "declared here");
        }
        if FunctionName::find(text).is_some_and(|builtin| builtin.is_visible(self.dialect())) {
            error = error.with_help("that declaration hides the built-in function: rename it");
        }
        self.reject(error)
    }

    #[cold]
    fn reject_unknown_function(&mut self, name: Identifier) -> ExprId {
        if self.is_full() {
            return self.invalid(name.span);
        }
        let text = self.text(name.symbol);
        let own = (self.scopes.iter())
            .filter(|(_, entity)| matches!(entity, Entity::Function(_) | Entity::Struct(_)))
            .map(|(symbol, _)| self.text(symbol));
        let builtins =
            FunctionName::ALL.iter().filter(|builtin| builtin.is_visible(self.dialect()));
        let help = (foreign_function(text).map(|glsl| format!("in GLSL ES this is `{glsl}`")))
            .or_else(|| (text == "subpassLoad").then(|| vulkan_help(text)))
            .or_else(|| self.suggest(text, own.chain(builtins.map(|builtin| builtin.name()))))
            .unwrap_or_else(|| "a function must be declared before it is called".into());
        let message = format!("there is no function named `{text}`");
        self.reject(Diagnostic::error(Code::UndeclaredName, name.span, message).with_help(help))
    }
}

/// What people who come from HLSL, Metal or C write for a function of GLSL.
fn foreign_function(name: &str) -> Option<&'static str> {
    Some(match name {
        "lerp" => "mix(x, y, a)",
        "frac" => "fract(x)",
        "saturate" => "clamp(x, 0.0, 1.0)",
        "rsqrt" => "inversesqrt(x)",
        "atan2" => "atan(y, x)",
        "fmod" => "mod(x, y)",
        "fabs" => "abs(x)",
        "ddx" => "dFdx(x)",
        "ddy" => "dFdy(x)",
        "mul" => "a * b",
        "float2" => "vec2",
        "float3" => "vec3",
        "float4" => "vec4",
        _ => return None,
    })
}
