// One direction of a Gaussian blur. Each bilinear tap takes two texels.

struct Params {
    // A tap's offset in fractions of the picture, and its weight. The first is the centre; the rest go both ways.
    taps: array<vec4f, 5>,
}

var<uniform> params: Params;

fn pair(uv: vec2f, tap: vec4f) -> vec4f {
    return (source(uv - tap.xy) + source(uv + tap.xy)) * tap.z;
}

fn shade(in: Pixel) -> vec4f {
    let near = pair(in.uv, params.taps[1]) + pair(in.uv, params.taps[2]);
    let far = pair(in.uv, params.taps[3]) + pair(in.uv, params.taps[4]);
    return in.color * params.taps[0].z + near + far;
}
