//! The command line of Bevel, a translator from GLSL ES to the Metal Shading Language.
