//! The suites that run MSL in the simulator.

mod generated;
mod overloads;
mod scenes;
mod self_checking;
mod textures;
