// What the passes over a whole target share. Constants come as flat varyings, not from the uniform: a GPU hardly minds,
// and Mesa's software rasteriser fetches a uniform anew for every pixel.

// See `filters.rs`.
struct Constants {
    lens: vec4f,
    size: vec2f,
    near: f32,
    radius: f32,
    occlusion: f32,
    glow: f32,
    // From a pixel to its place in the finished glow.
    to_glow: vec2f,
}

@group(0) @binding(0) var<uniform> constants: Constants;
@group(0) @binding(1) var smooth_sampler: sampler;
@group(0) @binding(2) var geometry: texture_2d<u32>;
@group(0) @binding(3) var occlusion: texture_2d<u32>;
// Each pass says what these hold.
@group(0) @binding(4) var first: texture_2d<f32>;
@group(0) @binding(5) var second: texture_2d<f32>;
@group(0) @binding(6) var third: texture_2d<f32>;

// Ambient occlusion has a texel for the top left of so many pixels each way.
override COARSENESS: i32;

override LAYERS: bool;

struct Screen {
    @builtin(position) pixel: vec4f,
    @location(0) @interpolate(flat, either) lens: vec4f,
    // The picture's size, the near plane's depth, and the radius of occlusion.
    @location(1) @interpolate(flat, either) view: vec4f,
    // The strengths of occlusion and glow, and `to_glow`.
    @location(2) @interpolate(flat, either) strengths: vec4f,
    // The size of a texel of `first`, then of `second`.
    @location(3) @interpolate(flat, either) texels: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32) -> Screen {
    return Screen(
        vec4f(f32(corner & 1u) * 4.0 - 1.0, f32(corner & 2u) * 2.0 - 1.0, 0.0, 1.0),
        constants.lens,
        vec4f(constants.size, constants.near, constants.radius),
        vec4f(constants.occlusion, constants.glow, constants.to_glow),
        1.0 / vec4f(vec2f(textureDimensions(first)), vec2f(textureDimensions(second))),
    );
}

fn brightest(color: vec3f) -> f32 {
    return max(max(color.r, color.g), color.b);
}
