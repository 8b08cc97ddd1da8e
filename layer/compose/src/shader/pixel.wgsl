// What every shader is given, whatever it draws.

struct Pixel {
    position: vec2f,
    uv: vec2f,
    color: vec4f,
    normal: vec3f,
}

@group(1) @binding(0) var smooth_sampler: sampler;
