//! Level selection, wrapping, filtering, comparison and gathering.

use super::cube;
use crate::compiler::abi::{LodMode, TextureCall, TextureOp};
use crate::device::resources::Gpu;
use crate::device::sampler::{Filter, Sampler, Wrap};
use crate::device::texture::{Encoding, Place, Shape, Texel, Texture};

/// The change of the coordinates per pixel, in x and in y.
pub type Gradients = [[f32; 3]; 2];

/// A value, and whether every texel that went into it is resident.
type Sampled = (Texel, bool);

pub struct Lookup<'a> {
    pub texture: &'a Texture,
    pub sampler: Sampler,
    pub call: &'a TextureCall,
}

/// Where a lookup falls in one level.
struct Position {
    level: u32,
    /// The layer or the face, unless the texture is 3D.
    slice: u32,
    /// In texels.
    coordinates: [f64; 3],
}

impl Lookup<'_> {
    /// Without `implicit` gradients, the implicit level is 0.
    pub fn level_of_detail(&self, implicit: Option<Gradients>, gpu: Gpu) -> f32 {
        let call = self.call;
        let from_quad = || implicit.map_or(0.0, |found| self.level_of(found, cube::face_gradient));
        let lod = match (call.lod_mode, gpu) {
            (LodMode::Level, _) => call.lod,
            (LodMode::Implicit, _) => from_quad(),
            (LodMode::Bias, _) => from_quad() + call.lod,
            (_, Gpu::Apple) => self.level_of([call.dpdx, call.dpdy], cube::apple_face_gradient),
            (_, Gpu::Other) => self.level_of([call.dpdx, call.dpdy], cube::face_gradient),
        };
        if call.has_min_lod { lod.max(call.min_lod) } else { lod }
    }

    pub fn clamp_to_levels(&self, lod: f32) -> f32 {
        let last = if self.sampler.mip.is_some() { self.texture.levels.len() - 1 } else { 0 };
        if lod > 0.0 { lod.min(last as f32) } else { 0.0 }
    }

    pub fn sample(&self, lod: f32) -> Sampled {
        let filters = !self.texture.format.is_integer();
        let filter = if lod > 0.0 { self.sampler.min } else { self.sampler.mag };
        let in_level = |level: f32| {
            let position = self.position(level as u32);
            match filter {
                Filter::Linear if filters => self.linear(&position),
                _ => self.nearest(&position),
            }
        };
        let lod = self.clamp_to_levels(lod);
        if filters && self.sampler.mip == Some(Filter::Linear) && lod.fract() > 0.0 {
            let share = f64::from(lod.fract());
            return weigh([(1.0 - share, in_level(lod.floor())), (share, in_level(lod.ceil()))]);
        }
        in_level((lod + 0.5).ceil() - 1.0)
    }

    pub fn gather(&self) -> Sampled {
        let position = self.position(0);
        let [x, y, _] = position.coordinates.map(|coordinate| (coordinate - 0.5).floor() as i64);
        let texels =
            [[0, 1], [1, 1], [1, 0], [0, 0]].map(|[i, j]| self.tap(&position, [x + i, y + j, 0]));
        let component = self.call.component as usize % 4;
        (texels.map(|(texel, _)| texel[component]), texels.iter().all(|&(_, resident)| resident))
    }

    fn is_cube(&self) -> bool {
        matches!(self.texture.shape, Shape::Cube | Shape::CubeArray)
    }

    fn axes(&self) -> usize {
        if self.texture.shape == Shape::D3 { 3 } else { 2 }
    }

    fn level_of(&self, gradients: Gradients, onto_face: fn([f32; 3], [f32; 3]) -> [f32; 2]) -> f32 {
        let [in_x, in_y] = gradients.map(|mut gradient| {
            if self.is_cube() {
                let [s, t] = onto_face(self.call.coord, gradient);
                gradient = [s, t, 0.0];
            }
            let texels =
                |axis: usize| f64::from(gradient[axis]) * f64::from(self.texture.size[axis]);
            (0..self.axes()).map(|axis| texels(axis).powi(2)).sum::<f64>()
        });
        (in_x.max(in_y).log2() / 2.0) as f32
    }

    fn position(&self, level: u32) -> Position {
        let size = self.texture.level_size(level);
        let (slice, coord) = if self.is_cube() {
            let (face, [s, t]) = cube::project(self.call.coord);
            (self.call.layer.min(size[2] / 6 - 1) * 6 + face, [s, t, 0.0])
        } else {
            (self.call.layer.min(size[2] - 1), self.call.coord)
        };
        let coordinates = [0, 1, 2].map(|axis| {
            let scaled = if coord[axis].is_nan() { 0.0 } else { coord[axis] * size[axis] as f32 };
            f64::from(scaled).clamp(-1e15, 1e15) + f64::from(self.call.offset[axis])
        });
        Position { level, slice, coordinates }
    }

    fn nearest(&self, position: &Position) -> Sampled {
        let mut texel = position.coordinates.map(|coordinate| coordinate.floor() as i64);
        if self.is_cube() {
            let last = i64::from(self.texture.level_size(position.level)[0]) - 1;
            texel = texel.map(|index| index.clamp(0, last));
        }
        self.tap(position, texel)
    }

    fn linear(&self, position: &Position) -> Sampled {
        let low = position.coordinates.map(|coordinate| (coordinate - 0.5).floor());
        let taps = (0..1 << self.axes()).filter_map(|corner: i64| {
            let (mut weight, mut texel) = (1.0, [0; 3]);
            for axis in 0..self.axes() {
                let (step, share) =
                    (corner >> axis & 1, position.coordinates[axis] - 0.5 - low[axis]);
                weight *= if step == 1 { share } else { 1.0 - share };
                texel[axis] = low[axis] as i64 + step;
            }
            (weight > 0.0).then(|| (weight, self.tap(position, texel)))
        });
        weigh(taps)
    }

    /// One texel, whose indices may lie outside the level.
    fn tap(&self, position: &Position, texel: [i64; 3]) -> Sampled {
        if self.is_cube() {
            return self.cube_tap(position, [texel[0], texel[1]]);
        }
        let size = self.texture.level_size(position.level);
        let [x, y, z] =
            [0, 1, 2].map(|axis| wrap(self.sampler.wrap[axis], texel[axis], size[axis]));
        let z = if self.axes() == 3 { z } else { position.slice };
        self.fetch(Place { x, y, z, level: position.level, sample: 0 })
    }

    fn cube_tap(&self, position: &Position, texel: [i64; 2]) -> Sampled {
        let size = self.texture.level_size(position.level)[0];
        let inside = texel.map(|index| index.clamp(0, i64::from(size) - 1));
        let own_face = position.slice % 6;
        let (face, [x, y]) = match [texel[0] == inside[0], texel[1] == inside[1]] {
            [true, true] => (own_face, texel.map(|index| index as u32)),
            [false, false] if self.texture.format.is_integer() => {
                return self.cube_tap(position, inside);
            }
            // A corner has no texel of its own, and is the mean of the three that meet there.
            [false, false] => {
                let around = [inside, [texel[0], inside[1]], [inside[0], texel[1]]];
                return weigh(around.map(|texel| (1.0 / 3.0, self.cube_tap(position, texel))));
            }
            _ => cube::across_seam(own_face, texel, size),
        };
        self.fetch(Place {
            x,
            y,
            z: position.slice - own_face + face,
            level: position.level,
            sample: 0,
        })
    }

    fn fetch(&self, place: Place) -> Sampled {
        let (texel, resident) = self.texture.read(place);
        if !matches!(self.call.op, TextureOp::SampleCompare | TextureOp::GatherCompare) {
            return (texel, resident);
        }
        let reference = match self.texture.format.encoding() {
            Encoding::Unorm => self.call.reference.clamp(0.0, 1.0),
            _ => self.call.reference,
        };
        let passes = self
            .sampler
            .compare
            .is_some_and(|test| test.holds(reference, f32::from_bits(texel[0])));
        ([f32::from(u8::from(passes)).to_bits(); 4], resident)
    }
}

fn wrap(mode: Wrap, index: i64, size: u32) -> u32 {
    let size = i64::from(size);
    let wrapped = match mode {
        Wrap::Repeat => index.rem_euclid(size),
        Wrap::MirroredRepeat => index.rem_euclid(2 * size).min((-1 - index).rem_euclid(2 * size)),
        Wrap::ClampToEdge => index.clamp(0, size - 1),
    };
    wrapped as u32
}

fn weigh(parts: impl IntoIterator<Item = (f64, Sampled)>) -> Sampled {
    let (mut sum, mut all_resident) = ([0.0; 4], true);
    for (weight, (texel, resident)) in parts {
        for (total, word) in sum.iter_mut().zip(texel) {
            *total += weight * f64::from(f32::from_bits(word));
        }
        all_resident &= resident;
    }
    (sum.map(|total| (total as f32).to_bits()), all_resident)
}
