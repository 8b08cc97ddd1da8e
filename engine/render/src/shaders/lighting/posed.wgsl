// A model's vertex in its pose, and the holes in its skin: what both kinds of shadow start from.

@group(1) @binding(0) var skin: texture_2d_array<f32>;
@group(1) @binding(1) var table: texture_2d<u32>;

struct ModelVertex {
    @builtin(vertex_index) index: u32,
    @location(0) uv: vec2f,
}

struct Joints {
    @location(2) numbers: vec4u,
    @location(3) weights: vec4f,
}

// See `shadows/casters.rs`.
struct Posture {
    @location(4) leap: vec4f,
    @location(5) poses: vec2u,
    @location(6) blend: vec2f,
}

fn morphed(old: MeshPoint, fresh: MeshPoint, posture: Posture) -> vec4f {
    return vec4f(mix(old.position, fresh.position, between(old, fresh, posture.blend.x, posture.leap)), 1.0);
}

fn posed_mdl(index: u32, posture: Posture) -> vec4f {
    return morphed(compact_point(posture.poses.x + index), compact_point(posture.poses.y + index), posture);
}

fn posed_mesh(index: u32, joints: Joints, posture: Posture) -> vec4f {
    if SKINNED {
        return vec4f(skinned(mesh_point(index), posture.poses.x, joints.numbers, joints.weights).position, 1.0);
    }
    return morphed(mesh_point(posture.poses.x + index), mesh_point(posture.poses.y + index), posture);
}

fn is_hole(uv: vec2f) -> bool {
    return CUTOUT && textureLoad(skin, vec2i(fract(uv) * vec2f(textureDimensions(skin)) * 0.9999), 0, 0).a < 0.5;
}
