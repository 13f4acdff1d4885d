//! `#pragma METAL fp`, which turns fast math or contraction off.
//!
//! The library's operators are compiled with one setting, so a pragma must choose the build of the
//! whole source. Only clang knows whether an `#if` around it holds. So a pragma that would change the
//! build becomes an error, and a source that draws that error is built again.

use crate::compiler::error::Rejection;
use crate::compiler::source::Build;
use crate::compiler::syntax::{Outline, Token, Tokens};

const SAFE_MATH: &str = "__asks_for_safe_math";
const NO_CONTRACTION: &str = "__asks_for_no_contraction";

/// What takes the place of a pragma. One that covers only part of the source has no effect.
pub fn replacement(pragma: &Token, tokens: &Tokens, outline: &Outline, build: Build) -> String {
    let setting = |pragma: &Token| pragma.text[1..].split_whitespace().collect::<String>();
    let own = setting(pragma);
    let (request, kind) = match (own.strip_prefix("pragmaMETALfp"), build) {
        (Some("math_mode(safe)"), Build::Optimized { fast_math: true, .. }) => {
            (SAFE_MATH, "math_mode")
        }
        (Some("contract(off)"), Build::Optimized { fp_contract: true, .. }) => {
            (NO_CONTRACTION, "contract")
        }
        _ => return String::new(),
    };
    let mut functions = outline.functions_and_methods();
    let comes_late = functions.any(|function| tokens.list[function.name].offset < pragma.offset);
    let is_revoked = (tokens.directives.iter().filter(|later| later.offset > pragma.offset))
        .map(setting)
        .any(|later| later.starts_with(&format!("pragmaMETALfp{kind}")) && later != own);
    match comes_late || is_revoked {
        true => String::new(),
        false => format!("static_assert(false, \"{request}\");"),
    }
}

/// The build that the source's pragmas ask for, if that is why it was rejected.
pub fn requested_build(build: Build, rejection: &Rejection) -> Option<Build> {
    let Build::Optimized { fast_math, fp_contract } = build else { return None };
    let asks = |request| rejection.diagnostics.iter().any(|found| found.message.contains(request));
    let requested = Build::Optimized {
        fast_math: fast_math && !asks(SAFE_MATH),
        fp_contract: fp_contract && !asks(NO_CONTRACTION),
    };
    (requested != build).then_some(requested)
}
