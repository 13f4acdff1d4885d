//! Writes the other stage for a shader that comes alone.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use crate::differential::without_comments;
use crate::glsl::{Scalar, Type};

/// The attributes of a written vertex shader: a corner in clip space, and its place in the picture.
pub const CORNER: &str = "compare_corner";
pub const PLACE: &str = "compare_place";

struct Varying {
    qualifiers: String,
    ty: Type,
    name: String,
    length: Option<usize>,
}

impl Varying {
    fn declaration(&self, keyword: &str) -> String {
        let Self { qualifiers, ty, name, length } = self;
        let size = length.map(|length| format!("[{length}]")).unwrap_or_default();
        format!("{qualifiers}{keyword} {ty} {name}{size};\n")
    }

    fn elements(&self) -> Vec<String> {
        match self.length {
            None => vec![self.name.clone()],
            Some(length) => (0..length).map(|at| format!("{}[{at}]", self.name)).collect(),
        }
    }
}

/// Covers the picture, and gives each varying a ramp of its own, as texture coordinates would be.
pub fn vertex_for(fragment: &str) -> String {
    let (version, [input, output]) = dialect(fragment, ["attribute", "varying"]);
    let varyings = varyings(fragment, "in");
    let mut text = format!("{version}{input} vec2 {CORNER};\n{input} vec2 {PLACE};\n");
    text.extend(varyings.iter().map(|varying| varying.declaration(output)));
    text += &format!(
        "\nvoid main() {{\n    gl_Position = vec4({CORNER}, 0.0, 1.0);\n    \
         vec4 compare_ramp = vec4({PLACE}, 0.5 + 0.25 * ({PLACE}.x - {PLACE}.y), 1.0);\n"
    );
    let elements =
        varyings.iter().flat_map(|it| it.elements().into_iter().map(|name| (it.ty, name)));
    for (at, (ty, name)) in elements.enumerate() {
        let scale = 8.0 / (8.0 + at as f32) * if ty.scalar == Scalar::Float { 1.0 } else { 3.5 };
        let column = format!("compare_ramp.{} * {scale:?}", &"xyzw"[..ty.rows]);
        text += &format!("    {name} = {ty}({});\n", vec![column; ty.columns].join(", "));
    }
    text + "}\n"
}

/// Shows a weighted sum of the varyings.
pub fn fragment_for(vertex: &str) -> String {
    let (version, [input, _]) = dialect(vertex, ["varying", ""]);
    let varyings = varyings(vertex, "out");
    let (declaration, color) = match input {
        "varying" => ("", "gl_FragColor"),
        _ => ("out vec4 compare_color;\n", "compare_color"),
    };
    let mut text = format!("{version}precision highp float;\nprecision highp int;\n{declaration}");
    text.extend(varyings.iter().map(|varying| varying.declaration(input)));
    text += &format!("\nvoid main() {{\n    {color} = vec4(0.25);\n");
    let mut weight = 0.5f32;
    for varying in &varyings {
        let Type { columns, rows, .. } = varying.ty;
        for (name, column) in
            varying.elements().iter().flat_map(|it| (0..columns).map(move |at| (it, at)))
        {
            let index = if columns > 1 { format!("[{column}]") } else { String::new() };
            let padding = ", 0".repeat(4 - rows);
            text += &format!("    {color} += vec4({name}{index}{padding}) * {weight:?};\n");
            weight *= 0.875;
        }
    }
    text + "}\n"
}

/// The shader's `#version` line, and the keywords for inputs and outputs.
fn dialect(source: &str, in_es100: [&'static str; 2]) -> (String, [&'static str; 2]) {
    static VERSION: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m)^[ \t]*#[ \t]*version[ \t]+(3\d\d)").unwrap());
    match VERSION.captures(source) {
        Some(version) => (format!("#version {} es\n", &version[1]), ["in", "out"]),
        None => (String::new(), in_es100),
    }
}

/// The plain declarations. A shader with structs or blocks among its varyings needs a real partner.
fn varyings(source: &str, direction: &str) -> Vec<Varying> {
    static DECLARATION: LazyLock<Regex> = LazyLock::new(|| {
        let qualifiers = r"(?:layout\s*\([^)]*\)\s*|\b(?:flat|smooth|centroid|invariant)\s+)*";
        let rest = r"\b(in|out|varying)\s+(?:(?:high|medium|low)p\s+)?(\w+)\s+([\w\s,\[\]]+);";
        Regex::new(&format!("({qualifiers}){rest}")).unwrap()
    });
    static DECLARATOR: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^\s*(\w+)\s*(?:\[\s*(\d{1,2})\s*\])?\s*$").unwrap());
    let (source, mut varyings, mut seen) = (without_comments(source), Vec::new(), HashSet::new());
    for found in DECLARATION.captures_iter(&source) {
        let Some(ty) = Type::from_name(&found[3]) else { continue };
        // An ES 3 fragment shader may not say `invariant` of its inputs.
        let qualifiers = match &found[2] {
            "varying" => found[1].to_owned(),
            keyword if keyword == direction => found[1].replace("invariant", ""),
            _ => continue,
        };
        for declarator in found[4].split(',').filter_map(|text| DECLARATOR.captures(text)) {
            let name = declarator[1].to_owned();
            let length = declarator.get(2).and_then(|digits| digits.as_str().parse().ok());
            if seen.insert(name.clone()) {
                varyings.push(Varying { qualifiers: qualifiers.clone(), ty, name, length });
            }
        }
    }
    varyings
}
