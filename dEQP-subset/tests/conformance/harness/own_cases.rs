//! Every case in `cases/`, on Mesa and on targets that differ as much as they can.

use bevel::{Gpu, Mediump, MslVersion, Platform, RenderTarget};
use bevel_deqp::library::Engine;
use bevel_deqp::metal::Settings;

use super::{failures, own_cases};

fn assert_green(engine: Engine, settings: Settings) {
    let failures = failures(&own_cases(), engine, &settings);
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn mesa_confirms_the_cases() {
    assert_green(Engine::Mesa, Settings::default());
}

#[test]
fn cases_pass_on_the_default_target() {
    assert_green(Engine::Metal, Settings::default());
}

#[test]
fn cases_pass_on_the_oldest_macos() {
    let (msl_version, render_target) = (MslVersion::V2_0, RenderTarget::Texture);
    assert_green(
        Engine::Metal,
        Settings { msl_version, render_target, gpu: Some(Gpu::Other), ..Settings::default() },
    );
}

#[test]
fn cases_pass_on_the_newest_ios_in_half_precision() {
    let settings = Settings {
        msl_version: MslVersion::V4_0,
        platform: Platform::Ios,
        render_target: RenderTarget::Screen,
        mediump: Mediump::Half,
        ..Settings::default()
    };
    assert_green(Engine::Metal, settings);
}
