//! From MSL 2.3 `discard_fragment()` lets the thread run on, and some GPUs still do its stores.
//!
//! So a real exit follows it. Below `main` a flag carries the exit to the callers, ends their
//! loops, and holds back stores in the meantime.
//!
//! ```text
//! discard;         metal::discard_fragment(); return;
//! ```
//!
//! The thread is left to run on if it can then neither store, go out of bounds, nor take long. That
//! needs no code, and keeps its neighbours' derivatives right.

use std::rc::Rc;

use bevel_ast::{
    ExprId, ExprKind, Features, FunctionId, MslVersion, Name, Node, StmtId, StmtKind, Storage,
    TypeId, VariableId,
};
use bevel_builtins::BuiltinVariable;

use crate::analysis::{Effects, Turns, is_place_operand};
use crate::compose::{after, assign, conditional, zero};
use crate::plan::Guards;
use crate::{Context, Contract, Fact, Visitor};

/// How many turns of loops a discarded thread may still take, for the sake of derivatives.
const FEW_TURNS: u64 = 256;

pub const CONTRACT: Contract = Contract {
    requires: &[Fact::UpdatesExpanded],
    // It finds stores as GLSL writes them.
    precedes: &[Fact::NoBarriers, Fact::NoImageCalls, Fact::NoAtomics],
    establishes: Fact::DiscardsExit,
};

pub fn run(cx: &mut Context) {
    let (effects, turns) = (cx.effects(), Turns::new(cx, cx.ranges()));
    if may_run_on(cx, &effects, &turns) {
        return;
    }
    let below_main = effects.callees(cx.main()).iter().any(|&id| effects.of(id).discards);
    let flag =
        below_main.then(|| cx.global(Name::generated("discarded"), TypeId::BOOL, Storage::Global));
    cx.traverse(&mut Exits { flag, effects, turns, function: cx.main(), called_discarding: false });
}

fn may_run_on(cx: &Context, effects: &Effects, turns: &Turns) -> bool {
    let most_turns = if cx.uses_derivatives { FEW_TURNS } else { 0 };
    cx.plan.target.version >= MslVersion::V2_3
        && cx.guards(
            Guards::CLAMP_INDICES | Guards::DEFINED_ARITHMETIC | Guards::BOUND_TEXEL_FETCHES,
        )
        && effects.of(cx.main()).memory.is_empty()
        && cx.builtin(BuiltinVariable::HelperInvocation).is_none()
        && turns.within(Node::Stmt(cx.body(cx.main()))) <= most_turns
}

struct Exits {
    flag: Option<VariableId>,
    effects: Rc<Effects>,
    turns: Turns,
    function: FunctionId,
    /// Whether the statement being walked calls a function that may discard.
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
            ExprKind::Call(callee, _) if self.effects.of(callee).discards => {
                self.called_discarding = true;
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
        if let Some(body) = kind.loop_body()
            && self.turns.within(Node::Stmt(id)) > FEW_TURNS
        {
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
