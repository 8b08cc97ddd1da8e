// What all steps of culling the map share. `world/cull.rs` describes them.
//
// For software rasterisers' sake, uniforms are read outside of loops, and the inner loops test at their ends.

struct Cull {
    // Where these lie in `frame_data`.
    jobs: u32,
    batches: u32,
    placements: u32,
    visibility: u32,
    job_count: u32,
    near: f32,
}

// A face, or the chunk whose faces follow. Its vertices and leafs end where those of the next begin.
struct Face {
    plane: vec4f,
    centre: vec3f,
    first_vertex: u32,
    reach: vec3f,
    first_leaf: u32,
}

struct Job {
    // Its chunk's entry in `faces`.
    chunk: u32,
    face_count: u32,
    // Its entry in `seen`, or 0 if it hides nothing.
    memory: u32,
    // 0 is the world's, whose vertices stay where they are.
    placement: u32,
    // What to add to a vertex's number.
    shift: u32,
}

struct Verdict {
    visible_faces: u32,
    // Their number after marking; where they go after `arrange`.
    indices: u32,
}

@group(0) @binding(0) var<uniform> cull: Cull;
@group(0) @binding(1) var<storage> frame_data: array<vec4u>;
@group(0) @binding(2) var<storage> faces: array<Face>;
@group(0) @binding(3) var<storage, read_write> verdicts: array<Verdict>;

const LANES = 64u;

fn job_at(index: u32) -> Job {
    let words = frame_data[cull.jobs + index];
    return Job(words.x, words.y & 0xffu, words.y >> 8u, words.z, words.w);
}

// See `Placement` in `world/cull.rs`.
fn placement_row(job: Job, row: u32) -> vec4f {
    return bitcast<vec4f>(frame_data[cull.placements + job.placement * 7u + row]);
}

fn corners_of(face: u32) -> vec2u {
    return vec2u(faces[face].first_vertex, faces[face + 1u].first_vertex);
}
