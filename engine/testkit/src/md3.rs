//! MD3 models of cubes.

use std::f32::consts::TAU;

use crate::bytes::Put;
use crate::skeletal::{CUBE, corner, corner_uv};

/// A model in which each surface is a cube that has a centre of its own in each frame.
#[derive(Debug, Clone, Default)]
pub struct Md3 {
    surfaces: Vec<Vec<u8>>,
    frames: usize,
}

impl Md3 {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn cube(mut self, name: &str, shader: &str, half: f32, centres: &[[f32; 3]]) -> Self {
        const HEADER: usize = 108;
        self.frames = centres.len();
        let (triangles, uvs, points) = (HEADER + 68, HEADER + 68 + 144, HEADER + 68 + 144 + 64);
        let mut out = b"IDP3".to_vec();
        out.name(name, 64);
        for number in [0, self.frames, 1, 8, 12, triangles, HEADER, uvs, points, points + 64 * self.frames] {
            out.i32(number);
        }
        out.name(shader, 68);
        CUBE.as_flattened().iter().for_each(|&corner| out.i32(corner));
        (0..8).flat_map(corner_uv).for_each(|part| out.f32(part));
        for (centre, way) in centres.iter().flat_map(|centre| (0..8).map(move |at| (centre, corner(at)))) {
            (0..3).for_each(|at| out.i16(((centre[at] + way[at] * half) * 64.0) as i32));
            let angles = [(way[2] / 3.0_f32.sqrt()).acos(), way[1].atan2(way[0]).rem_euclid(TAU)];
            out.put(&angles.map(|angle| (angle * 255.0 / TAU).round() as u8));
        }
        self.surfaces.push(out);
        self
    }

    pub fn build(&self) -> Vec<u8> {
        const HEADER: usize = 108;
        let (first, surfaces) = (HEADER + 56 * self.frames, self.surfaces.concat());
        let mut out = b"IDP3".to_vec();
        out.i32(15);
        out.name("", 64);
        for number in
            [0, self.frames, 0, self.surfaces.len(), 0, HEADER, first, first, first + surfaces.len()]
        {
            out.i32(number);
        }
        out.resize(first, 0);
        [out, surfaces].concat()
    }
}
