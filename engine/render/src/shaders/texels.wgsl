// Reads the textures that `textures/paletted.rs` and `textures/true_color.rs` make.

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

// Alpha is 1 unless the texture is soft, and the kind is left for the caller to set. It may discard, so every
// derivative must be taken before it is called.
fn lit_texel(filtering: sampler, uv: vec2f, layer: i32, light: vec3f) -> Paint {
    let texel = read_layer(filtering, uv, layer);
    var glow = texel;
    if GLOW && (CUTOUT || TRUE_COLOR) {
        glow = read_layer(filtering, uv, layer + 1);
    }
    var color = texel.rgb;
    if CUTOUT {
        if texel.a < LEAST_COVERAGE {
            discard;
        }
        if !TRUE_COLOR {
            color /= texel.a;
        }
    }
    var emission = vec3f(0.0);
    if LIGHT_ONLY {
        color = light * 0.5;
    } else if !GLOW {
        color *= light;
    } else if TRUE_COLOR {
        emission = glow.rgb;
        color = color * light + glow.rgb;
    } else {
        emission = color * (1.0 - glow.a);
        color *= light * glow.a + (1.0 - glow.a);
    }
    return Paint(color, select(1.0, texel.a, SOFT), emission, KIND_APART);
}
