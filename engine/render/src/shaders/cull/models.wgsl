// Leaves hidden models out of their draws. One workgroup a draw.

// Where these lie in `frame_data`.
struct Lists {
    instances: u32,
    bounds: u32,
    batches: u32,
}

@group(0) @binding(0) var<uniform> lists: Lists;
@group(0) @binding(1) var<storage> frame_data: array<vec4u>;
@group(1) @binding(0) var<storage, read_write> verdicts: array<u32>;
@group(1) @binding(1) var<storage, read_write> commands: array<Command>;
@group(1) @binding(2) var<storage, read_write> kept: array<vec4u>;

const LANES = 64u;
// See `Instance` in `models/mod.rs`.
const INSTANCE_ROWS = 6u;

fn is_instance_hidden(index: u32, lists: Lists, pyramid: Shape) -> bool {
    let at = lists.instances + index * INSTANCE_ROWS;
    let rows = mat3x4f(bitcast<vec4f>(frame_data[at]), bitcast<vec4f>(frame_data[at + 1u]), bitcast<vec4f>(frame_data[at + 2u]));
    let to_clip = transpose(rows);
    let pair = frame_data[lists.bounds + index / 2u];
    let bounds = select(pair.xy, pair.zw, index % 2u == 1u);
    let low = unpack4x8unorm(bounds.x).xyz * 255.0;
    let reach = (unpack4x8unorm(bounds.y).xyz * 255.0 - low) / 2.0;
    let box = Box(to_clip * vec4f(low + reach, 1.0), to_clip[0] * reach.x, to_clip[1] * reach.y, to_clip[2] * reach.z);
    return is_hidden(box, bitcast<vec2f>(frame_data[at + 5u].zw), pyramid);
}

@compute @workgroup_size(LANES)
fn sift(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let own_lists = lists;
    let pyramid = shape;
    // Its first instance, the end of its instances, and the model's number of indices.
    let batch = frame_data[own_lists.batches + group.x];
    let share = share_of(batch.xy, lane);
    var total = 0u;
    for (var index = share.x; index < share.y; index++) {
        let verdict = u32(!is_instance_hidden(index, own_lists, pyramid));
        verdicts[index] = verdict;
        total += verdict;
    }
    var used = sum_before(share, lane, total);
    for (var index = share.x; index < share.y; index++) {
        if verdicts[index] != 0u {
            for (var row = 0u; row < INSTANCE_ROWS; row++) {
                kept[(batch.x + used) * INSTANCE_ROWS + row] = frame_data[own_lists.instances + index * INSTANCE_ROWS + row];
            }
            used++;
        }
    }
    if share.x < share.y && share.y == batch.y {
        commands[group.x] = Command(batch.z, used, 0u, 0u, 0u);
        count_hidden((batch.y - batch.x - used) * (batch.z / 3u));
    }
}
