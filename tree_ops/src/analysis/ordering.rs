//! Which accesses to memory can come before and after each memory barrier, through calls.

use bevel_ast::{ExprId, ExprKind, Features, FunctionId, Module, Node, StmtId, StmtKind, Walk};
use bevel_builtins::{BuiltinFunction, Stage};
use hashbrown::HashMap;

use super::{Effects, MemoryUse, Ranges};

/// What a thread can do on either side of a memory barrier.
#[derive(Clone, Copy, Debug)]
pub struct Surroundings {
    pub before: Side,
    pub after: Side,
    /// Whether every thread of a work group must come here, so that the group can wait here.
    pub is_reached_by_all: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Side {
    /// With no `barrier()` between.
    pub near: MemoryUse,
    pub anywhere: MemoryUse,
}

/// The surroundings of each call to a memory barrier.
pub fn memory_barriers(
    module: &Module,
    effects: &Effects,
    ranges: &Ranges,
) -> HashMap<ExprId, Surroundings> {
    let mut flow = Flow::new(module, effects, ranges);
    // Callers come first, so that it is known whether all threads call each function.
    for &function in module.definitions.iter().rev() {
        flow.function(function);
    }
    let before = spread(&flow.events, flow.edges.clone());
    let after = spread(&flow.events, flow.edges.iter().map(|&(from, to)| (to, from)).collect());
    let is_one_thread = module.modes.local_size == Some([1; 3]) && !module.has_free_local_size();
    let describe = |&(call, at, is_uniform): &(ExprId, Point, bool)| {
        let is_reached_by_all = match module.stage {
            Stage::Compute => is_uniform || is_one_thread,
            Stage::Vertex
            | Stage::TessControl
            | Stage::TessEvaluation
            | Stage::Geometry
            | Stage::Fragment => false,
        };
        (call, Surroundings { before: before[at], after: after[at], is_reached_by_all })
    };
    flow.fences.iter().map(describe).collect()
}

/// A place in the flow of control, as an index into [`Flow::events`].
type Point = usize;

#[derive(Clone, Copy)]
enum Event {
    Access(MemoryUse),
    /// `barrier()`, which orders everything for the work group.
    Rendezvous,
}

const NOTHING: Event = Event::Access(MemoryUse::empty());

/// What can have happened on reaching each point along `edges`.
fn spread(events: &[Event], mut edges: Vec<(Point, Point)>) -> Vec<Side> {
    edges.sort_unstable();
    let mut sides = vec![Side::default(); events.len()];
    let mut pending: Vec<Point> = (0..events.len()).rev().collect();
    while let Some(point) = pending.pop() {
        let Side { near, anywhere } = sides[point];
        let (near, anywhere) = match events[point] {
            Event::Access(uses) => (near | uses, anywhere | uses),
            Event::Rendezvous => (MemoryUse::empty(), anywhere),
        };
        let outgoing = &edges[edges.partition_point(|edge| edge.0 < point)..];
        for &(_, next) in outgoing.iter().take_while(|edge| edge.0 == point) {
            let old = sides[next];
            sides[next] = Side { near: old.near | near, anywhere: old.anywhere | anywhere };
            if sides[next] != old {
                pending.push(next);
            }
        }
    }
    sides
}

/// The graph of control flow, under construction.
struct Flow<'a> {
    module: &'a Module,
    effects: &'a Effects,
    ranges: &'a Ranges,
    events: Vec<Event>,
    edges: Vec<(Point, Point)>,
    /// Each memory barrier, and whether all threads take the same way to it.
    fences: Vec<(ExprId, Point, bool)>,
    /// By function: whether only some threads may call it.
    is_called_by_some: Vec<bool>,
    here: Point,
    is_uniform: bool,
    targets: Targets,
    walk: Walk,
}

/// Where the jumps of the current statement go.
#[derive(Clone, Copy, Default)]
struct Targets {
    on_return: Point,
    on_break: Point,
    on_continue: Point,
    /// Where the innermost `switch` chooses a label.
    selection: Point,
    /// Whether a `break` or a `continue` has somewhere to go.
    is_breakable: bool,
}

const fn entry(function: FunctionId) -> Point {
    2 * function.index()
}

const fn exit(function: FunctionId) -> Point {
    entry(function) + 1
}

impl<'a> Flow<'a> {
    fn new(module: &'a Module, effects: &'a Effects, ranges: &'a Ranges) -> Self {
        Self {
            module,
            effects,
            ranges,
            events: vec![NOTHING; 2 * module.functions.len()],
            edges: Vec::new(),
            fences: Vec::new(),
            is_called_by_some: vec![false; module.functions.len()],
            here: 0,
            is_uniform: true,
            targets: Targets::default(),
            walk: Walk::default(),
        }
    }

    fn point(&mut self, event: Event) -> Point {
        self.events.push(event);
        self.events.len() - 1
    }

    fn go_to(&mut self, point: Point) {
        self.edges.push((self.here, point));
        self.here = point;
    }

    fn pass(&mut self, event: Event) {
        let point = self.point(event);
        self.go_to(point);
    }

    fn jump(&mut self, target: Point) {
        self.go_to(target);
        self.here = self.point(NOTHING);
    }

    fn has_barriers(&self, function: FunctionId) -> bool {
        self.effects.of(function).memory.contains(MemoryUse::BARRIERS)
    }

    fn function(&mut self, id: FunctionId) {
        if let Some(body) = self.module[id].body.filter(|_| self.has_barriers(id)) {
            self.here = entry(id);
            self.targets.on_return = exit(id);
            self.is_uniform = !self.is_called_by_some[id.index()];
            self.stmt(body);
            self.go_to(exit(id));
        }
    }

    fn stmt(&mut self, id: StmtId) {
        let (module, was_uniform) = (self.module, self.is_uniform);
        match module[id].kind {
            StmtKind::Expr(value) | StmtKind::Declare(_, Some(value)) => self.expr(value),
            StmtKind::Block(list) | StmtKind::Group(list) => {
                module[list].iter().for_each(|&inner| self.stmt(inner));
            }
            StmtKind::If { .. } => self.branches(id),
            StmtKind::For { init, condition, step, body } => {
                init.into_iter().for_each(|init| self.stmt(init));
                self.is_uniform &= self.ranges.schedule(id).is_some()
                    && !module[body].features.contains(Features::DEAD_END);
                self.repetition(condition, body, step);
            }
            StmtKind::While { condition, body } => {
                self.is_uniform = false;
                self.repetition(Some(condition), body, None);
            }
            StmtKind::DoWhile { body, condition } => {
                self.is_uniform = false;
                self.repetition(None, body, Some(condition));
            }
            StmtKind::Switch { selector, body } => self.switch(selector, &module[body]),
            StmtKind::Case(_) => {
                self.pass(NOTHING);
                self.edges.push((self.targets.selection, self.here));
            }
            StmtKind::Break => self.jump(self.targets.on_break),
            StmtKind::Continue => self.jump(self.targets.on_continue),
            StmtKind::Return(value) => {
                value.into_iter().for_each(|value| self.expr(value));
                self.jump(self.targets.on_return);
            }
            StmtKind::Declare(_, None) | StmtKind::Discard => {}
        }
        // GLSL allows `barrier()` only where every thread comes.
        let is_rendezvous = matches!(module[id].kind, StmtKind::Expr(call)
            if matches!(module[call].kind, ExprKind::Builtin(BuiltinFunction::Barrier, _)));
        let exits = if self.targets.is_breakable { Features::DEAD_END } else { Features::RETURN };
        // Other threads may join at a label.
        let is_label = matches!(module[id].kind, StmtKind::Case(_));
        self.is_uniform =
            is_rendezvous || was_uniform && !is_label && !module[id].features.contains(exits);
    }

    fn branches(&mut self, first: StmtId) {
        let (end, mut rest) = (self.point(NOTHING), Some(first));
        while let Some(StmtKind::If { condition, then, otherwise }) =
            rest.map(|id| self.module[id].kind)
        {
            self.expr(condition);
            self.is_uniform = false;
            let fork = self.here;
            self.stmt(then);
            self.go_to(end);
            (self.here, self.is_uniform, rest) = (fork, false, otherwise);
        }
        rest.into_iter().for_each(|last| self.stmt(last));
        self.go_to(end);
    }

    /// A loop that may end on either side of its body.
    fn repetition(&mut self, before: Option<ExprId>, body: StmtId, after: Option<ExprId>) {
        let outer = self.targets;
        let [head, on_break, on_continue] = [(); 3].map(|()| self.point(NOTHING));
        self.targets = Targets { on_break, on_continue, is_breakable: true, ..outer };
        self.go_to(head);
        before.into_iter().for_each(|test| self.expr(test));
        self.edges.push((self.here, on_break));
        self.stmt(body);
        self.go_to(on_continue);
        after.into_iter().for_each(|step| self.expr(step));
        self.go_to(head);
        (self.here, self.targets) = (on_break, outer);
    }

    fn switch(&mut self, selector: ExprId, body: &[StmtId]) {
        self.expr(selector);
        let outer = self.targets;
        self.targets = Targets {
            on_break: self.point(NOTHING),
            selection: self.here,
            is_breakable: true,
            ..outer
        };
        self.is_uniform = false;
        self.jump(self.targets.on_break);
        body.iter().for_each(|&inner| self.stmt(inner));
        self.go_to(self.targets.on_break);
        self.targets = outer;
    }

    fn expr(&mut self, root: ExprId) {
        let interest =
            Features::BUFFER | Features::IMAGE_CALL | Features::SYNCHRONIZATION | Features::CALLS;
        self.walk.start(self.module, Node::Expr(root), interest);
        while let Some(Node::Expr(id)) = self.walk.next(self.module) {
            let uses = match self.module[id].kind {
                ExprKind::Call(callee, _) => self.effects.of(callee).memory,
                _ => MemoryUse::of(self.module, id),
            };
            if uses.contains(MemoryUse::BARRIERS) {
                self.barrier(id);
            } else if !uses.is_empty() {
                self.pass(Event::Access(uses));
            }
        }
    }

    /// A barrier, or a call to a function that has one.
    fn barrier(&mut self, id: ExprId) {
        let chooses = |node| match node {
            Node::Expr(id) => self.module[id].kind.decider().is_some(),
            Node::Stmt(_) => false,
        };
        let is_optional = self.walk.ancestors().any(chooses);
        let (start, is_uniform) = (self.here, self.is_uniform && !is_optional);
        match self.module[id].kind {
            ExprKind::Call(callee, _) => {
                self.is_called_by_some[callee.index()] |= !is_uniform;
                self.go_to(entry(callee));
                self.here = exit(callee);
            }
            ExprKind::Builtin(BuiltinFunction::Barrier, _) => self.pass(Event::Rendezvous),
            _ => {
                self.pass(NOTHING);
                self.fences.push((id, self.here, is_uniform));
            }
        }
        self.pass(NOTHING);
        if is_optional {
            self.edges.push((start, self.here));
        }
    }
}
