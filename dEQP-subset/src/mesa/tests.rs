//! Checks the reference itself, against results worked out from the GL specification.

use metal_sim::run::*;

use super::{Program, Sources, run};

const COVER: &str = "#version 320 es
    void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0.5, 1); }";

fn fragment(body: &str) -> String {
    format!("#version 320 es\nprecision mediump float;\nout vec4 color;\n{body}")
}

fn numbered(shape: Shape, format: Format, size: [u32; 3]) -> Texture {
    Texture::from_fn(shape, format, size, 1, |at| [at.x, at.y, at.z, at.sample])
}

#[test]
fn mediump_is_computed_in_32_bits() {
    let shader = fragment(
        "uniform float x; uniform int n; void main() { color = vec4(x * x, n * n, __LINE__, 0); }",
    );
    let uniforms = [("x".into(), float_words(&[1001.0])), ("n".into(), vec![300])].into();
    let output =
        run(Sources::draw(COVER, &shader), &Job { uniforms, ..Draw::default().into() }).unwrap();
    assert_eq!(output.colors[0].get_floats(Place::at(0, 0)), [1_002_001.0, 90_000.0, 4.0, 0.0]);
}

#[test]
fn samples_and_depth_go_in_and_come_out() {
    let shader = fragment(
        "uniform highp usampler2DMSArray given;
        void main() { color = vec4(texelFetch(given, ivec3(gl_FragCoord.xy, 1), gl_SampleID)); }",
    );
    let depth = Some(DepthAttachment { clear: 1.0, test: Compare::Less });
    let target = Framebuffer { width: 3, height: 2, samples: 4, depth, ..Framebuffer::default() };
    let given = numbered(Shape::D2MultisampleArray, Format::Rgba8Ui, [3, 2, 2]);
    let textures = [("given".into(), (given, Sampler::default()))].into();
    let job = Job { textures, ..Draw { target, sample_mask: 0b1110, ..Draw::default() }.into() };
    let output = run(Sources::draw(COVER, &shader), &job).unwrap();
    let (masked, kept) = (Place::at(2, 1), Place { sample: 3, ..Place::at(2, 1) });
    assert_eq!(output.colors[0].get_floats(kept), [2.0, 1.0, 1.0, 3.0]);
    assert_eq!(
        [masked, kept].map(|place| output.depth.as_ref().unwrap().get_floats(place)[0]),
        [1.0, 0.75]
    );
}

#[test]
fn feedback_captures_each_instance_after_the_offset() {
    let vertex =
        "#version 320 es\nin int step; flat out int id; void main() { id = gl_VertexID + step; }";
    let (shader, varyings) = (fragment("void main() {}"), ["id".to_owned()]);
    let draw = Draw {
        topology: Topology::Points,
        attributes: [(
            "step".into(),
            Attribute { components: 1, words: vec![0, 10, 20], divisor: 1 },
        )]
        .into(),
        vertices: Vertices::Range { first: 1, count: 2 },
        instances: 2,
        base_instance: 1,
        feedback: vec![FeedbackBuffer { bytes: vec![0; 20].into(), offset: 4 }],
        rasterizer_discard: true,
        ..Draw::default()
    };
    let output =
        run(Sources { feedback: &varyings, ..Sources::draw(vertex, &shader) }, &draw.into())
            .unwrap();
    assert_eq!(
        output.feedback[0].iter().step_by(4).copied().collect::<Vec<_>>(),
        [0, 11, 12, 21, 22]
    );
}

#[test]
fn a_kernel_writes_buffers_counters_and_images() {
    let kernel = "#version 320 es
        layout(local_size_x = 6) in;
        layout(std430, binding = 1) buffer Data { uint first; uvec3 rest[]; };
        layout(binding = 0) uniform atomic_uint calls;
        layout(rgba32ui, binding = 2) writeonly uniform highp uimageCube faces;
        uniform highp usamplerBuffer table;
        void main() {
            int id = int(gl_LocalInvocationIndex);
            atomicAdd(first, texelFetch(table, id).x + uint(rest.length()));
            atomicCounterIncrement(calls);
            imageStore(faces, ivec3(0, 0, id), uvec4(0, 0, id, 0));
        }";
    let job = Job {
        storage_blocks: [("Data".into(), vec![0; 48].into())].into(),
        atomic_counters: [(0, vec![0; 4].into())].into(),
        images: [(
            "faces".into(),
            Texture::from_fn(Shape::Cube, Format::Rgba32Ui, [1, 1, 6], 1, |_| [9; 4]),
        )]
        .into(),
        textures: [(
            "table".into(),
            (numbered(Shape::Buffer, Format::R32Ui, [6, 1, 1]), Sampler::default()),
        )]
        .into(),
        ..Job::default()
    };
    let program = Program::new(Sources::compute(kernel)).unwrap().unwrap();
    let output = program.run(&job).unwrap();
    assert_eq!((output.storage_blocks["Data"][0], output.atomic_counters[&0][0]), (15 + 12, 6));
    assert_eq!(output.images["faces"], numbered(Shape::Cube, Format::Rgba32Ui, [1, 1, 6]));
    let rest = program
        .interface
        .buffer_variables
        .iter()
        .find(|variable| variable.name == "rest[0]")
        .unwrap();
    assert_eq!((rest.offset, rest.array_stride), (16, 16));
}
