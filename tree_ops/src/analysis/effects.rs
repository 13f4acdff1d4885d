//! What each function reads, writes and does, by itself and through its callees.

use std::ops::Range;

use bevel_ast::{
    Contents, ExprId, ExprKind, Features, FunctionId, Module, Node, Search, VariableId,
};
use bevel_builtins::BuiltinFunction;
use bitflags::bitflags;
use hashbrown::HashMap;

use super::{Footprint, MemoryUse, for_each_written};

/// The effects of one state of the tree. Every function in it can be reached from `main`.
#[derive(Debug, PartialEq, Eq)]
pub struct Effects {
    functions: Vec<Summary>,
    variables: Vec<Uses>,
    callees: Vec<FunctionId>,
    /// Whether any call can change what its caller sees.
    calls_write: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    pub footprint: Footprint,
    pub memory: MemoryUse,
    pub discards: bool,
    callees: Range<usize>,
}

bitflags! {
    /// What the shader does with a global, or with a parameter that is an image or a counter.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Uses: u8 {
        /// A store to the variable, or to the image or counter that it stands for.
        const WRITTEN = 1;
        /// A load from the image that it stands for.
        const LOADED = 1 << 1;
        /// An atomic operation on that image.
        const ATOMIC = 1 << 2;
    }
}

const MEMORY: Features =
    Features::BUFFER.union(Features::IMAGE_CALL).union(Features::SYNCHRONIZATION);

impl Effects {
    /// The features by which a function can write, other than by a store to a variable.
    pub const BEYOND_VARIABLES: Features = MEMORY.union(Features::DISCARD);

    pub fn new(module: &Module) -> Self {
        let mut all = Self {
            functions: vec![Summary::default(); module.functions.len()],
            variables: vec![Uses::empty(); module.variables.len()],
            callees: Vec::new(),
            calls_write: false,
        };
        let mut search = Search::default();
        for &function in &module.definitions {
            let Some(body) = module[function].body else { continue };
            let first_callee = all.callees.len();
            let mut summary = Summary::default();
            let interest = Features::GLOBAL | Features::CALLS | MEMORY;
            search.for_each_expr(module, Node::Stmt(body), interest, |id| {
                all.note(module, id, &mut summary);
            });
            if module[body].features.contains(Features::DISCARD) {
                summary.discards = true;
                // A discard decides whether later stores happen.
                summary.footprint |= Footprint::WRITING_MEMORY;
            }
            summary.footprint = summary.footprint.outside_functions();
            summary.callees = first_callee..all.callees.len();
            all.calls_write |= Some(function) != module.main && summary.footprint.has_writes();
            all.functions[function.index()] = summary;
        }
        all
    }

    /// Whether it has an entry for each symbol.
    pub fn covers(&self, module: &Module) -> bool {
        (self.functions.len(), self.variables.len())
            == (module.functions.len(), module.variables.len())
    }

    pub fn of(&self, function: FunctionId) -> &Summary {
        &self.functions[function.index()]
    }

    pub fn uses(&self, variable: VariableId) -> Uses {
        self.variables[variable.index()]
    }

    pub fn is_written(&self, variable: VariableId) -> bool {
        self.uses(variable).contains(Uses::WRITTEN)
    }

    /// The function that each of its calls goes to.
    pub fn callees(&self, function: FunctionId) -> &[FunctionId] {
        &self.callees[self.of(function).callees.clone()]
    }

    /// A quick test that rules out most expressions.
    pub fn may_write(&self, module: &Module, id: ExprId) -> bool {
        let features = module[id].features;
        features.contains(Features::WRITES)
            || self.calls_write && features.contains(Features::CALLS)
    }

    /// What one node reads and writes, leaving out its operands.
    pub fn own_footprint(&self, module: &Module, id: ExprId) -> Footprint {
        let mut found = match module[id].kind {
            ExprKind::Variable(variable) => return Footprint::reading(module, variable),
            ExprKind::Call(function, _) => self.of(function).footprint,
            ExprKind::Builtin(function, _) => memory_footprint(function),
            _ => Footprint::default(),
        };
        for_each_written(module, id, |variable| found |= Footprint::writing(module, variable));
        found
    }

    fn note(&mut self, module: &Module, id: ExprId, summary: &mut Summary) {
        if module[id].features.intersects(MEMORY) {
            summary.memory |= MemoryUse::of(module, id);
        }
        match module[id].kind {
            ExprKind::Variable(global) => {
                summary.footprint |= Footprint::reading(module, global);
                return;
            }
            ExprKind::Call(callee, arguments) => {
                self.callees.push(callee);
                let called = self.of(callee);
                summary.footprint |= called.footprint;
                summary.memory |= called.memory;
                summary.discards |= called.discards;
                if !called.memory.is_empty() {
                    self.pass_handles(module, callee, &module[arguments]);
                }
            }
            ExprKind::Builtin(called, arguments) if module[id].features.intersects(MEMORY) => {
                summary.footprint |= memory_footprint(called);
                if let Some(&object) = module[arguments].first() {
                    self.add_uses(module, object, uses_of_object(called));
                }
            }
            ExprKind::Builtin(..) | ExprKind::Assign(..) | ExprKind::Step(..) => {}
            _ => return,
        }
        for_each_written(module, id, |variable| {
            summary.footprint |= Footprint::writing(module, variable);
            self.variables[variable.index()] |= Uses::WRITTEN;
        });
    }

    /// What a callee does to an image or counter, it does to the argument.
    fn pass_handles(&mut self, module: &Module, callee: FunctionId, arguments: &[ExprId]) {
        for (&argument, &parameter) in arguments.iter().zip(&module[callee].parameters) {
            if module.types.contents(module[argument].ty).intersects(Contents::OPAQUE) {
                self.add_uses(module, argument, self.uses(parameter));
            }
        }
    }

    fn add_uses(&mut self, module: &Module, place: ExprId, uses: Uses) {
        if let Some(root) = module.root_variable(place) {
            self.variables[root.index()] |= uses;
        }
    }
}

fn memory_footprint(function: BuiltinFunction) -> Footprint {
    if function == BuiltinFunction::EmitVertex {
        Footprint::WRITING_MEMORY | Footprint::READING_GLOBALS
    } else if function.writes_memory() {
        Footprint::WRITING_MEMORY
    } else if function.reads_memory() {
        Footprint::READING_MEMORY
    } else {
        Footprint::default()
    }
}

/// What a built-in function does to its first argument.
fn uses_of_object(function: BuiltinFunction) -> Uses {
    match function {
        BuiltinFunction::ImageAtomic(_) => Uses::all(),
        _ if function.writes_memory() => Uses::WRITTEN,
        _ if function.reads_memory() => Uses::LOADED,
        _ => Uses::empty(),
    }
}

/// The footprints of whole expressions.
#[derive(Default)]
pub struct Footprints {
    /// Of tall expressions only. With those known, asking along a chain takes linear time.
    known: HashMap<ExprId, Footprint>,
    pending: Vec<ExprId>,
}

impl Footprints {
    pub fn of(&mut self, module: &Module, effects: &Effects, root: ExprId) -> Footprint {
        let mut found = Footprint::default();
        self.pending.push(root);
        while let Some(id) = self.pending.pop() {
            if !module[id].features.intersects(Features::READS | Features::WRITES | Features::CALLS)
            {
                continue;
            }
            match is_tall(module, id).then(|| self.known.get(&id)).flatten() {
                Some(&known) => found |= known,
                None => {
                    found |= effects.own_footprint(module, id);
                    module.for_each_operand(module[id].kind, |operand| self.pending.push(operand));
                }
            }
        }
        if is_tall(module, root) {
            self.known.insert(root, found);
        }
        found
    }
}

fn is_tall(module: &Module, id: ExprId) -> bool {
    module[id].depth > 3
}
