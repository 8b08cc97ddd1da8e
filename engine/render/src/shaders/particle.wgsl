// Particles: four vertices are made of each one's sixteen bytes.

override ROUND: bool;

struct Particle {
    @builtin(position) pixel: vec4f,
    @location(0) @interpolate(flat, either) color: vec3f,
    @location(1) corner: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Particle {
    let particle = frame_data[globals.first_particle + (index >> 2u)];
    let corner = vec2f(f32(index & 1u) * 2.0, f32(index & 2u)) - 1.0;
    let centre = project(bitcast<vec3f>(particle.xyz));
    // Far ones grow, so that they do not vanish.
    let size = globals.particle_size * max(1.0 + centre.w * 0.004, 1.08);
    let color = fogged(unpack4x8unorm(particle.w).rgb, globals.fog, centre.w);
    return Particle(vec4f(centre.xy + corner * size, centre.zw), color, corner);
}

@fragment
fn fragment(in: Particle) -> @location(0) vec4f {
    if OUTLINE != 0u {
        return WHITE;
    }
    if ROUND {
        if dot(in.corner, in.corner) > 1.0 {
            discard;
        }
    }
    return vec4f(in.color, 1.0);
}
