//! Which variables an expression or a function may read and write.

use std::ops::{BitOr, BitOrAssign};

use bevel_ast::{ExprId, ExprKind, Features, FunctionId, Module, Node, Storage, VariableId};
use hashbrown::HashMap;

use super::{for_each_expr, is_written_operand};

/// Sets of variables, a bit for each. Variables may share a bit, which costs only a temporary.
#[derive(Clone, Copy, Default)]
pub struct Footprint {
    reads: u64,
    writes: u64,
}

/// Buffers and images can alias each other, so they are one.
const MEMORY: u64 = 1 << 63;
const OUTSIDE_FUNCTIONS: u64 = u64::MAX << 32;

impl Footprint {
    pub fn reading(module: &Module, variable: VariableId) -> Self {
        let reads = match module[variable].storage {
            Storage::Buffer | Storage::Shared => MEMORY,
            storage if !storage.is_mutable() => 0,
            storage if storage.is_global() => 1 << (32 + variable.index() % 31),
            _ => 1 << (variable.index() % 32),
        };
        Self { reads, writes: 0 }
    }

    pub fn writing(module: &Module, variable: VariableId) -> Self {
        Self { reads: 0, writes: Self::reading(module, variable).reads }
    }

    /// Whether it shows which of the two runs first.
    pub fn conflicts_with(self, other: Self) -> bool {
        self.writes & (other.reads | other.writes) != 0 || self.reads & other.writes != 0
    }
}

impl BitOr for Footprint {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self { reads: self.reads | other.reads, writes: self.writes | other.writes }
    }
}

impl BitOrAssign for Footprint {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

/// The footprints of one state of the tree.
pub struct Accesses {
    functions: Vec<Footprint>,
    /// Tall expressions only, which keeps a chain of them linear.
    exprs: HashMap<ExprId, Footprint>,
    /// What makes an expression worth a look: a write, or a call if some function writes.
    suspects: Features,
}

impl Accesses {
    pub fn new(module: &Module) -> Self {
        let functions = vec![Footprint::default(); module.functions.len()];
        let mut all = Self { functions, exprs: HashMap::new(), suspects: Features::WRITES };
        let interest =
            Features::GLOBAL | Features::CALLS | Features::TEXTURE_CALL | Features::SYNCHRONIZATION;
        for &function in module.definitions.iter().filter(|&&id| Some(id) != module.main) {
            let Some(body) = module[function].body else { continue };
            let mut found = Footprint::default();
            for_each_expr(module, Node::Stmt(body), interest, &mut |id| {
                found |= all.own(module, id)
            });
            if module[body].features.contains(Features::DISCARD) {
                // A discard decides whether later stores happen.
                found.writes |= MEMORY;
            }
            found.reads &= OUTSIDE_FUNCTIONS;
            found.writes &= OUTSIDE_FUNCTIONS;
            if found.writes != 0 {
                all.suspects |= Features::CALLS;
            }
            all.functions[function.index()] = found;
        }
        all
    }

    pub fn of_function(&self, function: FunctionId) -> Footprint {
        self.functions[function.index()]
    }

    /// A quick test that rules out most expressions.
    pub fn may_write(&self, module: &Module, id: ExprId) -> bool {
        module[id].features.intersects(self.suspects)
    }

    pub fn of_expr(&mut self, module: &Module, id: ExprId) -> Footprint {
        let expr = module[id];
        if !expr.features.intersects(Features::READS | Features::WRITES | Features::CALLS) {
            return Footprint::default();
        }
        let is_tall = expr.depth > 3;
        if let Some(&known) = is_tall.then(|| self.exprs.get(&id)).flatten() {
            return known;
        }
        let mut found = self.own(module, id);
        module.for_each_operand(expr.kind, |operand| found |= self.of_expr(module, operand));
        if is_tall {
            self.exprs.insert(id, found);
        }
        found
    }

    /// What one node does, leaving out its operands.
    fn own(&self, module: &Module, id: ExprId) -> Footprint {
        let kind = module[id].kind;
        let mut found = match kind {
            ExprKind::Variable(variable) => return Footprint::reading(module, variable),
            ExprKind::Call(function, _) => self.of_function(function),
            ExprKind::Builtin(function, _) => Footprint {
                reads: if function.reads_memory() { MEMORY } else { 0 },
                writes: if function.writes_memory() { MEMORY } else { 0 },
            },
            ExprKind::Assign(..) | ExprKind::Step(..) => Footprint::default(),
            _ => return Footprint::default(),
        };
        if module[id].features.contains(Features::WRITES) {
            let mut position = 0;
            module.for_each_operand(kind, |operand| {
                if is_written_operand(module, kind, position)
                    && let Some(root) = module.root_variable(operand)
                {
                    found |= Footprint::writing(module, root);
                }
                position += 1;
            });
        }
        found
    }
}
