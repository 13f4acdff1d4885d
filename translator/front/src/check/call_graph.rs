//! Which function calls which: missing bodies, recursion and the depth of calls.

use bevel_ast::{Code, Diagnostic, FunctionId, Span, sort_by_number};

use super::Builder;
use crate::limits;

#[derive(Clone, Copy)]
pub(super) struct Call {
    /// `None` in a global's initializer, which runs as a part of `main`.
    caller: Option<FunctionId>,
    callee: FunctionId,
    span: Span,
}

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    NotYet,
    Open,
    /// With the length of the longest chain of calls that starts here.
    Done(u32),
}

/// A function whose calls are being followed.
struct Frame<'c> {
    function: FunctionId,
    remaining: &'c [Call],
    depth: u32,
}

impl Builder<'_> {
    pub(super) fn note_call(&mut self, callee: FunctionId, span: Span) {
        self.functions.calls.push(Call { caller: self.functions.current, callee, span });
    }

    pub(super) fn check_call_graph(&mut self) {
        let main = self.module.main;
        if main.is_none_or(|main| self.module[main].body.is_none()) {
            self.missing_main();
        }
        if self.calls_only_go_up() {
            return;
        }
        let mut calls = std::mem::take(&mut self.functions.calls);
        calls.iter_mut().for_each(|call| call.caller = call.caller.or(main));
        sort_by_number(&mut calls, |call| call.caller.map_or(0, |id| id.index() as u64 + 1));
        let mut visits = vec![Visit::NotYet; self.module.functions.len()];
        let mut path = Vec::new();
        // Browsers want a body for every callee. Drivers do only for those that `main` reaches.
        let others = self.module.functions.ids().map(|root| (root, self.spec.is_webgl()));
        for (root, needs_bodies) in main.map(|main| (main, true)).into_iter().chain(others) {
            if visits[root.index()] == Visit::NotYet
                && let Err(error) =
                    self.follow_calls(root, needs_bodies, &calls, &mut visits, &mut path)
            {
                return self.report(error);
            }
        }
    }

    /// Whether each function calls only earlier ones that have a body, and they are too few to nest
    /// deeply. That is so in most shaders, and leaves nothing to find.
    fn calls_only_go_up(&self) -> bool {
        let goes_up = |call: &Call| {
            call.caller.is_some_and(|caller| call.callee.index() < caller.index())
                && self.module[call.callee].body.is_some()
        };
        self.module.functions.len() <= limits::MAX_CALL_DEPTH as usize
            && self.functions.calls.iter().all(goes_up)
    }

    #[cold]
    fn missing_main(&mut self) {
        let mut error =
            Diagnostic::error(Code::InvalidMain, Span::NONE, "the shader has no `main` function");
        let names = self.module.functions.iter().filter_map(|(_, function)| function.name.source);
        let help = match names.map(|symbol| self.text(symbol)).find(|&name| name == "mainImage") {
            Some(_) => "`mainImage` is Shadertoy's: add a `void main()` that calls it",
            None => "add `void main() { ... }`, where the shader starts",
        };
        error.help.push(help.into());
        self.report(error);
    }

    /// A depth-first search, on a stack of its own because chains can be long.
    fn follow_calls<'c>(
        &self,
        root: FunctionId,
        needs_bodies: bool,
        calls: &'c [Call],
        visits: &mut [Visit],
        path: &mut Vec<Frame<'c>>,
    ) -> Result<(), Diagnostic> {
        let open = |function: FunctionId, visits: &mut [Visit]| {
            visits[function.index()] = Visit::Open;
            let first = calls.partition_point(|call| {
                call.caller.map(FunctionId::index) < Some(function.index())
            });
            Frame { function, remaining: &calls[first..], depth: 1 }
        };
        path.push(open(root, visits));
        while let Some(frame) = path.last_mut() {
            let Some(call) =
                frame.remaining.first().filter(|call| call.caller == Some(frame.function))
            else {
                visits[frame.function.index()] = Visit::Done(frame.depth);
                path.pop();
                continue;
            };
            match visits[call.callee.index()] {
                _ if needs_bodies && self.module[call.callee].body.is_none() => {
                    return Err(self.undefined(call));
                }
                Visit::NotYet => path.push(open(call.callee, visits)),
                Visit::Open => return Err(self.recursion(call, path)),
                Visit::Done(limits::MAX_CALL_DEPTH) => {
                    let message = format!(
                        "calls nest too deeply here: the limit is {}",
                        limits::MAX_CALL_DEPTH
                    );
                    return Err(Diagnostic::error(Code::LimitExceeded, call.span, message));
                }
                Visit::Done(depth) => {
                    frame.depth = frame.depth.max(depth + 1);
                    frame.remaining = &frame.remaining[1..];
                }
            }
        }
        Ok(())
    }

    fn function_name(&self, id: FunctionId) -> &str {
        self.module[id].name.source.map_or("", |symbol| self.text(symbol))
    }

    fn undefined(&self, call: &Call) -> Diagnostic {
        let message = format!("`{}` is called, but never defined", self.function_name(call.callee));
        Diagnostic::error(Code::UndefinedFunction, call.span, message)
            .with_label(self.module[call.callee].span, "it has only this prototype")
    }

    fn recursion(&self, call: &Call, path: &[Frame<'_>]) -> Diagnostic {
        const LABELS: usize = 8;
        let message = format!(
            "`{}` calls itself, and GLSL ES has no recursion",
            self.function_name(call.callee)
        );
        let mut error = Diagnostic::error(Code::Recursion, call.span, message);
        let cycle = path[..path.len() - 1].iter().skip_while(|frame| frame.function != call.callee);
        for frame in cycle.take(LABELS) {
            let step = frame.remaining[0];
            let (caller, callee) =
                (self.function_name(frame.function), self.function_name(step.callee));
            error = error.with_label(step.span, format!("`{caller}` calls `{callee}`"));
        }
        error
    }
}
