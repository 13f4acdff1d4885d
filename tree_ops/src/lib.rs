//! The tree traverser, and the passes that lower GLSL ES to Metal.
//!
//! This crate is internal to Bevel and has no stable interface.

pub mod analysis;
pub mod compose;
mod constants;
mod context;
mod contract;
mod dead_code;
mod edit;
mod needs;
mod passes;
pub mod plan;
mod prune;
#[cfg(test)]
mod tests;
mod texture;
mod traverse;
mod validate;

use bevel_ast::{Diagnostic, Module, sort_by_number};

pub use constants::FunctionConstant;
pub use context::Context;
pub use contract::{Contract, Fact, Facts};
pub use needs::{ColorOutput, DriverUniform, Needs};
use plan::{FunctionIndex, Plan};
pub use prune::prune;
pub use traverse::Visitor;
pub use validate::validate;

/// Ways for tools to watch and disturb the chain of passes.
#[derive(Default)]
pub struct Hooks<'a> {
    /// A pass to leave out, to show that tests notice.
    pub skip: Option<&'a str>,
    pub after_pass: Option<PassObserver<'a>>,
}

/// Told the name of a pass, and the tree that it left.
pub type PassObserver<'a> = &'a mut dyn FnMut(&'static str, &Module);

/// The names of the passes, in order.
pub fn pass_names() -> impl Iterator<Item = &'static str> {
    passes::ORDER.iter().map(|pass| pass.name)
}

/// Why there is a pass of this name.
pub fn reason_for(name: &str) -> &'static str {
    pass_names().position(|pass| pass == name).map_or("", |at| passes::REASONS[at])
}

/// Runs every pass over the [pruned](prune) tree of one function, which leaves it ready to print.
#[inline(never)] // So that profiles show it.
pub fn lower(
    module: &mut Module,
    (plan, function): (&Plan, FunctionIndex),
    hooks: &mut Hooks,
) -> Result<Needs, Diagnostic> {
    let mut cx = Context::new(module, plan, function);
    if cfg!(debug_assertions) || hooks.skip.is_some() || hooks.after_pass.is_some() {
        run_watched(&mut cx, hooks);
    } else {
        _ = passes::ORDER.iter().all(|pass| run(&mut cx, pass));
    }
    if let Some(error) = cx.refusal {
        return Err(error);
    }
    sort_by_number(&mut cx.driver_uniforms, |&(field, _)| field as u64);
    let is_declared =
        |&constant: &FunctionConstant| cx.function_constants[constant as usize].is_some();
    Ok(Needs {
        driver_uniforms: cx.driver_uniforms.iter().map(|&(field, _)| field).collect(),
        function_constants: FunctionConstant::ALL.iter().copied().filter(is_declared).collect(),
        ..cx.needs
    })
}

/// Whether the shader is still not refused.
#[inline]
fn run(cx: &mut Context, pass: &passes::Pass) -> bool {
    if !pass.may_apply(cx) {
        return true;
    }
    (pass.run)(cx);
    cx.forget_outgrown_analyses();
    cx.refusal.is_none()
}

/// With the hooks, and in debug builds with the validator.
fn run_watched(cx: &mut Context, hooks: &mut Hooks) {
    let mut facts = Facts::default();
    for pass in passes::ORDER.iter().filter(|pass| hooks.skip != Some(pass.name)) {
        let before = size(cx);
        if !run(cx, pass) {
            return;
        }
        if cfg!(debug_assertions) && hooks.skip.is_none() {
            facts = facts.with(pass.contract.establishes);
            // What a pass that added nothing got wrong shows after the next one that does.
            if (size(cx) != before || facts.contains(Fact::EntryPointsListed))
                && let Err(fault) = validate(cx, facts)
            {
                panic!("the tree is broken by the end of the pass `{}`: {fault}", pass.name);
            }
        }
        if let Some(observer) = &mut hooks.after_pass {
            observer(pass.name, cx);
        }
    }
}

/// It grows with every edit, since the arenas only grow.
fn size(module: &Module) -> usize {
    module.exprs.len() + module.stmts.len() + module.variables.len()
}
