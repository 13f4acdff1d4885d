//! `bevel-deqp compare`: draws users' own shaders on both sides, and writes a page.

mod given;
mod page;
mod partner;
mod picture;
mod sources;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use bevel::{Limits, Program, Reflection};

use self::given::{Given, Inputs};
use self::page::Page;
use self::sources::Pair;
use crate::browser::Record;
use crate::differential::{self, Bench, Finding, Subject, Verdict};
use crate::glsl::{SamplerType, Type};
use crate::mesa::Isolated;
use crate::metal::Settings;
use crate::report::{Outcome, Suite, progress};

/// Pictures are large, and the bar should move.
const PROGRAMS_AT_ONCE: usize = 8;

/// Exit status: 0 every shader is equal, 1 one differs or was not compared, 2 wrong usage or a missing tool.
#[derive(Debug, clap::Args)]
pub struct Request {
    /// A .frag or .vert file, or a folder of them. Files with one stem are one program
    #[arg(value_name = "SHADER", required = true)]
    shaders: Vec<PathBuf>,
    /// The folder for index.html and its pictures
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Chooses the inputs that are not given
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    given: given::Arguments,
    #[command(flatten)]
    text: sources::Arguments,
    #[command(flatten)]
    settings: Settings,
}

/// Gives the results, and the path of the page.
pub fn run(request: &Request, mesa: &Isolated) -> Result<(Suite, PathBuf)> {
    let (pairs, limits) = (sources::find(&request.shaders, &request.text)?, Limits::new());
    ensure!(!pairs.is_empty(), "no vertex or fragment shader was found");
    let records: Vec<Record> = pairs.iter().map(|pair| pair.record(request.seed)).collect();
    let linked: Vec<_> = records.iter().map(|record| record.link(&limits)).collect();
    let reflections: Vec<_> =
        linked.iter().map(|it| it.as_ref().ok().map(Program::reflect)).collect();
    let given = Arc::new(Given::read(&request.given, &reflections)?);

    let bench = Bench { limits: &limits, settings: &request.settings, mesa };
    let (mut page, mut results) = (Page::new(&request.output)?, Vec::new());
    let bar = progress("compare", pairs.len());
    for chunk in (0..pairs.len()).collect::<Vec<_>>().chunks(PROGRAMS_AT_ONCE) {
        let obstacle = |at: usize| match &linked[at] {
            Err(fault) => Some(Outcome::failed("Bevel does not accept it", &fault.log)),
            Ok(_) => reflections[at].as_ref().and_then(lacking_input),
        };
        let subjects: Vec<_> = (chunk.iter().filter(|&&at| obstacle(at).is_none()))
            .map(|&at| subject(&pairs[at], &records[at], &given))
            .collect();
        let mut findings = differential::examine(bench, &subjects)?.into_iter();
        for &at in chunk {
            let finding = match obstacle(at) {
                Some(outcome) => Finding::from(Verdict::undrawn(outcome, None)),
                None => findings.next().expect("one for each subject"),
            };
            page.add(&pairs[at], &finding)?;
            results.push(finding.result(&pairs[at].name.replace(char::is_control, "\u{fffd}")));
        }
        bar.inc(chunk.len() as u64);
    }
    let suite = Suite::new("compare", "", results);
    let path = page.finish(suite.totals(), &request.settings)?;
    Ok((suite, path))
}

fn subject(pair: &Pair, record: &Record, given: &Arc<Given>) -> Subject {
    let is_covering = pair.vertex.path.is_none();
    let points = !is_covering && pair.fragment.text.contains("gl_PointCoord");
    let recipe = Arc::new(Inputs::new(given.clone(), is_covering, points));
    Subject { record: record.clone(), recipe, rolls: Vec::new() }
}

fn lacking_input(program: &Reflection) -> Option<Outcome> {
    let is_opaque =
        |gl_type| Type::from_gl(gl_type).is_none() && SamplerType::from_gl(gl_type).is_none();
    let lacks = !program.storage_blocks.is_empty()
        || program.uniforms.iter().any(|uniform| is_opaque(uniform.gl_type));
    lacks.then(|| Outcome::skipped("`compare` binds no storage blocks, images or atomic counters"))
}
