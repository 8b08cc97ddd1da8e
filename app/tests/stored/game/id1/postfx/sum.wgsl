var other: texture_2d<f32>;

fn shade(in: Pixel) -> vec4f {
    return source(in.uv) + vec4f(textureLoad(other, vec2i(), 0).r, 0.0, 0.0, 0.0);
}
