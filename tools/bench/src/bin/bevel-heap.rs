//! Measures the heap. It is a program of its own, since counting would slow the other benchmarks.

use std::path::PathBuf;

use allocation_counter::AllocationInfo;
use anyhow::{Context, Result};
use bevel_bench::{Growth, Sample, read, row};
use clap::{Parser, ValueEnum};

/// Measures the peak heap and the allocations of each translation.
#[derive(Parser)]
struct Arguments {
    /// Shaders, as gzipped JSON Lines with name, stage, api and source
    set: PathBuf,
}

fn main() -> Result<()> {
    let samples = read(&Arguments::parse().set)?;
    let costs = samples.iter().map(measure).collect::<Result<Vec<_>>>()?;
    let largest = costs.iter().zip(&samples).max_by_key(|(cost, _)| cost.bytes_max);
    let (cost, sample) = largest.context("the set is empty")?;
    row("largest peak heap", format!("{} bytes ({})", cost.bytes_max, sample.name));
    let allocations: u64 = costs.iter().map(|cost| cost.count_total).sum();
    row("allocations per shader", (allocations / samples.len() as u64).to_string());
    for growth in Growth::value_variants() {
        let [few, many] = Growth::COUNTS.map(|count| measure(&growth.sample(count)));
        let ratio = many?.bytes_max as f64 / few?.bytes_max as f64;
        row(&format!("peak heap for ten times the {}", growth.name()), format!("{ratio:.1}x"));
    }
    Ok(())
}

fn measure(sample: &Sample) -> Result<AllocationInfo> {
    let mut outcome = Ok(());
    let cost = allocation_counter::measure(|| outcome = sample.translate().map(drop));
    outcome.map(|()| cost)
}
