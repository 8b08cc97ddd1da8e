// Glow: emission is shrunk by halves, and the sizes are mixed on the way back. Every pixel counts alike and there is no
// threshold, so a small light keeps its glow as it moves.

// The share of each size that is the next smaller one.
const SPREAD = 0.62;

fn square(picture: texture_2d<f32>, centre: vec2f, reach: vec2f) -> vec4f {
    let upper = textureSample(picture, smooth_sampler, centre - reach)
        + textureSample(picture, smooth_sampler, centre + vec2f(reach.x, -reach.y));
    let lower = textureSample(picture, smooth_sampler, centre + vec2f(-reach.x, reach.y))
        + textureSample(picture, smooth_sampler, centre + reach);
    return (upper + lower) * 0.25;
}

// To a quarter of the size. `first` is the emission, and `second` the light and coverage of unsorted layers.
@fragment
fn gather(in: Screen) -> @location(0) vec4f {
    let centre = in.pixel.xy * 4.0 * in.texels.xy;
    var light = square(first, centre, in.texels.xy).rgb;
    if LAYERS {
        let layers = square(second, centre, in.texels.xy);
        light = light * (1.0 - layers.a) + layers.rgb;
    }
    return vec4f(light, 1.0);
}

// To half the size of `first`.
@fragment
fn shrink(in: Screen) -> @location(0) vec4f {
    return square(first, in.pixel.xy * 2.0 * in.texels.xy, in.texels.xy * 0.9);
}

// Mixes `first` with `second`, which is half its size.
@fragment
fn spread(in: Screen) -> @location(0) vec4f {
    let own = square(first, in.pixel.xy * in.texels.xy, in.texels.xy * 0.75);
    return mix(own, textureSample(second, smooth_sampler, in.pixel.xy * 0.5 * in.texels.zw), SPREAD);
}

// From the last of those, in `first`. It levels off, and takes a little from the picture, so that a lake of lava keeps
// its detail.
fn glow(in: Screen) -> vec4f {
    let light = textureSample(first, smooth_sampler, in.pixel.xy * in.strengths.zw).rgb * in.strengths.y * 4.0;
    let peak = brightest(light);
    return vec4f(light, peak * 0.5) / (1.0 + peak * (1.8 + peak * 0.5));
}
