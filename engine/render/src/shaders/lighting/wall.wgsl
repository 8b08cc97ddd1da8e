// The map's faces under `lamps.wgsl`. The rest is in `surface.wgsl`.

// A light may be this far behind a face and still reach it.
const BEHIND = 0.5;
// The share of the room's light on an item that is taken to be indirect.
const INDIRECT_ON_ITEMS = 0.6;

// A `Surface` and then a `Lamplit`.
struct LamplitSurface {
    @builtin(position) pixel: vec4f,
    @location(0) uvs: vec4f,
    @location(1) @interpolate(flat, either) face: vec4f,
    @location(2) @interpolate(flat, either) more_styles_and_ripple: vec4f,
    @location(3) @interpolate(flat, either) fog: vec4f,
    @location(9) @interpolate(perspective, centroid) light_uv: vec3f,
    @location(4) point: vec3f,
    @location(5) @interpolate(flat, either) relief: f32,
}

struct Lamplit {
    @location(4) point: vec3f,
    @location(5) @interpolate(flat, either) relief: f32,
}

// How much a face takes of a light that is `height` in front of it.
fn facing(height: f32, distance: f32) -> f32 {
    return f32(height > -BEHIND);
}

@vertex
fn lamplit_vertex(in: Vertex) -> LamplitSurface {
    let base = surface(in);
    return LamplitSurface(
        base.pixel, base.uvs, base.face, base.more_styles_and_ripple, base.fog, base.light_uv,
        in.position - globals.eye, relief_layer(u32(base.face.x)),
    );
}

@fragment
fn lamplit_fragment(in: Surface, own: Lamplit) -> Fragment {
    let either = normalize(cross(dpdx(own.point), dpdy(own.point)));
    let normal = faceForward(either, own.point, either);
    // `gl_zfix` sinks doors by a share of their distance.
    let plain = Spot(in.pixel, own.point, normal, normal, vec2f(), 0.25 + length(own.point) / 1500.0, vec3f());
    let shine = shine_on(with_relief(plain, surface_sampler, in.uvs.xy, own.relief));
    var light = baked_light(baked, in);
    if LAMPS == REALTIME {
        let left = baked_light(indirect, in) * select(1.0, INDIRECT_ON_ITEMS, ROOM_LIT);
        // The lightmap knows of dirt, fences and the compiler's options, so a wall may not be far brighter than that.
        let room = max(frame.most_gain * max(largest(light), 1.0 / 128.0) - largest(left), 0.0);
        let lit = left + shine.fixed * min(room / max(largest(shine.fixed), 1e-6), 1.0);
        // Nor brighter than a lightmap can be, as it would be right beside some lamps.
        let most = max(largest(light), 2.0);
        light = mix(light, lit * (most / max(largest(lit), most)), nearness(own.point));
    }
    return shade(in, light + shine.dynamic * frame.dynamic_on_walls, shine.highlights);
}
