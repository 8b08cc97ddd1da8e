// The stages of a link that reads a picture: one triangle over the whole target, or a quad for each instance.

struct ChainFragment {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat, either) color: vec4f,
}

fn chain_corner(index: u32) -> vec2f {
    return vec2f(vec2u(index & 1u, index >> 1u));
}

fn chain_clip(place: vec2f) -> vec4f {
    return vec4f(place.x * 2.0 - 1.0, 1.0 - place.y * 2.0, 0.0, 1.0);
}

fn chain_shade(in: ChainFragment, color: vec4f) -> vec4f {
    return shade(Pixel(in.position.xy, in.uv, color, vec3f(0.0, 0.0, 1.0)));
}

@vertex
fn chain_cover(@builtin(vertex_index) index: u32) -> ChainFragment {
    let uv = chain_corner(index) * 2.0;
    return ChainFragment(chain_clip(uv), uv, vec4f());
}

@fragment
fn chain_same_size(in: ChainFragment) -> @location(0) vec4f {
    return chain_shade(in, textureLoad(chain_source, vec2i(in.position.xy), 0));
}

@fragment
fn chain_stretched(in: ChainFragment) -> @location(0) vec4f {
    return chain_shade(in, source(in.uv));
}

// The area is in fractions of the target.
@vertex
fn chain_quad(@builtin(vertex_index) index: u32, @location(0) area: vec4f, @location(1) color: vec4f) -> ChainFragment {
    let uv = chain_corner(index);
    return ChainFragment(chain_clip(mix(area.xy, area.zw, uv)), uv, color);
}

@fragment
fn chain_colored(in: ChainFragment) -> @location(0) vec4f {
    return chain_shade(in, in.color);
}
