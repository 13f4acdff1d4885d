//! `bevel link`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use bevel::{Diagnostics, FeedbackMode, LinkOptions, Program, Shader, Stage, Translation};

use super::bindings::HostFiles;
use super::{dumps, generated, reflection_json};
use crate::args::{LinkArgs, LinkFlags, ProgramFiles};
use crate::entry_points::check_entry_points;
use crate::files::{
    Claims, Destination, Input, Place, check_sources_survive, make_rule, with_stage, without_stage,
    write_all,
};
use crate::report::{Report, Reporter};
use crate::settings::Settings;

/// The shaders of a program, and where their outputs go.
struct Job<'a> {
    args: &'a LinkArgs,
    settings: Settings<'a>,
    inputs: Vec<(Stage, Input)>,
    /// One for each input.
    msl: Vec<Place>,
    /// It is not written. Generated functions go beside it.
    program_msl: Place,
    reflection: Place,
    depfile: Option<Place>,
    host: HostFiles,
}

pub fn link(args: &LinkArgs, reporter: &mut Reporter) -> Result<()> {
    let job = Job::new(args)?;
    job.check_places()?;
    let shaders = job.inputs.iter().map(|(_, input)| input);
    let mut report = check_entry_points(shaders, &args.options.metal.entry_point)?;
    let old_vertex = job.vertex_msl();
    job.run(&mut report).unwrap_or_else(|error| report.fail(&error));
    reporter.name_files();
    reporter.show(report);
    if old_vertex.is_some_and(|old| Some(old) != job.vertex_msl())
        && let Some(other) = job.other_program()
    {
        reporter.show(Report::warning(format!(
            "the MSL of {} has changed, and may no longer suit {}; link each program into a \
             folder of its own",
            job.inputs[0].1.name(),
            other.display()
        )));
    }
    Ok(())
}

/// The shaders in pipeline order.
fn inputs(files: &ProgramFiles) -> Result<Vec<(Stage, Input)>> {
    let named = [
        (Stage::Vertex, &files.vertex),
        (Stage::TessControl, &files.tess_control),
        (Stage::TessEvaluation, &files.tess_evaluation),
        (Stage::Geometry, &files.geometry),
        (Stage::Fragment, &files.fragment),
        (Stage::Compute, &files.compute),
    ];
    let named = named.into_iter().filter_map(|(stage, path)| Some((stage, path.as_ref()?)));
    let mut inputs: Vec<_> =
        named.map(|(stage, path)| (stage, Input::new(path, Some(stage)))).collect();
    let is_pair = inputs.is_empty() && files.paths.len() == 2;
    for (at, path) in files.paths.iter().enumerate() {
        let mut input = Input::new(path, None);
        input.stage = input.stage.or_else(|| is_pair.then(|| [Stage::Vertex, Stage::Fragment][at]));
        let stage = input.stage.with_context(|| {
            let name = input.name();
            format!("cannot tell the stage of {name} from its name; use an option such as --vertex")
        })?;
        inputs.push((stage, input));
    }
    inputs.sort_by_key(|&(stage, _)| stage);
    if let Some([(stage, one), (_, two)]) = inputs.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        bail!("{} and {} are both the {stage} shader", one.name(), two.name());
    }
    let piped = inputs.iter().filter(|(_, input)| input.path.is_none());
    ensure!(piped.count() <= 1, "standard input can give only one of the shaders");
    Ok(inputs)
}

/// `sky` for `sky.vert` with `sky.frag`, and `quad.blur` for `quad.vert` with `blur.frag`.
fn program_name(inputs: &[(Stage, Input)]) -> PathBuf {
    let mut stems: Vec<_> =
        inputs.iter().map(|(_, input)| without_stage(&input.relative)).collect();
    stems.dedup();
    stems.into_iter().reduce(|name, stem| name.with_added_extension(stem)).unwrap_or_default()
}

/// Each shader is a program of its own. Feedback is for the last one before the rasterizer.
fn link_apart(shaders: &[Shader], options: &LinkOptions) -> Result<Program, Diagnostics> {
    let capturing =
        shaders.iter().rposition(|shader| shader.stage() < Stage::Fragment).unwrap_or(0);
    let plain = options.clone().feedback([""; 0], FeedbackMode::default());
    let programs = shaders
        .iter()
        .enumerate()
        .map(|(at, shader)| bevel::link(&[shader], if at == capturing { options } else { &plain }));
    let programs = programs.collect::<Result<Vec<_>, _>>()?;
    bevel::link_pipeline(&programs.iter().map(|program| (program, Stage::ALL)).collect::<Vec<_>>())
}

impl<'a> Job<'a> {
    fn new(args: &'a LinkArgs) -> Result<Self> {
        let mut settings = Settings::new(&args.options, Some(&args.dumps))?;
        settings.add_link_flags(&args.linking)?;
        let mut inputs = inputs(&args.shaders)?;
        inputs.iter_mut().try_for_each(|(_, input)| input.start_at(args.root.as_deref()))?;
        let (folder, name) = (Destination::folder(&args.output, "-o")?, program_name(&inputs));
        let place = |(stage, input): &(Stage, Input)| {
            let namesakes = inputs.iter().filter(|(_, other)| other.relative == input.relative);
            let name = if namesakes.count() > 1 {
                &with_stage(&input.relative, *stage)
            } else {
                &input.relative
            };
            folder.place(name, "metal")
        };
        let (msl, program_msl) = (inputs.iter().map(place).collect(), folder.place(&name, "metal"));
        let beside = |path| Destination::beside(path, &[Some(folder)]);
        let reflection = args.reflect.as_deref().map_or(folder, beside).place(&name, "json");
        let depfile = args.depfile.as_deref().map(|path| beside(path).place(&name, "d"));
        let host = HostFiles::new(&args.host)?;
        Ok(Self { args, settings, inputs, msl, program_msl, reflection, depfile, host })
    }

    fn sources(&self) -> impl Iterator<Item = &PathBuf> {
        self.inputs.iter().filter_map(|(_, input)| input.path.as_ref())
    }

    fn vertex_msl(&self) -> Option<Vec<u8>> {
        fs::read(self.msl[0].path().filter(|path| path.is_file())?).ok()
    }

    /// The reflection of another program in the output folder that has this vertex shader.
    fn other_program(&self) -> Option<PathBuf> {
        let start = format!("{}.", without_stage(&self.inputs[0].1.relative).display());
        let own = program_name(&self.inputs).with_added_extension("json");
        let alone: Vec<_> = self
            .inputs
            .iter()
            .map(|(_, input)| input.relative.with_added_extension("json"))
            .collect();
        let names = fs::read_dir(&self.args.output).ok()?.flatten().map(|entry| entry.file_name());
        let mut others =
            names.map(PathBuf::from).filter(|name| *name != own && !alone.contains(name));
        others.find(|name| {
            name.to_string_lossy().starts_with(&start) && name.extension() == Some("json".as_ref())
        })
    }

    fn outputs(&self) -> impl Iterator<Item = &Place> {
        self.msl.iter().chain([&self.reflection]).chain(self.host.places())
    }

    fn stages(&self) -> impl Iterator<Item = Stage> {
        self.inputs.iter().map(|&(stage, _)| stage)
    }

    fn check_places(&self) -> Result<()> {
        let mut claims = Claims::default();
        self.sources().chain(self.settings.files()).for_each(|path| claims.input(path));
        for (place, stage) in self.msl.iter().zip(self.stages()) {
            claims.output(place, format!("the {stage} MSL"))?;
        }
        for place in generated::possible_places(&self.program_msl, self.stages()) {
            claims.output(&place, "a generated function".into())?;
        }
        self.host.claim(&mut claims)?;
        claims.output(&self.reflection, "the reflection".into())?;
        self.depfile.iter().try_for_each(|place| claims.output(place, "the depfile".into()))
    }

    fn run(&self, report: &mut Report) -> Result<()> {
        let translation =
            translate_program(&self.inputs, &self.settings, &self.args.linking, report)?;
        check_sources_survive(self.outputs().chain(&self.depfile), &report.read)?;
        let is_source = |path: &Path| self.sources().any(|source| source == path);
        let needed = report.read.iter().chain(self.settings.files());
        let rule = self.depfile.as_ref().map(|_| make_rule(self.outputs(), needed, is_source));
        let rule = rule.transpose()?;
        if let Some(translation) = translation {
            report.stdout.extend(dumps(&translation));
            let json = reflection_json(&translation)?;
            let added = generated::files(&self.program_msl, &translation);
            check_sources_survive(added.iter().map(|(place, _)| place), &report.read)?;
            let bindings = self.host.texts_of([(program_name(&self.inputs), &translation)])?;
            let texts = translation.stages().iter().map(|msl| msl.text()).chain([&*json]);
            let texts = texts.chain(bindings.iter().map(|(_, text)| &**text));
            let all =
                self.outputs().zip(texts).chain(added.iter().map(|(place, text)| (place, *text)));
            write_all(&all.collect::<Vec<_>>(), &mut report.stdout)?;
        }
        write_all(self.depfile.as_ref().zip(rule.as_deref()).as_slice(), &mut report.stdout)
    }
}

pub fn translate_program(
    inputs: &[(Stage, Input)],
    settings: &Settings<'_>,
    flags: &LinkFlags,
    report: &mut Report,
) -> Result<Option<Translation>> {
    let compiled = inputs.iter().map(|(_, input)| settings.compile(input, report));
    let compiled = compiled.collect::<Result<Vec<_>>>()?;
    let Some(shaders) = compiled.into_iter().collect::<Option<Vec<_>>>() else {
        return Ok(None);
    };
    settings.check_line_directives(&report.read)?;
    if settings.dumps_ast {
        report.stdout.extend(shaders.iter().map(Shader::dump_ast));
    }
    let files = inputs.iter().map(|(stage, input)| (&*input.nested, *stage));
    let (options, linking) = (settings.translate_options(files), settings.options.for_link());
    let program = if flags.pipeline {
        link_apart(&shaders, &linking)
    } else {
        bevel::link(&shaders.iter().collect::<Vec<_>>(), &linking)
    };
    let mut names: Vec<_> = inputs.iter().map(|(_, input)| input.name()).collect();
    names.dedup();
    drop(shaders);
    let translation = program.and_then(|program| program.into_translation(&options));
    Ok(report.accept(&names.join(" and "), translation))
}
