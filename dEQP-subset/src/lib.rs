//! The conformance harness of Bevel. Its library is internal: use the `bevel-deqp` command.

pub mod browser;
pub mod compare;
pub mod differential;
pub mod export;
pub mod glsl;
pub mod interface;
pub mod library;
pub mod mesa;
pub mod metal;
pub mod report;
pub mod suites;
