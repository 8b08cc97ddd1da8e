// Blends two poses of a vertex. The farther it moves, the less it is blended: see `Instance` in `models/instance.rs`.

fn between(old: MeshPoint, fresh: MeshPoint, blend: f32, leap: vec4f) -> f32 {
    return mix(blend, 1.0, saturate(length((fresh.position - old.position) * leap.xyz) - leap.w));
}
