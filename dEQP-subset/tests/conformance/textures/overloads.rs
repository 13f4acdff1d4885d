//! On every target, each overload passes the checker or is refused with a reason.

use std::collections::BTreeSet;
use std::fmt::Write;

use bevel::{Diagnostics, Gpu, MslVersion, Platform, Shader, Stage};
use bevel_builtins::{self as builtins, BasicType, Dialect, ExtensionSet, Overload, Role, Version};
use bevel_deqp::metal::Settings;
use metal_sim::{Source, Target};
use rayon::prelude::*;

use super::{compile, overloads_by_handle};

/// Overloads that one shader can call together.
struct Group {
    handle: BasicType,
    dialect: Dialect,
    overloads: Vec<Overload>,
    /// A shader for each overload.
    alone: Vec<Shader>,
}

fn groups() -> Vec<Group> {
    let dialects = [
        (Version::Es320, builtins::Stage::Fragment),
        (Version::Es100, builtins::Stage::Fragment),
        (Version::Es100, builtins::Stage::Vertex),
    ];
    let mut groups = Vec::new();
    for (handle, mut left) in overloads_by_handle() {
        for (version, stage) in dialects {
            let dialect =
                Dialect { version, stage, extensions: ExtensionSet::existing_in(version) };
            let overloads: Vec<_> = left.extract_if(.., |o| o.is_available(dialect)).collect();
            let mut group = Group { handle, dialect, overloads, alone: Vec::new() };
            group.alone = group.overloads.iter().map(|&one| group.shader(&[one])).collect();
            groups.extend(Some(group).filter(|group| !group.overloads.is_empty()));
        }
        assert_eq!(left, [], "no dialect has these");
    }
    groups
}

impl Group {
    /// A shader that calls these overloads, from line 100 on, with no constant that it can avoid.
    fn shader(&self, overloads: &[Overload]) -> Shader {
        let Dialect { version, stage, extensions } = self.dialect;
        let es = if version == Version::Es100 { "" } else { " es" };
        let mut text = format!("#version {}{es}\n", version.number());
        for extension in extensions.iter().filter(|e| e.core_since().is_none_or(|v| v > version)) {
            writeln!(text, "#extension {} : enable", extension.name()).unwrap();
        }
        let layout = match self.handle {
            BasicType::Image(image) => match image.texel {
                builtins::Scalar::Float => "layout(r32f) ",
                builtins::Scalar::Int => "layout(r32i) ",
                _ => "layout(r32ui) ",
            },
            _ => "",
        };
        writeln!(text, "precision highp float;\n{layout}uniform highp {} map;", self.handle)
            .unwrap();
        writeln!(text, "uniform float x;\nvoid main() {{\n#line 100").unwrap();
        overloads.iter().for_each(|overload| writeln!(text, "{}", statement(overload)).unwrap());
        let is_vertex = stage == builtins::Stage::Vertex;
        compile(&(text + "}"), if is_vertex { Stage::Vertex } else { Stage::Fragment })
    }

    /// The MSL for the overloads that the target has, and the reasons for refusing the others.
    fn translate(&self, settings: &Settings) -> (Option<String>, Vec<String>) {
        let options = settings.options();
        let (mut accepted, mut reasons) = (Vec::new(), Vec::new());
        let translate = |overloads: &[Overload]| {
            let translation = self.shader(overloads).translate(&options)?;
            Ok::<_, Diagnostics>(translation.stages()[0].text().to_owned())
        };
        if let Ok(msl) = translate(&self.overloads) {
            return (Some(msl), reasons);
        }
        for (&overload, shader) in self.overloads.iter().zip(&self.alone) {
            match shader.translate(&options) {
                Ok(_) => accepted.push(overload),
                Err(log) => reasons.push(reason(&overload, &log)),
            }
        }
        ((!accepted.is_empty()).then(|| translate(&accepted).unwrap()), reasons)
    }
}

fn statement(overload: &Overload) -> String {
    let mut declaration = String::new();
    let argument = |parameter: &builtins::Parameter| match (parameter.ty, parameter.role) {
        (ty, Role::Out) => {
            declaration = format!("{ty} texel; ");
            "texel".to_owned()
        }
        (_, Role::GatherOffsets) => "ivec2[](ivec2(1), ivec2(-2), ivec2(3), ivec2(0))".to_owned(),
        (ty, Role::TexelOffset | Role::Component) => format!("{ty}(2)"),
        (ty, _) => format!("{ty}(x)"),
    };
    let arguments: Vec<_> = overload.parameters()[1..].iter().map(argument).collect();
    let call =
        format!("{}({})", overload.name, [&["map".to_owned()], &*arguments].concat().join(", "));
    match overload.result {
        BasicType::Void => format!("{call};"),
        result => format!("{{ {declaration}{result} result = {call}; }}"),
    }
}

fn reason(overload: &Overload, log: &Diagnostics) -> String {
    let error = log.iter().next().unwrap();
    assert_eq!(error.location.as_ref().map(|at| at.logical_line), Some(100), "{overload}: {log}");
    error.message.split(", and the target is").next().unwrap().to_owned()
}

/// `any` has both forms wherever they differ, so the other values are tried on one version.
fn targets() -> Vec<Settings> {
    let mut all = Vec::new();
    for &platform in Platform::ALL {
        let versions = MslVersion::ALL.iter();
        all.extend(versions.map(|&msl_version| Settings {
            msl_version,
            platform,
            ..Settings::default()
        }));
    }
    all.push(super::for_gpu(Gpu::Other));
    all
}

#[test]
fn every_overload_passes_the_checker_or_is_refused_at_the_call() {
    let groups = groups();
    let mut texts = Vec::new();
    let mut table =
        format!("{} overloads\n", groups.iter().map(|g| g.overloads.len()).sum::<usize>());
    for settings in targets() {
        let (version, platform) = (settings.msl_version.name(), settings.platform.name());
        let target =
            Target { version: version.parse().unwrap(), platform: platform.parse().unwrap() };
        let results: Vec<_> = groups.par_iter().map(|group| group.translate(&settings)).collect();
        let reasons: Vec<&String> = results.iter().flat_map(|(_, reasons)| reasons).collect();
        let gpu = settings.gpu.map_or(String::new(), |gpu| format!(", GPU {gpu}"));
        writeln!(table, "\nMSL {version} on {platform}{gpu}: {} refused", reasons.len()).unwrap();
        for reason in reasons.iter().collect::<BTreeSet<_>>() {
            let count = reasons.iter().filter(|other| other == &reason).count();
            writeln!(table, "{count:>6}  {reason}").unwrap();
        }
        texts.extend(results.into_iter().filter_map(|(msl, _)| Some((msl?, target))));
    }
    let sources: Vec<_> = texts.iter().map(|(msl, target)| Source::new(msl, *target)).collect();
    for (verdict, source) in metal_sim::check_all(&sources).unwrap().into_iter().zip(&sources) {
        verdict.unwrap_or_else(|why| panic!("{:?}: {why}\n{}", source.target, source.text));
    }
    insta::assert_snapshot!("refusals", table);
}
