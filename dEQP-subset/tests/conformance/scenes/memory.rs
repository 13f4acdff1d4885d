//! Memory that threads or variables have in common.

use bevel::MslVersion;
use bevel_deqp::metal::Build;
use metal_sim::run::{Format, Job, Shape, Texture};

use super::{Scene, dispatch, stored, with_storage};

fn kernel(text: &str) -> Scene {
    Scene::compute(310, text)
}

fn counting(count: u16) -> Vec<u32> {
    (0..count).map(|number| f32::from(number).to_bits()).collect()
}

#[test]
fn memory_barriers_may_stand_in_divergent_code_before_a_barrier() {
    let text = "layout(local_size_x = 4) in;
        layout(std430, binding = 0) coherent buffer Data { uint data[4]; };
        layout(r32ui, binding = 0) coherent uniform highp uimage2D image;
        shared uint flag;
        void finish() { memoryBarrierShared(); memoryBarrierImage(); groupMemoryBarrier(); memoryBarrier(); }
        void main() {
            int own = int(gl_LocalInvocationIndex);
            if (own == 3) {
                flag = 5u; imageStore(image, ivec2(0), uvec4(60)); data[3] = 700u;
                finish();
            }
            barrier();
            if (own < 3) data[own] = flag + imageLoad(image, ivec2(0)).x + data[3];
        }";
    let image = Texture::from_fn(Shape::D2, Format::R32Ui, [1; 3], 1, |_| [0; 4]);
    let job = Job {
        images: [("image".to_owned(), image)].into(),
        ..with_storage("Data", &[0; 4], dispatch([1; 3]))
    };
    for version in [MslVersion::V2_3, MslVersion::V3_2] {
        let output = kernel(text).msl_version(version).matches_mesa(job.clone());
        assert_eq!(stored(&output, "Data"), [765, 765, 765, 700]);
    }
}

#[test]
fn volatile_blocks_hold_every_type() {
    for (packing, version) in
        [("std430", MslVersion::V2_0), ("std140, row_major", MslVersion::V3_2)]
    {
        let text = format!(
            "layout(local_size_x = 1) in;
            struct S {{ vec3 v; bool on; mat3x2 m; float a[2]; }};
            layout({packing}, binding = 0) volatile buffer Data {{ S s[2]; vec4 w; bvec2 b; uint n; vec2 rest[]; }};
            void main() {{
                int i = int(s[0].v.x);
                S copy = s[i];
                copy.m[1].y += copy.a[1];
                s[i + 1] = copy;
                w.zx = s[i].v.yz + rest[i + 1];
                w[i + 1]++;
                s[i].m[i + 2] = w.wy;
                s[i].v *= 2.0;
                b = not(b);
                atomicAdd(n, 1u);
            }}"
        );
        let job = with_storage("Data", &counting(80), dispatch([1; 3]));
        kernel(&text).msl_version(version).matches_mesa(job);
    }
}

#[test]
fn blocks_with_one_binding_see_each_other_s_stores() {
    let text = "layout(local_size_x = 1) in;
        layout(std430, binding = 1) readonly buffer Seen { float seen[]; };
        layout(std430, binding = 0) buffer Words { int first; int result; int count; int other; } words[2];
        layout(std430, binding = 1) buffer Pair { ivec2 pair; };
        void main() {
            words[1].first = 1;
            pair.x = 2;
            words[0].result = words[1].first;
            words[0].other = floatBitsToInt(seen[0]);
            words[0].count = seen.length();
        }";
    let job = with_storage("Words[0]", &[0; 4], with_storage("Pair", &[0; 4], dispatch([1; 3])));
    for outcome in kernel(text).on_metal(job) {
        assert_eq!(stored(&outcome.unwrap(), "Words[0]"), [0, 2, 4, 2]);
    }
}

/// An optimizer takes it that a store of a float leaves every integer as it was.
#[test]
fn blocks_with_one_binding_need_their_qualifiers_once_optimized() {
    let text = "layout(local_size_x = 1) in;
        layout(std430, binding = 0) buffer Words { uint word; uint result; };
        layout(std430, binding = 0) buffer Floats { float number[]; };
        void main() { uint at = result; word = 1u; number[at] = 2.0; result = word; }";
    let result = |scene: Scene| {
        let job = with_storage("Words", &[0; 2], with_storage("Floats", &[0; 2], dispatch([1; 3])));
        stored(&scene.build(Build::Optimized).on_metal(job).remove(0).unwrap(), "Words")[1]
    };
    assert_eq!(result(kernel(text)), 2f32.to_bits());
    assert_eq!(result(kernel(text).without_pass("qualify_memory")), 1);
}

#[test]
fn threads_may_store_to_different_components_of_a_vector() {
    let text = "layout(local_size_x = 3) in;
        layout(std430, binding = 0) buffer Data { uvec4 direct, copied; };
        shared uvec4 group;
        void main() {
            uint own = gl_LocalInvocationIndex;
            if (own == 0u) { direct.x = 1u; group.w = 8u; }
            if (own == 1u) { direct.zy = uvec2(3, 2); group.z = 7u; }
            if (own == 2u) { direct.w += 4u; group.xy = uvec2(5, 6); }
            barrier();
            if (own == 0u) copied = group;
        }";
    let result = |scene: Scene| {
        let job = with_storage("Data", &[0; 8], dispatch([1; 3]));
        stored(&scene.on_metal(job).remove(0).unwrap(), "Data")
    };
    let expected = [1, 2, 3, 4, 5, 6, 7, 8];
    assert_eq!(result(kernel(text)), expected);
    assert_ne!(result(kernel(text).without_pass("store_components")), expected);
}

#[test]
fn images_with_one_binding_see_each_other_s_stores() {
    let text = "layout(local_size_x = 1) in;
        layout(r32ui, binding = 1) writeonly uniform highp uimage2D written;
        layout(r32ui, binding = 1) volatile readonly uniform highp uimage2D read;
        layout(std430, binding = 0) buffer Data { uint result; };
        void main() { imageStore(written, ivec2(0), uvec4(9)); result = imageLoad(read, ivec2(0)).x; }";
    let image = Texture::from_fn(Shape::D2, Format::R32Ui, [1; 3], 1, |_| [0; 4]);
    let job = Job {
        images: ["written", "read"].map(|name| (name.to_owned(), image.clone())).into(),
        ..with_storage("Data", &[0], dispatch([1; 3]))
    };
    for outcome in kernel(text).on_metal(job) {
        assert_eq!(stored(&outcome.unwrap(), "Data"), [9]);
    }
}

#[test]
fn shared_booleans_keep_their_values() {
    let text = "layout(local_size_x = 2) in;
        layout(std430, binding = 0) buffer Data { uvec4 data[2]; };
        struct S { bvec3 v; mat2 m; uint n; bool a[2]; };
        shared bool flag; shared bvec4 lanes; shared S s[2];
        void flip(inout bool b) { b = !b; }
        void main() {
            uint i = gl_LocalInvocationIndex;
            s[i] = S(bvec3(i, 1, 0), mat2(3.0), 0u, bool[](true, i == 0u));
            lanes[i] = i == 1u;
            if (i == 0u) { flag = true; lanes.wz = bvec2(true, false); }
            barrier();
            flip(s[i].v.z);
            atomicAdd(s[0].n, 1u);
            barrier();
            S other = s[1u - i];
            data[i] = uvec4(lanes) + 2u * uvec4(other.v, flag) + 4u * uvec4(other.a[0], other.a[1], other.m[1].y, s[0].n);
        }";
    for version in [MslVersion::V2_3, MslVersion::V3_0] {
        kernel(text).msl_version(version).matches_mesa(with_storage(
            "Data",
            &[0; 8],
            dispatch([1; 3]),
        ));
    }
}

#[test]
fn the_largest_work_group_runs() {
    let text = "layout(local_size_x = 32, local_size_y = 32) in;
        layout(std430, binding = 0) buffer Data { float data[]; };
        void main() { data[gl_LocalInvocationIndex] *= 2.0; }";
    kernel(text).matches_mesa(with_storage("Data", &counting(1024), dispatch([1; 3])));
}
