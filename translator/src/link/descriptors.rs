//! Under Vulkan the stages share no names: a resource is known by its set and binding.

use hashbrown::{HashMap, HashSet};

use super::LinkedStage;
use super::matching::{Matcher, Seam};
use super::resources::{Resource, key};

/// A block whose name is taken is called `STAGE:NAME`, after the first stage that has it.
#[cold]
pub(super) fn link(stages: &mut [LinkedStage]) -> Vec<Resource> {
    let resources = gather(stages);
    let (mut taken, mut renamed) = (HashSet::new(), Vec::new());
    for resource in &resources {
        let first = resource.declarations(stages).next().filter(|it| it.block().is_some());
        if let Some(first) = first.filter(|&first| !taken.insert(key(first))) {
            let name = format!("{}:{}", first.shader.stage, first.name());
            let all = resource.declarations(stages);
            renamed.extend(all.map(|it| (it.shader.stage, (it.id, name.clone()))));
        }
    }
    drop(taken);
    for stage in stages {
        let own = renamed.extract_if(.., |(owner, _)| *owner == stage.shader.stage);
        stage.renamed = own.map(|(_, block)| block).collect();
    }
    resources
}

/// Lists what several stages declare alike once, and all else once for each stage.
fn gather(stages: &[LinkedStage]) -> Vec<Resource> {
    let mut resources: Vec<Resource> = Vec::new();
    let mut namesakes: HashMap<_, Vec<usize>> = HashMap::new();
    for (position, stage) in stages.iter().enumerate() {
        for declared in stage.shader.resources() {
            let layout = declared.qualifiers.layout;
            let known =
                namesakes.entry((key(declared), layout.set.number(), layout.binding)).or_default();
            let is_same = |&&at: &&usize| {
                resources[at].declarations(stages).next().is_some_and(|first| {
                    Matcher::new([first.shader, declared.shader], Seam::InProgram)
                        .agree([first, declared])
                })
            };
            match known.iter().find(is_same) {
                Some(&at) => resources[at].add(position, declared.id),
                None => {
                    known.push(resources.len());
                    resources.push(Resource::new(position, declared.id));
                }
            }
        }
    }
    resources
}
