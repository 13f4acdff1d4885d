use std::path::PathBuf;
use std::{env, fs};

const GRAMMAR: &str = "src/parse/grammar.lalrpop";

/// How the generated parser starts the general loop of `lalrpop-util`.
const GENERAL_LOOP: &str = "__state_machine::Parser::drive(";

/// The functions that a reduction goes through, by how their names start.
const STEPS: [&str; 5] = ["reduce(", "__reduce", "__pop_Variant", "__action", "__goto"];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Without this line, every change to the crate would generate the parser again.
    println!("cargo::rerun-if-changed={GRAMMAR}");
    let folder = PathBuf::from(env::var("OUT_DIR")?);
    lalrpop::Configuration::new()
        .set_out_dir(&folder)
        .emit_whitespace(false)
        .force_build(true)
        .process_file(GRAMMAR)?;

    let path = folder.join("grammar.rs");
    let mut parser = fs::read_to_string(&path)?;
    if !parser.contains(GENERAL_LOOP) {
        return Err("this version of LALRPOP starts its parser in another way".into());
    }
    parser = parser.replace(GENERAL_LOOP, "crate::parse::driver::drive(");
    // The optimizer takes each of several hundred reductions for rare, and would leave it a call
    // that costs more than its work.
    if env::var("OPT_LEVEL")? == "3" {
        for step in STEPS {
            parser = parser.replace(&format!("fn {step}"), &format!("#[inline(always)] fn {step}"));
        }
    }
    Ok(fs::write(path, parser)?)
}
