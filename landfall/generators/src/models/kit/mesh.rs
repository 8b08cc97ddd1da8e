//! A model as vertices and triangles. Faces share no vertices, so that each is flat and has its own texels.

use glam::{IVec2, Vec3};
use temblor_formats::Picture;

use super::shape::MIRROR;
use super::skin::{Patch, unwrap};
use super::{Joint, Model, Pose};

pub struct Vertex {
    pub joint: Joint,
    pub point: Vec3,
    pub normal: Vec3,
    pub tex_coord: IVec2,
}

#[derive(Default)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[i32; 3]>,
}

impl Mesh {
    /// The model's triangles, clockwise, and its skin.
    pub fn of(model: &Model) -> (Self, Picture) {
        let (skin, patches) = unwrap(model);
        let mut mesh = Self::default();
        for patch in &patches {
            mesh.add(patch, patch.part.joint, Vec3::ONE);
            if patch.mirrored {
                mesh.add(patch, model.rig.twin(patch.part.joint), MIRROR);
            }
        }
        (mesh, skin)
    }

    /// Adds a face, scaled by `side`, which may mirror it.
    fn add(&mut self, patch: &Patch<'_>, joint: Joint, side: Vec3) {
        let (first, normal) = (self.vertices.len() as i32, patch.face.normal() * side);
        let corners = patch.face.0.iter().zip(patch.tex_coords());
        self.vertices.extend(corners.map(|(&point, tex_coord)| Vertex {
            joint,
            point: point * side,
            normal,
            tex_coord,
        }));
        for last in first + 2..self.vertices.len() as i32 {
            self.triangles.push(if side == MIRROR {
                [first, last - 1, last]
            } else {
                [first, last, last - 1]
            });
        }
    }

    pub fn points(&self, pose: &Pose) -> impl Iterator<Item = Vec3> {
        self.vertices.iter().map(|vertex| pose.transform(vertex.joint).transform_point3(vertex.point))
    }
}
