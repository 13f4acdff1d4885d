//! The Metal Shading Language printer (internal to Bevel).
