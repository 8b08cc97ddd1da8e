//! The pictures that `tex` numbers: the cells of `particles/particlefont`, eight by eight unless
//! `particles/particlefont.txt` places them. Where the game has none, built-in sprites of the same use stand in.

use std::collections::BTreeMap;

use bstr::ByteSlice;
use glam::{UVec2, Vec2};
use temblor_particles::{Picture, Sprite};

use super::block::{lines, number};
use crate::Reading;

const PICTURE: &str = "particles/particlefont.tga";
const LAYOUT: &str = "particles/particlefont.txt";
/// It has a picture of its own.
const BEAM: (usize, &str) = (60, "particles/nexbeam.tga");
const CELLS: usize = 256;
const COLUMNS: usize = 8;
const MOST_PICTURES: usize = 32;
/// A cell is shrunk to this many pixels each way, and no range has more cells than this.
const LARGEST_CELL: u32 = 128;
const LONGEST_RANGE: usize = 32;
pub const BLOOD_STAINS: [f32; 2] = [16.0, 24.0];

/// A picture's name, and two corners as shares of its size.
type Cell = (String, [Vec2; 2]);

pub struct Font {
    cells: Vec<Cell>,
    pictures: BTreeMap<String, Option<Picture>>,
    /// By first cell and the one past the last.
    sprites: BTreeMap<[usize; 2], Sprite>,
}

impl Font {
    pub fn read(reading: &mut Reading, faults: &mut Vec<String>) -> Self {
        let in_grid = |cell: usize| {
            let corner = Vec2::new((cell % COLUMNS) as f32, (cell / COLUMNS % COLUMNS) as f32);
            (PICTURE.to_owned(), [corner, corner + 1.0].map(|corner| corner / COLUMNS as f32))
        };
        let mut cells: Vec<Cell> = (0..CELLS).map(in_grid).collect();
        cells[BEAM.0] = (BEAM.1.into(), [Vec2::ZERO, Vec2::ONE]);
        let layout =
            reading.text(LAYOUT).map_err(|fault| faults.push(fault)).ok().flatten().unwrap_or_default();
        let mut mistake = None;
        for (line, words) in lines(&layout) {
            match placed(&words) {
                Some((number, cell)) => cells[number] = cell,
                None => _ = mistake.get_or_insert(line),
            }
        }
        faults.extend(mistake.map(|line| {
            format!(
                "{LAYOUT}:{line}: a line is a number below {CELLS}, and then four edges, a picture or both"
            )
        }));
        let mut pictures = BTreeMap::new();
        for (name, _) in &cells {
            if pictures.len() < MOST_PICTURES && !pictures.contains_key(name) {
                let picture = reading.picture_like(name).map_err(|fault| faults.push(fault));
                pictures.insert(name.clone(), picture.ok().flatten());
            }
        }
        Self { cells, pictures, sprites: BTreeMap::new() }
    }

    /// The cells from the first number up to, and without, the second.
    pub fn sprite(&mut self, [first, end]: [f32; 2]) -> Sprite {
        let first = (first as usize).min(CELLS - 1);
        let end = (end as usize).clamp(first + 1, CELLS.min(first + LONGEST_RANGE));
        let Self { cells, pictures, sprites } = self;
        let make = || {
            let cut_out = |(name, corners): &Cell| Some(cut(pictures.get(name)?.as_ref()?, *corners));
            let frames: Vec<_> = cells[first..end].iter().filter_map(cut_out).collect();
            if frames.is_empty() { stand_in(first) } else { Sprite::from_frames(PICTURE, frames) }
        };
        sprites.entry([first, end]).or_insert_with(make).clone()
    }
}

fn placed(words: &[&bstr::BStr]) -> Option<(usize, Cell)> {
    let cell = number(words[0]).filter(|cell| (0.0..CELLS as f32).contains(cell))? as usize;
    let (corners, name) = match words[1..] {
        [name] => ([Vec2::ZERO, Vec2::ONE], Some(name)),
        [left, top, right, bottom, ref name @ ..] => {
            let corner = |x: &[u8], y: &[u8]| Some(Vec2::new(number(x)?, number(y)?));
            ([corner(left, top)?, corner(right, bottom)?], name.first().copied())
        }
        _ => return None,
    };
    Some((cell, (name.map_or(PICTURE.into(), |name| name.to_str_lossy().into()), corners)))
}

fn cut(picture: &Picture, corners: [Vec2; 2]) -> Picture {
    let size = UVec2::new(picture.width, picture.height).as_vec2();
    let [one, other] = corners.map(|corner| (corner.clamp(Vec2::ZERO, Vec2::ONE) * size).round().as_uvec2());
    let (first, extent) = (one.min(other), one.max(other) - one.min(other));
    let kept = extent.clamp(UVec2::ONE, UVec2::splat(LARGEST_CELL));
    Picture::from_fn(kept.x, kept.y, |x, y| {
        let at = first + UVec2::new(x, y) * extent / kept;
        picture.pixel(at.x, at.y)
    })
}

/// By what DarkPlaces keeps in that cell.
fn stand_in(cell: usize) -> Sprite {
    let name = match cell {
        0..8 => "smoke",
        8..16 => "hole",
        16..32 => "splat",
        32 => "ring",
        33 => "square",
        60 => "beam",
        61 => "spark",
        62 => "bubble",
        _ => "dot",
    };
    Sprite::builtin(name).unwrap_or_default()
}
