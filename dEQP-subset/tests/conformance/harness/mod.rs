//! The project's own cases, and tests of the harness that runs them.

mod bite;
mod command;
mod compare;
mod differential;
mod optimized;
mod own_cases;
mod scripts;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use bevel_deqp::library::{self, Case, Engine};
use bevel_deqp::metal::Settings;
use bevel_deqp::report::Outcome;
use bevel_deqp::suites::project_folder;

fn own_cases() -> Vec<Case> {
    library::discover(&project_folder().join("cases")).unwrap().remove(0).cases
}

/// The name, reason and detail of each case that fails.
fn failures(cases: &[Case], engine: Engine, settings: &Settings) -> Vec<String> {
    let results = library::run("cases", cases, engine, settings).unwrap().into_iter();
    let failures = results.filter_map(|result| match result.outcome {
        Outcome::Failed { reason, detail } => Some(format!("{}: {reason}\n{detail}", result.name)),
        Outcome::Passed | Outcome::Skipped { .. } => None,
    });
    failures.collect()
}

fn write(folder: &Path, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, contents).unwrap();
    path
}

/// The exit status, and all that was printed.
fn finish(command: &mut Command) -> (i32, String) {
    let output = command.output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), text)
}

/// A shell script. `install` writes it, since a fork of this process could keep our own file busy.
fn stand_in(folder: &Path, name: &str, script: &str) -> PathBuf {
    let text = write(folder, &format!("{name}.text"), format!("#!/bin/sh\n{script}\n"));
    assert_eq!(finish(Command::new("install").arg(text).arg(folder.join(name))).0, 0);
    folder.join(name)
}
