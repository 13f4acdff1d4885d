//! Benchmarks of Bevel beside its peers.
