// What every shader starts with. The overrides are the fields of `variation.rs`.

override FOG: bool;
override OUTLINE: u32;

// See `globals.rs`.
struct Globals {
    to_clip: mat4x4f,
    eye: vec3f,
    near: f32,
    fog_color: vec3f,
    fog_falloff: f32,
    tint: vec4f,
    pixel_to_slope: vec4f,
    sky_scroll: vec2f,
    sky_fog: f32,
    sky_alpha: f32,
    particle_size: vec2f,
    first_particle: u32,
    first_model: u32,
    ripple: f32,
    light_limit: f32,
    model_gain: f32,
    lightmap_texel: f32,
    gamma: f32,
    contrast: f32,
    styles: array<vec4f, 64>,
}

@group(0) @binding(0) var<uniform> globals: Globals;
@group(0) @binding(1) var<storage> frame_data: array<vec4u>;
@group(0) @binding(5) var surface_sampler: sampler;
@group(0) @binding(6) var tiling_sampler: sampler;
@group(0) @binding(7) var clamping_sampler: sampler;
@group(0) @binding(8) var smooth_sampler: sampler;

const PI = 3.14159265;
const WHITE = vec4f(1.0);

fn frame_floats(at: u32) -> vec4f {
    return bitcast<vec4f>(frame_data[at]);
}

// Brings an outline just in front of its own triangle.
fn lift_outline(clip: vec4f) -> vec4f {
    if OUTLINE != 0u {
        return vec4f(clip.xy, clip.z * 1.01, clip.w);
    }
    return clip;
}

// Subtracting the eye first keeps the precision far from the origin.
fn project(point: vec3f) -> vec4f {
    return lift_outline(globals.to_clip * vec4f(point - globals.eye, 1.0));
}

fn fogged(color: vec3f, pixel: vec4f) -> vec3f {
    if FOG {
        return mix(globals.fog_color, saturate(color), exp2(globals.fog_falloff / (pixel.w * pixel.w)));
    }
    return color;
}
