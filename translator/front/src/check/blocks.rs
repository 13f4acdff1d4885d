//! Interface blocks: uniform and storage blocks, and blocks of varyings.

use bevel_ast::{
    Code, Contents, DescriptorSet, Field, Layout, Length, Name, NameKind, Packing, Span, Storage,
    Struct, StructKind, Symbol, TypeId, Variable, is_arrayed,
};
use bevel_builtins::{Availability, Extension, Limit, Spec, Stage, Version, built};
use hashbrown::HashSet;

use super::qualifiers::Parts;
use super::{Builder, Declarator, Declared, Entity, Identifier, Member, per_vertex, pixel_local};
use crate::token::Qualifier;

pub(super) const IO_BLOCKS: Availability = Availability::since(Version::Es320)
    .or_with(&[Extension::ExtShaderIoBlocks, Extension::OesShaderIoBlocks]);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    Uniform,
    Buffer,
    Input,
    Output,
}

impl Kind {
    /// For the variable of a block that has no instance name.
    const fn name_kind(self) -> NameKind {
        match self {
            Self::Uniform => NameKind::UniformBlock,
            Self::Buffer => NameKind::StorageBlock,
            Self::Input | Self::Output => NameKind::VaryingBlock,
        }
    }

    const fn storage(self) -> Storage {
        match self {
            Self::Uniform => Storage::Uniform,
            Self::Buffer => Storage::Buffer,
            Self::Input => Storage::Input,
            Self::Output => Storage::Output,
        }
    }

    const fn is_varying(self) -> bool {
        built::GLES && matches!(self, Self::Input | Self::Output)
    }
}

pub(super) struct Blocks {
    /// The layouts that uniform and storage blocks start from.
    defaults: [Layout; 2],
    /// Blocks of different kinds may share a name.
    names: HashSet<(Symbol, Kind)>,
}

impl Blocks {
    pub fn new(spec: Spec) -> Self {
        let packings = match spec {
            Spec::Gles => [Packing::Shared; 2],
            Spec::WebGl1 | Spec::WebGl2 => [Packing::Std140; 2],
            Spec::Vulkan => [Packing::Std140, Packing::Std430],
        };
        let defaults = packings.map(|it| Layout { packing: Some(it), ..Layout::default() });
        Self { defaults, names: HashSet::new() }
    }
}

impl Builder<'_> {
    /// `layout(...) uniform;` or `layout(...) buffer;`
    pub(super) fn set_block_defaults(&mut self, declared: &Declared) {
        let kind =
            if declared.storage == Some(Qualifier::Buffer) { Kind::Buffer } else { Kind::Uniform };
        self.blocks.defaults[kind as usize] = self.block_layout(declared, kind);
    }

    fn block_layout(&mut self, declared: &Declared, kind: Kind) -> Layout {
        let written = declared.qualifiers.layout;
        let Some(mut default) = self.blocks.defaults.get(kind as usize).copied() else {
            return written;
        };
        self.reach(declared.span);
        if declared.parts.contains(Parts::PUSH_CONSTANT) {
            default.packing = Some(Packing::Std430);
        } else if kind == Kind::Uniform
            && written.packing == Some(Packing::Std430)
            && !self.has(Extension::ExtScalarBlockLayout)
        {
            let at = self.span_of_part(declared, Parts::PACKING);
            self.error(Code::InvalidLayout, at, "`std430` is for storage blocks only");
        }
        Layout {
            packing: written.packing.or(default.packing),
            row_major: row_major(declared, default),
            ..written
        }
    }

    pub(crate) fn interface_block(
        &mut self,
        declared: &Declared,
        name: Identifier,
        members: &[Member],
        instance: Option<Declarator<'_>>,
    ) {
        if let Some(access) = declared.storage.and_then(pixel_local::Access::of) {
            return self.pixel_local_block((declared, access), name, members, instance);
        }
        let Some(kind) = self.block_kind(declared, name.span) else {
            let names =
                instance.map_or(members.iter().map(|it| it.name).collect(), |it| vec![it.name]);
            return names.into_iter().for_each(|name| self.bind_placeholder(name));
        };
        let storage = kind.storage();
        if built::GLES && self.text(name.symbol) == per_vertex::BLOCK_NAME {
            return self.redeclare_per_vertex((declared, storage), name, members, instance);
        }
        let mut declared = *declared;
        // Members can say `patch` in place of their block, if they all do.
        declared.qualifiers.patch |=
            members.iter().all(|it| it.declared.qualifiers.qualifiers.patch);
        let declared = &declared;
        self.declare_block_name(name, kind);
        let layout = self.block_layout(declared, kind);
        let mut fields: Vec<_> = (members.iter().enumerate())
            .map(|(at, member)| {
                self.block_field(declared, layout, kind, member, at + 1 == members.len())
            })
            .collect();
        let sizes = instance.map_or(&[][..], |instance| instance.sizes);
        if kind.is_varying() {
            let is_arrayed = is_arrayed(self.stage, storage, declared.qualifiers.patch);
            self.locate_members(storage, layout, &mut fields, sizes.len() > is_arrayed.into());
        }
        let in_order;
        let members = if self.spec.is_vulkan() {
            self.check_vulkan_block((declared, storage), &fields, name.span);
            in_order = self.place_members((declared, layout), members, &mut fields, name.span);
            &in_order
        } else {
            members
        };
        let block = self.add_struct(Struct {
            name: Name::user(name.symbol),
            kind: StructKind::Block { has_instance_name: instance.is_some() },
            fields,
            span: name.span,
        });
        let (ty, span) = (self.with_sizes(block, sizes), instance.map_or(name, |it| it.name).span);
        let (ty, vertices) = self.split_vertex_array(declared, ty, span);
        let mut variable =
            Variable::new(Name::user(name.symbol).as_kind(kind.name_kind()), ty, storage);
        variable.span = span;
        variable.qualifiers = declared.qualifiers;
        variable.qualifiers.layout = Layout { row_major: false, ..layout };
        self.check_block_instance(&mut variable, kind);
        if let Some(length) = vertices {
            self.join_vertex_array(&mut variable, length);
        }
        self.add_block_variable(variable, members, instance.map(|instance| instance.name));
    }

    /// Checks the qualifiers before the block's name.
    fn block_kind(&mut self, declared: &Declared, span: Span) -> Option<Kind> {
        let laid_out =
            Parts::PACKING | Parts::MATRIX_ORDER | Parts::BINDING | Parts::SET | Parts::ALIGN;
        let varying = |storage| {
            if self.can_be_patch(storage) {
                Parts::LOCATION | Parts::PATCH
            } else {
                Parts::LOCATION
            }
        };
        let (kind, what, needs, allowed) = match (declared.storage, self.stage) {
            _ if self.scopes.depth() > 0 => {
                self.error(
                    Code::InvalidBlock,
                    span,
                    "a block cannot be declared inside a function",
                );
                return None;
            }
            (Some(Qualifier::Uniform), _) => (
                Kind::Uniform,
                "a uniform block",
                Availability::since(Version::Es300),
                laid_out | Parts::PUSH_CONSTANT,
            ),
            (Some(Qualifier::Buffer), _) => {
                (Kind::Buffer, "a storage block", Availability::ALWAYS, laid_out | Parts::MEMORY)
            }
            (
                Some(Qualifier::Out),
                Stage::Vertex | Stage::TessControl | Stage::TessEvaluation | Stage::Geometry,
            ) => (Kind::Output, "an output block", IO_BLOCKS, varying(Storage::Output)),
            (
                Some(Qualifier::In),
                Stage::TessControl | Stage::TessEvaluation | Stage::Geometry | Stage::Fragment,
            ) => (Kind::Input, "an input block", IO_BLOCKS, varying(Storage::Input)),
            (Some(keyword), _) => {
                self.misplaced_storage(declared, keyword);
                return None;
            }
            (None, _) => {
                self.error(
                    Code::InvalidBlock,
                    span,
                    "a block needs `uniform`, `buffer`, `in` or `out`",
                );
                return None;
            }
        };
        self.allow(declared, allowed | Parts::STORAGE | Parts::PRECISE, what);
        self.is_available(what, span, needs).then_some(kind)
    }

    fn declare_block_name(&mut self, name: Identifier, kind: Kind) {
        let is_new = self.blocks.names.insert((name.symbol, kind));
        if !is_new || self.scopes.lookup(name.symbol) != Some(Entity::Block) {
            self.declare(name, Entity::Block);
        }
    }

    fn block_field(
        &mut self,
        block: &Declared,
        layout: Layout,
        kind: Kind,
        member: &Member,
        is_last: bool,
    ) -> Field {
        let (declared, span) = (&member.declared.qualifiers, member.name.span);
        let mut common = Parts::STORAGE | Parts::PRECISION | Parts::PRECISE;
        common.set(Parts::OFFSET | Parts::ALIGN, self.spec.is_vulkan());
        match kind {
            Kind::Uniform => {
                self.allow(declared, common | Parts::MATRIX_ORDER, "a member of a uniform block")
            }
            Kind::Buffer => self.allow(
                declared,
                common | Parts::MATRIX_ORDER | Parts::MEMORY,
                "a member of a storage block",
            ),
            Kind::Input | Kind::Output => true,
        };
        if declared.storage.is_some() && declared.storage != block.storage {
            let at = self.span_of_part(declared, Parts::STORAGE);
            self.error(
                Code::MisplacedQualifier,
                at,
                "a member's storage qualifier must be that of its block",
            );
        }
        if self.holds(member.ty, Contents::OPAQUE) {
            self.error(
                Code::InvalidBlock,
                span,
                "a block cannot hold a sampler, an image or an atomic counter",
            );
        }
        let ty = match self.module.types.as_array(member.ty) {
            Some((element, Length::Unsized)) if kind == Kind::Buffer && is_last => {
                if self.sized(element, span) == element { member.ty } else { TypeId::ERROR }
            }
            _ => self.sized(member.ty, span),
        };
        let mut field = self.member_field(member, ty);
        field.qualifiers.memory |= block.qualifiers.memory;
        field.qualifiers.precise |= block.qualifiers.precise;
        field.qualifiers.layout.row_major = row_major(declared, layout);
        if kind.is_varying() {
            // With that, `patch` on only some members is refused.
            field.qualifiers.patch = block.qualifiers.patch;
            self.check_varying((declared, kind.storage()), &field.qualifiers, ty, span);
        }
        field
    }

    /// Gives each member of a block of varyings its location, if the block or any member has one.
    fn locate_members(
        &mut self,
        storage: Storage,
        layout: Layout,
        fields: &mut [Field],
        is_array: bool,
    ) {
        let located = fields.iter().find(|field| field.qualifiers.layout.location.is_some());
        if let Some(field) = located
            && is_array
        {
            return self.error(
                Code::InvalidLayout,
                field.span,
                "a member of an array of blocks cannot have a location",
            );
        }
        if is_array || self.is_full() || located.is_none() && layout.location.is_none() {
            return;
        }
        let mut next = layout.location;
        for field in fields {
            let Some(location) = field.qualifiers.layout.location.or(next) else {
                return self.error(
                    Code::InvalidLayout,
                    field.span,
                    "give a location to the block, or to every member",
                );
            };
            field.qualifiers.layout.location = Some(location);
            self.claim_locations(storage, field.qualifiers.layout, field.ty, field.span);
            next = layout.location.map(|_| location.saturating_add(self.location_count(field.ty)));
        }
    }

    fn check_block_instance(&mut self, variable: &mut Variable, kind: Kind) {
        let (ty, span, layout) = (variable.ty, variable.span, variable.qualifiers.layout);
        let count = match self.module.types.as_array(ty) {
            None => 1,
            Some((_, Length::Fixed(count))) if self.dimensions(ty) == 1 => count,
            Some(_) => {
                variable.ty = TypeId::ERROR;
                return self.error(
                    Code::InvalidBlock,
                    span,
                    "an array of blocks needs exactly one size",
                );
            }
        };
        let bindings = match kind {
            Kind::Uniform => Limit::MaxUniformBufferBindings,
            Kind::Buffer => Limit::MaxShaderStorageBufferBindings,
            Kind::Input | Kind::Output if self.dimensions(ty) == 0 => return,
            Kind::Input | Kind::Output => {
                return self.claim_locations(variable.storage, layout, ty, span);
            }
        };
        if layout.set == DescriptorSet::PUSH_CONSTANTS && self.dimensions(ty) > 0 {
            self.error(Code::InvalidBlock, span, "push constants cannot be an array of blocks");
        }
        if let Some(binding) = layout.binding.filter(|_| !self.spec.is_vulkan()) {
            self.within_limit("binding", binding, count, bindings, span);
        }
    }

    pub(super) fn add_block_variable(
        &mut self,
        variable: Variable,
        members: &[Member],
        instance: Option<Identifier>,
    ) {
        if let Some(name) = instance {
            self.add_variable(Variable { name: Name::user(name.symbol), ..variable }, name);
            return;
        }
        let id = self.module.variables.add(variable);
        self.module.globals.push(id);
        for (index, member) in members.iter().enumerate() {
            self.declare(member.name, Entity::Member(id, index as u32));
        }
    }
}

fn row_major(declared: &Declared, inherited: Layout) -> bool {
    if declared.parts.contains(Parts::MATRIX_ORDER) {
        declared.qualifiers.layout.row_major
    } else {
        inherited.row_major
    }
}
