struct Params {
    strength: f32,
}

var<uniform> params: Params;
var halo: texture_2d<f32>;

fn shade(in: Pixel) -> vec4f {
    let light = textureSample(halo, smooth_sampler, in.uv).rgb * params.strength;
    // Over nothing, light needs some alpha to survive in a file.
    let cover = saturate(max(light.r, max(light.g, light.b)));
    return in.color + vec4f(light, cover * (1.0 - in.color.a));
}
