// Chooses the faces to draw.

@group(1) @binding(0) var<storage> face_leafs: array<u32>;
// For each chunk, the faces that were not hidden when it was last tested.
@group(1) @binding(1) var<storage, read_write> seen: array<u32>;

// The camera, in a brush model's space.
struct Viewer {
    eye: vec3f,
    // From an offset from the eye to x, y and w in clip space.
    to_clip: mat3x3f,
}

fn viewer_of(job: Job) -> Viewer {
    let to_clip = mat3x3f(placement_row(job, 4u).xyz, placement_row(job, 5u).xyz, placement_row(job, 6u).xyz);
    return Viewer(placement_row(job, 3u).xyz, to_clip);
}

fn box_of(face: u32, viewer: Viewer) -> Box {
    let reach = faces[face].reach;
    let to_clip = viewer.to_clip;
    let centre = to_clip * (faces[face].centre - viewer.eye);
    return Box(centre, to_clip[0] * reach.x, to_clip[1] * reach.y, to_clip[2] * reach.z);
}

// How far a point is inside each side of the view.
fn inside(point: vec3f) -> vec4f {
    return point.z + vec4f(point.xy, -point.xy);
}

fn in_frustum(box: Box) -> bool {
    return all(inside(box.centre) + abs(inside(box.x)) + abs(inside(box.y)) + abs(inside(box.z)) >= vec4f(0.0));
}

// The faces of brush entities are in no leaf, and always pass.
fn in_visible_leaf(face: u32, visibility: u32) -> bool {
    var entry = faces[face].first_leaf;
    let end = faces[face + 1u].first_leaf;
    var found = entry == end;
    if !found {
        loop {
            let bit = face_leafs[entry];
            found = ((frame_data[visibility + (bit >> 7u)][(bit >> 5u) & 3u] >> (bit & 31u)) & 1u) != 0u;
            continuing {
                entry++;
                break if found || entry >= end;
            }
        }
    }
    return found;
}

fn triangles_of(face: u32) -> u32 {
    let corners = corners_of(face);
    return corners.y - corners.x - 2u;
}

fn all_faces(job: Job) -> u32 {
    return 0xffffffffu >> (32u - job.face_count);
}

// Those of `candidates` that face the eye. This has a loop of its own, so that no lane sits through the dearer tests
// of its neighbours for a face that is turned away.
fn facing(job: Job, candidates: u32, eye: vec3f) -> u32 {
    var found = 0u;
    var left = candidates;
    if left != 0u {
        loop {
            let slot = firstTrailingBit(left);
            found |= u32(dot(faces[job.chunk + 1u + slot].plane, vec4f(eye, -1.0)) > 0.0) << slot;
            continuing {
                left &= left - 1u;
                break if left == 0u;
            }
        }
    }
    return found;
}

struct Judgement {
    visible_faces: u32,
    // Those of the visible faces that are not yet drawn.
    triangles: u32,
    hidden_triangles: u32,
}

// Tests the faces in `candidates`, and with `occlude` against the depth pyramid too.
fn judge(job: Job, candidates: u32, drawn: u32, occlude: bool) -> Judgement {
    let viewer = viewer_of(job);
    let visibility = cull.visibility;
    let near = vec2f(cull.near, 0.0);
    let pyramid = shape;
    var judgement = Judgement();
    let whole = box_of(job.chunk, viewer);
    var left = select(0u, candidates, in_frustum(whole));
    if occlude && left != 0u && is_hidden(whole, near, pyramid) {
        left = 0u;
        // About half of them face the eye.
        let vertices = faces[job.chunk + 1u + job.face_count].first_vertex - faces[job.chunk].first_vertex;
        judgement.hidden_triangles = vertices / 2u - job.face_count;
    }
    left = facing(job, left, viewer.eye);
    if left != 0u {
        loop {
            let slot = firstTrailingBit(left);
            let face = job.chunk + 1u + slot;
            let box = box_of(face, viewer);
            if in_frustum(box) && (visibility == 0u || in_visible_leaf(face, visibility)) {
                let triangles = triangles_of(face);
                if occlude && is_hidden(box, near, pyramid) {
                    judgement.hidden_triangles += triangles;
                } else {
                    judgement.visible_faces |= 1u << slot;
                    judgement.triangles += select(triangles, 0u, ((drawn >> slot) & 1u) != 0u);
                }
            }
            continuing {
                left &= left - 1u;
                break if left == 0u;
            }
        }
    }
    return judgement;
}

@compute @workgroup_size(LANES)
fn mark_all(@builtin(global_invocation_id) id: vec3u) {
    if id.x < cull.job_count {
        let job = job_at(id.x);
        let judgement = judge(job, all_faces(job), 0u, false);
        verdicts[id.x] = Verdict(judgement.visible_faces, judgement.triangles * 3u);
    }
}

@compute @workgroup_size(LANES)
fn mark_occluders(@builtin(global_invocation_id) id: vec3u) {
    if id.x < cull.job_count {
        let job = job_at(id.x);
        let candidates = seen[job.memory] & all_faces(job);
        var judgement = Judgement();
        if candidates != 0u {
            judgement = judge(job, candidates, 0u, false);
        }
        verdicts[id.x] = Verdict(judgement.visible_faces, judgement.triangles * 3u);
    }
}

@compute @workgroup_size(LANES)
fn mark_rest(@builtin(global_invocation_id) id: vec3u) {
    if id.x < cull.job_count {
        let job = job_at(id.x);
        let drawn = verdicts[id.x].visible_faces;
        let judgement = judge(job, all_faces(job), drawn, true);
        verdicts[id.x] = Verdict(judgement.visible_faces & ~drawn, judgement.triangles * 3u);
        if job.memory != 0u {
            seen[job.memory] = judgement.visible_faces;
        }
        count_hidden(judgement.hidden_triangles);
    }
}
