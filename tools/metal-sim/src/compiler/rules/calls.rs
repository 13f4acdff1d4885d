//! Rules about the call graph: no recursion, and fragment functions in fragment shaders only.
//!
//! Calls are matched by name, so an overloaded name is followed only where the number of
//! arguments settles it. Clang is made to find an overload that calls itself.

use std::collections::HashMap;

use super::checker::Checker;
use crate::compiler::signature::Stage;
use crate::compiler::syntax::{Function, Tokens};

/// The name of each free function that a body calls.
fn call_sites(tokens: &Tokens, function: &Function) -> impl Iterator<Item = usize> {
    (function.body.clone().unwrap_or_default()).filter(|&at| {
        tokens.text(at + 1) == "("
            && tokens.is_word(at)
            && !matches!(tokens.previous(at), "." | "->")
    })
}

pub fn may_call_itself(tokens: &Tokens, function: &Function) -> bool {
    let name = tokens.text(function.name);
    call_sites(tokens, function).any(|at| tokens.text(at) == name)
}

/// At least the number of arguments: commas between template arguments count too.
fn argument_count(tokens: &Tokens, open: usize) -> usize {
    let close = tokens.partner(open);
    let items = std::iter::successors(Some(open + 1), |&at| Some(tokens.skip(at)));
    let commas = items.take_while(|&at| at < close).filter(|&at| tokens.text(at) == ",");
    commas.count() + usize::from(close > open + 1)
}

/// A call from one defined function to another.
struct Call {
    site: usize,
    callee: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    No,
    Open,
    Done,
}

impl Checker<'_, '_> {
    pub(super) fn calls(&mut self) {
        let graph = self.call_graph();
        let functions = &self.outline.functions;
        for (index, function) in functions.iter().enumerate() {
            if let Some(stage @ (Stage::Vertex | Stage::Kernel)) = function.stage {
                let mut visits = vec![Visit::No; graph.len()];
                self.walk(&graph, index, &mut visits);
                let reached = functions.iter().zip(visits).filter(|(_, v)| *v == Visit::Done);
                reached.for_each(|(function, _)| self.outside_fragment_stage(function, stage));
            }
        }
        let mut visits = vec![Visit::No; graph.len()];
        for index in 0..graph.len() {
            self.walk(&graph, index, &mut visits);
        }
    }

    fn call_graph(&mut self) -> Vec<Vec<Call>> {
        let (tokens, functions) = (self.tokens, &self.outline.functions);
        let mut by_name: HashMap<&str, Vec<usize>> = HashMap::new();
        for (index, function) in functions.iter().enumerate() {
            by_name.entry(tokens.text(function.name)).or_default().push(index);
        }
        let resolve = |site: usize| {
            let name = tokens.text(site);
            let named = by_name.get(name)?;
            if tokens.previous(site) == "::" || crate::compiler::library::mentions(name) {
                return None;
            }
            let count = argument_count(tokens, site + 1);
            let mut fitting = named.iter().filter(|&&index| {
                functions[index].body.is_some() && functions[index].parameters.len() == count
            });
            let callee = *fitting.next()?;
            let declared = functions[named[0]].name < site;
            (declared && fitting.next().is_none()).then_some(Call { site, callee })
        };
        let calls = |function| call_sites(tokens, function).filter_map(resolve).collect();
        let graph: Vec<Vec<Call>> = functions.iter().map(calls).collect();

        for call in graph.iter().flatten() {
            if functions[call.callee].stage.is_some() {
                self.report(call.site, "an entry point cannot be called");
            }
        }
        for prototype in functions.iter().filter(|function| function.body.is_none()) {
            let name = tokens.text(prototype.name);
            if by_name[name].iter().all(|&index| functions[index].body.is_none()) {
                let mut sites = functions.iter().flat_map(|f| call_sites(tokens, f));
                if let Some(site) = sites.find(|&site| tokens.text(site) == name) {
                    self.report(site, format!("`{name}` is called but never defined"));
                }
            }
        }
        graph
    }

    /// Depth first, without recursion: a chain of calls may be very long.
    fn walk(&mut self, graph: &[Vec<Call>], root: usize, visits: &mut [Visit]) {
        let mut stack = Vec::new();
        if visits[root] == Visit::No {
            visits[root] = Visit::Open;
            stack.push((root, graph[root].iter()));
        }
        while let Some((caller, calls)) = stack.last_mut() {
            match calls.next().map(|call| (call, visits[call.callee])) {
                Some((call, Visit::Open)) => self.report(call.site, "Metal has no recursion"),
                Some((call, Visit::No)) => {
                    visits[call.callee] = Visit::Open;
                    stack.push((call.callee, graph[call.callee].iter()));
                }
                Some((_, Visit::Done)) => {}
                None => {
                    visits[*caller] = Visit::Done;
                    stack.pop();
                }
            }
        }
    }

    /// A function that a vertex function or a kernel reaches.
    fn outside_fragment_stage(&mut self, function: &Function, stage: Stage) {
        let tokens = self.tokens;
        for at in function.body.clone().unwrap_or_default().filter(|&at| tokens.text(at + 1) == "(")
        {
            let name = tokens.text(at);
            match (matches!(tokens.previous(at), "." | "->"), name) {
                (false, "dfdx" | "dfdy" | "fwidth" | "discard_fragment")
                | (false, "get_num_samples" | "get_sample_position")
                | (false, "simd_is_helper_thread" | "quad_is_helper_thread")
                | (true, "calculate_clamped_lod" | "calculate_unclamped_lod") => {
                    self.report(at, format!("`{name}` is for fragment functions only"));
                }
                (false, "threadgroup_barrier") if stage == Stage::Vertex => {
                    self.report(at, "a vertex function has no barriers");
                }
                _ => {}
            }
        }
    }
}
