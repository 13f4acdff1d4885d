use bevel_builtins::Version;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::{foreign_language, keyword_since};

#[test]
fn operators_take_the_longest_match() {
    gives("a<<=b>>=c+++d^^e^=f!=!g|||=h", "a <<= b >>= c ++ + d ^^ e ^= f != ! g || |= h");
}

#[test]
fn comments_hold_anything_and_do_not_nest() {
    gives("a/*/ é \0 /* **/b// \u{fffd} */\rc/**/d", "a b c d");
    fails("a /* b *", Code::UnclosedComment);
    fails("a\n#if 0\n/*\n#endif", Code::UnclosedComment);
}

#[test]
fn lines_continue_inside_tokens_comments_and_directives() {
    gives("fl\\\noat f\\\r\no\\\ro +\\\n= 1\\\n.5", "<float> foo += 1.5");
    gives("// a \\\n b\nc /\\\n* d *\\\n/ e", "c e");
    gives("#def\\\nine F\\\n(x) x \\\n x\nF(a)", "a a");
    gives("a\\\nb\n__LINE__", "ab 3");
    gives(&String::from_utf8_lossy(b"// \x95\x5c\na"), "a");
    fails("a \\ \nb", Code::InvalidCharacter);
}

#[test]
fn literals_keep_their_bits() {
    gives("0 017 0xFf 0x1e+2 4294967295 .5 2. 1e2 1.5E-1", "0 15 255 30 + 2 -1 0.5 2.0 100.0 0.15");
    gives("#version 300 es\n3u 0xffffffffU 1.f 1e99 1e-99 09.5", "3u 4294967295u 1.0 inf 0.0 9.5");
}

#[test]
fn bad_literals_are_errors() {
    for literal in ["1.0f", "1u", "09", "1f", "0x", "1e", "1.2.3", "1.0x", "12l", "1e+"] {
        fails(&format!("{literal} "), Code::InvalidNumber);
    }
    fails("#version 300 es\n4294967296", Code::InvalidNumber);
    assert_eq!(codes(&run("4294967296"), Severity::Warning), [Code::InvalidNumber]);
}

#[test]
fn stray_characters_count_only_after_preprocessing() {
    gives("#define UNUSED $ \"\n#if 0\n#$ 一\n#endif\n#pragma ¤\na", "a");
    for text in ["$", "a # b", "\"a\"", "\u{a0}", "a\0b", "#define J(a) a##b\nJ(x)"] {
        fails(text, Code::InvalidCharacter);
    }
}

#[test]
fn keywords_follow_the_version() {
    gives("uint layout mat2x3 sample buffer", "uint layout mat2x3 sample buffer");
    gives("#version 300 es\nuint mat2x3 isampler2D packed", "<uint> <mat2x3> <isampler2D> packed");
    gives("#version 320 es\niimageBuffer image2D", "<iimageBuffer> <image2D>");
    fails("switch", Code::ReservedWord);
    fails("#version 300 es\nimage2D", Code::ReservedWord);
    assert_eq!(keyword_since("usampler2DMS"), Some(Version::Es310));
    assert_eq!(keyword_since("usampler2DShadow"), None);
}

#[test]
fn extensions_bring_keywords() {
    gives("#extension GL_OES_texture_3D : enable\nsampler3D", "<sampler3D>");
    gives("samplerExternalOES", "samplerExternalOES");
    let output = run("#extension GL_OES_texture_3D : warn\nsampler3D");
    assert_eq!(codes(&output, Severity::Warning), [Code::ExtensionUsed]);
}

#[test]
fn a_reserved_word_is_reported_once_and_read_as_meant() {
    let output = run("#version 300 es\nvarying float input; varying int b = input;");
    assert_eq!(codes(&output, Severity::Error), [Code::ReservedWord; 2]);
    assert_eq!(spelled(&output), "in <float> input ; in <int> b = input ;");
    assert!(!output.abandoned);
}

#[test]
fn token_length_follows_the_spec() {
    for (spec, head, limit) in
        [(Spec::WebGl1, "", 256), (Spec::WebGl2, "", 1024), (Spec::Gles, "#version 300 es\n", 1024)]
    {
        let source = |length| format!("{head}#define A {}\nb", "x".repeat(length));
        assert_eq!(preprocess(&source(limit), &options(spec)).diagnostics, []);
        fails_under(spec, &source(limit + 1), Code::TokenTooLong);
    }
}

#[test]
fn places_count_lines_and_characters() {
    let output = run("a\r\n\r/* é */ b\n#line 70 3\n\nc");
    let map = &output.source_map;
    let place = map.locate(output.tokens[1].span.start);
    assert_eq!((place.line, place.column), (3, 9));
    let last = output.tokens[2].span.start;
    let logical = map.logical_line(last);
    assert_eq!((map.locate(last).line, logical.string, logical.line), (6, 3, 71));
}

#[test]
fn other_languages_are_named() {
    let named = |source| foreign_language(source).map(|error| error.message);
    assert!(named("float4 main(float2 uv : TEXCOORD0) : SV_Target {}").unwrap().contains("HLSL"));
    assert!(named("@fragment fn main() {}").unwrap().contains("WGSL"));
    assert!(named("#include <metal_stdlib>").unwrap().contains("Metal"));
    assert_eq!(named("// : SV_Target\nvec4 c = a ? b : COLOR;"), None);
}

fn fragments() -> impl Strategy<Value = Vec<&'static str>> {
    const PIECES: &[&str] = &[
        "\n#define A ",
        "\n#define F(x,y) ",
        "\n#undef A\n",
        "\n#if ",
        "\n#ifdef A\n",
        "\n#else\n",
        "\n#elif ",
        "\n#endif\n",
        "\n#line ",
        "A",
        "F",
        "x",
        "y",
        "(",
        ")",
        ",",
        " ",
        "\n",
        "1",
        "defined",
        "__LINE__",
        "/*",
        "*/",
        "//",
        "+",
        "é",
        "\"",
        "\\\n",
        "#",
        ".",
        "e",
    ];
    prop::collection::vec(prop::sample::select(PIECES), 0..40)
}

/// Names that differ late and around the length of the lexer's window, numbers, and operators.
fn tokens() -> impl Strategy<Value = Vec<String>> {
    let token = prop_oneof![
        "[ab]{1,3}",
        "a{6,8}[b1]?",
        "a{14,17}[b1]?",
        "(in|int|inout|vec[2-4]|highp|sampler2D|sampler2DArrayShadow)s?",
        "0|[1-9][0-9]{0,8}u?|0[0-7]{1,3}|0x[0-9a-f]{1,8}",
        "[0-9]{1,9}\\.[0-9]{0,9}(e-?[0-9])?f?|\\.[0-9]{1,9}",
        "[-+*/%<>=!&|^]=?|<<=?|>>=?|\\+\\+|--|&&|[(){}.,;?:~]",
    ];
    prop::collection::vec(token, 1..24)
}

proptest! {
    #![proptest_config(Config {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn floats_are_correctly_rounded(text in "[0-9]{1,5}\\.[0-9]{0,5}") {
        let expected = Token::Float(text.parse::<f32>().unwrap().to_bits());
        prop_assert_eq!(run(&format!("{text};")).tokens[0].token, expected);
    }

    /// Near the end of the text there is no whole window, so the general lexer reads a lone token.
    #[test]
    fn a_token_in_a_run_is_what_it_is_alone(tokens in tokens(), gap in "[ \t\n]{1,20}") {
        let read = |text: &String| spelled(&run(&format!("#version 300 es\n{text}")));
        let alone: Vec<_> = tokens.iter().map(read).collect();
        prop_assert_eq!(read(&tokens.join(&gap)), alone.join(" "));
    }

    #[test]
    fn line_endings_change_nothing(pieces in fragments()) {
        let source = pieces.concat();
        let outcome = |text: &str| {
            let output = run(text);
            let lines = output.diagnostics.iter().map(|d| output.source_map.locate(d.span.end).line);
            prop_assert!(lines.max() <= Some(source.matches('\n').count() as u32 + 1));
            Ok((spelled(&output), codes(&output, Severity::Error)))
        };
        let clean = outcome(&source)?;
        prop_assert_eq!(&outcome(&source.replace('\n', "\r\n"))?, &clean);
        prop_assert_eq!(&outcome(&source.replace('\n', "\r"))?, &clean);
    }
}
