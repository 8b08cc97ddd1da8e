// Models: two poses blended, then shaded by vertex.

@group(1) @binding(1) var table: texture_2d<u32>;

// `VIEW_MODEL_DEPTH` of `models/instance.rs`.
const IN_HAND = 0.7;

struct Model {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
    @location(1) light: vec4f,
}

// See `models/instance.rs`.
struct Instance {
    @location(4) clip_x: vec4f,
    @location(5) clip_y: vec4f,
    @location(6) clip_w: vec4f,
    @location(7) light: vec4f,
    @location(8) shade_and_blend: vec4f,
    @location(9) poses: vec2u,
    @location(10) depth: vec2f,
    @location(11) leap: vec4f,
}

fn shade(normal: vec3f, instance: Instance) -> f32 {
    let facing = dot(normal, instance.shade_and_blend.xyz);
    return 1.0 + max(facing, facing * (13.0 / 44.0));
}

fn placed(position: vec3f, shading: f32, uv: vec2f, instance: Instance) -> Model {
    let point = vec4f(position, 1.0);
    let w = dot(instance.clip_w, point);
    let z = instance.depth.x + instance.depth.y * w;
    let clip = vec4f(dot(instance.clip_x, point), dot(instance.clip_y, point), z, w);
    let light = min(instance.light.rgb * shading, vec3f(1.0)) * select(2.0, 1.0, DIM);
    return Model(lift_outline(clip), uv, vec4f(light, instance.light.a));
}

fn blended(old: MeshPoint, fresh: MeshPoint, uv: vec2f, instance: Instance) -> Model {
    let blend = between(old, fresh, instance.shade_and_blend.w, instance.leap);
    let shading = mix(shade(old.normal, instance), shade(fresh.normal, instance), blend);
    return placed(mix(old.position, fresh.position, blend), shading, uv, instance);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @location(0) uv: vec2f, instance: Instance) -> Model {
    return blended(compact_point(instance.poses.x + index), compact_point(instance.poses.y + index), uv, instance);
}

fn wear_skin(pixel: vec4f, uv: vec2f, light: vec4f, highlights: vec3f) -> Fragment {
    let place = place_of(pixel);
    var paint = lit_texel(tiling_sampler, uv, 0, light.rgb);
    paint.color += highlights;
    paint.alpha *= light.a;
    paint.kind = select(KIND_MODEL, KIND_APART, pixel.z >= IN_HAND);
    // The fog is no varying here: a model's triangles are small, and each would have to set it up.
    return finish(paint, globals.fog, place);
}

@fragment
fn fragment(in: Model) -> Fragment {
    return wear_skin(in.pixel, in.uv, in.light, vec3f());
}
