//! The symbol table: what each identifier means at this point of the source.

use bevel_ast::{FunctionId, Span, Symbol, TypeId, VariableId};
use string_interner::Symbol as _;

/// Few functions have more, so that the log seldom grows.
const USUAL_LOCALS: usize = 32;
const USUAL_DEPTH: usize = 8;

/// What a name that the shader declared stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Entity {
    Variable(VariableId),
    /// A member of a block that has no instance name.
    Member(VariableId, u32),
    Struct(TypeId),
    /// The latest overload.
    Function(FunctionId),
    /// The name of an interface block, which is reserved but cannot be used.
    Block,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub entity: Entity,
    pub span: Span,
    depth: u32,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    visible: Option<Entry>,
    /// Whether anything in a function has had this name.
    was_local: bool,
}

/// A table indexed by symbol, with a log from which leaving a scope restores what it hid.
pub(super) struct Scopes {
    slots: Vec<Slot>,
    hidden: Vec<(Symbol, Option<Entry>)>,
    /// The length of `hidden` when each open scope was entered.
    marks: Vec<usize>,
    /// Whether a global has taken the name of an earlier local.
    pub has_late_global: bool,
}

impl Scopes {
    pub fn new(symbols: usize) -> Self {
        let (hidden, marks) = (Vec::with_capacity(USUAL_LOCALS), Vec::with_capacity(USUAL_DEPTH));
        Self { slots: vec![Slot::default(); symbols], hidden, marks, has_late_global: false }
    }

    /// 0 outside functions.
    pub fn depth(&self) -> usize {
        self.marks.len()
    }

    pub fn enter(&mut self) {
        self.marks.push(self.hidden.len());
    }

    pub fn leave(&mut self) {
        let mark = self.marks.pop().unwrap_or(0);
        for &(symbol, entry) in self.hidden[mark..].iter().rev() {
            self.slots[symbol.to_usize()].visible = entry;
        }
        self.hidden.truncate(mark);
    }

    #[inline]
    pub fn entry(&self, symbol: Symbol) -> Option<Entry> {
        self.slots[symbol.to_usize()].visible
    }

    #[inline]
    pub fn lookup(&self, symbol: Symbol) -> Option<Entity> {
        self.entry(symbol).map(|entry| entry.entity)
    }

    /// The declaration of `symbol` in the innermost scope.
    pub fn local(&self, symbol: Symbol) -> Option<Entry> {
        self.entry(symbol).filter(|entry| entry.depth as usize == self.depth())
    }

    #[inline]
    pub fn bind(&mut self, symbol: Symbol, entity: Entity, span: Span) {
        let depth = self.depth() as u32;
        if depth == 0 {
            return self.bind_global(symbol, entity, span);
        }
        let slot = &mut self.slots[symbol.to_usize()];
        self.hidden.push((symbol, slot.visible));
        *slot = Slot { visible: Some(Entry { entity, span, depth }), was_local: true };
    }

    /// Binds a name for the rest of the shader.
    #[inline]
    pub fn bind_global(&mut self, symbol: Symbol, entity: Entity, span: Span) {
        let slot = &mut self.slots[symbol.to_usize()];
        slot.visible = Some(Entry { entity, span, depth: 0 });
        self.has_late_global |= slot.was_local;
    }

    /// Every name in scope.
    pub fn iter(&self) -> impl Iterator<Item = (Symbol, Entity)> {
        let entries = self.slots.iter().enumerate();
        entries.filter_map(|(at, slot)| Some((Symbol::try_from_usize(at)?, slot.visible?.entity)))
    }
}
