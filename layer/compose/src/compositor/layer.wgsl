// Draws part of a layer. The formulas are those of the W3C's Compositing and Blending Level 1.

// Counted from `BlendMode::Multiply`.
override MODE: u32;
override SCALED: bool;

@group(0) @binding(0) var backdrop: texture_2d<f32>;
@group(0) @binding(1) var bilinear: sampler;
@group(1) @binding(0) var layer: texture_2d<f32>;

struct Patch {
    // Left, top, right and bottom: in clip space, and in the layer's texels or, if it is scaled, its fractions.
    @location(0) area: vec4f,
    @location(1) source: vec4f,
    @location(2) tint: vec4f,
}

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) source: vec2f,
    @location(1) @interpolate(flat, either) tint: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, part: Patch) -> Fragment {
    let far = vec2<bool>((index & 1u) != 0u, (index & 2u) != 0u);
    let corner = select(part.area.xy, part.area.zw, far);
    return Fragment(vec4f(corner, 0.0, 1.0), select(part.source.xy, part.source.zw, far), part.tint);
}

fn paint(in: Fragment) -> vec4f {
    if SCALED {
        return in.tint * textureSampleLevel(layer, bilinear, in.source, 0.0);
    }
    return in.tint * textureLoad(layer, vec2i(in.source), 0);
}

@fragment
fn fill(in: Fragment) -> @location(0) vec4f {
    return in.tint;
}

@fragment
fn plain(in: Fragment) -> @location(0) vec4f {
    return paint(in);
}

@fragment
fn mixed(in: Fragment) -> @location(0) vec4f {
    let above = paint(in);
    let below = textureLoad(backdrop, vec2i(in.position.xy), 0);
    let both = above.a * below.a;
    let alone = above * (1.0 - below.a) + below * (1.0 - above.a);
    return alone + both * vec4f(blend(straight(below), straight(above)), 1.0);
}

fn straight(color: vec4f) -> vec3f {
    // A quotient may miss 1 by a little, and dodge and burn jump there.
    return select(color.rgb / max(color.a, 1e-6), vec3f(1.0), color.rgb >= color.aaa);
}

fn blend(b: vec3f, s: vec3f) -> vec3f {
    switch MODE {
        case 0u: { return b * s; }
        case 1u: { return hard_light(s, b); }
        case 2u: { return min(b, s); }
        case 3u: { return max(b, s); }
        case 4u: { return dodge(b, s); }
        case 5u: { return 1.0 - dodge(1.0 - b, 1.0 - s); }
        case 6u: { return hard_light(b, s); }
        case 7u: { return soft_light(b, s); }
        case 8u: { return abs(b - s); }
        case 9u: { return b + s - 2.0 * b * s; }
        case 10u: { return with_luminosity(with_saturation(s, saturation(b)), luminosity(b)); }
        case 11u: { return with_luminosity(with_saturation(b, saturation(s)), luminosity(b)); }
        case 12u: { return with_luminosity(s, luminosity(b)); }
        default: { return with_luminosity(b, luminosity(s)); }
    }
}

fn dodge(b: vec3f, s: vec3f) -> vec3f {
    return min(b / max(1.0 - s, vec3f(1e-6)), vec3f(1.0));
}

fn hard_light(b: vec3f, s: vec3f) -> vec3f {
    return select(1.0 - 2.0 * (1.0 - b) * (1.0 - s), 2.0 * b * s, s <= vec3f(0.5));
}

fn soft_light(b: vec3f, s: vec3f) -> vec3f {
    let lifted = select(sqrt(b), ((16.0 * b - 12.0) * b + 4.0) * b, b <= vec3f(0.25));
    return b + (2.0 * s - 1.0) * select(lifted - b, b * (1.0 - b), s <= vec3f(0.5));
}

fn least(c: vec3f) -> f32 {
    return min(c.r, min(c.g, c.b));
}

fn most(c: vec3f) -> f32 {
    return max(c.r, max(c.g, c.b));
}

fn luminosity(c: vec3f) -> f32 {
    return dot(c, vec3f(0.3, 0.59, 0.11));
}

fn saturation(c: vec3f) -> f32 {
    return most(c) - least(c);
}

fn with_saturation(c: vec3f, wanted: f32) -> vec3f {
    return (c - least(c)) * wanted / max(saturation(c), 1e-6);
}

// Draws the colour toward grey as far as it takes to stay in range.
fn with_luminosity(c: vec3f, wanted: f32) -> vec3f {
    let off_grey = c - luminosity(c);
    let room = vec2f(wanted, 1.0 - wanted) / max(vec2f(-least(off_grey), most(off_grey)), vec2f(1e-6));
    return wanted + off_grey * min(1.0, min(room.x, room.y));
}
