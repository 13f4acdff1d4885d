use metal_sim::run::{Format, Job, Place, Shape, Texture, Work};
use pretty_assertions::assert_eq;
use serde_json::json;

use super::{Shaders, data, with_data};

const IDS: &str =
    ", uint local [[thread_index_in_threadgroup]], uint3 global [[thread_position_in_grid]]";
const BARRIER: &str = "threadgroup_barrier(mem_flags::mem_threadgroup);";

fn with_image(threads: u32, body: &str) -> (Shaders, Job) {
    let parameters = format!("{IDS}, texture2d<uint, access::read_write> image [[texture(0)]]");
    let images = json!([{ "name": "image", "texture_slot": 0, "access": "read_write" }]);
    let shaders = Shaders::kernel(threads, &parameters, body).reflect("compute", "images", images);
    let image = Texture::from_fn(Shape::D2, Format::R32Ui, [1; 3], 1, |_| [5; 4]);
    (
        shaders,
        Job { images: [("image".to_owned(), image)].into(), ..with_data(Job::default(), &[0; 2]) },
    )
}

#[test]
fn a_barrier_orders_threadgroup_memory() {
    let reversing = |barrier: &str| {
        let body = format!(
            "threadgroup uint pair[2]; pair[local] = global.x; {barrier} data[global.x] = pair[1u - local];"
        );
        let job = with_data(Job { work: Work::Dispatch([2, 1, 1]), ..Job::default() }, &[0; 4]);
        data(Shaders::kernel(2, IDS, &body).run(job))
    };
    assert_eq!(reversing(BARRIER), [1, 0, 3, 2]);
    assert_eq!(reversing(""), [0xCDCD_CDCD, 0, 0xCDCD_CDCD, 2]);
}

#[test]
fn a_store_through_a_swizzle_can_undo_another_thread_s() {
    let storing = |[first, second]: [&str; 2]| {
        let body = format!("if (local == 0u) {first} = 7u; else {second} = 8u;");
        data(Shaders::kernel(2, IDS, &body).run(with_data(Job::default(), &[1, 2])))
    };
    assert_eq!(storing(["data[0]", "data[1]"]), [7, 8]);
    assert_eq!(storing(["(*(device uint2*)data).x", "(*(device uint2*)data).y"]), [1, 8]);
}

#[test]
fn every_thread_must_reach_a_barrier() {
    let shaders = Shaders::kernel(2, IDS, &format!("if (local == 0u) {{ {BARRIER} }}"));
    shaders.assert_fails(with_data(Job::default(), &[0]), "only 1 of 2 threads");
}

#[test]
fn a_thread_sees_its_texture_write_only_after_a_fence() {
    let (shaders, job) = with_image(
        1,
        "image.write(uint4(6u), uint2(0u)); data[0] = image.read(uint2(0u)).x;
         image.fence(); data[1] = image.read(uint2(0u)).x;
         image.write(uint4(7u), uint2(0u)); image.write(uint4(8u), uint2(1u));",
    );
    let outcome = shaders.run(job);
    assert_eq!(outcome.as_ref().unwrap().images["image"].get(Place::at(0, 0)), [7, 0, 0, 1]);
    assert_eq!(data(outcome), [5, 6]);
}

#[test]
fn texture_atomics_give_the_old_texel() {
    let (shaders, job) =
        with_image(2, "data[local] = image.atomic_fetch_add(uint2(0u), uint4(10u)).x;");
    assert_eq!(data(shaders.version(3, 1).run(job)), [5, 15]);
}

#[test]
fn a_large_group_needs_a_declared_limit() {
    let kernel = |threads: u32, attribute: &str| {
        let shaders = Shaders::kernel(threads, "", "data[0] += 1u;");
        Shaders { text: format!("{attribute} {}", shaders.text), ..shaders }
    };
    let limit = |threads: u32| format!("[[max_total_threads_per_threadgroup({threads})]]");
    let job = || with_data(Job::default(), &[0]);
    assert_eq!(data(kernel(256, "").run(job())), [256]);
    kernel(257, "").assert_fails(job(), "`maxTotalThreadsPerThreadgroup` is 256");
    assert_eq!(data(kernel(257, "").version(2, 0).run(job())), [257]);
    assert_eq!(data(kernel(300, &limit(300)).run(job())), [300]);
    kernel(9, &limit(8)).assert_fails(job(), "`maxTotalThreadsPerThreadgroup` is 8");
    kernel(1, &limit(1025)).assert_fails(job(), "declares 1025 threads");
}

#[test]
fn only_formats_of_tier_1_are_read_and_written() {
    let (shaders, mut job) = with_image(1, "data[0] = image.read(uint2(0u)).x;");
    let image = Texture::from_fn(Shape::D2, Format::Rgba16F, [1; 3], 1, |_| [2f32.to_bits(); 4]);
    job.images.insert("image".into(), image);
    let text = shaders.text.replace("texture2d<uint", "texture2d<float");
    let mut shaders = Shaders { text, ..shaders };
    shaders.assert_fails(job.clone(), "tier 1 lacks for Rgba16F");
    shaders.text = shaders.text.replace("read_write", "read");
    shaders.reflection["compute"]["images"][0]["access"] = json!("read");
    assert_eq!(data(shaders.run(job)), [2, 0]);
}

#[test]
fn an_array_of_images_takes_consecutive_slots() {
    let mut shaders = Shaders::kernel(
        1,
        ", Images images [[texture(3)]]",
        "store(images, 1u, load(images, 0u) + 1u);",
    );
    let helpers = "
        uint load(Images images, uint i) { return images[i].read(uint2(0u)).x; }
        void put(texture2d<uint, access::read_write> image, uint v) { image.write(uint4(v), uint2(0u)); }
        void store(thread Images& images, uint i, uint v) { put(images[i], v); }";
    let array = "metal::array<metal::texture2d<uint, metal::access::read_write>, 2>";
    shaders.text = format!("{helpers}\n{}", shaders.text).replace("Images", array);
    shaders.reflection["compute"]["images"] = json!([
        { "name": "a[0]", "texture_slot": 3, "access": "read_write" },
        { "name": "a[1]", "texture_slot": 4, "access": "read_write" },
    ]);
    let image = |value| Texture::from_fn(Shape::D2, Format::R32Ui, [1; 3], 1, |_| [value; 4]);
    let images = [("a[0]".to_owned(), image(5)), ("a[1]".to_owned(), image(0))].into();
    let output = shaders.run(Job { images, ..with_data(Job::default(), &[0]) }).unwrap();
    assert_eq!(output.images["a[1]"], image(6));
}

/// A kernel whose blocks `Data` and `Twin` declare one binding, and have the slots 0 and `slot`.
fn with_twin(parameters: &str, body: &str, slot: u32) -> Shaders {
    let mut shaders = Shaders::kernel(1, "", "");
    shaders.text = format!("kernel void compute_main({parameters}) {{ {body} }}");
    shaders.reflection["storage_blocks"] =
        json!([{ "name": "Data", "binding": 2 }, { "name": "Twin", "binding": 2 }]);
    let blocks = json!([{ "name": "Data", "slot": 0, "size": 8 }, { "name": "Twin", "slot": slot, "size": 4 }]);
    shaders.reflect("compute", "storage_blocks", blocks)
}

#[test]
fn buffer_arguments_may_alias_only_if_none_is_writable() {
    let job = || with_data(Job::default(), &[4, 0]);
    let pair = |first: &str, second: &str| {
        with_twin(&format!("{first} uint* a [[buffer(0)]], {second} uint& b [[buffer(1)]]"), "", 1)
    };
    pair("device", "device").assert_fails(job(), "`a` and `b` alias");
    pair("const device", "device").assert_fails(job(), "`a` and `b` alias");
    pair("device", "constant").assert_fails(job(), "`a` and `b` alias");
    assert_eq!(data(pair("const device", "const device").run(job())), [4, 0]);
}

#[test]
fn blocks_of_one_binding_share_a_parameter() {
    let body = "device uint2& a = *(device uint2*)memory; device uint& b = *(device uint*)memory;
                a.x = 1u; b = 2u; a.y = a.x;";
    for pointee in ["void", "char"] {
        let shaders = with_twin(&format!("device {pointee}* memory [[buffer(0)]]"), body, 0);
        let mut job = with_data(Job::default(), &[0, 0]);
        assert_eq!(data(shaders.run(job.clone())), [2, 2]);
        job.storage_blocks.insert("Twin".into(), vec![0; 4].into());
        assert_eq!(shaders.run(job.clone()).unwrap().storage_blocks["Twin"], [2, 0, 0, 0]);
        job.storage_blocks.insert("Twin".into(), vec![1; 4].into());
        shaders.assert_fails(job, "share a binding");
    }
}
