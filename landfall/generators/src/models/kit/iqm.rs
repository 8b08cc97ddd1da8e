//! Writes a model as an IQM file of version 2, whose joints swing between frames where an MDL's vertices would slide.

use glam::{IVec2, Vec2};

use super::mdl::{POSE_SECONDS, floats, integers};
use super::mesh::Mesh;
use super::{Joint, Model};

const HEADER_BYTES: usize = 124;
const CHANNELS: usize = 10;
const UBYTE: i32 = 1;
const FLOAT: i32 = 7;

/// All that follows the header.
struct Body(Vec<u8>);

impl Body {
    /// Returns where it starts in the file.
    fn add(&mut self, write: impl FnOnce(&mut Vec<u8>)) -> i32 {
        let start = self.0.len();
        write(&mut self.0);
        self.0.resize(self.0.len().next_multiple_of(4), 0);
        (HEADER_BYTES + start) as i32
    }

    /// Returns the table of the arrays: each one's kind, flags, format, size and start.
    fn add_vertices(&mut self, Mesh { vertices, .. }: &Mesh, skin_size: Vec2) -> [[i32; 5]; 5] {
        let uv = |texel: IVec2| ((texel.as_vec2() + 0.5) / skin_size).to_array();
        let each = || vertices.iter();
        [
            [0, 0, FLOAT, 3, self.add(|out| floats(out, each().flat_map(|vertex| vertex.point.to_array())))],
            [1, 0, FLOAT, 2, self.add(|out| floats(out, each().flat_map(|vertex| uv(vertex.tex_coord))))],
            [2, 0, FLOAT, 3, self.add(|out| floats(out, each().flat_map(|vertex| vertex.normal.to_array())))],
            [
                4,
                0,
                UBYTE,
                4,
                self.add(|out| out.extend(each().flat_map(|vertex| [vertex.joint.0 as u8, 0, 0, 0]))),
            ],
            [5, 0, UBYTE, 4, self.add(|out| out.extend(each().flat_map(|_| [u8::MAX, 0, 0, 0])))],
        ]
    }
}

impl Model {
    /// The bytes of the `.iqm` file, and of the `.lmp` skin that it calls `material`.
    pub fn to_iqm(&self, material: &str) -> (Vec<u8>, Vec<u8>) {
        let ((mesh, skin), mut body) = (Mesh::of(self), Body(Vec::new()));
        let (vertex_count, triangle_count) = (mesh.vertices.len() as i32, mesh.triangles.len() as i32);
        let joint_names = self.rig.in_parents().enumerate().map(|(joint, _)| format!("joint{joint}"));
        let names: Vec<String> = [String::new(), material.into()].into_iter().chain(joint_names).collect();
        let name = |number: usize| names[..number].iter().map(|name| name.len() as i32 + 1).sum::<i32>();
        let text = body.add(|out| out.extend(names.iter().flat_map(|name| name.bytes().chain([0]))));
        let meshes = body.add(|out| integers(out, [name(1), name(1), 0, vertex_count, 0, triangle_count]));
        let arrays = body.add_vertices(&mesh, Vec2::new(skin.width as f32, skin.height as f32));
        let array_table = body.add(|out| integers(out, arrays.into_iter().flatten()));
        let triangles = body.add(|out| integers(out, mesh.triangles.iter().flatten().copied()));

        let number = |parent: Option<Joint>| parent.map_or(-1, |parent| parent.0 as i32);
        let joints = body.add(|out| {
            for (joint, (parent, rest)) in self.rig.in_parents().enumerate() {
                integers(out, [name(2 + joint), number(parent)]);
                floats(out, rest);
            }
        });
        let poses = self.frames.iter().flat_map(|frame| &frame.poses);
        let frames: Vec<Vec<f32>> =
            poses.map(|pose| pose.in_parents().flat_map(|(_, own)| own).collect()).collect();
        let range = |channel: usize| {
            let values = frames.iter().map(|frame| frame[channel]);
            let (least, most) = (values.clone().fold(f32::MAX, f32::min), values.fold(f32::MIN, f32::max));
            (least, (most - least) / f32::from(u16::MAX))
        };
        let ranges: Vec<(f32, f32)> = (0..frames[0].len()).map(range).collect();
        let poses = body.add(|out| {
            for ((parent, _), ranges) in self.rig.in_parents().zip(ranges.chunks(CHANNELS)) {
                integers(out, [number(parent), (1 << CHANNELS) - 1]);
                floats(out, ranges.iter().map(|range| range.0).chain(ranges.iter().map(|range| range.1)));
            }
        });
        let clips = body.add(|out| {
            integers(out, [0, 0, frames.len() as i32]);
            floats(out, [POSE_SECONDS.recip()]);
            integers(out, [0]);
        });
        let values = frames.iter().flat_map(|frame| frame.iter().zip(&ranges));
        let steps = values.map(|(value, (least, step))| ((value - least) / step).round() as u16);
        let frame_data = body.add(|out| out.extend(steps.flat_map(u16::to_le_bytes)));

        let (mut iqm, joint_count) = (b"INTERQUAKEMODEL\0".to_vec(), (ranges.len() / CHANNELS) as i32);
        integers(&mut iqm, [2, (HEADER_BYTES + body.0.len()) as i32, 0, name(names.len()), text, 1, meshes]);
        integers(&mut iqm, [arrays.len() as i32, vertex_count, array_table, triangle_count, triangles, 0]);
        integers(&mut iqm, [joint_count, joints, joint_count, poses, 1, clips]);
        integers(&mut iqm, [frames.len() as i32, ranges.len() as i32, frame_data]);
        iqm.resize(HEADER_BYTES, 0);
        let mut lmp = Vec::new();
        integers(&mut lmp, [skin.width as i32, skin.height as i32]);
        ([iqm, body.0].concat(), [lmp, skin.pixels].concat())
    }
}
