// A vertex in one shape. Its entry is `GpuMesh::first_entry(shape)` plus its vertex index.
struct MeshPoint {
    position: vec3f,
    normal: vec3f,
}

fn table_entry(entry: u32) -> vec4u {
    return textureLoad(table, vec2u(entry & 2047u, entry >> 11u), 0);
}

fn mesh_point(entry: u32) -> MeshPoint {
    let words = table_entry(entry);
    return MeshPoint(bitcast<vec3f>(words.xyz), unpack4x8snorm(words.w).xyz);
}

// The same for a compact mesh, whose positions run from 0 to 255.
fn compact_point(entry: u32) -> MeshPoint {
    let words = table_entry(entry);
    let bytes = (vec3u(words.x) >> vec3u(0u, 8u, 16u)) & vec3u(255u);
    return MeshPoint(vec3f(vec3i(bytes)), unpack4x8snorm(words.y).xyz);
}

// A compact mesh's triangles follow its last shape.
fn compact_triangle(entry: u32) -> vec3u {
    let words = table_entry(entry);
    return vec3u(words.x & 0xffffu, words.x >> 16u, words.y);
}
