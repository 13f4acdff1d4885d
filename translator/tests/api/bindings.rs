//! The slots that resources get.

use bevel::reflection::StageInterface;
use bevel::{BindingMap, Diagnostics, Stage, TranslateOptions};
use pretty_assertions::assert_eq;

use crate::{assert_compiles, assert_says, es};

const SHADER: &str = "uniform float u; uniform A { vec4 v; } a[2]; uniform B { vec4 w; }; \
    uniform lowp sampler2D unused, first[2]; uniform lowp sampler2DMS many; \
    uniform lowp sampler2D last; out vec4 c; \
    @ c = u * a[0].v * w * gl_FragCoord * texture(first[0], w.xy) * texture(last, w.xy) \
    * texelFetch(many, ivec2(0), 0);";

fn bind(map: BindingMap) -> Result<StageInterface, Diagnostics> {
    let shader = es("310").shader(Stage::Fragment, SHADER);
    let translation = shader.translate(&TranslateOptions::new().bindings(map))?;
    assert_compiles(&translation);
    Ok(translation.reflection().fragment.clone().unwrap())
}

/// The slots of the driver uniforms, the default uniforms and the blocks.
fn buffers(stage: &StageInterface) -> Vec<u32> {
    let own = [
        stage.driver_uniforms.as_ref().unwrap().slot,
        stage.default_uniforms.as_ref().unwrap().slot,
    ];
    own.into_iter().chain(stage.blocks.iter().map(|block| block.slot)).collect()
}

fn textures(stage: &StageInterface) -> Vec<(&str, u32, Option<u32>)> {
    stage.textures.iter().map(|one| (&*one.name, one.texture_slot, one.sampler_slot)).collect()
}

#[test]
fn buffers_count_down_and_textures_up() {
    let stage = bind(BindingMap::new()).unwrap();
    assert_eq!(buffers(&stage), [30, 29, 28, 27, 26]);
    assert_eq!(
        textures(&stage),
        [
            ("first[0]", 0, Some(0)),
            ("first[1]", 1, Some(1)),
            ("many", 2, None),
            ("last", 3, Some(2))
        ]
    );
}

#[test]
fn what_the_map_leaves_out_takes_the_slots_that_remain() {
    let own = BindingMap::new().default_uniforms(1);
    let map = BindingMap::new()
        .default_uniforms(9)
        .block("A", 29)
        .block("Absent", 29)
        .texture("first", 5)
        .sampler("first[1]", 0)
        .texture("many", 0)
        .stage(Stage::Fragment, own);
    let stage = bind(map).unwrap();
    assert_eq!(buffers(&stage), [28, 1, 29, 30, 27]);
    assert_eq!(
        textures(&stage),
        [
            ("first[0]", 5, Some(5)),
            ("first[1]", 6, Some(0)),
            ("many", 0, None),
            ("last", 1, Some(1))
        ]
    );
}

#[test]
fn a_slot_that_is_taken_or_absent_is_an_error() {
    let clash = BindingMap::new().texture("first", 0).texture("last", 1);
    assert_says(bind(clash), "gives `last` texture slot 1, which another resource has");
    assert_says(
        bind(BindingMap::new().block("A", 30)),
        "`A[1]` buffer slot 31, but Metal's last is 30",
    );
    assert_says(bind(BindingMap::new().sampler("last", u32::MAX)), "Metal's last is 15");
}
