//! Seeded programs that take all that a target's limits allow, at once. Each must translate.

use std::fmt::Write;

use bevel::{
    ArgumentBuffers, Cache, CompileOptions, FeedbackMode, GpuFamily, Limits, LinkOptions,
    MslVersion, Platform, Stage, TranslateOptions, Translation,
};
use fastrand::Rng;

use crate::assert_compiles;

const HEAD: &str = "#version 320 es
    #extension GL_EXT_clip_cull_distance : require
    #extension GL_NV_shader_noperspective_interpolation : require
    precision highp float; precision highp int;";
const SEEDS: u64 = 100;
/// So many of them also go through clang.
const CHECKED: u64 = 4;

struct Dice {
    rng: Rng,
    limits: Limits,
    /// What the stages so far have left of the combined limits.
    left: Limits,
}

/// Declarations, and a sum of `vec4`s that uses them.
#[derive(Clone, Default)]
struct Text {
    declarations: String,
    sum: String,
}

impl Text {
    fn add(&mut self, declaration: String, value: String) {
        self.declarations += &declaration;
        write!(self.sum, "{value} + ").unwrap();
    }

    fn shader(&self, body: &str) -> String {
        let Self { declarations, sum } = self;
        format!("{HEAD} {declarations} void main() {{ vec4 sum = {sum}vec4(0); {body} }}")
    }
}

impl Dice {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    /// Mostly all that there is, and else any number up to that.
    fn most_of(&mut self, most: i32) -> i32 {
        if self.rng.u8(..4) == 0 { self.rng.i32(0..=most) } else { most }
    }

    fn limit(&self, name: &str) -> i32 {
        self.limits.get(name).unwrap()
    }

    fn take(&mut self, own: &str, combined: &[&str]) -> i32 {
        let rests = combined.iter().map(|name| self.left.get(name).unwrap());
        let count = self.most_of(rests.fold(self.limit(own), i32::min));
        for name in combined {
            self.left.set(name, self.left.get(name).unwrap() - count).unwrap();
        }
        count
    }

    /// Adds to `text`. `stage` is as GL's names of limits spell it.
    fn resources(&mut self, stage: &str, mut text: Text) -> Text {
        text.add(format!("uniform vec4 u{stage};"), format!("u{stage}"));
        let units = format!("MAX_{stage}_TEXTURE_IMAGE_UNITS").replace("FRAGMENT_", "");
        for n in 0..self.take(&units, &["MAX_COMBINED_TEXTURE_IMAGE_UNITS"]) {
            text.add(
                format!("uniform sampler2D s{stage}{n};"),
                format!("texture(s{stage}{n}, vec2(0))"),
            );
        }
        let mut take = |kind: &str, is_output: bool| {
            let combined =
                [&format!("MAX_COMBINED_{kind}"), "MAX_COMBINED_SHADER_OUTPUT_RESOURCES"];
            0..self.take(&format!("MAX_{stage}_{kind}"), &combined[..1 + usize::from(is_output)])
        };
        for n in take("UNIFORM_BLOCKS", false) {
            text.add(
                format!("uniform B{stage}{n} {{ vec4 b{stage}{n}; }};"),
                format!("b{stage}{n}"),
            );
        }
        for n in take("SHADER_STORAGE_BLOCKS", true) {
            text.add(
                format!("buffer S{stage}{n} {{ vec4 w{stage}{n}; }};"),
                format!("w{stage}{n}++"),
            );
        }
        for n in take("ATOMIC_COUNTER_BUFFERS", false) {
            let counter = format!("layout(binding = {n}, offset = 0) uniform atomic_uint a{n};");
            text.add(counter, format!("vec4(atomicCounterIncrement(a{n}))"));
        }
        for n in take("IMAGE_UNIFORMS", true) {
            let image = format!("layout(rgba8) writeonly uniform highp image2D i{stage}{n};");
            text.add(image, format!("(imageStore(i{stage}{n}, ivec2(0), vec4(0)), vec4(0))"));
        }
        text
    }

    /// Each varying's qualifiers and type, with `room` components in all.
    fn varyings(&mut self, mut room: i32) -> Vec<(String, &'static str)> {
        let widest = self.rng.i32(1..=4);
        let mut varyings = Vec::new();
        while room > 0 {
            let width = self.rng.usize(..widest.min(room) as usize);
            room -= width as i32 + 1;
            let sampling = self.pick(&["", "centroid", "sample"]);
            varyings.push(match self.pick(&["smooth", "noperspective", "flat", "int"]) {
                "int" => ("flat".into(), ["int", "uvec2", "ivec3", "uvec4"][width]),
                kind => (format!("{kind} {sampling}"), ["float", "vec2", "vec3", "vec4"][width]),
            });
        }
        varyings
    }

    /// The stages before the rasterizer, each with GL's spelling of it.
    fn route(&mut self) -> Vec<(Stage, &'static str)> {
        let mut route = vec![(Stage::Vertex, "VERTEX")];
        let mut takes =
            |name| self.limits.extensions().any(|it| it == name) && self.rng.u8(..4) == 0;
        if takes("GL_EXT_tessellation_shader") {
            route.extend([
                (Stage::TessControl, "TESS_CONTROL"),
                (Stage::TessEvaluation, "TESS_EVALUATION"),
            ]);
        }
        if takes("GL_EXT_geometry_shader") {
            route.push((Stage::Geometry, "GEOMETRY"));
        }
        route
    }

    /// With as many vertices as fit, if each has `components` beside its position.
    fn layout(&mut self, stage: Stage, components: i32) -> String {
        let vertices = |own, total| self.limit(own).min(self.limit(total) / (components + 4));
        match stage {
            Stage::TessControl => {
                let count =
                    vertices("MAX_PATCH_VERTICES", "MAX_TESS_CONTROL_TOTAL_OUTPUT_COMPONENTS");
                format!("layout(vertices = {count}) out;")
            }
            Stage::TessEvaluation => {
                format!("layout({}) in;", self.pick(&["triangles", "quads, point_mode"]))
            }
            Stage::Geometry => {
                let count = vertices(
                    "MAX_GEOMETRY_OUTPUT_VERTICES",
                    "MAX_GEOMETRY_TOTAL_OUTPUT_COMPONENTS",
                );
                format!("layout(points, max_vertices = {count}) out; layout(INPUT) in;")
            }
            _ => String::new(),
        }
    }

    fn draw(&mut self) -> (Vec<(Stage, String)>, LinkOptions) {
        let colors = self.take("MAX_DRAW_BUFFERS", &["MAX_COMBINED_SHADER_OUTPUT_RESOURCES"]);
        let route = self.route();
        let distances = if route.len() == 1 { self.pick(&[0, 0, 1, 4]) } else { 0 };
        // The fragment shader reads the clip distances, and the cull distances reach it as flags.
        let room =
            self.take("MAX_VARYING_COMPONENTS", &[]).min(if route.len() == 1 { 124 } else { 120 });
        let varyings = self.varyings(room - 2 * distances);
        let mut stages = Vec::new();
        let mut inputs = Text::default();
        for n in 0..self.take("MAX_VERTEX_ATTRIBS", &[]) {
            inputs.add(format!("in vec4 p{n};"), format!("p{n}"));
        }
        let mut has_points = route.len() == 2;
        for (at, &(stage, name)) in route.iter().enumerate() {
            let layout = self.layout(stage, room);
            has_points |= layout.contains("point_mode");
            let mut text = self.resources(name, std::mem::take(&mut inputs));
            text.declarations +=
                &layout.replace("INPUT", if has_points { "points" } else { "triangles" });
            let (all, own) =
                if stage == Stage::TessControl { ("[]", "[gl_InvocationID]") } else { ("", "") };
            let (each, first) = if at + 1 < route.len() { ("[]", "[0]") } else { ("", "") };
            let mut body = format!(
                "{} = sum;",
                if all.is_empty() { "gl_Position" } else { "gl_out[gl_InvocationID].gl_Position" }
            );
            for (n, (qualifiers, ty)) in varyings.iter().enumerate() {
                write!(text.declarations, "{qualifiers} out {ty} {name}{n}{all};").unwrap();
                write!(body, "{name}{n}{own} = {ty}(sum.x);").unwrap();
                let input = format!("{qualifiers} in {ty} {name}{n}{each};");
                inputs.add(input, format!("vec4(float({name}{n}{first}))"));
            }
            if let Some(last) = (0..distances).last() {
                write!(body, "gl_ClipDistance[{last}] = sum.y; gl_CullDistance[{last}] = sum.z;")
                    .unwrap();
                inputs.add(String::new(), format!("gl_ClipDistance[{last}]"));
            }
            body += if stage == Stage::Geometry { "EmitVertex();" } else { "" };
            stages.push((stage, text.shader(&body)));
        }
        let (mut fragment, mut body) = (self.resources("FRAGMENT", inputs), String::new());
        for n in 0..colors {
            write!(fragment.declarations, "layout(location = {n}) out vec4 c{n};").unwrap();
            write!(body, "c{n} = sum;").unwrap();
        }
        stages.push((Stage::Fragment, fragment.shader(&body)));
        let captured = self.take("MAX_TRANSFORM_FEEDBACK_SEPARATE_ATTRIBS", &[]) as usize;
        let last = route[route.len() - 1].1;
        let captured = (0..captured.min(varyings.len())).map(|n| format!("{last}{n}"));
        (stages, LinkOptions::new().feedback(captured, FeedbackMode::Separate))
    }

    fn dispatch(&mut self) -> (Vec<(Stage, String)>, LinkOptions) {
        let mut text = self.resources("COMPUTE", Text::default());
        let threads = self.take("MAX_COMPUTE_WORK_GROUP_INVOCATIONS", &[]).max(1);
        let vectors = (self.take("MAX_COMPUTE_SHARED_MEMORY_SIZE", &[]) / 16).max(1);
        write!(text.declarations, "layout(local_size_x = {threads}) in; shared vec4 m[{vectors}];")
            .unwrap();
        (vec![(Stage::Compute, text.shader("m[0] = sum;"))], LinkOptions::new())
    }
}

fn target(rng: &mut Rng) -> (TranslateOptions, u32) {
    let family = *rng.choice(GpuFamily::ALL).unwrap();
    let on_ios = family != GpuFamily::Mac2 && rng.bool();
    let slots = rng.choice([0, 0, 8, 16, 16, 24]).unwrap();
    let options = TranslateOptions::new()
        .gpu_family(family)
        .platform(if on_ios { Platform::Ios } else { Platform::MacOs })
        .msl_version(*rng.choice(MslVersion::ALL).unwrap())
        .argument_buffers(*rng.choice(ArgumentBuffers::ALL).unwrap())
        .attribute_slots(slots);
    (options, slots)
}

fn translated(seed: u64, options: &TranslateOptions) -> Translation {
    let limits = Limits::of_target(options);
    let compile = CompileOptions::new().limits(limits.clone());
    let mut dice = Dice { rng: Rng::with_seed(seed), left: limits.clone(), limits };
    let (stages, link) = if seed % 5 == 3 { dice.dispatch() } else { dice.draw() };
    let shaders = stages.iter().map(|(stage, text)| bevel::compile(text, *stage, &compile));
    let shaders: Result<Vec<_>, _> = shaders.collect();
    let program = shaders.and_then(|all| bevel::link(&all.iter().collect::<Vec<_>>(), &link));
    let translation = program.and_then(|program| {
        let copied = program.translate(options);
        assert_eq!(Cache::new(0).translate(&program, options), copied, "seed {seed}");
        assert_eq!(program.into_translation(options), copied, "seed {seed}");
        copied
    });
    translation.unwrap_or_else(|log| panic!("seed {seed}: {log}{options:?}\n{stages:#?}"))
}

#[test]
fn a_program_that_links_under_a_targets_limits_translates_for_it() {
    let mut rng = Rng::with_seed(1);
    for seed in 0..SEEDS {
        let (options, slots) = target(&mut rng);
        let translation = translated(seed, &options);
        // These have most fields of reflection, in most combinations.
        assert!(Translation::load(&translation.save()).is_ok_and(|it| it == translation));
        if let Some(vertex) = &translation.reflection().vertex {
            let free = &vertex.free_buffer_slots;
            assert!((0..slots).all(|slot| free.contains(&slot)), "seed {seed}");
        }
    }
}

#[test]
fn the_msl_of_such_programs_compiles() {
    let options = TranslateOptions::new().gpu_family(GpuFamily::Mac2).attribute_slots(16);
    (0..CHECKED).for_each(|seed| assert_compiles(&translated(seed, &options)));
}
