//! Compiles many sources as one translation unit, and tells whose each error is.

use std::collections::BTreeMap;
use std::fs;

use super::cache::{self, Outcome};
use super::toolchain::{Setting, Toolchain};
use crate::compiler::cost::Functions;
use crate::compiler::error::{AtPath, Diagnostic, Error, Rejection};
use crate::compiler::prepare::Prepared;

const MAX_DIAGNOSTICS: usize = 8;

/// What clang notes when it will not bind a temporary to `const thread T&`, which Metal does.
const TEMPORARY_NOTE: &str = "in default address space to object in address space '__private'";

pub struct Unit {
    pub key: String,
    pub prepared: Prepared,
}

/// How `const thread T&` is compiled. A source is tried with `Temporaries` only if it failed for want
/// of that alone, because such a reference also binds to the other address spaces.
#[derive(Clone, Copy, PartialEq)]
enum Strictness {
    Exact,
    Temporaries,
}

struct Member<'u> {
    unit: &'u Unit,
    strictness: Strictness,
}

pub struct Batch<'t> {
    pub toolchain: &'t Toolchain,
    pub setting: Setting,
    /// Whether it makes code, and not only a verdict.
    pub makes_code: bool,
}

impl Batch<'_> {
    /// The outcome for each key. Those that clang could reach are also put in the cache.
    pub fn run(&self, units: &[&Unit]) -> Result<Vec<(String, Outcome)>, Error> {
        let members = units.iter().map(|&unit| Member { unit, strictness: Strictness::Exact });
        let mut outcomes = Vec::new();
        self.settle(members.collect(), &mut outcomes)?;
        Ok(outcomes)
    }

    /// Clang reports a bad instantiation once, so only a run without errors accepts anything.
    fn settle(
        &self,
        mut members: Vec<Member>,
        outcomes: &mut Vec<(String, Outcome)>,
    ) -> Result<(), Error> {
        let cache = &self.toolchain.cache;
        let scratch = tempfile::tempdir_in(cache.directory()).at(cache.directory())?;
        let (unit_path, object) =
            (scratch.path().join("batch.cpp"), scratch.path().join("batch.o"));
        while !members.is_empty() {
            let text = translation_unit(&members);
            fs::write(&unit_path, &text).at(&unit_path)?;
            let output = (self.toolchain).compile(
                self.setting,
                &unit_path,
                self.makes_code.then_some(&object),
            )?;
            if output.status.success() && self.setting.is_counted {
                let code = self.toolchain.optimize_again(&object)?;
                let functions = Functions::new(&code);
                return members.iter().try_for_each(|member| {
                    let cost = functions.cost_of(&format!("s{}_entry0", member.unit.key));
                    self.record(member, Outcome::Counted(cost), outcomes)
                });
            }
            if output.status.success() {
                let mut outcome = Outcome::Accepted;
                if self.makes_code {
                    let name = cache::key(blake3::hash(text.as_bytes()));
                    fs::rename(self.toolchain.link(&object)?, cache.library(&name)).at(&object)?;
                    outcome = Outcome::Built(name);
                }
                return (members.iter())
                    .try_for_each(|member| self.record(member, outcome.clone(), outcomes));
            }
            let log = String::from_utf8_lossy(&output.stderr);
            let errors = attribute(&log);
            if errors.is_empty() {
                return self.bisect(
                    members,
                    &format!("clang failed ({}): {log}", output.status),
                    outcomes,
                );
            }
            for (index, errors) in errors.into_iter().rev() {
                let member = &mut members[index];
                if member.strictness == Strictness::Exact
                    && errors.iter().all(|error| error.about_temporary)
                {
                    member.strictness = Strictness::Temporaries;
                    continue;
                }
                let diagnostics =
                    errors.into_iter().take(MAX_DIAGNOSTICS).map(|error| error.diagnostic);
                let diagnostics = diagnostics.collect();
                self.record(
                    &members.remove(index),
                    Outcome::Rejected(Rejection { diagnostics }),
                    outcomes,
                )?;
            }
        }
        Ok(())
    }

    fn record(
        &self,
        member: &Member,
        outcome: Outcome,
        outcomes: &mut Vec<(String, Outcome)>,
    ) -> Result<(), Error> {
        self.toolchain.cache.put(&member.unit.key, &outcome)?;
        outcomes.push((member.unit.key.clone(), outcome));
        Ok(())
    }

    /// Finds the source that crashes clang or exhausts its limits. That may not last, so is not cached.
    fn bisect(
        &self,
        mut members: Vec<Member>,
        failure: &str,
        outcomes: &mut Vec<(String, Outcome)>,
    ) -> Result<(), Error> {
        if let [member] = members.as_slice() {
            let diagnostics =
                vec![Diagnostic { line: 1, message: failure.chars().take(2000).collect() }];
            outcomes.push((member.unit.key.clone(), Outcome::Rejected(Rejection { diagnostics })));
            return Ok(());
        }
        let second_half = members.split_off(members.len() / 2);
        self.settle(members, outcomes)?;
        self.settle(second_half, outcomes)
    }
}

/// Each member is in a namespace of its own, and clang calls its file `@index`.
fn translation_unit(members: &[Member]) -> String {
    let mut text = String::new();
    for (index, Member { unit, strictness }) in members.iter().enumerate() {
        let Prepared { body, exports, macros, needs_global_scope, .. } = &unit.prepared;
        let space = match strictness {
            Strictness::Exact => "thread",
            Strictness::Temporaries => "__generic",
        };
        let (open, close) = match needs_global_scope {
            true => (String::new(), ""),
            false => (format!("namespace __sim_source{index} {{"), "}"),
        };
        text += &format!(
            "#define __SIM_THREAD_OR_TEMPORARY {space}\n#define __SIM_EXPORT(name) s{}_##name\n\
             {open}\n#line 1 \"@{index}\"\n{body}\n\n{exports}{close}\n",
            unit.key
        );
        let own = ["__SIM_THREAD_OR_TEMPORARY", "__SIM_EXPORT"];
        for name in macros.iter().map(String::as_str).chain(own) {
            text += &format!("#undef {name}\n");
        }
    }
    text
}

struct ClangError {
    diagnostic: Diagnostic,
    about_temporary: bool,
}

/// The errors of each member. One inside the library belongs to the first source that its notes name.
fn attribute(log: &str) -> BTreeMap<usize, Vec<ClangError>> {
    let mut groups: Vec<Vec<&str>> = Vec::new();
    for line in log.lines() {
        match groups.last_mut() {
            Some(group) if !line.contains("error: ") => group.push(line),
            _ => groups.push(vec![line]),
        }
    }
    let mut errors: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for group in groups {
        let Some((_, message)) = group[0].split_once("error: ") else { continue };
        let Some((index, line)) = group.iter().find_map(|line| location(line)) else { continue };
        let reason = (group.iter())
            .filter_map(|line| line.split_once("note: "))
            .find_map(|(_, note)| note.strip_prefix("candidate disabled: "));
        let message = match reason {
            Some(reason) => format!("{message}: {reason}"),
            None if message.starts_with("constexpr variable") => {
                format!("{message}; a `constant` that needs a global constructor is a hazard")
            }
            None => message.to_owned(),
        };
        errors.entry(index).or_default().push(ClangError {
            diagnostic: Diagnostic { line, message: in_metal_terms(&message, index) },
            about_temporary: group.iter().any(|line| line.contains(TEMPORARY_NOTE)),
        });
    }
    errors
}

/// The member and line of `@index:line: ..`.
fn location(line: &str) -> Option<(usize, u32)> {
    let mut parts = line.strip_prefix('@')?.split(':');
    Some((parts.next()?.parse().ok()?, parts.next()?.parse().ok()?))
}

fn in_metal_terms(message: &str, index: usize) -> String {
    const SPELLINGS: [(&str, &str); 7] = [
        ("const __global", "constant"),
        ("__private", "thread"),
        ("__local", "device"),
        ("__attribute__((address_space(3)))", "threadgroup"),
        ("__attribute__((address_space(7)))", "vector element"),
        ("__generic ", ""),
        ("__sim_", ""),
    ];
    let message = message.replace(&format!("__sim_source{index}::"), "");
    (SPELLINGS.iter()).fold(message, |message, (ours, metal)| message.replace(ours, metal))
}
