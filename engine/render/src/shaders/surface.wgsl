// Walls, fences and liquids.

const LISTED_STYLES = 5u;

@group(0) @binding(4) var<uniform> layer_shifts: array<vec4i, 1024>;
@group(1) @binding(1) var lightmaps: texture_2d<f32>;

// `world/geometry.rs` has the details.
struct Vertex {
    @location(0) position: vec3f,
    @location(1) uvs: vec4f,
    @location(2) packed: vec2u,
}

struct Surface {
    @builtin(position) pixel: vec4f,
    // The texture's, then the lightmap's.
    @location(0) uvs: vec4f,
    // The layer, the step to the next style's samples, and the first two styles or the place of their list.
    // An item has the layer and its room's light.
    @location(1) @interpolate(flat, either) face: vec4f,
    // Its last is the kind.
    @location(2) @interpolate(flat, either) more_styles_and_ripple: vec4f,
    @location(3) @interpolate(flat, either) fog: vec4f,
    // Under MSAA a pixel's centre may lie outside the face, where the lightmap is another's. Nothing else reads
    // this, so that a driver need not set it up for each triangle.
    @location(9) @interpolate(perspective, centroid) light_uv: vec3f,
}

// A `Surface` and then a `Lighting`: the outputs of a vertex shader cannot be nested.
struct LitSurface {
    @builtin(position) pixel: vec4f,
    @location(0) uvs: vec4f,
    @location(1) @interpolate(flat, either) face: vec4f,
    @location(2) @interpolate(flat, either) more_styles_and_ripple: vec4f,
    @location(3) @interpolate(flat, either) fog: vec4f,
    @location(9) @interpolate(perspective, centroid) light_uv: vec3f,
    @location(4) point: vec3f,
    @location(5) @interpolate(flat, either) a: vec4f,
    @location(6) @interpolate(flat, either) b: vec4f,
    @location(7) @interpolate(flat, either) c: vec4f,
    @location(8) @interpolate(flat, either) d: vec4f,
}

fn style(styles: u32, slot: u32) -> f32 {
    if slot >= STYLES {
        return 0.0;
    }
    return globals.styles[(styles >> (slot * 8u)) & 255u].x;
}

fn surface(in: Vertex) -> Surface {
    let styles = in.packed.x;
    let animation = in.packed.y & 0xfffu;
    let layer = i32(in.packed.y >> 21u) + layer_shifts[animation >> 2u][animation & 3u];
    let step = f32(i32((in.packed.y >> 12u) & 0x1ffu)) * globals.lightmap_texel;
    var face = vec4f(f32(layer), step, style(styles, 0u), style(styles, 1u));
    if STYLES == LISTED_STYLES {
        face = vec4f(face.x, globals.lightmap_texel, f32(styles & 0xffffu), f32(styles >> 16u));
    }
    if ROOM_LIT {
        face = vec4f(face.x, unpack4x8unorm(styles).rgb * 2.0);
    }
    let kind = select(KIND_FIXED, KIND_MOVING, bitcast<i32>(in.uvs.z) < 0);
    let more = vec4f(style(styles, 2u), style(styles, 3u), globals.ripple, f32(select(kind, KIND_MODEL, WARP)));
    let uvs = vec4f(in.uvs.xy, abs(in.uvs.zw));
    let in_lightmap = select(vec3f(), vec3f(uvs.zw, uvs.w + 1.0), MULTISAMPLED);
    return Surface(project(in.position), uvs, face, more, globals.fog, in_lightmap);
}

@vertex
fn vertex(in: Vertex) -> Surface {
    return surface(in);
}

@vertex
fn lit_vertex(in: Vertex) -> LitSurface {
    let base = surface(in);
    let light = lighting(base.pixel);
    return LitSurface(
        base.pixel, base.uvs, base.face, base.more_styles_and_ripple, base.fog, base.light_uv,
        light.point, light.a, light.b, light.c, light.d,
    );
}

// Mesa's software rasteriser corrects a centroid's perspective with the depth at the pixel's centre. That scales all of
// a vector alike, so a 1 that travels with it undoes the error. It is a difference, which no compiler can fold.
fn light_uv(in: Surface) -> vec2f {
    if MULTISAMPLED {
        return in.light_uv.xy / (in.light_uv.z - in.light_uv.y);
    }
    return in.uvs.zw;
}

fn list_bytes(samples: texture_2d<f32>, at: vec2i) -> vec3u {
    return vec3u(textureLoad(samples, at, 0).rgb * 255.0 + 0.5);
}

// `world/lightmaps.rs` describes the list.
fn listed_light(samples: texture_2d<f32>, in: Surface) -> vec3f {
    let list = vec2i(in.face.zw + 0.5);
    let head = list_bytes(samples, list);
    let step = vec2f(f32(head.x + head.y * 256u) * in.face.y, 0.0);
    var light = vec3f(0.0);
    for (var slot = 0; slot < i32(head.z); slot++) {
        let number = list_bytes(samples, list + vec2i(slot + 1, 0));
        let own = textureSampleLevel(samples, smooth_sampler, light_uv(in) + step * f32(slot), 0.0);
        light += own.rgb * globals.styles[number.x][number.y];
    }
    return light;
}

fn baked_light(samples: texture_2d<f32>, in: Surface) -> vec3f {
    if STYLES == 0u {
        return vec3f(1.0);
    }
    if ROOM_LIT {
        return in.face.yzw;
    }
    if STYLES == LISTED_STYLES {
        return listed_light(samples, in);
    }
    let step = vec2f(in.face.y, 0.0);
    let first = textureSample(samples, smooth_sampler, light_uv(in));
    var light = first.rgb * in.face.z;
    if STYLES >= 2u {
        let second = textureSample(samples, smooth_sampler, light_uv(in) + step);
        light += second.rgb * in.face.w;
        if STYLES >= 3u {
            let third = textureSample(samples, smooth_sampler, light_uv(in) + step * 2.0);
            let fourth = vec3f(first.a, second.a, third.a);
            light += third.rgb * in.more_styles_and_ripple.x + fourth * in.more_styles_and_ripple.y;
        }
    }
    return light;
}

fn shade(in: Surface, all_light: vec3f, highlights: vec3f) -> Fragment {
    let place = place_of(in.pixel);
    var light = all_light;
    if DIM {
        light = min(light, vec3f(1.0));
    }
    var uv = in.uvs.xy;
    if WARP {
        uv += sin(uv.yx * PI + in.more_styles_and_ripple.z) / 8.0;
    }
    var paint = lit_texel(surface_sampler, uv, i32(in.face.x + 0.5), light);
    paint.color += highlights;
    paint.kind = u32(i32(in.more_styles_and_ripple.w + 0.5));
    if MOLTEN {
        paint.emission = paint.color;
    }
    return finish(paint, in.fog, place);
}

@fragment
fn fragment(in: Surface) -> Fragment {
    return shade(in, baked_light(lightmaps, in), vec3f());
}

@fragment
fn lit_fragment(in: Surface, lighting: Lighting) -> Fragment {
    return shade(in, baked_light(lightmaps, in) + dynamic_light(in.pixel.xy, lighting), vec3f());
}
