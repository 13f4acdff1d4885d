//! Time in process.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use bevel_bench::{Sample, row};

type Translator<'a> = &'a dyn Fn(&Sample) -> Result<()>;

pub fn report(samples: &[Sample], runs: u32) -> Result<()> {
    ensure!(!samples.is_empty(), "the set is empty");
    let bevel = |sample: &Sample| black_box(sample.translate()).map(drop);
    #[cfg(feature = "mozangle")]
    let ours = {
        let angle = crate::angle::Angle::new()?;
        let [ours, theirs] = measure(samples, runs, [&bevel, &|sample| angle.translate(sample)])?;
        summarize("mozangle", &theirs);
        compare(samples, &ours, &theirs);
        ours
    };
    #[cfg(not(feature = "mozangle"))]
    let [ours] = measure(samples, runs, [&bevel])?;
    summarize("Bevel", &ours);

    let mut bytes = 0;
    for sample in samples {
        bytes += sample.translate()?.stages()[0].text().len();
    }
    let theirs: u64 = samples.iter().map(|sample| sample.angle_output_bytes).sum();
    row("bytes of MSL", bytes.to_string());
    if theirs > 0 {
        row("share of ANGLE's bytes", format!("{:.1}%", 100.0 * bytes as f64 / theirs as f64));
    }
    Ok(())
}

/// The translators take turns, so that a busy machine slows them alike. The first shader of a turn
/// finds the processor's caches full of the other's code, so each run starts with another.
pub fn measure<const N: usize>(
    samples: &[Sample],
    runs: u32,
    translators: [Translator<'_>; N],
) -> Result<[Vec<Duration>; N]> {
    let mut least = [(); N].map(|()| vec![Duration::MAX; samples.len()]);
    for run in 0..runs as usize {
        let first = run * samples.len() / runs as usize;
        for (translate, times) in translators.iter().zip(&mut least) {
            for at in (first..samples.len()).chain(0..first) {
                let start = Instant::now();
                translate(&samples[at])?;
                times[at] = start.elapsed().min(times[at]);
            }
        }
    }
    Ok(least)
}

pub fn summarize(name: &str, times: &[Duration]) {
    let mut sorted = times.to_vec();
    sorted.sort();
    let (total, median) = (times.iter().sum::<Duration>(), sorted[sorted.len() / 2]);
    row(&format!("{name}: total, median"), format!("{total:.2?}, {median:.1?}"));
}

pub fn compare(samples: &[Sample], ours: &[Duration], theirs: &[Duration]) {
    let total = |times: &[Duration]| times.iter().sum::<Duration>();
    row("speed-up in total", format!("{:.1}x", total(theirs).div_duration_f64(total(ours))));
    let ratios = theirs.iter().zip(ours).map(|(theirs, &ours)| theirs.div_duration_f64(ours));
    if let Some((ratio, sample)) = ratios.zip(samples).min_by(|a, b| a.0.total_cmp(&b.0)) {
        row("least speed-up", format!("{ratio:.2}x ({})", sample.name));
    }
}
