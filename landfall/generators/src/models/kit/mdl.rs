//! Writes a model as an MDL file.

use glam::Vec3;
use temblor_formats::{Mdl, VERTEX_NORMALS};

use super::mesh::Mesh;
use super::{Frame, Model};

pub const POSE_SECONDS: f32 = 0.1;

/// The 256 steps on each axis that positions are rounded to.
struct Grid {
    min: Vec3,
    step: Vec3,
}

impl Grid {
    /// Each pose claims the whole grid as its box.
    const BOX: [u8; 8] = [0, 0, 0, 0, 255, 255, 255, 0];

    fn write_frame(&self, out: &mut Vec<u8>, mesh: &Mesh, Frame { name, poses }: &Frame) {
        let is_group = poses.len() > 1;
        integers(out, [is_group.into()]);
        if is_group {
            integers(out, [poses.len() as i32]);
            out.extend(Self::BOX);
            floats(out, (1..=poses.len()).map(|end| end as f32 * POSE_SECONDS));
        }
        for pose in poses {
            out.extend(Self::BOX);
            out.extend(name.bytes().chain(std::iter::repeat(0)).take(16));
            for (vertex, point) in mesh.vertices.iter().zip(mesh.points(pose)) {
                out.extend(((point - self.min) / self.step).round().to_array().map(|steps| steps as u8));
                out.push(nearest_normal(pose.orientation(vertex.joint) * vertex.normal));
            }
        }
    }
}

fn nearest_normal(normal: Vec3) -> u8 {
    let fits = (0..).zip(VERTEX_NORMALS.map(|known| normal.dot(known.into())));
    fits.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index)
}

pub fn integers(out: &mut Vec<u8>, values: impl IntoIterator<Item = i32>) {
    out.extend(values.into_iter().flat_map(i32::to_le_bytes));
}

pub fn floats(out: &mut Vec<u8>, values: impl IntoIterator<Item = f32>) {
    out.extend(values.into_iter().flat_map(f32::to_le_bytes));
}

impl Model {
    /// The bytes of the `.mdl` file.
    pub fn to_mdl(&self) -> Vec<u8> {
        let (mesh, skin) = Mesh::of(self);
        let points = self.frames.iter().flat_map(|frame| &frame.poses).flat_map(|pose| mesh.points(pose));
        let (min, max) = points.fold((Vec3::MAX, Vec3::MIN), |(min, max), at| (min.min(at), max.max(at)));
        let grid = Grid { min, step: (max - min) / 255.0 };

        let mut out = Mdl::MAGIC.to_vec();
        integers(&mut out, [6]);
        floats(&mut out, [grid.step, min].iter().flat_map(Vec3::to_array));
        let (radius, eye) = (min.abs().max(max.abs()).length(), [0.0; 3]);
        floats(&mut out, [radius].into_iter().chain(eye));
        integers(&mut out, [1, skin.width as i32, skin.height as i32]);
        integers(
            &mut out,
            [mesh.vertices.len(), mesh.triangles.len(), self.frames.len()].map(|count| count as i32),
        );
        let (random_sync, average_size, skin_is_group) = (0, 1.0, 0);
        integers(&mut out, [random_sync, self.flags.bits() as i32]);
        floats(&mut out, [average_size]);
        integers(&mut out, [skin_is_group]);
        out.extend(&skin.pixels);
        let (on_seam, faces_front) = (0, 1);
        integers(
            &mut out,
            mesh.vertices.iter().flat_map(|vertex| [on_seam, vertex.tex_coord.x, vertex.tex_coord.y]),
        );
        integers(&mut out, mesh.triangles.iter().flat_map(|&[a, b, c]| [faces_front, a, b, c]));
        self.frames.iter().for_each(|frame| grid.write_frame(&mut out, &mesh, frame));
        out
    }
}
