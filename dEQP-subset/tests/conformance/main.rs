//! The suites that run MSL in the simulator.

mod generated;
mod harness;
mod overloads;
mod scenes;
mod self_checking;
mod textures;
