//! Each file in `shaders` shows one pass at work, and is named after it. Its MSL or its
//! refusal is a snapshot beside it. Metal's static rules must accept the MSL.
//!
//! A comment `// translate: name=value ..` in the shader sets options.

use std::fs;
use std::path::{Path, PathBuf};

use bevel::{Diagnostics, Options, Stage, TranslateOptions, Translation};

struct Example {
    name: String,
    stage: Stage,
    source: String,
}

impl Example {
    fn all() -> Vec<Self> {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/passes/shaders");
        let mut paths: Vec<PathBuf> =
            fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
        paths.sort();
        paths.iter().filter_map(|path| Self::read(path)).collect()
    }

    fn read(path: &Path) -> Option<Self> {
        let stage = match path.extension()?.to_str()? {
            "vert" => Stage::Vertex,
            "frag" => Stage::Fragment,
            "comp" => Stage::Compute,
            _ => return None,
        };
        let name = path.file_stem()?.to_str()?.to_owned();
        Some(Self { name, stage, source: fs::read_to_string(path).unwrap() })
    }

    fn pass(&self) -> &str {
        self.name.split('-').next().unwrap()
    }

    fn options(&self) -> Options {
        let mut options = Options::new();
        let settings = self.source.lines().filter_map(|line| line.strip_prefix("// translate:"));
        for setting in settings.flat_map(str::split_whitespace) {
            let (name, value) = setting.split_once('=').unwrap();
            options.set(name, value).unwrap_or_else(|error| panic!("{}: {error}", self.name));
        }
        options
    }

    fn translate(&self, skipped_pass: Option<&str>) -> Result<Translation, Diagnostics> {
        let options = self.options();
        let shader = bevel::compile(&self.source, self.stage, &options.for_compile())?;
        let program = bevel::link(&[&shader], &options.for_link().separable(true))?;
        let skip = TranslateOptions::skip_pass;
        program.translate(&skipped_pass.into_iter().fold(options.for_translate(), skip))
    }

    /// The MSL, or the refusal.
    fn outcome(&self) -> String {
        let translation = self.translate(None);
        translation.map_or_else(|errors| errors.to_string(), |found| text(&found).to_owned())
    }
}

fn target(translation: &Translation) -> metal_sim::Target {
    let stage = translation.reflection().stage(translation.stages()[0].stage()).unwrap();
    metal_sim::Target {
        version: stage.compile_options.language_version.name().parse().unwrap(),
        platform: stage.compile_options.platform.name().parse().unwrap(),
    }
}

fn text(translation: &Translation) -> &str {
    translation.stages()[0].text()
}

#[test]
fn outputs_match_their_snapshots() {
    let mut settings = insta::Settings::new();
    settings.set_snapshot_path("shaders");
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    for example in Example::all() {
        settings.bind(|| insta::assert_snapshot!(example.name.as_str(), example.outcome()));
    }
}

#[test]
fn outputs_pass_the_checker() {
    let translated = |example: Example| {
        let translation = example.translate(None).ok()?;
        Some((example, translation))
    };
    let (examples, translations): (Vec<_>, Vec<_>) =
        Example::all().into_iter().filter_map(translated).unzip();
    let sources: Vec<_> =
        translations.iter().map(|it| metal_sim::Source::new(text(it), target(it))).collect();
    let verdicts = examples.iter().zip(metal_sim::check_all(&sources).unwrap());
    let rejected: Vec<String> = verdicts
        .filter_map(|(example, verdict)| Some(format!("{}: {}", example.name, verdict.err()?)))
        .collect();
    assert!(rejected.is_empty(), "{}", rejected.join("\n"));
}

#[test]
fn every_pass_has_an_example() {
    let examples = Example::all();
    let lacks_example = |pass: &&str| examples.iter().all(|example| example.name != *pass);
    assert_eq!(bevel::passes().filter(lacks_example).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_main_example_of_a_pass_needs_it() {
    let outcome = |translation: Translation| {
        (text(&translation).to_owned(), translation.reflection().clone())
    };
    for example in Example::all().iter().filter(|example| example.name == example.pass()) {
        // Later passes may rely on the skipped one so much that they cannot go on.
        let skipped = Some(example.pass());
        let without = std::panic::catch_unwind(|| example.translate(skipped).ok().map(outcome));
        let with = example.translate(None).ok().map(outcome);
        assert!(without.ok().flatten() != with, "{} is the same without its pass", example.name);
    }
}
