// Packs a list in its own order, with one workgroup: no lane races another for a place.

struct Command {
    index_count: u32,
    instance_count: u32,
    first_index: u32,
    base_vertex: u32,
    first_instance: u32,
}

var<workgroup> share_totals: array<u32, LANES>;

// A lane's part of a range. The last lanes may have none.
fn share_of(range: vec2u, lane: u32) -> vec2u {
    let length = (range.y - range.x + LANES - 1u) / LANES;
    return min(range.x + vec2u(lane, lane + 1u) * length, vec2u(range.y));
}

// Adds up the totals of the earlier lanes. Every lane must call it.
fn sum_before(share: vec2u, lane: u32, total: u32) -> u32 {
    share_totals[lane] = total;
    workgroupBarrier();
    var sum = 0u;
    let end = select(0u, lane, share.x < share.y);
    for (var earlier = 0u; earlier < end; earlier++) {
        sum += share_totals[earlier];
    }
    return sum;
}
