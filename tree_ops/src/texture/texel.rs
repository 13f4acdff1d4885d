//! The size of a texture or image, and the address of one texel in it.

use bevel_ast::{Access, BinaryOp, ExprId, Intrinsic, MetalType, TypeId, VariableId};
use bevel_builtins::{Dimension, Scalar};

use crate::Context;
use crate::compose::{
    Body, Repeatable, Term, binary, cast, component, construct, divide, equal, leading, less,
    metal, multiply, subtract, term,
};

const CUBE_FACES: u32 = 6;

/// A sampler or image that can be named any number of times. As a term it is Metal's texture.
#[derive(Clone, Copy)]
pub struct Texture {
    pub handle: Repeatable,
    pub dimension: Dimension,
}

impl Term for Texture {
    fn build(self, cx: &mut Context) -> ExprId {
        let handle = self.handle.build(cx);
        Self::of(cx, handle)
    }
}

impl Texture {
    /// The Metal texture in a sampler. An image is one already.
    pub fn of(cx: &mut Context, handle: ExprId) -> ExprId {
        let Some(sampler) = cx[handle].ty.sampler() else { return handle };
        let ty = cx.module.types.metal(MetalType::Texture {
            dimension: sampler.dimension,
            texel: sampler.texel,
            depth: sampler.shadow,
            access: Access::Sample,
        });
        cx.build(metal(Intrinsic::TextureOf, ty, (handle,)))
    }

    pub fn query(self, method: Intrinsic) -> impl Term {
        metal(method, TypeId::UINT, (self,))
    }

    /// The width, height and depth that it has, in this level or else the first.
    pub fn extents(self, cx: &mut Context, level: Option<Repeatable>) -> Vec<ExprId> {
        let count = self.dimension.axes() - u8::from(self.dimension.is_cube());
        let extent = |&method: &Intrinsic| match level {
            Some(level) => cx.build(metal(method, TypeId::UINT, (self, cast(Scalar::Uint, level)))),
            None => cx.build(self.query(method)),
        };
        [Intrinsic::GetWidth, Intrinsic::GetHeight, Intrinsic::GetDepth][..count.into()]
            .iter()
            .map(extent)
            .collect()
    }

    /// What `textureSize` and `imageSize` return.
    pub fn size(self, cx: &mut Context, level: Option<Repeatable>) -> ExprId {
        let mut parts = self.extents(cx, level);
        if self.dimension.is_array() {
            parts.push(cx.build(self.query(Intrinsic::GetArraySize)));
        }
        cx.build(cast(Scalar::Int, unsigned_vector(parts)))
    }
}

fn unsigned_vector(parts: Vec<ExprId>) -> impl Term {
    term(move |cx| match parts[..] {
        [only] => only,
        _ => cx.build(construct(TypeId::vector(Scalar::Uint, parts.len() as u8), parts)),
    })
}

/// One texel. Its position is unsigned, so that a negative one is out of range too.
#[derive(Clone, Copy)]
pub struct Texel {
    pub texture: Texture,
    pub position: VariableId,
    /// The level, or the sample of a multisample texture.
    pub selector: Option<Repeatable>,
}

impl Texel {
    /// The arguments that name it in Metal's `read`, `write` and atomic methods.
    pub fn address(self, cx: &mut Context) -> Vec<ExprId> {
        let third = || component(self.position, 2);
        let mut address = match self.texture.dimension {
            Dimension::CubeArray => vec![
                cx.build(leading(self.position, 2)),
                cx.build(binary(BinaryOp::Remainder, third(), CUBE_FACES)),
                cx.build(divide(third(), CUBE_FACES)),
            ],
            Dimension::Cube | Dimension::D2Array | Dimension::D2MultisampleArray => {
                vec![cx.build(leading(self.position, 2)), cx.build(third())]
            }
            _ => vec![cx.build(self.position)],
        };
        address.extend(self.selector.map(|selector| cx.build(cast(Scalar::Uint, selector))));
        address
    }

    /// Whether the texture has it. There is no `&&`, which would be a branch.
    pub fn exists(self, cx: &mut Context, body: &mut Body) -> ExprId {
        let Self { texture, position, selector } = self;
        let is_multisample = texture.dimension.is_multisample();
        let count =
            if is_multisample { Intrinsic::GetNumSamples } else { Intrinsic::GetNumMipLevels };
        // Metal gives no size for a level that the texture lacks.
        let level = selector.filter(|_| !is_multisample).map(|level| {
            let last = subtract(texture.query(count), 1u32);
            let level = metal(Intrinsic::Min, TypeId::UINT, (cast(Scalar::Uint, level), last));
            Repeatable::name(body.local(cx, "mip", level).build(cx))
        });
        let mut bounds = texture.extents(cx, level);
        let layers = texture.query(Intrinsic::GetArraySize);
        bounds.extend(match texture.dimension {
            Dimension::Cube => Some(cx.build(CUBE_FACES)),
            Dimension::CubeArray => Some(cx.build(multiply(layers, CUBE_FACES))),
            dimension => dimension.is_array().then(|| cx.build(layers)),
        });
        let mut inside = cx.build(less(position, unsigned_vector(bounds)));
        if cx[inside].ty.is_vector() {
            inside = cx.build(metal(Intrinsic::All, TypeId::BOOL, (inside,)));
        }
        let Some(selector) = selector else { return inside };
        let is_selectable = match level {
            // Unlike a count of levels, this is known when the level is a constant 0.
            Some(level) => cx.build(equal(level, cast(Scalar::Uint, selector))),
            None => cx.build(less(cast(Scalar::Uint, selector), texture.query(count))),
        };
        let both = construct(TypeId::vector(Scalar::Bool, 2), (inside, is_selectable));
        cx.build(metal(Intrinsic::All, TypeId::BOOL, (both,)))
    }
}
