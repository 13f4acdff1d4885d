//! The checks that the tree must pass after every pass.

use bevel_ast::{ExprId, ExprKind, FunctionId, Module, Node, StmtId, StmtKind, TypeId, VariableId};

/// Checks types, symbol references, features, and that no node has two parents.
pub fn validate(module: &Module) -> Result<(), String> {
    let mut validator = Validator {
        module,
        seen_exprs: vec![false; module.exprs.len()],
        seen_stmts: vec![false; module.stmts.len()],
        in_scope: vec![false; module.variables.len()],
        declared: Vec::new(),
        defined: vec![false; module.functions.len()],
        result: TypeId::VOID,
        fault: None,
    };
    module.globals.iter().for_each(|&global| validator.in_scope[global.index()] = true);
    for &function in module.definitions.iter().chain(&module.entry_points) {
        validator.function(function);
    }
    validator.fault.map_or(Ok(()), Err)
}

struct Validator<'a> {
    module: &'a Module,
    seen_exprs: Vec<bool>,
    seen_stmts: Vec<bool>,
    in_scope: Vec<bool>,
    declared: Vec<VariableId>,
    defined: Vec<bool>,
    result: TypeId,
    fault: Option<String>,
}

impl Validator<'_> {
    fn require(&mut self, holds: bool, node: Node, rule: &str) {
        if !holds && self.fault.is_none() {
            self.fault = Some(match node {
                Node::Expr(id) => format!("{rule}: {:?}", self.module[id]),
                Node::Stmt(id) => format!("{rule}: {:?}", self.module[id]),
            });
        }
    }

    fn declare(&mut self, variable: VariableId, node: Node) {
        let again = std::mem::replace(&mut self.in_scope[variable.index()], true);
        self.require(!again, node, "a variable is declared twice");
        self.declared.push(variable);
    }

    fn close_scope(&mut self, start: usize) {
        self.declared.drain(start..).for_each(|variable| self.in_scope[variable.index()] = false);
    }

    fn function(&mut self, id: FunctionId) {
        let function = &self.module[id];
        let Some(body) = function.body else {
            self.fault = Some(format!("{:?} has no body", function.name));
            return;
        };
        let is_block = matches!(self.module[body].kind, StmtKind::Block(_));
        self.require(is_block, Node::Stmt(body), "a function's body is not a block");
        function.parameters.iter().for_each(|&parameter| self.declare(parameter, Node::Stmt(body)));
        self.result = function.result;
        self.stmt(body);
        self.close_scope(0);
        self.defined[id.index()] = true;
    }

    fn stmt(&mut self, id: StmtId) {
        let (module, node, scope) = (self.module, Node::Stmt(id), self.declared.len());
        let stmt = module[id];
        let shared = std::mem::replace(&mut self.seen_stmts[id.index()], true);
        self.require(!shared, node, "a statement has two parents");
        module.for_each_child(stmt.kind, |child| match child {
            Node::Expr(child) => self.expr(child),
            Node::Stmt(child) => self.stmt(child),
        });
        let features = module.make_stmt(stmt.kind, stmt.span).features;
        self.require(stmt.features.contains(features), node, "features are stale");

        let is = |value: ExprId, ty| module[value].ty == ty;
        let well_typed = match stmt.kind {
            StmtKind::Declare(variable, Some(value)) => is(value, module[variable].ty),
            StmtKind::If { condition, .. }
            | StmtKind::For { condition: Some(condition), .. }
            | StmtKind::While { condition, .. }
            | StmtKind::DoWhile { condition, .. } => is(condition, TypeId::BOOL),
            StmtKind::Switch { selector, .. } => module[selector].ty.is_integer(),
            StmtKind::Return(Some(value)) => is(value, self.result),
            StmtKind::Return(None) => self.result == TypeId::VOID,
            _ => true,
        };
        self.require(well_typed, node, "types do not fit");

        if !matches!(stmt.kind, StmtKind::Group(_)) {
            self.close_scope(scope);
        }
        if let StmtKind::Declare(variable, _) = stmt.kind {
            self.declare(variable, node);
        }
    }

    fn expr(&mut self, id: ExprId) {
        let (module, node) = (self.module, Node::Expr(id));
        let expr = module[id];
        let shared = std::mem::replace(&mut self.seen_exprs[id.index()], true);
        self.require(!shared, node, "an expression has two parents");
        module.for_each_operand(expr.kind, |operand| self.expr(operand));
        let features = module.make_expr(expr.kind, expr.ty, expr.precision, expr.span).features;
        self.require(expr.features.contains(features), node, "features are stale");
        self.require(is_well_typed(module, id), node, "types do not fit");
        match expr.kind {
            ExprKind::Variable(variable) => {
                let known = self.in_scope[variable.index()];
                self.require(known, node, "a variable is not in scope");
            }
            ExprKind::Call(function, _) => {
                self.require(self.defined[function.index()], node, "the callee is not defined yet");
            }
            ExprKind::Bind(temporary, _) => self.declare(temporary, node),
            _ => {}
        }
    }
}

fn is_well_typed(module: &Module, id: ExprId) -> bool {
    let (ty, of) = (module[id].ty, |operand: ExprId| module[operand].ty);
    match module[id].kind {
        ExprKind::Variable(variable) => ty == module[variable].ty,
        ExprKind::Unary(_, a) | ExprKind::Step(_, a) => ty == of(a),
        ExprKind::Binary(op, a, b) if op.is_shift() => ty == of(a) && of(b).is_integer(),
        ExprKind::Binary(op, a, b) if op.is_comparison() => {
            of(a).scalar() == of(b).scalar() && ty.scalar() == TypeId::BOOL.scalar()
        }
        ExprKind::Binary(_, a, b) => {
            of(a).scalar() == of(b).scalar() && ty.scalar() == of(a).scalar()
        }
        ExprKind::Assign(None, a, b) => ty == of(a) && ty == of(b),
        ExprKind::Assign(Some(op), a, b) => {
            ty == of(a) && (op.is_shift() || ty.scalar() == of(b).scalar())
        }
        ExprKind::Conditional(a, b, c) => of(a) == TypeId::BOOL && ty == of(b) && ty == of(c),
        ExprKind::Sequence(list) => module[list].last().is_some_and(|&last| ty == of(last)),
        ExprKind::Index(base, at) => {
            of(at).is_integer() && module.types.elements(of(base)).is_some_and(|(e, _)| e == ty)
        }
        ExprKind::Field(base, number) => {
            let fields = module.types.as_struct(of(base)).map(|definition| &definition.fields);
            fields.and_then(|all| all.get(number as usize)).is_some_and(|field| field.ty == ty)
        }
        ExprKind::Swizzle(base, selection) => of(base).numeric().is_some_and(|vector| {
            let selected = selection.components();
            selected.iter().all(|&at| at < vector.rows)
                && ty == TypeId::vector(vector.scalar, selected.len() as u8)
        }),
        ExprKind::Call(function, arguments) => {
            let (parameters, arguments) = (&module[function].parameters, &module[arguments]);
            let fits = |(&id, &argument): (&VariableId, &ExprId)| match module[id].ty.scalar() {
                // Until it is copied, an `out` argument may have other components.
                Some(scalar) if module[id].storage.is_written_back() => {
                    module[id].ty == of(argument).with_scalar(scalar)
                }
                _ => module[id].ty == of(argument),
            };
            ty == module[function].result
                && parameters.len() == arguments.len()
                && parameters.iter().zip(arguments).all(fits)
        }
        ExprKind::Bind(temporary, value) => module[temporary].ty == of(value),
        ExprKind::Length(_) => ty == TypeId::INT,
        ExprKind::Constant(_)
        | ExprKind::Construct(_)
        | ExprKind::Builtin(..)
        | ExprKind::Metal(..) => ty != TypeId::ERROR,
    }
}
