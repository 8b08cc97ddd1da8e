//! A quick encoder of blocks, for the mip levels and glow that a compressed image must share its texture with.
//!
//! Each block is a line between its two most different pixels, and each pixel the nearest step on that line.

use super::blocks::SIDE;
use super::{BlockFormat, Image};

type Pixels = [[u8; 4]; 16];

impl BlockFormat {
    /// `image` in blocks. BC1 has holes where alpha is below half.
    pub fn encode(self, image: &Image) -> Vec<u8> {
        let mut out = Vec::with_capacity(self.length(image.size()));
        for top in (0..image.height).step_by(SIDE as usize) {
            for left in (0..image.width).step_by(SIDE as usize) {
                let pixels = std::array::from_fn(|at| {
                    let (x, y) = (left + at as u32 % SIDE, top + at as u32 / SIDE);
                    image.pixel(x.min(image.width - 1), y.min(image.height - 1))
                });
                out.extend_from_slice(&self.encode_block(&pixels).to_le_bytes()[..self.block_length()]);
            }
        }
        out
    }

    fn encode_block(self, pixels: &Pixels) -> u128 {
        let channel = |index: usize| pixels.map(|pixel| pixel[index]);
        match self {
            Self::Bc1 => colors(pixels, channel(3).map(|alpha| alpha < 128)),
            Self::Bc2 => {
                pack(channel(3).map(|alpha| (narrow(alpha, 4), 4))) | colors(pixels, [false; 16]) << 64
            }
            Self::Bc3 => levels(channel(3)) | colors(pixels, [false; 16]) << 64,
            Self::Bc5 => levels(channel(0)) | levels(channel(1)) << 64,
            Self::Bc7 => colors_with_alpha(pixels),
        }
    }
}

/// Values with their widths, from the lowest bit up.
fn pack(fields: impl IntoIterator<Item = (u32, u32)>) -> u128 {
    fields
        .into_iter()
        .fold((0, 0), |(bits, at), (value, width)| (bits | u128::from(value) << at, at + width))
        .0
}

fn narrow(value: u8, bits: u32) -> u32 {
    (u32::from(value) * ((1 << bits) - 1) + 127) / 255
}

fn dot(from: [u8; 4], one: [u8; 4], other: [u8; 4]) -> i32 {
    let offset = |pixel: [u8; 4], at: usize| i32::from(pixel[at]) - i32::from(from[at]);
    (0..4).map(|at| offset(one, at) * offset(other, at)).sum()
}

fn ends(pixels: impl Iterator<Item = [u8; 4]> + Clone) -> [[u8; 4]; 2] {
    let farthest = |from| pixels.clone().max_by_key(|&pixel| dot(from, pixel, pixel)).unwrap_or_default();
    let one = farthest(pixels.clone().next().unwrap_or_default());
    [one, farthest(one)]
}

/// Which step from 0 to `last` is nearest to `pixel`.
fn step([from, to]: [[u8; 4]; 2], last: i32, pixel: [u8; 4]) -> usize {
    let length = dot(from, to, to).max(1);
    ((dot(from, to, pixel) * last + length / 2) / length).clamp(0, last) as usize
}

/// The order of the two 16-bit colours says whether there are four steps, or three and a hole.
fn colors(pixels: &Pixels, holes: [bool; 16]) -> u128 {
    let pixels = pixels.map(|[red, green, blue, _]| [red, green, blue, 0]);
    let short =
        |[red, green, blue, _]: [u8; 4]| narrow(red, 5) << 11 | narrow(green, 6) << 5 | narrow(blue, 5);
    let mut line = ends(pixels.into_iter().zip(holes).filter(|(_, hole)| !hole).map(|(pixel, _)| pixel));
    let has_holes = holes.contains(&true);
    if (short(line[0]) > short(line[1])) == has_holes {
        line.reverse();
    }
    let code = |(pixel, is_hole)| match is_hole {
        true => 3,
        false if short(line[0]) > short(line[1]) => [0, 2, 3, 1][step(line, 3, pixel)],
        false => [0, 2, 1][step(line, 2, pixel)],
    };
    let codes = pixels.into_iter().zip(holes).map(|pixel| (code(pixel), 2));
    pack(line.map(|end| (short(end), 16)).into_iter().chain(codes))
}

/// One channel in eight steps.
fn levels(values: [u8; 16]) -> u128 {
    let (most, least) = values.iter().fold((0, 255), |(most, least), &own| (own.max(most), own.min(least)));
    let line = [most, least].map(|end| [end, 0, 0, 0]);
    let codes = values.map(|value| ([0, 2, 3, 4, 5, 6, 7, 1][step(line, 7, [value, 0, 0, 0])], 3));
    pack([(most.into(), 8), (least.into(), 8)].into_iter().chain(codes))
}

/// BC7's mode 6: sixteen steps between two colours, whose channels share their lowest bit.
fn colors_with_alpha(pixels: &Pixels) -> u128 {
    let mut line = ends(pixels.iter().copied());
    // The first pixel's step has no top bit.
    if step(line, 15, pixels[0]) > 7 {
        line.reverse();
    }
    let channels = (0..4).flat_map(|channel| line.map(|end| (u32::from(end[channel] >> 1), 7)));
    let low_bits = line.map(|end| (u32::from(end[3] & 1), 1));
    let steps = pixels.map(|pixel| step(line, 15, pixel) as u32);
    let steps = [(steps[0].min(7), 3)].into_iter().chain(steps[1..].iter().map(|&step| (step, 4)));
    pack([(1 << 6, 7)].into_iter().chain(channels).chain(low_bits).chain(steps))
}

#[cfg(test)]
mod tests {
    use super::BlockFormat::*;
    use super::*;

    #[test]
    fn every_format_comes_back_nearly_as_it_was() {
        let slope = |x: u32, y: u32| (x * 13 + y * 7) as u8;
        let image =
            Image::from_fn([10, 7], |x, y| [slope(x, y), 250 - slope(x, y), 90, 255 - slope(x, y) / 2]);
        for (format, channels, slack) in [(Bc1, 3, 13), (Bc2, 4, 13), (Bc3, 4, 13), (Bc5, 2, 5), (Bc7, 4, 3)]
        {
            let back = format.decode(&format.encode(&image), image.size());
            for (old, new) in image.pixels().iter().zip(back.pixels()) {
                assert!(
                    (0..channels).all(|at| old[at].abs_diff(new[at]) <= slack),
                    "{format:?}: {old:?} {new:?}"
                );
            }
        }
    }

    #[test]
    fn holes_and_flat_colours_are_exact() {
        let image = Image::from_fn([8, 4], |x, y| if x == y { [0; 4] } else { [255, 255, 255, 255] });
        for format in [Bc1, Bc2, Bc3, Bc7] {
            assert_eq!(format.decode(&format.encode(&image), [8, 4]), image, "{format:?}");
        }
    }
}
