//! A memory barrier that orders something is emitted or refused, and never dropped.

use bevel::{MslVersion, Stage, TranslateOptions};

use crate::es;

const MEMORY: &str = "layout(std430, binding = 0) coherent buffer B { uint done, flag, data; };
    layout(std430, binding = 1) buffer Plain { uint plain; };
    layout(r32ui, binding = 0) coherent uniform highp uimage2D image;
    layout(binding = 0) uniform atomic_uint counter;
    void publish() { data = 1u; memoryBarrierBuffer(); }
    void deeper() { publish(); }";

/// How many barriers and fences the MSL has, or the refusal.
fn translate(stage: Stage, body: &str, version: MslVersion) -> Result<usize, String> {
    let group = match stage {
        Stage::Compute => {
            "layout(local_size_x = 8) in; shared uint s[2]; void sync() { groupMemoryBarrier(); barrier(); }"
        }
        _ => "",
    };
    let shader = es("310").shader(stage, &format!("{MEMORY} {group} uniform bool some; @ {body}"));
    let translation = shader.translate(&TranslateOptions::new().msl_version(version));
    let translation = translation.map_err(|errors| errors.to_string())?;
    let text = translation.stages()[0].text();
    Ok(text.matches("threadgroup_barrier").count() + text.matches("atomic_thread_fence").count())
}

#[test]
fn what_early_versions_cannot_order_is_refused_with_the_version_that_can() {
    let cases = [
        (Stage::Compute, "if (some) { deeper(); atomicAdd(done, 1u); }"),
        (Stage::Compute, "deeper(); atomicCounterIncrement(counter);"),
        (Stage::Compute, "deeper(); barrier(); if (some) atomicAdd(done, 1u);"),
        (Stage::Compute, "if (some) { deeper(); flag = 1u; }"),
        (Stage::Compute, "if (some) return; deeper(); flag = 1u;"),
        (Stage::Compute, "while (some) { flag = 1u; if (plain == 0u) continue; memoryBarrier(); }"),
        (
            Stage::Compute,
            "if (some) { imageStore(image, ivec2(0), uvec4(1)); memoryBarrierImage(); flag = 1u; }",
        ),
        (Stage::Compute, "if (some) { s[0] = 1u; memoryBarrierShared(); s[1] = 1u; } barrier();"),
        (
            Stage::Compute,
            "for (;;) { s[0] = 1u; groupMemoryBarrier(); if (some) break; sync(); } s[1] = 1u;",
        ),
        (Stage::Compute, "switch (plain) { case 0u: publish(); default: flag = 1u; }"),
        (Stage::Fragment, "publish(); flag = 1u;"),
        (
            Stage::Fragment,
            "atomicAdd(plain, 1u); memoryBarrier(); atomicCounterIncrement(counter);",
        ),
    ];
    for (stage, body) in cases {
        let refusal = translate(stage, body, MslVersion::V3_1).expect_err(body);
        assert!(refusal.contains("needs MSL 3.2"), "{body}: {refusal}");
        assert!(translate(stage, body, MslVersion::V3_2).unwrap() > 0, "{body}");
    }
}

#[test]
fn the_rest_waits_where_it_must_and_nowhere_else() {
    let cases = [
        (Stage::Compute, "deeper(); flag = 1u;", 1),
        (Stage::Compute, "s[0] = 1u; memoryBarrierShared(); plain = s[1];", 1),
        (Stage::Compute, "for (int i = 0; i < 2; i++) { s[i] = data; sync(); data = s[0]; }", 1),
        (Stage::Compute, "if (some) publish(); barrier(); flag = data;", 1),
        (Stage::Compute, "while (some) { s[0]++; sync(); memoryBarrierShared(); }", 1),
        (Stage::Compute, "if (some) { plain = 1u; memoryBarrierBuffer(); plain++; }", 0),
        (Stage::Compute, "if (some) deeper();", 0),
        (Stage::Fragment, "publish(); plain = data;", 0),
    ];
    for (stage, body, waits) in cases {
        assert_eq!(translate(stage, body, MslVersion::V2_3), Ok(waits), "{body}");
    }
}
