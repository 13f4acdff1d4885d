use super::*;

#[test]
fn arguments_expand_before_the_body_is_rescanned() {
    gives("#define ADD(a, b) a + b\n#define ONE 1\nADD(ADD(ONE, 2), (x, y))", "1 + 2 + ( x , y )");
    gives("#define CALL(f) f(2)\n#define NEG(a) -a\nCALL(NEG)", "- 2");
    gives("#define PAIR a, b\n#define TWO(x, y) y x\n#define VIA(p) TWO(p)\nVIA(PAIR)", "b a");
    gives("#define NONE() a\n#define ONE(x) [x]\nNONE() ONE()", "a [ ]");
}

#[test]
fn a_macro_does_not_expand_inside_itself() {
    gives("#define A B x\n#define B A y\nA", "A y x");
    gives("#define F(x) F(x) x\nF(F(1))", "F ( F ( 1 ) 1 ) F ( 1 ) 1");
    gives("#define ID(x) x\n#define S ID(S\nS)", "S");
    gives("#define f(a) a*g\n#define g(a) f(a)\nf(2)(9)", "2 * 9 * g");
}

#[test]
fn a_use_may_span_lines_and_directives() {
    gives("#define F(x) [x]\nF\n/**/ (a\n#if 0\nb\n#else\nc\n#endif\n) F\n;", "[ a c ] F ;");
    gives("#define F(x) x\n#define G F\nG(a)\nG\n#define b c\nb", "a F c");
    gives("#define F(x) (x)\nF(a\n#if F(1)\nb\n#endif\n)", "( a b )");
}

#[test]
fn a_space_before_the_parenthesis_makes_it_the_body() {
    gives("#define A (x) x\n#define B/**/(y)\nA B", "( x ) x ( y )");
}

#[test]
fn keywords_can_be_macros() {
    gives("#version 300 es\n#define varying in\n#define lowp\nvarying lowp", "in");
}

#[test]
fn wrong_arguments_are_errors() {
    for text in ["F(1)", "F(1, 2, 3)", "F(1, (2)", "G(1)"] {
        fails(&format!("#define F(a, b) a\n#define G() a\n{text}"), Code::MacroArguments);
    }
    for head in ["F(a, a)", "F(a,)", "F(1)", "F(a", "1", ""] {
        fails(&format!("#define {head}\nx"), Code::MalformedDirective);
    }
}

#[test]
fn only_the_same_definition_may_be_repeated() {
    gives("#define F(a) a + 1.0\n#define F( a )  a /**/ +  1.0 \nF(x)", "x + 1.0");
    for second in ["F(a) a +1.0", "F(b) b + 1.0", "F(a) a + 1.00", "F a + 1.0"] {
        fails(&format!("#define F(a) a + 1.0\n#define {second}\nx"), Code::MacroRedefined);
    }
    gives("#define A 1\n#undef A\n#define A 2\nA", "2");
}

#[test]
fn predefined_macros_are_fixed() {
    gives("#version 310 es\nGL_ES __VERSION__ __LINE__ __FILE__ GL_OES_gpu_shader5", "1 310 2 0 1");
    gives("GL_OES_gpu_shader5 GL_FRAGMENT_PRECISION_HIGH", "GL_OES_gpu_shader5 1");
    for directive in ["#undef GL_ES", "#define __LINE__ 1", "#define GL_MINE"] {
        fails(directive, Code::ReservedMacro);
    }
    fails_under(Spec::WebGl2, "#define defined", Code::ReservedMacro);
}

#[test]
fn line_is_that_of_the_argument_or_of_the_closing_parenthesis() {
    gives("#define F(a) __LINE__ a\nF(__LINE__\n)", "3 2");
}

#[test]
fn the_callers_definitions_come_first() {
    let defines = [("N", "2u"), ("TWICE(x)", "x x")].map(|(a, b)| (a.to_owned(), b.to_owned()));
    let options = Options { defines: &defines, ..options(Spec::Gles) };
    assert_eq!(spelled(&preprocess("#version 300 es\nTWICE(N) __LINE__", &options)), "2u 2u 2");
}

#[test]
fn spans_lead_back_to_the_macro() {
    let output = run("#define F(x) x + y\na F(b)");
    let map = &output.source_map;
    let texts: Vec<_> = output.tokens.iter().map(|lexeme| map.text(lexeme.span)).collect();
    assert_eq!(texts, ["a", "b", "F(b)", "F(b)"]);
    assert_eq!(map.expansion(output.tokens[0].span), None);
    assert_eq!(map.locate(map.expansion(output.tokens[3].span).unwrap().defined.start).column, 9);
}

#[test]
fn a_line_continuation_does_not_change_a_definition() {
    let plain = "#define A (12+3.5)*4 + 5";
    for at in "#define ".len()..plain.len() {
        let continued = format!("{}\\\n{}", &plain[..at], &plain[at..]);
        gives(&format!("{plain}\n{continued}\nA"), "( 12 + 3.5 ) * 4 + 5");
    }
    fails("#define A 1\\\n0\n#define A 012\nA", Code::MacroRedefined);
}
