//! The `gl_` variables.

/// A built-in variable, whichever spelling named it. Built-in constants are folded instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BuiltinVariable {
    DepthRange,
    NumSamples,
    DrawId,
    BaseVertex,
    BaseInstance,
    VertexId,
    InstanceId,
    Position,
    PointSize,
    /// An output of the vertex stage and an input of the fragment stage.
    ClipDistance,
    CullDistance,
    FragCoord,
    FrontFacing,
    PointCoord,
    HelperInvocation,
    SampleId,
    SamplePosition,
    SampleMaskIn,
    PrimitiveId,
    Layer,
    LastFragData,
    FragColor,
    FragData,
    SecondaryFragColor,
    SecondaryFragData,
    FragDepth,
    SampleMask,
    NumWorkGroups,
    WorkGroupId,
    LocalInvocationId,
    GlobalInvocationId,
    LocalInvocationIndex,
}
