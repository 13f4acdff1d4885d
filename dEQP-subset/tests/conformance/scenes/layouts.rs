//! Seeded random blocks. A kernel reads every scalar of one, and copies it to one of another layout.

use std::fmt::Write;

use bevel_deqp::interface::{Interface, Variable};
use fastrand::Rng;
use metal_sim::run::Job;
use pretty_assertions::assert_eq;

use super::{Scene, bytes, dispatch, with_storage};

/// `BEVEL_LAYOUT_SEEDS` asks for another number.
const SEEDS: u64 = 40;
const MOST_SCALARS: usize = 200;

#[derive(Clone)]
enum Type {
    /// A scalar type's name, and 1 to 4 components.
    Vector(&'static str, usize),
    Matrix {
        columns: usize,
        rows: usize,
    },
    Array(Box<Type>, usize),
    Struct(String, Vec<Type>),
}

impl Type {
    fn name(&self) -> String {
        match self {
            Self::Vector(scalar, 1) => (*scalar).to_owned(),
            Self::Vector("float", size) => format!("vec{size}"),
            Self::Vector(scalar, size) => format!("{}vec{size}", &scalar[..1]),
            Self::Matrix { columns, rows } => format!("mat{columns}x{rows}"),
            Self::Array(element, length) => {
                let inner = element.name();
                let (base, sizes) = inner.split_at(inner.find('[').unwrap_or(inner.len()));
                format!("{base}[{length}]{sizes}")
            }
            Self::Struct(name, _) => name.clone(),
        }
    }

    /// Each part, with the suffix that selects it. Half of the indices are not constant.
    fn parts(&self, random: &mut Rng) -> Vec<(String, Self)> {
        let (part, count) = match self {
            Self::Vector(_, 1) => return Vec::new(),
            Self::Vector(scalar, size) => (Self::Vector(scalar, 1), *size),
            Self::Matrix { columns, rows } => (Self::Vector("float", *rows), *columns),
            Self::Array(element, length) => ((**element).clone(), *length),
            Self::Struct(_, members) => {
                return members
                    .iter()
                    .zip(0..)
                    .map(|(ty, index)| (format!(".m{index}"), ty.clone()))
                    .collect();
            }
        };
        let index = |index| {
            (format!("[{index}{}]", if random.bool() { " + zero" } else { "" }), part.clone())
        };
        (0..count).map(index).collect()
    }

    fn scalars(&self) -> usize {
        match self {
            Self::Vector(_, size) => *size,
            Self::Matrix { columns, rows } => columns * rows,
            Self::Array(element, length) => element.scalars() * length,
            Self::Struct(_, members) => members.iter().map(Self::scalars).sum(),
        }
    }
}

struct Generator {
    random: Rng,
    structs: Vec<Type>,
    declarations: String,
    body: String,
    scalars_read: usize,
}

impl Generator {
    fn any_type(&mut self, depth: u32) -> Type {
        match self.random.u32(..if depth == 0 { 5 } else { 10 }) {
            0..3 => Type::Vector(
                ["float", "int", "uint", "bool"][self.random.usize(..4)],
                self.random.usize(1..=4),
            ),
            3..5 => {
                Type::Matrix { columns: self.random.usize(2..=4), rows: self.random.usize(2..=4) }
            }
            5..8 => Type::Array(Box::new(self.any_type(depth - 1)), self.random.usize(1..=3)),
            8 if !self.structs.is_empty() => {
                self.structs[self.random.usize(..self.structs.len())].clone()
            }
            _ => {
                let members = self.members(depth - 1);
                let name = format!("S{}", self.structs.len());
                let list: String = members
                    .iter()
                    .zip(0..)
                    .map(|(ty, index)| format!("{} m{index}; ", ty.name()))
                    .collect();
                writeln!(self.declarations, "struct {name} {{ {list}}};").unwrap();
                self.structs.push(Type::Struct(name, members));
                self.structs[self.structs.len() - 1].clone()
            }
        }
    }

    fn members(&mut self, depth: u32) -> Vec<Type> {
        loop {
            let members: Vec<_> =
                (0..self.random.usize(1..=5)).map(|_| self.any_type(depth)).collect();
            if members.iter().map(Type::scalars).sum::<usize>() <= MOST_SCALARS {
                return members;
            }
        }
    }

    fn block(&mut self, head: &str, members: &[Type], instance: &str) {
        let order = ["", "layout(row_major) ", "layout(column_major) "];
        writeln!(self.declarations, "{}{head} {{", order[self.random.usize(..3)]).unwrap();
        for (ty, index) in members.iter().zip(0..) {
            writeln!(
                self.declarations,
                "    {}{} m{index};",
                order[self.random.usize(..3)],
                ty.name()
            )
            .unwrap();
        }
        writeln!(self.declarations, "}} {instance};").unwrap();
    }

    fn read(&mut self, path: &str, ty: &Type) {
        if let Type::Vector(scalar, 1) = ty {
            let convert = if *scalar == "float" { "floatBitsToUint" } else { "uint" };
            writeln!(self.body, "seen[{}] = {convert}(source{path});", self.scalars_read).unwrap();
            self.scalars_read += 1;
        }
        for (suffix, part) in ty.parts(&mut self.random) {
            self.read(&format!("{path}{suffix}"), &part);
        }
    }

    /// Writes a value in one of several ways or part by part; or leaves it, which shows up overruns.
    fn copy(&mut self, path: &str, ty: &Type) {
        let (parts, name) = (ty.parts(&mut self.random), ty.name());
        let (source, target) = (format!("source{path}"), format!("target{path}"));
        let statement = match (self.random.u32(..12), ty) {
            (0, _) => return,
            (1, _) => format!("{{ {name} held = {source}; {target} = held; }}"),
            (2, _) => {
                let function = format!("void give{}({name} from, out {name} to)", self.body.len());
                writeln!(self.declarations, "{function} {{ to = from; }}").unwrap();
                format!("give{}({source}, {target});", self.body.len())
            }
            (3, Type::Vector(_, 2..)) => format!("{target}.yx = {source}.xy;"),
            (4, Type::Vector("float" | "int" | "uint", _) | Type::Matrix { .. }) => {
                format!("{target} = {source}; {target} += {source}; {target}--;")
            }
            (choice, _) if choice < 7 || parts.is_empty() => format!("{target} = {source};"),
            _ => {
                return parts
                    .iter()
                    .for_each(|(suffix, part)| self.copy(&format!("{path}{suffix}"), part));
            }
        };
        writeln!(self.body, "{statement}").unwrap();
    }
}

fn kernel(seed: u64) -> Scene {
    let (structs, declarations, body) = Default::default();
    let mut generator =
        Generator { random: Rng::with_seed(seed), structs, declarations, body, scalars_read: 0 };
    let members = generator.members(3);
    let source =
        ["std140) uniform", "std140, binding = 0) readonly buffer", "std430, binding = 0) buffer"];
    generator.block(&format!("layout({} Source", source[seed as usize % 3]), &members, "source");
    let target = ["std140", "std430"][seed as usize % 2];
    generator.block(&format!("layout({target}, binding = 1) buffer Target"), &members, "target");
    for (ty, index) in members.iter().zip(0..) {
        generator.read(&format!(".m{index}"), ty);
        generator.copy(&format!(".m{index}"), ty);
    }
    let Generator { declarations, body, .. } = generator;
    let text = format!(
        "layout(local_size_x = 1) in;\nuniform int zero;\n{declarations}\
         layout(std430, binding = 2) buffer Seen {{ uint seen[]; }};\nvoid main() {{\n{body}}}"
    );
    Scene::compute(310, &text).tolerance(0.0)
}

/// Every word of the source is a different float, but for some zeros that make booleans false.
fn job(interface: &Interface) -> Job {
    let mut job = with_storage("Seen", &[0; MOST_SCALARS], dispatch([1; 3]));
    let contents = |name: &str, size: u32| match name {
        "Source" => (0..size / 4)
            .map(|index| if index % 7 == 3 { 0 } else { (index as f32 + 1.0).to_bits() })
            .collect(),
        _ => vec![0x0BAD; size as usize / 4],
    };
    for block in &interface.blocks {
        job.blocks.insert(block.name.clone(), bytes(&contents(&block.name, block.size)));
    }
    for block in interface.storage_blocks.iter().filter(|block| block.name != "Seen") {
        job = with_storage(&block.name, &contents(&block.name, block.size), job);
    }
    job
}

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("BEVEL_LAYOUT_SEEDS").map_or(SEEDS, |count| count.parse().unwrap())
}

#[test]
fn blocks_are_read_and_written_where_mesa_has_them() {
    Scene::all_match_mesa(seeds().map(kernel).map(|scene| {
        let job = job(&scene.mesa_program().interface);
        (scene, job)
    }));
}

/// GL lists only the first element of a top-level array. Mesa sometimes lists others too.
fn is_in_first_element(variable: &Variable) -> bool {
    let member = variable.name.split('.').nth(1).unwrap_or_default();
    member.split_once('[').is_none_or(|(_, indices)| indices.starts_with('0'))
}

#[test]
fn reflection_gives_the_offsets_that_mesa_reports() {
    let members = |interface: &Interface| -> Vec<Variable> {
        let in_blocks = interface
            .uniforms
            .iter()
            .chain(interface.buffer_variables.iter().filter(|member| is_in_first_element(member)))
            .filter(|member| member.block.is_some());
        in_blocks.map(|member| Variable { block: None, ..member.clone() }).collect()
    };
    for (seed, scene) in seeds().zip(seeds().map(kernel)) {
        let ours = members(&Interface::from(&scene.link().reflect()));
        let theirs = members(&scene.mesa_program().interface);
        assert!(!theirs.is_empty());
        for member in &theirs {
            assert_eq!(
                ours.iter().find(|found| found.name == member.name),
                Some(member),
                "seed {seed}"
            );
        }
    }
}
