//! The state that the passes share.

use std::cell::{Cell, OnceCell};
use std::ops::Deref;
use std::rc::Rc;

use bevel_ast::{
    Capability, Diagnostic, ExprId, ExprKind, Features, FunctionId, Length, Module, Name, Node,
    Span, StmtKind, Storage, TypeId, Variable, VariableId, Walk,
};
use bevel_builtins::BuiltinVariable;
use hashbrown::HashMap;

use crate::analysis::{Effects, Range, Ranges, derives_computed_values, is_place_operand};
use crate::compose::Helpers;
use crate::edit::Queue;
use crate::plan::{FunctionIndex, Guards, MetalFunction, Plan};
use crate::{DriverUniform, FunctionConstant, Needs};

const FORGOTTEN: &str = "a pass changed the module directly, and did not call `forget_analyses`";

const UNKNOWN: Features = Features::all();

/// The tree being lowered. It derefs to the module for reading; changes go through the queue.
pub struct Context<'a> {
    /// For adding nodes and symbols. A visitor never overwrites a node here.
    pub module: &'a mut Module,
    pub plan: &'a Plan,
    /// The function of the plan that this tree becomes.
    pub function: &'a MetalFunction,
    pub index: FunctionIndex,
    pub needs: Needs,
    /// The span that new nodes get: that of the node being visited.
    pub span: Span,
    /// Whether a fragment shader takes derivatives, for itself or to choose a mip level.
    pub uses_derivatives: bool,
    /// Whether helper lanes must run its code, and not only interpolate.
    pub derives_computed_values: bool,
    pub(crate) walk: Walk,
    /// Memory that each copy of an expression uses again.
    pub(crate) copying: (Walk, Vec<ExprId>),
    /// What any function does, or all bits until that is worked out.
    features: Cell<Features>,
    effects: OnceCell<Rc<Effects>>,
    ranges: OnceCell<Ranges>,
    pub(crate) queue: Queue,
    pub(crate) helpers: Helpers,
    pub(crate) driver_uniforms: Vec<(DriverUniform, VariableId)>,
    pub(crate) function_constants: [Option<VariableId>; FunctionConstant::ALL.len()],
    pub(crate) refusal: Option<Diagnostic>,
    taken_names: HashMap<Name, u32>,
    temporaries: u32,
}

impl Deref for Context<'_> {
    type Target = Module;

    #[inline]
    fn deref(&self) -> &Module {
        self.module
    }
}

impl<'a> Context<'a> {
    pub fn new(module: &'a mut Module, plan: &'a Plan, index: FunctionIndex) -> Self {
        let function = &plan[index];
        let mut cx = Self {
            module,
            plan,
            function,
            index,
            needs: Needs::default(),
            span: Span::NONE,
            uses_derivatives: false,
            derives_computed_values: false,
            walk: Walk::default(),
            copying: Default::default(),
            features: Cell::new(UNKNOWN),
            effects: OnceCell::new(),
            ranges: OnceCell::new(),
            queue: Queue::default(),
            helpers: Helpers::default(),
            driver_uniforms: Vec::new(),
            function_constants: [None; _],
            refusal: None,
            taken_names: HashMap::new(),
            temporaries: 0,
        };
        cx.uses_derivatives =
            function.kind.has_derivatives() && cx.features().contains(Features::DERIVATIVE);
        cx.derives_computed_values = cx.uses_derivatives && derives_computed_values(&cx);
        cx
    }

    /// What any function does.
    #[inline]
    pub fn features(&self) -> Features {
        if self.features.get() == UNKNOWN {
            self.features.set(self.gather_features());
        }
        debug_assert_eq!(self.features.get(), self.gather_features(), "{FORGOTTEN}");
        self.features.get()
    }

    #[inline(never)]
    fn gather_features(&self) -> Features {
        let bodies = self.definitions.iter().map(|&function| self[self.body(function)].features);
        bodies.fold(Features::empty(), Features::union)
    }

    #[inline]
    pub(crate) fn is_known_to_lack(&self, features: Features) -> bool {
        let known = if cfg!(debug_assertions) { self.features() } else { self.features.get() };
        !known.intersects(features)
    }

    /// What each function does. It is worked out again after edits.
    pub fn effects(&self) -> Rc<Effects> {
        debug_assert!(
            self.effects.get().is_none_or(|kept| **kept == Effects::new(self)),
            "{FORGOTTEN}"
        );
        Rc::clone(self.effects.get_or_init(|| Rc::new(Effects::new(self))))
    }

    /// The counters of loops. They are worked out again after edits.
    pub fn ranges(&self) -> &Ranges {
        self.ranges.get_or_init(|| Ranges::new(self))
    }

    /// For a pass that changes the module directly. Edits through the queue do this by themselves.
    pub fn forget_analyses(&mut self) {
        self.features.set(UNKNOWN);
        if self.effects.get().is_some() || self.ranges.get().is_some() {
            (self.effects, self.ranges) = Default::default();
        }
    }

    /// A pass can add symbols without an edit, and the effects would know nothing of those.
    #[inline]
    pub(crate) fn forget_outgrown_analyses(&mut self) {
        if self.effects.get().is_some_and(|effects| !effects.covers(self.module)) {
            self.forget_analyses();
        }
    }

    #[inline]
    pub fn guards(&self, guard: Guards) -> bool {
        self.function.guards.contains(guard)
    }

    /// Ends the translation with this error when the pass is over. The first one wins.
    pub fn refuse(&mut self, error: Diagnostic) {
        self.refusal.get_or_insert(error);
    }

    /// Whether the target can do this. If not, the visited node is refused.
    pub fn require(&mut self, capability: Capability) -> bool {
        self.needs.capabilities |= capability.bit();
        let verdict = self.plan.target.require(capability, self.span);
        verdict.map_err(|error| self.refuse(error)).is_ok()
    }

    /// As [`Self::require`], for a row of Metal's vocabulary.
    #[inline]
    pub fn require_any(&mut self, needs: Option<Capability>) {
        if let Some(capability) = needs {
            self.require(capability);
        }
    }

    /// The nodes around the one being visited, innermost first.
    pub fn ancestors(&self) -> impl Iterator<Item = Node> {
        self.walk.ancestors()
    }

    /// The expression that the visited one is an operand of.
    pub fn parent(&self) -> Option<ExprId> {
        self.walk.parent().map(|(parent, _)| parent)
    }

    /// Whether the visited expression stands for a place, so that a copy of its value will not do.
    pub fn is_place(&self) -> bool {
        self.walk.parent().is_some_and(|(parent, at)| is_place_operand(self, self[parent].kind, at))
    }

    /// Whether the visited expression, `id`, is evaluated for its effects alone.
    pub fn is_value_unused(&self, mut id: ExprId) -> bool {
        for ancestor in self.ancestors() {
            match ancestor {
                Node::Expr(parent) => match self[parent].kind {
                    ExprKind::Sequence(list) if self[list].last() == Some(&id) => id = parent,
                    kind => return matches!(kind, ExprKind::Sequence(_)),
                },
                Node::Stmt(parent) => {
                    return match self[parent].kind {
                        StmtKind::For { step, .. } => step == Some(id),
                        kind => matches!(kind, StmtKind::Expr(_)),
                    };
                }
            }
        }
        false
    }

    /// The values that an integer operand of the visited expression can take.
    pub fn range(&self, id: ExprId) -> Range {
        self.ranges().range(self, id, self.is_in_loop_body())
    }

    /// Whether an integer operation in the visited statement provably does not wrap.
    pub fn cannot_overflow(&self, id: ExprId) -> bool {
        self.ranges().exact_range(self, id, self.is_in_loop_body()).is_some()
    }

    fn is_in_loop_body(&self) -> bool {
        self.walk.statement().is_some_and(|id| !matches!(self[id].kind, StmtKind::For { .. }))
    }

    /// Whether the visited expression, `id`, is what its parent selects from.
    #[inline]
    pub fn is_selected_from(&self, id: ExprId) -> bool {
        self.parent().is_some_and(|parent| self[parent].kind.selected_from() == Some(id))
    }

    #[inline]
    pub fn main(&self) -> FunctionId {
        self.module.main.expect("a checked shader has a main function")
    }

    /// `name` the first time that it is asked for, and a numbered form of it after that.
    pub fn unique(&mut self, name: Name) -> Name {
        let taken = self.taken_names.entry(name).or_insert(0);
        *taken += 1;
        if *taken == 1 { name } else { name.numbered(*taken) }
    }

    /// A variable that nothing declares yet.
    pub fn variable(&mut self, name: Name, ty: TypeId, storage: Storage) -> VariableId {
        self.module.variables.add(Variable { span: self.span, ..Variable::new(name, ty, storage) })
    }

    /// A local with a fresh name, for [`bind`](crate::compose::bind) to declare.
    pub fn temporary(&mut self, ty: TypeId) -> VariableId {
        self.temporaries += 1;
        self.variable(Name::generated("tmp").numbered(self.temporaries), ty, Storage::Local)
    }

    pub fn global(&mut self, name: Name, ty: TypeId, storage: Storage) -> VariableId {
        let id = self.variable(name, ty, storage);
        self.module.globals.push(id);
        id
    }

    /// A built-in variable, which is added if the shader does not name it.
    pub fn builtin_variable(
        &mut self,
        builtin: BuiltinVariable,
        name: &'static str,
        ty: TypeId,
        storage: Storage,
    ) -> VariableId {
        self.builtin(builtin).unwrap_or_else(|| {
            let id = self.global(Name::generated(name), ty, storage);
            self.module[id].builtin = Some(builtin);
            id
        })
    }

    /// The global that stands for a member of the driver uniforms.
    pub fn driver_uniform(&mut self, field: DriverUniform) -> VariableId {
        if let Some(&(_, id)) = self.driver_uniforms.iter().find(|known| known.0 == field) {
            return id;
        }
        let ty = self.driver_uniform_type(field);
        let id = self.global(Name::generated(field.name()), ty, Storage::Uniform);
        self.driver_uniforms.push((field, id));
        id
    }

    pub(crate) fn driver_uniform_type(&mut self, field: DriverUniform) -> TypeId {
        let scalar = TypeId::vector(field.scalar(), 1);
        match field.elements() {
            1 => scalar,
            count => self.module.types.array(scalar, Length::Fixed(count)),
        }
    }
}
