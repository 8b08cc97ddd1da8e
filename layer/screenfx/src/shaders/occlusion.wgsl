// Ambient occlusion. Each texel looks at six or twelve points around it, and the nine of a block at different ones, so
// that a blur over three by three leaves no pattern. Nothing depends on time.

override SMOOTH: bool;

// The most that it reaches on the screen, as a share of the height.
const MOST_REACH = 0.15;
// The sine of the angle that a point must rise above the plane. It keeps the facets of a curve from showing.
const BIAS = 0.12;
// Two nearnesses within this share of each other are taken for one surface.
const SAME_SURFACE = 0.025;
// In an occlusion of 1. A byte holds up to half of that, which is more than a corner has.
const STEPS = 510.0;
const GOLDEN_TURN = mat2x2f(-0.7373689, 0.6754903, -0.6754903, -0.7373689);

struct Survey {
    pixel: vec2f,
    point: vec3f,
    normal: vec3f,
    radius: f32,
    way: vec2f,
    // From 0 to 1 over its points.
    progress: f32,
    // The occlusion, and the points that had a say.
    sum: vec2f,
}

fn points() -> f32 {
    return select(6.0, 12.0, SMOOTH);
}

fn look(survey: ptr<function, Survey>, in: Screen) {
    let own = *survey;
    let step = own.way * (own.progress * (0.35 + 0.65 * own.progress) + 0.03);
    let pixel = clamp(floor(own.pixel + step), vec2f(0.0), in.view.xy - 1.0);
    let other = geometry_at(geometry, vec2i(pixel));
    let offset = ray_through(pixel + 0.5, in.lens) / max(other.nearness, 1e-12) - own.point;
    let squared = dot(offset, offset) + own.radius * own.radius * 1e-4;
    let rise = dot(offset, own.normal) * inverseSqrt(squared);
    let amount = saturate(rise - BIAS) * saturate(1.0 - squared / (own.radius * own.radius));
    // What stands far in front hides the answer. Counting it either way would draw a halo around it.
    let say = select(saturate(2.0 + 2.0 * offset.z / own.radius), 0.0, other.kind == APART && offset.z < 0.0);
    (*survey).sum += vec2f(select(amount, 0.0, other.kind == APART), 1.0) * say;
    (*survey).way = GOLDEN_TURN * own.way;
    (*survey).progress += 1.0 / points();
}

// Written out, as a software rasteriser is slow at loops.
fn look_six_times(survey: ptr<function, Survey>, in: Screen) {
    look(survey, in);
    look(survey, in);
    look(survey, in);
    look(survey, in);
    look(survey, in);
    look(survey, in);
}

// The top 24 bits are those of the geometry's nearness, and the rest the occlusion. All 0 is no surface.
fn surveyed(own: Geometry, amount: f32) -> u32 {
    return select(((bitcast<u32>(own.nearness) << 1u) & 0xffffff00u) | u32(i32(amount + 0.5)), 0u, own.kind == APART);
}

@fragment
fn survey(in: Screen) -> @location(0) u32 {
    let texel = floor(in.pixel.xy);
    let pixel = texel * f32(COARSENESS) + 0.5;
    let own = geometry_at(geometry, vec2i(pixel));
    let ray = ray_through(pixel, in.lens);
    let pixels_per_unit = max(own.nearness, 1e-12) / in.lens.y;
    let reach = min(in.view.w * pixels_per_unit, in.view.y * MOST_REACH);
    let cell = dot(texel - 3.0 * floor((texel + 0.5) / 3.0), vec2f(1.0, 3.0));
    let angle = cell * (6.2831853 * 4.0 / 9.0);
    var survey = Survey(
        pixel,
        ray / max(own.nearness, 1e-12),
        normal_of(own, ray, in.lens),
        min(in.view.w, 2.0 * reach / pixels_per_unit),
        vec2f(cos(angle), sin(angle)) * reach,
        (cell + 0.5) / (9.0 * points()),
        vec2f(0.0),
    );
    look_six_times(&survey, in);
    if SMOOTH {
        look_six_times(&survey, in);
    }
    // It fades where it would be finer than its own texels, and flicker.
    let amount = survey.sum.x / max(survey.sum.y, points() / 3.0) * saturate(reach / f32(COARSENESS * 2) - 0.5);
    return surveyed(own, min(amount * STEPS, 255.0));
}

// The occlusion and a count for the texel's own surface, then the same for any other.
fn neighbour(own: Geometry, texel: vec2i, last: vec2i, step: vec2i) -> vec4f {
    let word = textureLoad(occlusion, clamp(texel + step, vec2i(0), last), 0).x;
    let expected = own.nearness + dot(own.slope, vec2f(step * COARSENESS));
    let found = vec2f(f32(i32(word & 255u)), select(1.0, 0.0, word == 0u));
    let is_same = abs(nearness_in(word) - expected) <= own.nearness * SAME_SURFACE;
    return select(vec4f(0.0, 0.0, found), vec4f(found, 0.0, 0.0), is_same);
}

fn row(own: Geometry, texel: vec2i, last: vec2i, y: i32) -> vec4f {
    return neighbour(own, texel, last, vec2i(-1, y))
        + neighbour(own, texel, last, vec2i(0, y))
        + neighbour(own, texel, last, vec2i(1, y));
}

// The mean occlusion of a texel's own surface around it, and that of any other.
fn means(own: Geometry, in: Screen) -> vec2f {
    let texel = vec2i(in.pixel.xy);
    let last = vec2i((in.view.xy - 0.5) / f32(COARSENESS));
    let sum = row(own, texel, last, -1) + row(own, texel, last, 0) + row(own, texel, last, 1);
    return sum.xz / max(sum.yw, vec2f(1.0));
}

@fragment
fn smooth_over(in: Screen) -> @location(0) u32 {
    let own = geometry_at(geometry, vec2i(in.pixel.xy) * COARSENESS);
    return surveyed(own, means(own, in).x);
}

// 16 bits of nearness, the occlusion of that surface, and that of the others around it. With both at hand, one read
// gives a pixel at an edge the value of its own side.
@fragment
fn blur(in: Screen) -> @location(0) u32 {
    let own = geometry_at(geometry, vec2i(in.pixel.xy) * COARSENESS);
    let bytes = vec2u(vec2i(means(own, in) + 0.5));
    return ((bitcast<u32>(own.nearness) << 1u) & 0xffff0000u) | (bytes.x << 8u) | bytes.y;
}

// The share of a pixel's colour that occlusion leaves, from the blurred texels.
fn openness(in: Screen) -> f32 {
    let pixel = vec2i(in.pixel.xy);
    let own = geometry_at(geometry, pixel);
    let texel = vec2i(in.pixel.xy * (1.0 / f32(COARSENESS)));
    let word = textureLoad(occlusion, texel, 0).x;
    let expected = own.nearness + dot(own.slope, vec2f(texel * COARSENESS - pixel));
    let is_same = abs(nearness_in(word & 0xffff0000u) - expected) <= own.nearness * SAME_SURFACE;
    let amount = f32(i32(select(word, word >> 8u, is_same) & 255u)) * in.strengths.x * (4.0 / STEPS);
    // A curve that never reaches black.
    return 1.0 - select(own.exposure, 0.0, own.kind == APART) * amount / (1.0 + amount * 0.8 + amount * amount * 0.1);
}
