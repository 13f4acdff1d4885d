//! What each pass needs from the others, and what it gives them.

/// Where a pass may stand in the order.
pub struct Contract {
    /// What must hold when it starts.
    pub requires: &'static [Fact],
    /// What must not hold yet, because the pass needs the earlier form, or builds it.
    pub precedes: &'static [Fact],
    /// What holds when it ends. Every later pass keeps that true.
    pub establishes: Fact,
}

macro_rules! facts {
    ($($name:ident $description:literal,)*) => {
        /// Something that is true of the tree from one pass on.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Fact {
            $(#[doc = $description] $name,)*
        }

        impl Fact {
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            pub const fn description(self) -> &'static str {
                match self {
                    $(Self::$name => $description,)*
                }
            }
        }
    };
}

facts! {
    // Semantics.
    ExactMathNoted "`precise` and `invariant` are noted in the needs",
    UniqueNames "C++ finds each name where GLSL does",
    SpecializationsDeclared "each specialization constant follows from a function constant, or has its value",
    CodeInFunctions "every expression stands in a function",
    NoUnreadVaryings "nothing is computed for a varying that is not passed on",
    NanTestsExplicit "a comparison of a value with itself is `isnan`",
    FloatWidths "each float is a `float` or a `half` for good",
    NoPlaneHandles "each plane of pixel local storage is a global with its value",
    ControlOutputsShared "the outputs of a control shader are shared variables",
    TablesHoisted "constant arrays stand at program scope",
    NoUnusedArrays "every local array is used",
    SimpleSwizzles "nothing is stored through a selection from a swizzle",
    OutArgumentsFit "an `out` argument has its parameter's type, and aliases nothing",
    AnyOperandOrder "the operands of a node can be evaluated in any order",
    ArraysReadInPlace "a large array that a function only reads is not passed by value",
    NoFixedLengths "`.length()` is asked of unsized arrays only",
    UpdatesExpanded "`op=`, `++` and `--` remain only where Metal's do the same",

    // Guards.
    LoopsKept "a loop that may not end has an effect",
    ReturnsComplete "a function with a result ends in a `return`",
    VariablesZeroed "no variable is read before it is set",
    DiscardsExit "a discarded thread stores nothing, and soon ends",

    // Library.
    RegularConstructors "a constructor has exactly the components of its type",
    IntegersDefined "no operand makes an integer operator undefined",
    NativeMatrixOperators "matrices have only the operators that Metal has",
    IndicesClamped "every index is in range",
    ScalarEquality "`==` and `!=` give a `bool` for each component",
    MetalMeanings "only built-in functions on resources and inputs are left",

    // Textures.
    SamplersCombined "a sampler is made of Metal's own types, and no `subpassLoad` is left",
    TexturesGated "the target has every texture and lookup of the shader's",
    ShadowLevelsFit "a shadow lookup chooses its level in a way that the target has",
    CubeGradientsFit "cube gradients are as the GPU reads them",
    SingleOffsets "a gather has one offset at most, in Metal's range",
    NoSparseLookups "no sparse lookup of GLSL's is left",
    NoLookups "no built-in function on a sampler is left",

    // Memory.
    SingleImages "an image is a uniform or a parameter, and no array or temporary holds one",
    MemoryQualified "each buffer says whether it is `const`, `coherent` or `volatile`",
    NoBarriers "no barrier of GLSL's is left",
    ImageAccessSettled "each image has the type of a Metal texture",
    NoImageCalls "no built-in function on an image is left",
    NoAtomics "no atomic function of GLSL's is left",

    // Interface.
    PrimitivesCulled "a fragment function first drops the primitives that a distance culls",
    NoInterpolationCalls "no call to `interpolateAt*` is left",
    EntryPointMade "`main` is the function that Metal calls, and runs to its end",
    NoEmits "no call to `EmitVertex` or `EndPrimitive` is left",
    RecordsWritten "a vertex or evaluation shader that is a kernel stores its outputs",
    PatchWritten "a control shader stores its outputs and its levels",
    RecordsRead "the inputs that a kernel wrote come from its buffer",
    FeedbackCaptured "the entry point stores what transform feedback captures",
    ProvokingVertexTaken "the rasterizer's feed gives the flat values of GL's provoking vertex",
    LayerOfViewChosen "a vertex function with several views sends each to its layer",
    VertexOutputsBound "a vertex function's outputs have their attributes",
    FragmentOutputsBound "a fragment function's outputs have their attributes",
    StageInputsBound "attributes and incoming varyings have their attributes",
    PlanesBound "the entry point loads and stores pixel local storage",
    BuiltinInputsSet "the entry point sets the built-in inputs",
    ExcessThreadsSkipped "a thread that stands for no invocation returns at once",

    // Resources.
    HandlesAssembled "the entry point starts by assigning each uniform that holds samplers or counters",
    BuffersLaidOut "every access to a buffer is to its stored form",
    ComponentsStoredAlone "a store to common memory writes whole vectors or single scalars",
    NoMutableGlobals "every global is a constant, or a member of a struct that is passed down",
    ArgumentsGathered "every parameter of the entry point has a slot or a role",

    // Finishing.
    NoConstantDivisions "no `uint` is divided by a constant",
    ShortExpressions "an expression nests no deeper than Metal's compiler takes",
    TemporariesDeclared "every temporary has a declaration",
    CasesSkipNothing "no label of a `switch` comes after a declaration",
    EntryPointsListed "the module lists its entry points, and no traversal reaches them",
}

/// A set of facts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Facts(u128);

impl Facts {
    #[must_use]
    pub const fn with(self, fact: Fact) -> Self {
        Self(self.0 | 1 << fact as u32)
    }

    pub const fn contains(self, fact: Fact) -> bool {
        self.0 >> fact as u32 & 1 != 0
    }
}
