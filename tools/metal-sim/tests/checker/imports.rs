//! Imports run one way: among the three parts, and among the modules of every folder.

use std::collections::BTreeSet;
use std::path::Path;

use walkdir::WalkDir;

const PARTS: [&str; 3] = ["compiler", "device", "run"];

type Module = Vec<String>;
type Edges = BTreeSet<(Module, Module)>;

/// Each module of the library, with its code.
fn modules() -> Vec<(Module, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files =
        WalkDir::new(&root).min_depth(2).into_iter().map(|entry| entry.unwrap().into_path());
    let module = |path: &Path| {
        let name = path.strip_prefix(&root).unwrap().with_extension("");
        let parts = name.iter().map(|part| part.to_str().unwrap().to_owned());
        (parts.filter(|part| part != "mod").collect(), std::fs::read_to_string(path).unwrap())
    };
    files.filter(|path| path.is_file()).map(|path| module(&path)).collect()
}

/// The paths in `text` that start at `crate` or `super`, with groups taken apart.
fn paths(text: &str) -> Vec<String> {
    let code: String =
        text.lines().flat_map(|line| [line.split("//").next().unwrap(), " "]).collect();
    let starts = code.match_indices("crate::").chain(code.match_indices("super::"));
    let starts = starts.filter(|(at, _)| !code[..*at].ends_with("::"));
    starts.flat_map(|(at, _)| expand(&code[at..]).0).collect()
}

/// The paths of the use tree at the start of `text`, and what follows it.
fn expand(text: &str) -> (Vec<String>, &str) {
    let text = text.trim_start();
    let end = text.find(|c: char| !c.is_alphanumeric() && !"_:".contains(c)).unwrap_or(text.len());
    let (prefix, after) = text.split_at(end);
    let Some(mut rest) = after.strip_prefix('{') else { return (vec![prefix.to_owned()], after) };
    let mut paths = Vec::new();
    loop {
        let (inner, after) = expand(rest);
        paths.extend(inner.iter().filter(|path| !path.is_empty()).map(|it| prefix.to_owned() + it));
        let (separator, after) = after[after.find([',', '}']).unwrap()..].split_at(1);
        if separator == "}" {
            return (paths, after);
        }
        rest = after;
    }
}

/// Which module imports which. Modules in different folders count as the two that are siblings.
fn edges(modules: &[(Module, String)]) -> Edges {
    let mut edges = Edges::new();
    for (from, text) in modules {
        for path in paths(text) {
            let mut to = from.clone();
            for segment in path.split("::") {
                match segment {
                    "crate" => to.clear(),
                    "super" => drop(to.pop()),
                    name => to.push(name.to_owned()),
                }
            }
            while !to.is_empty() && !modules.iter().any(|(module, _)| *module == to) {
                to.pop();
            }
            let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
            if shared == from.len() {
                continue;
            }
            let importer = from[..=shared].to_vec();
            if shared == to.len() {
                // A module imports everything inside it, so an import from it closes a circle.
                edges.insert((to.clone(), importer.clone()));
            }
            edges.insert((importer, to.into_iter().take(shared + 1).collect()));
        }
    }
    edges
}

/// What is left after the modules that import nothing are taken away, again and again.
fn circles(mut edges: Edges) -> Edges {
    loop {
        let importers: BTreeSet<_> = edges.iter().map(|(from, _)| from.clone()).collect();
        if edges.extract_if(.., |(_, to)| !importers.contains(to)).count() == 0 {
            return edges;
        }
    }
}

#[test]
fn each_part_imports_only_those_before_it() {
    let edges = edges(&modules());
    let among_parts = edges.iter().filter(|(from, _)| from.len() <= 1);
    let found: Vec<_> = among_parts.map(|(from, to)| (from.concat(), to.concat())).collect();
    let expected =
        [(1, 0), (2, 0), (2, 1)].map(|(from, to)| (PARTS[from].into(), PARTS[to].into()));
    assert_eq!(found, expected);
}

#[test]
fn no_modules_import_each_other() {
    assert_eq!(circles(edges(&modules())), Edges::new());
}

#[test]
fn a_planted_circle_is_found() {
    for (module, import) in [
        ("device/buffer", "use super::{fault::Fault, resources::{self, Device}};"),
        ("device/texture", "fn f() { crate::device::gpu::cube::project([0.0; 3]); }"),
        ("compiler/rules/names", "use super::Hazards;"),
        ("compiler/target", "use crate::Source;"),
    ] {
        let mut modules = modules();
        modules.iter_mut().find(|(name, _)| name.join("/") == module).unwrap().1 += import;
        assert_ne!(circles(edges(&modules)), Edges::new(), "{import}");
    }
}
