//! A file's name stays a name in whatever the command writes, or is refused.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::process::Output;
use std::time::{Duration, SystemTime};

use pretty_assertions::assert_eq;

use super::*;

fn run(project: &Project, program: &str, arguments: &[&[u8]]) -> Output {
    project
        .command(program)
        .args(arguments.iter().map(|it| OsStr::from_bytes(it)))
        .output()
        .unwrap()
}

fn write(project: &Project, name: &[u8], text: &str) -> PathBuf {
    let path = project.path("").join(OsStr::from_bytes(name));
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, text).unwrap();
    path
}

fn set_age(path: &Path, seconds: u64) {
    let time = SystemTime::now() - Duration::from_secs(seconds);
    fs::File::open(path).unwrap().set_modified(time).unwrap();
}

/// Whether the name was taken. If so, Make has read it as a target and as a dependency.
fn make_follows(name: &[u8]) -> bool {
    let shown = name.escape_ascii();
    let as_prerequisite = [&b"a.frag"[..], b"-o", b"out.metal", &[b"--limits=", name].concat()];
    let as_target = [&b"a.frag"[..], b"--reflect=a.json", &[b"--output=", name].concat()];
    let taken = [(&as_prerequisite[..], &b"out.metal"[..], name), (&as_target, name, b"a.frag")]
        .map(|(arguments, target, source)| {
            let project = Project::with(&[("a.frag", WHITE)]);
            project.write("Makefile", "include all.d\n%.metal %.json:\n\t@echo stale\n");
            write(&project, name, "{}");
            let command = [&[&b"translate"[..], b"--depfile=all.d"], arguments].concat();
            let outcome = run(&project, BEVEL, &command);
            if !outcome.status.success() {
                let message = String::from_utf8(outcome.stderr).unwrap();
                assert!(message.contains("a depfile cannot name"), "{shown}: {message}");
                assert!(!project.path("all.d").exists() && !project.path("out.metal").exists());
                return false;
            }
            let [target, source] =
                [target, source].map(|name| project.path("").join(OsStr::from_bytes(name)));
            let goal: &[u8] =
                if project.path("a.json").exists() { b"a.json" } else { b"out.metal" };
            let make = || {
                let output = run(&project, "make", &[b"-s", b"-r", goal]);
                assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{shown}");
                String::from_utf8(output.stdout).unwrap()
            };
            [&project.path("a.frag"), &source].into_iter().for_each(|path| set_age(path, 90));
            set_age(&project.path(str::from_utf8(goal).unwrap()), 60);
            set_age(&target, 60);
            assert_eq!(make(), "", "{shown}");
            set_age(&source, 30);
            assert_eq!(make(), "stale\n", "{shown}");
            true
        });
    assert_eq!(taken[0], taken[1], "{shown}");
    taken[0]
}

#[test]
fn make_reads_each_name_of_a_depfile_as_that_name() {
    let mut refused = Vec::new();
    for byte in (b' '..=b'~').filter(|byte| !byte.is_ascii_alphanumeric() && *byte != b'/') {
        if !make_follows(&[b'a', byte, b'b']) {
            refused.push(byte);
        }
        make_follows(&[byte, b'b']);
        make_follows(&[b'a', byte]);
    }
    assert_eq!(String::from_utf8(refused).unwrap(), "%*;<=>?^`|");
    for name in ["include", "export", "define", "-lm", "a (1).h", "$(shell false).h", "水/é.h"] {
        assert!(make_follows(name.as_bytes()), "{name}");
    }
    for name in ["q=high/a", "a\nb", "a\tb", "a\\ b", "a\\#b", "a[1].h", "a(b)", ".SILENT", "~/a"] {
        assert!(!make_follows(name.as_bytes()), "{name}");
    }
    assert!(!make_follows(b"caf\xe9"));
}

#[test]
fn a_name_that_a_depfile_cannot_carry_stops_only_its_shader() {
    let vertex = "void main() {}";
    let project = Project::with(&[("s/a;b.vert", vertex), ("s/c.frag", WHITE)]);
    project.run("translate s -o out --depfile all.d").expect(2, "because of its `;`");
    assert_eq!(project.files("out"), ["c.frag.metal"]);
    assert_eq!(project.read("all.d"), "out/c.frag.metal: \\\n  s/c.frag\n");
    project.run("link s/a;b.vert s/c.frag -o linked --depfile all.d").expect(2, "cannot name");
    assert!(!project.path("linked").exists());
}

#[test]
fn messages_show_a_name_escaped() {
    let project = Project::with(&[]);
    let odd = b"\x1b[2J\n\xff\xc2\x9b";
    let named = |end: &str| [b"s/", &odd[..], end.as_bytes()].concat();
    write(&project, &named(".frag"), BROKEN);
    write(&project, &named(".vert"), "int a;");
    write(&project, &named(".glsl"), "");
    write(&project, &named("/a.frag"), "#include \"missing.h\"");
    write(&project, &named("/b.frag"), &format!("{}{BROKEN}", " ".repeat(20_000)));
    for format in ["human", "gl", "json"] {
        let arguments =
            [&b"check"[..], b"s", &named(".fs"), b"--message-format", format.as_bytes()];
        let mut text = String::from_utf8(run(&project, BEVEL, &arguments).stderr).unwrap();
        if format == "json" {
            let lines = json_lines(&text);
            assert!(lines.iter().any(|line| line["file"] == "s/\x1b[2J\n\\xFF\u{9b}.frag"));
            text = lines.iter().map(|line| line["rendered"].as_str().unwrap()).collect();
        }
        assert!(!text.contains(|letter: char| letter.is_control() && letter != '\n'), "{text:?}");
        for end in [".frag", ".vert", ".glsl", ".fs", "/a.frag", "/b.frag", " (-I"] {
            assert!(text.contains(&format!(r"s/\u{{1b}}[2J\n\xFF\u{{9b}}{end}")), "{end}: {text}");
        }
    }
}

#[test]
fn a_line_directive_names_the_file_exactly_or_is_refused() {
    let project = Project::with(&[]);
    let translate = |name: &[u8]| {
        write(&project, name, WHITE);
        run(&project, BEVEL, &[b"translate", name, b"--line-directives"])
    };
    let msl = String::from_utf8(translate(b"a\"\n.frag").stdout).unwrap();
    assert!(msl.contains(r#"#line 1 "a\042\012.frag""#), "{msl}");
    let refused = translate(b"caf\xe9.frag");
    assert_eq!((refused.status.code(), refused.stdout.len()), (Some(2), 0));
}
