// Lights by pixel. Places are offsets from the eye, along the map's axes. `lighting/table.rs` has the lights' layout.

// Its values, after 1 for dynamic lights with no shadows.
const SHADOWED = 2u;
const REALTIME = 3u;

const LAST_CELL = 63.0;
// For `facing`. It is short, so that a sun overhead skims upright walls, as in a compiler, however they are rounded.
const SUN_DISTANCE = 25.0;

// See `lighting/group.rs`.
struct LampFrame {
    // From clip x, y and w to an offset from the eye.
    from_clip: mat3x3f,
    pixel_to_cell: vec2f,
    // A scale and an offset, from a distance to the share that lamps have and lightmaps have not.
    nearness: vec2f,
    // With how much the angle matters.
    sun_color: vec4f,
    sun_toward: vec3f,
    // How many times its lightmap a wall may be lit.
    most_gain: f32,
    sun_across: vec4f,
    sun_down: vec4f,
    sun_depth: vec4f,
    // The side of a tile in both, and the first one's page.
    sun_grids: vec3f,
    dynamic_count: u32,
    first_probe: u32,
    // 0 under `gl_flashblend`.
    dynamic_on_walls: f32,
}

// What is being lit.
struct Spot {
    pixel: vec4f,
    point: vec3f,
    normal: vec3f,
    // The normal as its map bends it.
    bent: vec3f,
    // The strength and the exponent of its highlights.
    gloss: vec2f,
    // How far it may be from where its shadow was drawn.
    slack: f32,
    // From it to the place whose shadows it takes.
    to_shadow: vec3f,
}

struct Shine {
    dynamic: vec3f,
    // That of the map's lamps and its sun.
    fixed: vec3f,
    highlights: vec3f,
}

// The lights of a pixel that are still to be tried, and the last that was found to reach it.
struct Search {
    left: vec4u,
    index: i32,
    // From the light, with the distance as a share of its reach.
    offset: vec4f,
    in_cone: f32,
}

@group(LAMP_GROUP) @binding(0) var<uniform> frame: LampFrame;
@group(LAMP_GROUP) @binding(1) var light_table: texture_2d<u32>;
@group(LAMP_GROUP) @binding(4) var baked: texture_2d<f32>;
@group(LAMP_GROUP) @binding(5) var indirect: texture_2d<f32>;
@group(LAMP_GROUP) @binding(6) var reliefs: texture_2d_array<f32>;
@group(LAMP_GROUP) @binding(7) var<storage> relief_layers: array<u32>;

fn light_row(index: i32, row: i32) -> vec4f {
    return bitcast<vec4f>(textureLoad(light_table, vec2i(index, row), 0));
}

fn nearness(point: vec3f) -> f32 {
    if LAMPS != REALTIME {
        return 0.0;
    }
    return saturate(length(point) * frame.nearness.x + frame.nearness.y);
}

fn relief_layer(layer: u32) -> f32 {
    if !RELIEF {
        return 0.0;
    }
    return f32(relief_layers[min(layer, arrayLength(&relief_layers) - 1u)]);
}

// `plain` with its normal and gloss maps. The directions of the texture's axes come from derivatives.
fn with_relief(plain: Spot, filtering: sampler, uv: vec2f, layer: f32) -> Spot {
    var spot = plain;
    if RELIEF {
        let texel = textureSample(reliefs, filtering, uv, i32(layer + 0.5));
        let beside_y = cross(dpdy(spot.point), spot.normal);
        let beside_x = cross(spot.normal, dpdx(spot.point));
        let turn = sign(dot(dpdx(spot.point), beside_y));
        let right = beside_y * dpdx(uv.x) + beside_x * dpdy(uv.x);
        let down = beside_y * dpdx(uv.y) + beside_x * dpdy(uv.y);
        let lean = (texel.xy - 128.0 / 255.0) * 2.0;
        let aside = right * (lean.x * inverseSqrt(dot(right, right) + 1e-30)) - down * (lean.y * inverseSqrt(dot(down, down) + 1e-30));
        spot.bent = normalize(aside * turn + spot.normal * sqrt(max(1.0 - dot(lean, lean), 0.01)));
        spot.gloss = vec2f(texel.z, 1.0 + 31.0 * texel.w);
    }
    return spot;
}

// Moves on to the next light that reaches the spot; if there is none, `in_cone` is 0. This loop is apart from the
// one that shades, so that neighbouring pixels do not wait for the shadows of each other's lights.
fn find_next(search: ptr<function, Search>, spot: Spot) {
    loop {
        let left = (*search).left;
        let word = select(select(select(3u, 2u, left.z != 0u), 1u, left.y != 0u), 0u, left.x != 0u);
        let own = select(vec4u(0u), left, vec4u(0u, 1u, 2u, 3u) == vec4u(word));
        let bits = own.x | own.y | own.z | own.w;
        let index = i32(word * 32u + (firstTrailingBit(bits) & 31u));
        let place = light_row(index, 0);
        let offset = spot.point - place.xyz;
        let distance = max(length(offset), 1e-3);
        var in_cone = 1.0;
        if LAMPS == REALTIME {
            in_cone = saturate(dot(light_row(index, 3), vec4f(offset / -distance, 1.0)));
        }
        let reaches = bits != 0u && distance * place.w < 1.0 && facing(-dot(offset, spot.normal), distance) > 0.0;
        let rest = (left ^ own) | (own & (own - 1u));
        *search = Search(rest, index, vec4f(offset, distance * place.w), select(0.0, in_cone, reaches));
        continuing {
            break if (*search).in_cone > 0.0 || all((*search).left == vec4u(0u));
        }
    }
}

// The shares of a light from `toward` that are scattered, and mirrored.
fn response(spot: Spot, toward: vec3f, angle_scale: f32) -> vec2f {
    let cosine = max(dot(spot.normal, toward), 0.0);
    let scattered = mix(1.0, cosine, angle_scale);
    if !RELIEF {
        return vec2f(scattered, 0.0);
    }
    // Compilers flatten the angle's effect. As a ratio, relief keeps its depth and the wall its brightness.
    let relief = clamp((dot(spot.bent, toward) + 0.25) / (cosine + 0.25), 0.0, 2.0);
    let half_way = normalize(toward - normalize(spot.point));
    return vec2f(scattered * relief, spot.gloss.x * pow(max(dot(spot.bent, half_way), 1e-4), spot.gloss.y));
}

// Adds the light that `search` has found. `near` is the spot's nearness.
fn add_light(sum: ptr<function, Shine>, search: Search, spot: Spot, near: f32) {
    let distance = max(length(search.offset.xyz), 1e-3);
    let toward = search.offset.xyz / -distance;
    let cosine = dot(spot.normal, toward);
    let color = light_row(search.index, 1);
    var strength = 1.0 - search.offset.w;
    if LAMPS == REALTIME {
        let falloff = light_row(search.index, 2);
        strength = min(strength * falloff.w, 1.0) / (falloff.x + (falloff.y + falloff.z * distance) * distance);
    }
    strength *= search.in_cone * facing(cosine * distance, distance);
    var shares = response(spot, toward, color.w);
    if LAMPS >= SHADOWED {
        let more = light_row(search.index, 4);
        if more.z > 0.0 {
            strength *= unshadowed(more.xyz, search.offset.xyz, cosine, spot);
        }
        shares.y *= more.w;
    }
    let is_dynamic = LAMPS != REALTIME || u32(search.index) < frame.dynamic_count;
    let light = color.rgb * strength;
    (*sum).dynamic += light * select(0.0, shares.x, is_dynamic);
    (*sum).fixed += light * select(shares.x, 0.0, is_dynamic);
    (*sum).highlights += light * (shares.y * select(near, 1.0, is_dynamic));
}

fn shine_on(spot: Spot) -> Shine {
    var sum = Shine();
    let near = nearness(spot.point);
    let cell = vec3i(min(vec3f(spot.pixel.xy * frame.pixel_to_cell, inverseSqrt(spot.pixel.w)), vec3f(LAST_CELL)));
    var search = Search();
    search.left = textureLoad(light_table, vec2i(cell.x, 5), 0) & textureLoad(light_table, vec2i(cell.y + 64, 5), 0)
        & textureLoad(light_table, vec2i(cell.z, 6), 0);
    find_next(&search, spot);
    // The loop tests at its end, for the reason that `dynamic_lights.wgsl` gives.
    if search.in_cone > 0.0 {
        loop {
            add_light(&sum, search, spot, near);
            find_next(&search, spot);
            continuing {
                break if search.in_cone <= 0.0;
            }
        }
    }
    if LAMPS == REALTIME {
        let cosine = dot(spot.normal, frame.sun_toward);
        let strength = facing(cosine * SUN_DISTANCE, SUN_DISTANCE);
        if strength * frame.sun_grids.x > 0.0 {
            let light = frame.sun_color.rgb * (strength * sunlit(spot, cosine));
            let shares = response(spot, frame.sun_toward, frame.sun_color.w);
            sum.fixed += light * shares.x;
            sum.highlights += light * (shares.y * near);
        }
    }
    return sum;
}
