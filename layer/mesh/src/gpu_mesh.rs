//! A mesh on the GPU.
//!
//! Positions and normals lie in a texture, the table, so that a shader can read any shape. Software rasterisers read a
//! texture several times as fast as a storage buffer, and a GPU does not mind.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, U8Vec3, Vec2, Vec3};
use temblor_geometry::{Bounds, Mesh, Skeleton, Transform};
use temblor_gfx::vertex::Snorm8x4;
use temblor_gfx::{Key, RenderDevice, TextureShape};
use wgpu::{BufferUsages, TextureFormat};

use crate::error::{Error, fits};
use crate::rig::Rig;
use crate::variation::{COLORS, COMPACT, MORPHS, NORMALS, SKINNED, TEXTURED};

/// That of `shaders/table.wgsl`.
const TABLE_WIDTH: usize = 2048;

/// What a vertex has in every shape alike.
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    uv: Vec2,
    color: [u8; 4],
    joints: [u16; 4],
    weights: [u16; 4],
}

impl Vertex {
    /// At locations 0 to 3: `uv: vec2f`, `color: vec4f`, `joints: vec4u` and `weights: vec4f`.
    pub const ATTRIBUTES: [wgpu::VertexAttribute; 4] =
        wgpu::vertex_attr_array![0 => Float32x2, 1 => Unorm8x4, 2 => Uint16x4, 3 => Unorm16x4];
    const PLAIN: Self =
        Self { uv: Vec2::ZERO, color: [255; 4], joints: [0; 4], weights: [u16::MAX, 0, 0, 0] };
}

/// A morphing mesh of one part whose positions are bytes. Each shape takes half the memory of a [`Mesh`]'s.
#[derive(Debug, Clone, Copy)]
pub struct CompactMesh<'a, F> {
    /// One for each vertex.
    pub uvs: &'a [Vec2],
    /// The corners of each, counter-clockwise seen from outside.
    pub triangles: &'a [[u32; 3]],
    /// The number of shapes.
    pub shapes: usize,
    /// Gives the position and the normal of a vertex (its second argument) in a shape (its first).
    pub point: F,
    /// From the bytes to the model's space, in which the normals are.
    pub unpack: Affine3A,
}

/// Triangles in the order that suits the vertex cache, with vertices in the order of their first use.
struct Order {
    indices: Vec<u32>,
    /// Each vertex's number as it was given.
    sources: Vec<u32>,
    parts: Arc<[Range<u32>]>,
}

impl Order {
    fn new(triangles: &[[u32; 3]], parts: &[Range<u32>], vertices: usize) -> Self {
        let mut indices = Vec::new();
        let mut add = |part: &Range<u32>| {
            let first = indices.len();
            let own = triangles[part.start as usize..part.end as usize].as_flattened();
            indices.extend(meshopt::optimize_vertex_cache(own, vertices));
            first as u32..indices.len() as u32
        };
        let parts = parts.iter().map(&mut add).collect();
        let sources =
            meshopt::optimize_vertex_fetch(&mut indices, &(0..vertices as u32).collect::<Vec<u32>>());
        Self { indices, sources, parts }
    }
}

/// A mesh on the GPU, with its shapes and, if it has one, its skeleton. Clones share it.
#[derive(Debug, Clone)]
pub struct GpuMesh {
    indices: wgpu::Buffer,
    vertices: wgpu::Buffer,
    table: wgpu::TextureView,
    vertex_count: u32,
    parts: Arc<[Range<u32>]>,
    shape_bounds: Arc<[Bounds]>,
    unpack: Affine3A,
    /// With the box that holds it in any blend of keyframes.
    rig: Option<(Rig, Bounds)>,
    /// Which components it has.
    pub(crate) key: Key,
}

impl GpuMesh {
    /// Uploads a static or morphing mesh.
    pub fn new(gpu: &RenderDevice, mesh: &Mesh) -> Result<Self, Error> {
        mesh.check()?;
        let order = Order::new(&mesh.triangles, &mesh.parts, mesh.vertex_count());
        let sources = || order.sources.iter().map(|&source| source as usize);
        let mut table = new_table(gpu, mesh.shapes.len() * order.sources.len())?;
        for shape in &mesh.shapes {
            table.extend(sources().map(|source| {
                let [x, y, z] = shape.positions[source].to_array().map(f32::to_bits);
                let normal = shape.normals.get(source).unwrap_or(&Vec3::ZERO);
                [x, y, z, bytemuck::cast(Snorm8x4::from(normal.extend(0.0)))]
            }));
        }
        let vertex = |source: usize| {
            let influence = mesh.influences.get(source);
            Vertex {
                uv: mesh.uvs.get(source).copied().unwrap_or(Vertex::PLAIN.uv),
                color: mesh.colors.get(source).copied().unwrap_or(Vertex::PLAIN.color),
                joints: influence.map_or(Vertex::PLAIN.joints, |influence| influence.joints()),
                weights: influence
                    .map_or(Vertex::PLAIN.weights, |influence| whole_weights(influence.weights())),
            }
        };
        let key = Key::NONE
            .with(NORMALS, !mesh.shapes[0].normals.is_empty())
            .with(TEXTURED, !mesh.uvs.is_empty())
            .with(COLORS, !mesh.colors.is_empty());
        let bounds =
            mesh.shapes.iter().map(|shape| Bounds::around(shape.positions.iter().copied())).collect();
        Self::upload(gpu, &order, vertex, upload_table(gpu, table, TextureFormat::Rgba32Uint), bounds, key)
    }

    /// Uploads a mesh with its skeleton. `keyframes` are poses one after another, and there need be none.
    pub fn skinned(
        gpu: &RenderDevice,
        mesh: &Mesh,
        skeleton: &Skeleton,
        keyframes: &[Transform],
    ) -> Result<Self, Error> {
        let unskinned = Self::new(gpu, mesh)?;
        skeleton.check(mesh, keyframes)?;
        let bounds = skeleton.swept_bounds(mesh, &[keyframes, &skeleton.rest_pose()].concat());
        let rig = Some((Rig::new(gpu, skeleton, keyframes)?, bounds));
        Ok(Self { rig, key: unskinned.key.with(SKINNED, true), ..unskinned })
    }

    /// Uploads a mesh whose positions are bytes.
    pub fn compact(
        gpu: &RenderDevice,
        CompactMesh { uvs, triangles, shapes, point, unpack }: CompactMesh<
            '_,
            impl Fn(usize, usize) -> ([u8; 3], Snorm8x4),
        >,
    ) -> Result<Self, Error> {
        let missing = |what: &'static str, index: usize, count: usize| temblor_geometry::Error::Missing {
            what,
            index,
            count,
        };
        if let Some(&index) = triangles.as_flattened().iter().find(|&&index| index as usize >= uvs.len()) {
            return Err(missing("vertex", index as usize, uvs.len()).into());
        }
        if shapes == 0 {
            return Err(missing("shape", 0, 0).into());
        }
        let order = Order::new(triangles, std::slice::from_ref(&(0..triangles.len() as u32)), uvs.len());
        let mut table = new_table(gpu, shapes * order.sources.len() + triangles.len())?;
        let mut add_shape = |shape: usize| {
            let (mut min, mut max) = (U8Vec3::MAX, U8Vec3::MIN);
            table.extend(order.sources.iter().map(|&source| {
                let (position @ [x, y, z], normal) = point(shape, source as usize);
                (min, max) = (min.min(position.into()), max.max(position.into()));
                [u32::from_le_bytes([x, y, z, 0]), bytemuck::cast(normal)]
            }));
            Bounds { min: min.as_vec3(), max: max.as_vec3() }
        };
        let bounds = (0..shapes).map(&mut add_shape).collect();
        table.extend(order.indices.as_chunks().0.iter().map(|&[a, b, c]| [a | b << 16, c]));
        let vertex = |source: usize| Vertex { uv: uvs[source], ..Vertex::PLAIN };
        let key = Key::NONE.with(COMPACT, true).with(NORMALS, true).with(TEXTURED, true);
        let table = upload_table(gpu, table, TextureFormat::Rg32Uint);
        Ok(Self { unpack, ..Self::upload(gpu, &order, vertex, table, bounds, key)? })
    }

    fn upload(
        gpu: &RenderDevice,
        order: &Order,
        vertex: impl Fn(usize) -> Vertex,
        table: wgpu::TextureView,
        shape_bounds: Arc<[Bounds]>,
        key: Key,
    ) -> Result<Self, Error> {
        let most_bytes = gpu.device.limits().max_buffer_size;
        fits("triangles", order.indices.len() / 3, most_bytes / 12)?;
        fits("vertices", order.sources.len(), most_bytes / size_of::<Vertex>() as u64)?;
        let vertices: Vec<Vertex> = order.sources.iter().map(|&source| vertex(source as usize)).collect();
        Ok(Self {
            indices: gpu.buffer("mesh indices", &order.indices, BufferUsages::INDEX),
            vertices: gpu.buffer("mesh vertices", &vertices, BufferUsages::VERTEX),
            table,
            vertex_count: vertices.len() as u32,
            parts: Arc::clone(&order.parts),
            key: key.with(MORPHS, shape_bounds.len() > 1),
            shape_bounds,
            unpack: Affine3A::IDENTITY,
            rig: None,
        })
    }

    /// Sets its index buffer, and its [`Vertex`] buffer as the first.
    pub fn bind(&self, pass: &mut wgpu::RenderPass<'_>) {
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.set_vertex_buffer(0, self.vertices.slice(..));
    }

    /// The indices that draw each part. They follow one another.
    pub fn parts(&self) -> &[Range<u32>] {
        &self.parts
    }

    /// What [`wgsl::TABLE`](crate::wgsl::TABLE) reads.
    pub fn table(&self) -> &wgpu::TextureView {
        &self.table
    }

    /// The number of its shapes.
    #[inline]
    pub fn shape_count(&self) -> u32 {
        self.shape_bounds.len() as u32
    }

    /// The entry in the table of a shape's first vertex. The triangles of a compact mesh start where one more shape
    /// would; their corners are right while there are at most 65,536 vertices.
    #[inline]
    pub fn first_entry(&self, shape: u32) -> u32 {
        shape * self.vertex_count
    }

    /// The box around one of its shapes, before [`unpack`](Self::unpack) and any skinning.
    #[inline]
    pub fn shape_bounds(&self, shape: u32) -> Bounds {
        self.shape_bounds[shape as usize]
    }

    /// The box that holds a skinned mesh at rest and in any blend of its keyframes.
    #[inline]
    pub fn skinned_bounds(&self) -> Option<Bounds> {
        self.rig.as_ref().map(|&(_, bounds)| bounds)
    }

    /// From the table's positions to the model's space. Only for a compact mesh is it more than the identity.
    #[inline]
    pub fn unpack(&self) -> Affine3A {
        self.unpack
    }

    pub(crate) fn rig(&self) -> Option<&Rig> {
        self.rig.as_ref().map(|(rig, _)| rig)
    }
}

/// Weights in 16 bits that still add up to 1. Otherwise a vertex far from the origin would be drawn toward it.
fn whole_weights(weights: [f32; 4]) -> [u16; 4] {
    let [_, second, third, fourth] = weights.map(|weight| (weight * f32::from(u16::MAX)) as u16);
    [u16::MAX - second - third - fourth, second, third, fourth]
}

fn new_table<T>(gpu: &RenderDevice, entries: usize) -> Result<Vec<T>, Error> {
    let limit = u64::from(gpu.device.limits().max_texture_dimension_2d) * TABLE_WIDTH as u64;
    fits("vertices in all shapes", entries, limit)?;
    Ok(Vec::with_capacity(entries.next_multiple_of(TABLE_WIDTH)))
}

fn upload_table<T: Pod>(gpu: &RenderDevice, mut table: Vec<T>, format: TextureFormat) -> wgpu::TextureView {
    let (width, height) = (table.len().clamp(1, TABLE_WIDTH), table.len().div_ceil(TABLE_WIDTH).max(1));
    table.resize(width * height, T::zeroed());
    let size = [width as u32, height as u32];
    let view = gpu.empty_texture("mesh table", TextureShape { format, ..TextureShape::flat(size) });
    gpu.write_texture(view.texture(), 0, [0; 3], size, bytemuck::cast_slice(&table));
    view
}
