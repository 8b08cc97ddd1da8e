// Effects that cover the whole target with one triangle.

@group(1) @binding(0) var picture: texture_2d<f32>;

@vertex
fn vertex(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4f(f32(corner & 1u) * 4.0 - 1.0, f32(corner & 2u) * 2.0 - 1.0, 0.0, 1.0);
}

@fragment
fn tint() -> @location(0) vec4f {
    return globals.tint;
}

@fragment
fn waver(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let size = vec2f(textureDimensions(picture));
    let reach = size.y / 200.0;
    let sway = reach * sin(pixel.yx * (6.0 * PI / size.y) + globals.ripple * 2.0);
    // Enlarged a little, so that it never reaches past the edge.
    let source = reach + pixel.xy * (1.0 - 2.0 * reach / size) + sway;
    return textureSampleLevel(picture, smooth_sampler, source / size, 0.0);
}

@fragment
fn grade(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let color = saturate(textureLoad(picture, vec2i(pixel.xy), 0).rgb * globals.contrast);
    return vec4f(pow(color, vec3f(globals.gamma)), 1.0);
}
