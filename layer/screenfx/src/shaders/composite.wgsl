// Lays the effects over the picture as one premultiplied colour, so that the picture itself is never read.
// `second` is the light and coverage of unsorted layers, and `third` their weighted sum.

override OCCLUDES: bool;
override GLOWS: bool;
// A `Channel`.
override CHANNEL: u32;

const LARGEST_HALF = 65504.0;

fn over(top: vec4f, bottom: vec4f) -> vec4f {
    return top + bottom * (1.0 - top.a);
}

@fragment
fn composite(in: Screen) -> @location(0) vec4f {
    var all = vec4f(0.0);
    if OCCLUDES {
        all.a = 1.0 - openness(in);
    }
    if LAYERS {
        let layers = textureLoad(second, vec2i(in.pixel.xy), 0);
        let sum = min(textureLoad(third, vec2i(in.pixel.xy), 0), vec4f(LARGEST_HALF));
        all = over(vec4f(sum.rgb / max(sum.a, 1e-6) * layers.a + layers.rgb, layers.a), all);
    }
    if GLOWS {
        all = over(glow(in), all);
    }
    return all;
}

// Here `third` is the emission.
@fragment
fn show(in: Screen) -> @location(0) vec4f {
    let pixel = vec2i(in.pixel.xy);
    var color: vec3f;
    if CHANNEL == 0u {
        color = vec3f(saturate(1.0 + log2(max(geometry_at(geometry, pixel).nearness * in.view.z, 1e-9)) / 11.0));
    } else if CHANNEL == 1u {
        let own = geometry_at(geometry, pixel);
        let normal = normal_of(own, ray_through(in.pixel.xy, in.lens), in.lens) * vec3f(1.0, -1.0, -1.0);
        color = select(vec3f(0.0), normal * 0.5 + 0.5, own.nearness > 0.0);
    } else if CHANNEL == 2u {
        color = textureLoad(third, pixel, 0).rgb;
        if LAYERS {
            color = over(textureLoad(second, pixel, 0), vec4f(color, 1.0)).rgb;
        }
    } else if CHANNEL == 3u {
        color = vec3f(openness(in));
    } else {
        color = glow(in).rgb;
    }
    return vec4f(color, 1.0);
}
