// Draws into a tile of the shadow atlas.

struct ToClip {
    @location(7) x: vec4f,
    @location(8) y: vec4f,
    @location(9) z: vec4f,
    @location(10) w: vec4f,
}

struct Cast {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
}

fn to_tile(point: vec4f, columns: ToClip) -> vec4f {
    return mat4x4f(columns.x, columns.y, columns.z, columns.w) * point;
}

// Two triangles that cover the tile.
@vertex
fn clear_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    let corner = (vec2u(0x1au, 0x34u) >> vec2u(index)) & vec2u(1u);
    return vec4f(vec2f(corner) * 2.0 - 1.0, 0.0, 1.0);
}

@vertex
fn brush_vertex(@location(0) position: vec3f, columns: ToClip) -> @builtin(position) vec4f {
    return to_tile(vec4f(position, 1.0), columns);
}

@vertex
fn model_vertex(in: ModelVertex, posture: Posture, columns: ToClip) -> Cast {
    return Cast(to_tile(posed_mdl(in.index, posture), columns), in.uv);
}

@vertex
fn mesh_vertex(in: ModelVertex, joints: Joints, posture: Posture, columns: ToClip) -> Cast {
    return Cast(to_tile(posed_mesh(in.index, joints, posture), columns), in.uv);
}

@fragment
fn solid_fragment() {}

@fragment
fn fragment(in: Cast) {
    if CUTOUT {
        if is_hole(in.uv) {
            discard;
        }
    }
}
