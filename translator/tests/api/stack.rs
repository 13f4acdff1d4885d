//! Compiling, linking and reflection fit the promised stack, however long a chain is.

use bevel::{CompileOptions, Diagnostics, FeedbackMode, LinkOptions, SourceFile, Spec, Stage};

const STACK_BYTES: usize = 512 << 10;
/// Past every limit on depth. A recursion that followed it would have 26 bytes for each level.
const ENDLESS: usize = 20_000;

/// Compiles the text as both stages, and links them. `STORAGE` is `out` and then `in`.
fn link(source: &str, options: &CompileOptions, link: &LinkOptions) -> Result<(), Diagnostics> {
    let run = || {
        let compile = |stage, storage| {
            bevel::compile(source, stage, &options.clone().define("STORAGE", storage))
        };
        let shaders = [&compile(Stage::Vertex, "out")?, &compile(Stage::Fragment, "in")?];
        drop(bevel::link(&shaders, link)?.reflect());
        Ok(())
    };
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, run);
        thread.unwrap().join().unwrap()
    })
}

fn shader(declarations: &str, body: &str) -> String {
    format!(
        "#version 320 es\nprecision highp float; precision highp int;\n\
         uniform float u; uniform bool p; uniform int a[2];\n{declarations}\n\
         void main() {{ vec4 v; float x; {body} }}"
    )
}

fn links(source: &str) -> Result<(), Diagnostics> {
    link(source, &CompileOptions::new(), &LinkOptions::new())
}

/// `make(longest)` links, and an endless chain links too or is refused by a limit.
#[track_caller]
fn holds(longest: usize, make: impl Fn(usize) -> String) {
    links(&make(longest)).unwrap_or_else(|log| panic!("{:.300}{:.300}", log.to_string(), make(2)));
    if let Err(log) = links(&make(ENDLESS)) {
        assert_eq!(log[0].code, "B700", "{:.300}", log.to_string());
    }
}

fn each(count: usize, item: impl Fn(usize) -> String) -> String {
    (1..count).map(item).collect()
}

#[test]
fn chains_of_operators_and_statements() {
    for link in ["u / ", "x += ", "x++, ", "p ? u : ", "if (p) x++; else ", "1.0 + "] {
        holds(8000, |n| shader("", &format!("{}u;", link.repeat(n))));
    }
    holds(8000, |n| shader("", &format!("{}p;", "p && ".repeat(n))));
    holds(8000, |n| shader(&format!("const int c = {}1;", "1 - ".repeat(n)), ""));
    holds(8000, |n| {
        shader("", &format!("switch (1) {{ {} x++; }}", each(n, |k| format!("case {k}:"))))
    });
}

#[test]
fn nested_operands_and_statements() {
    for (open, inside, close) in [
        ("", "v", ".wzyx"),
        ("vec4(", "v", ")"),
        ("(x, ", "x", ")"),
        ("(", "x", ", x)"),
        ("a[", "0", "]"),
        ("- ", "u", ""),
        ("p ? ", "u", " : u"),
        ("if (p) ", "x++", ""),
        ("do ", "x++", "; while (p)"),
    ] {
        holds(120, |n| shader("", &format!("{}{inside}{};", open.repeat(n), close.repeat(n))));
    }
    holds(120, |n| shader("", &format!("v{} = v;", ".wzyx".repeat(n))));
}

#[test]
fn macros_conditions_and_includes() {
    let nest = |n: usize, open: &str| format!("{}1{}", open.repeat(n), ")".repeat(n));
    holds(128, |n| shader("#define F(x) x", &format!("{};", nest(n, "F("))));
    holds(127, |n| {
        let macros = each(n, |k| format!("#define F{k}(x) F0(F{}(x))\n", k - 1));
        shader(&format!("#define F0(x) x\n{macros}"), &format!("F{}(1);", n - 1))
    });
    holds(8000, |n| {
        let macros = each(n, |k| format!("#define M{k} M{}\n", k - 1));
        shader(&format!("#define M0 1\n{macros}"), &format!("M{};", n - 1))
    });
    // A directive among a macro's arguments runs on top of that use.
    for (longest, open) in [(128, "F("), (127, "-(")] {
        holds(longest, |n| {
            shader("#define F(x) x", &format!("F(\n#if {}\n#endif\n1);", nest(n, open)))
        });
    }
    holds(8000, |n| {
        shader(&format!("#if 0\n{}{}#endif", "#if 1\n".repeat(n), "#endif\n".repeat(n)), "")
    });

    let options = CompileOptions::new().includes(|include| {
        let depth: u32 = include.path.parse().unwrap();
        let text = if depth == 1 { String::new() } else { format!("#include \"{}\"", depth - 1) };
        Ok(SourceFile::new(include.path, text))
    });
    link(&shader("#include \"64\"", ""), &options, &LinkOptions::new()).unwrap();
}

#[test]
fn call_graphs() {
    holds(255, |n| {
        let functions = each(n, |k| format!("void f{k}() {{ f{}(); }}", k - 1));
        shader(&format!("void f0() {{}} {functions}"), &format!("f{}();", n - 1))
    });
    // With the prototypes first, the search meets the whole chain before any of it is measured.
    let prototypes = each(ENDLESS, |k| format!("void f{k}();"));
    let ring = each(ENDLESS, |k| format!("void f{k}() {{ f{}(); }}", k % (ENDLESS - 1) + 1));
    assert_eq!(links(&shader(&(prototypes + &ring), "f1();")).unwrap_err()[0].code, "B221");
}

#[test]
fn nested_structs_and_arrays() {
    let structs = |n| {
        let outer = each(n, |k| format!("struct S{k} {{ S{} m; }};", k - 1));
        format!("struct S0 {{ float m; }}; {outer}\n#define S S{}\n", n - 1)
    };
    for declared in [
        "uniform S s;",
        "layout(location = 0) uniform S s;",
        "uniform B { S s; };",
        "buffer B { S s; };",
        "layout(location = 0) STORAGE B { S s; };",
    ] {
        holds(63, |n| shader(&(structs(n) + declared), &format!("x = s{};", ".m".repeat(n))));
    }
    holds(64, |n| {
        let value = (0..n).rev().map(|k| format!("S{k}(")).collect::<String>() + "1.0";
        let constant = format!("const S c = {value}{}; const bool same = c == c;", ")".repeat(n));
        shader(&(structs(n) + &constant), "")
    });
    holds(64, |n| shader(&format!("uniform float s{};", "[1]".repeat(n)), "s;"));

    let captured =
        LinkOptions::new().feedback([format!("s{}", ".m".repeat(63))], FeedbackMode::Separate);
    let source = shader(&(structs(63) + "STORAGE B { S s; };"), "");
    link(&source, &CompileOptions::new(), &captured).unwrap();
}

#[test]
fn the_indices_that_webgl_checks() {
    let with_depth = |n: usize| {
        let index = format!("{}i{}", "ivec2(".repeat(n), ")[i]".repeat(n));
        let source = format!("void main() {{ int a[2]; for (int i = 0; i < 2; i++) a[{index}]; }}");
        link(&source, &CompileOptions::new().spec(Spec::WebGl1), &LinkOptions::new())
    };
    with_depth(60).unwrap();
    assert_eq!(with_depth(ENDLESS).unwrap_err()[0].code, "B405");
}
