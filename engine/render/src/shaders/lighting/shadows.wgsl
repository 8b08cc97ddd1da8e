// Reads the shadow atlas, which `shadows/tile.rs` lays out.

@group(LAMP_GROUP) @binding(2) var atlas: texture_depth_2d_array;
@group(LAMP_GROUP) @binding(3) var atlas_sampler: sampler_comparison;

const PAGE = 1536.0;
const CUBE_MARGIN = 2.0;
const CUBE_NEAR = 2.0;
// The least step of the atlas's depth, and half as much again.
const DEPTH_STEP = 1.5 / 65535.0;
// A point is looked up so many texels off its face, so that the face does not shade itself. It takes more where
// light skims the face.
const LEAST_OFFSET = 0.6;
const MOST_OFFSET = 1.8;

fn filtered(uv: vec2f, page: i32, depth: f32) -> f32 {
    let step = vec2f(0.5, -0.5) / PAGE;
    let nearer = depth + DEPTH_STEP;
    return 0.25 * (
        textureSampleCompareLevel(atlas, atlas_sampler, uv + step.xx, page, nearer)
        + textureSampleCompareLevel(atlas, atlas_sampler, uv + step.xy, page, nearer)
        + textureSampleCompareLevel(atlas, atlas_sampler, uv + step.yx, page, nearer)
        + textureSampleCompareLevel(atlas, atlas_sampler, uv + step.yy, page, nearer));
}

fn off_face(spot: Spot, texel: f32, cosine: f32) -> vec3f {
    let sine = sqrt(saturate(1.0 - cosine * cosine));
    return spot.to_shadow + spot.normal * (spot.slack + texel * mix(LEAST_OFFSET, MOST_OFFSET, sine));
}

fn largest(vector: vec3f) -> f32 {
    return max(max(vector.x, vector.y), vector.z);
}

// How much of a light gets to a spot that is `offset` from it. `cube` is `Cube::place`.
fn unshadowed(cube: vec3f, offset: vec3f, cosine: f32, spot: Spot) -> f32 {
    let texels = max(cube.z * PAGE, 8.0);
    let way = offset + off_face(spot, largest(abs(offset)) * 2.0 / texels, cosine);
    let size = abs(way);
    let depth = max(largest(size), 1e-3);
    let axis = select(select(2.0, 1.0, size.y == depth), 0.0, size.x == depth);
    let turned = select(select(way.zxy, way.yzx, axis == 1.0), way, axis == 0.0);
    let side = axis * 2.0 + select(0.0, 1.0, turned.x < 0.0);
    let within = turned.yz * ((0.5 - CUBE_MARGIN / texels) / depth) + 0.5;
    let page = floor(cube.y);
    let uv = vec2f(cube.x, cube.y - page) + (within + vec2f(side, 0.0)) * cube.z;
    return filtered(uv, i32(page), saturate(CUBE_NEAR / depth));
}

fn sunlit(spot: Spot, cosine: f32) -> f32 {
    let aside = abs(vec2f(dot(spot.point, frame.sun_across.xyz), dot(spot.point, frame.sun_down.xyz)));
    // The fine grid gives way to the coarse one by dithering, which saves reading both.
    let dither = fract(dot(spot.pixel.xy, vec2f(0.7548777, 0.5698403)));
    let is_coarse = max(aside.x, aside.y) > frame.sun_grids.x * (2.45 - 0.5 * dither);
    let extent = 6.0 * select(frame.sun_grids.x, frame.sun_grids.y, is_coarse);
    let point = vec4f(spot.point + off_face(spot, extent / PAGE, cosine), 1.0);
    let uv = vec2f(dot(point, frame.sun_across), dot(point, frame.sun_down)) / extent;
    return filtered(uv, i32(frame.sun_grids.z) + i32(is_coarse), dot(point, frame.sun_depth));
}
