//! The suites that run MSL in the simulator.

mod textures;
