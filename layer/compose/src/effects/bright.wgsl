// What is above a threshold, at half the size. Each texel is judged alone, so that thin lines glow as thick ones do.

struct Params {
    threshold: f32,
}

var<uniform> params: Params;

fn bright(place: vec2i) -> vec3f {
    let color = source_texel(place).rgb;
    let most = max(color.r, max(color.g, color.b));
    return color * saturate((most - params.threshold) / max(1.0 - params.threshold, 0.1));
}

fn shade(in: Pixel) -> vec4f {
    let at = vec2i(in.position) * 2;
    return vec4f((bright(at) + bright(at + vec2i(1, 0)) + bright(at + vec2i(0, 1)) + bright(at + 1)) / 4.0, 0.0);
}
