override UPSIDE_DOWN: bool;

@group(0) @binding(0) var<uniform> to_clip: mat4x4f;

@vertex
fn vertex(@location(0) position: vec2f) -> @builtin(position) vec4f {
    return to_clip * vec4f(position.x, select(position.y, -position.y, UPSIDE_DOWN), 0.0, 1.0);
}

@fragment
fn fragment() -> @location(0) vec4f {
    return vec4f(1.0);
}
