// Particles: a triangle is made of each one's sixteen bytes, and cut to shape. Most are a few pixels wide, and so
// cost less than two triangles would.

// In pixels, and more than any rasteriser rounds by.
const MARGIN = 0.125;

struct Particle {
    @builtin(position) pixel: vec4f,
    @location(0) @interpolate(flat, either) color: vec3f,
    // From -1 to 1 across the particle.
    @location(1) corner: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Particle {
    // A division by three that is exact up to four million.
    let number = u32((f32(index) + 0.5) * (1.0 / 3.0));
    let particle = frame_data[globals.first_particle + number];
    let centre = project(bitcast<vec3f>(particle.xyz));
    let color = fogged(unpack4x8unorm(particle.w).rgb, globals.fog, centre.w);
    // Far ones grow, so that they do not vanish.
    let size = globals.particle_size * max(1.0 + centre.w * 0.004, 1.08);

    // In pixels from the nearest corner of the screen. The triangle points away from there and so is seldom clipped,
    // which would send its whole batch down a software rasteriser's slow path.
    let inward = select(vec2f(1.0), vec2f(-1.0), centre.xy > vec2f(0.0));
    let scale = globals.half_screen / centre.w;
    let middle = globals.half_screen - abs(centre.xy) * scale;
    let radius = size * scale;
    // It need hold only the centres of the pixels that the particle covers, or under MSAA all their samples.
    let first = max(ceil(middle - radius - 0.5), vec2f(0.0));
    let span = floor(middle + radius - 0.5) - first;
    if centre.z > centre.w || any(span < vec2f(0.0)) {
        return Particle(vec4f(0.0, 0.0, 0.0, 1.0), color, span);
    }
    let margin = select(MARGIN, 0.5, MULTISAMPLED);
    let leg = select(vec2f(0.0), vec2f(span.x + span.y + 4.0 * margin), vec2u(index - number * 3u) == vec2u(2u, 1u));
    let pixel = first + 0.5 - margin + leg;
    return Particle(vec4f((pixel / scale - centre.w) * inward, centre.zw), color, (pixel - middle) / radius);
}

@fragment
fn fragment(in: Particle) -> Fragment {
    if OUTLINE != 0u {
        return Fragment(WHITE, vec4f(), vec4u());
    }
    if select(max(in.corner.x, in.corner.y), dot(in.corner, in.corner), ROUND) > 1.0 {
        discard;
    }
    return opaque(in.color, if_bright(in.color), 0.0, KIND_APART, Place(in.pixel, vec2f()));
}
