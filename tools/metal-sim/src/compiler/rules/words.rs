//! Words, literals and directives that Metal lacks.

use super::checker::Checker;
use crate::compiler::error::Diagnostic;
use crate::compiler::syntax::Kind;
use crate::compiler::target::Version;

const LAMBDAS: Version = Version(3, 2);

impl Checker<'_, '_> {
    pub(super) fn words(&mut self) {
        let tokens = self.tokens;
        for (at, token) in tokens.list.iter().enumerate() {
            match token.kind {
                Kind::Word => self.word(at),
                Kind::Number if token.text.ends_with("ll") || token.text.ends_with("LL") => {
                    self.report(at, "Metal has no `long long`");
                }
                Kind::Other if token.text == "[" && self.target.version < LAMBDAS => {
                    if matches!(tokens.previous(at), "=" | "(" | "," | "return" | "{" | ";") {
                        self.report(at, format!("a lambda needs MSL {LAMBDAS}"));
                    }
                }
                _ => {}
            }
        }
        // Clang's recovery from this would run on into the next source of the batch.
        if !matches!(tokens.previous(tokens.list.len()), "" | ";" | "}") {
            self.report(usize::MAX, "the last declaration is unfinished");
        }
    }

    fn word(&mut self, at: usize) {
        let word = self.tokens.text(at);
        let needs = match word {
            "double" | "goto" | "new" | "delete" | "throw" | "try" | "virtual" | "register"
            | "typeid" | "dynamic_cast" | "thread_local" | "asm" => {
                return self.report(at, format!("Metal has no `{word}`"));
            }
            "long" if self.tokens.previous(at) == "long" => {
                return self.report(at, "Metal has no `long long`");
            }
            "vertex" | "fragment" | "kernel" => {
                if !self.outline.functions.iter().any(|f| f.head.contains(&at)) {
                    self.report(at, format!("`{word}` is a keyword"));
                }
                return;
            }
            "std" if self.tokens.text(at + 1) == "::" => {
                return self.report(at, "Metal has no `std`");
            }
            "packed_long2" | "packed_long3" | "packed_long4" | "packed_ulong2"
            | "packed_ulong3" | "packed_ulong4" => Version(2, 3),
            "atomic" if self.tokens.text(at + 1) == "<" => Version(2, 4),
            "thread_scope"
            | "thread_scope_thread"
            | "thread_scope_simdgroup"
            | "thread_scope_threadgroup"
            | "thread_scope_device" => Version(3, 2),
            "long" | "ulong" | "int64_t" | "uint64_t" | "long2" | "long3" | "long4" | "ulong2"
            | "ulong3" | "ulong4" => Version(2, 2),
            "coherent"
            | "memory_coherence"
            | "memory_coherence_threadgroup"
            | "memory_coherence_device" => Version(3, 2),
            _ => return,
        };
        if self.target.version < needs {
            self.report(at, format!("`{word}` needs MSL {needs}"));
        }
    }

    fn may_hold_pragma(&self, offset: usize) -> bool {
        let next = self.tokens.list.partition_point(|token| token.offset < offset);
        let mut bodies = self.outline.functions_and_methods().filter_map(|it| it.body.as_ref());
        match bodies.any(|body| (body.start..=body.end).contains(&next)) {
            true => self.tokens.previous(next) == "{",
            false => matches!(self.tokens.previous(next), "" | ";" | "{" | "}"),
        }
    }

    pub(super) fn directives(&mut self) {
        let mut depth = 0_u32;
        let mut includes_library = false;
        for directive in &self.tokens.directives {
            let words: Vec<&str> = directive.text[1..].split_whitespace().collect();
            let problem = match words.as_slice() {
                ["include", "<metal_stdlib>"] => {
                    includes_library = true;
                    None
                }
                ["include", "<simd/simd.h>" | "<metal_atomic>"] => None,
                ["include", ..] => Some("only Metal's own headers can be included"),
                ["if" | "ifdef" | "ifndef", ..] => {
                    depth += 1;
                    None
                }
                ["endif" | "else" | "elif", ..] if depth == 0 => Some("there is no `#if` for this"),
                ["endif", ..] => {
                    depth -= 1;
                    None
                }
                ["pragma", "METAL", "fp", ..] if !self.may_hold_pragma(directive.offset) => {
                    Some("`#pragma METAL fp` stands at file scope, or first in a block")
                }
                ["pragma", "METAL", "fp", ..] => fp_pragma(&words[3..].concat()),
                _ => None,
            };
            self.found.extend(
                problem.map(|message| Diagnostic { line: directive.line, message: message.into() }),
            );
        }
        if depth > 0 {
            self.report(usize::MAX, "an `#if` is never closed");
        }
        if !includes_library && self.tokens.contains(0..self.tokens.list.len(), "metal") {
            self.report(0, "namespace `metal` needs `#include <metal_stdlib>`");
        }
    }
}

fn fp_pragma(setting: &str) -> Option<&'static str> {
    let known = matches!(
        setting,
        "contract(off)"
            | "contract(on)"
            | "contract(fast)"
            | "math_mode(safe)"
            | "math_mode(relaxed)"
            | "math_mode(fast)"
    );
    (!known).then_some("`#pragma METAL fp` takes `contract(..)` or `math_mode(..)`")
}
