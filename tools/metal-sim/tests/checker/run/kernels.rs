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
