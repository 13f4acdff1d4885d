//! The tree traverser and the passes that lower GLSL ES to Metal (internal to Bevel).
