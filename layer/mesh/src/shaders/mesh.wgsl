// Lights meshes. The overrides are the fields of `variation.rs`.

override NORMALS: bool;
override TEXTURED: bool;
override COLORS: bool;
override COMPACT: bool;
override MORPHS: bool;
override SKINNED: bool;
override ALPHA: u32;
override UNLIT: bool;
override SHINY: bool;
override DIRECTIONAL_LIGHTS: bool;
override POINT_LIGHTS: bool;
override SPOT_LIGHTS: bool;
override FOG: u32;
override ENCODES: bool;
override SCENERY: bool;

const CUTS_OUT = 1u;
const BLENDS = 2u;

struct Frame {
    to_clip: mat4x4f,
    eye: vec3f,
    fog_slope: f32,
    fog_color: vec3f,
    fog_offset: f32,
    ambient: vec3f,
}

// The same buffer again. `ends` are the rows at which each kind of light ends.
struct Lights {
    frame: Frame,
    ends: vec4u,
    rows: array<vec4f>,
}

struct Material {
    color: vec4f,
    emission: vec3f,
    cutoff: f32,
    specular: f32,
    shininess: f32,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<storage> lights: Lights;
@group(0) @binding(2) var filtering: sampler;
@group(1) @binding(0) var<uniform> material: Material;
@group(1) @binding(1) var image: texture_2d<f32>;
@group(1) @binding(2) var table: texture_2d<u32>;

struct Vertex {
    @builtin(vertex_index) index: u32,
    @location(0) uv: vec2f,
    @location(1) color: vec4f,
    @location(2) joints: vec4u,
    @location(3) weights: vec4f,
}

struct Instance {
    @location(4) world_x: vec4f,
    @location(5) world_y: vec4f,
    @location(6) world_z: vec4f,
    @location(7) tint: vec4f,
    @location(8) shape_weights: vec4f,
    @location(9) first_entries: vec4u,
    @location(10) normal_x: vec3f,
    @location(11) normal_y: vec3f,
    @location(12) normal_z: vec3f,
    @location(13) first_joint: u32,
}

struct Surface {
    @builtin(position) @invariant pixel: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) color: vec4f,
}

fn to_linear(color: vec3f) -> vec3f {
    return select(pow((color + 0.055) / 1.055, vec3f(2.4)), color / 12.92, color <= vec3f(0.04045));
}

fn to_srgb(color: vec3f) -> vec3f {
    return select(1.055 * pow(color, vec3f(1.0 / 2.4)) - 0.055, color * 12.92, color <= vec3f(0.0031308));
}

fn point_at(entry: u32) -> MeshPoint {
    if COMPACT {
        return compact_point(entry);
    }
    return mesh_point(entry);
}

fn morphed(index: u32, instance: Instance) -> MeshPoint {
    if !MORPHS {
        return point_at(index);
    }
    var sum = MeshPoint();
    for (var shape = 0; shape < 4; shape++) {
        let point = point_at(instance.first_entries[shape] + index);
        sum.position += point.position * instance.shape_weights[shape];
        sum.normal += point.normal * instance.shape_weights[shape];
    }
    return sum;
}

@vertex
fn vertex(in: Vertex, instance: Instance) -> Surface {
    var point = morphed(in.index, instance);
    if SKINNED {
        point = skinned(point, instance.first_joint, in.joints, in.weights);
    }
    let position = vec4f(point.position, 1.0) * mat3x4f(instance.world_x, instance.world_y, instance.world_z);
    let normal = mat3x3f(instance.normal_x, instance.normal_y, instance.normal_z) * point.normal;
    var color = material.color * instance.tint;
    if COLORS {
        color *= vec4f(to_linear(in.color.rgb), in.color.a);
    }
    return Surface(frame.to_clip * vec4f(position, 1.0), position, normal, in.uv, color);
}

// Linear, and not premultiplied.
fn own_color(in: Surface) -> vec4f {
    if TEXTURED {
        let texel = textureSample(image, filtering, in.uv);
        return in.color * vec4f(to_linear(texel.rgb / max(texel.a, 1e-4)), texel.a);
    }
    return in.color;
}

// It may discard, so every derivative must be taken before it is called.
fn cut_out(color: vec4f) {
    if ALPHA == CUTS_OUT && color.a < material.cutoff {
        discard;
    }
}

// On the side that is seen.
fn normal_of(in: Surface, is_front: bool) -> vec3f {
    if NORMALS {
        return normalize(in.normal) * select(-1.0, 1.0, is_front);
    }
    let across = normalize(cross(dpdx(in.position), dpdy(in.position)));
    return across * select(-1.0, 1.0, dot(across, frame.eye - in.position) > 0.0);
}

struct Shading {
    color: vec3f,
    position: vec3f,
    normal: vec3f,
    toward_eye: vec3f,
}

// The share of a light's colour that goes to the eye.
fn reflected(shading: Shading, toward_light: vec3f) -> vec3f {
    let facing = max(dot(shading.normal, toward_light), 0.0);
    if SHINY {
        let aligned = max(dot(shading.normal, normalize(toward_light + shading.toward_eye)), 1e-6);
        return (shading.color + material.specular * pow(aligned, material.shininess)) * facing;
    }
    return shading.color * facing;
}

// `light.rs` has the rows.
fn from_point(shading: Shading, row: u32, has_cone: bool) -> vec3f {
    let color = lights.rows[row];
    let place = lights.rows[row + 1u];
    let offset = place.xyz - shading.position;
    let squared = max(dot(offset, offset), 1e-12);
    let toward_light = offset * inverseSqrt(squared);
    var share = saturate(1.0 - squared * place.w);
    if has_cone {
        let cone = lights.rows[row + 2u];
        share *= saturate(cone.w - dot(cone.xyz, toward_light) * color.w);
    }
    return reflected(shading, toward_light) * color.rgb * share * share;
}

fn lit(shading: Shading) -> vec3f {
    let ends = lights.ends;
    var sum = shading.color * frame.ambient;
    for (var row = 0u; DIRECTIONAL_LIGHTS && row < ends.x; row += 3u) {
        sum += reflected(shading, -lights.rows[row + 2u].xyz) * lights.rows[row].rgb;
    }
    for (var row = ends.x; POINT_LIGHTS && row < ends.y; row += 3u) {
        sum += from_point(shading, row, false);
    }
    for (var row = ends.y; SPOT_LIGHTS && row < ends.z; row += 3u) {
        sum += from_point(shading, row, true);
    }
    return sum;
}

fn encoded(color: vec3f) -> vec3f {
    if ENCODES {
        return to_srgb(saturate(color));
    }
    return color;
}

@fragment
fn color(in: Surface, @builtin(front_facing) is_front: bool) -> Fragment {
    let place = place_of(in.pixel);
    let own = own_color(in);
    let normal = normal_of(in, is_front);
    cut_out(own);
    var emission = material.emission;
    var color = emission + own.rgb;
    if UNLIT {
        emission = color;
    } else {
        color = emission + lit(Shading(own.rgb, in.position, normal, normalize(frame.eye - in.position)));
    }
    var clarity = 1.0;
    if FOG != 0u {
        let depth = distance(frame.eye, in.position) * frame.fog_slope + frame.fog_offset;
        clarity = select(exp(depth), saturate(depth), FOG == 1u);
        color = mix(frame.fog_color, color, clarity);
    }
    emission = encoded(emission * clarity);
    if ALPHA == BLENDS {
        return transparent(vec4f(encoded(color), 1.0) * saturate(own.a), emission * saturate(own.a), in.pixel);
    }
    return opaque(encoded(color), emission, clarity, select(KIND_MODEL, KIND_FIXED, SCENERY), place);
}

@fragment
fn normals(in: Surface, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    let normal = normal_of(in, is_front);
    cut_out(own_color(in));
    return vec4f(normal * 0.5 + 0.5, 1.0);
}

@fragment
fn depth(in: Surface) {
    cut_out(own_color(in));
}
