//! What the MSL comes to once clang has optimized it, beside that of glslang with SPIRV-Cross.

mod peer;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use bevel::{ClipDepth, CompileOptions, LinkOptions, RenderTarget, Spec, Stage, TranslateOptions};
use bevel_bench::{EXTENSIONS, Sample, read, row};
use metal_sim::{Build, Platform, Source, Specialization, Target, count_all};

use self::peer::{ClipSpace, Peer};

/// Triangles on an Apple GPU, with a depth attachment and the rest of GL's state as it starts.
const PLAIN_DRAW: Specialization = Specialization::Fixed(&[
    ("apple_gpu", 1),
    ("has_depth_attachment", 1),
    ("captures_feedback", 0),
    ("draws_points", 0),
]);

#[derive(clap::Args)]
pub struct Cost {
    /// A SET, or `.vert` and `.frag` files. Two files that differ only in that ending are linked.
    #[arg(required = true)]
    inputs: Vec<PathBuf>,
    /// The spec of the files
    #[arg(long, default_value = "webgl2")]
    spec: Spec,
    /// Print a line for each shader of a set too, the worst first
    #[arg(long)]
    each: bool,
    /// Write the MSL of both sides into this folder
    #[arg(long, value_name = "FOLDER")]
    keep: Option<PathBuf>,
}

/// One stage as Bevel translated it.
struct Translated {
    sample: Sample,
    text: String,
    /// With the flip and the range of depth fixed in the text, as SPIRV-Cross has them.
    fixed_text: String,
    /// What its reflection asks for. Both sides are compiled so.
    build: Build,
}

/// The cost of a shader, or why it has none.
type Counted = Result<metal_sim::Cost, String>;

struct Compared<'a> {
    sample: &'a Sample,
    ours: metal_sim::Cost,
    unspecialized: metal_sim::Cost,
    fixed: metal_sim::Cost,
    theirs: metal_sim::Cost,
    /// Theirs without the code that makes GL's clip space Metal's.
    unconverted: metal_sim::Cost,
}

impl Cost {
    pub fn report(self) -> Result<()> {
        let (sets, files): (Vec<_>, Vec<_>) =
            self.inputs.iter().partition(|path| path.extension().is_some_and(|it| it == "gz"));
        let mut programs = read_programs(&files, self.spec)?;
        for set in sets {
            programs.extend(read(set)?.into_iter().map(|sample| vec![sample]));
        }
        let mut shaders = Vec::new();
        for program in programs {
            let name = program[0].name.clone();
            shaders.extend(translate(program).with_context(|| format!("cannot translate {name}"))?);
        }
        let peer = Peer::new()?;
        let ours: Vec<_> = shaders.iter().map(|shader| Ok(shader.text.clone())).collect();
        let theirs = peer.translate_all(&shaders, ClipSpace::Converted)?;
        let unconverted = peer.translate_all(&shaders, ClipSpace::AsWritten)?;
        if let Some(folder) = &self.keep {
            keep(folder, &shaders, &theirs)?;
        }
        let unspecialized = count(&shaders, &ours, Specialization::Open)?;
        let fixed = shaders.iter().map(|shader| Ok(shader.fixed_text.clone())).collect();
        let [ours, fixed, theirs, unconverted] =
            [ours, fixed, theirs, unconverted].map(|texts| count(&shaders, &texts, PLAIN_DRAW));
        let (ours, fixed, theirs, unconverted) = (ours?, fixed?, theirs?, unconverted?);

        let (mut compared, mut left_out) = (Vec::new(), Vec::new());
        for (at, Translated { sample, .. }) in shaders.iter().enumerate() {
            let [Ok(ours), Ok(unspecialized), Ok(fixed)] =
                [&ours, &unspecialized, &fixed].map(|all| all[at].clone())
            else {
                bail!("the MSL of {} does not compile: {:?}", sample.name, ours[at]);
            };
            match (&theirs[at], &unconverted[at]) {
                (&Ok(theirs), &Ok(unconverted)) => {
                    compared.push(Compared {
                        sample,
                        ours,
                        unspecialized,
                        fixed,
                        theirs,
                        unconverted,
                    });
                }
                (Err(reason), _) | (_, Err(reason)) => left_out.push((sample, ours, reason)),
            }
        }
        if self.each || !files.is_empty() {
            compared.sort_by(|a, b| b.ratio().total_cmp(&a.ratio()));
            println!("{:<48}instructions, branches, stack bytes, volatile, texture calls", "");
            for Compared { sample, ours, theirs, .. } in &compared {
                row(&sample.name, format!("{}  beside {}", columns(ours), columns(theirs)));
            }
            left_out.iter().for_each(|(sample, ours, _)| row(&sample.name, columns(ours)));
            println!();
        }
        row("shaders compared", format!("{} of {}", compared.len(), shaders.len()));
        left_out.iter().for_each(|(sample, _, reason)| println!("  not {}: {reason}", sample.name));
        if !compared.is_empty() {
            summarize(&compared);
        }
        Ok(())
    }
}

impl Compared<'_> {
    fn ratio(&self) -> f64 {
        ratio(&self.ours, &self.theirs)
    }
}

fn read_programs(files: &[&PathBuf], api: Spec) -> Result<Vec<Vec<Sample>>> {
    let mut programs: BTreeMap<PathBuf, Vec<Sample>> = BTreeMap::new();
    for &path in files {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let stage = match path.extension().and_then(|it| it.to_str()) {
            Some("vert") => Stage::Vertex,
            Some("frag") => Stage::Fragment,
            _ => bail!("{} ends in none of .gz, .vert and .frag", path.display()),
        };
        let source =
            fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
        let sample = Sample { stage, api, ..Sample::fragment(&name, source) };
        programs.entry(path.with_extension("")).or_default().push(sample);
    }
    Ok(programs.into_values().collect())
}

/// Translates a stage alone, or links several.
fn translate(samples: Vec<Sample>) -> Result<Vec<Translated>> {
    let compile = |it: &Sample| {
        let options = CompileOptions::new().spec(it.api);
        let extensions =
            EXTENSIONS.into_iter().filter(|_| matches!(it.api, Spec::WebGl1 | Spec::WebGl2));
        bevel::compile(&it.source, it.stage, &extensions.fold(options, CompileOptions::extension))
    };
    let shaders = samples.iter().map(compile).collect::<Result<Vec<_>, _>>()?;
    let translate = |options| match &shaders[..] {
        [alone] => alone.translate(&options),
        all => {
            bevel::link(&all.iter().collect::<Vec<_>>(), &LinkOptions::new())?.translate(&options)
        }
    };
    let usual = translate(TranslateOptions::new())?;
    let fixed = TranslateOptions::new().render_target(RenderTarget::Texture);
    let fixed = translate(fixed.clip_depth(ClipDepth::NegativeOneToOne))?;
    let stage = |sample: Sample| {
        let [text, fixed_text] =
            [&usual, &fixed].map(|it| Some(it.msl(sample.stage)?.text().to_owned()));
        let options = &usual.reflection().stage(sample.stage)?.compile_options;
        let build =
            Build::Optimized { fast_math: options.fast_math, fp_contract: options.fp_contract };
        Some(Translated { sample, text: text?, fixed_text: fixed_text?, build })
    };
    samples.into_iter().map(stage).collect::<Option<_>>().context("a stage was not translated")
}

fn keep(folder: &Path, shaders: &[Translated], theirs: &[Result<String, String>]) -> Result<()> {
    fs::create_dir_all(folder)?;
    for (shader, theirs) in shaders.iter().zip(theirs) {
        let stem = folder.join(shader.sample.name.replace('/', "-"));
        fs::write(stem.with_added_extension("bevel.metal"), &shader.text)?;
        if let Ok(theirs) = theirs {
            fs::write(stem.with_added_extension("spirv-cross.metal"), theirs)?;
        }
    }
    Ok(())
}

/// Counts a text for each shader, where there is one.
fn count(
    shaders: &[Translated],
    texts: &[Result<String, String>],
    constants: Specialization,
) -> Result<Vec<Counted>> {
    let target = Target::new(2, 3, Platform::MacOs);
    let sources: Vec<Source> = (shaders.iter().zip(texts))
        .filter_map(|(it, text)| {
            Some(Source::new(text.as_ref().ok()?, target).with_build(it.build))
        })
        .collect();
    let costs = count_all(&sources, constants)?;
    ensure!(costs.iter().flatten().all(|cost| cost.instructions > 0), "an entry point was lost");
    let mut costs = costs.into_iter().map(|cost| {
        cost.map_err(|rejection| format!("clang refuses it: {}", rejection.diagnostics[0].message))
    });
    Ok((texts.iter())
        .map(|text| text.clone().and_then(|_| costs.next().expect("each source has a result")))
        .collect())
}

fn ratio(ours: &metal_sim::Cost, theirs: &metal_sim::Cost) -> f64 {
    ours.instructions as f64 / theirs.instructions as f64
}

fn columns(cost: &metal_sim::Cost) -> String {
    let metal_sim::Cost { instructions, branches, stack_bytes, volatile_accesses, texture_calls } =
        cost;
    format!(
        "{instructions:>6}{branches:>5}{stack_bytes:>7}{volatile_accesses:>4}{texture_calls:>5}"
    )
}

fn summarize(compared: &[Compared]) {
    let means = |what: &str, ratio: fn(&Compared) -> f64| {
        let [all, vertex, fragment] =
            [None, Some(Stage::Vertex), Some(Stage::Fragment)].map(|stage| {
                let chosen =
                    compared.iter().filter(|it| stage.is_none_or(|only| only == it.sample.stage));
                let logarithms: Vec<f64> = chosen.map(|it| ratio(it).ln()).collect();
                match logarithms.len() {
                    0 => "none".to_owned(),
                    count => {
                        format!("{:.3}", (logarithms.iter().sum::<f64>() / count as f64).exp())
                    }
                }
            });
        row(what, format!("{all} (vertex {vertex}, fragment {fragment})"));
    };
    means("instructions as a share of theirs, geometric", |it| it.ratio());
    means("  with our function constants unknown", |it| ratio(&it.unspecialized, &it.theirs));
    means("  with our flip and depth range fixed", |it| ratio(&it.fixed, &it.theirs));
    means("  with their clip space left as GL's", |it| ratio(&it.ours, &it.unconverted));
    if let Some(worst) = compared.iter().max_by(|a, b| a.ratio().total_cmp(&b.ratio())) {
        row("  at worst", format!("{:.3}, {}", worst.ratio(), worst.sample.name));
    }
    let total = |what: &str, count: fn(&metal_sim::Cost) -> u64| {
        let ours: u64 = compared.iter().map(|it| count(&it.ours)).sum();
        let theirs: u64 = compared.iter().map(|it| count(&it.theirs)).sum();
        row(&format!("{what} in all"), format!("{ours} beside {theirs}"));
    };
    total("instructions", |cost| cost.instructions);
    total("branches", |cost| cost.branches);
    total("stack bytes", |cost| cost.stack_bytes);
    total("volatile accesses", |cost| cost.volatile_accesses);
    total("texture calls", |cost| cost.texture_calls);
}
