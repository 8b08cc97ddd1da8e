// Turns the chosen faces into indices and indirect draws.

struct Commands {
    index_total: atomic<u32>,
    list: array<Command>,
}

@group(1) @binding(0) var<storage> vertices: array<u32>;
@group(1) @binding(1) var<storage, read_write> commands: Commands;
@group(1) @binding(2) var<storage, read_write> indices: array<u32>;
@group(1) @binding(3) var<storage, read_write> moved_vertices: array<u32>;

const VERTEX_WORDS = 9u;
const STYLES_WORD = 7u;
// Tells an item's faces apart.
const SHADING = vec3f(0.12, 0.05, 0.25);

// One workgroup a batch.
@compute @workgroup_size(LANES)
fn arrange(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    // Its first job, the end of its jobs, and its first index.
    let batch = frame_data[cull.batches + group.x];
    let share = share_of(batch.xy, lane);
    var total = 0u;
    for (var job = share.x; job < share.y; job++) {
        total += verdicts[job].indices;
    }
    var used = sum_before(share, lane, total);
    for (var job = share.x; job < share.y; job++) {
        let count = verdicts[job].indices;
        verdicts[job].indices = batch.z + used;
        used += count;
    }
    if share.x < share.y && share.y == batch.y {
        commands.list[group.x] = Command(used, 1u, batch.z, 0u, 0u);
        atomicAdd(&commands.index_total, used);
    }
}

fn move_vertex(source: u32, destination: u32, transform: mat3x4f, alternate: u32, light: u32) {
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
    // The sign of the lightmap's x marks the copy.
    moved_vertices[fresh + 5u] = vertices[old + 5u] | 0x80000000u;
    if light != 0u {
        moved_vertices[fresh + STYLES_WORD] = light;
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
    let transform = mat3x4f(placement_row(job, 0u), placement_row(job, 1u), placement_row(job, 2u));
    let marks = frame_data[cull.placements + job.placement * 7u + 3u].w;
    for (var left = select(verdicts[id.x].visible_faces, 0u, job.placement == 0u); left != 0u; left &= left - 1u) {
        let face = job.chunk + 1u + firstTrailingBit(left);
        let corners = corners_of(face);
        var light = 0u;
        if (marks >> 25u) != 0u {
            let normal = normalize(vec4f(faces[face].plane.xyz, 0.0) * transform);
            light = pack4x8unorm(vec4f(unpack4x8unorm(marks).rgb * (1.0 + dot(normal, SHADING)), 1.0));
        }
        for (var vertex = corners.x; vertex < corners.y; vertex++) {
            move_vertex(vertex, vertex + job.shift, transform, (marks >> 24u) & 1u, light);
        }
    }
}

@compute @workgroup_size(LANES)
fn emit(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= cull.job_count {
        return;
    }
    var left = verdicts[id.x].visible_faces;
    if left == 0u {
        return;
    }
    let job = job_at(id.x);
    var out = verdicts[id.x].indices;
    loop {
        let corners = corners_of(job.chunk + 1u + firstTrailingBit(left)) + job.shift;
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
        continuing {
            left &= left - 1u;
            break if left == 0u;
        }
    }
}
