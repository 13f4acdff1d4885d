//! `bevel-deqp compare`, as its users run it.

use std::fs::{self, File};
use std::io::BufReader;
use std::process::Command;

use pretty_assertions::assert_eq;
use tempfile::TempDir;

use super::{finish, write};

const HEAD: &str = "#version 300 es\nprecision highp float;\nout vec4 color;\n";

struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, text)| drop(write(folder.path(), name, text)));
        Self(folder)
    }

    fn compare(&self, arguments: &[&str]) -> (i32, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_bevel-deqp"));
        finish(command.current_dir(&self.0).args(["compare", "-o", "out"]).args(arguments))
    }

    fn page(&self) -> String {
        fs::read_to_string(self.0.path().join("out/index.html")).unwrap()
    }

    /// From the top left.
    fn pixels(&self, name: &str) -> Vec<[u8; 4]> {
        let file = File::open(self.0.path().join("out").join(name)).unwrap();
        let mut reader = png::Decoder::new(BufReader::new(file)).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut bytes).unwrap();
        bytes.as_chunks().0.to_vec()
    }
}

#[test]
fn given_uniforms_and_textures_reach_both_pictures_upright() {
    let shader = format!(
        "{HEAD}#include \"lib/tint.glsl\"\nuniform sampler2D photo;\nin vec2 uv;
        void main() {{ color = texture(photo, uv) * vec4(tints[PICK], 1); }}"
    );
    let saved_on_windows = format!("\u{feff}{}", shader.replace('\n', "\r\n"));
    let included = "#pragma once\n#include \"tint.glsl\"\nuniform vec3 tints[2];";
    let folder = Folder::with(&[("a.frag", &saved_on_windows), ("lib/tint.glsl", included)]);
    let mut encoder = png::Encoder::new(File::create(folder.0.path().join("a.png")).unwrap(), 2, 2);
    encoder.set_color(png::ColorType::Grayscale);
    encoder.write_header().unwrap().write_image_data(&[200, 100, 40, 0]).unwrap();

    let given =
        ["-u", "tints=0,0,0,1,0.5,0.25", "-t", "photo=a.png", "-D", "PICK", "--size", "2x2"];
    let (status, text) = folder.compare(&[&["a.frag"], &given[..]].concat());
    assert_eq!(status, 0, "{text}");
    let expected = [200, 100, 40, 0].map(|grey| [grey, grey / 2, grey / 4, 255]);
    assert_eq!(folder.pixels("1-0-mesa.png"), expected);
    assert_eq!(folder.pixels("1-0-msl.png"), expected);
}

/// Mesa reads `calls` after `next` has run, and the specification before.
#[test]
fn a_difference_is_marked_where_it_is() {
    let shader = format!(
        "{HEAD}int calls; int next() {{ return ++calls; }} int first(int a, int b) {{ return a; }}
        void main() {{ calls = 0; color = vec4(gl_FragCoord.y > 1.0 ? first(calls, next()) : 0); }}"
    );
    let folder = Folder::with(&[("a.frag", &shader)]);
    let (status, text) = folder.compare(&["a.frag", "--size", "1x3"]);
    assert!(status == 1 && text.contains("FAILED a.frag: it differs from Mesa"), "{text}");
    let marks = folder.pixels("1-0-difference.png");
    assert!(marks[0] == marks[1] && marks[1] != marks[2], "{marks:?}");
    assert_ne!(folder.pixels("1-0-mesa.png"), folder.pixels("1-0-msl.png"));
}

#[test]
fn a_folder_is_paired_by_stem_and_lone_shaders_get_a_partner() {
    let varyings = "flat in ivec2 id; centroid in mat2x3 frame; in float weights[2], more;";
    let fragment = format!(
        "{HEAD}{varyings} void main() {{ color = vec4(frame[1] * weights[1], id.y) + more; }}"
    );
    let vertex = "attribute vec2 at; varying vec2 uv; void main() { uv = at; gl_Position = vec4(at, 0, 1); }";
    let folder = Folder::with(&[
        ("in/lone.frag", &fragment),
        ("in/only.vsh", vertex),
        ("in/pair.VERT.glsl", vertex),
        ("in/pair.FRAG.glsl", "varying highp vec2 uv; void main() { gl_FragColor = uv.xyxy; }"),
        ("in/notes.txt", ""),
        ("in/sort.comp", ""),
    ]);
    let (status, text) = folder.compare(&["in", "./in/pair.VERT.glsl", "--size", "8x6"]);
    assert!(status == 0 && text.contains("compare: 3 passed, 0 failed, 0 skipped"), "{text}");
    assert!(text.contains("sort.comp\" is left out"), "{text}");
    assert_eq!(folder.page().matches("written for this comparison").count(), 2);
}

#[test]
fn users_text_stays_text() {
    let markup = "<script>alert(\"&\")<b>";
    let drawn = format!("{HEAD}// </pre>{markup}\nvoid main() {{ color = vec4(1); }}");
    let refused = format!("#error {markup}");
    let folder = Folder::with(&[(&format!("{markup}.frag"), &drawn), ("b.frag", &refused)]);
    let (status, text) = folder.compare(&[".", "--size", "2x2"]);
    assert!(status == 1 && text.contains("1 passed, 1 failed"), "{text}");
    let page = folder.page();
    assert!(!page.contains("<script") && !page.contains("<b>"), "{page}");
    // The name three times, the comment, and the error in its source and its log.
    assert_eq!(page.matches("&lt;script&gt;alert(").count(), 6, "{page}");
}

#[test]
fn bad_input_is_named() {
    let shader = format!(
        "{HEAD}uniform ivec2 n; uniform sampler2D s; void main() {{ color = texelFetch(s, n, 0); }}"
    );
    let folder = Folder::with(&[("a.frag", &shader), ("a.comp", ""), ("empty/a.txt", "")]);
    for (arguments, message) in [
        (&["a.frag", "-u", "m=1"][..], "no shader uses a uniform `m`"),
        (&["a.frag", "-u", "n=1"], "`n` takes 2 values, not 1"),
        (&["a.frag", "-u", "n=1,0.5"], "`n` is a `ivec2`, which cannot hold"),
        (&["a.frag", "-u", "n=one"], "`one` is not a number"),
        (&["a.frag", "-u", "s=1"], "a sampler takes --texture"),
        (&["a.frag", "-t", "n=a.png"], "`n` is not a sampler2D"),
        (&["a.frag", "-t", "s=a.frag"], "cannot read a.frag as PNG"),
        (&["a.frag", "--size", "0x9"], "a side has 1 to 1024 pixels"),
        (&["a.comp"], "a.comp is not named as a vertex or fragment shader"),
        (&["b.frag"], "b.frag"),
        (&["empty"], "no vertex or fragment shader was found"),
    ] {
        let (status, text) = folder.compare(arguments);
        assert!(status == 2 && text.contains(message), "{arguments:?}: {text}");
    }
}
