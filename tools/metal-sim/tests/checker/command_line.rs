//! `metal-sim check` and `tools/verify-on-mac`.

use std::fs;
use std::os::unix::fs::PermissionsExt;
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

/// With a mock of `xcrun`, which prints its arguments and fails on a file named `bad.metal`.
#[test]
fn the_mac_script_passes_the_target_on_and_counts_verdicts() {
    let directory = tempfile::tempdir().unwrap();
    let mock = directory.path().join("xcrun");
    fs::write(&mock, "#!/bin/sh\necho \"$*\"\ncase $* in *bad.metal*) exit 1; esac\n").unwrap();
    fs::set_permissions(&mock, fs::Permissions::from_mode(0o755)).unwrap();
    for name in ["a good one.metal", "bad.metal"] {
        fs::write(directory.path().join(name), "").unwrap();
    }
    let output = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../verify-on-mac"))
        .args(["--msl-version", "2.4", "--platform", "ios", "."])
        .current_dir(&directory)
        .env("PATH", format!("{}:{}", directory.path().display(), env!("PATH")))
        .output()
        .unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(
        text.contains("--sdk iphoneos metal -std=ios-metal2.4 -w ./a good one.metal"),
        "{text}"
    );
    assert!(text.ends_with("1 accepted, 1 rejected\n"), "{text}");
    assert_eq!(output.status.code(), Some(1));
}
