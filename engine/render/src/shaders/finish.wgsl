// How every fragment of the scene ends: fogged, and written to whatever targets the pass has. `Fragment`, `Place` and
// the kinds are those of `temblor-screenfx`.

struct Paint {
    // Neither fogged nor premultiplied.
    color: vec3f,
    alpha: f32,
    // The part of the colour that it gives off by itself.
    emission: vec3f,
    kind: u32,
}

// The emission of something unlit that may be fire or may be a bubble.
fn if_bright(color: vec3f) -> vec3f {
    return color * saturate(brightest(color) * 2.5 - 1.25);
}

fn finish(paint: Paint, fog: vec4f, place: Place) -> Fragment {
    if OUTLINE != 0u {
        return Fragment(WHITE, vec4f(), vec4u());
    }
    let depth = 1.0 / place.pixel.w;
    let color = fogged(paint.color, fog, depth);
    let clarity = select(1.0, exp2(fog.w * depth * depth), FOG);
    if BLEND {
        return transparent(vec4f(saturate(color), 1.0) * paint.alpha, paint.emission * (clarity * paint.alpha), place.pixel);
    }
    let own_share = select(1.0, saturate(brightest(saturate(paint.color)) * clarity / max(brightest(color), 1e-3)), FOG);
    return opaque(color, paint.emission * clarity, own_share, paint.kind, place);
}
