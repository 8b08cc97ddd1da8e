// A square that faces the eye, under a lens of 90 degrees whose near plane is at 0.1.

override SOFT: bool;

@group(0) @binding(0) var geometry: texture_2d<u32>;

struct Card {
    @builtin(position) pixel: vec4f,
    @location(0) color: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32, @location(0) place: vec4f, @location(1) color: vec4f) -> Card {
    let offset = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 2.0 - 1.0;
    return Card(vec4f(place.xy + offset * place.w, 0.1, place.z), color);
}

@fragment
fn solid(in: Card) -> Fragment {
    return opaque(in.color.rgb, vec3f(), 1.0, KIND_FIXED, place_of(in.pixel));
}

@fragment
fn clear(in: Card) -> Fragment {
    var color = in.color;
    if SOFT {
        color *= soft_fade(geometry, in.pixel, 1.0);
    }
    return transparent(color, vec3f(), in.pixel);
}
