//! An MDL's triangles and poses, as the GPU takes them.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{U8Vec3, U8Vec4, Vec2, Vec3};
use temblor_formats::{Mdl, VERTEX_NORMALS};
use temblor_gfx::vertex::Snorm8x4;

#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct PoseVertex {
    position: [u8; 4],
    normal: Snorm8x4,
}

/// The least and the greatest bytes of a pose's positions.
pub type Bounds = [U8Vec4; 2];

pub fn bounds_of_poses(mdl: &Mdl) -> Arc<[Bounds]> {
    let bounds = |pose: usize| {
        let points = mdl.pose(pose).iter().map(|vertex| U8Vec3::from(vertex.position).extend(0));
        points.fold([U8Vec4::MAX, U8Vec4::MIN], |[min, max], point| [min.min(point), max.max(point)])
    };
    (0..mdl.pose_count()).map(bounds).collect()
}

/// Indexed triangles, ordered for the vertex cache, and vertices in the order of their first use.
pub struct Mesh {
    pub indices: Vec<u32>,
    pub uvs: Vec<Vec2>,
    /// Each vertex's number in the file.
    sources: Vec<u32>,
}

impl Mesh {
    pub fn new(mdl: &Mdl) -> Self {
        // A vertex on the seam is two: 2n on the skin's front half, and 2n + 1 on its back half.
        let corners = mdl.triangles.iter().flat_map(|triangle| {
            let on_back = |vertex: u32| !triangle.faces_front && mdl.tex_coords[vertex as usize].on_seam;
            triangle.vertices.map(|vertex| vertex * 2 + u32::from(on_back(vertex)))
        });
        let doubled: Vec<u32> = (0..mdl.tex_coords.len() as u32 * 2).collect();
        let mut indices: Vec<u32> = corners.collect();
        meshopt::optimize_vertex_cache_in_place(&mut indices, doubled.len());
        let used = meshopt::optimize_vertex_fetch(&mut indices, &doubled);

        let skin = &mdl.skin_images[0];
        let uvs = used.iter().map(|&vertex| {
            let texel = mdl.tex_coords[vertex as usize / 2];
            let seam = (vertex % 2 * (skin.width / 2)) as f32;
            (Vec2::new(texel.s as f32 + seam, texel.t as f32) + 0.5)
                / Vec2::new(skin.width as f32, skin.height as f32)
        });
        Self { indices, uvs: uvs.collect(), sources: used.iter().map(|vertex| vertex / 2).collect() }
    }

    /// Every vertex of every pose.
    pub fn poses(&self, mdl: &Mdl) -> Vec<PoseVertex> {
        let normals = VERTEX_NORMALS.map(|normal| Snorm8x4::from(Vec3::from(normal).extend(0.0)));
        let mut poses = Vec::with_capacity(mdl.pose_count() * self.sources.len());
        for pose in (0..mdl.pose_count()).map(|pose| mdl.pose(pose)) {
            poses.extend(self.sources.iter().map(|&source| {
                let vertex = pose[source as usize];
                let [x, y, z] = vertex.position;
                PoseVertex { position: [x, y, z, 0], normal: normals[usize::from(vertex.normal)] }
            }));
        }
        poses
    }
}
