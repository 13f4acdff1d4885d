//! Kernels of the kind that people write.

use bevel::MslVersion;
use fastrand::Rng;
use metal_sim::run::{Format, Job, Shape, Texture, float_words};

use super::{Scene, bytes, dispatch, stored, with_storage, with_uniform};

fn kernel(text: &str) -> Scene {
    Scene::compute(310, text)
}

fn integers(seed: u64, count: usize, end: u32) -> Vec<u32> {
    let mut random = Rng::with_seed(seed);
    (0..count).map(|_| random.u32(..end)).collect()
}

/// From -2 to 2.
fn floats(seed: u64, count: usize) -> Vec<u32> {
    integers(seed, count, 4000)
        .iter()
        .map(|&number| (number as f32 / 1000.0 - 2.0).to_bits())
        .collect()
}

fn picture(format: Format) -> Texture {
    let mut random = Rng::with_seed(3);
    Texture::from_fn(Shape::D2, format, [20, 12, 1], 1, |_| {
        [(); 4].map(|()| random.f32().to_bits())
    })
}

#[test]
fn prefix_sum() {
    let input = integers(1, 256, 1000);
    let job = with_storage("Values", &input, with_storage("Totals", &[0; 4], dispatch([2, 1, 1])));
    let output = kernel(include_str!("kernels/prefix_sum.comp")).matches_mesa(job);
    assert_eq!(stored(&output, "Values")[127], input[..127].iter().sum::<u32>());
}

#[test]
fn histogram() {
    let job = Job {
        images: [("picture".to_owned(), picture(Format::Rgba8))].into(),
        ..dispatch([3, 2, 1])
    };
    let output = kernel(include_str!("kernels/histogram.comp")).matches_mesa(with_storage(
        "Histogram",
        &[0; 32],
        job,
    ));
    assert_eq!(stored(&output, "Histogram").iter().sum::<u32>(), 20 * 12);
}

#[test]
fn tiled_matrix_product() {
    let [rows, inner, columns] = [13, 19, 10];
    let mut job =
        with_uniform("size", &[rows, inner, columns].map(|size| size as u32), dispatch([2, 2, 1]));
    for (name, seed, count) in
        [("Left", 1, rows * inner), ("Right", 2, inner * columns), ("Product", 3, rows * columns)]
    {
        job = with_storage(name, &floats(seed, count), job);
    }
    kernel(include_str!("kernels/matrix_product.comp")).matches_mesa(job);
}

#[test]
fn image_blur() {
    let images = [("source", Format::Rgba8), ("blurred", Format::Rgba32F)];
    let job = Job {
        images: images.map(|(name, format)| (name.to_owned(), picture(format))).into(),
        ..dispatch([3, 2, 1])
    };
    kernel(include_str!("kernels/blur.comp")).matches_mesa(with_uniform(
        "weights",
        &float_words(&[0.4, 0.2, 0.1]),
        job,
    ));
}

#[test]
fn particle_update() {
    let job = Job {
        blocks: [("World".to_owned(), bytes(&floats(5, 32)))].into(),
        atomic_counters: [(0, bytes(&[0]))].into(),
        ..with_storage("Particles", &floats(4, 50 * 12), dispatch([2, 1, 1]))
    };
    let output = kernel(include_str!("kernels/particles.comp")).matches_mesa(with_uniform(
        "step_time",
        &float_words(&[0.125]),
        job,
    ));
    assert_ne!(output.atomic_counters[&0], bytes(&[0]));
}

#[test]
fn bitonic_sort() {
    let job = with_storage("Entries", &integers(6, 2 * 128, 1 << 20), dispatch([1; 3]));
    let output = kernel(include_str!("kernels/bitonic_sort.comp")).matches_mesa(job);
    assert!(stored(&output, "Entries").iter().step_by(2).is_sorted());
}

#[test]
fn barriers_serve_every_version() {
    for version in [MslVersion::V2_0, MslVersion::V3_2] {
        let job = with_storage("Values", &integers(1, 128, 1000), dispatch([1; 3]));
        let scene = kernel(include_str!("kernels/prefix_sum.comp")).msl_version(version);
        scene.matches_mesa(with_storage("Totals", &[0; 4], job));
    }
}
