// How a canvas's shapes reach the screen. A shader of one's own has this appended, and calls the canvas_ functions.

@group(0) @binding(0) var canvas_page: texture_2d<f32>;
@group(0) @binding(1) var canvas_normals: texture_2d<f32>;

// Off when no image of the list is smooth: a software rasteriser pays for loops that it does not enter.
override CANVAS_FILTERS: bool = true;
override CANVAS_SRGB_TARGET: bool = false;

// The low byte of a record's `word`. The rest is its rank from the back.
const CANVAS_IMAGE = 1u;
const CANVAS_SMOOTH = 2u;
const CANVAS_REPEATS = 4u;
const CANVAS_SHRUNK = 8u;
const CANVAS_GRADIENT = 16u;
const CANVAS_SEQUEL = 32u;

// Settles pixels whose centre lies exactly between two texels, so that both triangles choose alike.
const CANVAS_TIE_BREAK = 1.0 / 512.0;

// A record, and the start of the next, which is its sequel if it repeats or is a gradient.
struct CanvasRecord {
    // Corners in clip space.
    @location(0) upper: vec4f,
    @location(1) lower: vec4f,
    // Texels of the page.
    @location(2) source: vec4f,
    // The colour and the word.
    @location(3) bits: vec2u,
    // A gradient's three texels and other two colours, or else all of an image that repeats.
    @location(4) more: vec4f,
    @location(5) more_bits: vec4u,
}

struct CanvasFragment {
    @builtin(position) position: vec4f,
    // From the window's corner.
    @location(0) texel: vec2f,
    // The tint.
    @location(1) color: vec4f,
    // The corner and size of the texels that may be shown.
    @location(2) @interpolate(flat, either) window: vec4f,
    // One over the size if the window repeats, or else 0; and whether there is an image, and a smooth one.
    @location(3) @interpolate(flat, either) manner: vec4f,
}

@vertex
fn canvas_vertex(@builtin(vertex_index) index: u32, record: CanvasRecord) -> CanvasFragment {
    let flags = record.bits.y & 255u;
    let far = vec2<bool>((index & 1u) != 0u, (index & 2u) != 0u);
    let row = select(record.upper, record.lower, far.y);
    let position = select(select(row.xy, row.zw, far.x), vec2f(), (flags & CANVAS_SEQUEL) != 0u);

    var texel = select(record.source.xy, record.source.zw, far);
    var color = record.bits.x;
    var limits = record.source;
    if (flags & CANVAS_GRADIENT) != 0u {
        texel = select(select(record.more.xy, record.more.zw, far.x), bitcast<vec2f>(record.more_bits.xy), far.y);
        color = select(select(color, record.more_bits.z, far.x), record.more_bits.w, far.y);
    } else if (flags & CANVAS_REPEATS) != 0u {
        limits = record.more;
    }
    let low = min(limits.xy, limits.zw);
    let high = max(limits.xy, limits.zw);
    // A mip level's texel that lies across the source's edge holds some of what is outside.
    let window = select(vec4f(floor(low), ceil(high)), vec4f(ceil(low), floor(high)), (flags & CANVAS_SHRUNK) != 0u);

    let depth = f32(record.bits.y >> 8u) / 8388608.0;
    let size = max(window.zw - window.xy, vec2f(1.0));
    let has = vec3f((vec3u(flags) & vec3u(CANVAS_REPEATS, CANVAS_IMAGE, CANVAS_SMOOTH)) != vec3u());
    let tint = vec4f((vec4u(color) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u)) / 255.0;
    return CanvasFragment(vec4f(position, depth, 1.0), texel - window.xy, tint, vec4f(window.xy, size), vec4f(has.x / size, has.yz));
}

fn canvas_load(page: texture_2d<f32>, in: CanvasFragment, texel: vec2f) -> vec4f {
    let size = in.window.zw;
    let inside = clamp(texel - size * floor((texel + 0.5) * in.manner.xy), vec2f(), size - 1.0);
    return textureLoad(page, vec2i(in.window.xy + inside), 0);
}

fn canvas_read(page: texture_2d<f32>, in: CanvasFragment, texel: vec2f) -> vec4f {
    if CANVAS_FILTERS {
        let across = dpdx(in.texel);
        let down = dpdy(in.texel);
        if in.manner.w != 0.0 {
            // The mean over the pixel's footprint. At one texel across, that is bilinear filtering.
            let side = clamp(sqrt(across * across + down * down), vec2f(1.0), vec2f(4.0));
            let low = texel - side / 2.0;
            let high = low + side;
            let count = min(vec2i(ceil(high) - floor(low)), vec2i(5));
            var sum = vec4f();
            for (var y = 0; y < count.y; y++) {
                for (var x = 0; x < count.x; x++) {
                    let at = floor(low) + vec2f(vec2(x, y));
                    let covered = min(at + 1.0, high) - max(at, low);
                    sum += canvas_load(page, in, at) * covered.x * covered.y;
                }
            }
            return sum / (side.x * side.y);
        }
    }
    return canvas_load(page, in, floor(texel + CANVAS_TIE_BREAK));
}

// What would be painted: the image times the tint, premultiplied.
fn canvas_color(in: CanvasFragment) -> vec4f {
    if in.manner.z == 0.0 {
        return in.color;
    }
    return in.color * canvas_read(canvas_page, in, in.texel);
}

// From 0 to 1 over the call's source rectangle, or over a plain rectangle.
fn canvas_uv(in: CanvasFragment) -> vec2f {
    return in.texel / in.window.zw;
}

// In texels of the mip level that is drawn.
fn canvas_source_size(in: CanvasFragment) -> vec2f {
    return in.window.zw;
}

// The call's image at another place, without the tint. It is held to the source rectangle.
fn canvas_sample(in: CanvasFragment, uv: vec2f) -> vec4f {
    if in.manner.z == 0.0 {
        return vec4f(1.0);
    }
    return canvas_read(canvas_page, in, uv * in.window.zw);
}

// The image's normal, turned and mirrored with the shape: x right, y down, z to the viewer.
fn canvas_normal(in: CanvasFragment) -> vec3f {
    // A page without normals has one blank texel in their place.
    if any(textureDimensions(canvas_normals) != textureDimensions(canvas_page)) {
        return vec3f(0.0, 0.0, 1.0);
    }
    let across = dpdx(in.texel);
    let down = dpdy(in.texel);
    let stored = canvas_read(canvas_normals, in, in.texel);
    let right = vec2f(across.x, down.x);
    let below = vec2f(across.y, down.y);
    if in.manner.z == 0.0 || stored.a == 0.0 || dot(right, right) * dot(below, below) == 0.0 {
        return vec3f(0.0, 0.0, 1.0);
    }
    let normal = stored.xyz / stored.a * 2.0 - 1.0;
    return normalize(vec3f(normal.x * normalize(right) - normal.y * normalize(below), normal.z));
}

// A colour as the target takes it: an Srgb one encodes what it is given, so that is decoded first.
fn canvas_output(color: vec4f) -> vec4f {
    if CANVAS_SRGB_TARGET {
        let scale = max(max(color.a, color.r), max(max(color.g, color.b), 1e-6));
        let straight = max(color.rgb / scale, vec3f());
        let decoded = select(pow((straight + 0.055) / 1.055, vec3f(2.4)), straight / 12.92, straight <= vec3f(0.04045));
        return vec4f(decoded * scale, color.a);
    }
    return color;
}

@fragment
fn canvas_fragment(in: CanvasFragment) -> @location(0) vec4f {
    return canvas_output(canvas_color(in));
}
