// Flat shadows. `shadows/flat.rs` tells how their depth keeps them from adding up.

struct Floor {
    @location(7) x: vec4f,
    @location(8) y: vec4f,
    @location(9) z: vec4f,
    @location(10) edges: vec4f,
    @location(11) depth_and_opacity: vec4f,
}

struct Flat {
    @builtin(position) pixel: vec4f,
    // The skin's, then from -1 to 1 across the floor.
    @location(0) uvs: vec4f,
    @location(1) @interpolate(flat, either) depth_and_opacity: vec4f,
}

struct Shade {
    @builtin(frag_depth) depth: f32,
    @location(0) color: vec4f,
}

fn flattened(point: vec4f, uv: vec2f, floor: Floor) -> Flat {
    let place = point * mat3x4f(floor.x, floor.y, floor.z);
    let across = (2.0 * place.xy - floor.edges.xy - floor.edges.zw) / max(floor.edges.zw - floor.edges.xy, vec2f(1e-3));
    return Flat(project(place), vec4f(uv, across), floor.depth_and_opacity);
}

@vertex
fn vertex(in: ModelVertex, posture: Posture, floor: Floor) -> Flat {
    return flattened(posed_mdl(in.index, posture), in.uv, floor);
}

@vertex
fn mesh_vertex(in: ModelVertex, joints: Joints, posture: Posture, floor: Floor) -> Flat {
    return flattened(posed_mesh(in.index, joints, posture), in.uv, floor);
}

@fragment
fn fragment(in: Flat) -> Shade {
    if max(abs(in.uvs.z), abs(in.uvs.w)) > 1.001 || is_hole(in.uvs.xy) {
        discard;
    }
    let depth = dot(vec3f(floor(in.pixel.xy) + 0.5, 1.0), in.depth_and_opacity.xyz);
    let color = fogged(vec3f(0.0), globals.fog, 1.0 / in.pixel.w);
    return Shade(saturate(depth), vec4f(color, 1.0) * in.depth_and_opacity.w);
}
