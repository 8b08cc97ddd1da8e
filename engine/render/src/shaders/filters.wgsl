// The tint and the filters, which cover the whole target with one triangle.

@group(1) @binding(0) var picture: texture_2d<f32>;

struct Screen {
    @builtin(position) pixel: vec4f,
    @location(0) @interpolate(flat, either) tint: vec4f,
    @location(1) @interpolate(flat, either) ripple: f32,
    // Gamma and contrast.
    @location(2) @interpolate(flat, either) grade: vec2f,
    @location(3) uv: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32) -> Screen {
    let clip = vec4f(f32(corner & 1u) * 4.0 - 1.0, f32(corner & 2u) * 2.0 - 1.0, 0.0, 1.0);
    return Screen(clip, globals.tint, globals.ripple, globals.grade, clip.xy * vec2f(0.5, -0.5) + 0.5);
}

@fragment
fn tint(in: Screen) -> @location(0) vec4f {
    return in.tint;
}

@fragment
fn waver(in: Screen) -> @location(0) vec4f {
    let size = vec2f(textureDimensions(picture));
    let reach = size.y / 200.0;
    let sway = reach * sin(in.pixel.yx * (6.0 * PI / size.y) + in.ripple * 2.0);
    // Enlarged a little, so that it never reaches past the edge.
    let source = reach + in.pixel.xy * (1.0 - 2.0 * reach / size) + sway;
    return textureSample(picture, smooth_sampler, source / size);
}

// Each pixel of the target is the mean of what it covers, so large texels stay square at any scale.
@fragment
fn scale(in: Screen) -> @location(0) vec4f {
    let size = vec2f(textureDimensions(picture));
    let border = round(in.uv * size);
    let width = min(fwidth(in.uv) * size, vec2f(1.0));
    let source = border + clamp((in.uv * size - border) / width, vec2f(-0.5), vec2f(0.5));
    return textureSample(picture, smooth_sampler, source / size);
}

@fragment
fn grade(in: Screen) -> @location(0) vec4f {
    let color = saturate(textureLoad(picture, vec2i(in.pixel.xy), 0).rgb * in.grade.y);
    return vec4f(pow(color, vec3f(in.grade.x)), 1.0);
}
