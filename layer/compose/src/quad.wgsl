@group(0) @binding(0) var page: texture_2d<f32>;

struct Quad {
    // Left, top, right and bottom, in clip space and in the image's texels.
    @location(0) area: vec4f,
    @location(1) source: vec4f,
    // The image's corner and size on the page. A plain fill has no size.
    @location(2) slot: vec4u,
    @location(3) color: vec4f,
}

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) texel: vec2f,
    // The first and last texel that may be shown.
    @location(1) @interpolate(flat, either) limits: vec4f,
    @location(2) @interpolate(flat, either) slot: vec4f,
    @location(3) @interpolate(flat, either) color: vec4f,
}

// Settles pixels whose centre lies exactly between two texels, so that both triangles choose alike.
const TIE_BREAK = 1.0 / 512.0;

@vertex
fn vertex(@builtin(vertex_index) index: u32, quad: Quad) -> Fragment {
    let far = vec2<bool>((index & 1u) != 0u, (index & 2u) != 0u);
    return Fragment(
        vec4f(select(quad.area.xy, quad.area.zw, far), 0.0, 1.0),
        select(quad.source.xy, quad.source.zw, far) + TIE_BREAK,
        vec4f(floor(quad.source.xy), ceil(quad.source.zw) - 1.0),
        vec4f(quad.slot),
        quad.color,
    );
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let size = in.slot.zw;
    if size.x == 0.0 {
        return in.color;
    }
    let texel = min(max(floor(in.texel), in.limits.xy), in.limits.zw);
    let repeated = texel - size * floor((texel + 0.5) / size);
    return in.color * textureLoad(page, vec2i(in.slot.xy + repeated), 0);
}
