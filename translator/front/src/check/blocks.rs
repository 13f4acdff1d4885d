//! Interface blocks: uniform and storage blocks, and blocks of varyings.

use bevel_ast::{
    Code, Contents, Field, Layout, Length, Name, NameKind, Packing, Span, Storage, Struct,
    StructKind, Symbol, TypeId, Variable,
};
use bevel_builtins::{Availability, Extension, Limit, Spec, Stage, Version};
use hashbrown::HashSet;

use super::qualifiers::Parts;
use super::{Builder, Declarator, Declared, Entity, Identifier, Member};
use crate::token::Qualifier;

pub(super) const IO_BLOCKS: Availability = Availability::since(Version::Es320)
    .or_with(&[Extension::ExtShaderIoBlocks, Extension::OesShaderIoBlocks]);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    Uniform,
    Buffer,
    Varying,
}

impl Kind {
    /// For the variable of a block that has no instance name.
    const fn name_kind(self) -> NameKind {
        match self {
            Self::Uniform => NameKind::UniformBlock,
            Self::Buffer => NameKind::StorageBlock,
            Self::Varying => NameKind::VaryingBlock,
        }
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
        let packing = Some(if spec.is_webgl() { Packing::Std140 } else { Packing::Shared });
        Self { defaults: [Layout { packing, ..Layout::default() }; 2], names: HashSet::new() }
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
        let Some(default) = self.blocks.defaults.get(kind as usize).copied() else {
            return written;
        };
        if kind == Kind::Uniform && written.packing == Some(Packing::Std430) {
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
        let Some((kind, storage)) = self.block_kind(declared, name.span) else {
            let names =
                instance.map_or(members.iter().map(|it| it.name).collect(), |it| vec![it.name]);
            return names.into_iter().for_each(|name| self.bind_placeholder(name));
        };
        if self.text(name.symbol) == "gl_PerVertex" {
            return self.redeclare_per_vertex(declared, name, members, instance.is_some());
        }
        self.declare_block_name(name, kind);
        let layout = self.block_layout(declared, kind);
        let mut fields: Vec<_> = (members.iter().enumerate())
            .map(|(at, member)| {
                self.block_field(declared, layout, kind, member, at + 1 == members.len())
            })
            .collect();
        let sizes = instance.map_or(&[][..], |instance| instance.sizes);
        if kind == Kind::Varying {
            self.locate_members(storage, layout, &mut fields, !sizes.is_empty());
        }
        let block = self.add_struct(Struct {
            name: Name::user(name.symbol),
            kind: StructKind::Block { has_instance_name: instance.is_some() },
            fields,
            span: name.span,
        });
        let (ty, span) = (self.with_sizes(block, sizes), instance.map_or(name, |it| it.name).span);
        let mut variable =
            Variable::new(Name::user(name.symbol).as_kind(kind.name_kind()), ty, storage);
        variable.span = span;
        variable.qualifiers = declared.qualifiers;
        variable.qualifiers.layout = Layout { row_major: false, ..layout };
        self.check_block_instance(&mut variable, kind);
        self.add_block_variable(variable, members, instance.map(|instance| instance.name));
    }

    /// Checks the qualifiers before the block's name.
    fn block_kind(&mut self, declared: &Declared, span: Span) -> Option<(Kind, Storage)> {
        let laid_out = Parts::PACKING | Parts::MATRIX_ORDER | Parts::BINDING;
        let (kind, storage, what, needs, allowed) = match (declared.storage, self.stage) {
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
                Storage::Uniform,
                "a uniform block",
                Availability::since(Version::Es300),
                laid_out,
            ),
            (Some(Qualifier::Buffer), _) => (
                Kind::Buffer,
                Storage::Buffer,
                "a storage block",
                Availability::ALWAYS,
                laid_out | Parts::MEMORY,
            ),
            (Some(Qualifier::Out), Stage::Vertex) => {
                (Kind::Varying, Storage::Output, "an output block", IO_BLOCKS, Parts::LOCATION)
            }
            (Some(Qualifier::In), Stage::Fragment) => {
                (Kind::Varying, Storage::Input, "an input block", IO_BLOCKS, Parts::LOCATION)
            }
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
        self.is_available(what, span, needs).then_some((kind, storage))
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
        let common = Parts::STORAGE | Parts::PRECISION | Parts::PRECISE;
        match kind {
            Kind::Uniform => {
                self.allow(declared, common | Parts::MATRIX_ORDER, "a member of a uniform block")
            }
            Kind::Buffer => self.allow(
                declared,
                common | Parts::MATRIX_ORDER | Parts::MEMORY,
                "a member of a storage block",
            ),
            Kind::Varying => self.allow(declared, self.varying_parts(), self.varying_noun()),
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
        if kind == Kind::Varying {
            self.check_varying(declared, &field.qualifiers, ty, span);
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
            Kind::Varying if self.dimensions(ty) == 0 => return,
            Kind::Varying => return self.claim_locations(variable.storage, layout, ty, span),
        };
        if let Some(binding) = layout.binding {
            self.within_limit("binding", binding, count, bindings, span);
        }
    }

    fn add_block_variable(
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
