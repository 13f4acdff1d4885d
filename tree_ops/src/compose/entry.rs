//! What a pass adds to the entry point.

use bevel_ast::{Binding, Direction, Name, StmtId, Storage, TypeId, VariableId};

use super::{Body, Few, Term, assign};
use crate::Context;

impl Context<'_> {
    /// Adds a parameter that Metal fills in, or finds the one with this name.
    pub fn entry_parameter(
        &mut self,
        name: Name,
        ty: TypeId,
        binding: impl Into<Binding>,
    ) -> VariableId {
        let entry = self.main();
        let is_builtin = name.source.is_none();
        if let Some(&known) =
            self[entry].parameters.iter().find(|&&id| is_builtin && self[id].name == name)
        {
            return known;
        }
        let parameter = self.variable(name, ty, Storage::Parameter(Direction::ConstIn));
        self.module[parameter].binding = Some(binding.into());
        self.module[entry].parameters.push(parameter);
        parameter
    }

    /// Adds a member to the entry point's input or output struct, as a global for now.
    pub fn interface_member(
        &mut self,
        name: Name,
        ty: TypeId,
        storage: Storage,
        binding: impl Into<Binding>,
    ) -> VariableId {
        let member = self.global(name, ty, storage);
        self.module[member].binding = Some(binding.into());
        member
    }

    /// Runs statements before and after everything that the entry point does so far.
    pub fn extend_entry(&mut self, prologue: &[StmtId], epilogue: &[StmtId]) {
        if !(prologue.is_empty() && epilogue.is_empty()) {
            self.begin_edits();
            self.surround(self.body(self.main()), prologue, epilogue);
        }
        self.apply_edits();
    }

    /// The globals that `select` takes, as they are now.
    pub fn globals_where(&self, select: impl Fn(&bevel_ast::Variable) -> bool) -> Few<VariableId> {
        let mut found = Few::new();
        self.globals.iter().filter(|&&id| select(&self[id])).for_each(|&id| found.push(id));
        found
    }
}

impl Body {
    /// Assigns a member of the entry point's result, which exists only if its guard holds.
    pub fn assign_if(
        &mut self,
        cx: &mut Context,
        guard: Option<VariableId>,
        member: VariableId,
        value: impl Term,
    ) {
        match guard {
            Some(guard) => {
                let assignment = cx.evaluate(assign(member, value));
                let then = cx.block(&[assignment]);
                let then = cx.stmt(then);
                self.statements.push(cx.when(guard, then));
            }
            None => self.assign(cx, member, value),
        }
    }

    pub fn update(
        &mut self,
        cx: &mut Context,
        op: bevel_ast::BinaryOp,
        target: impl Term,
        value: impl Term,
    ) {
        self.evaluate(cx, super::update(op, target, value));
    }
}
