//! `bevel link`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use bevel::{Stage, Translation};

use super::{dumps, reflection_json};
use crate::args::LinkArgs;
use crate::files::{
    Claims, Destination, Input, Place, check_sources_survive, make_rule, without_stage, write_all,
};
use crate::report::{Report, Reporter};
use crate::settings::Settings;

const STAGES: [Stage; 2] = [Stage::Vertex, Stage::Fragment];

/// The vertex and the fragment shader, and where their outputs go.
struct Job<'a> {
    args: &'a LinkArgs,
    settings: Settings<'a>,
    inputs: [Input; 2],
    /// The MSL of each, and then the reflection.
    outputs: [Place; 3],
    depfile: Option<Place>,
}

pub fn link(args: &LinkArgs, reporter: &mut Reporter) -> Result<()> {
    let job = Job::new(args)?;
    job.check_places()?;
    let mut report = Report::default();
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
            job.inputs[0].name(),
            other.display()
        )));
    }
    Ok(())
}

/// The stages come from the order, which the names must not contradict.
fn input(path: &Path, stage: Stage) -> Result<Input> {
    let mut input = Input::new(path, None);
    let named = *input.stage.get_or_insert(stage);
    ensure!(
        named == stage,
        "{} is named as a {named} shader, but stands where the {stage} shader goes",
        input.name()
    );
    Ok(input)
}

/// `sky` for `sky.vert` with `sky.frag`, and `quad.blur` for `quad.vert` with `blur.frag`.
fn program_name(inputs: &[Input; 2]) -> PathBuf {
    let [vertex, fragment] = inputs.each_ref().map(|input| without_stage(&input.relative));
    if vertex == fragment { vertex } else { vertex.with_added_extension(fragment) }
}

impl<'a> Job<'a> {
    fn new(args: &'a LinkArgs) -> Result<Self> {
        let mut settings = Settings::new(&args.options, Some(&args.dumps))?;
        settings.add_link_flags(args)?;
        let inputs = [input(&args.vertex, Stage::Vertex)?, input(&args.fragment, Stage::Fragment)?];
        let (folder, name) = (Destination::folder(&args.output, "-o")?, program_name(&inputs));
        let [vertex, fragment] =
            inputs.each_ref().map(|input| folder.place(&input.relative, "metal"));
        let beside = |path| Destination::beside(path, &[Some(folder)]);
        let reflection = args.reflect.as_deref().map_or(folder, beside).place(&name, "json");
        let depfile = args.depfile.as_deref().map(|path| beside(path).place(&name, "d"));
        Ok(Self { args, settings, inputs, outputs: [vertex, fragment, reflection], depfile })
    }

    fn sources(&self) -> impl Iterator<Item = &PathBuf> {
        self.inputs.iter().filter_map(|input| input.path.as_ref())
    }

    fn vertex_msl(&self) -> Option<Vec<u8>> {
        fs::read(self.outputs[0].path().filter(|path| path.is_file())?).ok()
    }

    /// The reflection of another program in the output folder that has this vertex shader.
    fn other_program(&self) -> Option<PathBuf> {
        let start = format!("{}.", without_stage(&self.inputs[0].relative).display());
        let own = program_name(&self.inputs).with_added_extension("json");
        let alone = self.inputs.each_ref().map(|input| input.relative.with_added_extension("json"));
        let names = fs::read_dir(&self.args.output).ok()?.flatten().map(|entry| entry.file_name());
        let mut others =
            names.map(PathBuf::from).filter(|name| *name != own && !alone.contains(name));
        others.find(|name| {
            name.to_string_lossy().starts_with(&start) && name.extension() == Some("json".as_ref())
        })
    }

    fn check_places(&self) -> Result<()> {
        let mut claims = Claims::default();
        self.sources().chain(self.settings.files()).for_each(|path| claims.input(path));
        let names = ["the vertex MSL", "the fragment MSL", "the reflection", "the depfile"];
        let mut places = self.outputs.iter().chain(&self.depfile).zip(names);
        places.try_for_each(|(place, what)| claims.output(place, what.into()))
    }

    fn run(&self, report: &mut Report) -> Result<()> {
        let translation = self.translate(report)?;
        check_sources_survive(self.outputs.iter().chain(&self.depfile), &report.read)?;
        let is_source = |path: &Path| self.sources().any(|source| source == path);
        let needed = report.read.iter().chain(self.settings.files());
        let rule = self.depfile.as_ref().map(|_| make_rule(&self.outputs, needed, is_source));
        let rule = rule.transpose()?;
        if let Some(translation) = translation {
            report.stdout.extend(dumps(&translation));
            let json = reflection_json(&translation)?;
            let texts = translation.stages().iter().map(|msl| msl.text()).chain([&*json]);
            write_all(&self.outputs.iter().zip(texts).collect::<Vec<_>>(), &mut report.stdout)?;
        }
        write_all(self.depfile.as_ref().zip(rule.as_deref()).as_slice(), &mut report.stdout)
    }

    fn translate(&self, report: &mut Report) -> Result<Option<Translation>> {
        let [vertex, fragment] = &self.inputs;
        let subject = format!("{} and {}", vertex.name(), fragment.name());
        let (Some(vertex), Some(fragment)) =
            (self.settings.compile(vertex, report)?, self.settings.compile(fragment, report)?)
        else {
            return Ok(None);
        };
        self.settings.check_line_directives(&report.read)?;
        if self.args.dumps.dump_ast {
            report.stdout.extend([vertex.dump_ast(), fragment.dump_ast()]);
        }
        let files = self.inputs.iter().map(|input| &*input.nested).zip(STAGES);
        let options = self.settings.translate_options(files);
        let program = bevel::link(&[&vertex, &fragment], &self.settings.options.for_link());
        Ok(report.accept(&subject, program.and_then(|program| program.translate(&options))))
    }
}
