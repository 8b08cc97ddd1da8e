#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

mod buffers;
mod decals;
mod filters;
mod frame;
mod lens;
mod marks;
mod options;
mod passes;
mod setup;

pub use decals::{Decal, Receiver};
pub use marks::Mark;
pub use options::{Channel, Options};
pub use passes::{ScreenFx, Stats};
pub use setup::{DEPTH_FORMAT, OUTPUT, Phase, Setup, with_targets};
pub use temblor_gfx::Error;

/// WGSL to put ahead of a scene's own.
pub mod wgsl {
    /// What a fragment shader returns, whatever the pass's targets. Its shader lists [`OUTPUT`](crate::OUTPUT) among
    /// its overrides.
    ///
    /// ```wgsl
    /// fn place_of(pixel: vec4f) -> Place   // of @builtin(position); it takes derivatives, so call it before any discard
    /// fn opaque(color: vec3f, emission: vec3f, clarity: f32, kind: u32, place: Place) -> Fragment
    /// fn transparent(color: vec4f, emission: vec3f, pixel: vec4f) -> Fragment
    /// ```
    ///
    /// - `emission` is the part of `color` that the surface gives off by itself.
    /// - `clarity` is the share of `color` that is not the fog's: 1 with no fog.
    /// - `kind` is `KIND_FIXED` or `KIND_MOVING` for a [`Receiver`](crate::Receiver) of decals, `KIND_MODEL` for what
    ///   takes no decals and half of the ambient occlusion, and `KIND_APART` for what has no part in either: a sky, a
    ///   billboard, a weapon in hand.
    /// - A transparent colour is premultiplied. What it has beyond its alpha is light, as its emission is, so an alpha
    ///   of 0 only adds.
    pub const OUTPUT: &str = include_str!("shaders/output.wgsl");

    /// Reads [`Setup::geometry`](crate::Setup::geometry).
    ///
    /// ```wgsl
    /// // From 0, where the fragment at @builtin(position) meets the opaque scene, to 1 at `distance` in front of it.
    /// fn soft_fade(geometry: texture_2d<u32>, pixel: vec4f, distance: f32) -> f32
    /// ```
    pub const GEOMETRY: &str = include_str!("shaders/geometry.wgsl");
}
