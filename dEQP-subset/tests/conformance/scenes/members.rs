//! Every member type, in every layout and at every kind of place in a block.

use std::fmt::Write;

use fastrand::Rng;
use metal_sim::run::Job;

use super::{Scene, bytes, dispatch, with_storage};

/// What a kernel reads from, and the layout that it copies to.
const BLOCKS: [(&str, &str); 3] = [
    ("layout(std140) uniform", "std430"),
    ("layout(std430, binding = 0) readonly buffer", "std140"),
    ("layout(std140, binding = 0) readonly buffer", "std430"),
];

/// What comes just before a member, from an aligned start.
const LEADS: [&str; 4] = ["vec4", "float", "vec2", "vec3"];

/// A member's type, and the paths to the values of type `T` that it holds.
const PLACES: [(&str, &[&str]); 5] = [
    ("T", &[""]),
    ("T[3]", &["[0]", "[1]", "[2 + zero]"]),
    ("T[2][2]", &["[0][1]", "[1 + zero][1]"]),
    ("First", &[".value"]),
    ("Later[2]", &["[0].values[1]", "[1].values[zero]"]),
];

const BUFFER_WORDS: usize = 1024;

struct Member {
    name: String,
    order: &'static str,
    /// The selectors of its scalars.
    scalars: Vec<String>,
}

fn member_types() -> Vec<Member> {
    let mut all = Vec::new();
    for (scalar, prefix) in [("float", ""), ("int", "i"), ("uint", "u"), ("bool", "b")] {
        all.push(Member { name: scalar.to_owned(), order: "", scalars: vec![String::new()] });
        all.extend((2..=4).map(|size| Member {
            name: format!("{prefix}vec{size}"),
            order: "",
            scalars: (0..size).map(|at| format!("[{at}]")).collect(),
        }));
    }
    for (columns, rows) in (2..=4).flat_map(|columns| (2..=4).map(move |rows| (columns, rows))) {
        all.extend(["", "layout(row_major) "].map(|order| Member {
            name: format!("mat{columns}x{rows}"),
            order,
            scalars:
                (0..columns * rows).map(|at| format!("[{}][{}]", at / rows, at % rows)).collect(),
        }));
    }
    all
}

/// Plain members come after every lead, and the others after a seeded one. A float follows each.
fn kernel(member: &Member, (source, target): (&str, &str), random: &mut Rng) -> Scene {
    let plain = LEADS.map(|lead| (lead, PLACES[0]));
    let others = PLACES[1..].iter().map(|&place| (LEADS[random.usize(..LEADS.len())], place));
    let (mut fields, mut body) = (String::new(), String::new());
    for (at, (lead, (ty, paths))) in plain.into_iter().chain(others).enumerate() {
        writeln!(fields, "vec4 gap{at}; {lead} lead{at}; {ty} m{at}; float next{at};").unwrap();
        writeln!(
            body,
            "target.m{at} = source.m{at}; seen[count++] = floatBitsToUint(source.next{at});"
        )
        .unwrap();
        paths.iter().for_each(|path| writeln!(body, "see(source.m{at}{path});").unwrap());
    }
    let Member { name, order, scalars } = member;
    let notes: String = scalars.iter().map(|scalar| format!("note(value{scalar}); ")).collect();
    let word = if name.starts_with(['f', 'v', 'm']) { "floatBitsToUint" } else { "uint" };
    let last = &scalars[scalars.len() - 1];
    let text = format!(
        "#define T {name}
        #define note(scalar) seen[count++] = {word}(scalar)
        layout(local_size_x = 1) in;
        uniform int zero;
        struct First {{ T value; float next; }};
        struct Later {{ float lead; T values[2]; }};
        {order}{source} Source {{\n{fields}}} source;
        {order}layout({target}, binding = 1) buffer Target {{\n{fields}T tail[]; }} target;
        layout(std430, binding = 2) buffer Seen {{ uint seen[]; }};
        int count = 0;
        void see(T value) {{ {notes}}}
        void main() {{
            {body}
            target.tail[1] = source.m0;
            target.tail[2 + zero]{last} = source.m4[1]{last};
            see(target.tail[1 + zero]);
            seen[count] = uint(target.tail.length());
        }}"
    );
    Scene::compute(310, &text).tolerance(0.0)
}

/// Each word is a different whole float. A boolean shows only whether it is zero, so half are.
fn job(member: &Member, random: &mut Rng) -> Job {
    let is_boolean = member.name.starts_with('b');
    let word = |at| if is_boolean && random.bool() { 0 } else { (at as f32 + 1.0).to_bits() };
    let source: Vec<u32> = (0..BUFFER_WORDS).map(word).collect();
    let job = with_storage("Source", &source, dispatch([1; 3]));
    let job = with_storage("Target", &[0x0BAD; BUFFER_WORDS], job);
    let mut job = with_storage("Seen", &[0; BUFFER_WORDS], job);
    job.blocks.insert("Source".to_owned(), bytes(&source));
    job
}

#[test]
fn every_type_lies_where_mesa_has_it() {
    let (mut random, mut cases) = (Rng::with_seed(1), Vec::new());
    for member in member_types() {
        cases
            .extend(BLOCKS.map(|it| (kernel(&member, it, &mut random), job(&member, &mut random))));
    }
    Scene::all_match_mesa(cases);
}
