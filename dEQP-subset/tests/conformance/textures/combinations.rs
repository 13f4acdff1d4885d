//! Every lookup on every sampler type, beside other lookups, on wide and on tall textures.
//!
//! Each quad has seeded whole numbers for its derivative, bias, clamp and level, so the level that
//! GL selects is known, and each of them decides it somewhere. Mesa is asked for that very level.

use std::collections::BTreeMap;
use std::fmt::Write;

use bevel::{Gpu, Stage};
use bevel_builtins::{
    BasicType, BuiltinFunction, Dialect, Dimension, ExtensionSet, Lookup, Operand, Overload,
    Sampler, Version,
};
use bevel_deqp::mesa::{Program, Sources};
use fastrand::Rng;
use metal_sim::run::{Job, Output, Place, float_words};

use super::{COVER, GPUS, draw, execute, for_gpu, fragment, row, sampler_type, texture, translate};

const SIZES: [[u32; 3]; 2] = [[32, 16, 4], [16, 32, 8]];
const USES_IN_A_SHADER: usize = 12;
const QUADS: u32 = 12;

/// Coordinates fall a quarter of a texel from an edge, so no result depends on rounding, and away
/// from the corners of a cube, where GL leaves a gather open.
const INPUTS: &str = "
    struct Inputs {
        vec3 position, dx, dy;
        ivec3 index;
        float layer, reference, derived, bias, clamp, level;
    };
    vec3 onto_face(vec3 v, int quad) { return quad % 3 == 0 ? v.zxy : quad % 3 == 1 ? v.xzy : v; }
    Inputs inputs(vec3 size, int axes, bool is_cube, int seed) {
        ivec2 pixel = ivec2(gl_FragCoord.xy);
        int quad = pixel.x / 2, turn = quad + seed;
        vec3 fast = vec3(0), slow = vec3(0);
        fast[turn % axes] = float(1 << turn / 4 % 3);
        slow[(turn + 1) % axes] = 1.0;
        vec3 dx = turn / 2 % 2 == 0 ? fast : slow, dy = fast + slow - dx;
        vec3 position = vec3(quad % 7, 3 * quad % 8, quad % 3) + 1.25;
        position += dx * float(pixel.x % 2) + dy * float(pixel.y % 2);
        if (is_cube) {
            float scale = 4.0 / size.x;
            position = onto_face(vec3(position.xy * scale - 2.0, quad % 2 * 4 - 2), quad);
            dx = onto_face(dx * scale, quad) + 2.0 * position;
            dy = onto_face(dy * scale, quad);
        } else {
            position /= size, dx /= size, dy /= size;
        }
        return Inputs(
            position, dx, dy, ivec3(1 + quad % 5, 1 + pixel.y % 2, axes == 3 ? 1 : quad % 4),
            float(quad) * 0.8 - 1.2, 0.2 + 0.053 * float(quad), float(turn / 4 % 3),
            float(turn % 3 - 1), float(turn * 3 % 5 % 4), float(turn % 4));
    }
";

#[derive(Clone, Copy)]
struct Use {
    sampler: Sampler,
    overload: Overload,
    lookup: Lookup,
}

fn uses() -> Vec<Use> {
    let extensions = ExtensionSet::existing_in(Version::Es320);
    let dialect =
        Dialect { version: Version::Es320, stage: bevel_builtins::Stage::Fragment, extensions };
    let mut uses = Vec::new();
    for (handle, overloads) in super::overloads_by_handle() {
        for overload in overloads {
            if let (BasicType::Sampler(sampler), BuiltinFunction::Texture(lookup)) =
                (handle, overload.function)
                && sampler.dimension.is_sampled()
                && sampler.dimension != Dimension::External
                && overload.is_available(dialect)
                && !overload.name.ends_with("ARB")
            {
                uses.push(Use { sampler, overload, lookup });
            }
        }
    }
    uses
}

impl Use {
    fn depends_on_gpu(&self) -> bool {
        self.sampler.shadow || self.sampler.dimension.is_cube() && self.lookup.has(Lookup::GRADIENT)
    }

    fn coordinates(&self, lookup: Lookup) -> String {
        let (ty, dimension) = (self.overload.parameters()[1].ty, self.sampler.dimension);
        if lookup.has(Lookup::FETCH) {
            return format!("{ty}(i.index)");
        }
        let mut parts = ["x", "y", "z"].map(|axis| format!("i.position.{axis}")).to_vec();
        parts.truncate(dimension.axes().into());
        parts.extend(dimension.is_array().then(|| "i.layer".to_owned()));
        if self.sampler.shadow && !lookup.operands(self.sampler).any(|it| it == Operand::Reference)
        {
            parts.push("i.reference".to_owned());
        }
        if !lookup.has(Lookup::PROJECTIVE) {
            return format!("vec{}({})", parts.len(), parts.join(", "));
        }
        let gap = if ty.to_string() == "vec4" && parts.len() == 2 { "9, " } else { "" };
        format!("{ty}({}, {gap}1) * -2.0", parts.join(", "))
    }

    fn call(&self, name: &str, lookup: Lookup, map: &str, level: &str, seed: u64) -> String {
        let (axes, mut random) = (self.sampler.dimension.axes(), Rng::with_seed(seed));
        let reach = if lookup.has(Lookup::FETCH) { -1..1 } else { -8..8 };
        let mut offset = || {
            let [x, y, z] = [(); 3].map(|()| random.i32(reach.clone()));
            format!("ivec{axes}(ivec3({x}, {y}, {z}))")
        };
        let arguments = lookup.operands(self.sampler).map(|operand| match operand {
            Operand::Coordinates => self.coordinates(lookup),
            Operand::Level if lookup.has(Lookup::FETCH) => "int(i.level) % 2".to_owned(),
            Operand::Level => level.to_owned(),
            Operand::GradientX => format!("vec{axes}(i.dx)"),
            Operand::GradientY => format!("vec{axes}(i.dy)"),
            Operand::Offset => offset(),
            Operand::Offsets => format!("ivec2[]({})", [(); 4].map(|()| offset()).join(", ")),
            Operand::Clamp => "i.clamp".to_owned(),
            Operand::Bias => "i.bias".to_owned(),
            Operand::Component => (seed % 4).to_string(),
            Operand::Texel => "texel".to_owned(),
            Operand::Reference => "i.reference".to_owned(),
            Operand::Sample => unreachable!("multisample textures are not sampled"),
        });
        format!("{name}({map}, {})", arguments.collect::<Vec<_>>().join(", "))
    }

    fn as_written(&self, map: &str, seed: u64) -> String {
        let call = self.call(self.overload.name, self.lookup, map, "i.level", seed);
        if !self.lookup.has(Lookup::SPARSE) {
            return format!("color = vec4({call});");
        }
        let texel = BasicType::Numeric(self.lookup.texel(self.sampler));
        format!("{texel} texel; if (sparseTexelsResidentEXT({call})) color = vec4(texel);")
    }

    fn for_mesa(&self, map: &str, seed: u64) -> String {
        let has = |part| self.lookup.has(part);
        let call = if has(Lookup::FETCH) || has(Lookup::GATHER) {
            let name = self.overload.name.replace("sparseT", "t").replace("EXT", "");
            self.call(&name, self.lookup.without(Lookup::SPARSE), map, "", seed)
        } else {
            let level = format!(
                "max({}{}, {})",
                if has(Lookup::LEVEL) { "i.level" } else { "i.derived" },
                if has(Lookup::BIAS) { " + i.bias" } else { "" },
                if has(Lookup::CLAMP) { "i.clamp" } else { "0.0" },
            );
            let (name, lookup) = match has(Lookup::OFFSET) {
                true => ("textureLodOffset", Lookup::LEVEL.with(Lookup::OFFSET)),
                false => ("textureLod", Lookup::LEVEL),
            };
            self.call(name, lookup, map, &level, seed)
        };
        format!("color = vec4({call});")
    }
}

/// Each use has a sampler of its own, and fills a strip of quads.
fn shader(uses: &[Use], seed: u64, statements: fn(&Use, &str, u64) -> String) -> String {
    let (mut declarations, mut body) = (String::new(), String::new());
    for (strip, it) in uses.iter().enumerate() {
        let (ty, dimension) = (BasicType::Sampler(it.sampler), it.sampler.dimension);
        let (is_cube, seed) = (dimension.is_cube(), seed + strip as u64);
        let axes = if is_cube { 2 } else { dimension.axes() };
        writeln!(declarations, "uniform highp {ty} map{strip}; uniform vec3 size{strip};").unwrap();
        let inputs = format!("Inputs i = inputs(size{strip}, {axes}, {is_cube}, {seed});");
        let statements = statements(it, &format!("map{strip}"), seed);
        writeln!(body, "if (int(gl_FragCoord.y) / 2 == {strip}) {{ {inputs} {statements} }}")
            .unwrap();
    }
    fragment(&format!("{declarations}{INPUTS}void main() {{\ncolor = vec4(-1);\n{body}}}"))
}

/// Neighbouring samplers have different sizes, and swap them in the other `turn`.
fn job(uses: &[Use], turn: usize) -> Job {
    let mut job = draw(2 * QUADS, 2 * uses.len() as u32);
    for (strip, it) in uses.iter().enumerate() {
        let value = |Place { x, y, z, level, .. }| match it.sampler.shadow {
            true => [f64::from((x * 7 + y * 13 + z * 5 + level * 11 + x * y) % 16) / 16.0; 4],
            false => [x + 100 * level, y, z + 50 * x + 2000 * y, level].map(f64::from),
        };
        let size = SIZES[(strip + turn) % 2];
        // Two layers of a cube array are enough, and six times as much to fill.
        let layers = if it.sampler.dimension.is_cube() { 2 } else { size[2] };
        let map = texture(sampler_type(it.sampler), [size[0], size[1], layers], value);
        job.textures.insert(format!("map{strip}"), map);
        job.uniforms.insert(format!("size{strip}"), float_words(&size.map(|side| side as f32)));
    }
    job
}

/// One function on many sampler types, and then a mixture of those that take helper functions.
fn groups() -> Vec<Vec<Use>> {
    let (mut random, mut uses) = (Rng::with_seed(1), uses());
    random.shuffle(&mut uses);
    let mut by_name: BTreeMap<&str, Vec<Use>> = BTreeMap::new();
    uses.iter().for_each(|it| by_name.entry(it.overload.name).or_default().push(*it));
    uses.retain(Use::depends_on_gpu);
    let lists = by_name.values().chain([&uses]);
    lists.flat_map(|list| list.chunks(USES_IN_A_SHADER).map(<[Use]>::to_vec)).collect()
}

#[test]
fn every_trait_of_a_lookup_counts_beside_other_lookups() {
    let mut cases = Vec::new();
    for (uses, seed) in groups().into_iter().zip((0..).step_by(USES_IN_A_SHADER + 1)) {
        let reference = shader(&uses, seed, Use::for_mesa);
        let program = Program::at_full_precision(Sources::draw(COVER, &reference)).unwrap();
        let program = program.unwrap_or_else(|refusal| panic!("{refusal}\n{reference}"));
        for job in [0, 1].map(|turn| job(&uses, turn)) {
            let expected = program.run(&job).unwrap();
            cases.push((uses.clone(), shader(&uses, seed, Use::as_written), job, expected));
        }
    }
    let mut faults = Vec::new();
    for (gpu, hardware) in GPUS {
        let settings = for_gpu(gpu);
        let differs = |uses: &[Use]| gpu == Gpu::Apple || uses.iter().any(Use::depends_on_gpu);
        let cases: Vec<_> = cases.iter().filter(|(uses, ..)| differs(uses)).collect();
        let work = cases.iter().map(|(_, source, job, _)| {
            (translate(source, Stage::Fragment, &settings), Job { gpu: hardware, ..job.clone() })
        });
        let outputs = execute(&work.collect::<Vec<_>>(), &settings);
        for (found, (uses, .., expected)) in outputs.iter().zip(cases) {
            for (strip, Use { overload, .. }) in (0..).zip(uses) {
                let pixels = |output: &Output| [0, 1].map(|y| row(output, 2 * strip + y)).concat();
                let pairs = pixels(found).into_iter().zip(pixels(expected)).enumerate();
                faults.extend(pairs.filter(|(_, (a, b))| a != b).take(1).map(|(at, (a, b))| {
                    format!("{overload}, {gpu} on {hardware:?}: pixel {at} is {a:?}, not {b:?}")
                }));
            }
        }
    }
    assert!(faults.is_empty(), "{} differ:\n{}", faults.len(), faults.join("\n"));
}
