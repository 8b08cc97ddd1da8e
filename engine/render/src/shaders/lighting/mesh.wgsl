// IQM, MD5 and MD3 models under `lamps.wgsl`. The rest is in `model.wgsl`.

@vertex
fn lamplit_mesh_vertex(in: MeshVertex, instance: Instance) -> LamplitModel {
    if SKINNED {
        return lamplit(skinned(mesh_point(in.index), instance.poses.x, in.joints, in.weights), in.uv, in.color, instance);
    }
    return lamplit_blend(mesh_point(instance.poses.x + in.index), mesh_point(instance.poses.y + in.index), in.uv, in.color, instance);
}
