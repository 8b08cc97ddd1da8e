// What every shader starts with: bind group 0.
//
// Fragment shaders take their constants from flat varyings, not from uniforms. A GPU hardly minds, and Mesa's
// software rasteriser fetches a uniform anew for every pixel.

// See `globals.rs`.
struct Globals {
    to_clip: mat4x4f,
    eye: vec3f,
    lightmap_texel: f32,
    fog: vec4f,
    tint: vec4f,
    sky: vec4f,
    particle_size: vec2f,
    first_particle: u32,
    ripple: f32,
    grade: vec2f,
    half_screen: vec2f,
    styles: array<vec4f, 256>,
}

@group(0) @binding(0) var<uniform> globals: Globals;
@group(0) @binding(1) var<storage> frame_data: array<vec4u>;
@group(0) @binding(5) var surface_sampler: sampler;
@group(0) @binding(6) var tiling_sampler: sampler;
@group(0) @binding(7) var clamping_sampler: sampler;
@group(0) @binding(8) var smooth_sampler: sampler;

const PI = 3.14159265;
const WHITE = vec4f(1.0);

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

fn fogged(color: vec3f, fog: vec4f, depth: f32) -> vec3f {
    if FOG {
        return mix(fog.rgb, saturate(color), exp2(fog.w * depth * depth));
    }
    return color;
}
