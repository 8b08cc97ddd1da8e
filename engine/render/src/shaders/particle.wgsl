// Particles: a triangle is made of each one's sixteen bytes, and cut to shape. Most are a few pixels wide, and so
// cost less than two triangles would.

override ROUND: bool;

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

    // The triangle starts within the screen and points to its middle, so that it seldom has to be clipped. One that
    // has sends its whole batch down a software rasteriser's slow path.
    let inward = select(vec2f(1.0), vec2f(-1.0), centre.xy > vec2f(0.0));
    let start = max(vec2f(-1.0), (abs(centre.xy) - centre.w * 0.99999) / size);
    if centre.z > centre.w || any(start >= vec2f(1.0)) {
        return Particle(vec4f(0.0, 0.0, 0.0, 1.0), color, start);
    }
    let corner = select(start, 2.0 - start, vec2u(index - number * 3u) == vec2u(2u, 1u));
    return Particle(vec4f(centre.xy + corner * inward * size, centre.zw), color, corner);
}

@fragment
fn fragment(in: Particle) -> @location(0) vec4f {
    if OUTLINE != 0u {
        return WHITE;
    }
    if select(max(in.corner.x, in.corner.y), dot(in.corner, in.corner), ROUND) > 1.0 {
        discard;
    }
    return vec4f(in.color, 1.0);
}
