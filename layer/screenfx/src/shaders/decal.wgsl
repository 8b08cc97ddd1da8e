// Decals: a rectangle of the screen for each, in which the G-buffer's points are carried into the decal's own space.
// The result multiplies the picture.

@group(0) @binding(0) var geometry: texture_2d<u32>;
@group(0) @binding(1) var marks: texture_2d_array<f32>;
@group(0) @binding(2) var mark_sampler: sampler;

// See `decals.rs`.
struct Instance {
    @location(0) rectangle: vec4f,
    @location(1) x: vec4f,
    @location(2) y: vec4f,
    @location(3) z: vec4f,
    @location(4) normal_and_depth: vec4f,
    @location(5) color: vec4f,
    @location(6) layer_level_and_kind: vec4f,
    @location(7) lens: vec4f,
}

struct Decal {
    @builtin(position) pixel: vec4f,
    @location(0) @interpolate(flat, either) x: vec4f,
    @location(1) @interpolate(flat, either) y: vec4f,
    @location(2) @interpolate(flat, either) z: vec4f,
    @location(3) @interpolate(flat, either) normal: vec3f,
    @location(4) @interpolate(flat, either) color: vec4f,
    @location(5) @interpolate(flat, either) layer_level_and_kind: vec3f,
    @location(6) @interpolate(flat, either) lens: vec4f,
}

@vertex
fn vertex(in: Instance, @builtin(vertex_index) corner: u32) -> Decal {
    let place = select(in.rectangle.xy, in.rectangle.zw, vec2((corner & 1u) != 0u, (corner & 2u) != 0u));
    let clip = vec4f(place, in.normal_and_depth.w, 1.0);
    return Decal(clip, in.x, in.y, in.z, in.normal_and_depth.xyz, in.color, in.layer_level_and_kind.xyz, in.lens);
}

@fragment
fn fragment(in: Decal) -> @location(0) vec4f {
    let surface = geometry_at(geometry, vec2i(in.pixel.xy));
    let ray = ray_through(in.pixel.xy, in.lens);
    let point = vec4f(ray / max(surface.nearness, 1e-12), 1.0);
    let own = vec3f(dot(in.x, point), dot(in.y, point), dot(in.z, point));
    if surface.kind != u32(in.layer_level_and_kind.z + 0.5) || any(abs(own) > vec3f(1.0)) {
        discard;
    }
    let layer = i32(in.layer_level_and_kind.x + 0.5);
    let mark = textureSampleLevel(marks, mark_sampler, own.xy * 0.5 + 0.5, layer, in.layer_level_and_kind.y);
    // It fades toward the ends of its depth, and on surfaces that would stretch it.
    let facing = saturate(dot(normal_of(surface, ray, in.lens), in.normal) * 3.0 - 0.75);
    let strength = in.color.a * surface.exposure * facing * saturate(2.0 - 2.0 * abs(own.z));
    return vec4f(1.0 + (mark.rgb * in.color.rgb - mark.a) * strength, 1.0);
}
