//! The scripts in `tools`, with stand-ins for the download, for cargo and for a Mac.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use bevel_deqp::suites::project_folder;
use pretty_assertions::assert_eq;
use tempfile::TempDir;

use super::{finish, stand_in, write};

const CASE_FILE: &str = "data/gles2/shaders/a.test";
const CASE: &str = "# no cases\n";

/// A copy of the scripts with a lock file of its own, the repository that it names, and commands.
struct Machine(TempDir);

impl Machine {
    fn new() -> Self {
        let machine = Self(tempfile::tempdir().unwrap());
        write(machine.0.path(), &format!("upstream/{CASE_FILE}"), CASE);
        write(machine.0.path(), "upstream/external/other.test", "");
        machine.shell("git init -q upstream && git -C upstream config uploadpack.allowFilter true");
        let hash = machine.shell(&format!(
            "echo \"./{CASE_FILE} $(git hash-object --stdin <upstream/{CASE_FILE})\" | git hash-object --stdin"
        ));
        let (url, commit) = (machine.path("upstream"), machine.commit());
        let lock = format!("url file://{}\ncommit {commit}\nhash {hash}\n", url.display());
        write(machine.0.path(), "clone/dEQP-subset/deqp.lock", lock);
        fs::create_dir(machine.path("clone/tools")).unwrap();
        let scripts = ["test", "fetch-deqp", "verify-on-mac"].map(script);
        assert_eq!(finish(Command::new("cp").args(scripts).arg(machine.path("clone/tools"))).0, 0);
        stand_in(&machine.path("clone/tools"), "install-packages", "echo installing");
        for name in ["run-example", "check-small"] {
            stand_in(&machine.path("clone/tools/capi"), name, "");
        }
        stand_in(&machine.path("bin"), "cargo", "echo cargo \"$@\"");
        machine
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn run(&self, line: &str) -> (i32, String) {
        let path = format!("{}:{}", self.path("bin").display(), std::env::var("PATH").unwrap());
        let mut command = Command::new("sh");
        command.args(["-c", line]).current_dir(&self.0).env_clear().env("PATH", path);
        finish(&mut command)
    }

    fn shell(&self, line: &str) -> String {
        let (status, text) = self.run(line);
        assert_eq!(status, 0, "{line}: {text}");
        text.trim().to_owned()
    }

    fn commit(&self) -> String {
        self.shell(
            "cd upstream && git add . && git -c user.name=t -c user.email=t commit -qm t && git rev-parse HEAD",
        )
    }
}

fn script(name: &str) -> PathBuf {
    project_folder().join("../tools").join(name)
}

#[test]
fn a_clone_downloads_the_cases_once_and_again_if_they_are_damaged() {
    let machine = Machine::new();
    let cache = machine.path("clone/target/deqp");
    let text = machine.shell("clone/tools/test --require published");
    assert!(text.contains(&format!("--all {} --require published", cache.display())), "{text}");
    assert!(text.contains("NOT RUN: the suites of browser") && text.contains("Downloading"));
    assert!(!cache.join("external").exists());
    assert!(!machine.shell("clone/tools/test").contains("Downloading"));

    write(&cache, CASE_FILE, "damaged");
    machine.shell("clone/tools/test");
    assert_eq!(fs::read_to_string(cache.join(CASE_FILE)).unwrap(), CASE);
}

#[test]
fn other_files_than_the_pinned_ones_are_refused() {
    let machine = Machine::new();
    write(&machine.path("upstream"), CASE_FILE, "# changed\n");
    let (status, text) =
        machine.run(&format!("BEVEL_DEQP_COMMIT={} clone/tools/test", machine.commit()));
    assert!(status == 2 && text.contains("have the hash") && !text.contains("cargo"), "{text}");
    assert_eq!(fs::read_dir(machine.path("clone/target")).unwrap().count(), 0);
}

#[test]
fn offline_the_own_cases_run_and_the_rest_is_named_unless_it_is_required() {
    let machine = Machine::new();
    fs::rename(machine.path("upstream"), machine.path("a checkout")).unwrap();
    let text = machine.shell("clone/tools/test");
    assert!(
        text.contains("cargo test") && text.contains("NOT RUN: the dEQP suites. Run"),
        "{text}"
    );
    assert_eq!(machine.run("clone/tools/test --require published").0, 2);

    let text = machine.shell("clone/tools/test --require published 'a checkout'");
    assert!(!text.contains("Downloading") && !text.contains("NOT RUN: the dEQP"), "{text}");
    assert_eq!(machine.run("clone/tools/test --require all 'a checkout'").0, 2);
}

#[test]
fn the_harness_stops_at_a_required_suite_that_is_absent() {
    let corpus = tempfile::tempdir().unwrap();
    write(corpus.path(), "deqp/gles2/a.test", CASE);
    let mut command = Command::new(env!("CARGO_BIN_EXE_bevel-deqp"));
    let (status, text) =
        finish(command.args(["--require", "published", "--all"]).arg(corpus.path()));
    assert!(status == 2 && text.contains("deqp/gles3 is required"), "{text}");
}

#[test]
fn a_mac_installs_nothing_and_compiles_what_is_exported() {
    let machine = Machine::new();
    stand_in(&machine.path("bin"), "uname", "echo Darwin");
    stand_in(&machine.path("bin"), "xcrun", "echo xcrun \"$@\"");
    let exporting =
        "case $* in *--export*) mkdir target/exported; touch target/exported/a.metal; esac";
    stand_in(&machine.path("bin"), "cargo", exporting);
    let text = machine.shell("clone/tools/test");
    assert!(text.contains("1 accepted, 0 rejected") && !text.contains("installing"), "{text}");
    assert!(text.contains("NOT RUN: the tests that run MSL"), "{text}");
}

/// The arguments that Apple's compiler gets for each stage of a program, between `metal` and the file.
fn exported_flags(folder: &Path, vertex: &str, fragment: &str, options: &[&str]) -> Vec<String> {
    write(folder, "in/-a b.vert", format!("#version 320 es\n{vertex}"));
    let head = "#version 320 es\nprecision highp float; uniform float x; out vec4 color;";
    write(folder, "in/-a b.frag", format!("{head}\n{fragment}"));
    let mut export = Command::new(env!("CARGO_BIN_EXE_bevel-deqp"));
    export.current_dir(folder).args(["in", "--export", "out"]).args(options);
    assert_eq!(finish(export.env("METAL_SIM_CLANG", "/absent")).0, 0);

    stand_in(&folder.join("bin"), "xcrun", "echo \"$*\" >>calls");
    let path = format!("{}:{}", folder.join("bin").display(), std::env::var("PATH").unwrap());
    let mut verify = Command::new(script("verify-on-mac"));
    let verified = finish(verify.current_dir(folder).arg("out").env("PATH", path));
    assert_eq!(verified, (0, "2 accepted, 0 rejected\n".to_owned()));
    let calls = fs::read_to_string(folder.join("calls")).unwrap();
    let flags = |stage| {
        let call = calls.lines().find(|call| call.contains(&format!("in.-a_b.{stage}."))).unwrap();
        call.split(" out/").next().unwrap().to_owned()
    };
    ["vertex", "fragment"].map(flags).into()
}

#[test]
fn each_exported_stage_is_compiled_with_its_own_options() {
    let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let plain = "void main() { gl_Position = vec4(0); }";
    let precise = "void main() { precise float y = x * x + x; color = vec4(y); }";
    assert_eq!(
        exported_flags(folders[0].path(), plain, precise, &[]),
        [
            "--sdk macosx metal -std=macos-metal2.3 -w",
            "--sdk macosx metal -std=macos-metal2.3 -w -fno-fast-math -ffp-contract=off"
        ]
    );
    let (invariant, plain) = (format!("invariant gl_Position;\n{plain}"), "void main() {}");
    let on_ios = ["--platform", "ios", "--msl-version", "3.1"];
    let flags = exported_flags(folders[1].path(), &invariant, plain, &on_ios);
    assert!(flags[0].ends_with(" -fpreserve-invariance"), "{flags:?}");
    assert_eq!(flags[1], "--sdk iphoneos metal -std=metal3.1 -w");
}
