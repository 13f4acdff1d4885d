//! Which statements anything outside the shader depends on, whatever their order.

use bevel_ast::{
    ExprKind, Features, FunctionId, Module, Node, Search, StmtId, StmtKind, Storage, VariableId,
};

use super::for_each_written;

/// What other threads, or the device, can notice. Statements that only load from there stay too.
const NOTICED: Features = Features::BUFFER
    .union(Features::IMAGE_CALL)
    .union(Features::SYNCHRONIZATION)
    .union(Features::DISCARD);

/// Something that can matter.
#[derive(Clone, Copy)]
enum Item {
    Stmt(StmtId),
    Variable(VariableId),
    /// That a function is called: its result and its `out` parameters.
    Result(FunctionId),
    /// What a function does to globals and memory, and so each call to it.
    Effect(FunctionId),
}

/// The statements that a jump would leave or repeat.
#[derive(Clone, Copy, Default)]
struct Targets {
    of_break: Option<Item>,
    of_continue: Option<Item>,
}

pub struct Relevance {
    /// Where the variables, the results and the effects start among the items.
    starts: [usize; 3],
    /// For each item, those that matter if it does.
    needs: Vec<Vec<usize>>,
    /// The items that matter, and whose needs are still to be followed.
    pending: Vec<usize>,
    matters: Vec<bool>,
}

impl Relevance {
    /// `is_private` says of a global that only the shader's own code reads it.
    pub fn new(module: &Module, is_private: &dyn Fn(VariableId) -> bool) -> Self {
        let variables = module.stmts.len();
        let results = variables + module.variables.len();
        let effects = results + module.functions.len();
        let count = effects + module.functions.len();
        let mut all = Self {
            starts: [variables, results, effects],
            needs: vec![Vec::new(); count],
            pending: Vec::new(),
            matters: vec![false; count],
        };
        module.main.into_iter().for_each(|main| all.keep(Item::Result(main)));
        for &global in module.globals.iter().filter(|&&global| !is_private(global)) {
            all.keep(Item::Variable(global));
        }
        let (mut pending, mut search) = (Vec::new(), Search::default());
        for &function in &module.definitions {
            let Some(body) = module[function].body else { continue };
            all.link(Item::Result(function), Item::Stmt(body));
            for &parameter in &module[function].parameters {
                if module[parameter].storage.is_written_back() {
                    all.link(Item::Result(function), Item::Variable(parameter));
                }
            }
            pending.push((body, Targets::default()));
            while let Some((id, targets)) = pending.pop() {
                let inner = all.link_jumps(module, function, id, targets);
                all.link_data(module, function, id, &mut search);
                module.for_each_child(module[id].kind, |child| {
                    if let Node::Stmt(child) = child {
                        all.link(Item::Stmt(child), Item::Stmt(id));
                        pending.push((child, inner));
                    }
                });
            }
        }
        while let Some(item) = all.pending.pop() {
            if !std::mem::replace(&mut all.matters[item], true) {
                all.pending.append(&mut all.needs[item]);
            }
        }
        all
    }

    pub fn matters(&self, id: StmtId) -> bool {
        self.matters[self.position(Item::Stmt(id))]
    }

    pub fn is_called(&self, function: FunctionId) -> bool {
        self.matters[self.position(Item::Result(function))]
    }

    fn position(&self, item: Item) -> usize {
        let [variables, results, effects] = self.starts;
        match item {
            Item::Stmt(id) => id.index(),
            Item::Variable(id) => variables + id.index(),
            Item::Result(id) => results + id.index(),
            Item::Effect(id) => effects + id.index(),
        }
    }

    fn keep(&mut self, item: Item) {
        self.pending.push(self.position(item));
    }

    fn link(&mut self, from: Item, needed: Item) {
        let (from, needed) = (self.position(from), self.position(needed));
        self.needs[from].push(needed);
    }

    /// A jump or a label matters if what it steers does. Returns the targets inside the statement.
    fn link_jumps(
        &mut self,
        module: &Module,
        function: FunctionId,
        id: StmtId,
        targets: Targets,
    ) -> Targets {
        let this = Item::Stmt(id);
        let steered = match module[id].kind {
            StmtKind::Return(_) => Some(Item::Result(function)),
            StmtKind::Continue => targets.of_continue,
            StmtKind::Break | StmtKind::Case(_) => targets.of_break,
            StmtKind::Discard => {
                self.keep(this);
                self.keep(Item::Effect(function));
                None
            }
            StmtKind::Switch { .. } => return Targets { of_break: Some(this), ..targets },
            kind if kind.loop_body().is_some() => {
                return Targets { of_break: Some(this), of_continue: Some(this) };
            }
            _ => None,
        };
        steered.into_iter().for_each(|steered| self.link(steered, this));
        targets
    }

    /// A statement needs what its own expressions name, and what they change needs the statement.
    fn link_data(
        &mut self,
        module: &Module,
        function: FunctionId,
        id: StmtId,
        search: &mut Search,
    ) {
        let (this, effect) = (Item::Stmt(id), Item::Effect(function));
        if let StmtKind::Declare(local, _) = module[id].kind {
            self.link(Item::Variable(local), this);
        }
        module.for_each_child(module[id].kind, |child| {
            let Node::Expr(root) = child else { return };
            if module[root].features.intersects(NOTICED) {
                self.keep(this);
                self.keep(effect);
            }
            search.for_each_expr(module, child, Features::ANY, |expr| {
                match module[expr].kind {
                    ExprKind::Variable(named) => self.link(this, Item::Variable(named)),
                    ExprKind::Call(callee, _) => {
                        self.link(this, Item::Result(callee));
                        self.link(Item::Effect(callee), this);
                        self.link(Item::Effect(callee), effect);
                    }
                    _ => {}
                }
                for_each_written(module, expr, |written| {
                    self.link(Item::Variable(written), this);
                    if !matches!(module[written].storage, Storage::Local | Storage::Parameter(_)) {
                        self.link(Item::Variable(written), effect);
                    }
                });
            });
        });
    }
}
