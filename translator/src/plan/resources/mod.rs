//! Binds the resources that a stage can reach to Metal's slots.

mod planes;
mod separate;

use std::collections::BTreeMap;

use bevel_ast::{Contents, Extent, MemoryLayout, Module, Storage, Target};
use bevel_builtins::{BasicType, BuiltinVariable};
use bevel_tree_ops::plan::{
    BlockBuffer, Capture, CounterBuffer, DefaultUniform, DefaultUniforms, DepthFormat,
    FeedbackBuffer, Handle, Resources, Scratch,
};

pub(super) use self::planes::declared_planes;
use super::slots::{Aliases, Table, UNASSIGNED};
use super::target_limits::{self, BUFFERS, SAMPLERS, TEXTURES};
use super::views::Views;
use super::{Failure, Tree, argument_buffer};
use crate::declared::Declared;
use crate::leaves::{Leaf, Leaves, element_names, push_subscript};
use crate::link::Captured;
use crate::shader::Compiled;
use crate::{ArgumentBuffers, BindingMap, GpuFamily, Stage, TranslateOptions};

pub(super) const DRIVER_UNIFORMS_SLOT: u32 = 30;
const DEFAULT_UNIFORMS_SLOT: u32 = 29;

pub(super) fn bind(
    tree: &Tree<'_>,
    target: Target,
    (feedback, scratch): (&[Captured], &[Scratch]),
    options: &TranslateOptions,
) -> Result<Resources, Failure> {
    let (shader, pruned) = (&*tree.stage.shader, &tree.module);
    let mut binder = Binder::new(shader, options);
    binder.default_members.reserve(pruned.globals.len());
    let views = shader.is_vulkan().then(|| Views::of(pruned));
    for resource in pruned.globals.iter().map(|&id| tree.declared(id)).filter(Declared::is_resource)
    {
        if resource.block().is_some() {
            binder.block(resource, tree.stage.block_name(resource))?;
        } else if let Some(views) = &views
            && let Some(ty) = resource.types().innermost(resource.ty).separate()
        {
            binder.separate(resource, ty, (views, &options.fetched_inputs))?;
        } else {
            binder.uniform(resource)?;
        }
    }
    feedback.iter().try_for_each(|captured| binder.capture(captured, pruned))?;
    for &buffer in scratch {
        binder.bound.scratch.push((buffer, binder.buffers.claim(buffer.name(), None)?));
    }
    if pruned.modes.has_pixel_local_storage {
        binder.planes(tree, target)?;
    }
    binder.claim_uniforms()?;
    binder.make_room(options)?;
    binder.settle_buffers()?;
    binder.settle_handles()?;
    binder.settle_planes()?;
    Ok(binder.bound)
}

struct Binder<'a> {
    shader: &'a Compiled,
    maps: Maps<'a>,
    float_depth: &'a [String],
    /// The storage blocks by their declared bindings, and the images by those and their types.
    block_aliases: Aliases<[u32; 3]>,
    image_aliases: Aliases<([u32; 3], BasicType)>,
    buffers: Table,
    textures: Table,
    samplers: Table,
    default_extent: Extent,
    default_members: Vec<DefaultUniform>,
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
            let table = Some(table(map)).filter(|table| !table.is_empty())?;
            names.iter().find_map(|&(name, past)| Some(table.get(name)?.saturating_add(past)))
        })
    }

    /// As [`Self::named`], and then by the descriptor that an element of `resource` comes from.
    fn assigned(
        self,
        table: fn(&BindingMap) -> &BTreeMap<String, u32>,
        names: &[(&str, u32)],
        (resource, element): (Declared<'_>, u32),
    ) -> Option<u32> {
        match resource.descriptor_name() {
            Some(descriptor) => self.named(table, &[names, &[(&descriptor, element)]].concat()),
            None => self.named(table, names),
        }
    }
}

impl<'a> Binder<'a> {
    fn new(shader: &'a Compiled, options: &'a TranslateOptions) -> Self {
        let bindings = options.bindings.as_deref();
        let reserved = if shader.stage == Stage::Vertex { options.attribute_slots } else { 0 };
        Self {
            shader,
            float_depth: &options.float_depth,
            block_aliases: Aliases::default(),
            image_aliases: Aliases::default(),
            maps: Maps([bindings.and_then(|all| all.stages.get(&shader.stage)), bindings]),
            buffers: Table::new("buffer", BUFFERS, options.slots).reserving(reserved),
            textures: Table::new("texture", TEXTURES, options.slots),
            samplers: Table::new("sampler", SAMPLERS, options.slots),
            default_extent: MemoryLayout::DEFAULT_UNIFORMS.empty_struct(),
            default_members: Vec::new(),
            bound: Resources::new(UNASSIGNED),
        }
    }

    fn block(&mut self, block: Declared<'_>, listed: &str) -> Result<(), Failure> {
        let types = block.types();
        let size = block.block_layout().extent(types, types.innermost(block.ty)).size;
        for (name, element) in element_names(types, listed, block.ty).into_iter().zip(0..) {
            let names = [(&*name, 0), (listed, element)];
            let assigned = self.maps.assigned(|map| &map.blocks, &names, (block, element));
            let is_storage = block.storage == Storage::Buffer;
            let binding = block.binding_point(element).filter(|_| is_storage);
            let blocks = &mut self.bound.blocks;
            let place = match self.block_aliases.join(binding, blocks.len()) {
                Some(first) => self.buffers.share(&name, assigned, &mut blocks[first].place)?,
                None => self.buffers.claim(&name, assigned)?,
            };
            blocks.push(BlockBuffer { variable: block.id, name, is_storage, size, place });
        }
        Ok(())
    }

    fn uniform(&mut self, uniform: Declared<'_>) -> Result<(), Failure> {
        debug_assert_eq!(uniform.storage, Storage::Uniform);
        let (types, layout) = (uniform.types(), MemoryLayout::DEFAULT_UNIFORMS);
        if types.contents(uniform.ty).contains(Contents::ATOMIC_COUNTER) {
            return self.counter(uniform.qualifiers.layout.binding.unwrap_or(0));
        }
        let offset = self.default_extent.append(layout.extent(types, uniform.ty));
        let first_handle = self.bound.handles.len();
        let mut outcome = Ok(());
        Leaves::new(uniform.module()).of(
            uniform.name(),
            (uniform.ty, layout),
            offset,
            &mut |leaf| {
                if let BasicType::Numeric(_) = leaf.ty {
                    self.default_members.push(default_uniform(&leaf));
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
            let assigned = self.maps.assigned(|map| &map.textures, &names, (uniform, ordinal));
            let point =
                uniform.binding_point(ordinal).filter(|_| matches!(leaf.ty, BasicType::Image(_)));
            let unit = point.map(|point| (point, leaf.ty));
            let texture = match self.image_aliases.join(unit, self.bound.handles.len()) {
                Some(first) => {
                    self.textures.share(&name, assigned, &mut self.bound.handles[first].texture)?
                }
                None => self.textures.claim(&name, assigned)?,
            };
            let sampler = match leaf.ty {
                BasicType::Sampler(sampler) if sampler.dimension.is_sampled() => {
                    let assigned =
                        self.maps.assigned(|map| &map.samplers, &names, (uniform, ordinal));
                    Some(self.samplers.claim(&name, assigned)?)
                }
                _ => None,
            };
            // Under Vulkan a texture has the format that was asked for, and Metal clamps by that.
            let is_float = self.shader.is_vulkan()
                || names.iter().any(|(name, _)| self.float_depth.iter().any(|it| it == name));
            let depth = matches!(leaf.ty, BasicType::Sampler(sampler) if sampler.shadow)
                .then_some(if is_float { DepthFormat::Float } else { DepthFormat::FixedPoint });
            let (variable, ty) = (uniform.id, leaf.ty);
            self.bound.handles.push(Handle {
                variable,
                element: ordinal,
                name,
                ty,
                texture,
                sampler,
                depth,
            });
        }
        Ok(())
    }

    fn counter(&mut self, binding: u32) -> Result<(), Failure> {
        if self.bound.counters.iter().all(|buffer| buffer.binding != binding) {
            let assigned = self.maps.find(|map| map.atomic_counter_buffers.get(&binding).copied());
            let place = self.buffers.claim("atomic_counter_buffers", assigned)?;
            self.bound.counters.push(CounterBuffer { binding, place });
        }
        Ok(())
    }

    #[cold]
    fn capture(&mut self, captured: &Captured, pruned: &Module) -> Result<(), Failure> {
        let buffer = captured.entry.buffer;
        let variable = captured.variable.or_else(|| pruned.builtin(BuiltinVariable::Position));
        let variable = variable.expect("a captured position is declared");
        let capture = Capture { variable, path: captured.path.clone() };
        if let Some(last) = self.bound.feedback.last_mut().filter(|last| last.buffer == buffer) {
            last.stride += captured.bytes;
            last.captures.push(capture);
            return Ok(());
        }
        let (count, most) = ((buffer + 1).into(), target_limits::FEEDBACK_BUFFERS);
        target_limits::within(self.shader.stage, "feedback buffers", count, most)?;
        let assigned = self.maps.find(|map| map.feedback_buffers.get(&buffer).copied());
        let place = self.buffers.claim("feedback_buffers", assigned)?;
        let (stride, captures) = (captured.bytes, vec![capture]);
        self.bound.feedback.push(FeedbackBuffer { buffer, stride, place, captures });
        Ok(())
    }

    fn claim_uniforms(&mut self) -> Result<(), Failure> {
        let Self { bound, buffers, maps, .. } = self;
        bound.driver_uniforms =
            buffers.claim("driver_uniforms", maps.find(|map| map.driver_uniforms))?;
        if !self.default_members.is_empty() {
            bound.default_uniforms = Some(DefaultUniforms {
                place: buffers.claim("default_uniforms", maps.find(|map| map.default_uniforms))?,
                size: self.default_extent.stride(),
                members: std::mem::take(&mut self.default_members),
            });
        }
        Ok(())
    }

    /// Moves resources into an argument buffer, which itself takes a slot.
    fn make_room(&mut self, options: &TranslateOptions) -> Result<(), Failure> {
        let Self { bound, buffers, textures, samplers, maps, .. } = self;
        let is_due = |is_overfull| match options.argument_buffers {
            ArgumentBuffers::Auto => is_overfull,
            ArgumentBuffers::Always => true,
            ArgumentBuffers::Never => false,
        };
        let claim = |buffers: &mut Table| {
            buffers.claim("argument_buffer", maps.find(|map| map.argument_buffer)).map(Some)
        };
        if is_due(samplers.is_overfull())
            && argument_buffer::move_samplers(bound, textures, samplers)
        {
            bound.argument_buffer = claim(buffers)?;
        }
        let lacks_constants =
            |family: GpuFamily| bound.constant_slots() > family.device().constant_buffers;
        if is_due(buffers.is_overfull() || options.gpu_family.is_some_and(lacks_constants))
            && argument_buffer::move_blocks(bound, buffers)
            && bound.argument_buffer.is_none()
        {
            bound.argument_buffer = claim(buffers)?;
        }
        if bound.argument_buffer.is_some() {
            argument_buffer::number(bound);
            let blocks = bound.blocks.iter().filter(|block| block.place.is_entry()).count() as u64;
            let what = "uniform blocks in an argument buffer";
            target_limits::within(self.shader.stage, what, blocks, BUFFERS.into())?;
        }
        Ok(())
    }

    fn settle_buffers(&mut self) -> Result<(), Failure> {
        let Self { bound, buffers, .. } = self;
        buffers.check_room(self.shader.stage, "buffers")?;

        let downwards = || (0..DEFAULT_UNIFORMS_SLOT).rev().chain(DEFAULT_UNIFORMS_SLOT..BUFFERS);
        let preferring = |slot| [slot].into_iter().chain(downwards());
        buffers.settle(&mut bound.driver_uniforms, preferring(DRIVER_UNIFORMS_SLOT));
        if let Some(defaults) = &mut bound.default_uniforms {
            buffers.settle(&mut defaults.place, preferring(DEFAULT_UNIFORMS_SLOT));
        }
        let blocks = bound.blocks.iter_mut().map(|block| &mut block.place);
        let counters = bound.counters.iter_mut().map(|buffer| &mut buffer.place);
        let feedback = bound.feedback.iter_mut().map(|buffer| &mut buffer.place);
        let scratch = bound.scratch.iter_mut().map(|(_, place)| place);
        let all = bound.argument_buffer.iter_mut().chain(blocks).chain(counters).chain(feedback);
        all.chain(scratch).for_each(|place| buffers.settle(place, downwards()));
        for &(first, later) in self.block_aliases.pairs() {
            bound.blocks[later].place = bound.blocks[first].place;
        }
        Ok(())
    }

    fn settle_handles(&mut self) -> Result<(), Failure> {
        self.samplers.check_room(self.shader.stage, "samplers")?;
        let handles = &mut self.bound.handles;
        for handle in handles.iter_mut() {
            if let Some(sampler) = &mut handle.sampler {
                self.samplers.settle(sampler, [handle.texture.slot()]);
            }
        }
        for handle in handles.iter_mut() {
            self.textures.settle_lowest(&mut handle.texture);
            if let Some(sampler) = &mut handle.sampler {
                self.samplers.settle_lowest(sampler);
            }
        }
        for sampler in &mut self.bound.lone_samplers {
            self.samplers.settle_lowest(&mut sampler.place);
        }
        for &(first, later) in self.image_aliases.pairs() {
            handles[later].texture = handles[first].texture;
        }
        Ok(())
    }
}

fn default_uniform(leaf: &Leaf<'_>) -> DefaultUniform {
    DefaultUniform {
        name: leaf.gl_name(),
        ty: leaf.ty,
        length: leaf.size(),
        offset: leaf.offset,
        array_stride: leaf.array_stride(),
        matrix_stride: leaf.matrix_stride(),
    }
}
