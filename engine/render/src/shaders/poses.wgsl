// Reads a model's table. `models/mesh.rs` has the layout.

const TABLE_WIDTH_BITS = 11u;

fn table_entry(index: u32) -> vec2u {
    return textureLoad(table, vec2u(index & ((1u << TABLE_WIDTH_BITS) - 1u), index >> TABLE_WIDTH_BITS), 0).xy;
}

fn position(pose: vec2u) -> vec3f {
    return vec3f(vec3i((vec3u(pose.x) >> vec3u(0u, 8u, 16u)) & vec3u(255u)));
}
