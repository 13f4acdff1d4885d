//! The GLSL ES preprocessor, parser and checks (internal to Bevel).
