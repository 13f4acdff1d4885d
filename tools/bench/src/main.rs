//! The `bevel-bench` command.

#[cfg(feature = "mozangle")]
mod angle;
mod c_library;
mod conversions;
mod cores;
mod cost;
mod glslang;
mod instructions;
mod large;
mod reuse;
mod time;
mod wasm;

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use bevel_bench::read;
use clap::Parser;

/// Measures Bevel beside its peers. A SET is gzipped JSON Lines with name, stage, api and source.
#[derive(Parser)]
enum Command {
    /// Time on one thread, beside mozangle if that feature is on, and the size of the output
    Time {
        set: PathBuf,
        /// Each shader's time is the least of this many runs
        #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
        runs: u32,
    },
    /// Instructions by callgrind: on the set, on an empty shader, and as shaders grow
    Instructions { set: PathBuf },
    /// Instructions with a `bevel::Cache`, as a ratio to those without
    Reuse { set: PathBuf },
    /// Growth, time and peak memory of `bevel translate` on shaders near the limits
    Large(large::Large),
    /// Write a callgrind profile of the set's translations
    Profile {
        set: PathBuf,
        #[arg(short, long, value_name = "FILE", default_value = "callgrind.out")]
        output: PathBuf,
    },
    /// Time as processes, beside glslangValidator with spirv-cross
    Glslang { set: PathBuf },
    /// What the MSL comes to once clang has optimized it, beside glslang with SPIRV-Cross
    Cost(cost::Cost),
    /// What `bevel translate` and `bevel batch` gain from a second core
    Cores {
        set: PathBuf,
        /// The command to run
        #[arg(default_value = "target/release/bevel")]
        bevel: PathBuf,
    },
    /// Size and instructions of shared C libraries, as a C program uses them
    C {
        set: PathBuf,
        #[arg(default_values = ["target/release/libbevel_c.so", "target/small/libbevel_c.so"])]
        libraries: Vec<PathBuf>,
    },
    /// Time of the npm package in Node, as a ratio to native
    Wasm { set: PathBuf },
    /// The conversions between half and float that `--mediump half` leaves
    Conversions {
        set: PathBuf,
        /// The command to run
        #[arg(default_value = "target/release/bevel")]
        bevel: PathBuf,
        /// The last pass of that command
        #[arg(long, default_value = bevel::passes().last())]
        last_pass: String,
    },
    /// What the other commands run in a process of its own
    #[command(hide = true)]
    Work(instructions::Work),
    #[command(hide = true)]
    ReuseWork(reuse::Work),
    #[command(hide = true)]
    Watch { program: PathBuf, arguments: Vec<OsString> },
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Time { set, runs } => time::report(&read(&set)?, runs),
        Command::Cores { set, bevel } => cores::report(&read(&set)?, &bevel),
        Command::Conversions { set, bevel, last_pass } => {
            conversions::report(&read(&set)?, &bevel, &last_pass)
        }
        Command::Instructions { set } => instructions::report(&set),
        Command::Profile { set, output } => instructions::profile(&set, &output),
        Command::Glslang { set } => glslang::report(&read(&set)?),
        Command::C { set, libraries } => c_library::report(&read(&set)?, &libraries),
        Command::Wasm { set } => wasm::report(&read(&set)?),
        Command::Large(large) => large.report(),
        Command::Reuse { set } => reuse::report(&set),
        Command::ReuseWork(work) => work.run(),
        Command::Work(work) => work.run(),
        Command::Cost(cost) => cost.report(),
        Command::Watch { program, arguments } => large::print_cost(&program, &arguments),
    }
}
