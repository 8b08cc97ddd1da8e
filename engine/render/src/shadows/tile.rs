//! The squares that shadow maps are made of: the six sides of a light's cube, and the cells of the sun's two grids.
//!
//! Depth is reversed, as the scene's is. `shaders/lighting/shadows.wgsl` reads what is laid out here.

use glam::{IVec2, Mat4, UVec2, Vec2, Vec3, Vec4};
use temblor_gfx::Frustum;

use crate::lighting::FARTHEST;

/// The side of a layer of the atlas. A cube is a row of six tiles.
pub const PAGE: u32 = 6 * LARGE;
pub const LARGE: u32 = 256;
/// How many texels a cube's sides overlap by, so that filtering stays inside each.
const MARGIN: f32 = 2.0;
const NEAR: f32 = 2.0;
/// The side of the sun's tiles in units, in its fine and its coarse grid.
pub const SUN_CELLS: [f32; 2] = [256.0, 1024.0];

/// Where a tile, or the first of a cube's, is in the atlas.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    pub page: u32,
    pub corner: [u32; 2],
    pub side: u32,
}

/// A light's place in the atlas.
#[derive(Debug, Clone, Copy)]
pub struct Cube(pub Square);

/// What a tile shows.
#[derive(Debug, Clone, Copy)]
pub struct Volume {
    pub to_clip: Mat4,
    sides: [Vec4; 4],
    /// A sphere that it lies within.
    centre: Vec3,
    pub reach: f32,
}

impl Volume {
    fn new(rows: [Vec4; 4], centre: Vec3, reach: f32) -> Self {
        let [x, y, _, w] = rows;
        let to_clip = Mat4::from_cols(rows[0], rows[1], rows[2], rows[3]).transpose();
        Self { to_clip, sides: [w + x, w - x, w + y, w - y], centre, reach }
    }

    pub fn touches(&self, min: Vec3, max: Vec3) -> bool {
        let is_inside = |side: &Vec4| {
            side.dot(Vec3::select(side.truncate().cmpge(Vec3::ZERO), max, min).extend(1.0)) >= 0.0
        };
        self.centre.max(min).min(max).distance_squared(self.centre) <= self.reach * self.reach
            && self.sides.iter().all(is_inside)
    }
}

impl Cube {
    /// Its corner in texture coordinates, with its page added to the second, and the side of its tiles.
    pub fn place(self) -> Vec3 {
        let Square { page, corner, side } = self.0;
        UVec2::from(corner).extend(side).as_vec3() / PAGE as f32 + Vec3::Y * page as f32
    }

    /// Those of its sides that light some of the box from `min` to `max` which is in view.
    pub fn tiles(
        self,
        origin: Vec3,
        reach: f32,
        (min, max): (Vec3, Vec3),
        view: &Frustum,
    ) -> impl Iterator<Item = (Square, Volume)> {
        (0..6).filter_map(move |number: usize| {
            let (axis, sign) = (number / 2, if number.is_multiple_of(2) { 1.0 } else { -1.0 });
            let [forward, across, down] = [0, 1, 2].map(|turn| Vec3::AXES[(axis + turn) % 3]);
            let (forward, square) = (forward * sign, self.0);
            let depth = (Vec3::select(forward.cmpgt(Vec3::ZERO), max, min) - origin).dot(forward) + NEAR;
            // A point is looked up a little off its face, and so maybe in the next side.
            let rim = [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)]
                .map(|(x, y)| origin + (forward + (across * x + down * y) * 1.1) * depth);
            let is_outside =
                |plane: &Vec4| rim.iter().chain([&origin]).all(|point| plane.dot(point.extend(1.0)) < -8.0);
            if view.planes.iter().any(is_outside) {
                return None;
            }
            let scale = 1.0 - 2.0 * MARGIN / square.side as f32;
            let along = |way: Vec3| way.extend(-way.dot(origin));
            let rows = [along(across * scale), along(-down * scale), Vec4::W * NEAR, along(forward)];
            let corner = [square.corner[0] + number as u32 * square.side, square.corner[1]];
            Some((Square { corner, ..square }, Volume::new(rows, origin, reach)))
        })
    }
}

/// The sun's view of the map. Its grids are fixed to the map and wrap round their pages, so that a step of the eye
/// draws only the tiles that it uncovers.
#[derive(Debug, Clone, Copy)]
pub struct SunView {
    pub across: Vec3,
    pub down: Vec3,
    toward: Vec3,
    /// From a point to its depth.
    pub depth: Vec4,
}

impl SunView {
    pub fn new(toward: Vec3, (min, max): (Vec3, Vec3)) -> Self {
        let across = toward.cross(Vec3::Z).try_normalize().unwrap_or(Vec3::X);
        let half = (max - min).dot(toward.abs()) / 2.0 + 256.0;
        let depth = toward.extend(half - toward.dot(min.midpoint(max))) / (2.0 * half);
        Self { across, down: toward.cross(across), toward, depth }
    }

    /// The tiles round the eye in one grid, as far as they are in view.
    pub fn tiles(
        self,
        grid: usize,
        page: u32,
        eye: Vec3,
        view: &Frustum,
    ) -> impl Iterator<Item = (Square, Volume)> {
        let (size, own) = (SUN_CELLS[grid], Vec2::new(eye.dot(self.across), eye.dot(self.down)));
        let first = (own / size).round().as_ivec2().saturating_sub(IVec2::splat(3));
        (0..36).filter_map(move |index| {
            let cell = first.saturating_add(IVec2::new(index % 6, index / 6));
            let middle = (cell.as_vec2() + 0.5) * size;
            let beside_eye = eye + self.across * (middle.x - own.x) + self.down * (middle.y - own.y);
            let ends = [FARTHEST, -FARTHEST].map(|along| (beside_eye + self.toward * along).extend(1.0));
            if view.planes.iter().any(|plane| ends.iter().all(|&end| plane.dot(end) < -0.75 * size)) {
                return None;
            }
            let [x, y] =
                [self.across.extend(-middle.x), -self.down.extend(-middle.y)].map(|row| row * 2.0 / size);
            let corner = (cell.rem_euclid(IVec2::splat(6)).as_uvec2() * LARGE).to_array();
            Some((
                Square { page, corner, side: LARGE },
                Volume::new([x, y, self.depth, Vec4::W], Vec3::ZERO, f32::INFINITY),
            ))
        })
    }
}
