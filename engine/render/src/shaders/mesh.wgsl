// IQM, MD5 and MD3 models. The rest is in `model.wgsl`.

struct MeshVertex {
    @builtin(vertex_index) index: u32,
    @location(0) uv: vec2f,
    @location(1) color: vec4f,
    @location(2) joints: vec4u,
    @location(3) weights: vec4f,
}

@vertex
fn mesh_vertex(in: MeshVertex, instance: Instance) -> Model {
    var out: Model;
    if SKINNED {
        let point = skinned(mesh_point(in.index), instance.poses.x, in.joints, in.weights);
        out = placed(point.position, shade(point.normal, instance), in.uv, instance);
    } else {
        out = blended(mesh_point(instance.poses.x + in.index), mesh_point(instance.poses.y + in.index), in.uv, instance);
    }
    out.light *= in.color;
    return out;
}
