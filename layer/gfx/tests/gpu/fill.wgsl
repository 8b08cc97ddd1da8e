override RED: u32;
override TEXTURED: bool;

@group(0) @binding(0) var layers: texture_2d_array<f32>;

@vertex
fn vertex(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4f(f32(corner & 1u) * 4.0 - 1.0, f32(corner >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn fragment() -> @location(0) vec4f {
    if TEXTURED {
        return textureLoad(layers, vec2u(0), 1, 1);
    }
    return vec4f(f32(RED) / 255.0, 0.0, 0.0, 1.0);
}
