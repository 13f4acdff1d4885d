//! The entry point takes the holders that Metal binds, and declares the others and its own globals.

use bevel_ast::{
    AddressSpace, Attribute, ExprId, ExprKind, Features, List, Node, Search, Span, StmtId,
    StmtKind, Storage, TypeId, Usage, VariableId,
};

use super::holders::{Group, Holder};
use super::{Home, State};
use crate::Context;
use crate::compose::{Few, Term, assign, blank, construct};

impl State {
    pub(super) fn finish_entry_point(&mut self, cx: &mut Context) {
        let entry = cx.main();
        if let StmtKind::Block(outermost) = cx[cx.body(entry)].kind {
            self.take_initializers(cx, outermost);
        }
        cx.span = Span::NONE;
        self.add_parameters(cx);
        let output = self.holders.of_group(Group::Output).map(|output| output.variable);
        let declarations = self.declarations(cx, output);
        let result = output.map(|output| output.build(cx));
        cx.module[entry].result = result.map_or(TypeId::VOID, |result| cx[result].ty);
        let exit = result.map(|result| cx.stmt(StmtKind::Return(Some(result))));
        cx.extend_entry(&declarations, exit.as_slice());
        let variables = &cx.module.variables;
        cx.module.globals.retain(|&id| {
            matches!(self.homes[id.index()], Home::Itself)
                || matches!(variables[id].storage, Storage::Member(_))
        });
    }

    /// The `stage_in` struct comes first, then the buffers and images, then what it has so far.
    fn add_parameters(&self, cx: &mut Context) {
        let (entry, holders) = (cx.main(), self.holders.all());
        let mut parameters = Vec::with_capacity(holders.len() + cx[entry].parameters.len());
        let input = self.holders.of_group(Group::Input).map(|input| input.variable);
        parameters.extend(input);
        for holder in holders.iter().filter(|holder| cx[holder.variable].binding.is_some()) {
            parameters.push(holder.variable);
        }
        parameters.extend_from_slice(&cx[entry].parameters);
        cx.module[entry].parameters = parameters.into();
        if let Some(input) = input {
            cx.module[input].binding = Some(Attribute::StageIn.into());
        }
    }

    fn declarations(&self, cx: &mut Context, output: Option<VariableId>) -> Few<StmtId> {
        let mut all = Few::new();
        output.into_iter().for_each(|output| declare(cx, output, &mut all));
        for &Holder { variable, group, .. } in self.holders.all() {
            if let Some(Group::Globals(_)) = group {
                declare_globals(cx, variable, &mut all);
            }
        }
        if let Some(shared) = self.holders.of_group(Group::Shared) {
            declare(cx, shared.variable, &mut all);
        }
        for at in 0..cx.globals.len() {
            if let Home::Local { is_declared: false, .. } = self.homes[cx.globals[at].index()] {
                declare(cx, cx.globals[at], &mut all);
            }
        }
        for &Holder { variable, group, .. } in self.holders.all() {
            if let Some(Group::Handles(_)) = group {
                let values = self.handle_values(cx, variable);
                all.push(cx.declare(variable, construct(cx[variable].ty, values)));
            }
        }
        all
    }

    fn handle_values(&self, cx: &Context, holder: VariableId) -> Vec<ExprId> {
        let members = self.handles.iter().filter(|&&id| cx[id].storage == Storage::Member(holder));
        let value = |member: &VariableId| match self.homes[member.index()] {
            Home::Assembled(value) => value,
            _ => unreachable!("the entry point assembles each handle"),
        };
        members.map(value).collect()
    }

    /// Where the entry point starts by assigning a global, that becomes its initializer, or a part
    /// of that of its struct of handles. The statements keep features too many, which is harmless.
    fn take_initializers(&mut self, cx: &mut Context, outermost: List<StmtId>) {
        for at in 0..outermost.len() {
            let id = cx[outermost][at];
            let effect = match cx[id].kind {
                StmtKind::Expr(effect) => effect,
                StmtKind::Group(inner) => {
                    self.take_initializers(cx, inner);
                    continue;
                }
                _ => continue,
            };
            let ExprKind::Assign(None, target, value) = cx[effect].kind else { continue };
            let ExprKind::Variable(global) = cx[target].kind else { continue };
            match self.homes.get_mut(global.index()) {
                Some(Home::Local { first_use, is_declared })
                    if *first_use == target
                        && cx[global].storage != Storage::Shared
                        && !names(cx, value, global, &mut self.search) =>
                {
                    *is_declared = true;
                    cx.module.stmts[id].kind = StmtKind::Declare(global, Some(value));
                }
                Some(home @ Home::Held(Holder { group: Some(Group::Handles(_)), .. })) => {
                    *home = Home::Assembled(value);
                    cx.module.stmts[id].kind = StmtKind::EMPTY;
                }
                _ => {}
            }
        }
    }
}

fn is_filled(cx: &Context, variable: VariableId) -> bool {
    cx[variable].usage.contains(Usage::FILLED)
}

/// Declares a local or a holder, and zeroes it unless the shader fills it.
fn declare(cx: &mut Context, variable: VariableId, declarations: &mut Few<StmtId>) {
    if cx[variable].storage == Storage::Shared {
        cx.module[variable].storage = Storage::Reference(AddressSpace::Threadgroup);
    }
    let is_shared = cx[variable].storage == Storage::Reference(AddressSpace::Threadgroup);
    declarations.push(if is_shared || is_filled(cx, variable) {
        cx.stmt(StmtKind::Declare(variable, None))
    } else {
        cx.declare(variable, blank(cx[variable].ty))
    });
}

/// Declares a struct of globals, and zeroes the members that the shader does not fill.
fn declare_globals(cx: &mut Context, holder: VariableId, declarations: &mut Few<StmtId>) {
    let is_member = |cx: &Context, id: VariableId| cx[id].storage == Storage::Member(holder);
    if !cx.globals.iter().any(|&id| is_filled(cx, id) && is_member(cx, id)) {
        return declare(cx, holder, declarations);
    }
    declarations.push(cx.stmt(StmtKind::Declare(holder, None)));
    for at in 0..cx.globals.len() {
        let member = cx.globals[at];
        if is_member(cx, member) && !is_filled(cx, member) {
            declarations.push(cx.evaluate(assign(member, blank(cx[member].ty))));
        }
    }
}

fn names(cx: &Context, value: ExprId, global: VariableId, search: &mut Search) -> bool {
    let mut found = false;
    search.for_each_expr(cx, Node::Expr(value), Features::GLOBAL, |id| {
        found |= cx[id].kind == ExprKind::Variable(global);
    });
    found
}
