//! Work that the GPU is spared, and the near misses where it must still be done. Each scene checks
//! the text for which of the two it is, and then the results.

mod arithmetic;
mod arrays;
mod loops;
mod varyings;

use bevel::{RenderTarget, Stage};

use super::Scene;

fn msl(scene: &Scene, stage: Stage) -> String {
    scene.translate(RenderTarget::Any).msl(stage).unwrap().text().to_owned()
}

/// Checks that the stage's MSL has `sign` exactly where a case says so, and compares all with Mesa.
#[track_caller]
fn check(
    (stage, sign): (Stage, &str),
    cases: impl IntoIterator<Item = (Scene, bool)>,
    job: &metal_sim::run::Job,
) {
    let checked = cases.into_iter().map(|(scene, has_sign)| {
        let text = msl(&scene, stage);
        assert_eq!(text.contains(sign), has_sign, "`{sign}` in:\n{text}");
        (scene, job.clone())
    });
    Scene::all_match_mesa(checked);
}
