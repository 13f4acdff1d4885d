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

use bevel_ast::{
    AddressSpace, Attribute, Direction, ExprId, ExprKind, Features, Field, FunctionId, List,
    MetalType, Name, Node, Search, Span, StmtId, StmtKind, Storage, Struct, StructKind, Type,
    TypeId, Usage, VariableId, sort_by_number,
};

use super::lay_out_buffers::device_space;
use crate::compose::{Term, assign, blank, construct};
use crate::{Context, Contract, DriverUniform, Fact};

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
    let mut state = State::new(cx);
    for index in 0..cx.definitions.len() {
        state.provide(cx, cx.definitions[index]);
    }
    state.finish_entry_point(cx);
    cx.forget_analyses();
}

/// Something that is passed down: a reference, or an image.
#[derive(Clone, Copy)]
struct Holder {
    variable: VariableId,
    /// Its position in [`State::holders`].
    number: usize,
}

/// A set of holders, with room for every buffer and image that a function can have.
#[derive(Clone, Copy, Default)]
struct Holders([u64; 4]);

impl Holders {
    fn insert(&mut self, holder: Holder) {
        self.0[holder.number / 64] |= 1 << (holder.number % 64);
    }

    fn contains(self, number: usize) -> bool {
        self.0[number / 64] >> (number % 64) & 1 != 0
    }

    fn is_empty(self) -> bool {
        self.0.into_iter().fold(0, |all, word| all | word) == 0
    }

    fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] | other.0[at]))
    }
}

#[derive(Clone, Copy)]
enum Home {
    /// Not named so far.
    Unknown,
    /// A constant, or no global at all.
    Itself,
    /// A holder, or a member of one.
    Held(Holder),
    /// A member of `handles`, with the value that the entry point starts by giving it.
    Assembled(ExprId),
    /// A local of the entry point, with its first use.
    Local { first_use: ExprId, is_declared: bool },
}

struct State {
    homes: Vec<Home>,
    holders: Vec<VariableId>,
    input: Option<Holder>,
    output: Option<Holder>,
    globals: Option<Holder>,
    shared: Option<Holder>,
    handles: Option<Holder>,
    /// For each function, the holders that it takes.
    needs: Vec<Holders>,
    /// The members of `handles`, in order.
    handle_members: Vec<VariableId>,
    /// The uses of globals and the calls in one function.
    names: Vec<ExprId>,
    search: Search,
}

impl State {
    fn new(cx: &mut Context) -> Self {
        let mut state = Self {
            homes: vec![Home::Itself; cx.variables.len()],
            holders: Vec::with_capacity(8),
            input: None,
            output: None,
            globals: None,
            shared: None,
            handles: None,
            needs: vec![Holders::default(); cx.functions.len()],
            handle_members: Vec::new(),
            names: Vec::with_capacity(256),
            search: Search::default(),
        };
        cx.span = Span::NONE;
        for at in 0..cx.globals.len() {
            let id = cx.globals[at];
            state.homes[id.index()] = match (cx[id].storage, cx[id].binding) {
                (Storage::GlobalConstant(_) | Storage::FunctionConstant, _) => Home::Itself,
                (_, None) => Home::Unknown,
                (_, Some(binding)) if let Attribute::Texture(_) = binding.attribute => {
                    Home::Held(state.hold(cx, id, Storage::Parameter(Direction::ConstIn)))
                }
                (Storage::Uniform, _) => {
                    Home::Held(state.hold(cx, id, Storage::Reference(AddressSpace::Constant)))
                }
                (Storage::Buffer, _) => {
                    let space = device_space(cx[id].qualifiers.memory);
                    Home::Held(state.hold(cx, id, Storage::Reference(space)))
                }
                (Storage::Input, _) => {
                    state.join(cx, id, |state| &mut state.input, ("Input", "in"))
                }
                _ => state.join(cx, id, |state| &mut state.output, ("Output", "out")),
            };
        }
        state.declare_driver_uniforms(cx);
        for &id in &cx.globals {
            if let Storage::Member(holder) = cx[id].storage
                && let Some(number) = state.holders.iter().position(|&known| known == holder)
            {
                state.homes[id.index()] = Home::Held(Holder { variable: holder, number });
            }
        }
        state
    }

    fn hold(&mut self, cx: &mut Context, variable: VariableId, storage: Storage) -> Holder {
        cx.module[variable].storage = storage;
        self.holders.push(variable);
        Holder { variable, number: self.holders.len() - 1 }
    }

    fn hold_struct(
        &mut self,
        cx: &mut Context,
        (type_name, name): (&'static str, &'static str),
        space: AddressSpace,
    ) -> Holder {
        let empty = Struct {
            name: Name::generated(type_name),
            kind: StructKind::Plain,
            fields: Vec::new(),
            span: Span::NONE,
        };
        let ty = cx.module.types.add_struct(empty);
        let variable = cx.variable(Name::generated(name), ty, Storage::Local);
        self.hold(cx, variable, Storage::Reference(space))
    }

    /// Makes `global` a member of a struct, which its first member creates.
    fn join(
        &mut self,
        cx: &mut Context,
        global: VariableId,
        slot: fn(&mut Self) -> &mut Option<Holder>,
        names: (&'static str, &'static str),
    ) -> Home {
        let space = if cx[global].storage == Storage::Shared {
            AddressSpace::Threadgroup
        } else {
            AddressSpace::Thread
        };
        let holder = slot(self).unwrap_or_else(|| self.hold_struct(cx, names, space));
        *slot(self) = Some(holder);
        let member =
            Field { binding: cx[global].binding, ..Field::new(cx[global].name, cx[global].ty) };
        append(cx, holder, member);
        cx.module[global].storage = Storage::Member(holder.variable);
        Home::Held(holder)
    }

    /// The struct stops at the last field that the shader reads, and skips a long run of others.
    fn declare_driver_uniforms(&mut self, cx: &mut Context) {
        const LONGEST_SPELLED_GAP: u32 = 100;
        let mut read: Vec<_> = cx.driver_uniforms.iter().map(|&(field, _)| field).collect();
        if read.is_empty() {
            return;
        }
        sort_by_number(&mut read, |&field| field as u64);
        let driver = self.hold_struct(cx, ("DriverUniforms", "driver"), AddressSpace::Constant);
        cx.module[driver.variable].binding =
            Some(cx.function.resources.driver_uniforms.attribute(Attribute::Buffer).into());
        let mut next = 0;
        for wanted in read {
            let gap = wanted.offset() - DriverUniform::ALL[next].offset();
            if gap > LONGEST_SPELLED_GAP {
                let ty = cx.module.types.metal(MetalType::Padding(gap));
                append(cx, driver, Field::new(Name::generated("unread").numbered(next as u32), ty));
                next = wanted as usize;
            }
            for &field in &DriverUniform::ALL[next..=wanted as usize] {
                let ty = cx.driver_uniform_type(field);
                append(cx, driver, Field::new(Name::generated(field.name()), ty));
            }
            next = wanted as usize + 1;
        }
        for &(_, variable) in &cx.driver_uniforms {
            cx.module[variable].storage = Storage::Member(driver.variable);
        }
    }

    /// Finds a home for each global that a function names, and gives it the holders that it needs.
    fn provide(&mut self, cx: &mut Context, function: FunctionId) {
        let (mut needs, mut names) = (Holders::default(), std::mem::take(&mut self.names));
        self.search.for_each_name(cx, Node::Stmt(cx.body(function)), |id| names.push(id));
        for &id in &names {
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
                    needs = needs.union(self.needs[callee.index()]);
                    self.extend_call(cx, id, callee, arguments);
                }
                _ => {}
            }
        }
        names.clear();
        self.names = names;
        self.needs[function.index()] = needs;
        if function != cx.main() {
            cx.module[function].parameters.extend(self.needed_by(function));
        }
    }

    /// A holder has no feature that a call lacks, so the nodes around it need no edit.
    fn extend_call(
        &self,
        cx: &mut Context,
        id: ExprId,
        callee: FunctionId,
        arguments: List<ExprId>,
    ) {
        let start = cx.expr_lists.len();
        for at in 0..arguments.len() {
            cx.module.expr_lists.add(cx[arguments][at]);
        }
        for holder in self.needed_by(callee) {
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
        match cx[global].storage {
            _ if function == cx.main() => Home::Local { first_use, is_declared: false },
            Storage::Shared => {
                self.join(cx, global, |state| &mut state.shared, ("Shared", "shared"))
            }
            Storage::Handle => {
                self.handle_members.push(global);
                self.join(cx, global, |state| &mut state.handles, ("Handles", "handles"))
            }
            _ => self.join(cx, global, |state| &mut state.globals, ("Globals", "globals")),
        }
    }

    fn needed_by(&self, function: FunctionId) -> impl Iterator<Item = VariableId> {
        let needs = self.needs[function.index()];
        self.holders
            .iter()
            .enumerate()
            .filter(move |(number, _)| needs.contains(*number))
            .map(|(_, &holder)| holder)
    }

    /// Where the entry point starts by assigning a global, that becomes its initializer, or a part
    /// of that of `handles`.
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
                Some(Home::Held(holder))
                    if self.handles.is_some_and(|handles| handles.number == holder.number) =>
                {
                    self.homes[global.index()] = Home::Assembled(value);
                    cx.module.stmts[id].kind = StmtKind::EMPTY;
                }
                _ => {}
            }
        }
    }

    /// Declares a local or a holder of the entry point's, and zeroes what the shader does not fill.
    fn declare(&self, cx: &mut Context, variable: VariableId, declarations: &mut Vec<StmtId>) {
        if cx[variable].storage == Storage::Shared {
            cx.module[variable].storage = Storage::Reference(AddressSpace::Threadgroup);
        }
        let is_filled = |cx: &Context, id: VariableId| cx[id].usage.contains(Usage::FILLED);
        let is_member = |cx: &Context, id: VariableId| cx[id].storage == Storage::Member(variable);
        let has_filled_member = self.globals.is_some_and(|globals| globals.variable == variable)
            && cx.globals.iter().any(|&id| is_member(cx, id) && is_filled(cx, id));
        let is_shared = cx[variable].storage == Storage::Reference(AddressSpace::Threadgroup);
        if !(is_shared || has_filled_member || is_filled(cx, variable)) {
            return declarations.push(cx.declare(variable, blank(cx[variable].ty)));
        }
        declarations.push(cx.stmt(StmtKind::Declare(variable, None)));
        for at in (0..cx.globals.len()).take_while(|_| has_filled_member) {
            let member = cx.globals[at];
            if is_member(cx, member) && !is_filled(cx, member) {
                declarations.push(cx.evaluate(assign(member, blank(cx[member].ty))));
            }
        }
    }

    fn finish_entry_point(mut self, cx: &mut Context) {
        if let StmtKind::Block(outermost) = cx[cx.body(cx.main())].kind {
            self.take_initializers(cx, outermost);
        }
        cx.span = Span::NONE;
        let (entry, mut declarations) = (cx.main(), Vec::new());
        if let Some(input) = self.input {
            cx.module[input.variable].binding = Some(Attribute::StageIn.into());
        }
        let bound = self.holders.iter().copied().filter(|&holder| cx[holder].binding.is_some());
        let mut parameters: Vec<VariableId> = bound.collect();
        sort_by_number(&mut parameters, |&holder| {
            self.input.is_none_or(|it| it.variable != holder).into()
        });
        cx.module[entry].parameters.splice(0..0, parameters);

        let is_pending = |id: &VariableId| {
            matches!(self.homes[id.index()], Home::Local { is_declared: false, .. })
        };
        let locals: Vec<VariableId> = cx.globals.iter().copied().filter(is_pending).collect();
        let holders = [self.output, self.globals, self.shared].into_iter().flatten();
        for variable in holders.map(|holder| holder.variable).chain(locals) {
            self.declare(cx, variable, &mut declarations);
        }
        if let Some(Holder { variable, .. }) = self.handles {
            let value = |member: &VariableId| match self.homes[member.index()] {
                Home::Assembled(value) => value,
                _ => unreachable!("the entry point assembles each handle"),
            };
            let values: Vec<ExprId> = self.handle_members.iter().map(value).collect();
            declarations.push(cx.declare(variable, construct(cx[variable].ty, values)));
        }
        let result = self.output.map(|output| output.variable.build(cx));
        cx.module[entry].result = result.map_or(TypeId::VOID, |result| cx[result].ty);
        let exit = result.map(|result| cx.stmt(StmtKind::Return(Some(result))));
        cx.extend_entry(&declarations, exit.as_slice());
        let variables = &cx.module.variables;
        cx.module.globals.retain(|&id| {
            matches!(self.homes[id.index()], Home::Itself)
                || matches!(variables[id].storage, Storage::Member(_))
        });
    }
}

fn append(cx: &mut Context, holder: Holder, member: Field) {
    let Type::Struct(id) = cx.types.get(cx[holder.variable].ty) else {
        unreachable!("a holder is a struct")
    };
    cx.module.types[id].fields.push(member);
}

fn names(cx: &Context, value: ExprId, global: VariableId, search: &mut Search) -> bool {
    let mut found = false;
    search.for_each_expr(cx, Node::Expr(value), Features::GLOBAL, |id| {
        found |= cx[id].kind == ExprKind::Variable(global);
    });
    found
}
