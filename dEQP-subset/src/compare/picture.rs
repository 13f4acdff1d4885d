//! PNG files, to and from textures. GL's first row is the bottom one.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use metal_sim::run::{Encoding, Format, Place, Shape, Texture};

use crate::differential::{Site, Tally, UNTOUCHED};
use crate::glsl::Scalar;

const LARGEST_SIDE: u32 = 4096;

const EQUAL: [u8; 4] = [24, 24, 24, 255];
const LEFT_OUT: [u8; 4] = [70, 130, 220, 255];
const DIFFERENT: [u8; 4] = [255, 150, 0, 255];

pub fn read(path: &Path) -> Result<Texture> {
    let decode = || {
        let mut decoder = png::Decoder::new(BufReader::new(File::open(path)?));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info()?;
        let (width, height) = reader.info().size();
        ensure!(width.max(height) <= LARGEST_SIDE, "a side is over {LARGEST_SIDE} pixels");
        let mut bytes = vec![0; reader.output_buffer_size().context("it is too large")?];
        let channels = reader.next_frame(&mut bytes)?.color_type.samples();
        Ok(Texture::from_fn(Shape::D2, Format::Rgba8, [width, height, 1], 1, |at| {
            let pixel = ((height - 1 - at.y) * width + at.x) as usize;
            let rgba = match bytes[pixel * channels..][..channels] {
                [grey] => [grey, grey, grey, 255],
                [grey, alpha] => [grey, grey, grey, alpha],
                [red, green, blue] => [red, green, blue, 255],
                ref rgba => [rgba[0], rgba[1], rgba[2], rgba[3]],
            };
            rgba.map(|byte| (f32::from(byte) / 255.0).to_bits())
        }))
    };
    decode().with_context(|| format!("cannot read {} as PNG", path.display()))
}

/// Red, green and blue, with 1 or the integer 255 as white. What was never written is transparent.
pub fn write_attachment(path: &Path, attachment: &Texture) -> Result<()> {
    let (scalar, scale) = match attachment.format.encoding() {
        Encoding::Int => (Scalar::Int, 1.0),
        Encoding::Uint => (Scalar::Uint, 1.0),
        _ => (Scalar::Float, 255.0),
    };
    write(path, attachment.size, |at| {
        let texel = attachment.get(at);
        let [red, green, blue, _] = texel.map(|word| (scalar.decode(word) * scale).round() as u8);
        [red, green, blue, if texel == [UNTOUCHED; 4] { 0 } else { 255 }]
    })
}

/// Marks each pixel by the worst of its channels in the attachment at `location`, and its depth.
pub fn write_differences(
    path: &Path,
    size: [u32; 3],
    location: usize,
    tally: &Tally,
) -> Result<()> {
    let index = |at: Place| (at.y * size[0] + at.x) as usize;
    let mut marks = vec![EQUAL; (size[0] * size[1]) as usize];
    let left_out = tally.unstable.iter().map(|&site| (site, LEFT_OUT));
    for (site, mark) in left_out.chain(tally.differences.iter().map(|it| (it.site, DIFFERENT))) {
        match site {
            Site::Color { location: found, place, .. } if found == location => {
                marks[index(place)] = mark
            }
            Site::Depth(place) => marks[index(place)] = mark,
            Site::Color { .. } | Site::Feedback { .. } => {}
        }
    }
    write(path, size, |at| marks[index(at)])
}

fn write(
    path: &Path,
    [width, height, _]: [u32; 3],
    pixel: impl Fn(Place) -> [u8; 4],
) -> Result<()> {
    let places = (0..height).rev().flat_map(|y| (0..width).map(move |x| Place::at(x, y)));
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&places.flat_map(pixel).collect::<Vec<_>>())?;
    writer.finish()?;
    fs::write(path, file).with_context(|| format!("cannot write {}", path.display()))
}
