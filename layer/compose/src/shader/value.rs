//! Parameters' types and values.

use std::fmt;

use glam::{Mat4, Vec2, Vec3, Vec4};
use temblor_canvas::Color;

/// The WGSL type of a parameter. It prints as WGSL spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueType {
    /// `f32`.
    F32,
    /// `i32`.
    I32,
    /// `u32`.
    U32,
    /// `vec2f`, `vec3f` or `vec4f`.
    Vector(usize),
    /// `mat4x4f`.
    Matrix,
    /// `array<vec4f, N>`.
    Array(usize),
}

impl fmt::Display for ValueType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::F32 => f.write_str("f32"),
            Self::I32 => f.write_str("i32"),
            Self::U32 => f.write_str("u32"),
            Self::Vector(length) => write!(f, "vec{length}f"),
            Self::Matrix => f.write_str("mat4x4f"),
            Self::Array(length) => write!(f, "array<vec4f, {length}>"),
        }
    }
}

/// A parameter's value. Numbers, arrays of two to four `f32`s, glam's vectors and `Mat4`, slices of `[f32; 4]` and
/// [`Color`]s (as a premultiplied `vec4f`) all turn into one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Value {
    pub(super) kind: ValueType,
    pub(super) bytes: Vec<u8>,
}

macro_rules! values {
    ($($rust:ty => $kind:expr,)*) => {$(
        impl From<$rust> for Value {
            fn from(value: $rust) -> Self {
                Self { kind: $kind, bytes: bytemuck::bytes_of(&value).into() }
            }
        }
    )*};
}

values! {
    f32 => ValueType::F32,
    i32 => ValueType::I32,
    u32 => ValueType::U32,
    [f32; 2] => ValueType::Vector(2),
    [f32; 3] => ValueType::Vector(3),
    [f32; 4] => ValueType::Vector(4),
    Vec2 => ValueType::Vector(2),
    Vec3 => ValueType::Vector(3),
    Vec4 => ValueType::Vector(4),
    Mat4 => ValueType::Matrix,
}

impl From<&[[f32; 4]]> for Value {
    fn from(rows: &[[f32; 4]]) -> Self {
        Self { kind: ValueType::Array(rows.len()), bytes: bytemuck::cast_slice(rows).into() }
    }
}

impl From<Color> for Value {
    fn from(color: Color) -> Self {
        crate::resources::fractions(color).into()
    }
}
