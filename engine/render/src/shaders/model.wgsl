// MDL models: two poses blended, then shaded by vertex.

override BLEND: bool;
override DIM: bool;

@group(1) @binding(1) var table: texture_2d<u32>;

struct Model {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
    @location(1) light: vec4f,
}

// The instance is `models/mod.rs`'s `Instance`.
struct Instance {
    @location(1) clip_x: vec4f,
    @location(2) clip_y: vec4f,
    @location(3) clip_w: vec4f,
    @location(4) light: vec4f,
    @location(5) shade_and_blend: vec4f,
    @location(6) poses: vec2u,
    @location(7) depth: vec2f,
}

fn shade(pose: vec2u, toward_light: vec3f) -> f32 {
    let facing = dot(unpack4x8snorm(pose.y).xyz, toward_light);
    return 1.0 + max(facing, facing * (13.0 / 44.0));
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @location(0) uv: vec2f, instance: Instance) -> Model {
    let old = table_entry(instance.poses.x + index);
    let fresh = table_entry(instance.poses.y + index);
    let blend = instance.shade_and_blend.w;
    let point = vec4f(mix(position(old), position(fresh), blend), 1.0);
    let w = dot(instance.clip_w, point);
    let z = instance.depth.x + instance.depth.y * w;
    let clip = vec4f(dot(instance.clip_x, point), dot(instance.clip_y, point), z, w);
    let shading = mix(shade(old, instance.shade_and_blend.xyz), shade(fresh, instance.shade_and_blend.xyz), blend);
    let light = min(instance.light.rgb * shading, vec3f(1.0)) * select(2.0, 1.0, DIM);
    return Model(lift_outline(clip), uv, vec4f(light, instance.light.a));
}

@fragment
fn fragment(in: Model) -> @location(0) vec4f {
    if OUTLINE != 0u {
        return WHITE;
    }
    // The fog is no varying here: a model's triangles are small, and each would have to set it up.
    let color = fogged(lit_texel(tiling_sampler, in.uv, 0, in.light.rgb), globals.fog, 1.0 / in.pixel.w);
    if BLEND {
        return vec4f(saturate(color), 1.0) * in.light.a;
    }
    return vec4f(color, 1.0);
}
