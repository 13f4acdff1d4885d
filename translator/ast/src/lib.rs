//! The typed tree of a shader (internal to Bevel).
