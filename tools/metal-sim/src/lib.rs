//! Checks and runs Metal Shading Language on the CPU with clang.
