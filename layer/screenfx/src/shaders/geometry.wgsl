// Reads the G-buffer's geometry. A texel is two words, both 0 where nothing was drawn:
//
//   x   a float's top 24 bits but for its sign, for the nearness; 6 bits of exposure; 2 of kind
//   y   a float's top 16 bits each, for the slope

struct Geometry {
    // One over the depth, and what that gains with each pixel across and down.
    nearness: f32,
    slope: vec2f,
    // How much of its colour shadows and decals may take: none of what glows or is lost in fog.
    exposure: f32,
    kind: u32,
}

fn nearness_in(word: u32) -> f32 {
    return bitcast<f32>((word & 0xffffff00u) >> 1u);
}

fn geometry_at(geometry: texture_2d<u32>, pixel: vec2i) -> Geometry {
    let texel = textureLoad(geometry, pixel, 0);
    let nearness = nearness_in(texel.x);
    let exposure = f32(i32((texel.x >> 2u) & 63u)) * (1.0 / 63.0);
    return Geometry(nearness, bitcast<vec2f>(vec2u(texel.y & 0xffff0000u, texel.y << 16u)), exposure, texel.x & 3u);
}

fn soft_fade(geometry: texture_2d<u32>, pixel: vec4f, distance: f32) -> f32 {
    let behind = 1.0 / max(geometry_at(geometry, vec2i(pixel.xy)).nearness, 1e-12);
    return saturate((behind - 1.0 / pixel.w) / max(distance, 1e-9));
}
