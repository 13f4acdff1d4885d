//! Each file in `shaders` shows one pass at work, and is named after it. Its MSL or its
//! refusal is a snapshot beside it. Metal's static rules must accept the MSL.
//!
//! A comment `// translate: name=value ..` in the shader sets options.

use std::fs;
use std::path::{Path, PathBuf};

use bevel::{
    CompileOptions, Diagnostics, FeedbackMode, LinkOptions, Stage, TranslateOptions, Translation,
};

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

    fn translate(&self, mut options: TranslateOptions) -> Result<Translation, Diagnostics> {
        let mut link = LinkOptions::new().separable(true);
        let settings = self.source.lines().filter_map(|line| line.strip_prefix("// translate:"));
        for setting in settings.flat_map(str::split_whitespace) {
            match setting.split_once('=').unwrap() {
                ("gpu", gpu) => options = options.gpu(gpu.parse().unwrap()),
                ("msl-version", version) => options = options.msl_version(version.parse().unwrap()),
                ("platform", platform) => options = options.platform(platform.parse().unwrap()),
                ("render-target", target) => {
                    options = options.render_target(target.parse().unwrap())
                }
                ("rasterizer-discard", "on") => options = options.rasterizer_discard(true),
                ("mediump", "half") => options = options.half_precision(true),
                ("feedback", varying) => link = link.feedback([varying], FeedbackMode::Interleaved),
                _ => panic!("{}: unknown setting `{setting}`", self.name),
            }
        }
        let shader = bevel::compile(&self.source, self.stage, &CompileOptions::new())?;
        bevel::link(&[&shader], &link)?.translate(&options)
    }

    /// The MSL, or the refusal.
    fn outcome(&self) -> String {
        let translation = self.translate(TranslateOptions::new());
        translation.map_or_else(|errors| errors.to_string(), |found| text(&found).to_owned())
    }

    fn target(&self) -> metal_sim::Target {
        let setting = |name: &str| {
            self.source
                .split_whitespace()
                .find_map(|word| word.strip_prefix(name)?.strip_prefix('='))
        };
        metal_sim::Target {
            version: setting("msl-version").unwrap_or("2.3").parse().unwrap(),
            platform: setting("platform").unwrap_or("macos").parse().unwrap(),
        }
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
        let translation = example.translate(TranslateOptions::new()).ok()?;
        Some((example, translation))
    };
    let (examples, translations): (Vec<_>, Vec<_>) =
        Example::all().into_iter().filter_map(translated).unzip();
    let source = |(example, translation)| {
        metal_sim::Source::new(text(translation), Example::target(example))
    };
    let sources: Vec<_> = examples.iter().zip(&translations).map(source).collect();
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
        let options = || TranslateOptions::new().skip_pass(example.pass());
        let without = std::panic::catch_unwind(|| example.translate(options()).ok().map(outcome));
        let with = example.translate(TranslateOptions::new()).ok().map(outcome);
        assert!(without.ok().flatten() != with, "{} is the same without its pass", example.name);
    }
}
