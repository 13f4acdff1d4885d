//! A view of what a shader declares outside functions.

use std::ops::Deref;

use bevel_ast::{
    Code, Length, MemoryLayout, Module, Packing, Storage, Struct, StructKind, TypeId, Types, Usage,
    Variable, VariableId,
};

use crate::shader::Compiled;
use crate::{Diagnostic, Stage};

/// A global variable, with the shader that declares it.
#[derive(Clone, Copy)]
pub(crate) struct Declared<'a> {
    pub shader: &'a Compiled,
    pub id: VariableId,
    /// The shader's tree, or one that a translation made of it.
    module: &'a Module,
    variable: &'a Variable,
}

impl Compiled {
    pub fn declared(&self, id: VariableId) -> Declared<'_> {
        Declared::new(self, &self.module, id)
    }

    /// The user's variables and blocks of one storage class, in order.
    pub fn interface(&self, storage: Storage) -> impl Iterator<Item = Declared<'_>> + Clone {
        self.globals().filter(move |global| global.storage == storage && global.builtin.is_none())
    }

    /// The user's uniforms, uniform blocks and storage blocks, in order.
    pub fn resources(&self) -> impl Iterator<Item = Declared<'_>> + Clone {
        self.globals().filter(Declared::is_resource)
    }

    pub fn globals(&self) -> impl Iterator<Item = Declared<'_>> + Clone {
        self.module.globals.iter().map(|&id| self.declared(id))
    }
}

impl<'a> Declared<'a> {
    pub fn new(shader: &'a Compiled, module: &'a Module, id: VariableId) -> Self {
        Self { shader, id, module, variable: &module[id] }
    }

    pub fn module(&self) -> &'a Module {
        self.module
    }

    pub fn types(&self) -> &'a Types {
        &self.module.types
    }

    /// The name that the other stage and GL's API know it by: for a block, not the instance's.
    pub fn name(&self) -> &'a str {
        self.module().source_name(self.block().map_or(self.name, |block| block.name))
    }

    /// Its block, if it is one or an array of them.
    #[inline]
    pub fn block(&self) -> Option<&'a Struct> {
        let definition = self.types().as_struct(self.types().innermost(self.ty))?;
        (definition.kind != StructKind::Plain).then_some(definition)
    }

    /// Its block, if the members are global names.
    pub fn nameless_block(&self) -> Option<&'a Struct> {
        self.block().filter(|block| block.kind == StructKind::Block { has_instance_name: false })
    }

    pub fn block_layout(&self) -> MemoryLayout {
        MemoryLayout::of_block(self.qualifiers.layout.packing)
    }

    /// Its descriptor set, under Vulkan. Push constants have none.
    pub fn set(&self) -> Option<u32> {
        self.qualifiers.layout.set.number().filter(|_| self.shader.is_vulkan())
    }

    /// What one of its elements is bound to, if it declares that: a set, a binding, and a position.
    pub fn binding_point(&self, element: u32) -> Option<[u32; 3]> {
        let binding = self.qualifiers.layout.binding?;
        Some(match self.set() {
            Some(set) => [set, binding, element],
            None => [0, binding.saturating_add(element), 0],
        })
    }

    /// The name that a binding map can also know it by, under Vulkan.
    pub fn descriptor_name(&self) -> Option<String> {
        match self.set() {
            Some(set) => Some(format!("{set}.{}", self.qualifiers.layout.binding?)),
            None => self.shader.is_vulkan().then(|| "push-constants".into()),
        }
    }

    /// The product of its array lengths.
    pub fn elements(&self) -> u32 {
        let (mut count, mut ty) = (1u32, self.ty);
        while let Some((element, Length::Fixed(length))) = self.types().as_array(ty) {
            (count, ty) = (count.saturating_mul(length), element);
        }
        count
    }

    /// Its type, without the array that has an element for each vertex of a patch or primitive.
    #[inline]
    pub fn vertex_type(&self) -> TypeId {
        if !self.module().is_vertex_array(self) {
            return self.ty;
        }
        self.types().as_array(self.ty).map_or(self.ty, |(element, _)| element)
    }

    pub fn is_resource(&self) -> bool {
        matches!(self.storage, Storage::Uniform | Storage::Buffer) && self.builtin.is_none()
    }

    /// The specification's static use.
    pub fn is_used(&self) -> bool {
        self.usage.contains(Usage::REFERENCED)
    }

    /// Whether GL lists it. A block whose layout the application can rely on always counts.
    pub fn is_active(&self) -> bool {
        self.is_used() || self.qualifiers.layout.packing.is_some_and(|how| how != Packing::Packed)
    }

    /// What to call it in a message, such as ``the uniform block `Lights` ``.
    #[cold]
    pub fn describe(&self) -> String {
        let stage = self.shader.stage;
        let kind = match (self.storage, self.block().is_some()) {
            (Storage::Uniform, false) => "uniform",
            (Storage::Uniform, true) => "uniform block",
            (Storage::Buffer, _) => "storage block",
            (_, true) => "block",
            (Storage::Input, _) if stage == Stage::Vertex => "attribute",
            (Storage::Output | Storage::InOut, _) if stage == Stage::Fragment => "output",
            _ => "varying",
        };
        format!("the {kind} `{}`", self.name())
    }

    #[cold]
    pub fn error(&self, code: Code, message: String) -> Diagnostic {
        self.shader.error(code, self.span, message)
    }

    /// An error that also points at `other`, which may be in the other stage.
    #[cold]
    pub fn conflict(&self, other: Declared<'_>, code: Code, message: String) -> Diagnostic {
        let label =
            format!("the {} shader declares `{}` here", other.shader.stage_name(), other.name());
        self.error(code, message).with_label(other.span, &other.shader.sources, label)
    }
}

impl Deref for Declared<'_> {
    type Target = Variable;

    fn deref(&self) -> &Variable {
        self.variable
    }
}
