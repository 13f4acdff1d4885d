//! One shader: its arenas, and what it declares outside functions.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use bevel_builtins::{BuiltinVariable, ExtensionSet, Precision, Stage, Version};
use string_interner::Symbol as _;

use crate::{
    AddressSpace, Arena, ConstantId, Device, EntryPoint, Expr, ExprId, ExprKind, Function,
    FunctionId, Geometry, Interner, Length, List, Name, Span, Specialization, Stmt, StmtId,
    StmtKind, Symbol, Tessellation, Type, TypeId, Types, Variable, VariableId,
};

/// A checked shader. Cloning copies flat arenas, so each link lowers a copy of its own.
#[derive(Clone, Debug, PartialEq)]
pub struct Module {
    pub stage: Stage,
    pub version: Version,
    /// Those that an `#extension` directive enabled at any point.
    pub extensions: ExtensionSet,
    pub modes: Modes,
    pub names: Arc<Interner>,
    pub types: Types,
    pub variables: Arena<Variable>,
    pub functions: Arena<Function>,
    pub exprs: Arena<Expr>,
    pub stmts: Arena<Stmt>,
    pub expr_lists: Arena<ExprId>,
    pub stmt_lists: Arena<StmtId>,
    pub(crate) constants: Vec<u32>,
    /// What is declared outside functions, in order. A built-in joins when it is first named.
    pub globals: Vec<VariableId>,
    /// The initializers of [`Storage::Global`](crate::Storage) variables, in order.
    pub initializers: Vec<(VariableId, ExprId)>,
    pub specializations: Vec<Specialization>,
    /// The functions that have a body, in order.
    pub definitions: Vec<FunctionId>,
    pub main: Option<FunctionId>,
    /// After lowering: the constants that follow from function constants, with their values.
    pub derived_constants: Vec<(VariableId, ExprId)>,
    /// After lowering: the functions that Metal calls.
    pub entry_points: Vec<EntryPoint>,
}

/// What layout declarations and pragmas say about the shader as a whole.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modes {
    pub local_size: Option<[u32; 3]>,
    /// `layout(vertices = N) out` of a tessellation control shader.
    pub output_vertices: Option<u32>,
    pub tessellation: Tessellation,
    pub geometry: Geometry,
    /// `layout(num_views = N) in` of a vertex shader.
    pub views: Option<u32>,
    pub has_pixel_local_storage: bool,
    pub early_fragment_tests: bool,
    pub depth: DepthLayout,
    pub blend_equations: crate::BlendEquations,
    /// `#pragma STDGL invariant(all)`.
    pub invariant_all: bool,
    /// Whether all device memory is coherent between threadgroups. Lowering sets this and the rest.
    pub coherent_buffers: bool,
    pub coherent_images: bool,
    /// Whether the shader only reads its atomic counters.
    pub const_counters: bool,
    /// Whether a shadow sampler is made of some separate texture.
    pub depth_textures: bool,
    /// Whether each shadow sampler says if its texture holds fixed-point depth.
    pub mixed_depth_formats: bool,
}

impl Modes {
    pub const fn counter_space(self) -> AddressSpace {
        AddressSpace::Device(Device { is_const: self.const_counters, is_volatile: false })
    }
}

/// How `gl_FragDepth` was redeclared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DepthLayout {
    #[default]
    Any,
    Greater,
    Less,
    Unchanged,
}

impl Module {
    /// With room for the tree of a shader that has this many tokens, and for what lowering always adds.
    pub fn new(stage: Stage, version: Version, names: Arc<Interner>, tokens: usize) -> Self {
        Self {
            types: Types::with_room(),
            variables: Arena::with_capacity(tokens / 10 + 24),
            functions: Arena::with_capacity(tokens / 48 + 2),
            exprs: Arena::with_capacity(tokens * 3 / 4 + 128),
            stmts: Arena::with_capacity(tokens / 8 + 24),
            expr_lists: Arena::with_capacity(tokens / 8 + 32),
            stmt_lists: Arena::with_capacity(tokens / 8 + 24),
            constants: Vec::with_capacity(tokens / 8 + 16),
            globals: Vec::with_capacity(tokens / 16 + 16),
            definitions: Vec::with_capacity(tokens / 48 + 2),
            ..Self::empty(stage, version, names)
        }
    }

    /// Moves the tree out. What stays has its stage, version, extensions and modes, and is empty.
    pub fn take(&mut self) -> Self {
        let empty = Self::empty(self.stage, self.version, Arc::clone(&self.names));
        std::mem::replace(self, Self { extensions: self.extensions, modes: self.modes, ..empty })
    }

    fn empty(stage: Stage, version: Version, names: Arc<Interner>) -> Self {
        Self {
            stage,
            version,
            extensions: ExtensionSet::EMPTY,
            modes: Modes::default(),
            names,
            types: Types::default(),
            variables: Arena::default(),
            functions: Arena::default(),
            exprs: Arena::default(),
            stmts: Arena::default(),
            expr_lists: Arena::default(),
            stmt_lists: Arena::default(),
            constants: Vec::new(),
            globals: Vec::new(),
            initializers: Vec::new(),
            specializations: Vec::new(),
            definitions: Vec::new(),
            main: None,
            derived_constants: Vec::new(),
            entry_points: Vec::new(),
        }
    }

    /// Adds a node, and works out its features and depth.
    #[inline]
    pub fn add_expr(
        &mut self,
        kind: ExprKind,
        ty: TypeId,
        precision: Precision,
        span: Span,
    ) -> ExprId {
        let expr = self.make_expr(kind, ty, precision, span);
        self.exprs.add(expr)
    }

    /// The node that [`Self::add_expr`] would add.
    #[inline(always)]
    pub fn make_expr(&self, kind: ExprKind, ty: TypeId, precision: Precision, span: Span) -> Expr {
        let (mut features, mut depth) = (self.own_features(kind, ty), 0);
        self.for_each_operand(kind, |operand| {
            features |= self[operand].features;
            depth = depth.max(self[operand].depth);
        });
        Expr { kind, ty, precision, depth: depth.saturating_add(1), features, span }
    }

    /// Adds a node, and works out its features and depth.
    #[inline]
    pub fn add_stmt(&mut self, kind: StmtKind, span: Span) -> StmtId {
        let stmt = self.make_stmt(kind, span);
        self.stmts.add(stmt)
    }

    /// The node that [`Self::add_stmt`] would add.
    #[inline(always)]
    pub fn make_stmt(&self, kind: StmtKind, span: Span) -> Stmt {
        let (mut features, mut depth) = (self.own_stmt_features(kind), 0);
        self.for_each_child(kind, |child| {
            let (more, height) = match child {
                Node::Expr(id) => (self[id].features, self[id].depth),
                Node::Stmt(id) => (self[id].features, self[id].depth),
            };
            features |= more;
            depth = depth.max(height);
        });
        Stmt { kind, depth: depth.saturating_add(1), features, span }
    }

    /// Visits the operands in the order of their evaluation.
    #[inline(always)]
    pub fn for_each_operand(&self, kind: ExprKind, mut visit: impl FnMut(ExprId)) {
        match kind {
            ExprKind::Constant(_) | ExprKind::Variable(_) => {}
            ExprKind::Unary(_, a)
            | ExprKind::Step(_, a)
            | ExprKind::Field(a, _)
            | ExprKind::Swizzle(a, _)
            | ExprKind::Length(a)
            | ExprKind::Bind(_, a) => visit(a),
            ExprKind::Binary(_, a, b) | ExprKind::Assign(_, a, b) | ExprKind::Index(a, b) => {
                visit(a);
                visit(b);
            }
            ExprKind::Conditional(a, b, c) => [a, b, c].into_iter().for_each(visit),
            ExprKind::Sequence(list)
            | ExprKind::Construct(list)
            | ExprKind::Call(_, list)
            | ExprKind::Builtin(_, list)
            | ExprKind::Metal(_, list) => {
                for &operand in &self[list] {
                    visit(operand);
                }
            }
        }
    }

    /// Visits what a statement holds, in source order.
    #[inline(always)]
    pub fn for_each_child(&self, kind: StmtKind, mut visit: impl FnMut(Node)) {
        match kind {
            StmtKind::Expr(value)
            | StmtKind::Declare(_, Some(value))
            | StmtKind::Case(Some(value))
            | StmtKind::Return(Some(value)) => visit(Node::Expr(value)),
            StmtKind::Block(list) | StmtKind::Group(list) => {
                self[list].iter().copied().map(Node::Stmt).for_each(visit);
            }
            StmtKind::If { condition, then, otherwise } => {
                visit(Node::Expr(condition));
                visit(Node::Stmt(then));
                otherwise.map(Node::Stmt).map(visit);
            }
            StmtKind::For { init, condition, step, body } => {
                init.map(Node::Stmt).map(&mut visit);
                condition.map(Node::Expr).map(&mut visit);
                step.map(Node::Expr).map(&mut visit);
                visit(Node::Stmt(body));
            }
            StmtKind::While { condition, body } => {
                visit(Node::Expr(condition));
                visit(Node::Stmt(body));
            }
            StmtKind::DoWhile { body, condition } => {
                visit(Node::Stmt(body));
                visit(Node::Expr(condition));
            }
            StmtKind::Switch { selector, body } => {
                visit(Node::Expr(selector));
                self[body].iter().copied().map(Node::Stmt).for_each(visit);
            }
            StmtKind::Declare(_, None)
            | StmtKind::Case(None)
            | StmtKind::Return(None)
            | StmtKind::Break
            | StmtKind::Continue
            | StmtKind::Discard => {}
        }
    }

    #[inline]
    pub fn add_constant(&mut self, scalars: &[u32]) -> ConstantId {
        let id = ConstantId(self.constants.len() as u32);
        self.constants.extend_from_slice(scalars);
        id
    }

    /// The scalars of all constants.
    pub fn constants(&self) -> &[u32] {
        &self.constants
    }

    /// How many scalars the pool of constants holds.
    pub fn constant_count(&self) -> usize {
        self.constants.len()
    }

    #[inline]
    pub fn constant(&self, id: ConstantId, ty: TypeId) -> &[u32] {
        &self.constants[id.0 as usize..][..self.types.components(ty) as usize]
    }

    /// The value of a folded expression or a named constant.
    #[inline(always)]
    pub fn constant_id(&self, expr: ExprId) -> Option<ConstantId> {
        match self[expr].kind {
            ExprKind::Constant(id) => Some(id),
            ExprKind::Variable(id) => self[id].storage.constant(),
            _ => None,
        }
    }

    /// The scalars of a folded expression or a named constant.
    #[inline]
    pub fn constant_value(&self, expr: ExprId) -> Option<&[u32]> {
        self.constant_id(expr).map(|id| self.constant(id, self[expr].ty))
    }

    /// The variable that `expr` names, or selects a part of.
    pub fn root_variable(&self, mut expr: ExprId) -> Option<VariableId> {
        loop {
            match self[expr].kind {
                ExprKind::Variable(id) => return Some(id),
                ExprKind::Index(base, _)
                | ExprKind::Field(base, _)
                | ExprKind::Swizzle(base, _) => {
                    expr = base;
                }
                _ => return None,
            }
        }
    }

    /// The definitions, and then the entry points.
    pub fn functions_in_order(&self) -> impl Iterator<Item = FunctionId> {
        self.definitions.iter().copied().chain(self.entry_points.iter().map(|entry| entry.function))
    }

    /// Whether a pipeline can have another work group than [`Modes::local_size`].
    pub fn has_free_local_size(&self) -> bool {
        self.specializations.iter().any(|it| it.is_free && it.axis.is_some())
    }

    /// The variable for a built-in that the shader names.
    pub fn builtin(&self, builtin: BuiltinVariable) -> Option<VariableId> {
        self.globals.iter().copied().find(|&id| self[id].builtin == Some(builtin))
    }

    #[inline]
    pub fn text(&self, symbol: Symbol) -> &str {
        self.names
            .resolve(symbol)
            .unwrap_or_else(|| panic!("symbol {} is foreign", symbol.to_usize()))
    }

    /// A name as the GLSL spells it.
    pub fn source_name(&self, name: Name) -> &str {
        name.source.map_or(name.prefix(), |symbol| self.text(symbol))
    }
}

impl Types {
    /// A type as GLSL spells it, for messages.
    pub fn describe(&self, ty: TypeId, names: &Interner) -> String {
        let mut text = match self.get(self.innermost(ty)) {
            Type::Basic(basic) => basic.to_string(),
            Type::Struct(id) => {
                let name = self[id].name;
                name.source.and_then(|symbol| names.resolve(symbol)).unwrap_or(name.prefix()).into()
            }
            Type::Metal(metal) => format!("{metal:?}"),
            Type::Array(..) | Type::Error => "?".into(),
        };
        let mut rest = ty;
        while let Some((element, length)) = self.as_array(rest) {
            match length {
                Length::Fixed(length) => text += &format!("[{length}]"),
                Length::Unsized => text += "[]",
            }
            rest = element;
        }
        text
    }
}

/// Either kind of node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Expr(ExprId),
    Stmt(StmtId),
}

macro_rules! index_by {
    ($($id:ty => $arena:ident: $item:ty,)*) => {$(
        impl Index<$id> for Module {
            type Output = $item;

            #[inline]
            fn index(&self, id: $id) -> &$item {
                &self.$arena[id]
            }
        }
    )*};
}

index_by! {
    ExprId => exprs: Expr,
    StmtId => stmts: Stmt,
    VariableId => variables: Variable,
    FunctionId => functions: Function,
    List<ExprId> => expr_lists: [ExprId],
    List<StmtId> => stmt_lists: [StmtId],
}

impl IndexMut<VariableId> for Module {
    fn index_mut(&mut self, id: VariableId) -> &mut Variable {
        &mut self.variables[id]
    }
}

impl IndexMut<FunctionId> for Module {
    fn index_mut(&mut self, id: FunctionId) -> &mut Function {
        &mut self.functions[id]
    }
}
