//! Translates GLSL ES to the Metal Shading Language.
