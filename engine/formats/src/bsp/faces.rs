//! Faces, and how their textures lie.

use std::ops::Range;

use glam::{Vec2, Vec3};

use super::Lightmap;
use crate::error::Result;
use crate::reader::Reader;

/// How a texture is laid on faces.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TexInfo {
    /// The `s` and `t` axes, each a direction and an offset, in texels.
    pub axes: [[f32; 4]; 2],
    pub texture: u32,
    /// Set on sky and unlit liquids, which have no lightmap.
    pub special: bool,
}

impl TexInfo {
    /// The texel at `point`.
    #[inline]
    pub fn texel_at(&self, point: Vec3) -> Vec2 {
        project(&self.axes, point)
    }
}

/// Two axes, each a direction and an offset.
pub(super) fn read_axes(record: &mut Reader<'_>) -> Result<[[f32; 4]; 2]> {
    let mut axis = || -> Result<_> { Ok(record.vec3()?.extend(record.f32()?).to_array()) };
    Ok([axis()?, axis()?])
}

/// `point` along two axes. Each sum is rounded once, as light compilers do; any other way misplaces some lightmaps.
#[inline]
pub(super) fn project(axes: &[[f32; 4]; 2], point: Vec3) -> Vec2 {
    let point = point.as_dvec3();
    Vec2::from_array(axes.map(|axis| {
        let [x, y, z, offset] = axis.map(f64::from);
        (point.x * x + point.y * y + point.z * z + offset) as f32
    }))
}

/// A convex polygon. A few have fewer than three corners, and draw nothing.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Face {
    pub plane: u32,
    /// Whether it faces against its plane's normal.
    pub flipped: bool,
    /// Its entries in [`super::Bsp::corners`].
    pub corners: Range<u32>,
    pub tex_info: u32,
    pub lightmap: Lightmap,
}
