// Makes each particle's quad from what was stored at its birth or its last bounce. `snapshot.rs` and `quad.rs` do the
// same on the CPU, and explain it.

const SAMPLES = 64u;

const FACES_CAMERA = 0u;
const FACES_VELOCITY = 1u;
const LIES_FLAT = 2u;
const IS_BEAM = 3u;

struct Record {
    position: vec3f,
    born: f32,
    velocity: vec3f,
    since: f32,
    tint: vec3f,
    opacity: f32,
    size: f32,
    grow: f32,
    angle: f32,
    spin: f32,
    life: f32,
    ends: f32,
    gravity: f32,
    normal_and_cell: u32,
}

// One page.
struct Job {
    first_record: u32,
    count: u32,
    first_quad: u32,
    first_sample: u32,
    time: f32,
    drag: f32,
    fade: f32,
    stretch: f32,
    facing: u32,
    layer_glow_soft: u32,
    // 0 if they are not animated.
    frames: u32,
}

struct Sample {
    color: array<f32, 4>,
    scale: f32,
}

@group(0) @binding(1) var<storage, read_write> quads: array<Quad>;
@group(0) @binding(2) var<storage> records: array<Record>;
@group(0) @binding(3) var<storage> jobs: array<Job>;
@group(0) @binding(4) var<storage> samples: array<Sample>;

fn color_of(point: Sample) -> vec4f {
    return vec4f(point.color[0], point.color[1], point.color[2], point.color[3]);
}

fn normalize_or(way: vec3f, other: vec3f) -> vec3f {
    return select(other, way * inverseSqrt(max(dot(way, way), 1e-20)), dot(way, way) > 1e-20);
}

fn turned(way: vec3f) -> vec3f {
    return (camera.to_view * vec4f(way, 0.0)).xyz;
}

// How far a unit of speed, and one of gravity, have carried a particle.
fn carried(time: f32, drag: f32) -> vec2f {
    let slowing = drag * time;
    if abs(slowing) < 0.1 {
        let fall = 0.5 - slowing * (1.0 / 6.0 - slowing * (1.0 / 24.0));
        return vec2f(time * (1.0 - slowing * fall), time * time * fall);
    }
    let coast = (1.0 - exp(-slowing)) / drag;
    return vec2f(coast, (time - coast) / drag);
}

fn quad_of(record: Record, job: Job) -> Quad {
    let age = job.time - record.born;
    if age < 0.0 || age >= record.ends {
        return Quad();
    }
    var position = record.position + record.velocity * 0.5;
    var velocity = record.velocity;
    if job.facing != IS_BEAM {
        let by = carried(age - record.since, job.drag);
        let pull = camera.up * -record.gravity;
        position = record.position + velocity * by.x + pull * by.y;
        velocity = velocity * (1.0 - job.drag * by.x) + pull * by.x;
    }
    let lived = age / record.life;
    let before = min(u32(lived * f32(SAMPLES - 1u)), SAMPLES - 2u);
    let share = lived * f32(SAMPLES - 1u) - f32(before);
    let earlier = samples[job.first_sample + before];
    let later = samples[job.first_sample + before + 1u];
    let own_radius = max(record.size + record.grow * age, 0.0) * mix(earlier.scale, later.scale, share) * 0.5;
    var color = mix(color_of(earlier), color_of(later), share) * vec4f(record.tint, saturate(record.opacity - job.fade * age));
    let cell = select(min(u32(lived * f32(job.frames)), job.frames - 1u), record.normal_and_cell >> 24u, job.frames == 0u);
    let angle = record.angle + record.spin * age;

    var middle = (camera.to_view * vec4f(position, 1.0)).xyz;
    let depth = -middle.z;
    let radius = max(own_radius, max(depth * camera.pixel, 1e-9));
    color.a *= own_radius / radius * exp2(-(camera.fog * depth) * (camera.fog * depth));
    if job.facing == FACES_CAMERA || job.facing == FACES_VELOCITY {
        color.a *= saturate(depth / radius - 0.5);
    }
    if color.a < 1.0 / 512.0 {
        return Quad();
    }

    var right = vec3f(1.0, 0.0, 0.0);
    var down = vec3f(0.0, -1.0, 0.0);
    let ray = normalize_or(middle, vec3f(0.0, 0.0, -1.0));
    if job.facing == IS_BEAM {
        right = turned(velocity) * 0.5;
        down = normalize_or(cross(ray, right), down) * radius;
    } else if job.facing == FACES_VELOCITY {
        let travel = turned(velocity) * (job.stretch * 0.5);
        let across = travel - ray * dot(travel, ray);
        let way = normalize_or(across, right);
        middle -= travel;
        right = across + way * radius;
        down = cross(ray, way) * radius;
    } else {
        if job.facing == LIES_FLAT {
            let normal = normalize(unpack4x8snorm(record.normal_and_cell).xyz);
            let along = normalize(cross(select(vec3f(0.0, 0.0, 1.0), vec3f(0.0, 1.0, 0.0), abs(normal.z) > 0.9), normal));
            right = turned(along);
            down = turned(cross(along, normal));
        }
        let turn = vec2f(cos(angle), sin(angle)) * radius;
        let unturned = right;
        right = unturned * turn.x - down * turn.y;
        down = down * turn.x + unturned * turn.y;
    }
    color = vec4f(color.rgb / BRIGHTEST, color.a);
    return Quad(middle, job.layer_glow_soft + cell, right, pack2x16unorm(color.xy), down, pack2x16unorm(color.zw));
}

@compute @workgroup_size(64)
fn simulate(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u) {
    let job = jobs[group.y];
    if id.x < job.count {
        quads[job.first_quad + id.x] = quad_of(records[job.first_record + id.x], job);
    }
}
