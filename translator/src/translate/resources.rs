//! Binds the resources that a stage can reach to Metal's slots.

use std::collections::BTreeMap;

use bevel_ast::{Contents, Extent, MemoryLayout, Module, Storage, VariableId};
use bevel_builtins::{BasicType, Dimension};
use bevel_tree_ops::{DepthFormat, Slots, TextureSlot};

use super::Failure;
use super::slots::{Aliases, Table, UNASSIGNED};
use super::target_limits::{self, BUFFERS, SAMPLERS, TEXTURES};
use crate::declared::Declared;
use crate::leaves::{Leaf, Leaves, element_names, push_subscript};
use crate::link::Captured;
use crate::reflection::{
    AtomicCounterBuffer, BlockBuffer, DefaultUniform, FeedbackBuffer, gl_type,
};
use crate::shader::Compiled;
use crate::{BindingMap, TranslateOptions};

const DRIVER_UNIFORMS_SLOT: u32 = 30;
const DEFAULT_UNIFORMS_SLOT: u32 = 29;

/// A stage's resources, in the order of their declarations.
pub(super) struct Resources {
    pub driver_slot: u32,
    pub default_slot: u32,
    pub default_extent: Extent,
    pub default_members: Vec<DefaultUniform>,
    pub blocks: Vec<(VariableId, BlockBuffer)>,
    pub handles: Vec<Handle>,
    pub counters: Vec<AtomicCounterBuffer>,
    pub feedback: Vec<FeedbackBuffer>,
}

/// One sampler or image.
pub(super) struct Handle {
    pub variable: VariableId,
    pub name: String,
    pub ty: BasicType,
    pub slots: TextureSlot,
}

impl Resources {
    pub fn bind(
        shader: &Compiled,
        pruned: &Module,
        feedback: &[Captured],
        options: &TranslateOptions,
    ) -> Result<Self, Failure> {
        let mut binder = Binder::new(shader, options);
        let reachable = pruned.globals.iter().map(|&id| shader.declared(id));
        for resource in reachable.filter(Declared::is_resource) {
            if resource.block().is_some() {
                binder.block(resource)?;
            } else {
                binder.uniform(resource)?;
            }
        }
        feedback.iter().try_for_each(|captured| binder.capture(captured))?;
        binder.settle_buffers()?;
        binder.settle_handles()?;
        Ok(binder.bound)
    }

    /// The same slots, as the passes take them.
    pub fn slots(&self) -> Slots {
        let blocks = self.blocks.chunk_by(|a, b| a.0 == b.0);
        let handles = || self.handles.chunk_by(|a, b| a.variable == b.variable);
        let are_images = |all: &&[Handle]| matches!(all[0].ty, BasicType::Image(_));
        Slots {
            driver_uniforms: self.driver_slot,
            default_uniforms: self.default_slot,
            blocks: blocks
                .map(|all| (all[0].0, all.iter().map(|one| one.1.slot).collect()))
                .collect(),
            textures: (handles().filter(|all| !are_images(all)))
                .map(|all| (all[0].variable, all.iter().map(|one| one.slots).collect()))
                .collect(),
            images: (handles().filter(are_images))
                .map(|all| (all[0].variable, all.iter().map(|one| one.slots.texture).collect()))
                .collect(),
            atomic_counters: self.counters.iter().map(|one| (one.binding, one.slot)).collect(),
        }
    }
}

struct Binder<'a> {
    shader: &'a Compiled,
    maps: Maps<'a>,
    float_depth: &'a [String],
    /// The storage blocks by their declared bindings, and the images by those and their types.
    block_aliases: Aliases<u32>,
    image_aliases: Aliases<(u32, BasicType)>,
    buffers: Table,
    textures: Table,
    samplers: Table,
    bound: Resources,
}

/// The stage's own binding map, if it has one, and then the common one.
#[derive(Clone, Copy)]
struct Maps<'a>([Option<&'a BindingMap>; 2]);

impl Maps<'_> {
    fn find(self, read: impl Fn(&BindingMap) -> Option<u32>) -> Option<u32> {
        self.0.into_iter().flatten().find_map(read)
    }

    /// Tries each name, with the number of slots that the resource lies past it.
    fn named(
        self,
        table: fn(&BindingMap) -> &BTreeMap<String, u32>,
        names: &[(&str, u32)],
    ) -> Option<u32> {
        self.find(|map| {
            names.iter().find_map(|&(name, past)| Some(table(map).get(name)?.saturating_add(past)))
        })
    }
}

impl<'a> Binder<'a> {
    fn new(shader: &'a Compiled, options: &'a TranslateOptions) -> Self {
        let bindings = &options.bindings;
        Self {
            shader,
            float_depth: &options.float_depth,
            block_aliases: Aliases::default(),
            image_aliases: Aliases::default(),
            maps: Maps([bindings.stages.get(&shader.stage), Some(bindings)]),
            buffers: Table::new("buffer", BUFFERS),
            textures: Table::new("texture", TEXTURES),
            samplers: Table::new("sampler", SAMPLERS),
            bound: Resources {
                driver_slot: UNASSIGNED,
                default_slot: UNASSIGNED,
                default_extent: MemoryLayout::DEFAULT_UNIFORMS.empty_struct(),
                default_members: Vec::new(),
                blocks: Vec::new(),
                handles: Vec::new(),
                counters: Vec::new(),
                feedback: Vec::new(),
            },
        }
    }

    fn block(&mut self, block: Declared<'_>) -> Result<(), Failure> {
        let types = block.types();
        let size = block.block_layout().extent(types, types.innermost(block.ty)).size;
        for (name, element) in element_names(types, block.name(), block.ty).into_iter().zip(0..) {
            let names = [(&*name, 0), (block.name(), element)];
            let assigned = self.maps.named(|map| &map.blocks, &names);
            let binding =
                block.qualifiers.layout.binding.filter(|_| block.storage == Storage::Buffer);
            let binding = binding.map(|first| first.saturating_add(element));
            let earlier = self.block_aliases.join(binding, self.bound.blocks.len());
            let slot = match earlier {
                Some(first) => {
                    self.buffers.share(&name, assigned, &mut self.bound.blocks[first].1.slot)?
                }
                None => self.buffers.claim(&name, assigned)?,
            };
            self.bound.blocks.push((block.id, BlockBuffer { name, slot, size }));
        }
        Ok(())
    }

    fn uniform(&mut self, uniform: Declared<'_>) -> Result<(), Failure> {
        debug_assert_eq!(uniform.storage, Storage::Uniform);
        let (types, layout) = (uniform.types(), MemoryLayout::DEFAULT_UNIFORMS);
        if types.contents(uniform.ty).contains(Contents::ATOMIC_COUNTER) {
            return self.counter(uniform.qualifiers.layout.binding.unwrap_or(0));
        }
        let offset = self.bound.default_extent.append(layout.extent(types, uniform.ty));
        let first_handle = self.bound.handles.len();
        let mut outcome = Ok(());
        Leaves::new(uniform.module()).of(
            uniform.name(),
            (uniform.ty, layout),
            offset,
            &mut |leaf| {
                if let BasicType::Numeric(_) = leaf.ty {
                    self.bound.default_members.push(default_uniform(&leaf));
                } else if outcome.is_ok() {
                    outcome = self.handles(uniform, &leaf, first_handle);
                }
            },
        );
        outcome
    }

    /// `first` is where the handles of `uniform` start in the list.
    fn handles(
        &mut self,
        uniform: Declared<'_>,
        leaf: &Leaf<'_>,
        first: usize,
    ) -> Result<(), Failure> {
        let count = self.bound.handles.len() as u64 + u64::from(leaf.size());
        target_limits::within(self.shader.stage, "textures", count, TEXTURES.into())?;
        for element in 0..leaf.size() {
            let mut name = leaf.name.to_owned();
            if leaf.length.is_some() {
                push_subscript(&mut name, element);
            }
            let ordinal = (self.bound.handles.len() - first) as u32;
            let names = [(&*name, 0), (leaf.name, element), (uniform.name(), ordinal)];
            let assigned = self.maps.named(|map| &map.textures, &names);
            let binding = uniform.qualifiers.layout.binding;
            let unit = (binding.filter(|_| matches!(leaf.ty, BasicType::Image(_))))
                .map(|first| (first.saturating_add(ordinal), leaf.ty));
            let texture = match self.image_aliases.join(unit, self.bound.handles.len()) {
                Some(first) => self.textures.share(
                    &name,
                    assigned,
                    &mut self.bound.handles[first].slots.texture,
                )?,
                None => self.textures.claim(&name, assigned)?,
            };
            let sampler = match leaf.ty {
                BasicType::Sampler(sampler) if is_filtered(sampler.dimension) => {
                    Some(self.samplers.claim(&name, self.maps.named(|map| &map.samplers, &names))?)
                }
                _ => None,
            };
            let is_float =
                names.iter().any(|(name, _)| self.float_depth.iter().any(|it| it == name));
            let depth = matches!(leaf.ty, BasicType::Sampler(sampler) if sampler.shadow)
                .then_some(if is_float { DepthFormat::Float } else { DepthFormat::FixedPoint });
            let slots = TextureSlot { texture, sampler, depth };
            self.bound.handles.push(Handle { variable: uniform.id, name, ty: leaf.ty, slots });
        }
        Ok(())
    }

    fn counter(&mut self, binding: u32) -> Result<(), Failure> {
        if self.bound.counters.iter().all(|buffer| buffer.binding != binding) {
            let assigned = self.maps.find(|map| map.atomic_counter_buffers.get(&binding).copied());
            let slot = self.buffers.claim("atomic_counter_buffers", assigned)?;
            self.bound.counters.push(AtomicCounterBuffer { binding, slot });
        }
        Ok(())
    }

    fn capture(&mut self, captured: &Captured) -> Result<(), Failure> {
        let buffer = captured.entry.buffer;
        match self.bound.feedback.last_mut() {
            Some(last) if last.buffer == buffer => last.stride += captured.bytes,
            _ => {
                let most = target_limits::FEEDBACK_BUFFERS;
                target_limits::within(
                    self.shader.stage,
                    "feedback buffers",
                    (buffer + 1).into(),
                    most,
                )?;
                let assigned = self.maps.find(|map| map.feedback_buffers.get(&buffer).copied());
                let slot = self.buffers.claim("feedback_buffers", assigned)?;
                self.bound.feedback.push(FeedbackBuffer { buffer, slot, stride: captured.bytes });
            }
        }
        Ok(())
    }

    fn settle_buffers(&mut self) -> Result<(), Failure> {
        let Self { bound, buffers, maps, .. } = self;
        let has_defaults = !bound.default_members.is_empty();
        // Whether the stage has driver uniforms is known only after the passes.
        bound.driver_slot =
            buffers.claim("driver_uniforms", maps.find(|map| map.driver_uniforms))?;
        if has_defaults {
            let assigned = maps.find(|map| map.default_uniforms);
            bound.default_slot = buffers.claim("default_uniforms", assigned)?;
        }
        buffers.check_room(self.shader.stage, "buffers")?;

        let downwards = || (0..DEFAULT_UNIFORMS_SLOT).rev().chain(DEFAULT_UNIFORMS_SLOT..BUFFERS);
        buffers
            .settle(&mut bound.driver_slot, [DRIVER_UNIFORMS_SLOT].into_iter().chain(downwards()));
        if has_defaults {
            let candidates = [DEFAULT_UNIFORMS_SLOT].into_iter().chain(downwards());
            buffers.settle(&mut bound.default_slot, candidates);
        }
        let blocks = bound.blocks.iter_mut().map(|(_, block)| &mut block.slot);
        let counters = bound.counters.iter_mut().map(|buffer| &mut buffer.slot);
        let feedback = bound.feedback.iter_mut().map(|buffer| &mut buffer.slot);
        blocks.chain(counters).chain(feedback).for_each(|slot| buffers.settle(slot, downwards()));
        for &(first, later) in self.block_aliases.pairs() {
            self.bound.blocks[later].1.slot = self.bound.blocks[first].1.slot;
        }
        Ok(())
    }

    fn settle_handles(&mut self) -> Result<(), Failure> {
        self.samplers.check_room(self.shader.stage, "samplers")?;
        for Handle { slots, .. } in &mut self.bound.handles {
            if let Some(sampler) = &mut slots.sampler {
                self.samplers.settle(sampler, [slots.texture]);
            }
        }
        for Handle { slots, .. } in &mut self.bound.handles {
            self.textures.settle_lowest(&mut slots.texture);
            if let Some(sampler) = &mut slots.sampler {
                self.samplers.settle_lowest(sampler);
            }
        }
        for &(first, later) in self.image_aliases.pairs() {
            self.bound.handles[later].slots.texture = self.bound.handles[first].slots.texture;
        }
        Ok(())
    }
}

fn is_filtered(dimension: Dimension) -> bool {
    dimension != Dimension::Buffer && !dimension.is_multisample()
}

fn default_uniform(leaf: &Leaf<'_>) -> DefaultUniform {
    DefaultUniform {
        name: leaf.gl_name(),
        gl_type: gl_type(leaf.ty),
        size: leaf.size(),
        offset: leaf.offset,
        array_stride: leaf.array_stride(),
        matrix_stride: leaf.matrix_stride(),
    }
}
