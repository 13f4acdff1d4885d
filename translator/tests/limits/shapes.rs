//! Shaders that grow along one dimension.

pub struct Shape {
    pub name: &'static str,
    pub source: fn(usize) -> String,
    /// A size near the limit that must translate.
    pub fits: usize,
    pub refused: Option<usize>,
}

fn shader(declarations: &str, body: &str) -> String {
    format!(
        "#version 300 es\nprecision highp float;\nuniform float x;\nuniform int i;\nout vec4 color;\n\
         float g;\nbool bump(inout float v) {{ return ++v > g++; }}\n{declarations}\nvoid main() {{ {body} }}\n"
    )
}

fn each(range: std::ops::Range<usize>, item: fn(usize) -> String) -> String {
    range.map(item).collect()
}

fn nest(n: usize, open: &str, inside: &str, close: &str) -> String {
    [&open.repeat(n), inside, &close.repeat(n)].concat()
}

const fn shape(
    name: &'static str,
    fits: usize,
    refused: Option<usize>,
    source: fn(usize) -> String,
) -> Shape {
    Shape { name, source, fits, refused }
}

pub const SHAPES: &[Shape] = &[
    shape("float sum", 8000, Some(100_000), |n| {
        shader("", &format!("color.x = x{};", " + x".repeat(n)))
    }),
    shape("integer sum", 8000, Some(100_000), |n| {
        shader("", &format!("color.x = float(i{});", " + i".repeat(n)))
    }),
    shape("nested quotients", 2000, Some(100_000), |n| {
        shader("", &format!("color.x = float(i{});", " / i".repeat(n)))
    }),
    shape("nested updates", 2000, Some(100_000), |n| {
        shader("int k;", &format!("if (x > 0.0 && ({}i) > 0) discard;", "k /= ".repeat(n)))
    }),
    shape("uses of a table", 1000, None, |n| {
        let table = format!("int[]({}0)", "1, ".repeat(n));
        let uses = each(0..n, |k| {
            format!("g += float(T[1].a[i] + first(T[1].a)); int v{k}[N] = T[1].a; v{k}[i]++;")
        });
        shader(
            &format!(
                "const int N = {n} + 1; struct S {{ int a[N]; }}; const S T[2] = S[](S({table}), S({table}));
                int first(int a[N]) {{ return a[0]; }}"
            ),
            &uses,
        )
    }),
    shape("conjunction", 4000, Some(100_000), |n| {
        shader("", &format!("if (x > 0.0{}) discard;", " && bump(color.x)".repeat(n)))
    }),
    shape("conditional chain", 4000, Some(100_000), |n| {
        shader("", &format!("g = {} x;", "bump(color.x) ? g : ".repeat(n)))
    }),
    shape("struct assignments", 4000, Some(100_000), |n| {
        shader("struct S { float v; } s, t;", &format!("{} s;", "s = t = ".repeat(n / 2)))
    }),
    shape("operator ladders", 60, Some(100_000), |n| {
        let rung = "i > 0 || x > g && 0 != i + i * int(";
        shader("", &format!("if ({}) discard;", nest(n, rung, "bump(g)", ")")))
    }),
    shape("comma chain", 4000, None, |n| shader("", &format!("g = x{};", ", g += x".repeat(n)))),
    shape("else if", 4000, Some(100_000), |n| {
        shader("", &format!("{} color.y = x;", "if (bump(color.x)) color.w = x; else ".repeat(n)))
    }),
    shape("swizzle chain", 120, Some(100_000), |n| {
        shader("", &format!("color = color{};", ".wzyx".repeat(n)))
    }),
    shape("statements", 10_000, None, |n| shader("", &"color[i] += x;".repeat(n))),
    shape("cases", 4000, None, |n| {
        shader(
            "",
            &format!("switch (i) {{ {} }}", each(0..n, |k| format!("case {k}: float v{k} = x;"))),
        )
    }),
    shape("globals", 4000, None, |n| {
        let uses = each(0..n, |k| format!("g += v{k}++;"));
        shader(
            &format!("{} void f() {{ {uses} }}", each(0..n, |k| format!("float v{k} = 1.0;"))),
            "f();",
        )
    }),
    shape("nested parentheses", 120, Some(100_000), |n| {
        shader("", &format!("g = {};", nest(n, "x * (", "x + x", ")")))
    }),
    shape("nested calls", 120, Some(100_000), |n| {
        shader("", &format!("g = {};", nest(n, "sin(", "x", ")")))
    }),
    shape("nested negations", 120, Some(100_000), |n| {
        shader("", &format!("g = {};", nest(n, "- ", "x", "")))
    }),
    shape("nested indices", 120, Some(100_000), |n| {
        shader("uniform int a[2];", &format!("g = float({});", nest(n, "a[", "i", "]")))
    }),
    shape("nested conditionals", 120, Some(100_000), |n| {
        shader("", &format!("g = {};", nest(n, "x > g ? ", "x", " : g")))
    }),
    shape("nested blocks", 120, Some(100_000), |n| shader("", &nest(n, "{", "g = x;", "}"))),
    shape("nested loops", 120, Some(100_000), |n| {
        shader("", &nest(n, "while (bump(color.x)) ", "g = x;", ""))
    }),
    shape("calls that fan out", 240, Some(10_000), |n| {
        let functions = each(1..n, |k| format!("void f{k}() {{ f{0}(); f{0}(); }}", k - 1));
        shader(&format!("void f0() {{ g += x; }} {functions}"), &format!("f{}();", n - 1))
    }),
    shape("structs that double", 12, Some(60), |n| {
        let structs = each(1..n, |k| format!("struct S{k} {{ S{} a, b; }};", k - 1));
        shader(
            &format!("struct S0 {{ bool v; }}; {structs}"),
            &format!("S{} a, b; g = float(a == b);", n - 1),
        )
    }),
    shape("arrays in structs", 32, Some(60), |n| {
        let structs = each(1..n, |k| format!("struct S{k} {{ S{} a[1]; }};", k - 1));
        shader(
            &format!("struct S0 {{ bool v; }}; {structs} uniform B {{ S{} b; }};", n - 1),
            &format!("S{} a; g = float(a == b);", n - 1),
        )
    }),
    shape("macros that double", 16, Some(60), |n| {
        let macros = each(1..n, |k| format!("#define M{k} M{0} M{0}\n", k - 1));
        shader(&format!("#define M0 ;\n{macros}"), &format!("M{}", n - 1))
    }),
    shape("array length", 100_000, Some(1 << 30), |n| {
        shader("", &format!("float a[{n}]; g = a[i];"))
    }),
];
