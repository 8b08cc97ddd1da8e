//! Small attribute types for vertices and instances, and a short way to describe their buffers.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec4};

/// Two numbers from 0 to 1 in four bytes: `Unorm16x2`, or WGSL's `unpack2x16unorm`. Suits atlas coordinates.
#[repr(transparent)]
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
pub struct Unorm16x2(pub [u16; 2]);

impl From<Vec2> for Unorm16x2 {
    fn from(value: Vec2) -> Self {
        Self(value.to_array().map(|x| (x * 65535.0 + 0.5) as u16))
    }
}

/// Four numbers from 0 to 1 in four bytes: `Unorm8x4`, or WGSL's `unpack4x8unorm`. Suits colours.
#[repr(transparent)]
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
pub struct Unorm8x4(pub [u8; 4]);

impl From<Vec4> for Unorm8x4 {
    fn from(value: Vec4) -> Self {
        Self(value.to_array().map(|x| (x * 255.0 + 0.5) as u8))
    }
}

/// Four numbers from -1 to 1 in four bytes: `Snorm8x4`, or WGSL's `unpack4x8snorm`. Suits normals.
#[repr(transparent)]
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
pub struct Snorm8x4(pub [i8; 4]);

impl From<Vec4> for Snorm8x4 {
    fn from(value: Vec4) -> Self {
        Self(value.to_array().map(|x| (x.clamp(-1.0, 1.0) * 127.0).round() as i8))
    }
}

/// The layout of a buffer with one `T` for each vertex.
pub const fn per_vertex<T>(attributes: &[wgpu::VertexAttribute]) -> Option<wgpu::VertexBufferLayout<'_>> {
    let step_mode = wgpu::VertexStepMode::Vertex;
    Some(wgpu::VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes })
}

/// The layout of a buffer with one `T` for each instance.
pub const fn per_instance<T>(attributes: &[wgpu::VertexAttribute]) -> Option<wgpu::VertexBufferLayout<'_>> {
    let step_mode = wgpu::VertexStepMode::Instance;
    Some(wgpu::VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_round_and_saturate() {
        assert_eq!(Unorm16x2::from(Vec2::new(0.5, 2.0)).0, [32768, 65535]);
        assert_eq!(Unorm8x4::from(Vec4::new(-1.0, 0.5, 1.0, f32::NAN)).0, [0, 128, 255, 0]);
        assert_eq!(Snorm8x4::from(Vec4::new(-2.0, -0.5, 0.0, 1.0)).0, [-127, -64, 0, 127]);
    }
}
