// Leaves out those triangles of a tiny model that face away or fall between the pixels.
// One workgroup for each block of each instance.

@group(1) @binding(0) var<storage, read_write> commands: array<Command>;
@group(1) @binding(1) var<storage, read_write> indices: array<u32>;
@group(3) @binding(1) var table: texture_2d<u32>;

const LANES = 16u;
// A lane has a bit for each of its triangles.
const BLOCK = LANES * 32u;
// In pixels. Direct3D and desktop Vulkan devices round corners to the nearest 256th. On one that is coarser, a
// tiny model may lose a pixel; `ROUNDING` would be safe there too, but undoes much of the gain.
const SLACK = 0.004;

struct Posture {
    // The rows that give x and y times w, in pixels from the centre of the first, and w.
    rows: mat3x4f,
    poses: vec2u,
    blend: f32,
    leap: vec4f,
}

fn on_screen(posture: Posture, vertex: u32) -> vec2f {
    let old = compact_point(posture.poses.x + vertex);
    let fresh = compact_point(posture.poses.y + vertex);
    let position = mix(old.position, fresh.position, between(old, fresh, posture.blend, posture.leap));
    let point = vec4f(position, 1.0) * posture.rows;
    return point.xy * (1.0 / point.z);
}

// How far four points are on the inner side of the edge from `a` to `b`, once that has been moved outward.
fn within(a: vec2f, b: vec2f, side: f32, xs: vec4f, ys: vec4f) -> vec4f {
    let edge = (b - a) * side;
    return edge.x * (ys - a.y) - edge.y * (xs - a.x) + (abs(edge.x) + abs(edge.y)) * SLACK;
}

// The corners are clockwise.
fn may_show(a: vec2f, b: vec2f, c: vec2f) -> bool {
    let low = min(min(a, b), c);
    let high = max(max(a, b), c);
    let first = ceil(low - SLACK);
    let last = floor(high + SLACK);
    let area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    // Rounding can turn a sliver round.
    let may_face = area > -4.0 * SLACK * (high.x - low.x + high.y - low.y + SLACK);

    let side = select(-1.0, 1.0, area > 0.0);
    let xs = vec4f(first.x, last.x, first.x, last.x);
    let ys = vec4f(first.y, first.y, last.y, last.y);
    let inside = min(min(within(a, b, side, xs, ys), within(b, c, side, xs, ys)), within(c, a, side, xs, ys));
    return may_face & all(first <= last) & (any(last - first > vec2f(1.0)) | any(inside >= vec4f(0.0)));
}

// Two entry points, not a flag: Mesa 22 compiles a shader anew, and keeps the copy, whenever it is given a uniform
// that decides much of it.
@compute @workgroup_size(LANES)
fn thin_all(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    thin(batch_at(lists.batch), group.xy, lane, false);
}

@compute @workgroup_size(LANES)
fn thin_unhidden(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let batch = batch_at(lists.batch);
    thin(batch, group.xy, lane, is_instance_hidden(batch.instances.x + group.x));
}

fn thin(batch: Batch, group: vec2u, lane: u32, is_hidden: bool) {
    let index = batch.instances.x + group.x;
    let block = vec2u(group.y * BLOCK, min(group.y * BLOCK + BLOCK, batch.triangles));
    let share = share_of(block, lane);

    var shown = 0u;
    if share.x < share.y && !is_hidden {
        let clip = clip_rows(index);
        let half = lists.screen / 2.0;
        let rows = mat3x4f(clip[0] * half.x + clip[2] * (half.x - 0.5), clip[2] * (half.y - 0.5) - clip[1] * half.y, clip[2]);
        let blend = bitcast<f32>(instance_row(index, 4u).w);
        let posture = Posture(rows, instance_row(index, 5u).xy, blend, bitcast<vec4f>(instance_row(index, 6u)));
        var slot = 0u;
        loop {
            let corners = compact_triangle(batch.first_triangle + share.x + slot);
            let shows = may_show(on_screen(posture, corners.x), on_screen(posture, corners.z), on_screen(posture, corners.y));
            shown |= u32(shows) << slot;
            continuing {
                slot++;
                break if share.x + slot >= share.y;
            }
        }
    }

    let first = batch.first_index + (group.x * batch.triangles + block.x) * 3u;
    var out = first + sum_before(share, lane, countOneBits(shown)) * 3u;
    if shown != 0u {
        loop {
            let corners = compact_triangle(batch.first_triangle + share.x + firstTrailingBit(shown));
            indices[out] = corners.x;
            indices[out + 1u] = corners.y;
            indices[out + 2u] = corners.z;
            continuing {
                out += 3u;
                shown &= shown - 1u;
                break if shown == 0u;
            }
        }
    }
    if share.x < share.y && share.y == block.y {
        let blocks = (batch.triangles + BLOCK - 1u) / BLOCK;
        commands[batch.first_command + group.x * blocks + group.y] = Command(out - first, 1u, first, 0u, index);
        count_hidden(select(0u, block.y - block.x, is_hidden));
    }
}
