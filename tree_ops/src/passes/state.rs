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
    AddressSpace, Attribute, ExprId, ExprKind, Features, Field, FunctionId, Name, Node, Span,
    StmtId, StmtKind, Storage, Struct, StructKind, Type, TypeId, VariableId,
};
use hashbrown::HashMap;

use crate::build::{Term, blank, call, construct};
use crate::{Context, DriverUniform, Visitor};

pub fn run(cx: &mut Context) {
    let mut state = State::new(cx);
    cx.traverse(&mut state);
    state.finish_entry_point(cx);
}

/// Something that is passed down by reference.
#[derive(Clone, Copy)]
struct Holder {
    variable: VariableId,
    /// Its position in [`State::holders`], which is its bit in a function's needs.
    number: usize,
}

#[derive(Clone, Copy)]
enum Home {
    /// Not named so far.
    Unknown,
    /// A constant, or no global at all.
    Itself,
    /// A holder, or a member of one.
    Held(Holder),
    /// A local of the entry point, with how often it was named.
    Local { uses: u32, is_declared: bool },
}

struct State {
    homes: Vec<Home>,
    /// Metal's buffer slots keep these well under 64.
    holders: Vec<VariableId>,
    input: Option<Holder>,
    output: Option<Holder>,
    globals: Option<Holder>,
    shared: Option<Holder>,
    handles: Option<Holder>,
    /// The value of each member of `handles`.
    handle_values: HashMap<Name, ExprId>,
    /// For each function, the holders that it takes.
    needs: Vec<u64>,
    function: FunctionId,
}

impl State {
    fn new(cx: &mut Context) -> Self {
        let mut state = Self {
            homes: vec![Home::Itself; cx.variables.len()],
            holders: Vec::new(),
            input: None,
            output: None,
            globals: None,
            shared: None,
            handles: None,
            handle_values: HashMap::new(),
            needs: vec![0; cx.functions.len()],
            function: cx.main(),
        };
        cx.span = Span::NONE;
        for at in 0..cx.globals.len() {
            let id = cx.globals[at];
            state.homes[id.index()] = match (cx[id].storage, cx[id].binding) {
                (Storage::GlobalConstant(_) | Storage::FunctionConstant, _) => Home::Itself,
                (_, None) => Home::Unknown,
                (Storage::Uniform, _) => Home::Held(state.hold(cx, id, AddressSpace::Constant)),
                (Storage::Buffer, _) => Home::Held(state.hold(cx, id, AddressSpace::Device)),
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

    fn hold(&mut self, cx: &mut Context, variable: VariableId, space: AddressSpace) -> Holder {
        cx.module[variable].storage = Storage::Reference(space);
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
        self.hold(cx, variable, space)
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

    /// The struct stops at the last field that the shader reads.
    fn declare_driver_uniforms(&mut self, cx: &mut Context) {
        let Some(last) = cx.driver_uniforms.iter().map(|&(field, _)| field).max() else { return };
        let driver = self.hold_struct(cx, ("DriverUniforms", "driver"), AddressSpace::Constant);
        cx.module[driver.variable].binding =
            Some(Attribute::Buffer(cx.config.slots.driver_uniforms).into());
        for &field in &DriverUniform::ALL[..=last as usize] {
            let ty = cx.driver_uniform_type(field);
            append(cx, driver, Field::new(Name::generated(field.name()), ty));
        }
        for &(_, variable) in &cx.driver_uniforms {
            cx.module[variable].storage = Storage::Member(driver.variable);
        }
    }

    /// The entry point is walked last, so a global that it meets first is its own.
    fn settle(&mut self, cx: &mut Context, global: VariableId) -> Home {
        match cx[global].storage {
            _ if self.function == cx.main() => Home::Local { uses: 0, is_declared: false },
            Storage::Shared => {
                self.join(cx, global, |state| &mut state.shared, ("Shared", "shared"))
            }
            Storage::Handle => {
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
            .filter(move |(number, _)| needs >> number & 1 != 0)
            .map(|(_, &holder)| holder)
    }

    fn finish_entry_point(self, cx: &mut Context) {
        cx.span = Span::NONE;
        let (entry, mut declarations) = (cx.main(), Vec::new());
        if let Some(input) = self.input {
            cx.module[input.variable].binding = Some(Attribute::Plain("stage_in").into());
        }
        let bound = self.holders.iter().copied().filter(|&holder| cx[holder].binding.is_some());
        let mut parameters: Vec<VariableId> = bound.collect();
        parameters.sort_by_key(|&holder| self.input.is_none_or(|input| input.variable != holder));
        cx.module[entry].parameters.splice(0..0, parameters);

        let is_pending = |id: &VariableId| {
            matches!(self.homes[id.index()], Home::Local { is_declared: false, .. })
        };
        let locals: Vec<VariableId> = cx.globals.iter().copied().filter(is_pending).collect();
        let holders = [self.output, self.globals, self.shared].into_iter().flatten();
        for variable in holders.map(|holder| holder.variable).chain(locals) {
            if cx[variable].storage == Storage::Shared {
                cx.module[variable].storage = Storage::Reference(AddressSpace::Threadgroup);
            }
            declarations.push(match cx[variable].storage {
                Storage::Reference(AddressSpace::Threadgroup) => {
                    cx.stmt(StmtKind::Declare(variable, None))
                }
                _ => cx.declare(variable, blank(cx[variable].ty)),
            });
        }
        if let Some(Holder { variable, .. }) = self.handles {
            let members =
                cx.types.as_struct(cx[variable].ty).into_iter().flat_map(|all| &all.fields);
            let values: Vec<ExprId> =
                members.map(|member| self.handle_values[&member.name]).collect();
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

impl Visitor for State {
    const INTEREST: Features = Features::GLOBAL.union(Features::CALLS);

    fn enter_function(&mut self, _: &mut Context, id: FunctionId) {
        self.function = id;
    }

    fn expr(&mut self, cx: &mut Context, id: ExprId) {
        let needs = match cx[id].kind {
            ExprKind::Variable(global) => {
                if matches!(self.homes[global.index()], Home::Unknown) {
                    self.homes[global.index()] = self.settle(cx, global);
                }
                match &mut self.homes[global.index()] {
                    Home::Held(holder) => 1 << holder.number,
                    Home::Local { uses, .. } => return *uses += 1,
                    Home::Unknown | Home::Itself => return,
                }
            }
            ExprKind::Call(callee, arguments) if self.needs[callee.index()] != 0 => {
                let mut arguments = cx[arguments].to_vec();
                arguments.extend(self.needed_by(callee).map(|holder| holder.build(cx)));
                cx.replace(id, call(callee, arguments));
                self.needs[callee.index()]
            }
            _ => return,
        };
        self.needs[self.function.index()] |= needs;
    }

    /// Where the entry point starts by assigning a global, that becomes its initializer.
    fn stmt(&mut self, cx: &mut Context, id: StmtId) {
        let StmtKind::Expr(effect) = cx[id].kind else { return };
        let ExprKind::Assign(None, target, value) = cx[effect].kind else { return };
        let ExprKind::Variable(global) = cx[target].kind else { return };
        match &mut self.homes[global.index()] {
            Home::Local { uses: 1, is_declared }
                if is_outermost(cx) && cx[global].storage != Storage::Shared =>
            {
                *is_declared = true;
                cx.replace_stmt(id, StmtKind::Declare(global, Some(value)));
            }
            Home::Held(holder)
                if self.handles.is_some_and(|handles| handles.number == holder.number) =>
            {
                self.handle_values.insert(cx[global].name, value);
                cx.replace_stmt(id, StmtKind::EMPTY);
            }
            _ => {}
        }
    }

    fn leave_function(&mut self, cx: &mut Context, id: FunctionId) {
        if id != cx.main() {
            cx.module[id].parameters.extend(self.needed_by(id));
        }
    }
}

/// Whether the visited statement is in the scope of the function's body itself.
fn is_outermost(cx: &Context) -> bool {
    let is_group =
        |node| matches!(node, Node::Stmt(id) if matches!(cx[id].kind, StmtKind::Group(_)));
    cx.ancestors().skip_while(|&node| is_group(node)).nth(1).is_none()
}
