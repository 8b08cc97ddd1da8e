//! An MDL's triangles and poses, as the GPU takes them.

use std::sync::Arc;

use glam::{U8Vec3, U8Vec4, Vec2, Vec3};
use temblor_formats::{Mdl, VERTEX_NORMALS};
use temblor_gfx::vertex::Snorm8x4;
use temblor_gfx::{RenderDevice, TextureShape};

/// That of `shaders/poses.wgsl`.
const TABLE_WIDTH: usize = 2048;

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

    /// Uploads the table that shaders read, unless it is more than a texture holds.
    ///
    /// An entry is two words. Every vertex of every pose comes first, as a position in bytes and a normal. Then come
    /// the triangles, as two corners of 16 bits and the third. Software rasterisers read a texture several times as
    /// fast as a storage buffer, and a GPU does not mind.
    pub fn upload_table(&self, gpu: &RenderDevice, mdl: &Mdl) -> Option<wgpu::TextureView> {
        let length = mdl.pose_count() * self.sources.len() + mdl.triangles.len();
        let (width, height) = (length.clamp(1, TABLE_WIDTH), length.div_ceil(TABLE_WIDTH).max(1));
        if height > gpu.device.limits().max_texture_dimension_2d as usize {
            return None;
        }
        let normals: [u32; _] =
            VERTEX_NORMALS.map(|normal| bytemuck::cast(Snorm8x4::from(Vec3::from(normal).extend(0.0))));
        let mut table = Vec::with_capacity(width * height);
        for pose in (0..mdl.pose_count()).map(|pose| mdl.pose(pose)) {
            table.extend(self.sources.iter().map(|&source| {
                let vertex = pose[source as usize];
                let [x, y, z] = vertex.position;
                [u32::from_le_bytes([x, y, z, 0]), normals[usize::from(vertex.normal)]]
            }));
        }
        table.extend(self.indices.as_chunks().0.iter().map(|&[a, b, c]| [a | b << 16, c]));
        table.resize(width * height, [0; 2]);

        let size = [width as u32, height as u32];
        let view = gpu.empty_texture(
            "model",
            TextureShape { format: wgpu::TextureFormat::Rg32Uint, ..TextureShape::flat(size) },
        );
        gpu.write_texture(view.texture(), 0, [0; 3], size, bytemuck::cast_slice(&table));
        Some(view)
    }
}
