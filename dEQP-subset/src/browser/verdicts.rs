//! Takes one record through Bevel, and compares each step with the browser's.

use bevel::{Diagnostics, Limits, LinkOptions, Program, Shader, Stage};

use super::record::Record;
use super::reflection;
use crate::metal::Fault;

/// Returns what there is to translate: the program, or else each shader that compiled.
pub(super) fn compare(record: &Record, limits: &Limits) -> Result<Vec<Program>, Fault> {
    let mut shaders = Vec::new();
    for (stage, compiled) in record.compile(limits) {
        let expected = match stage {
            Stage::Vertex => (record.vertex_ok, &record.vertex_log),
            _ => (record.fragment_ok, &record.fragment_log),
        };
        let reasons = ["a valid shader is rejected", "an invalid shader is accepted"];
        shaders.extend(agree(compiled, expected, reasons)?);
    }
    let shaders: Vec<&Shader> = shaders.iter().collect();
    if record.link_ok.is_some() {
        let linked = bevel::link(&shaders, &record.link_options());
        let reasons = ["a valid program does not link", "an invalid program links"];
        if let Some(program) = agree(linked, (record.link_ok, &record.link_log), reasons)? {
            if let Some(reported) = &record.reflection {
                reflection::compare(record, reported, &program.reflect())?;
            }
            return Ok(vec![program]);
        }
    }
    // A shader can be past a limit that only linking checks. It then has no translation.
    let alone = LinkOptions::new().separable(true);
    Ok(shaders.iter().filter_map(|shader| bevel::link(&[shader], &alone).ok()).collect())
}

fn agree<T>(
    ours: Result<T, Diagnostics>,
    (accepted, their_log): (Option<bool>, &Option<String>),
    [wrongly_rejected, wrongly_accepted]: [&'static str; 2],
) -> Result<Option<T>, Fault> {
    match (ours, accepted) {
        (Err(log), Some(true)) => Err(Fault::new(wrongly_rejected, log)),
        (Ok(_), Some(false)) => {
            let log = their_log.as_deref().unwrap_or_default();
            Err(Fault::new(wrongly_accepted, format!("the browser says: {log}")))
        }
        (ours, _) => Ok(ours.ok()),
    }
}
