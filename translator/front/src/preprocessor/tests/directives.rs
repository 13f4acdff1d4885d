use bevel_builtins::{Extension, Version};

use super::*;

#[test]
fn conditions_follow_c() {
    for condition in [
        "1 + 2 * 3 == 7 && 8 >> 3 - 2 == 4",
        "-7 / 2 == -3 && -7 % 2 == -1 && ~0 == -1 && !!5",
        "(1 | 2 ^ 3 & 4) == 3 && 10 - 2 - 3 == 5",
        "1 || UNDEFINED / 0",
        "!(0 && 1 << 99)",
        "defined GL_ES && !defined(OTHER) && 0xffffffff > 0",
    ] {
        gives(&format!("#if {condition}\nyes\n#else\nno\n#endif"), "yes");
    }
}

#[test]
fn browsers_compute_conditions_in_32_bits() {
    let output = preprocess("#if 0x7fffffff + 1 < 0\nyes\n#endif", &options(Spec::WebGl1));
    assert_eq!(spelled(&output), "yes");
}

#[test]
fn bad_conditions_are_errors() {
    for text in ["", "A", "1 / 0", "1 << -1", "1.0", "(1", "1 1", "1 ? 1 : 1", "1 ^^ 1", "defined"]
    {
        fails(&format!("#if {text}\n#endif\nx"), Code::InvalidCondition);
    }
}

#[test]
fn one_group_is_chosen() {
    gives("#if 0\na\n#elif 1\nb\n#elif 1 / 0\nc\n#else\nd\n#endif\ne", "b e");
    gives("#ifdef A\n#if $\n#else junk\n#endif\n#bad\n#else\na\n#endif", "a");
    gives("#if 0\n/*\n#else */ a # else // #else\n/ #else\n /* \n */ # else\nb\n#endif", "b");
}

#[test]
fn conditionals_must_pair_up() {
    for text in ["#endif", "#else", "#if 1", "#if 0", "#if 0\n#else\n#elif 1\n#endif"] {
        fails(&format!("x\n{text}"), Code::UnbalancedConditional);
    }
    fails("#ifdef A B\n#endif\nx", Code::MalformedDirective);
}

#[test]
fn error_and_unknown_directives_stop_the_shader() {
    assert_eq!(run("#error too /**/ old // so").diagnostics[0].message, "#error too old");
    assert_eq!(run("#elseif 1").diagnostics[0].help, ["did you mean `#elif`?"]);
    gives("#\n # // nothing\nx", "x");
}

#[test]
fn line_renumbers_what_follows() {
    gives("#define N 20\n#line N + 1 4\n__LINE__ __FILE__\n#line 7\n__LINE__ __FILE__", "21 4 7 4");
    gives("#line 5 \"a.glsl\"\n__LINE__", "5");
    fails_under(Spec::WebGl1, "#line 5 \"a.glsl\"\nx", Code::InvalidCondition);
}

#[test]
fn version_is_exact() {
    assert_eq!(run("\u{feff} # version  320 es // new\r\nx").version, Version::Es320);
    gives("// licence\n#version 100\nx", "x");
    for text in ["", "300", "100 es", "301 es", "300 es x", "A"] {
        fails(&format!("#version {text}\nx"), Code::UnsupportedVersion);
    }
    fails("#version 330 core\nx", Code::NotGlslEs);
    fails("#define A\n#version 100\nx", Code::MisplacedVersion);
    fails_under(Spec::WebGl1, "#version 300 es\nx", Code::UnsupportedVersion);
    fails_under(Spec::WebGl2, "#version 310 es\nx", Code::UnsupportedVersion);
    fails("// nothing\n", Code::EmptyShader);
}

#[test]
fn only_webgl_insists_on_the_first_line() {
    let source = "// licence\n\n#version 300 es\nx";
    assert_eq!(codes(&run(source), Severity::Warning), [Code::MisplacedVersion]);
    fails_under(Spec::WebGl2, source, Code::MisplacedVersion);
}

#[test]
fn extensions_are_known_by_place() {
    let source =
        "a\n#extension GL_EXT_frag_depth : warn\nb\n#extension GL_EXT_frag_depth : enable\nc";
    let output = preprocess(source, &options(Spec::WebGl1));
    assert_eq!(codes(&output, Severity::Warning), [Code::MisplacedExtension; 2]);
    let warned = |at: usize| output.extensions.at(output.tokens[at].span).warned;
    assert_eq!(
        [0, 1, 2].map(|at| warned(at).contains(Extension::ExtFragDepth)),
        [false, true, false]
    );
    assert!(output.extensions.ever_enabled.contains(Extension::ExtFragDepth));
}

#[test]
fn extension_directives_are_checked() {
    fails("a\n#extension all : warn", Code::MisplacedExtension);
    fails_under(Spec::WebGl1, "a\n#extension all : disable", Code::MisplacedExtension);
    fails("#extension GL_unknown : require\na", Code::UnavailableExtension);
    for text in ["", "all : enable", "all warn", "2 : warn", "all : loud", "all : warn x"] {
        fails(&format!("#extension {text}\na"), Code::MalformedDirective);
    }
}

#[test]
fn invariant_all_is_not_for_new_fragment_shaders() {
    assert!(run("#pragma STDGL invariant ( all )\nx").invariant_all.is_some());
    assert!(run("#pragma invariant(all)\nx").invariant_all.is_none());
    fails("#version 300 es\n#pragma STDGL invariant(all)\nx", Code::MisplacedPragma);
}

#[test]
fn includes_nest_and_keep_their_own_lines() {
    let files = [("a", "#pragma once\n#include <b>\nA __LINE__"), ("b", "\u{feff}#define A x")];
    let output = with_files("#include \"a\"\n#include \"a\" // again\n\n__LINE__", &files);
    assert_eq!((spelled(&output).as_str(), &output.diagnostics[..]), ("x 3 4", &[][..]));
    assert_eq!(output.source_map.locate(output.tokens[0].span.start).file.name, "a");
}

#[test]
fn an_included_extension_holds_for_what_follows() {
    let files = [("on", "#extension GL_EXT_frag_depth : enable"), ("code", "b")];
    let output = with_files("#include \"on\"\na\n#include \"code\"\nc", &files);
    let enabled = |span| output.extensions.at(span).enabled.contains(Extension::ExtFragDepth);
    assert_eq!(output.tokens.iter().filter(|lexeme| enabled(lexeme.span)).count(), 3);
}

#[test]
fn bad_includes_are_errors() {
    let files = [("open", "#if 1"), ("close", "#endif"), ("self", "#include \"self\"")];
    for (path, code) in [
        ("\"open\"", Code::UnbalancedConditional),
        ("\"close\"", Code::UnbalancedConditional),
        ("\"self\"", Code::LimitExceeded),
        ("\"missing\"", Code::IncludeFailed),
        ("open", Code::MalformedDirective),
    ] {
        let output = with_files(&format!("#if 1\n#include {path}\n#endif\nx"), &files);
        assert_eq!(codes(&output, Severity::Error), [code], "{path}");
    }
    let webgl = Options { includes: Some(&Files(&[("a", "x")])), ..options(Spec::WebGl2) };
    assert_eq!(
        codes(&preprocess("#include \"a\"", &webgl), Severity::Error),
        [Code::IncludeFailed]
    );
}

#[test]
fn skipped_conditionals_have_one_else_too() {
    for late in ["#else", "#elif 1"] {
        let text = format!("#if 0\n#if 1\n#else\n#if 1\n#endif\n{late}\n#endif\n#endif\na");
        fails(&text, Code::UnbalancedConditional);
        assert_eq!(preprocess(&text, &options(Spec::WebGl2)).diagnostics, []);
    }
    gives("#if 0\n#if 1\n#elif 1\n#if 1\n#else\n#endif\n#else\n#endif\n#else\na\n#endif", "a");
}
