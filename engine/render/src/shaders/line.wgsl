// Lines: each is a strip of two triangles, of one width on the screen.

override HIDDEN: bool;

// Brings a line that lies on a wall in front of it.
const LIFT = 1.01;

struct Line {
    @location(0) start: vec3f,
    @location(1) end: vec3f,
    @location(2) width: f32,
    @location(3) color: vec4f,
    @location(4) hidden_color: vec4f,
}

struct Ink {
    @builtin(position) pixel: vec4f,
    @location(0) @interpolate(flat, either) color: vec4f,
}

// `point`, moved toward `other` until it is past the near plane.
fn in_front(point: vec4f, other: vec4f) -> vec4f {
    let ahead = vec2f(point.w - point.z * LIFT, other.w - other.z * LIFT);
    if ahead.x < 0.0 && ahead.y > 0.0 {
        return mix(point, other, ahead.x / (ahead.x - ahead.y));
    }
    return point;
}

@vertex
fn vertex(in: Line, @builtin(vertex_index) corner: u32) -> Ink {
    let start = in_front(project(in.start), project(in.end));
    let end = in_front(project(in.end), project(in.start));
    let way = (end.xy * start.w - start.xy * end.w) * globals.half_screen;
    let half_width = max(in.width * globals.half_screen.y / 720.0, 0.5);
    let across = vec2f(-way.y, way.x) * half_width / max(length(way), 1e-9) / globals.half_screen;
    let clip = select(start, end, corner >= 2u);
    let pixel = vec4f(clip.xy + across * clip.w * select(-1.0, 1.0, corner % 2u == 1u), clip.z * LIFT, clip.w);
    let color = select(in.color, in.hidden_color, HIDDEN);
    return Ink(pixel, vec4f(color.rgb * color.a, color.a));
}

@fragment
fn fragment(in: Ink) -> @location(0) vec4f {
    return in.color;
}
