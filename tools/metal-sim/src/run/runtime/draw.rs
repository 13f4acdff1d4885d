//! Encodes a GL draw as a Metal one: vertex layout, winding, provoking vertex and row order.

use std::collections::BTreeMap;

use super::Program;
use super::reflection::{self, dimensions};
use super::resources::Resources;
use crate::run::gpu::{self, Attachments, FragmentStage, RasterState, VertexArray, VertexStage};
use crate::run::{
    Draw, Format, Framebuffer, Outcome, Output, Place, Result, Shape, Surface, Texel, Texture,
    Topology, Vertices, fail,
};

/// Metal's standard pattern, from the top-left corner of the pixel.
const FOUR_SAMPLES: [[f32; 2]; 4] =
    [[0.375, 0.125], [0.875, 0.375], [0.125, 0.625], [0.625, 0.875]];

pub fn draw(program: &Program, draw: &Draw, mut resources: Resources) -> Outcome {
    let reflection = &program.reflection;
    let Some(stage) = &reflection.vertex else { fail!(Job, "a draw needs a vertex stage") };
    let name = match &stage.discard_entry_point {
        _ if !draw.rasterizer_discard => &stage.entry_point,
        Some(name) => name,
        None => fail!(Job, "rasterizer discard needs a `discard_entry_point`"),
    };
    let function = program.function(stage, name, &mut resources)?;
    let arrays = vertex_arrays(&reflection.attributes, draw)?;
    let vertex = VertexStage::new(function, &arrays, !draw.rasterizer_discard)?;

    let mut attachments = cleared_attachments(&draw.target);
    let state = raster_state(draw)?;
    let mut flat_varyings = stage.flat_varyings;
    let fragment = match &reflection.fragment {
        _ if draw.rasterizer_discard => None,
        None => fail!(Job, "a draw with rasterization needs a fragment stage"),
        Some(stage) => {
            let function = program.function(stage, &stage.entry_point, &mut resources)?;
            let fragment = FragmentStage::new(function, &vertex, &attachments, &state)?;
            if stage.per_sample_shading != fragment.asks_for_samples() && !fragment.fetches_colors()
            {
                fail!(Pipeline, "`per_sample_shading` contradicts the fragment function");
            }
            flat_varyings |= stage.flat_varyings;
            Some(fragment)
        }
    };

    let call = draw_call(draw, flat_varyings);
    let target = fragment.as_ref().map(|fragment| (fragment, &mut attachments));
    gpu::draw(&mut resources.device, &call, &vertex, &state, target)?;

    let in_gl_order = |image| rows_in_gl_order(image, draw.target.surface);
    Ok(Output {
        colors: attachments.colors.into_iter().map(in_gl_order).collect(),
        depth: attachments.depth.map(in_gl_order),
        ..resources.read_back()?
    })
}

/// The vertices of one instance that make up whole primitives.
pub fn captured_vertices(draw: &Draw) -> u32 {
    let count = match &draw.vertices {
        Vertices::Range { count, .. } => *count,
        Vertices::Indexed { indices, .. } => indices.len() as u32,
    };
    count - count % corners(draw.topology) as u32
}

fn corners(topology: Topology) -> usize {
    match topology {
        Topology::Points => 1,
        Topology::Lines => 2,
        Topology::Triangles | Topology::TriangleStrip => 3,
    }
}

fn vertex_arrays<'a>(
    attributes: &[reflection::Attribute],
    draw: &'a Draw,
) -> Result<BTreeMap<u32, VertexArray<'a>>> {
    let mut arrays = BTreeMap::new();
    for attribute in attributes {
        let Some(Ok(location)) = attribute.location.map(u32::try_from) else { continue };
        let (scalar, columns, _) = dimensions(attribute.gl_type)?;
        for column in 0..columns {
            let absent = VertexArray { scalar, words: &[], components: 0, stride: 0, divisor: 0 };
            // Of attributes that share a location, the one with an array wins.
            let array = arrays.entry(location + column as u32).or_insert(absent);
            if let Some(given) = draw.attributes.get(&attribute.name) {
                let components = given.components as usize;
                let words = given.words.get(column * components..).unwrap_or_default();
                let (stride, divisor) = (columns * components, given.divisor);
                *array = VertexArray { scalar, words, components, stride, divisor };
            }
        }
    }
    Ok(arrays)
}

fn draw_call(draw: &Draw, flat_varyings: bool) -> gpu::DrawCall {
    let (mut vertex_ids, base_vertex): (Vec<u32>, u32) = match &draw.vertices {
        &Vertices::Range { first, count } => ((first..first + count).collect(), first),
        Vertices::Indexed { indices, base_vertex } => {
            let ids = indices.iter().map(|index| index.wrapping_add_signed(*base_vertex));
            (ids.collect(), *base_vertex as u32)
        }
    };
    if draw.topology == Topology::TriangleStrip {
        let triangle = |(index, ids): (usize, &[u32])| [ids[index % 2], ids[1 - index % 2], ids[2]];
        vertex_ids = vertex_ids.windows(3).enumerate().flat_map(triangle).collect();
    }
    let corners = corners(draw.topology);
    if flat_varyings {
        // GL takes flat values from the last vertex, and Metal from the first.
        vertex_ids.chunks_exact_mut(corners).for_each(|primitive| primitive.rotate_right(1));
    }
    let instance_ids = draw.base_instance..draw.base_instance + draw.instances;
    gpu::DrawCall { corners, vertex_ids, base_vertex, instance_ids }
}

fn raster_state(draw: &Draw) -> Result<RasterState> {
    let Framebuffer { width, height, samples, depth, surface, .. } = draw.target;
    let sample_positions = match (samples, surface) {
        (1, _) => vec![[0.5, 0.5]],
        (4, Surface::Texture) => FOUR_SAMPLES.to_vec(),
        // Programmed upside down, so that GL sees one pattern on both kinds of surface.
        (4, Surface::Screen) => FOUR_SAMPLES.map(|[x, y]| [x, 1.0 - y]).to_vec(),
        _ => fail!(Job, "a target has 1 or 4 samples, not {samples}"),
    };
    Ok(RasterState {
        size: [width, height],
        sample_positions,
        depth_range: draw.depth_range,
        depth_test: depth.map(|depth| depth.test),
        clockwise_front: draw.clockwise_front != (surface == Surface::Texture),
        cull_back_faces: draw.cull_back_faces,
        blend: draw.blend,
    })
}

fn cleared_attachments(target: &Framebuffer) -> Attachments {
    let shape = if target.samples == 1 { Shape::D2 } else { Shape::D2Multisample };
    let cleared = |format: Format, texel: Texel| {
        Texture::from_fn(shape, format, [target.width, target.height, 1], 1, |_| texel)
    };
    Attachments {
        colors: target.colors.iter().map(|color| cleared(color.format, color.clear)).collect(),
        depth: target.depth.map(|depth| cleared(Format::Depth32F, [depth.clear.to_bits(); 4])),
    }
}

fn rows_in_gl_order(image: Texture, surface: Surface) -> Texture {
    match surface {
        Surface::Texture => image,
        Surface::Screen => Texture::from_fn(image.shape, image.format, image.size, 1, |place| {
            image.get(Place { y: image.size[1] - 1 - place.y, ..place })
        }),
    }
}
