// `HAS_TABLE` is declared before this.

struct Params {
    tint: vec3f,
    contrast: f32,
    saturation: f32,
    gamma: f32,
}

var<uniform> params: Params;
var table: texture_2d<f32>;

// Red runs across each square, green down, and blue from square to square.
fn look_up(color: vec3f) -> vec3f {
    let size = vec2f(textureDimensions(table));
    let place = color * (size.y - 1.0);
    let low = (place.rg + 0.5 + vec2f(floor(place.b) * size.y, 0.0)) / size;
    let high = low + vec2f(size.y / size.x, 0.0);
    let pair = array(textureSample(table, smooth_sampler, low), textureSample(table, smooth_sampler, high));
    return mix(pair[0].rgb, pair[1].rgb, fract(place.b));
}

fn shade(in: Pixel) -> vec4f {
    var color = in.color.rgb / max(in.color.a, 1e-4) * params.tint;
    color = (color - 0.5) * params.contrast + 0.5;
    color = mix(vec3f(dot(color, vec3f(0.2126, 0.7152, 0.0722))), color, params.saturation);
    color = pow(saturate(color), vec3f(params.gamma));
    if HAS_TABLE {
        color = look_up(color);
    }
    return vec4f(color, 1.0) * in.color.a;
}
