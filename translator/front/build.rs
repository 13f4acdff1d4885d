//! Generates the parser, and fits it to the loop in `src/parse/driver.rs`.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

const GRAMMAR: &str = "src/parse/grammar.lalrpop";

/// Where the generated code starts LALRPOP's own loop.
const START: &str = "__state_machine::Parser::drive(";

/// How it ends each reduction, on that loop's stack of states. Ours returns the next state.
const NEXT_STATE: &str = "\
let __states_len = __states.len();
__states.truncate(__states_len - __pop_states);
let __state = *__states.last().unwrap();
let __next_state = __goto(__state, __nonterminal);
__states.push(__next_state);
None";

/// The functions that a reduction goes through, by how their names start.
const STEPS: [&str; 4] = ["reduce(", "__reduce", "__pop_Variant", "__action"];

fn main() -> Result<(), Box<dyn Error>> {
    // Without this line, every change to the crate would generate the parser again.
    println!("cargo::rerun-if-changed={GRAMMAR}");
    let folder = PathBuf::from(env::var("OUT_DIR")?);
    lalrpop::Configuration::new()
        .set_out_dir(&folder)
        .emit_whitespace(false)
        .force_build(true)
        .process_file(GRAMMAR)?;

    let path = folder.join("grammar.rs");
    let is_for_speed = env::var("OPT_LEVEL")? == "3";
    let goto = if is_for_speed { "crate::parse::driver::tabulated!(__goto)" } else { "__goto" };
    let next_state = format!("Some(Ok(({goto})(__symbols[__symbols.len() - 1].0, __nonterminal)))");
    let mut parser = fs::read_to_string(&path)?;
    replace(&mut parser, START, "crate::parse::driver::drive(")?;
    replace(&mut parser, NEXT_STATE, &next_state)?;
    replace(&mut parser, "fn __goto(", "const fn __goto(")?;
    if is_for_speed {
        replace(
            &mut parser,
            "__ACTION[(state as usize) * ",
            "crate::parse::driver::by_terminal!(__ACTION, ",
        )?;
        replace(&mut parser, " + integer]", ")[integer][usize::from(state as u16)]")?;
        replace(&mut parser, r#"panic!("invalid action code {__action}")"#, "unreachable!()")?;
        // The optimizer takes each of several hundred reductions for rare, and would leave it a
        // call that costs more than its work.
        for step in STEPS {
            replace(&mut parser, &format!("fn {step}"), &format!("#[inline(always)] fn {step}"))?;
        }
    }
    Ok(fs::write(path, parser)?)
}

fn replace(parser: &mut String, old: &str, new: &str) -> Result<(), String> {
    if !parser.contains(old) {
        return Err(format!("this version of LALRPOP does not generate `{old}`"));
    }
    *parser = parser.replace(old, new);
    Ok(())
}
