//! Skeletal models of cubes, written as IQM or MD5, and the arithmetic to say where their points belong.

use std::fmt::Write;

use crate::bytes::Put;

/// A joint's place in its parent: scaled, turned about a unit axis, then moved.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct JointPlace {
    pub offset: [f32; 3],
    pub axis: [f32; 3],
    pub degrees: f32,
    pub scale: f32,
}

impl JointPlace {
    pub fn at(offset: [f32; 3]) -> Self {
        Self { offset, axis: [0.0, 0.0, 1.0], degrees: 0.0, scale: 1.0 }
    }

    pub fn turned(self, axis: [f32; 3], degrees: f32) -> Self {
        Self { axis, degrees, ..self }
    }

    /// By Rodrigues' formula, so as to share nothing with the engine's quaternions.
    fn turn(&self, point: [f64; 3], way: f64) -> [f64; 3] {
        let (axis, (sin, cos)) =
            (self.axis.map(f64::from), (f64::from(self.degrees) * way).to_radians().sin_cos());
        let along: f64 = (0..3).map(|at| axis[at] * point[at]).sum();
        std::array::from_fn(|at| {
            let (next, last) = ((at + 1) % 3, (at + 2) % 3);
            point[at] * cos
                + (axis[next] * point[last] - axis[last] * point[next]) * sin
                + axis[at] * along * (1.0 - cos)
        })
    }

    fn outward(&self, point: [f64; 3]) -> [f64; 3] {
        let turned = self.turn(point, 1.0);
        std::array::from_fn(|at| turned[at] * f64::from(self.scale) + f64::from(self.offset[at]))
    }

    fn inward(&self, point: [f64; 3]) -> [f64; 3] {
        self.turn(
            std::array::from_fn(|at| (point[at] - f64::from(self.offset[at])) / f64::from(self.scale)),
            -1.0,
        )
    }

    /// With w not positive.
    fn quaternion(&self) -> [f32; 4] {
        let (sin, cos) = (self.degrees / 2.0).to_radians().sin_cos();
        [self.axis[0] * sin, self.axis[1] * sin, self.axis[2] * sin, cos].map(|part| -part * cos.signum())
    }

    fn channels(&self, version: u32) -> Vec<f32> {
        [&self.offset, &self.quaternion()[..2 + version as usize], &[self.scale; 3]].concat()
    }
}

/// The corners of a cube are numbered by their x, y and z as bits. These are its triangles, clockwise.
pub(crate) const CUBE: [[u32; 3]; 12] = [
    [0, 2, 4],
    [4, 2, 6],
    [1, 5, 3],
    [3, 5, 7],
    [0, 4, 1],
    [1, 4, 5],
    [2, 3, 6],
    [6, 3, 7],
    [0, 1, 2],
    [2, 1, 3],
    [4, 6, 5],
    [5, 6, 7],
];

/// The way from a cube's centre to its corner `number`.
pub(crate) fn corner(number: u32) -> [f32; 3] {
    [1, 2, 4].map(|bit| if number & bit == 0 { -1.0 } else { 1.0 })
}

/// A cube's texture spans its y and z.
pub(crate) fn corner_uv(number: u32) -> [f32; 2] {
    [2, 4].map(|bit| f32::from(number & bit == 0))
}

#[derive(Debug, Clone)]
struct Cube {
    material: String,
    centre: [f32; 3],
    half: f32,
    weights: Vec<(usize, f32)>,
    color: Option<[u8; 4]>,
}

impl Cube {
    fn corner(&self, number: u32) -> [f32; 3] {
        std::array::from_fn(|at| self.centre[at] + corner(number)[at] * self.half)
    }
}

/// A model in which each cube is a mesh, named `cube0`, `cube1` and so on.
#[derive(Debug, Clone, Default)]
pub struct Skeletal {
    joints: Vec<(Option<usize>, JointPlace)>,
    cubes: Vec<Cube>,
    frames: Vec<Vec<JointPlace>>,
    /// The first frame, their number, the rate, and whether it loops.
    clips: Vec<(usize, usize, f32, bool)>,
}

impl Skeletal {
    pub fn new() -> Self {
        Self::default()
    }

    /// One joint at the origin, which carries a cube.
    pub fn one_cube(material: &str, half: f32) -> Self {
        Self::new().joint(None, JointPlace::at([0.0; 3])).cube(material, [0.0; 3], half, &[(0, 1.0)])
    }

    pub fn joint(mut self, parent: Option<usize>, rest: JointPlace) -> Self {
        self.joints.push((parent, rest));
        self
    }

    /// Adds a cube, whose corners all follow up to four joints by the same weights.
    pub fn cube(mut self, material: &str, centre: [f32; 3], half: f32, weights: &[(usize, f32)]) -> Self {
        self.cubes.push(Cube {
            material: material.into(),
            centre,
            half,
            weights: weights.into(),
            color: None,
        });
        self
    }

    /// Gives the last cube's vertices a colour.
    pub fn color(mut self, color: [u8; 4]) -> Self {
        self.cubes.last_mut().expect("add a cube first").color = Some(color);
        self
    }

    /// Adds an animation, each of whose frames has a place for every joint.
    pub fn clip(mut self, rate: f32, loops: bool, frames: &[Vec<JointPlace>]) -> Self {
        self.clips.push((self.frames.len(), frames.len(), rate, loops));
        self.frames.extend_from_slice(frames);
        self
    }

    pub fn rest(&self) -> Vec<JointPlace> {
        self.joints.iter().map(|&(_, rest)| rest).collect()
    }

    /// `joint`, its parent, and so on.
    fn lineage(&self, joint: usize) -> Vec<usize> {
        std::iter::successors(Some(joint), |&joint| self.joints[joint].0).collect()
    }

    fn in_joint(&self, joint: usize, point: [f32; 3]) -> [f64; 3] {
        self.lineage(joint)
            .iter()
            .rev()
            .fold(point.map(f64::from), |point, &joint| self.joints[joint].1.inward(point))
    }

    fn in_model(&self, joint: usize, point: [f64; 3], pose: &[JointPlace]) -> [f64; 3] {
        self.lineage(joint).iter().fold(point, |point, &joint| pose[joint].outward(point))
    }

    /// Where `pose` puts the eight corners of each cube.
    pub fn corners(&self, pose: &[JointPlace]) -> Vec<[f32; 3]> {
        let place = |cube: &Cube, number: u32| {
            cube.weights.iter().fold([0.0; 3], |sum: [f32; 3], &(joint, weight)| {
                let moved = self.in_model(joint, self.in_joint(joint, cube.corner(number)), pose);
                std::array::from_fn(|at| sum[at] + moved[at] as f32 * weight)
            })
        };
        self.cubes.iter().flat_map(|cube| (0..8).map(move |number| place(cube, number))).collect()
    }

    /// The `.iqm` file, of version 1 or 2. With no cubes it is a file of animation alone.
    pub fn iqm(&self, version: u32) -> Vec<u8> {
        const HEADER: usize = 124;
        let (mut text, mut body) = (vec![0], Vec::new());
        let mut name = |name: &str| {
            text.extend(name.bytes().chain([0]));
            text.len() - name.len() - 1
        };
        let mut section = |write: &mut dyn FnMut(&mut Vec<u8>)| {
            let start = body.len();
            write(&mut body);
            body.resize(body.len().next_multiple_of(4), 0);
            if body.len() == start { 0 } else { HEADER + start }
        };
        let meshes = section(&mut |out| {
            for (at, cube) in self.cubes.iter().enumerate() {
                for number in [name(&format!("cube{at}")), name(&cube.material), at * 8, 8, at * 12, 12] {
                    out.i32(number);
                }
            }
        });
        let mut arrays = Vec::new();
        let mut array =
            |kind: usize, format: usize, size: usize, write: &dyn Fn(&mut Vec<u8>, &Cube, u32)| {
                let mut all = |out: &mut Vec<u8>| {
                    self.cubes.iter().for_each(|cube| (0..8).for_each(|at| write(out, cube, at)))
                };
                arrays.extend((!self.cubes.is_empty()).then(|| [kind, 0, format, size, section(&mut all)]));
            };
        let four = |cube: &Cube| [0, 1, 2, 3].map(|at| cube.weights.get(at).copied().unwrap_or_default());
        array(0, 7, 3, &|out, cube, at| out.vector(cube.corner(at)));
        array(1, 7, 2, &|out, _, at| corner_uv(at).into_iter().for_each(|part| out.f32(part)));
        array(2, 7, 3, &|out, _, at| out.vector(corner(at).map(|part| part / 3.0_f32.sqrt())));
        if self.joints.len() > 256 {
            array(4, 3, 4, &|out, cube, _| four(cube).into_iter().for_each(|(joint, _)| out.u16(joint)));
        } else {
            array(4, 1, 4, &|out, cube, _| out.put(&four(cube).map(|(joint, _)| joint as u8)));
        }
        array(5, 1, 4, &|out, cube, _| {
            out.put(&four(cube).map(|(_, weight)| (weight * 255.0).round() as u8))
        });
        if self.cubes.iter().any(|cube| cube.color.is_some()) {
            array(6, 1, 4, &|out, cube, _| out.put(&cube.color.unwrap_or([255; 4])));
        }
        let array_table =
            section(&mut |out| arrays.as_flattened().iter().for_each(|&number| out.i32(number)));
        let triangles = section(&mut |out| {
            (0..self.cubes.len() as u32)
                .for_each(|at| CUBE.as_flattened().iter().for_each(|own| out.i32(at * 8 + own)));
        });
        let parent = |joint: usize| self.joints[joint].0.map_or(-1, |parent| parent as i32);
        let joint_count = if self.cubes.is_empty() { 0 } else { self.joints.len() };
        let joints = section(&mut |out| {
            for joint in 0..joint_count {
                out.i32(name(&format!("joint{joint}")));
                out.i32(parent(joint));
                self.joints[joint].1.channels(version).into_iter().for_each(|value| out.f32(value));
            }
        });
        let pose_count = if self.frames.is_empty() { 0 } else { self.joints.len() };
        let ranges: Vec<Vec<(f32, f32)>> =
            (0..pose_count).map(|joint| self.channel_ranges(joint, version)).collect();
        let poses = section(&mut |out| {
            for (joint, ranges) in ranges.iter().enumerate() {
                out.i32(parent(joint));
                out.i32(
                    (0..)
                        .zip(ranges)
                        .map(|(channel, &(_, step))| i32::from(step > 0.0) << channel)
                        .sum::<i32>(),
                );
                ranges.iter().for_each(|&(least, _)| out.f32(least));
                ranges.iter().for_each(|&(_, step)| out.f32(step));
            }
        });
        let clips = section(&mut |out| {
            for (at, &(first, count, rate, loops)) in self.clips.iter().enumerate() {
                [name(&format!("clip{at}")), first, count].into_iter().for_each(|number| out.i32(number));
                out.f32(rate);
                out.i32(i32::from(loops));
            }
        });
        let frames = section(&mut |out| {
            for (place, ranges) in self.frames.iter().flat_map(|frame| frame.iter().zip(&ranges)) {
                for (value, (least, step)) in
                    place.channels(version).into_iter().zip(ranges).filter(|(_, range)| range.1 > 0.0)
                {
                    out.u16(((value - least) / step).round() as u32);
                }
            }
        });
        let text_start = section(&mut |out| out.put(&text));
        let channels = ranges.iter().flatten().filter(|range| range.1 > 0.0).count();
        let cubes = self.cubes.len();
        let header: [&[usize]; 8] = [
            &[version as usize, HEADER + body.len(), 0, text.len(), text_start, cubes, meshes],
            &[arrays.len(), cubes * 8, array_table],
            &[cubes * 12, triangles, 0],
            &[joint_count, joints],
            &[pose_count, poses],
            &[self.clips.len(), clips],
            &[self.frames.len(), channels, frames, 0],
            &[0; 4],
        ];
        let mut out = b"INTERQUAKEMODEL\0".to_vec();
        header.concat().into_iter().for_each(|number| out.i32(number));
        [out, body].concat()
    }

    /// The least value of each of a joint's channels, and the step that spreads them over 16 bits.
    fn channel_ranges(&self, joint: usize, version: u32) -> Vec<(f32, f32)> {
        let range = |channel: usize| {
            let values = self.frames.iter().map(|frame| frame[joint].channels(version)[channel]);
            let (least, most) =
                values.fold((f32::MAX, f32::MIN), |(least, most), value| (least.min(value), most.max(value)));
            (least, (most - least) / 65535.0)
        };
        (0..8 + version as usize).map(range).collect()
    }

    /// The `.md5mesh` file. At rest, the joints must be unscaled and turned only about z.
    pub fn md5_mesh(&self) -> String {
        let (joints, meshes) = (self.joints.len(), self.cubes.len());
        let mut out = format!(
            "MD5Version 10\ncommandline \"\"\n\nnumJoints {joints}\nnumMeshes {meshes}\n\njoints {{\n"
        );
        for (joint, (parent, _)) in self.joints.iter().enumerate() {
            let offset = self.in_model(joint, [0.0; 3], &self.rest()).map(|part| part as f32);
            let degrees = self.lineage(joint).iter().map(|&joint| self.joints[joint].1.degrees).sum();
            let place = md5_place(&JointPlace::at(offset).turned([0.0, 0.0, 1.0], degrees));
            writeln!(
                out,
                "\t\"joint{joint}\" {} {place} // a joint",
                parent.map_or(-1, |parent| parent as i32)
            )
            .unwrap();
        }
        out += "}\n";
        for cube in &self.cubes {
            let count = cube.weights.len();
            writeln!(out, "\nmesh {{\n\tshader \"{}\"\n\tnumverts 8", cube.material).unwrap();
            for (at, [u, v]) in (0..8).map(corner_uv).enumerate() {
                writeln!(out, "\tvert {at} ( {u} {v} ) {} {count}", at * count).unwrap();
            }
            out += "\tnumtris 12\n";
            for (at, [a, b, c]) in CUBE.iter().enumerate() {
                writeln!(out, "\ttri {at} {a} {b} {c}").unwrap();
            }
            writeln!(out, "\tnumweights {}", 8 * count).unwrap();
            for at in 0..8 * count {
                let (joint, weight) = cube.weights[at % count];
                let [x, y, z] = self.in_joint(joint, cube.corner((at / count) as u32));
                writeln!(out, "\tweight {at} {joint} {weight} ( {x:.6} {y:.6} {z:.6} )").unwrap();
            }
            out += "}\n";
        }
        out
    }

    /// The `.md5anim` file of all frames. A joint's x offset is left to the base frame, and its scale is lost.
    pub fn md5_animation(&self) -> String {
        let (joints, frames) = (self.joints.len(), self.frames.len());
        let mut out = format!("MD5Version 10\nnumFrames {frames}\nnumJoints {joints}\nframeRate 10\n");
        writeln!(out, "numAnimatedComponents {}\nhierarchy {{", joints * 5).unwrap();
        for (joint, (parent, _)) in self.joints.iter().enumerate() {
            writeln!(
                out,
                "\t\"joint{joint}\" {} 62 {}",
                parent.map_or(-1, |parent| parent as i32),
                joint * 5
            )
            .unwrap();
        }
        writeln!(out, "}}\nbounds {{\n{}}}\nbaseframe {{", "\t( 0 0 0 ) ( 0 0 0 )\n".repeat(frames)).unwrap();
        self.joints.iter().for_each(|(_, rest)| writeln!(out, "\t{}", md5_place(rest)).unwrap());
        out += "}\n";
        for (at, frame) in self.frames.iter().enumerate() {
            let values = frame.iter().flat_map(|place| place.channels(1)[1..6].to_vec());
            writeln!(
                out,
                "frame {at} {{\n{}\n}}",
                values.map(|value| format!(" {value}")).collect::<String>()
            )
            .unwrap();
        }
        out
    }
}

fn md5_place(place: &JointPlace) -> String {
    let ([x, y, z], [i, j, k, _]) = (place.offset, place.quaternion());
    format!("( {x} {y} {z} ) ({i} {j} {k})")
}
