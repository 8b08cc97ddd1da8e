// The source of a link that reads a picture.

@group(0) @binding(0) var chain_source: texture_2d<f32>;

fn source(uv: vec2f) -> vec4f {
    return textureSampleLevel(chain_source, smooth_sampler, uv, 0.0);
}

fn source_texel(place: vec2i) -> vec4f {
    return textureLoad(chain_source, clamp(place, vec2i(0), vec2i(textureDimensions(chain_source)) - 1), 0);
}

fn source_size() -> vec2f {
    return vec2f(textureDimensions(chain_source));
}
