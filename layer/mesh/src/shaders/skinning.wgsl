@group(2) @binding(0) var<storage> palette: array<mat3x4f>;

// `first` is what `Animator::pose` returned, and the rest is the vertex's own.
fn skinned(point: MeshPoint, first: u32, joints: vec4u, weights: vec4f) -> MeshPoint {
    var rows = palette[first + joints.x] * weights.x;
    // The weights fall, and most vertices have one or two.
    if weights.y > 0.0 {
        rows += palette[first + joints.y] * weights.y;
        if weights.z > 0.0 {
            rows += palette[first + joints.z] * weights.z + palette[first + joints.w] * weights.w;
        }
    }
    let normal = vec4f(point.normal, 0.0) * rows;
    return MeshPoint(vec4f(point.position, 1.0) * rows, normal * inverseSqrt(max(dot(normal, normal), 1e-30)));
}
