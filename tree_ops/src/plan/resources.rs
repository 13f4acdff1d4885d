//! The buffers and textures that a function can reach, and the place of each.

use bevel_ast::{Attribute, ImageFormat, VariableId};
use bevel_builtins::BasicType;

use super::Scratch;

/// Where a function finds a resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    /// In Metal's table of arguments for its kind.
    Slot(u32),
    /// In the function's argument buffer, with this id. Only uniform blocks and samplers can be.
    Entry(u32),
}

impl Place {
    /// The slot, or the id of an entry.
    pub const fn slot(self) -> u32 {
        let (Self::Slot(number) | Self::Entry(number)) = self;
        number
    }

    pub const fn is_entry(self) -> bool {
        matches!(self, Self::Entry(_))
    }

    /// The attribute of the entry point's parameter, given the one for a slot of its kind.
    pub fn attribute(self, in_slot: fn(u32) -> Attribute) -> Attribute {
        match self {
            Self::Slot(slot) => in_slot(slot),
            Self::Entry(id) => Attribute::Id(id),
        }
    }
}

/// The resources of one function, in the order of their declarations.
#[derive(Clone, Debug, PartialEq)]
pub struct Resources {
    /// Always reserved, since only the passes find out whether the function needs driver uniforms.
    pub driver_uniforms: Place,
    pub default_uniforms: Option<DefaultUniforms>,
    /// Present if any place is an entry. Their ids count up from 0.
    pub argument_buffer: Option<Place>,
    pub blocks: Vec<BlockBuffer>,
    pub handles: Vec<Handle>,
    pub lone_samplers: Vec<LoneSampler>,
    pub fetched_inputs: Vec<FetchedInput>,
    pub planes: Vec<Plane>,
    pub counters: Vec<CounterBuffer>,
    pub feedback: Vec<FeedbackBuffer>,
    pub scratch: Vec<(Scratch, Place)>,
}

/// The buffer of the uniforms outside blocks.
#[derive(Clone, Debug, PartialEq)]
pub struct DefaultUniforms {
    pub place: Place,
    pub size: u32,
    pub members: Vec<DefaultUniform>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct DefaultUniform {
    pub name: String,
    pub ty: BasicType,
    pub length: u32,
    pub offset: u32,
    pub array_stride: u32,
    pub matrix_stride: u32,
}

/// A uniform or storage block, or one element of an array of them. Storage blocks that are
/// declared with one binding have one place.
#[derive(Clone, Debug, PartialEq)]
pub struct BlockBuffer {
    pub variable: VariableId,
    pub name: String,
    pub is_storage: bool,
    pub size: u32,
    pub place: Place,
}

/// One sampler or image of a uniform. Images of one type and binding have one place.
///
/// A separate texture or subpass input has the combined type that it is used as, and no sampler. One
/// that is used with and without comparing has two handles.
#[derive(Clone, Debug, PartialEq)]
pub struct Handle {
    pub variable: VariableId,
    /// Its position among those of the variable.
    pub element: u32,
    pub name: String,
    pub ty: BasicType,
    pub texture: Place,
    /// Absent for images, and for buffer and multisample textures.
    pub sampler: Option<Place>,
    /// Present for shadow samplers.
    pub depth: Option<DepthFormat>,
}

/// One of Vulkan's samplers that have no texture.
#[derive(Clone, Debug, PartialEq)]
pub struct LoneSampler {
    pub variable: VariableId,
    pub element: u32,
    pub name: String,
    pub place: Place,
}

/// A subpass input that is read from a colour attachment.
#[derive(Clone, Debug, PartialEq)]
pub struct FetchedInput {
    pub variable: VariableId,
    pub element: u32,
    pub name: String,
    pub location: u32,
}

/// 32 bits of pixel local storage that the shader declares.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    pub number: u32,
    /// What backs it. That is `r32ui` for a block, whose shaders may each have formats of their own.
    pub format: ImageFormat,
    /// Absent if the function does not reach it.
    pub home: Option<PlaneHome>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlaneHome {
    /// A colour attachment, which is fetched.
    Attachment(u32),
    /// An `R32Uint` texture in a raster order group.
    Texture(Place),
}

/// What GL says that the texture of a shadow sampler holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DepthFormat {
    FixedPoint,
    Float,
}

/// The buffer of the atomic counters that have one binding.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CounterBuffer {
    pub binding: u32,
    pub place: Place,
}

/// A buffer that transform feedback fills: for each vertex, its captures packed tightly in order.
#[derive(Clone, Debug, PartialEq)]
pub struct FeedbackBuffer {
    /// Its index in GL.
    pub buffer: u32,
    pub stride: u32,
    pub place: Place,
    pub captures: Vec<Capture>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Capture {
    pub variable: VariableId,
    /// The array indices and field numbers that lead to the captured part.
    pub path: Vec<u32>,
}

impl Resources {
    pub const fn new(driver_uniforms: Place) -> Self {
        Self {
            driver_uniforms,
            default_uniforms: None,
            argument_buffer: None,
            blocks: Vec::new(),
            handles: Vec::new(),
            lone_samplers: Vec::new(),
            fetched_inputs: Vec::new(),
            planes: Vec::new(),
            counters: Vec::new(),
            feedback: Vec::new(),
            scratch: Vec::new(),
        }
    }

    /// The elements of each block.
    pub fn block_variables(&self) -> impl Iterator<Item = &[BlockBuffer]> {
        self.blocks.chunk_by(|a, b| a.variable == b.variable)
    }

    /// The samplers of each uniform that is or holds some.
    pub fn sampler_variables(&self) -> impl Iterator<Item = &[Handle]> {
        self.handles.chunk_by(|a, b| a.variable == b.variable).filter(|all| !all[0].is_image())
    }

    /// The elements of each image uniform.
    pub fn image_variables(&self) -> impl Iterator<Item = &[Handle]> {
        self.handles.chunk_by(|a, b| a.variable == b.variable).filter(|all| all[0].is_image())
    }

    /// Whether it has a storage block, an image or an atomic counter.
    pub fn has_writable_kinds(&self) -> bool {
        self.blocks.iter().any(|block| block.is_storage)
            || self.handles.iter().any(Handle::is_image)
            || !self.counters.is_empty()
    }

    /// How many buffer slots are in the `constant` address space, with that of the driver uniforms.
    pub fn constant_slots(&self) -> u32 {
        let blocks =
            self.blocks.iter().filter(|block| !block.is_storage && !block.place.is_entry());
        let others = [self.default_uniforms.is_some(), self.argument_buffer.is_some(), true];
        blocks.count() as u32 + others.map(u32::from).iter().sum::<u32>()
    }

    /// Whether a block shares a place with another.
    pub fn is_aliased(&self, block: VariableId) -> bool {
        let mut own = self.blocks.iter().filter(|one| one.variable == block);
        own.any(|one| {
            self.blocks.iter().any(|other| other.variable != block && other.place == one.place)
        })
    }

    /// Whether pixel local storage has a colour attachment. GL then keeps that draw buffer off.
    pub fn has_plane_at(&self, location: u32) -> bool {
        self.planes.iter().any(|plane| plane.home == Some(PlaneHome::Attachment(location)))
    }

    /// Whether some shadow sampler has this format.
    pub fn has_depth(&self, format: DepthFormat) -> bool {
        self.handles.iter().any(|handle| handle.depth == Some(format))
    }
}

impl Handle {
    pub const fn is_image(&self) -> bool {
        matches!(self.ty, BasicType::Image(_))
    }
}
