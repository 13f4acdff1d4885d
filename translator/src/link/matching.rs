//! Compares two stages' declarations of one variable or block.

use std::fmt::Display;

use bevel_ast::{
    Code, Field, Interpolation, Memory, Module, Packing, Qualifiers, Storage, Struct, StructKind,
    Type, TypeId,
};
use bevel_builtins::{Precision, Version};
use hashbrown::HashSet;

use super::Errors;
use crate::declared::Declared;
use crate::shader::Compiled;

/// The first thing that differs, with the earlier stage's side first.
struct Mismatch {
    what: &'static str,
    sides: [String; 2],
    /// The members that lead to it, each after a dot.
    path: String,
}

type Outcome = Result<(), Box<Mismatch>>;

#[cold]
fn mismatch(what: &'static str, sides: [impl Display; 2]) -> Outcome {
    Err(Box::new(Mismatch { what, sides: sides.map(|side| side.to_string()), path: String::new() }))
}

fn same<T: PartialEq, D: Display>(what: &'static str, sides: [T; 2], show: fn(T) -> D) -> Outcome {
    if sides[0] == sides[1] { Ok(()) } else { mismatch(what, sides.map(show)) }
}

/// Equal wherever both sides say anything.
fn consistent(what: &'static str, sides: [Option<u32>; 2]) -> Outcome {
    if sides.contains(&None) { Ok(()) } else { same(what, sides, number) }
}

/// How two stages come together.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Seam {
    InProgram,
    /// In a pipeline, where varyings must match exactly.
    BetweenPrograms,
}

pub(super) struct Matcher<'a> {
    modules: [&'a Module; 2],
    seam: Seam,
    compare_precision: bool,
    /// Under Vulkan, varyings match by their locations and types alone.
    by_location: bool,
    /// Structs that are known to match. Without this, nested structs could take exponential time.
    matched: HashSet<([TypeId; 2], bool)>,
}

impl<'a> Matcher<'a> {
    pub fn new(shaders: [&'a Compiled; 2], seam: Seam) -> Self {
        Self {
            modules: shaders.map(|shader| &shader.module),
            seam,
            compare_precision: false,
            by_location: false,
            matched: HashSet::new(),
        }
    }

    /// Checks a varying, uniform or block that both stages declare.
    pub fn check(&mut self, pair: [Declared<'_>; 2], errors: &mut Errors) {
        if errors.is_full() {
            return;
        }
        let Err(found) = self.declarations(pair) else { return };
        errors.add(|| {
            let Mismatch { what, sides: [one, two], path } = *found;
            let [first, second] = pair.map(|side| side.shader.stage_name());
            let mut subject = pair[1].describe();
            if !path.is_empty() {
                subject = format!("the member `{}` of {subject}", &path[1..]);
            }
            let message = format!(
                "the stages disagree about the {what} of {subject}: {one} in the {first} shader, \
                 {two} in the {second} shader"
            );
            let error = pair[1].conflict(pair[0], Code::InterfaceMismatch, message);
            let is_forgivable = what == "precision"
                && pair[0].is_resource()
                && !pair[0].shader.spec.internal().is_webgl();
            if is_forgivable { error.with_help("`--lenient` accepts this") } else { error }
        });
    }

    pub fn agree(&mut self, pair: [Declared<'_>; 2]) -> bool {
        self.declarations(pair).is_ok()
    }

    fn declarations(&mut self, pair: [Declared<'_>; 2]) -> Outcome {
        let is_varying = pair[1].storage == Storage::Input;
        self.by_location = is_varying && pair[0].shader.is_vulkan();
        self.compare_precision = if is_varying {
            self.seam == Seam::BetweenPrograms && !self.by_location
        } else {
            precision_must_match(pair)
        };
        same("frequency", pair.map(|side| side.qualifiers.patch), frequency)?;
        self.types(pair.map(|side| side.vertex_type()))?;
        self.precisions(pair.map(|side| side.precision))?;
        let all = pair.map(|side| side.qualifiers);
        if is_varying {
            // A lone block's location has passed to its members.
            if pair[0].block().is_none()
                || pair[0].types().as_array(pair[0].vertex_type()).is_some()
            {
                self.qualifiers(all)?;
            }
            return invariance(pair);
        }
        let is_block = pair[0].block().is_some();
        if is_block {
            let named = pair.map(|side| side.nameless_block().is_none());
            same("instance name", named, |named| if named { "present" } else { "absent" })?;
        }
        let layouts = all.map(|side| side.layout);
        consistent("location", layouts.map(|layout| layout.location))?;
        consistent("binding", layouts.map(|layout| layout.binding))?;
        same("offset", layouts.map(|layout| layout.offset), number)?;
        same("layout", layouts.map(|layout| layout.packing), packing)?;
        same("format", layouts.map(|layout| layout.format), |format| {
            format.map_or("none".into(), |format| format!("`{format:?}`").to_ascii_lowercase())
        })?;
        // Those of a block have passed to its members.
        if is_block {
            Ok(())
        } else {
            same("memory qualifiers", all.map(|side| side.memory), memory)
        }
    }

    fn types(&mut self, pair: [TypeId; 2]) -> Outcome {
        let [first, second] = self.modules.map(|module| &module.types);
        let mut inner = pair;
        loop {
            match (first.get(inner[0]), second.get(inner[1])) {
                (Type::Basic(a), Type::Basic(b)) if a == b => return Ok(()),
                (Type::Array(a, m), Type::Array(b, n)) if m == n => inner = [a, b],
                (Type::Struct(a), Type::Struct(b)) if self.same_name([&first[a], &second[b]]) => {
                    let key = (inner, self.compare_precision);
                    if !self.matched.contains(&key) {
                        self.members([&first[a], &second[b]])?;
                        self.matched.insert(key);
                    }
                    return Ok(());
                }
                _ => return mismatch("type", [0, 1].map(|side| self.spell(side, pair[side]))),
            }
        }
    }

    fn same_name(&self, [a, b]: [&Struct; 2]) -> bool {
        let [first, second] = self.modules;
        (a.kind == StructKind::Plain) == (b.kind == StructKind::Plain)
            && (self.by_location || first.source_name(a.name) == second.source_name(b.name))
    }

    fn members(&mut self, [a, b]: [&Struct; 2]) -> Outcome {
        let [first, second] = self.modules;
        same("number of members", [a.fields.len(), b.fields.len()], |count| count)?;
        for (a, b) in a.fields.iter().zip(&b.fields) {
            let names = [first.source_name(a.name), second.source_name(b.name)];
            if !self.by_location {
                same("members", names, |name| format!("`{name}`"))?;
            }
            self.member([a, b]).map_err(|mut found| {
                found.path.insert_str(0, &format!(".{}", names[0]));
                found
            })?;
        }
        Ok(())
    }

    fn member(&mut self, pair: [&Field; 2]) -> Outcome {
        self.types(pair.map(|field| field.ty))?;
        self.precisions(pair.map(|field| field.precision))?;
        // The conformance suite requires this of members that hold no matrix too.
        same("matrix order", pair.map(|field| field.qualifiers.layout.row_major), order)?;
        same("offset", pair.map(|field| field.qualifiers.layout.offset), number)?;
        self.qualifiers(pair.map(|field| field.qualifiers))
    }

    /// Those of a varying or of a block's member.
    fn qualifiers(&self, pair: [Qualifiers; 2]) -> Outcome {
        same("location", pair.map(|side| side.layout.location), number)?;
        if !self.by_location {
            same("interpolation", pair.map(|side| side.interpolation), interpolation)?;
        }
        same("memory qualifiers", pair.map(|side| side.memory), memory)
    }

    fn precisions(&self, pair: [Precision; 2]) -> Outcome {
        if self.compare_precision { same("precision", pair, precision) } else { Ok(()) }
    }

    fn spell(&self, side: usize, ty: TypeId) -> String {
        let module = self.modules[side];
        format!("`{}`", module.types.describe(ty, &module.names))
    }
}

fn precision_must_match(pair: [Declared<'_>; 2]) -> bool {
    let shader = pair[0].shader;
    let is_webgl = shader.spec.is_webgl();
    if pair.iter().any(|side| side.shader.is_lenient) {
        false
    } else if pair[0].block().is_some() {
        is_webgl
    } else {
        // Browsers and ES 2 drivers let an unused declaration differ, and content relies on it.
        pair.iter().all(Declared::is_used) || !is_webgl && shader.module.version > Version::Es100
    }
}

fn frequency(is_patch: bool) -> &'static str {
    if is_patch { "`patch`" } else { "per-vertex" }
}

fn order(is_row_major: bool) -> &'static str {
    if is_row_major { "`row_major`" } else { "`column_major`" }
}

fn invariance([output, input]: [Declared<'_>; 2]) -> Outcome {
    if output.module().version > Version::Es100 {
        return Ok(());
    }
    let is_invariant = output.qualifiers.invariant || output.module().modes.invariant_all;
    same("invariance", [is_invariant, input.qualifiers.invariant], |invariant| {
        if invariant { "`invariant`" } else { "not `invariant`" }
    })
}

fn number(value: Option<u32>) -> String {
    value.map_or("none".into(), |value| value.to_string())
}

fn packing(packing: Option<Packing>) -> String {
    format!("`{:?}`", packing.unwrap_or(Packing::Shared)).to_ascii_lowercase()
}

fn interpolation(interpolation: Interpolation) -> String {
    format!("`{interpolation:?}`").to_ascii_lowercase()
}

fn memory(memory: Memory) -> String {
    let names: Vec<_> = memory.iter_names().map(|(name, _)| name.to_ascii_lowercase()).collect();
    if names.is_empty() { "none".into() } else { format!("`{}`", names.join(" ")) }
}

fn precision(precision: Precision) -> &'static str {
    match precision {
        Precision::None => "none",
        Precision::Low => "`lowp`",
        Precision::Medium => "`mediump`",
        Precision::High => "`highp`",
    }
}
