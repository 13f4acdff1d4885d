//! The conformance harness of Bevel. Its library is internal: use the `bevel-deqp` command.

pub mod browser;
pub mod differential;
pub mod glsl;
pub mod interface;
pub mod library;
pub mod mesa;
pub mod metal;
pub mod report;
pub mod suites;
