//! Groups a brush model's faces into chunks: up to 32 that lie close together and can share a draw.

use glam::Vec3;
use rayon::prelude::*;

/// One bit of a word for each face.
const MAX_FACES: usize = 32;
/// A chunk that is wider than this is split early, so that it can be sorted and lit apart from its neighbours.
const MAX_SPREAD: f32 = 768.0;
const FEW_FACES: usize = 4;

/// What the faces of one draw have in common.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct FaceKind {
    pub array: u32,
    /// 0 for a face that is not lit.
    pub styles: u8,
    pub is_sky: bool,
    /// A kind of liquid, and the face's plane, so that sheets can be sorted by distance.
    pub liquid: Option<(u8, u32)>,
}

#[derive(Debug, Clone, Copy)]
pub struct Candidate {
    pub kind: FaceKind,
    pub face: u32,
    pub centre: Vec3,
    /// How many it has of each.
    pub corners: u32,
    pub leafs: u32,
}

/// Reorders `faces`, and returns them chunk by chunk.
pub fn split(faces: &mut [Candidate]) -> Vec<&[Candidate]> {
    faces.par_sort_unstable_by_key(|face| face.kind);
    faces.par_chunk_by_mut(|a, b| a.kind == b.kind).flat_map_iter(halve).collect()
}

/// Cuts across the longest side until the pieces are small.
fn halve(faces: &mut [Candidate]) -> Vec<&[Candidate]> {
    let (min, max) = bounds(faces.iter().map(|face| face.centre));
    let spread = max - min;
    if faces.len() <= FEW_FACES || (faces.len() <= MAX_FACES && spread.max_element() <= MAX_SPREAD) {
        return vec![faces];
    }
    let axis = spread.max_position();
    // Cutting at a multiple of the chunk size leaves chunks full.
    let middle =
        if faces.len() > MAX_FACES { (faces.len() / 2).next_multiple_of(MAX_FACES) } else { faces.len() / 2 };
    faces.select_nth_unstable_by(middle, |a, b| a.centre[axis].total_cmp(&b.centre[axis]));
    let (low, high) = faces.split_at_mut(middle);
    let (mut low, high) =
        if middle > 1024 { rayon::join(|| halve(low), || halve(high)) } else { (halve(low), halve(high)) };
    low.extend(high);
    low
}

pub fn bounds(points: impl Iterator<Item = Vec3>) -> (Vec3, Vec3) {
    points.fold((Vec3::MAX, Vec3::MIN), |(min, max), point| (min.min(point), max.max(point)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_face_is_in_one_small_chunk_of_its_own_look() {
        for count in [1, 33, 64, 65, 5000] {
            let candidate = |face: u32| Candidate {
                kind: FaceKind { array: face % 2 * (face % 3), styles: 1, is_sky: false, liquid: None },
                face,
                corners: 4,
                leafs: 1,
                centre: if face == 7 {
                    Vec3::NAN
                } else {
                    Vec3::new((face * 37 % 900) as f32, face as f32, 0.0)
                },
            };
            let mut faces: Vec<_> = (0..count).map(candidate).collect();
            let chunks = split(&mut faces);
            assert!(chunks.iter().all(|chunk| (1..=MAX_FACES).contains(&chunk.len())));
            assert!(chunks.iter().all(|chunk| chunk.iter().all(|face| face.kind == chunk[0].kind)));
            let mut seen: Vec<_> = chunks.concat().iter().map(|face| face.face).collect();
            seen.sort_unstable();
            assert!(seen.into_iter().eq(0..count));
        }
    }
}
