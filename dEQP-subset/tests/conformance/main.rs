//! The suites that run MSL in the simulator.

mod generated;
mod overloads;
mod self_checking;
mod scenes;
mod textures;
