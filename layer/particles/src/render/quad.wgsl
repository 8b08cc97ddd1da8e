// The structs of `quad.rs`.

const BRIGHTEST = 16.0;

struct Camera {
    to_view: mat4x4f,
    projection: mat4x4f,
    up: vec3f,
    pixel: f32,
    fog: f32,
}

struct Quad {
    middle: vec3f,
    layer_glow_soft: u32,
    right: vec3f,
    red_green: u32,
    down: vec3f,
    blue_alpha: u32,
}

@group(0) @binding(0) var<uniform> camera: Camera;
