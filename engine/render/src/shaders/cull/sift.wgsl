// Leaves hidden models out of their draws. One workgroup a draw.

@group(1) @binding(0) var<storage, read_write> verdicts: array<u32>;
@group(1) @binding(1) var<storage, read_write> commands: array<Command>;
@group(1) @binding(2) var<storage, read_write> kept: array<vec4u>;

const LANES = 64u;

@compute @workgroup_size(LANES)
fn sift(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let batch = batch_at(group.x);
    let range = select(batch.instances, vec2u(0u), batch.is_tiny);
    let share = share_of(range, lane);
    var total = 0u;
    for (var index = share.x; index < share.y; index++) {
        let verdict = u32(!is_instance_hidden(index));
        verdicts[index] = verdict;
        total += verdict;
    }
    var used = sum_before(share, lane, total);
    for (var index = share.x; index < share.y; index++) {
        if verdicts[index] != 0u {
            for (var row = 0u; row < INSTANCE_ROWS; row++) {
                kept[(range.x + used) * INSTANCE_ROWS + row] = instance_row(index, row);
            }
            used++;
        }
    }
    if share.x < share.y && share.y == range.y {
        commands[group.x] = Command(batch.triangles * 3u, used, batch.own_index, 0u, 0u);
        count_hidden((range.y - range.x - used) * batch.triangles);
    }
}
