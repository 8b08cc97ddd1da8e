//! The game's palette as textures.

use glam::IVec3;
use rayon::prelude::*;
use temblor_canvas::{Color, Image};
use temblor_formats::Palette;

/// Steps of each channel in [`nearest`]. Dark colours of Quake's palette are four of 256 apart.
const STEPS: u32 = 64;
/// How much the eye minds an error in red, green and blue.
const WEIGHTS: IVec3 = IVec3::new(3, 4, 2);

/// Its 256 colours in a row.
pub fn row(palette: &Palette) -> Image {
    Image::from_fn(256, 1, |index, _| Color(palette.rgba(index as u8)))
}

/// A colour table that gives the nearest colour of the palette.
pub fn nearest(palette: &Palette) -> Image {
    let colors: [IVec3; 256] = std::array::from_fn(|index| {
        let [red, green, blue, _] = palette.rgba(index as u8).map(i32::from);
        IVec3::new(red, green, blue)
    });
    // |c - p|² less |c|², which is the same for all, is a plane for each p. The index rides in the low byte.
    let bases: [i32; 256] =
        std::array::from_fn(|index| WEIGHTS.dot(colors[index] * colors[index]) * 256 + index as i32);
    let slopes = [0, 1, 2].map(|channel| colors.map(|color| -512 * (WEIGHTS * color)[channel]));
    let level = |step: u32| ((step * 255 + (STEPS - 1) / 2) / (STEPS - 1)) as i32;
    let run = |run: u32| {
        let (green, blue) = (level(run / STEPS), level(run % STEPS));
        let starts: [i32; 256] =
            std::array::from_fn(|index| bases[index] + slopes[1][index] * green + slopes[2][index] * blue);
        (0..STEPS).map(level).flat_map(move |red| {
            let best = starts
                .iter()
                .zip(&slopes[0])
                .fold(i32::MAX, |best, (start, slope)| best.min(start + slope * red));
            palette.rgba(best as u8)
        })
    };
    let bytes: Vec<u8> = (0..STEPS * STEPS).into_par_iter().flat_map_iter(run).collect();
    Image::from_rgba(STEPS * STEPS, STEPS, &bytes).expect("there is a texel for each step")
}

#[test]
fn every_cell_has_its_nearest_colour() {
    let bytes: Vec<u8> = (0..768_u32).map(|place| (place.wrapping_mul(2_654_435_761) >> 13) as u8).collect();
    let palette = Palette::parse(&bytes).unwrap();
    let table = nearest(&palette);
    for (x, y) in (0..4096).step_by(13).flat_map(|x| [0, 17, 63].map(|y| (x, y))) {
        let wanted = [x % 64, y, x / 64].map(|step| (step as f32 * 255.0 / 63.0).round() as i32);
        let distance = |color: [u8; 4]| {
            (0..3).map(|c| WEIGHTS[c] * (i32::from(color[c]) - wanted[c]).pow(2)).sum::<i32>()
        };
        assert_eq!(
            Some(distance(table.pixel(x, y).0)),
            (0..=255).map(|index| distance(palette.rgba(index))).min()
        );
    }
}
