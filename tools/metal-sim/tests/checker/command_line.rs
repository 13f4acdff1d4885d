//! `metal-sim check`.

use std::fs;
use std::process::Command;

use crate::program;

#[test]
fn checks_a_directory_for_a_target() {
    let directory = tempfile::tempdir().unwrap();
    let with_bom_and_crlf =
        format!("\u{feff}{}", program("kernel void f() {}").replace('\n', "\r\n"));
    fs::write(directory.path().join("a.metal"), with_bom_and_crlf).unwrap();
    fs::write(directory.path().join("b.metal"), program("void f(texture_buffer<float> t) {}"))
        .unwrap();
    fs::write(directory.path().join("notes.txt"), "not MSL").unwrap();
    let run = |arguments: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_metal-sim"));
        let output = command.current_dir(&directory).arg("check").args(arguments).output().unwrap();
        (
            output.status.code().unwrap(),
            String::from_utf8([output.stderr, output.stdout].concat()).unwrap(),
        )
    };

    assert_eq!(run(&["."]), (0, "2 accepted, 0 rejected\n".into()));
    let (status, text) = run(&[".", "--msl-version", "2.0"]);
    assert_eq!(status, 1);
    assert!(
        text.starts_with("./b.metal:2: error:") && text.ends_with("1 accepted, 1 rejected\n"),
        "{text}"
    );
    assert_eq!(run(&["absent.metal"]).0, 2);
}
