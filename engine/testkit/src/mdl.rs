//! Alias models in the shape of a box.

use crate::bytes::Put;
use crate::{Image, palette};

type Pose = ([i32; 3], [i32; 3]);

/// Each side's axis, whether it is the upper one, and the index of its normal in Quake's table.
const SIDES: [(usize, bool, u8); 6] =
    [(0, true, 52), (0, false, 143), (1, true, 32), (1, false, 104), (2, true, 5), (2, false, 84)];
/// The side that takes the right half of the skin, by way of the seam.
const BACK: usize = 1;
/// Clockwise, as seen from outside an upper side.
const CORNERS: [[bool; 2]; 4] = [[false, false], [false, true], [true, true], [true, false]];

/// Builds an MDL file of 24 vertices and 12 triangles. Each pose is a box.
///
/// Every side shows the left half of the skin, except the back (-x), which lies on the seam and shows the
/// right half. With no skin given, it is white.
#[derive(Clone, Debug, Default)]
pub struct Mdl {
    frames: Vec<Entry<(String, Pose)>>,
    skins: Vec<Entry<Image>>,
    flags: i32,
}

#[derive(Clone, Debug)]
struct Entry<T> {
    /// Empty unless this is a group.
    durations: Vec<f32>,
    members: Vec<T>,
}

impl Mdl {
    /// A model with no frames yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// A model with one frame: a cube that reaches `half` from the origin.
    pub fn cube(half: i32) -> Self {
        Self::new().frame("cube", [-half; 3], [half; 3])
    }

    /// Adds a frame.
    pub fn frame(mut self, name: &str, mins: [i32; 3], maxs: [i32; 3]) -> Self {
        self.frames.push(Entry { durations: Vec::new(), members: vec![(name.to_owned(), (mins, maxs))] });
        self
    }

    /// Adds one frame that cycles through poses, given as seconds, mins and maxs.
    pub fn frame_group(mut self, name: &str, poses: &[(f32, [i32; 3], [i32; 3])]) -> Self {
        let named = poses
            .iter()
            .zip(1..)
            .map(|(&(time, mins, maxs), n)| (time, (format!("{name}{n}"), (mins, maxs))));
        let (durations, members) = named.unzip();
        self.frames.push(Entry { durations, members });
        self
    }

    /// Adds a skin. All skins have one size. For flat ones see [`Image::without_backdrop`].
    pub fn skin(mut self, image: Image) -> Self {
        self.skins.push(Entry { durations: Vec::new(), members: vec![image] });
        self
    }

    /// Adds one skin that cycles through pictures, each shown for so many seconds.
    pub fn skin_group(mut self, pictures: &[(f32, Image)]) -> Self {
        let (durations, members) = pictures.iter().cloned().unzip();
        self.skins.push(Entry { durations, members });
        self
    }

    /// Sets the flags: 1 rocket trail, 2 grenade, 4 gib, 8 rotate, and so on.
    pub fn flags(mut self, flags: i32) -> Self {
        self.flags = flags;
        self
    }

    /// The file.
    pub fn build(&self) -> Vec<u8> {
        let Some(Image { width, height, .. }) = self.skins.first().map(|skin| &skin.members[0]) else {
            return self.clone().skin(Image::flat(16, 16, palette::WHITE).without_backdrop()).build();
        };
        let grid = Grid::around(union(self.frames.iter().flat_map(|frame| &frame.members)));
        let mut out = b"IDPO".to_vec();
        out.i32(6);
        out.vector(grid.scale);
        out.vector(grid.origin);
        out.f32(grid.radius);
        out.vector([0.0; 3]); // Eye position.
        for count in [self.skins.len(), *width, *height, 24, 12, self.frames.len(), 0] {
            out.i32(count);
        }
        out.i32(self.flags);
        out.f32(1.0); // Mean triangle size.
        self.write_skins(&mut out, width * height);
        write_mesh(&mut out, *width, *height);
        self.write_frames(&mut out, &grid);
        out
    }

    fn write_skins(&self, out: &mut Vec<u8>, pixel_count: usize) {
        for skin in &self.skins {
            out.i32(!skin.durations.is_empty());
            if !skin.durations.is_empty() {
                out.i32(skin.members.len());
                out.end_times(skin.durations.iter().copied());
            }
            for image in &skin.members {
                assert_eq!(image.pixels.len(), pixel_count, "a model's skins have one size");
                out.put(&image.pixels);
            }
        }
    }

    fn write_frames(&self, out: &mut Vec<u8>, grid: &Grid) {
        for frame in &self.frames {
            out.i32(!frame.durations.is_empty());
            if !frame.durations.is_empty() {
                out.i32(frame.members.len());
                grid.write_bounds(out, union(&frame.members));
                out.end_times(frame.durations.iter().copied());
            }
            for (name, pose) in &frame.members {
                grid.write_bounds(out, *pose);
                out.name(name, 16);
                grid.write_pose(out, *pose);
            }
        }
    }
}

fn union<'a>(poses: impl IntoIterator<Item = &'a (String, Pose)>) -> Pose {
    let join =
        |a: Pose, b: Pose| ([0, 1, 2].map(|i| a.0[i].min(b.0[i])), [0, 1, 2].map(|i| a.1[i].max(b.1[i])));
    poses.into_iter().map(|(_, pose)| *pose).reduce(join).expect("a model needs a frame")
}

fn write_mesh(out: &mut Vec<u8>, width: usize, height: usize) {
    for side in 0..SIDES.len() {
        for [u, v] in CORNERS {
            out.i32(if side == BACK { 0x20 } else { 0 });
            out.i32(if u { width / 2 - 1 } else { 0 });
            out.i32(if v { 0 } else { height - 1 });
        }
    }
    for (side, (_, upper, _)) in SIDES.into_iter().enumerate() {
        for corners in if upper { [[0, 1, 2], [0, 2, 3]] } else { [[2, 1, 0], [3, 2, 0]] } {
            out.i32(side != BACK);
            corners.into_iter().for_each(|corner| out.i32(side * 4 + corner));
        }
    }
}

/// Packs positions into bytes. The scale is whole, so models up to 255 units across are exact.
struct Grid {
    origin: [f32; 3],
    scale: [f32; 3],
    radius: f32,
}

impl Grid {
    fn around((mins, maxs): Pose) -> Self {
        let reach = [0, 1, 2].map(|i| mins[i].abs().max(maxs[i].abs()) as f32);
        Self {
            origin: mins.map(|part| part as f32),
            scale: [0, 1, 2].map(|i| ((maxs[i] - mins[i]) as f32 / 255.0).ceil().max(1.0)),
            radius: reach[0].hypot(reach[1]).hypot(reach[2]),
        }
    }

    fn write_vertex(&self, out: &mut Vec<u8>, point: [i32; 3], normal: u8) {
        out.put(&[0, 1, 2].map(|i| ((point[i] as f32 - self.origin[i]) / self.scale[i]).round() as u8));
        out.push(normal);
    }

    fn write_bounds(&self, out: &mut Vec<u8>, (mins, maxs): Pose) {
        self.write_vertex(out, mins, 0);
        self.write_vertex(out, maxs, 0);
    }

    fn write_pose(&self, out: &mut Vec<u8>, (mins, maxs): Pose) {
        for (axis, upper, normal) in SIDES {
            for [u, v] in CORNERS {
                let mut high = [upper, u, v];
                high.rotate_right(axis);
                self.write_vertex(out, [0, 1, 2].map(|i| if high[i] { maxs[i] } else { mins[i] }), normal);
            }
        }
    }
}
