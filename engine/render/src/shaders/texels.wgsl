// Reads the textures that `texels.rs` makes.

override CUTOUT: bool;
override GLOW: bool;
override CRISP: bool;

@group(1) @binding(0) var texels: texture_2d_array<f32>;

const LEAST_COVERAGE = 0.666;

fn read_layer(filtering: sampler, uv: vec2f, layer: i32) -> vec4f {
    if CRISP {
        // Anisotropy needs a smooth filter, so squeeze the blend between two texels into one pixel.
        let size = vec2f(textureDimensions(texels));
        let border = round(uv * size);
        let pixel = clamp(fwidth(uv) * size, vec2f(1e-5), vec2f(1.0));
        let squeezed = border + clamp((uv * size - border) / pixel, vec2f(-0.5), vec2f(0.5));
        return textureSampleGrad(texels, filtering, squeezed / size, layer, dpdx(uv), dpdy(uv));
    }
    return textureSample(texels, filtering, uv, layer);
}

// It may discard, so every derivative must be taken before it is called.
fn lit_texel(filtering: sampler, uv: vec2f, layer: i32, light: vec3f) -> vec3f {
    var texel = read_layer(filtering, uv, layer);
    if CUTOUT {
        let coverage = texel.a;
        if GLOW {
            texel.a = read_layer(filtering, uv, layer + 1).a;
        }
        if coverage < LEAST_COVERAGE {
            discard;
        }
        texel = vec4f(texel.rgb / coverage, texel.a);
    }
    if GLOW {
        return texel.rgb * (light * texel.a + (1.0 - texel.a));
    }
    return texel.rgb * light;
}
