//! GLSL ES as static data (internal to Bevel).
