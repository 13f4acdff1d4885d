//! The conformance harness of Bevel.
