//! Metal has no mutable globals, and gives resources to the entry point alone.
//!
//! A global that only the entry point names becomes its local. The rest are gathered into a few
//! structs, and each function takes a reference to those that it or its callees use.
//!
//! ```text
//! float g;  uniform float k;       static void es_f(constant Uniforms& uniforms, thread Globals& globals) {
//! void f() { g += k; }                 globals.es_g += uniforms.es_k;
//!                                  }
//! ```
//!
//! A compiler keeps a struct in memory if any part of it is indexed at run time. So such a global
//! has a struct of its own, and the others can stay in registers.

mod entry_point;
mod holders;
mod indexed;

use bevel_ast::{
    AddressSpace, Attribute, Direction, ExprId, ExprKind, FunctionId, List, Node, Search, Span,
    Storage, VariableId,
};

use self::holders::{Group, Holder, HolderSet, Holders};
use self::indexed::Indexed;
use super::lay_out_buffers::device_space;
use crate::compose::Term;
use crate::{Context, Contract, Fact};

pub const CONTRACT: Contract = Contract {
    requires: &[
        Fact::VariablesZeroed,
        Fact::NoImageCalls,
        Fact::VertexOutputsBound,
        Fact::FragmentOutputsBound,
        Fact::BuiltinInputsSet,
        Fact::HandlesAssembled,
        Fact::ComponentsStoredAlone,
    ],
    precedes: &[],
    establishes: Fact::NoMutableGlobals,
};

pub fn run(cx: &mut Context) {
    let (mut state, mut names) = (State::new(cx), Vec::with_capacity(256));
    for index in 0..cx.definitions.len() {
        let function = cx.definitions[index];
        state.search.list_names(cx, Node::Stmt(cx.body(function)), &mut names);
        state.provide(cx, function, &names);
        names.clear();
    }
    state.finish_entry_point(cx);
    cx.forget_analyses();
}

#[derive(Clone, Copy)]
enum Home {
    /// A constant, or no global at all.
    Itself,
    /// Not named so far.
    Unknown,
    /// A holder, or a member of one.
    Held(Holder),
    /// A handle in a struct, with the value that the entry point starts by giving it.
    Assembled(ExprId),
    /// A local of the entry point, with its first use.
    Local { first_use: ExprId, is_declared: bool },
}

struct State {
    homes: Vec<Home>,
    holders: Holders,
    /// For each function, the holders that it takes.
    needs: Vec<HolderSet>,
    /// The handles that are members of structs, in the order of those members.
    handles: Vec<VariableId>,
    indexed: Indexed,
    search: Search,
}

impl State {
    fn new(cx: &mut Context) -> Self {
        let (mut homes, mut holders) = (vec![Home::Itself; cx.variables.len()], Holders::new());
        cx.span = Span::NONE;
        for at in 0..cx.globals.len() {
            let id = cx.globals[at];
            let attribute = cx[id].binding.as_ref().map(|binding| &binding.attribute);
            let holder = match (cx[id].storage, attribute) {
                (Storage::GlobalConstant(_) | Storage::FunctionConstant, _) => continue,
                (_, None) => {
                    homes[id.index()] = Home::Unknown;
                    continue;
                }
                (_, Some(Attribute::Texture(_))) => {
                    holders.add(cx, id, Storage::Parameter(Direction::ConstIn))
                }
                (Storage::Uniform, _) => {
                    holders.add(cx, id, Storage::Reference(AddressSpace::Constant))
                }
                (Storage::Buffer, _) => {
                    let space = device_space(cx[id].qualifiers.memory);
                    holders.add(cx, id, Storage::Reference(space))
                }
                (Storage::Input, _) => holders.join(cx, id, Group::Input),
                _ => holders.join(cx, id, Group::Output),
            };
            homes[id.index()] = Home::Held(holder);
        }
        holders.add_driver_uniforms(cx);
        let needs = vec![HolderSet::default(); cx.functions.len()];
        let (handles, indexed, search) = Default::default();
        Self { homes, holders, needs, handles, indexed, search }
    }

    /// Finds a home for each global that a function names, and gives it the holders that it needs.
    fn provide(&mut self, cx: &mut Context, function: FunctionId, names: &[ExprId]) {
        let mut needs = HolderSet::default();
        for &id in names {
            match cx[id].kind {
                ExprKind::Variable(global) => {
                    if let Home::Unknown = self.homes[global.index()] {
                        self.homes[global.index()] = self.settle(cx, global, id, function);
                    }
                    if let Home::Held(holder) = self.homes[global.index()] {
                        needs.insert(holder);
                    }
                }
                ExprKind::Call(callee, arguments) if !self.needs[callee.index()].is_empty() => {
                    needs.add_all(&self.needs[callee.index()]);
                    self.extend_call(cx, id, callee, arguments);
                }
                _ => {}
            }
        }
        if function != cx.main() && !needs.is_empty() {
            self.needs[function.index()] = needs;
            cx.module[function].parameters.extend(self.holders.among(&needs));
        }
    }

    /// A holder has no feature that a call lacks, so the nodes around it need no edit.
    fn extend_call(&self, cx: &mut Context, id: ExprId, callee: FunctionId, own: List<ExprId>) {
        let start = cx.expr_lists.len();
        for at in 0..own.len() {
            cx.module.expr_lists.add(cx[own][at]);
        }
        for holder in self.holders.among(&self.needs[callee.index()]) {
            let holder = holder.build(cx);
            cx.module.expr_lists.add(holder);
        }
        cx.module.exprs[id].kind = ExprKind::Call(callee, cx.expr_lists.list_since(start));
    }

    /// The entry point comes last, so a global that it is the first to name is its own.
    fn settle(
        &mut self,
        cx: &mut Context,
        global: VariableId,
        first_use: ExprId,
        function: FunctionId,
    ) -> Home {
        let group = match cx[global].storage {
            Storage::Member(buffer) if let Some(holder) = self.holders.of_variable(buffer) => {
                return Home::Held(holder);
            }
            _ if function == cx.main() => return Home::Local { first_use, is_declared: false },
            Storage::Shared => Group::Shared,
            Storage::Handle => {
                self.handles.push(global);
                Group::Handles(self.indexed.number(cx, global))
            }
            _ => Group::Globals(self.indexed.number(cx, global)),
        };
        Home::Held(self.holders.join(cx, global, group))
    }
}
