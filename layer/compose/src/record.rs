//! Shapes as the vertex shader reads them.

use bytemuck::{Pod, Zeroable};
use temblor_canvas::Vec2;
use temblor_canvas::backend::Gradient;

/// The shader's `CanvasRecord`. One with more to say is followed by a sequel, which itself draws nothing. So quads
/// stay small, and share their draws with triangles.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Record {
    pub corners: [Vec2; 4],
    pub source: [Vec2; 2],
    pub color: [u8; 4],
    /// The flags below, and from `RANK_SHIFT` up its place from the back.
    pub word: u32,
}

pub(crate) const IMAGE: u32 = 1;
pub(crate) const SMOOTH: u32 = 2;
pub(crate) const REPEATS: u32 = 4;
/// The source is in a mip level.
pub(crate) const SHRUNK: u32 = 8;
pub(crate) const GRADIENT: u32 = 16;
const SEQUEL: u32 = 32;
pub(crate) const RANK_SHIFT: u32 = 8;
/// More would not all have depths of their own.
pub(crate) const MAX_RANKS: usize = 1 << 22;

impl Record {
    pub const SIZE: usize = size_of::<Self>();

    /// For one buffer bound twice, the second time a record further on.
    pub const LAYOUTS: [Option<wgpu::VertexBufferLayout<'static>>; 2] = [
        Self::layout(
            &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Uint32x2],
        ),
        Self::layout(&wgpu::vertex_attr_array![4 => Float32x4, 5 => Uint32x4]),
    ];

    const fn layout(attributes: &[wgpu::VertexAttribute]) -> Option<wgpu::VertexBufferLayout<'_>> {
        let step_mode = wgpu::VertexStepMode::Instance;
        Some(wgpu::VertexBufferLayout { array_stride: Self::SIZE as u64, step_mode, attributes })
    }

    /// The sequel of a quad that repeats the texels between two corners.
    pub fn tiles([min, max]: [Vec2; 2]) -> Self {
        Self { corners: [min, max, Vec2::ZERO, Vec2::ZERO], word: SEQUEL, ..Self::zeroed() }
    }

    /// The sequel of a triangle, whose `texels` are on the page.
    pub fn gradient(gradient: &Gradient, [a, b, c]: [Vec2; 3]) -> Self {
        let colors = bytemuck::cast([gradient.colors[1].0, gradient.colors[2].0]);
        Self { corners: [a, b, c, colors], word: SEQUEL, ..Self::zeroed() }
    }
}
