//! Keeps the published JSON Schema true to the types.

use std::{env, fs};

use pretty_assertions::assert_eq;

#[test]
fn the_schema_is_up_to_date() {
    let mut schema = schemars::schema_for!(super::Reflection);
    // The type's own description is mostly a Rust example.
    schema.insert("description".into(), "The interface of a program that Bevel linked.".into());
    let generated = serde_json::to_string_pretty(&schema).unwrap() + "\n";
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/reflection.schema.json");
    if env::var_os("BEVEL_UPDATE").is_some() {
        fs::write(path, &generated).unwrap();
    }
    assert_eq!(fs::read_to_string(path).unwrap(), generated, "run this test with BEVEL_UPDATE=1");
}
