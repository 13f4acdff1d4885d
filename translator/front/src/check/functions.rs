//! Prototypes and definitions of functions.

use bevel_ast::{
    Code, Contents, Diagnostic, Direction, Features, Function, FunctionId, Name, Parameters, Span,
    StmtId, Storage, TypeId, Variable,
};
use bevel_builtins::{ArgumentType, Availability, FunctionName, Precision, Version};

use super::call_graph::Call;
use super::qualifiers::Parts;
use super::{Builder, Declarator, DeclaredType, Entity, Identifier};
use crate::limits;
use crate::token::Qualifier;

pub(super) struct Functions {
    /// The function whose body is being read.
    pub current: Option<FunctionId>,
    pub calls: Vec<Call>,
    /// By function.
    records: Vec<Record>,
}

impl Functions {
    pub fn for_tokens(tokens: usize) -> Self {
        let (calls, records) =
            (Vec::with_capacity(tokens / 64), Vec::with_capacity(tokens / 48 + 2));
        Self { current: None, calls, records }
    }
}

struct Record {
    earlier_overload: Option<FunctionId>,
    has_prototype: bool,
}

impl Builder<'_> {
    /// `latest` and the functions of its name that were declared before it.
    pub(super) fn overloads(&self, latest: FunctionId) -> impl Iterator<Item = FunctionId> {
        std::iter::successors(Some(latest), |id| {
            self.functions.records[id.index()].earlier_overload
        })
    }

    pub(crate) fn is_in_function(&self) -> bool {
        self.functions.current.is_some()
    }

    /// A lone `void` counts as a parameter until the list is complete.
    pub(crate) fn parameter(
        &mut self,
        declared: &DeclaredType,
        declarator: Option<Declarator<'_>>,
    ) -> Variable {
        let qualifiers = &declared.qualifiers;
        let (name, span) = declarator.map_or((Name::generated("unnamed"), declared.span), |it| {
            (Name::user(it.name.symbol), it.name.span)
        });
        if declarator.is_some() {
            self.check_array_specifier(declared, true);
        }
        let mut ty = self.with_sizes(declared.ty, declarator.map_or(&[], |it| it.sizes));
        if ty != TypeId::VOID || declarator.is_some() || !qualifiers.parts.is_empty() {
            ty = self.value_type(ty, span);
        }
        if declared.defines_struct {
            self.error(
                Code::InvalidFunction,
                declared.span,
                "a struct cannot be defined in a parameter",
            );
        }
        let direction = if qualifiers.parts.is_empty() {
            Direction::In
        } else {
            self.direction(declared, span)
        };
        Variable {
            precision: self.precision_of(declared),
            qualifiers: qualifiers.qualifiers,
            span,
            ..Variable::new(name, ty, Storage::Parameter(direction))
        }
    }

    fn direction(&mut self, declared: &DeclaredType, span: Span) -> Direction {
        let qualifiers = &declared.qualifiers;
        let mut allowed = Parts::PRECISION | Parts::PRECISE;
        allowed.set(Parts::MEMORY, self.holds(declared.ty, Contents::IMAGE));
        let (direction, more, what) = match qualifiers.storage {
            Some(Qualifier::Out) => (Direction::Out, Parts::STORAGE, "an `out` parameter"),
            Some(Qualifier::InOut) => (Direction::InOut, Parts::STORAGE, "an `inout` parameter"),
            Some(Qualifier::In) | None => {
                let direction = if qualifiers.parts.contains(Parts::CONST) {
                    Direction::ConstIn
                } else {
                    Direction::In
                };
                (direction, Parts::STORAGE | Parts::CONST, "this parameter")
            }
            Some(_) => (Direction::In, Parts::CONST, "a parameter"),
        };
        self.allow(qualifiers, allowed | more, what);
        if Storage::Parameter(direction).is_written_back()
            && self.holds(declared.ty, Contents::OPAQUE)
        {
            self.error(
                Code::InvalidType,
                span,
                format!("`{}` cannot be {what}", self.describe(declared.ty)),
            );
        }
        direction
    }

    pub(crate) fn prototype(
        &mut self,
        result: &DeclaredType,
        name: Identifier,
        parameters: &[Variable],
    ) {
        if self.scopes.depth() > 0 {
            self.error(
                Code::InvalidFunction,
                name.span,
                "a function cannot be declared inside another",
            );
        }
        let parameters = self.parameter_list(parameters, name.span);
        self.check_parameter_names(parameters);
        let id = self.declare_function(result, name, parameters);
        if self.module[id].parameters.is_empty() {
            self.module[id].parameters =
                parameters.iter().map(|it| self.module.variables.add(it.clone())).collect();
        }
        let repeated =
            std::mem::replace(&mut self.functions.records[id.index()].has_prototype, true);
        if repeated && self.version == Version::Es100 {
            self.is_available(
                "a second prototype of a function",
                name.span,
                Availability::since(Version::Es300),
            );
        }
    }

    /// The names of a prototype have a scope of their own.
    fn check_parameter_names(&mut self, parameters: &[Variable]) {
        self.scopes.enter();
        for &Variable { name, span, .. } in parameters {
            let Some(symbol) = name.source else { continue };
            self.check_not_reserved(Identifier { symbol, span });
            match self.scopes.local(symbol) {
                Some(earlier) if !self.spec.is_webgl() => {
                    let message = format!("two parameters are named `{}`", self.text(symbol));
                    let error = Diagnostic::error(Code::Redeclared, span, message);
                    self.gles_error(error.with_label(earlier.span, "the first is here"));
                }
                _ => self.scopes.bind(symbol, Entity::Block, span),
            }
        }
        self.scopes.leave();
    }

    pub(crate) fn begin_function(
        &mut self,
        result: &DeclaredType,
        name: Identifier,
        parameters: &[Variable],
    ) {
        let parameters = self.parameter_list(parameters, name.span);
        let id = self.declare_function(result, name, parameters);
        if self.module[id].body.is_some() {
            let message =
                format!("`{}` is already defined with these parameters", self.text(name.symbol));
            let error = Diagnostic::error(Code::Redeclared, name.span, message);
            self.report(error.with_label(self.module[id].span, "the first definition is here"));
        }
        parameters.iter().for_each(|parameter| self.note_private(parameter.ty, parameter.span));
        self.enter_scope();
        let mut variables = Parameters::new();
        for (parameter, position) in parameters.iter().zip(0..) {
            variables.push(match parameter.name.source {
                Some(symbol) => self
                    .add_variable(parameter.clone(), Identifier { symbol, span: parameter.span }),
                None => self
                    .module
                    .variables
                    .add(Variable { name: parameter.name.numbered(position), ..parameter.clone() }),
            });
        }
        self.module[id].parameters = variables;
        self.module[id].span = name.span;
        if self.body_has_own_scope() {
            self.enter_scope();
        }
        self.switches.begin_function(self.module.variables.len());
        self.functions.current = Some(id);
    }

    /// Whether a local may hide a parameter.
    fn body_has_own_scope(&self) -> bool {
        self.version == Version::Es100 && !self.spec.is_webgl()
    }

    pub(crate) fn end_function(&mut self, body: StmtId) {
        while self.scopes.depth() > 0 {
            self.leave_scope();
        }
        let Some(id) = self.functions.current.take() else { return };
        self.check_statement_depth(body);
        self.mark_switch_locals();
        self.module[id].body = Some(body);
        self.module.definitions.push(id);
        let Function { result, span, .. } = self.module[id];
        if !matches!(result, TypeId::VOID | TypeId::ERROR)
            && !self.module[body].features.contains(Features::RETURN)
        {
            let message = format!(
                "this function never returns the `{}` that it promises",
                self.describe(result)
            );
            self.error(Code::InvalidReturn, span, message);
        }
    }

    fn parameter_list<'p>(&mut self, parameters: &'p [Variable], span: Span) -> &'p [Variable] {
        if parameters.len() > limits::MAX_PARAMETERS {
            self.past_limit(span, "this function has too many parameters", limits::MAX_PARAMETERS);
            return &parameters[..limits::MAX_PARAMETERS];
        }
        match parameters.iter().find(|parameter| parameter.ty == TypeId::VOID) {
            Some(_) if parameters.len() == 1 => return &[],
            Some(void) => self.error(
                Code::InvalidType,
                void.span,
                "`void` must be alone between the parentheses",
            ),
            None => {}
        }
        parameters
    }

    fn result_type(&mut self, result: &DeclaredType) -> (TypeId, Precision) {
        let DeclaredType { ty, span, .. } = *result;
        self.allow(
            &result.qualifiers,
            Parts::PRECISION | Parts::PRECISE,
            "the result of a function",
        );
        if ty == TypeId::VOID {
            return (ty, Precision::None);
        }
        if ty.numeric().is_none() {
            if self.holds(ty, Contents::OPAQUE) {
                self.error(
                    Code::InvalidType,
                    span,
                    format!("a function cannot return `{}`", self.describe(ty)),
                );
            } else if result.defines_struct && self.version > Version::Es100 {
                self.error(
                    Code::InvalidFunction,
                    span,
                    "a struct cannot be defined in the result of a function",
                );
            } else if self.holds(ty, Contents::ARRAY) {
                self.is_available("returning an array", span, Availability::since(Version::Es300));
            }
        }
        (self.value_type(ty, span), self.precision_of(result))
    }

    /// The function with this name and these parameters. A new one has no parameters yet.
    fn declare_function(
        &mut self,
        result: &DeclaredType,
        name: Identifier,
        parameters: &[Variable],
    ) -> FunctionId {
        let (ty, precision) = self.result_type(result);
        let function = Function {
            name: Name::user(name.symbol),
            result: ty,
            precision,
            parameters: Parameters::new(),
            body: None,
            span: name.span,
        };
        let latest = match self.scopes.lookup(name.symbol) {
            Some(Entity::Function(latest)) => Some(latest),
            _ => None,
        };
        let takes_these = |&id: &FunctionId| {
            let types =
                self.module[id].parameters.iter().map(|&parameter| self.module[parameter].ty);
            types.eq(parameters.iter().map(|parameter| parameter.ty))
        };
        if let Some(id) = latest.and_then(|latest| self.overloads(latest).find(takes_these))
            && parameters.iter().all(|parameter| parameter.ty != TypeId::ERROR)
        {
            self.check_agreement(id, &function, parameters);
            return id;
        }
        self.add_function(function, name, parameters, latest)
    }

    fn add_function(
        &mut self,
        function: Function,
        name: Identifier,
        parameters: &[Variable],
        mut earlier_overload: Option<FunctionId>,
    ) -> FunctionId {
        let (text, result) = (self.text(name.symbol), function.result);
        let id = self.module.functions.add(function);
        if text == "main" {
            self.module.main = Some(id);
            if !matches!(result, TypeId::VOID | TypeId::ERROR) || !parameters.is_empty() {
                self.error(
                    Code::InvalidMain,
                    name.span,
                    "`main` must be declared as `void main()`",
                );
            }
        } else if let Some(builtin) = FunctionName::find(text) {
            self.check_builtin_name(builtin, name.span, parameters);
        }
        match earlier_overload {
            None => self.declare(name, Entity::Function(id)),
            Some(latest) => {
                if self.overloads(latest).count() == limits::MAX_OVERLOADS {
                    self.past_limit(
                        name.span,
                        "too many functions have this name",
                        limits::MAX_OVERLOADS,
                    );
                    earlier_overload = None;
                }
                self.scopes.bind(name.symbol, Entity::Function(id), name.span);
            }
        }
        self.functions.records.push(Record { earlier_overload, has_prototype: false });
        id
    }

    /// ES 1.00 lets a shader overload a built-in function. No version lets it replace one.
    fn check_builtin_name(&mut self, builtin: FunctionName, span: Span, parameters: &[Variable]) {
        let overloads = self.version == Version::Es100;
        let clashes = if overloads {
            let types: Vec<_> = parameters
                .iter()
                .map(|parameter| {
                    parameter.ty.as_basic().map_or(ArgumentType::Other, ArgumentType::Basic)
                })
                .collect();
            builtin.resolve(self.dialect(), &types).is_ok()
        } else if self.spec.is_webgl() {
            // Browsers reserve the names of every stage.
            builtin.is_declared(self.dialect())
        } else {
            builtin.is_visible(self.dialect())
        };
        if clashes {
            let message = format!(
                "`{}` is a built-in function, and cannot be declared again",
                builtin.name()
            );
            let error = Diagnostic::error(Code::Redeclared, span, message);
            self.forgive(
                error.with_help("remove this function to use the built-in one, or rename it"),
            );
        }
    }

    /// Two declarations of one function must say the same of its result and parameters.
    fn check_agreement(&mut self, id: FunctionId, again: &Function, parameters: &[Variable]) {
        let first = &self.module[id];
        let pairs = || first.parameters.iter().map(|&id| &self.module[id]).zip(parameters);
        let error = |what: &str| {
            let message = format!("{what} differs from the earlier declaration of this function");
            Diagnostic::error(Code::InvalidFunction, again.span, message)
                .with_label(first.span, "it is declared here")
        };
        if first.result != again.result
            && first.result != TypeId::ERROR
            && again.result != TypeId::ERROR
        {
            self.report(error("the result type"));
        } else if pairs()
            .any(|(a, b)| a.storage != b.storage || a.qualifiers.memory != b.qualifiers.memory)
        {
            self.report(error("a parameter's qualifier"));
        } else if !self.spec.is_webgl()
            && (first.precision != again.precision
                || pairs().any(|(a, b)| a.precision != b.precision))
        {
            self.gles_error(error("a precision"));
        }
    }
}
