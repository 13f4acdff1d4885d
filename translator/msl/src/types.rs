//! Types and declarators.

use bevel_ast::{
    Access, AddressSpace, Binding, Device, Length, MetalType, Name, Storage, Type, TypeId,
    Variable, VariableId, Word,
};
use bevel_builtins::{BasicType, Dimension, Numeric, Sampler, Scalar, Separate};

use crate::output::Short;
use crate::printer::{Printer, Progress};

/// The scalars, vectors and matrices, by their ids.
static NUMERIC: [Short; Scalar::ALL.len() * 16] = {
    let mut table = [Short::EMPTY; _];
    let mut at = 0;
    while at < table.len() {
        let (scalar, columns, rows) =
            (Scalar::ALL[at / 16], at as u8 / 4 % 4 + 1, at as u8 % 4 + 1);
        let name = Short::EMPTY.and(scalar.name());
        table[TypeId::of(Numeric { scalar, columns, rows }).index()] = match (columns, rows) {
            (1, 1) => name,
            (1, _) => name.and_byte(b'0' + rows),
            _ => name.and_byte(b'0' + columns).and("x").and_byte(b'0' + rows),
        };
        at += 1;
    }
    table
};

impl Printer<'_> {
    pub fn address_space(&mut self, space: AddressSpace) {
        match space {
            AddressSpace::Thread => self.put("thread "),
            AddressSpace::Constant => self.put("constant "),
            AddressSpace::Threadgroup => self.put("threadgroup "),
            AddressSpace::Device(Device { is_const, is_volatile }) => {
                let is_coherent = self.module.modes.coherent_buffers;
                let words =
                    [(is_const, "const "), (is_volatile, "volatile "), (is_coherent, "coherent ")];
                words.into_iter().filter(|word| word.0).for_each(|word| self.put(word.1));
                self.put("device ");
            }
        }
    }

    pub fn ty(&mut self, ty: TypeId) {
        match NUMERIC.get(ty.index()) {
            Some(spelling) => self.out.short(spelling),
            None => self.other_type(ty),
        }
    }

    #[inline(never)]
    fn other_type(&mut self, ty: TypeId) {
        match self.module.types.get(ty) {
            Type::Basic(BasicType::AtomicUint) => {
                self.address_space(self.module.modes.counter_space());
                self.put("metal::atomic_uint*");
            }
            Type::Basic(of_glsl @ (BasicType::Image(_) | BasicType::PixelLocal(_)))
                if self.is_draft =>
            {
                self.put(&of_glsl.to_string());
            }
            Type::Basic(BasicType::Image(_) | BasicType::PixelLocal(_)) | Type::Error => {
                self.unlowered("a type")
            }
            Type::Basic(sampler @ (BasicType::Sampler(_) | BasicType::Separate(_))) => {
                if !self.used.samplers.contains(&ty) {
                    self.used.samplers.push(ty);
                    self.used.types.push(ty);
                }
                self.qualify();
                match sampler {
                    // Metal has a type of that name.
                    BasicType::Separate(Separate::Sampler { shadow: false }) => {
                        self.put("samplerPlain")
                    }
                    BasicType::Sampler(Sampler { dimension, texel, shadow }) => {
                        let shadow = if shadow { "Shadow" } else { "" };
                        for part in [texel.prefix(), "sampler", dimension.suffix(), shadow] {
                            self.put(part);
                        }
                    }
                    _ => self.word(&sampler.to_string()),
                }
            }
            Type::Basic(_) => self.put("void"),
            Type::Array(element, length) => {
                self.put("metal::array<");
                self.ty(element);
                self.put(", ");
                self.out.number(if let Length::Fixed(length) = length { length } else { 1 });
                self.put(">");
            }
            Type::Struct(id) => {
                if self.used.structs[id.index()] == Progress::Unused {
                    self.used.structs[id.index()] = Progress::Used;
                    self.used.types.push(ty);
                }
                self.qualified(&self.module.types[id].name);
            }
            Type::Metal(metal) => self.metal_type(metal),
        }
    }

    fn metal_type(&mut self, ty: MetalType) {
        match ty {
            MetalType::Packed(vector) => {
                self.word("packed_");
                self.ty(TypeId::of(vector));
            }
            MetalType::Padding(_) => self.word("char"),
            MetalType::BareArray(element, _) => self.ty(element),
            MetalType::Pointer(space, target) => {
                self.address_space(space);
                self.ty(target);
                self.word("*");
            }
            MetalType::Texture { dimension, texel, depth, access } => {
                self.texture(dimension, texel, depth, access);
            }
            MetalType::Interpolant { value, perspective } => {
                self.open_template(MetalType::INTERPOLANT, value);
                self.word(", metal::interpolation::");
                self.word(if perspective { "perspective>" } else { "no_perspective>" });
            }
            MetalType::SparseColor(texel) => {
                self.open_template(MetalType::SPARSE_COLOR, texel);
                self.word(">");
            }
            MetalType::Library(ty) => {
                self.word("metal::");
                self.word(ty.spelling());
            }
        }
    }

    fn open_template(&mut self, template: Word, first: TypeId) {
        self.word("metal::");
        self.word(template.spelling);
        self.word("<");
        self.ty(first);
    }

    pub fn texture(&mut self, dimension: Dimension, texel: Scalar, depth: bool, access: Access) {
        self.put(if depth { "metal::depth" } else { "metal::texture" });
        self.put(MetalType::texture_row(dimension).spelling);
        self.put("<");
        self.put(texel.name());
        self.put(match access {
            // This stands for the type's default, which is `read` where nothing can be sampled.
            Access::Sample => "",
            Access::Read => ", metal::access::read",
            Access::Write => ", metal::access::write",
            Access::ReadWrite => ", metal::access::read_write",
        });
        let is_coherent = self.module.modes.coherent_images
            && access != Access::Sample
            && dimension != Dimension::Buffer;
        self.put(if is_coherent { ", metal::memory_coherence_device>" } else { ">" });
    }

    /// A name with what follows it. An attribute must come before the brackets of a bare array.
    #[inline]
    pub fn declarator(&mut self, name: &Name, ty: TypeId, binding: Option<&Binding>) {
        self.out.push(b' ');
        self.name(name);
        self.after_name(ty, binding);
    }

    /// As [`Self::declarator`], for a local or a parameter, whose uses can then copy its name.
    #[inline]
    pub fn declare(&mut self, id: VariableId, variable: &Variable, binding: Option<&Binding>) {
        self.out.push(b' ');
        let start = self.out.len();
        self.name(&variable.name);
        // The first use of any other variable is noted.
        if matches!(variable.storage, Storage::Local | Storage::Parameter(_)) {
            self.used.variables[id.index()].spelling = self.out.since(start);
        }
        self.after_name(variable.ty, binding);
    }

    #[inline(always)]
    fn after_name(&mut self, ty: TypeId, binding: Option<&Binding>) {
        if let Some(binding) = binding {
            self.binding(binding);
        }
        if ty.numeric().is_none() {
            self.brackets(ty, binding.is_some());
        }
    }

    #[inline(never)]
    fn brackets(&mut self, ty: TypeId, follows_attribute: bool) {
        if let Type::Metal(MetalType::Padding(length) | MetalType::BareArray(_, length)) =
            self.module.types.get(ty)
        {
            self.word(if follows_attribute { " [" } else { "[" });
            self.out.number(length);
            self.word("]");
        }
    }
}
