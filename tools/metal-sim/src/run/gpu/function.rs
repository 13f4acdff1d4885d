//! An entry point with its function constants set and its resources bound, and its threads.

use std::collections::BTreeMap;
use std::ffi::c_void;
use std::ptr;

use half::f16;

use super::POISON;
use super::device::{BufferId, Device, SamplerId, TextureId};
use super::fiber::{Fiber, Request};
use super::texture_unit::{self, PendingWrite};
use crate::run::{Result, Texel, fail};
use crate::signature::{Access, Scalar, Stage, Type, Variable};
use crate::{Entry, Module, Version};

const FRAME_ALIGNMENT: usize = 16;

/// What an encoder has set for one stage, by slot.
#[derive(Default)]
pub struct Bindings {
    pub buffers: BTreeMap<u32, BufferId>,
    /// With the usage that each was created for.
    pub textures: BTreeMap<u32, (TextureId, Access)>,
    pub samplers: BTreeMap<u32, SamplerId>,
    pub constants: BTreeMap<u32, bool>,
}

/// A value that a thread takes or gives, and its place in the thread's [`Frame`].
#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub variable: &'a Variable,
    offset: usize,
}

impl Field<'_> {
    pub fn has(&self, attribute: &str) -> bool {
        self.variable.attribute(attribute).is_some()
    }

    /// The scalar type and the number of components, of the value itself or of an interpolant's.
    pub fn numeric(&self) -> (Scalar, usize) {
        match self.variable.ty {
            Type::Numeric { scalar, components } | Type::Interpolant { scalar, components, .. } => {
                (scalar, components.into())
            }
            _ => (Scalar::Uchar, 0),
        }
    }

    /// The 32-bit type that stands for its scalars in a [`Texel`].
    pub fn wide_scalar(&self) -> Scalar {
        match self.numeric().0 {
            Scalar::Half | Scalar::Float => Scalar::Float,
            Scalar::Char | Scalar::Short | Scalar::Int | Scalar::Long => Scalar::Int,
            _ => Scalar::Uint,
        }
    }
}

enum Argument {
    Absent,
    Memory(*mut c_void),
    /// At this offset in the frame.
    Value(usize),
}

pub struct Function<'a> {
    pub entry: &'a Entry,
    pub version: Version,
    pub bindings: Bindings,
    /// What the stage must supply: built-in values, and the members of `[[stage_in]]`.
    pub inputs: Vec<Field<'a>>,
    pub outputs: Vec<Field<'a>>,
    module: &'a Module,
    arguments: Vec<Argument>,
    /// The result's space, then the arguments that are passed by value. Only handles are set.
    template: Vec<u8>,
}

impl<'a> Function<'a> {
    pub fn new(
        module: &'a Module,
        entry: &'a Entry,
        version: Version,
        bindings: Bindings,
        device: &Device,
    ) -> Result<Self> {
        let (inputs, outputs, arguments, template) = Default::default();
        let mut function =
            Self { entry, version, bindings, inputs, outputs, module, arguments, template };
        if let Some(result) = &entry.signature.result {
            let offset = function.reserve(result);
            function.outputs = function.fields(result, offset)?;
        }
        for parameter in &entry.signature.parameters {
            let argument = function.bind(parameter, device)?;
            function.arguments.push(argument);
        }
        function.forbid_aliases()?;
        Ok(function)
    }

    /// Metal's compiler assumes that buffer arguments do not overlap (section 5.2).
    fn forbid_aliases(&self) -> Result<()> {
        let arguments = self.entry.signature.parameters.iter().zip(&self.arguments);
        let mut earlier: Vec<(&Variable, *mut c_void)> = Vec::new();
        for (parameter, argument) in arguments {
            let Argument::Memory(address) = *argument else { continue };
            let mut same = earlier.iter().filter(|(_, other)| *other == address);
            if let Some((other, _)) =
                same.find(|(other, _)| !(other.is_const && parameter.is_const))
            {
                fail!(Trap, "`{}` and `{}` alias, and one is writable", other.name, parameter.name);
            }
            earlier.push((parameter, address));
        }
        Ok(())
    }

    pub fn expect_stage(&self, stage: Stage) -> Result<()> {
        let signature = &self.entry.signature;
        if signature.stage != stage {
            fail!(Pipeline, "`{}` is not a {stage:?} function", signature.name);
        }
        Ok(())
    }

    pub fn output(&self, attribute: &str) -> Option<Field<'a>> {
        self.outputs.iter().copied().find(|output| output.has(attribute))
    }

    pub fn frame(&self) -> Frame {
        let mut storage = vec![0; self.template.len() + FRAME_ALIGNMENT];
        let start = storage.as_ptr().align_offset(FRAME_ALIGNMENT);
        storage[start..][..self.template.len()].copy_from_slice(&self.template);
        Frame { storage, start }
    }

    /// The thread must run only on the device that the function was bound to.
    #[allow(unsafe_code)]
    pub fn start(&self, mut frame: Frame) -> Thread {
        let base = frame.storage.as_mut_ptr().wrapping_add(frame.start).cast::<c_void>();
        let address = |argument: &Argument| match *argument {
            Argument::Absent => ptr::null_mut(),
            Argument::Memory(address) => address,
            Argument::Value(offset) => base.wrapping_byte_add(offset),
        };
        let arguments = self.arguments.iter().map(address).collect();
        // SAFETY: the thread owns the frame, and the device that resumes it owns the buffers.
        // `bind` has checked their sizes. What a faulty shader does beyond them ends its worker.
        let fiber = unsafe { Fiber::entry_point(self.entry.thunk, arguments, base) };
        Thread { fiber, frame, pending_writes: Vec::new(), drops_writes: false }
    }

    /// Answers a request for a function constant.
    pub fn read_constant(&self, index: u32, value: &mut [u8], defined: &mut bool) -> Result<()> {
        let constant = self.bindings.constants.get(&index);
        *defined = constant.is_some();
        match (constant, value) {
            (Some(&constant), [byte]) => *byte = constant.into(),
            (None, _) | (_, []) => {}
            _ => fail!(Pipeline, "function constant {index} is not a `bool`"),
        }
        Ok(())
    }

    fn exists(&self, variable: &Variable) -> Result<bool> {
        let Some(guard) = variable.guard else { return Ok(true) };
        let mut fiber = Fiber::guard(self.module.guard_thunk(), guard);
        while let Some(request) = fiber.resume() {
            let Request::FunctionConstant { index, value, defined } = request else {
                fail!(Pipeline, "`{}` depends on a function constant with no value", variable.name);
            };
            self.read_constant(*index, value, defined)?;
        }
        Ok(fiber.returned() == Some(true))
    }

    fn reserve(&mut self, variable: &Variable) -> usize {
        let offset = self.template.len();
        let size = (variable.size as usize).next_multiple_of(FRAME_ALIGNMENT);
        self.template.resize(offset + size, POISON);
        offset
    }

    fn fields(&self, variable: &'a Variable, offset: usize) -> Result<Vec<Field<'a>>> {
        if variable.ty != Type::Other {
            return Ok(vec![Field { variable, offset }]);
        }
        let mut fields = Vec::new();
        for member in &variable.members {
            if self.exists(member)? {
                fields.push(Field { variable: member, offset: offset + member.offset as usize });
            }
        }
        Ok(fields)
    }

    fn bind(&mut self, parameter: &'a Variable, device: &Device) -> Result<Argument> {
        if !self.exists(parameter)? {
            return Ok(Argument::Absent);
        }
        let name = &parameter.name;
        if parameter.space.is_some() {
            let buffer = device.buffer(*bound(&self.bindings.buffers, parameter, "buffer", 0)?);
            let (needed, given) = (parameter.size as usize, buffer.bytes().len());
            if given < needed {
                fail!(Pipeline, "`{name}` needs {needed} bytes, and {given} are bound");
            }
            return Ok(Argument::Memory(buffer.address()));
        }
        let offset = self.reserve(parameter);
        if !matches!(parameter.ty, Type::Texture { .. } | Type::Sampler) {
            let fields = self.fields(parameter, offset)?;
            self.inputs.extend(fields);
            return Ok(Argument::Value(offset));
        }
        for element in 0..parameter.array_length.unwrap_or(1) {
            let handle = if parameter.ty == Type::Sampler {
                bound(&self.bindings.samplers, parameter, "sampler", element)?.handle()
            } else {
                let &(texture, usage) =
                    bound(&self.bindings.textures, parameter, "texture", element)?;
                texture_unit::check_binding(parameter, device.texture(texture), usage)?;
                texture.handle()
            };
            self.template[offset + 8 * element as usize..][..8]
                .copy_from_slice(&handle.to_le_bytes());
        }
        Ok(Argument::Value(offset))
    }
}

fn bound<'a, T>(
    slots: &'a BTreeMap<u32, T>,
    parameter: &Variable,
    kind: &str,
    element: u32,
) -> Result<&'a T> {
    let name = &parameter.name;
    let Some(first) = parameter.slot(kind) else { fail!(Pipeline, "`{name}` has no {kind} slot") };
    match slots.get(&(first + element)) {
        Some(resource) => Ok(resource),
        None => fail!(Pipeline, "nothing is bound to {kind} {} for `{name}`", first + element),
    }
}

/// One thread's arguments and result.
pub struct Frame {
    storage: Vec<u8>,
    /// The first aligned byte.
    start: usize,
}

impl Frame {
    pub fn set(&mut self, field: Field, words: Texel) {
        let (scalar, components) = field.numeric();
        let bytes = &mut self.storage[self.start + field.offset..];
        for (word, place) in words[..components].iter().zip(bytes.chunks_mut(scalar.size())) {
            let narrow = match scalar {
                Scalar::Half => f16::from_f32(f32::from_bits(*word)).to_bits().into(),
                _ => u64::from(*word),
            };
            place.copy_from_slice(&narrow.to_le_bytes()[..scalar.size()]);
        }
    }

    pub fn set_handle(&mut self, field: Field, handle: u64) {
        self.storage[self.start + field.offset..][..8].copy_from_slice(&handle.to_le_bytes());
    }

    /// Components that the field lacks are zero.
    pub fn get(&self, field: Field) -> Texel {
        let (_, components) = field.numeric();
        std::array::from_fn(|index| if index < components { self.scalar(field, index) } else { 0 })
    }

    /// One of the field's contiguous scalars, widened to 32 bits.
    pub fn scalar(&self, field: Field, index: usize) -> u32 {
        let (scalar, _) = field.numeric();
        let bytes = &self.storage[self.start + field.offset + index * scalar.size()..];
        match scalar {
            Scalar::Bool | Scalar::Uchar => bytes[0].into(),
            Scalar::Char => bytes[0] as i8 as u32,
            Scalar::Ushort => u16::from_le_bytes([bytes[0], bytes[1]]).into(),
            Scalar::Short => i16::from_le_bytes([bytes[0], bytes[1]]) as u32,
            Scalar::Half => f16::from_le_bytes([bytes[0], bytes[1]]).to_f32().to_bits(),
            _ => u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]),
        }
    }
}

/// One invocation of a function.
pub struct Thread {
    pub fiber: Fiber,
    pub frame: Frame,
    /// Texture writes that no fence has made visible yet.
    pub pending_writes: Vec<PendingWrite>,
    /// Set for a helper thread, whose stores have no effect.
    pub drops_writes: bool,
}
