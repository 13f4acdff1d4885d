//! Bits that say what a subtree does, so that a pass visits only the nodes that concern it.

use bevel_builtins::{BuiltinFunction, Lookup, Scalar};
use bitflags::bitflags;

use crate::{
    BinaryOp, Contents, Direction, ExprId, ExprKind, Module, Node, StmtKind, Storage, TypeId,
    UnaryOp,
};

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Features: u32 {
        /// Changes a variable or memory, other than inside a function that it calls.
        const WRITES = 1;
        /// Calls a function in the tree, which may do anything.
        const CALLS = 1 << 1;
        /// Reads something that can change, as any function in the tree may.
        const READS = 1 << 2;
        const TEMPORARY = 1 << 3;
        const OUT_ARGUMENT = 1 << 4;
        /// This and the next leave out updates, which are spelled out where that matters.
        const INTEGER_ARITHMETIC = 1 << 5;
        /// An operator on matrices other than a plain product.
        const MATRIX_ARITHMETIC = 1 << 6;
        /// A constructor that drops components, converts in passing, truncates a float, or
        /// involves a matrix.
        const IRREGULAR_CONSTRUCTOR = 1 << 7;
        /// `^^`, or `==` or `!=` on more than scalars.
        const EQUALITY = 1 << 8;
        const DYNAMIC_INDEX = 1 << 9;
        /// A swizzle or index of a swizzle, or `.length()`.
        const RARE_SELECTION = 1 << 10;
        /// A built-in function without a feature of its own.
        const BUILTIN_CALL = 1 << 11;
        /// A built-in function on a sampler or image.
        const TEXTURE_CALL = 1 << 12;
        const INTERPOLATION = 1 << 13;
        /// An atomic operation on a buffer, counter or shared variable, or a barrier.
        const SYNCHRONIZATION = 1 << 14;
        /// A use of a variable that is declared outside functions. Of constants, only those with a
        /// matrix count, since Metal holds the others as they are.
        const GLOBAL = 1 << 15;
        /// A use of a storage block or a shared variable.
        const BUFFER = 1 << 16;
        /// A use of a uniform block, or of a uniform that has an array, a struct or a boolean.
        const IRREGULAR_UNIFORM = 1 << 17;
        /// A constant array or struct.
        const AGGREGATE_CONSTANT = 1 << 18;
        const UNINITIALIZED = 1 << 19;
        const LOOP = 1 << 20;
        const SWITCH = 1 << 21;
        const DISCARD = 1 << 22;
        const RETURN = 1 << 23;
        /// `op=` on integers or matrices, or `++` or `--`.
        const UPDATE = 1 << 24;
        /// A derivative, or a lookup that takes its level from one in a fragment shader.
        const DERIVATIVE = 1 << 25;
        /// `==`, `!=`, `<=` or `>=` on floats, where the second operand is not constant.
        const FLOAT_COMPARISON = 1 << 27;
        /// A jump, or a condition that may be constant. Code can be dead only next to one of these.
        const DEAD_END = 1 << 28;
        /// `/` or `%` on `uint`.
        const UNSIGNED_DIVISION = 1 << 29;
        /// A built-in function on a sampler that is more than a filtered lookup at an implicit level.
        const RARE_LOOKUP = 1 << 30;
        const IMAGE_CALL = 1 << 31;
        /// Set on every node, for passes that must see them all.
        const ANY = 1 << 26;

        /// Evaluating it twice, or not at all, could show.
        const EFFECTS = Self::WRITES.bits() | Self::CALLS.bits() | Self::TEMPORARY.bits();
    }
}

impl Features {
    fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::empty() }
    }
}

impl Module {
    #[inline]
    pub fn features(&self, node: Node) -> Features {
        match node {
            Node::Expr(id) => self[id].features,
            Node::Stmt(id) => self[id].features,
        }
    }

    /// The features of one node, leaving out those of its operands.
    #[inline(always)]
    pub fn own_features(&self, kind: ExprKind, ty: TypeId) -> Features {
        let own = match kind {
            ExprKind::Constant(_) => Features::AGGREGATE_CONSTANT.when(ty.numeric().is_none()),
            ExprKind::Variable(id) => match self[id].storage {
                Storage::Local | Storage::Parameter(Direction::In) => Features::READS,
                Storage::Uniform => {
                    let irregular = Contents::ARRAY | Contents::STRUCT | Contents::BOOL;
                    let is_irregular = self.types.contents(ty).intersects(irregular);
                    Features::GLOBAL | Features::IRREGULAR_UNIFORM.when(is_irregular)
                }
                storage => self.use_of(storage, ty),
            },
            ExprKind::Unary(UnaryOp::Plus | UnaryOp::Negate, _) => arithmetic(ty),
            ExprKind::Binary(BinaryOp::Equal | BinaryOp::NotEqual, left, right) => {
                Features::EQUALITY.when(ty.is_scalar() && !self[left].ty.is_scalar())
                    | self.float_comparison(right)
            }
            ExprKind::Binary(BinaryOp::LessEqual | BinaryOp::GreaterEqual, _, right) => {
                self.float_comparison(right)
            }
            ExprKind::Binary(BinaryOp::And | BinaryOp::Or, first, second) => {
                self.condition(first) | self.condition(second)
            }
            ExprKind::Conditional(first, ..) => self.condition(first),
            ExprKind::Binary(BinaryOp::Xor, ..) => Features::EQUALITY,
            ExprKind::Binary(BinaryOp::Multiply, ..) => {
                arithmetic(ty) - Features::MATRIX_ARITHMETIC
            }
            ExprKind::Binary(BinaryOp::Divide | BinaryOp::Remainder, ..) => {
                arithmetic(ty) | Features::UNSIGNED_DIVISION.when(ty.is_made_of(Scalar::Uint))
            }
            ExprKind::Binary(..) => arithmetic(ty),
            ExprKind::Assign(None, ..) => Features::WRITES,
            ExprKind::Assign(Some(_), _, value) => {
                let arithmetic = arithmetic(ty) | arithmetic(self[value].ty);
                Features::WRITES | Features::UPDATE.when(!arithmetic.is_empty())
            }
            ExprKind::Step(..) => Features::WRITES | Features::UPDATE,
            ExprKind::Index(base, index) => {
                Features::DYNAMIC_INDEX.when(self.constant_id(index).is_none())
                    | self.selection(base)
            }
            ExprKind::Swizzle(base, _) => self.selection(base),
            ExprKind::Construct(arguments) => {
                Features::IRREGULAR_CONSTRUCTOR.when(self.is_irregular(ty, &self[arguments]))
            }
            ExprKind::Call(function, _) => {
                let mut parameters = self[function].parameters.iter();
                let writes = parameters.any(|&id| self[id].storage.is_written_back());
                Features::CALLS
                    | Features::READS
                    | (Features::WRITES | Features::OUT_ARGUMENT).when(writes)
            }
            ExprKind::Builtin(
                BuiltinFunction::Equal
                | BuiltinFunction::NotEqual
                | BuiltinFunction::LessThanEqual
                | BuiltinFunction::GreaterThanEqual,
                arguments,
            ) => Features::BUILTIN_CALL | self.float_comparison(self[arguments][1]),
            ExprKind::Builtin(function, arguments) => builtin(function, arguments.len()),
            ExprKind::Length(_) => Features::RARE_SELECTION,
            ExprKind::Metal(intrinsic, _) => intrinsic.row().effects,
            ExprKind::Bind(..) => Features::TEMPORARY,
            ExprKind::Unary(..) | ExprKind::Sequence(_) | ExprKind::Field(..) => Features::empty(),
        };
        own | Features::ANY
    }

    #[inline]
    fn use_of(&self, storage: Storage, ty: TypeId) -> Features {
        let is_global = match storage {
            Storage::GlobalConstant(_) => self.types.contents(ty).contains(Contents::MATRIX),
            _ => storage.is_global(),
        };
        Features::READS.when(storage.is_mutable())
            | Features::GLOBAL.when(is_global)
            | Features::BUFFER.when(matches!(storage, Storage::Buffer | Storage::Shared))
    }

    /// The features of one statement, leaving out those of what it holds.
    #[inline(always)]
    pub(crate) fn own_stmt_features(&self, kind: StmtKind) -> Features {
        let own = match kind {
            StmtKind::Declare(_, None) => Features::UNINITIALIZED,
            StmtKind::If { condition, .. } => self.condition(condition),
            StmtKind::For { .. } if self.starts_past_its_bound(kind) => {
                Features::LOOP | Features::DEAD_END
            }
            StmtKind::For { condition: Some(condition), .. }
            | StmtKind::While { condition, .. } => Features::LOOP | self.condition(condition),
            StmtKind::For { .. } | StmtKind::DoWhile { .. } => Features::LOOP,
            StmtKind::Switch { selector, .. } => Features::SWITCH | self.condition(selector),
            StmtKind::Discard => Features::DISCARD | Features::DEAD_END,
            StmtKind::Return(_) => Features::RETURN | Features::DEAD_END,
            StmtKind::Break | StmtKind::Continue => Features::DEAD_END,
            _ => Features::empty(),
        };
        own | Features::ANY
    }

    /// Whether a loop is like `for (int i = 0; i < COUNT; ..)` with a count of zero.
    pub fn starts_past_its_bound(&self, kind: StmtKind) -> bool {
        if let StmtKind::For { init: Some(init), condition: Some(test), .. } = kind
            && let StmtKind::Declare(counter, Some(start)) = self[init].kind
            && let ExprKind::Binary(BinaryOp::Less, left, bound) = self[test].kind
            && self[left].kind == ExprKind::Variable(counter)
        {
            let start = self.constant_value(start);
            return start.is_some() && start == self.constant_value(bound);
        }
        false
    }

    #[inline]
    fn condition(&self, condition: ExprId) -> Features {
        Features::DEAD_END.when(self[condition].features == Features::ANY)
    }

    fn float_comparison(&self, right: ExprId) -> Features {
        let has_floats = self.types.contents(self[right].ty).contains(Contents::FLOAT);
        Features::FLOAT_COMPARISON.when(has_floats && self.constant_id(right).is_none())
    }

    fn selection(&self, base: ExprId) -> Features {
        Features::RARE_SELECTION.when(matches!(self[base].kind, ExprKind::Swizzle(..)))
    }

    fn is_irregular(&self, ty: TypeId, arguments: &[ExprId]) -> bool {
        let floats = arguments.iter().map(|&argument| self[argument].ty.floats());
        if let (Some(made), Some(given)) = (ty.floats(), floats.sum::<Option<u32>>()) {
            return given > made;
        }
        let Some(made) = ty.numeric() else { return false };
        let mut components = 0;
        for given in arguments.iter().filter_map(|&argument| self[argument].ty.numeric()) {
            let converts = given.scalar != made.scalar;
            let truncates_float = given.scalar.is_float() && made.scalar.is_integer();
            if given.is_matrix() || truncates_float || converts && given.rows != made.rows {
                return true;
            }
            components += u32::from(given.rows);
        }
        made.is_matrix() || components > made.rows.into()
    }
}

#[inline]
fn arithmetic(ty: TypeId) -> Features {
    Features::INTEGER_ARITHMETIC.when(ty.is_integer())
        | Features::MATRIX_ARITHMETIC.when(ty.is_matrix())
}

fn builtin(function: BuiltinFunction, arguments: usize) -> Features {
    use BuiltinFunction as F;
    let family = match function {
        F::Texture(lookup) => {
            let is_rare = lookup.without(Lookup::PROJECTIVE) != Lookup::PLAIN;
            Features::TEXTURE_CALL
                | Features::RARE_LOOKUP.when(is_rare)
                | Features::DERIVATIVE.when(lookup.has_implicit_level())
        }
        F::Dfdx | F::Dfdy | F::Fwidth => Features::BUILTIN_CALL | Features::DERIVATIVE,
        F::TextureSize | F::SparseTexelsResident | F::SubpassLoad => {
            Features::TEXTURE_CALL | Features::RARE_LOOKUP
        }
        F::ImageSize | F::ImageLoad | F::SparseImageLoad | F::ImageStore | F::ImageAtomic(_) => {
            Features::TEXTURE_CALL | Features::IMAGE_CALL
        }
        F::InterpolateAtCentroid | F::InterpolateAtSample | F::InterpolateAtOffset => {
            Features::INTERPOLATION
        }
        _ if function.writes_memory() || function.reads_memory() => Features::SYNCHRONIZATION,
        _ => Features::BUILTIN_CALL,
    };
    family
        | (Features::WRITES | Features::OUT_ARGUMENT).when(function.out_parameters(arguments) != 0)
        | Features::WRITES.when(function.writes_memory())
        | Features::READS.when(function.reads_memory())
}
