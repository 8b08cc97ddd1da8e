//! Large capitals, drawn as bevelled strokes with chamfered corners.

use glam::{Vec2, vec2};

use super::shapes::{Shape, blank};
use crate::image::Indexed;
use crate::palette::Ramp;

/// The rows of the grid below the first.
const GRID_HEIGHT: f32 = 6.0;

/// A character's strokes, apart by `|`. Each point is a digit across and a digit down.
fn strokes(character: char) -> &'static str {
    match character {
        'A' => "06 01 10 30 41 46|04 44",
        'B' => "03 33 44 45 36 06 00 30 41 42 33 03",
        'C' => "40 10 01 05 16 46",
        'D' => "00 30 41 45 36 06 00",
        'E' => "40 00 06 46|03 33",
        'F' => "40 00 06|03 33",
        'G' => "40 10 01 05 16 46 43 33",
        'H' => "00 06|40 46|03 43",
        'I' => "00 06",
        'J' => "40 45 36 16 05 04",
        'K' => "00 06|03 23|40 41 23 45 46",
        'L' => "00 06 46",
        'M' => "06 00 33 60 66",
        'N' => "06 00|00 46|46 40",
        'O' | '0' => "03 01 10 30 41 45 36 16 05 03",
        'P' => "06 00 30 41 43 34 04",
        'Q' => "03 01 10 30 41 45 36 16 05 03|35 56",
        'R' => "06 00 30 41 42 33 03|23 45 46",
        'S' => "40 10 01 02 13 33 44 45 36 06",
        'T' => "00 40|20 26",
        'U' => "00 05 16 36 45 40",
        'V' => "00 03 26 43 40",
        'W' => "00 06 33 66 60",
        'X' => "00 46|40 06",
        'Y' => "00 02 13 33 42 40|23 26",
        'Z' => "00 40 41 05 06 46",
        '1' => "00 20 26|06 46",
        '2' => "00 30 41 42 33 13 04 06 46",
        '3' => "00 30 41 42 33 23|23 33 44 45 36 06",
        '4' => "00 03 14 44|40 46",
        '5' => "40 00 03 33 44 45 36 06",
        '6' => "30 10 01 05 16 36 45 44 33 03",
        '7' => "00 40 42 24 26",
        '8' => "23 13 02 01 10 30 41 42 33 23|23 13 04 05 16 36 45 44 33 23",
        '9' => "16 36 45 41 30 10 01 02 13 43",
        '-' => "03 33",
        '/' => "30 06",
        ':' => "01|05",
        _ => "",
    }
}

/// A size and colour of lettering. Lengths are in pixels.
#[derive(Clone, Copy)]
pub struct Style {
    /// One step of the grid.
    pub unit: f32,
    /// Widens a letter's middle, leaving its corners as they are.
    pub stretch: f32,
    /// The width of a stroke.
    pub weight: f32,
    /// The room between letters.
    pub gap: f32,
    pub ramp: Ramp,
}

impl Style {
    /// `text` in capitals, with a pixel to spare all round for the outline.
    pub fn write(&self, text: &str) -> Indexed {
        let letters: Vec<_> =
            text.chars().map(|character| self.letter(character.to_ascii_uppercase())).collect();
        let advance = |letter: &Indexed| letter.width - 2 + self.gap as usize;
        let width = letters.iter().map(advance).sum::<usize>() + 2 - self.gap as usize;
        let (mut picture, mut x) = (blank(width, letters[0].height), 0);
        for letter in &letters {
            picture.paste([x, 0], letter);
            x += advance(letter);
        }
        picture
    }

    fn letter(&self, character: char) -> Indexed {
        let paths = self.paths(character);
        let span = paths.iter().flatten().map(|point| point.x).reduce(f32::max).unwrap_or(self.unit);
        let size = vec2(span, (GRID_HEIGHT * self.unit).round()) + self.weight;
        let bars: Vec<_> = paths.iter().flat_map(|path| bars(path, self.weight / 2.0)).collect();
        let shape = |point: Vec2| {
            let ink = bars.iter().map(|bar| bar(point - 1.0 - self.weight / 2.0)).fold(f32::MAX, f32::min);
            // Cuts slanting strokes off level with the others.
            ink.max(((point - 1.0 - size / 2.0).abs() - size / 2.0).max_element())
        };
        let mut picture = blank(size.x as usize + 2, size.y as usize + 2);
        picture.emboss_shaded(shape, self.ramp, |point| 0.97 - 0.27 * point.y / size.y);
        picture
    }

    /// The middles of the strokes, on whole pixels so that level and upright edges are sharp.
    fn paths(&self, character: char) -> Vec<Vec<Vec2>> {
        let digits = |point: &str| [0, 1].map(|at| point.as_bytes()[at] - b'0');
        let grid: Vec<Vec<_>> =
            strokes(character).split('|').map(|path| path.split_whitespace().map(digits).collect()).collect();
        let last_column = grid.iter().flatten().map(|[x, _]| *x).max().unwrap_or(0).max(4);
        let place = |&[x, y]: &[u8; 2]| {
            let stretched = f32::from(u8::from(x > 1) + u8::from(x + 1 >= last_column)) / 2.0;
            (vec2(x.into(), y.into()) * self.unit + Vec2::X * stretched * self.stretch).round()
        };
        grid.iter().map(|path| path.iter().map(place).collect()).collect()
    }
}

/// A rectangle for each part of `path`, long enough to mitre with its neighbours.
fn bars(path: &[Vec2], half_width: f32) -> Vec<impl Shape + use<>> {
    let overshoot = |at: usize| match (at.checked_sub(1), path.get(at + 1)) {
        (Some(before), Some(&after)) => {
            let turn = (path[at] - path[before]).angle_to(after - path[at]).abs();
            (turn / 2.0).tan().abs().min(1.0) * half_width
        }
        _ => half_width,
    };
    let bar = |first: usize| {
        // A path of one point is a dot.
        let last = (first + 1).min(path.len() - 1);
        let along = (path[last] - path[first]).normalize_or(Vec2::X);
        let (from, to) = (path[first] - along * overshoot(first), path[last] + along * overshoot(last));
        move |point: Vec2| {
            let past_ends = (from - point).dot(along).max((point - to).dot(along));
            past_ends.max((point - from).perp_dot(along).abs() - half_width)
        }
    };
    (0..if path.len() == 1 { 1 } else { path.len().saturating_sub(1) }).map(bar).collect()
}
