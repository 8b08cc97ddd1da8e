//! `.pts` files: the way from an entity to the void, as a point on each line of text.

use bstr::ByteSlice;
use glam::Vec3;

use crate::error::{FormatError, Result};
use crate::text::{checked, lines};

/// How far from a straight line a point may lie, as compilers round them.
const STRAIGHTNESS: f32 = 0.05;

/// The corners of the trail in a `.pts` file. The many points along its straight parts are left out.
pub fn leak_trail(text: &[u8]) -> Result<Vec<Vec3>> {
    let mut corners: Vec<Vec3> = Vec::new();
    for (line, number) in lines(checked(text)?).zip(1..).filter(|(line, _)| !line.trim_ascii().is_empty()) {
        let point = read_point(line)
            .ok_or_else(|| FormatError::Malformed(format!("line {number} is not three numbers")))?;
        match corners[..] {
            [.., start, ref mut end] if is_between(*end, start, point) => *end = point,
            _ => corners.push(point),
        }
    }
    Ok(corners)
}

fn read_point(line: &[u8]) -> Option<Vec3> {
    let mut numbers = line.to_str().ok()?.split_ascii_whitespace().map(|word| word.parse().ok());
    let point = Vec3::new(numbers.next()??, numbers.next()??, numbers.next()??);
    (point.is_finite() && numbers.next().is_none()).then_some(point)
}

fn is_between(point: Vec3, start: Vec3, end: Vec3) -> bool {
    let (offset, way) = (point - start, (end - start).normalize_or_zero());
    offset.distance(way * offset.dot(way).max(0.0).min(start.distance(end))) < STRAIGHTNESS
}
