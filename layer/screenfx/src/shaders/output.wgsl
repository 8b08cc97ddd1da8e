// What a scene's fragment shaders return. `lib.rs` is the manual, and `geometry.wgsl` has the packing.

override OUTPUT: u32 = 0u;

const OUTPUT_EMISSION = 1u;
const OUTPUT_GEOMETRY = 2u;
const OUTPUT_UNSORTED = 4u;

const KIND_APART = 0u;
const KIND_MODEL = 1u;
const KIND_FIXED = 2u;
const KIND_MOVING = 3u;

// A pass has only some of these targets, and the rest are dropped.
struct Fragment {
    // Without sorting: the colour and alpha that cover, times a weight.
    @location(0) color: vec4f,
    // Emission or light, and alpha.
    @location(1) emission: vec4f,
    @location(2) geometry: vec4u,
}

struct Place {
    // Its `w` is one over the depth.
    pixel: vec4f,
    // What that gains with each pixel across and down. It is the same all over a plane, and so stands for its normal.
    slope: vec2f,
}

fn place_of(pixel: vec4f) -> Place {
    if (OUTPUT & OUTPUT_GEOMETRY) == 0u {
        return Place(pixel, vec2f(0.0));
    }
    return Place(pixel, vec2f(dpdx(pixel.w), dpdy(pixel.w)));
}

fn brightest(color: vec3f) -> f32 {
    return max(max(color.r, color.g), color.b);
}

fn opaque(color: vec3f, emission: vec3f, clarity: f32, kind: u32, place: Place) -> Fragment {
    var out = Fragment(vec4f(color, 1.0), vec4f(0.0), vec4u(0u));
    if (OUTPUT & OUTPUT_EMISSION) != 0u {
        out.emission = vec4f(emission, 1.0);
    }
    if (OUTPUT & OUTPUT_GEOMETRY) != 0u {
        // Models are all creases, and must stay easy to see.
        let exposure = saturate(clarity - brightest(emission) / max(brightest(color), 1e-3)) * select(1.0, 0.5, kind == KIND_MODEL);
        let depth = (bitcast<u32>(place.pixel.w) << 1u) & 0xffffff00u;
        let word = depth | (u32(i32(exposure * 63.0 + 0.5)) << 2u) | kind;
        let slope = bitcast<vec2u>(place.slope) + 0x8000u;
        out.geometry = vec4u(word, (slope.x & 0xffff0000u) | (slope.y >> 16u), 0u, 0u);
    }
    return out;
}

fn transparent(color: vec4f, emission: vec3f, pixel: vec4f) -> Fragment {
    if OUTPUT == 0u {
        return Fragment(color, vec4f(0.0), vec4u(0u));
    }
    let light = clamp(max(emission, color.rgb - color.a), vec3f(0.0), color.rgb);
    if OUTPUT != OUTPUT_UNSORTED {
        return Fragment(color, vec4f(light, color.a), vec4u(0u));
    }
    // Weighted blending: what is half as far counts four times. The bounds keep sums within a half float.
    let weight = clamp(pixel.z * pixel.z * 1e4, 0.01, 100.0);
    return Fragment(vec4f(color.rgb - light, color.a) * weight, vec4f(light, color.a), vec4u(0u));
}
