//! From MSL 2.3 `discard_fragment()` lets the thread run on, and some GPUs still do its stores.
//!
//! So a real exit follows it. Below `main` a flag carries the exit to the callers, ends their
//! loops, and holds back stores in the meantime.
//!
//! ```text
//! discard;         metal::discard_fragment(); return;
//! ```
//!
//! A thread that runs on keeps its neighbours' derivatives right. It is left to do so if the shader
//! has derivatives, and running on can neither hang, store nor go out of bounds.

use bevel_ast::{
    Contents, ExprId, ExprKind, Features, FunctionId, MslVersion, Name, Node, StmtId, StmtKind,
    Storage, TypeId, VariableId,
};
use bevel_builtins::BuiltinVariable;

use crate::analysis::is_place_operand;
use crate::build::{after, assign, conditional, zero};
use crate::{Context, Guards, Visitor};

pub fn run(cx: &mut Context) {
    if !cx.features().contains(Features::DISCARD) || may_run_on(cx) {
        return;
    }
    let discards = |&id: &FunctionId| cx[cx.body(id)].features.contains(Features::DISCARD);
    let below_main = cx.definitions.iter().filter(|&&id| id != cx.main()).any(discards);
    let flag =
        below_main.then(|| cx.global(Name::generated("discarded"), TypeId::BOOL, Storage::Global));
    let discarding = vec![false; cx.functions.len()];
    cx.traverse(&mut Exits { flag, discarding, function: cx.main(), called_discarding: false });
}

fn may_run_on(cx: &mut Context) -> bool {
    let can_store = |&id: &VariableId| {
        cx[id].storage == Storage::Buffer
            || cx.types.contents(cx[id].ty).intersects(Contents::IMAGE | Contents::ATOMIC_COUNTER)
    };
    let is_harmless = cx.guards(Guards::CLAMP_INDICES | Guards::DEFINED_ARITHMETIC)
        && !cx.globals.iter().any(can_store)
        && cx.builtin(BuiltinVariable::HelperInvocation).is_none();
    if !(is_harmless && cx.uses_derivatives && cx.config.target.version >= MslVersion::V2_3) {
        return false;
    }
    let mut loops = LoopLengths { all_fixed: true };
    cx.traverse(&mut loops);
    loops.all_fixed
}

struct LoopLengths {
    all_fixed: bool,
}

impl Visitor for LoopLengths {
    const INTEREST: Features = Features::LOOP;

    fn stmt(&mut self, cx: &mut Context, id: StmtId) {
        self.all_fixed &= cx[id].kind.loop_body().is_none() || cx.counters.has_fixed_length(cx, id);
    }
}

struct Exits {
    flag: Option<VariableId>,
    /// For each function, whether it or a callee discards.
    discarding: Vec<bool>,
    function: FunctionId,
    /// Whether the statement being walked calls such a function.
    called_discarding: bool,
}

impl Visitor for Exits {
    const INTEREST: Features =
        Features::DISCARD.union(Features::CALLS).union(Features::LOOP).union(Features::WRITES);

    fn enter_function(&mut self, _: &mut Context, id: FunctionId) {
        self.function = id;
    }

    fn expr(&mut self, cx: &mut Context, id: ExprId) {
        let Some(flag) = self.flag else { return };
        let is_store = match cx[id].kind {
            ExprKind::Call(callee, _) if self.discarding[callee.index()] => {
                self.called_discarding = true;
                self.discarding[self.function.index()] = true;
                false
            }
            ExprKind::Assign(_, target, _) => {
                cx.root_variable(target).is_some_and(|root| cx[root].storage == Storage::Buffer)
            }
            ExprKind::Builtin(function, _) => function.writes_memory(),
            _ => false,
        };
        if is_store {
            guard_store(cx, id, flag);
        }
    }

    fn stmt(&mut self, cx: &mut Context, id: StmtId) {
        let (kind, called_discarding) = (cx[id].kind, std::mem::take(&mut self.called_discarding));
        let result = cx[self.function].result;
        if kind == StmtKind::Discard {
            self.discarding[self.function.index()] = true;
            let mut exit: Vec<StmtId> =
                self.flag.iter().map(|&flag| cx.evaluate(assign(flag, true))).collect();
            exit.push(cx.return_zero(result));
            return cx.surround(id, &[], &exit);
        }
        let Some(flag) = self.flag else { return };
        let exit_if_discarded = |cx: &mut Context| {
            let exit = cx.return_zero(result);
            cx.when(flag, exit)
        };
        if let Some(body) = kind.loop_body().filter(|_| !cx.counters.has_fixed_length(cx, id)) {
            let exit = exit_if_discarded(cx);
            cx.surround(body, &[exit], &[]);
        } else if called_discarding
            && matches!(kind, StmtKind::Expr(_) | StmtKind::Declare(..))
            && !starts_loop(cx, id)
        {
            let exit = exit_if_discarded(cx);
            cx.surround(id, &[], &[exit]);
        }
    }
}

fn starts_loop(cx: &Context, id: StmtId) -> bool {
    matches!(cx.ancestors().next(), Some(Node::Stmt(parent))
        if matches!(cx[parent].kind, StmtKind::For { init, .. } if init == Some(id)))
}

/// The operands may discard too, so they are evaluated before the flag is read.
fn guard_store(cx: &mut Context, id: ExprId, flag: VariableId) {
    let (store, mut steps, mut position) = (cx[id], Vec::new(), 0);
    let kind = cx.map_operands(store.kind, &mut |cx, operand| {
        position += 1;
        let shared = if is_place_operand(cx, store.kind, position - 1) {
            cx.share_place(&mut steps, operand)
        } else {
            cx.share(&mut steps, operand)
        };
        cx.build(shared)
    });
    let unguarded = cx.node(kind, store.ty);
    cx.replace(id, after(steps, conditional(flag, zero(store.ty), unguarded)));
}
