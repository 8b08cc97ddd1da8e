//! Writers of the file formats that several steps make. Every number is little-endian.

use std::io::Cursor;

use image::{ImageFormat, RgbaImage};

use crate::image::{Indexed, TrueColor};

/// A picture: width, height, then palette indices.
pub fn lmp(picture: &Indexed) -> Vec<u8> {
    [numbers([picture.width, picture.height]), picture.pixels.clone()].concat()
}

/// A true-colour picture, with its opacity.
pub fn png(picture: &TrueColor) -> Vec<u8> {
    let image = RgbaImage::from_fn(picture.width as u32, picture.height as u32, |x, y| {
        picture[[x as usize, y as usize]].to_array().map(|channel| (channel * 255.0).round() as u8).into()
    });
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, ImageFormat::Png).expect("a picture with pixels can be written to memory");
    file.into_inner()
}

/// One named part of a WAD.
pub struct Lump {
    name: [u8; 16],
    kind: u8,
    bytes: Vec<u8>,
}

impl Lump {
    /// A picture for the status bar.
    pub fn picture(name: &str, picture: &Indexed) -> Self {
        Self { name: padded(name), kind: b'B', bytes: lmp(picture) }
    }

    /// The font, which has no header and passes for a texture.
    pub fn font(picture: &Indexed) -> Self {
        Self { name: padded("conchars"), kind: b'D', bytes: picture.pixels.clone() }
    }

    /// A wall texture: name, width, height, and the offsets of four ever smaller copies.
    pub fn texture(name: &str, texture: &Indexed) -> Self {
        const HEADER_LENGTH: usize = 40;
        let size = [texture.width, texture.height];
        assert!(size.iter().all(|side| side % 16 == 0), "the sides of {name} are not multiples of 16");
        let (mut header, mut pixels) = ([padded(name).to_vec(), numbers(size)].concat(), Vec::new());
        for mip in std::iter::successors(Some(texture.clone()), |mip| Some(mip.halved())).take(4) {
            header.extend(numbers([HEADER_LENGTH + pixels.len()]));
            pixels.extend(mip.pixels);
        }
        Self { name: padded(name), kind: b'D', bytes: [header, pixels].concat() }
    }
}

/// A WAD2 archive: a header, the lumps, then their directory.
pub fn wad(lumps: &[Lump]) -> Vec<u8> {
    const HEADER_LENGTH: usize = 12;
    let (mut contents, mut directory) = (Vec::new(), Vec::new());
    for Lump { name, kind, bytes } in lumps {
        directory.extend(numbers([HEADER_LENGTH + contents.len(), bytes.len(), bytes.len()]));
        directory.extend([*kind, 0, 0, 0].iter().chain(name));
        contents.extend(bytes);
        contents.resize(contents.len().next_multiple_of(4), 0);
    }
    [b"WAD2".to_vec(), numbers([lumps.len(), HEADER_LENGTH + contents.len()]), contents, directory].concat()
}

/// How many bits a WAV has for each sample.
#[derive(Clone, Copy)]
pub enum Depth {
    Eight = 8,
    Sixteen = 16,
}

/// A mono WAV of `samples` from -1 to 1. With a `loop_start`, it repeats from that sample.
pub fn wav(samples: &[f32], rate: usize, depth: Depth, loop_start: Option<usize>) -> Vec<u8> {
    let chunk = |name: &[u8; 4], body: Vec<u8>| {
        [name, &numbers([body.len()])[..], &body, &vec![0; body.len() % 2]].concat()
    };
    let halves = |low: usize, high: usize| low | high << 16;
    let (pcm, channels, bytes_each) = (1, 1, depth as usize / 8);
    let format =
        numbers([halves(pcm, channels), rate, rate * bytes_each, halves(bytes_each, depth as usize)]);
    let data = match depth {
        Depth::Eight => samples.iter().map(|sample| (sample * 127.0 + 128.0).round() as u8).collect(),
        Depth::Sixteen => {
            samples.iter().flat_map(|sample| ((sample * 32767.0).round() as i16).to_le_bytes()).collect()
        }
    };
    let mut body = [b"WAVE".to_vec(), chunk(b"fmt ", format), chunk(b"data", data)].concat();
    if let Some(start) = loop_start {
        // Quake takes the first cue point for the start of the loop.
        body.extend(chunk(
            b"cue ",
            [numbers([1, 1, start]), b"data".to_vec(), numbers([0, 0, start])].concat(),
        ));
    }
    chunk(b"RIFF", body)
}

fn numbers<const COUNT: usize>(values: [usize; COUNT]) -> Vec<u8> {
    values.into_iter().flat_map(|value| (value as u32).to_le_bytes()).collect()
}

fn padded(name: &str) -> [u8; 16] {
    assert!(name.len() < 16, "the name {name} is too long for a WAD");
    std::array::from_fn(|at| name.as_bytes().get(at).copied().unwrap_or(0))
}

#[cfg(test)]
mod tests {
    use temblor_formats::Wad;

    use super::*;

    #[test]
    fn the_engine_reads_a_wad_back() {
        let (odd, wall) = (Indexed::new(3, 1, 7), Indexed::new(32, 16, 0));
        let wad = Wad::parse(wad(&[Lump::picture("odd", &odd), Lump::texture("wall", &wall)])).unwrap();
        assert_eq!(wad.lump("odd").unwrap(), [3, 0, 0, 0, 1, 0, 0, 0, 7, 7, 7]);
        let wall = wad.lump("wall").unwrap();
        assert_eq!((&wall[16..40], wall.len()), (&numbers([32, 16, 40, 552, 680, 712])[..], 720));
    }
}
