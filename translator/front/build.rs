fn main() -> Result<(), Box<dyn std::error::Error>> {
    const GRAMMAR: &str = "src/parse/grammar.lalrpop";
    // Without this line, every change to the crate would generate the parser again.
    println!("cargo::rerun-if-changed={GRAMMAR}");
    lalrpop::Configuration::new()
        .set_out_dir(std::env::var("OUT_DIR")?)
        .emit_whitespace(false)
        .process_file(GRAMMAR)
}
