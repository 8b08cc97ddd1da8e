//! Triangles, and what their vertices carry.

use std::collections::HashMap;
use std::ops::Range;

use glam::{Affine3A, Vec2, Vec3};

use crate::{Bounds, Error};

/// Where every vertex is in one of a mesh's forms.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Shape {
    /// One for each vertex.
    pub positions: Vec<Vec3>,
    /// One for each vertex, of length 1; or none, for flat faces.
    pub normals: Vec<Vec3>,
}

/// The joints that move a vertex, the strongest first.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Influence {
    joints: [u16; 4],
    weights: [f32; 4],
}

impl Influence {
    /// Follows one joint.
    pub fn rigid(joint: u16) -> Self {
        Self { joints: [joint; 4], weights: [1.0, 0.0, 0.0, 0.0] }
    }

    /// Keeps the four strongest of some joints with their weights, and makes those add up to 1.
    /// With no weight at all, it follows joint 0.
    pub fn new(weighted: impl IntoIterator<Item = (u16, f32)>) -> Self {
        let mut strongest = [(0, 0.0); 4];
        for (joint, weight) in weighted.into_iter().filter(|(_, weight)| weight.is_finite()) {
            if let Some(place) = strongest.iter().position(|&(_, other)| weight > other) {
                strongest[place..].rotate_right(1);
                strongest[place] = (joint, weight);
            }
        }
        let total: f32 = strongest.iter().map(|(_, weight)| weight).sum();
        if !total.is_normal() {
            return Self::rigid(strongest[0].0);
        }
        Self {
            joints: strongest.map(|(joint, _)| joint),
            weights: strongest.map(|(_, weight)| weight / total),
        }
    }

    /// The joints' places in their [`Skeleton`](crate::Skeleton).
    pub fn joints(&self) -> [u16; 4] {
        self.joints
    }

    /// Each joint's share.
    pub fn weights(&self) -> [f32; 4] {
        self.weights
    }

    pub(crate) fn used(&self) -> impl Iterator<Item = (usize, f32)> + use<> {
        self.joints.map(usize::from).into_iter().zip(self.weights).filter(|&(_, weight)| weight > 0.0)
    }
}

/// Indexed triangles. Each list of the vertices' components is either empty or has an entry for each vertex.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Mesh {
    /// At least one. A mesh with several morphs between them.
    pub shapes: Vec<Shape>,
    /// Texture coordinates.
    pub uvs: Vec<Vec2>,
    /// sRGB colours with opacity, not premultiplied.
    pub colors: Vec<[u8; 4]>,
    /// What a skeleton does to each vertex.
    pub influences: Vec<Influence>,
    /// The corners of each, counter-clockwise seen from outside.
    pub triangles: Vec<[u32; 3]>,
    /// The runs of triangles that each have one material.
    pub parts: Vec<Range<u32>>,
}

impl Mesh {
    /// A mesh of one shape and one part, with nothing but positions.
    pub fn new(positions: Vec<Vec3>, triangles: Vec<[u32; 3]>) -> Self {
        let parts = std::iter::once(0..triangles.len() as u32).collect();
        Self { shapes: vec![Shape { positions, normals: Vec::new() }], triangles, parts, ..Self::default() }
    }

    /// The number of vertices.
    pub fn vertex_count(&self) -> usize {
        self.shapes.first().map_or(0, |shape| shape.positions.len())
    }

    /// Fails unless the lists agree in length, every index is in range and every position is finite.
    pub fn check(&self) -> Result<(), Error> {
        let first = self.shapes.first().ok_or(Error::Missing { what: "shape", index: 0, count: 0 })?;
        let vertices = first.positions.len();
        let length = |what: &'static str, found: usize, wanted: usize| {
            if found == wanted { Ok(()) } else { Err(Error::Length { what, found, vertices }) }
        };
        let optional = [
            ("normals", first.normals.len()),
            ("texture coordinates", self.uvs.len()),
            ("colours", self.colors.len()),
            ("influences", self.influences.len()),
        ];
        for (what, found) in optional.into_iter().filter(|&(_, found)| found > 0) {
            length(what, found, vertices)?;
        }
        for shape in &self.shapes {
            length("positions in a shape", shape.positions.len(), vertices)?;
            length("normals in a shape", shape.normals.len(), first.normals.len())?;
            if !shape.positions.iter().all(|position| position.is_finite()) {
                return Err(Error::NotFinite("vertex's position"));
            }
        }
        if let Some(&index) = self.triangles.as_flattened().iter().find(|&&index| index as usize >= vertices)
        {
            return Err(Error::Missing { what: "vertex", index: index as usize, count: vertices });
        }
        let count = self.triangles.len();
        match self.parts.iter().find(|part| part.start > part.end || part.end as usize > count) {
            Some(part) => Err(Error::Missing {
                what: "triangle",
                index: part.start.max(part.end.saturating_sub(1)) as usize,
                count,
            }),
            None => Ok(()),
        }
    }

    /// The box around every shape.
    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.shapes.iter().flat_map(|shape| shape.positions.iter().copied()))
    }

    /// Gives every shape smooth normals. Vertices in one place share theirs, so that a texture's seams do not show.
    /// The mesh must pass [`check`](Self::check).
    pub fn smooth_normals(&mut self) {
        for Shape { positions, normals } in &mut self.shapes {
            // Adding zero makes -0 into 0.
            let place = |vertex: usize| (positions[vertex] + 0.0).to_array().map(f32::to_bits);
            let mut sums: HashMap<[u32; 3], Vec3> = HashMap::new();
            for corners in self.triangles.iter().map(|corners| corners.map(|corner| corner as usize)) {
                let [a, b, c] = corners.map(|corner| positions[corner]);
                for corner in corners {
                    *sums.entry(place(corner)).or_default() += (b - a).cross(c - a);
                }
            }
            let normal =
                |vertex: usize| sums.get(&place(vertex)).map_or(Vec3::Z, |sum| sum.normalize_or(Vec3::Z));
            *normals = (0..positions.len()).map(normal).collect();
        }
    }

    /// Where [`Skeleton::skinning_matrices`](crate::Skeleton::skinning_matrices) put the first shape's vertices.
    pub fn skinned_positions(&self, matrices: &[Affine3A]) -> impl Iterator<Item = Vec3> {
        let positions = self.shapes.iter().take(1).flat_map(|shape| &shape.positions);
        positions.zip(&self.influences).map(|(&position, influence)| {
            influence.used().map(|(joint, weight)| matrices[joint].transform_point3(position) * weight).sum()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_four_strongest_joints_share_a_vertex() {
        let influence = Influence::new([(1, 1.0), (2, 4.0), (3, 0.5), (4, f32::NAN), (5, 2.0), (6, 1.0)]);
        assert_eq!((influence.joints(), influence.weights()), ([2, 5, 1, 6], [0.5, 0.25, 0.125, 0.125]));
        assert_eq!(Influence::new([(9, 0.0)]), Influence::rigid(0));
    }

    #[test]
    fn faults_are_named() {
        let good = Mesh::new(vec![Vec3::ZERO, Vec3::X, Vec3::Y], vec![[0, 1, 2]]);
        let fault = |mesh: Mesh| mesh.check().unwrap_err().to_string();
        assert_eq!(good.check(), Ok(()));
        assert_eq!(
            fault(Mesh { triangles: vec![[0, 1, 3]], ..good.clone() }),
            "vertex 3 does not exist: there are 3"
        );
        assert!(
            fault(Mesh { uvs: vec![Vec2::ZERO], ..good.clone() }).contains("1 texture coordinates for 3")
        );
        assert!(fault(Mesh { parts: vec![0..1, 1..2], ..good }).starts_with("triangle 1 does not exist"));
    }

    #[test]
    fn normals_are_shared_across_a_seam() {
        let mut cube = Mesh::cube();
        cube.smooth_normals();
        let Shape { positions, normals } = &cube.shapes[0];
        assert!(
            positions.iter().zip(normals).all(|(position, normal)| (*position * *normal).min_element() > 0.1)
        );
    }
}
