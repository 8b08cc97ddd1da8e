// Turns chunks of faces into indices and indirect draws. `world/cull.rs` describes the steps.
//
// For software rasterisers' sake, uniforms are read outside of loops, and the inner loops test at their ends.

struct Cull {
    planes: mat4x4f,
    // Where these lie in `frame_data`.
    jobs: u32,
    batches: u32,
    placements: u32,
    visibility: u32,
    job_count: u32,
}

struct Face {
    plane: vec4f,
    sphere: vec4f,
    // The first and the end of each.
    vertices: vec2u,
    leafs: vec2u,
}

struct Job {
    first_face: u32,
    face_count: u32,
    // 0 is the world's, whose vertices stay where they are.
    placement: u32,
    first_vertex: u32,
}

struct Verdict {
    visible_faces: u32,
    // Their number after `mark`; where they go after `arrange`.
    indices: u32,
}

struct Command {
    index_count: u32,
    instance_count: u32,
    first_index: u32,
    base_vertex: u32,
    first_instance: u32,
}

struct Commands {
    index_total: atomic<u32>,
    list: array<Command>,
}

@group(0) @binding(0) var<uniform> cull: Cull;
@group(0) @binding(1) var<storage> frame_data: array<vec4u>;
@group(0) @binding(2) var<storage> faces: array<Face>;
@group(0) @binding(3) var<storage> face_leafs: array<u32>;
@group(0) @binding(4) var<storage> vertices: array<u32>;
@group(0) @binding(5) var<storage, read_write> verdicts: array<Verdict>;
@group(0) @binding(6) var<storage, read_write> commands: Commands;
@group(0) @binding(7) var<storage, read_write> indices: array<u32>;
@group(0) @binding(8) var<storage, read_write> moved_vertices: array<u32>;

const LANES = 64u;
const VERTEX_WORDS = 9u;

fn job_at(index: u32) -> Job {
    let words = frame_data[cull.jobs + index];
    return Job(words.x, words.y, words.z, words.w);
}

// Rows 0 to 2 lead to the world. Row 3 is the eye in the model's space, and 1 for alternate textures.
fn placement_row(job: Job, row: u32) -> vec4f {
    return bitcast<vec4f>(frame_data[cull.placements + job.placement * 4u + row]);
}

fn to_world(job: Job) -> mat3x4f {
    return mat3x4f(placement_row(job, 0u), placement_row(job, 1u), placement_row(job, 2u));
}

// The faces of brush entities are in no leaf, and always pass.
fn in_visible_leaf(leafs: vec2u, visibility: u32) -> bool {
    var seen = leafs.x == leafs.y;
    if !seen {
        var entry = leafs.x;
        loop {
            let bit = face_leafs[entry];
            seen = ((frame_data[visibility + (bit >> 7u)][(bit >> 5u) & 3u] >> (bit & 31u)) & 1u) != 0u;
            continuing {
                entry++;
                break if seen || entry >= leafs.y;
            }
        }
    }
    return seen;
}

@compute @workgroup_size(LANES)
fn mark(@builtin(global_invocation_id) id: vec3u) {
    let planes = cull.planes;
    let visibility = cull.visibility;
    if id.x >= cull.job_count {
        return;
    }
    let job = job_at(id.x);
    let transform = to_world(job);
    let scale = length(transform[0].xyz);
    let eye = vec4f(placement_row(job, 3u).xyz, -1.0);
    var verdict = Verdict();
    for (var slot = 0u; slot < job.face_count; slot++) {
        let face = faces[job.first_face + slot];
        let inside = vec4f(vec4f(face.sphere.xyz, 1.0) * transform, 1.0) * planes;
        if dot(face.plane, eye) > 0.0 && all(inside > vec4f(-face.sphere.w * scale)) {
            if in_visible_leaf(face.leafs, visibility) {
                verdict.visible_faces |= 1u << slot;
                verdict.indices += (face.vertices.y - face.vertices.x - 2u) * 3u;
            }
        }
    }
    verdicts[id.x] = verdict;
}

var<workgroup> share_totals: array<u32, LANES>;

// One workgroup a batch, whose jobs are shared out among the lanes in order.
@compute @workgroup_size(LANES)
fn arrange(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    // Its first job, the end of its jobs, and its first index.
    let batch = frame_data[cull.batches + group.x];
    let share = (batch.y - batch.x + LANES - 1u) / LANES;
    let first = batch.x + lane * share;
    let end = min(first + share, batch.y);
    var total = 0u;
    for (var job = first; job < end; job++) {
        total += verdicts[job].indices;
    }
    share_totals[lane] = total;
    workgroupBarrier();

    if first >= end {
        return;
    }
    var used = 0u;
    for (var earlier = 0u; earlier < lane; earlier++) {
        used += share_totals[earlier];
    }
    for (var job = first; job < end; job++) {
        let count = verdicts[job].indices;
        verdicts[job].indices = batch.z + used;
        used += count;
    }
    if end == batch.y {
        commands.list[group.x] = Command(used, 1u, batch.z, 0u, 0u);
        atomicAdd(&commands.index_total, used);
    }
}

fn move_vertex(source: u32, destination: u32, transform: mat3x4f, alternate: u32) {
    let old = source * VERTEX_WORDS;
    let fresh = destination * VERTEX_WORDS;
    let position = bitcast<vec3f>(vec3u(vertices[old], vertices[old + 1u], vertices[old + 2u]));
    let moved = bitcast<vec3u>(vec4f(position, 1.0) * transform);
    moved_vertices[fresh] = moved.x;
    moved_vertices[fresh + 1u] = moved.y;
    moved_vertices[fresh + 2u] = moved.z;
    for (var word = 3u; word < VERTEX_WORDS - 1u; word++) {
        moved_vertices[fresh + word] = vertices[old + word];
    }
    moved_vertices[fresh + VERTEX_WORDS - 1u] = vertices[old + VERTEX_WORDS - 1u] | alternate;
}

// Copies the vertices of a brush entity's visible faces to where it stands.
@compute @workgroup_size(LANES)
fn place(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= cull.job_count {
        return;
    }
    let job = job_at(id.x);
    let transform = to_world(job);
    let alternate = u32(placement_row(job, 3u).w);
    let shift = job.first_vertex - faces[job.first_face].vertices.x;
    for (var left = select(verdicts[id.x].visible_faces, 0u, job.placement == 0u); left != 0u; left &= left - 1u) {
        let corners = faces[job.first_face + firstTrailingBit(left)].vertices;
        for (var vertex = corners.x; vertex < corners.y; vertex++) {
            move_vertex(vertex, vertex + shift, transform, alternate);
        }
    }
}

@compute @workgroup_size(LANES)
fn emit(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= cull.job_count {
        return;
    }
    let job = job_at(id.x);
    let shift = job.first_vertex - faces[job.first_face].vertices.x;
    var out = verdicts[id.x].indices;
    for (var left = verdicts[id.x].visible_faces; left != 0u; left &= left - 1u) {
        let corners = faces[job.first_face + firstTrailingBit(left)].vertices + shift;
        var rim = corners.x + 2u;
        loop {
            indices[out] = corners.x;
            indices[out + 1u] = rim - 1u;
            indices[out + 2u] = rim;
            continuing {
                out += 3u;
                rim++;
                break if rim >= corners.y;
            }
        }
    }
}
