//! The checks that the tree must pass between passes. They tighten as facts are established.

mod facts;
mod overloads;
mod types;

use bevel_ast::{
    ExprId, ExprKind, Features, FunctionId, Module, Node, StmtId, StmtKind, TypeId, VariableId,
    Walk,
};

use crate::{Fact, Facts};

/// Checks types, places, symbol references, features, that no node has two parents, and `facts`.
pub fn validate(module: &Module, facts: Facts) -> Result<(), String> {
    let mut validator = Validator {
        module,
        facts,
        seen_exprs: vec![false; module.exprs.len()],
        seen_stmts: vec![false; module.stmts.len()],
        in_scope: vec![false; module.variables.len()],
        declared: Vec::new(),
        defined: vec![false; module.functions.len()],
        result: TypeId::VOID,
    };
    facts::broken_by_module(module).try_for_each(|fact| validator.keep(Some(fact)))?;
    module.globals.iter().for_each(|&global| validator.in_scope[global.index()] = true);
    let mut walk = Walk::default();
    module.functions_in_order().try_for_each(|function| {
        let name = module.source_name(module[function].name);
        validator.function(function, &mut walk).map_err(|fault| format!("in `{name}`, {fault}"))
    })
}

struct Validator<'a> {
    module: &'a Module,
    facts: Facts,
    seen_exprs: Vec<bool>,
    seen_stmts: Vec<bool>,
    in_scope: Vec<bool>,
    /// The variables in scope, each with the depth of the node that brought it there.
    declared: Vec<(VariableId, usize)>,
    defined: Vec<bool>,
    result: TypeId,
}

fn require(holds: bool, fault: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault.to_owned()) }
}

impl Validator<'_> {
    fn keep(&self, broken: Option<Fact>) -> Result<(), String> {
        match broken.filter(|&fact| self.facts.contains(fact)) {
            Some(fact) => Err(format!("it is not true that {}", fact.description())),
            None => Ok(()),
        }
    }

    fn declare(&mut self, variable: VariableId, depth: usize) -> Result<(), String> {
        self.declared.push((variable, depth));
        let is_new = !std::mem::replace(&mut self.in_scope[variable.index()], true);
        require(is_new, "a variable is declared twice")
    }

    fn function(&mut self, id: FunctionId, walk: &mut Walk) -> Result<(), String> {
        let module = self.module;
        let body = module[id].body.ok_or("there is no body")?;
        require(matches!(module[body].kind, StmtKind::Block(_)), "the body is not a block")?;
        module[id].parameters.iter().try_for_each(|&parameter| self.declare(parameter, 0))?;
        self.result = module[id].result;
        walk.start(module, Node::Stmt(body), Features::ANY);
        while let Some(node) = walk.next(module) {
            match node {
                Node::Expr(id) => {
                    self.expr(id, walk.depth()).map_err(|it| format!("{it}: {:?}", module[id]))
                }
                Node::Stmt(id) => {
                    self.stmt(id, walk.depth()).map_err(|it| format!("{it}: {:?}", module[id]))
                }
            }?;
        }
        self.declared.drain(..).for_each(|(id, _)| self.in_scope[id.index()] = false);
        self.defined[id.index()] = true;
        self.keep(facts::broken_by_function(module, id, body))
    }

    fn stmt(&mut self, id: StmtId, depth: usize) -> Result<(), String> {
        let (module, stmt) = (self.module, self.module[id]);
        require(
            !std::mem::replace(&mut self.seen_stmts[id.index()], true),
            "a statement has two parents",
        )?;
        let features = module.make_stmt(stmt.kind, stmt.span).features;
        require(stmt.features.contains(features), "features are stale")?;
        require(types::is_well_typed_stmt(module, id, self.result), "types do not fit")?;
        self.keep(facts::broken_by_stmt(module, id))?;

        let count = self.declared.iter().rev().take_while(|&&(_, at)| at > depth).count();
        let inner = self.declared.len() - count;
        if let StmtKind::Group(_) = stmt.kind {
            self.declared[inner..].iter_mut().for_each(|(_, at)| *at = depth);
        } else {
            self.declared.drain(inner..).for_each(|(id, _)| self.in_scope[id.index()] = false);
        }
        match stmt.kind {
            StmtKind::Declare(variable, _) => self.declare(variable, depth),
            _ => Ok(()),
        }
    }

    fn expr(&mut self, id: ExprId, depth: usize) -> Result<(), String> {
        let (module, expr) = (self.module, self.module[id]);
        require(
            !std::mem::replace(&mut self.seen_exprs[id.index()], true),
            "an expression has two parents",
        )?;
        let features = module.make_expr(expr.kind, expr.ty, expr.precision, expr.span).features;
        require(expr.features.contains(features), "features are stale")?;
        require(types::is_well_typed(module, id), "types do not fit")?;
        require(types::has_places(module, id), "an operand is not a place")?;
        self.keep(facts::broken_by_expr(module, id, module.own_features(expr.kind, expr.ty)))?;
        match expr.kind {
            ExprKind::Variable(variable) => {
                require(self.in_scope[variable.index()], "a variable is not in scope")
            }
            ExprKind::Call(function, _) => {
                require(self.defined[function.index()], "the callee is not defined yet")
            }
            ExprKind::Bind(temporary, _) => self.declare(temporary, depth),
            _ => Ok(()),
        }
    }
}
