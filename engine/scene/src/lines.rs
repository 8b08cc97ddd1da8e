//! Lines in space, for tools.

use bytemuck::{Pod, Zeroable};
use glam::{BVec3, Vec3};

/// The length of an arrow's barbs.
const BARB: f32 = 8.0;

/// How a line is drawn. Colours are red, green, blue and opacity, not premultiplied.
#[derive(Debug, Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Stroke {
    /// In pixels of a screen that is 720 high.
    pub width: f32,
    pub color: [u8; 4],
    /// For the parts that lie behind something.
    pub hidden_color: [u8; 4],
}

/// A line, as the GPU takes it. It takes no light or fog.
#[derive(Debug, Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Line {
    pub from: Vec3,
    pub to: Vec3,
    pub stroke: Stroke,
}

impl Stroke {
    /// One line.
    pub fn line(self, from: Vec3, to: Vec3) -> Line {
        Line { from, to, stroke: self }
    }

    /// The twelve edges of a box.
    pub fn edges(self, mins: Vec3, maxs: Vec3) -> impl Iterator<Item = Line> {
        let corner =
            move |bits: u8| Vec3::select(BVec3::from([1, 2, 4].map(|axis| bits & axis != 0)), maxs, mins);
        let from_corner = move |bits: u8| {
            let axes = [1, 2, 4].into_iter().filter(move |axis| bits & axis == 0);
            axes.map(move |axis| self.line(corner(bits), corner(bits | axis)))
        };
        (0..8).flat_map(from_corner)
    }

    /// A line with barbs half way along that show its direction.
    pub fn arrow(self, from: Vec3, to: Vec3) -> impl Iterator<Item = Line> {
        let (tip, way) = (from.midpoint(to), (to - from).normalize_or(Vec3::X));
        let (side, up) = way.any_orthonormal_pair();
        let length = BARB.min(from.distance(to) / 2.0);
        let barbs = [side, -side, up, -up].map(|out| self.line(tip, tip + (out / 2.0 - way) * length));
        barbs.into_iter().chain([self.line(from, to)])
    }
}
