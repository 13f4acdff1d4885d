use pretty_assertions::assert_eq;

use super::*;

#[test]
fn a_folder_is_mirrored_and_gives_the_same_bytes_on_any_number_of_threads() {
    let project = Project::examples();
    project.run("translate . -o one --reflect one -j 1").expect(0, "7 shaders: 7 translated\n");
    project.ok("translate . -o many --reflect many -j 4");
    let files = project.files("one");
    assert_eq!((files.len(), &files), (14, &project.files("many")));
    for name in files {
        assert_eq!(project.read(&format!("one/{name}")), project.read(&format!("many/{name}")));
    }
    assert_eq!(
        project.read("one/post/tonemap.frag.metal"),
        project.ok("translate post/tonemap.frag")
    );
    assert_eq!(project.json("one/lit.frag.json")["fragment"]["textures"][0]["name"], "albedo");
}

#[test]
fn a_bad_file_stops_no_other_and_leaves_its_old_output() {
    let project =
        Project::with(&[("a.frag", BROKEN), ("b.frag", WHITE), ("out/a.frag.metal", "old")]);
    project.run("translate a.frag b.frag -o out").expect(1, "2 shaders: 1 translated, 1 rejected");
    assert_eq!(project.files("out"), ["a.frag.metal", "b.frag.metal"]);
    assert_eq!(project.read("out/a.frag.metal"), "old");

    project.run("translate gone.frag b.frag -o new").expect(2, "cannot read gone.frag");
    assert_eq!(project.files("new"), ["b.frag.metal"]);
}

#[test]
fn no_output_is_replaced_unless_all_of_a_shader_can_be() {
    let project = Project::with(&[("a.frag", WHITE), ("out/a.metal", "old"), ("file", "")]);
    project.run("translate a.frag -o out/a.metal --reflect file/a.json").expect(2, "cannot write");
    assert_eq!((project.files("out").len(), project.read("out/a.metal")), (1, "old".into()));
}

#[test]
fn outputs_never_overwrite_each_other_or_an_input() {
    let project = Project::with(&[("x/a.frag", WHITE), ("y/A.frag", WHITE)]);
    for arguments in [
        "x/a.frag y/A.frag -o out",
        "x y -o out",
        "x/a.frag -o y/../x/a.frag",
        "x/a.frag -o out/a --reflect ./out/a",
    ] {
        project.run(&format!("translate {arguments}")).expect(2, "overwrite");
    }
    assert_eq!((project.files("").len(), project.read("x/a.frag")), (2, WHITE.into()));
    project.ok("translate x/a.frag ./x/a.frag -o out");
}

#[test]
fn an_output_never_overwrites_an_include() {
    let source = format!("#include \"a.glsl\"\n{WHITE}");
    let project = Project::with(&[("a.frag", &source), ("a.glsl", "// kept")]);
    project.run("translate a.frag -o a.glsl").expect(2, "overwrite");
    assert_eq!(project.read("a.glsl"), "// kept");
}

#[test]
fn a_folder_says_what_it_passed_over() {
    let source = format!("#include \"used.glsl\"\n{WHITE}");
    let files = [("a.frag", &*source), ("used.glsl", ""), ("other.glsl", WHITE), ("._a.frag", "?")];
    let project = Project::with(&files);
    project.run("check .").expect(0, "skipped ./other.glsl (");
    assert_eq!(project.run("check . -q").stderr, "");
    Project::with(&[("notes.txt", "")]).run("check .").expect(2, "holds no shaders");
}

#[test]
fn several_shaders_need_a_folder() {
    let project = Project::with(&[("a.frag", WHITE), ("b.frag", WHITE), ("file", "")]);
    project.run("translate a.frag b.frag").expect(2, "-o");
    project.run("translate a.frag b.frag -o file").expect(2, "needs a folder");
}

#[test]
fn entry_points_can_be_named_after_their_files() {
    let project = Project::with(&[("2d/a-b.frag", WHITE), ("c.FS.glsl", WHITE)]);
    project.ok("translate . -o out --entry-point {name}_{stage}");
    assert!(project.read("out/2d/a-b.frag.metal").contains(" shader_2d_a_b_fragment("));
    assert!(project.read("out/c.FS.glsl.metal").contains(" c_fragment("));

    project.write("2d/a_b.frag", WHITE);
    project.run("translate . -o out --entry-point {name}").expect(2, "would both have");
}

#[cfg(unix)]
#[test]
fn outputs_keep_links_and_ordinary_permissions() {
    let project = Project::with(&[("a.frag", WHITE), ("real.metal", "old")]);
    std::os::unix::fs::symlink("real.metal", project.path("link.metal")).unwrap();
    project.ok("translate a.frag -o link.metal --reflect a.json");
    assert!(project.path("link.metal").is_symlink());
    assert_eq!(project.read("real.metal"), project.ok("translate a.frag"));
    let permissions = |name| project.path(name).metadata().unwrap().permissions();
    assert_eq!(permissions("a.json"), permissions("a.frag"));
}

#[test]
fn an_entry_point_has_one_name_however_its_file_is_reached() {
    let project = Project::with(&[("sky/水.frag", WHITE)]);
    project.ok("translate . -o out --entry-point {name}_{stage}");
    let alone = project.ok("translate ./sky/水.frag --entry-point {name}_{stage}");
    assert!(alone.contains(" sky_u6c34_fragment("));
    assert_eq!(alone, project.read("out/sky/水.frag.metal"));
}

#[test]
fn options_can_share_a_folder_that_does_not_exist_yet() {
    let project = Project::examples();
    project.ok("translate post -o a --depfile a");
    project.ok("translate lit.frag -o b/ --reflect b");
    project.ok("link lit.vert lit.frag -o c --depfile c");
    for made in ["a/tonemap.frag.d", "b/lit.frag.json", "c/lit.d"] {
        assert!(project.path(made).is_file(), "{made}");
    }
}

#[test]
fn no_output_replaces_a_shader() {
    let project = Project::with(&[("a.frag", WHITE), ("b.frag", WHITE)]);
    project.run("translate -o a.frag b.frag").expect(2, "would overwrite the shader a.frag");
    assert_eq!(project.read("a.frag"), WHITE);
}

#[test]
fn relinking_a_shared_vertex_shader_draws_a_warning() {
    let reading =
        |name| format!("varying lowp vec4 {name}; void main() {{ gl_FragColor = {name}; }}");
    let quad = "varying vec4 a, b; void main() { a = b = vec4(1.0); }";
    let project =
        Project::with(&[("quad.vert", quad), ("a.frag", &reading("a")), ("b.frag", &reading("b"))]);
    assert_eq!(project.run("link quad.vert a.frag -o out").stderr, "");
    project.run("link quad.vert b.frag -o out").expect(0, "may no longer suit quad.a.json");
}

#[test]
fn errors_come_in_reading_order_and_one_to_a_line() {
    let main = "#include \"a.glsl\"\nvoid main() { second; }";
    let project = Project::with(&[("a.vert", main), ("a.glsl", "float x = pow(1.0, 2);")]);
    let log = project.run("check a.vert --message-format gl").stderr;
    let errors: Vec<_> = log.lines().filter(|line| line.starts_with("ERROR")).collect();
    assert!(
        matches!(errors[..], [a, b] if a.contains("vec2 pow(") && b.contains("`second`")),
        "{log}"
    );
}

#[test]
fn a_binding_map_is_an_object() {
    let project = Project::with(&[("a.frag", WHITE), ("map.json", "[3, 4]")]);
    project.run("translate a.frag --bindings map.json").expect(2, "expected a map");
}

#[test]
fn folders_that_link_to_each_other_are_visited_once_and_by_their_own_names() {
    use std::os::unix::fs::symlink;
    let project = Project::with(&[("s/7/a.frag", WHITE), ("outside/b.frag", WHITE)]);
    for (from, to) in (0..8).flat_map(|from| (0..8).map(move |to| (from, to))) {
        fs::create_dir_all(project.path(&format!("s/{from}"))).unwrap();
        symlink(format!("../{to}"), project.path(&format!("s/{from}/to{to}"))).unwrap();
    }
    for link in ["s/0/far", "s/1/far"] {
        symlink("../../outside", project.path(link)).unwrap();
    }
    symlink("7/a.frag", project.path("s/c.frag")).unwrap();
    project.run("translate s -o out").expect(0, "3 shaders");
    assert_eq!(project.files("out"), ["0/far/b.frag.metal", "7/a.frag.metal", "c.frag.metal"]);
}

#[test]
fn a_signal_leaves_no_temporary_file() {
    use std::os::unix::process::ExitStatusExt;
    let project = Project::with(&[]);
    (0..2000).for_each(|number| project.write(&format!("s/{number}.frag"), WHITE));
    // The last shader never arrives, so the command cannot end before the signal.
    let arguments = ["translate", "s", "-", "--stage=fragment", "-j4", "-o=out", "--reflect=out"];
    for (round, signal) in [2, 15].into_iter().cycle().take(12).enumerate() {
        let mut child = project.command(BEVEL).args(arguments).spawn().unwrap();
        let _open = child.stdin.take();
        while fs::read_dir(project.path("out")).map_or(0, Iterator::count) <= 4 * round {
            std::thread::yield_now();
        }
        let kill = format!("kill -{signal} {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert_eq!(child.wait().unwrap().signal(), Some(signal));
        let hidden = project.files("out").into_iter().filter(|name| name.starts_with('.'));
        assert_eq!(hidden.collect::<Vec<_>>(), [""; 0]);
        fs::remove_dir_all(project.path("out")).unwrap();
    }
}
