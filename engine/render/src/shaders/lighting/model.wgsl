// Models under `lamps.wgsl`. The light of the floor is read for each vertex, from the probes of `lighting/probes.rs`.

const PROBE_SPACING = 24.0;
// The weight of the light that a model falls back on, where a probe's is 1.
const FALLBACK_WEIGHT = 0.002;
// As in Quake: the most that red, green and blue add up to, and the sample at which a skin shows as painted.
const BRIGHTEST = 288.0 / 255.0;
const SKIN_GAIN = 255.0 / 200.0;
// The share of the floor's direct light that stands for what it throws back at a model.
const FROM_FLOOR = 0.4;
// The weapon in hand reaches into walls, so it takes the shadows of places this much nearer to the eye.
const IN_HAND_PULL = 0.7;

struct LamplitModel {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
    // With the opacity.
    @location(1) ambient: vec4f,
    @location(2) normal: vec3f,
    @location(3) tint: vec3f,
}

// Light wraps some way round a model, whose few triangles would make a hard edge ragged.
fn facing(height: f32, distance: f32) -> f32 {
    return saturate(1.5 * height / distance + 0.6);
}

// A probe's light times `share`, and its weight.
fn probe_light(probe: vec4u, share: f32, direct: f32) -> vec4f {
    let step_and_weight = unpack2x16float(probe.y);
    let values = vec4f(unpack2x16float(probe.z), unpack2x16float(probe.w));
    var light = vec3f(0.0);
    var slot = vec3f(1.0, 0.0, 0.0);
    var uv = unpack2x16unorm(probe.x);
    // `world/lightmaps.rs` has the layout.
    loop {
        var samples = textureSampleLevel(baked, smooth_sampler, uv, 0.0);
        if LAMPS == REALTIME {
            samples = mix(textureSampleLevel(indirect, smooth_sampler, uv, 0.0), samples, direct);
        }
        light += samples.rgb * dot(values.xyz, slot) + slot * (samples.a * values.w);
        continuing {
            uv.x += step_and_weight.x * globals.lightmap_texel;
            slot = vec3f(0.0, slot.xy);
            break if step_and_weight.x == 0.0 || all(slot == vec3f(0.0));
        }
    }
    return vec4f(select(light, values.rgb, probe.x == 0u), 1.0) * (share * step_and_weight.y);
}

fn lamplit(point: MeshPoint, uv: vec2f, tint: vec4f, instance: Instance) -> LamplitModel {
    let clip = placed(point.position, 0.0, uv, instance).pixel;
    let from_eye = frame.from_clip * clip.xyw;
    let record = frame.first_probe + u32(instance.light.x);
    let fallback = bitcast<vec4f>(frame_data[record]);
    let origin = bitcast<vec4f>(frame_data[record + 1u]);
    let turn = bitcast<vec4f>(frame_data[record + 2u]);

    let place = origin.zw + clamp((from_eye.xy - origin.xy) / PROBE_SPACING, vec2f(-0.5), vec2f(0.5));
    let cell = select(vec2u(0u), vec2u(1u), place > vec2f(1.0));
    let far = saturate(place - vec2f(cell));
    let near = 1.0 - far;
    let first = record + 3u + cell.x + cell.y * 3u;
    let direct = select(1.0, mix(1.0, FROM_FLOOR, nearness(from_eye)), LAMPS == REALTIME);
    let sum = vec4f(fallback.rgb * direct, 1.0) * FALLBACK_WEIGHT
        + probe_light(frame_data[first], near.x * near.y, direct)
        + probe_light(frame_data[first + 1u], far.x * near.y, direct)
        + probe_light(frame_data[first + 3u], near.x * far.y, direct)
        + probe_light(frame_data[first + 4u], far.x * far.y, direct);
    var light = sum.rgb / sum.a;
    let total = light.r + light.g + light.b;
    // It leaves room for the lamps.
    let most = BRIGHTEST * (0.5 + 0.5 * direct);
    light = (light + max(fallback.a - total, 0.0) / 3.0) * (SKIN_GAIN * most / max(total, most));

    let normal = point.normal + 2.0 * cross(turn.xyz, cross(turn.xyz, point.normal) + turn.w * point.normal);
    return LamplitModel(clip, uv, vec4f(light * shade(point.normal, instance), instance.light.a * tint.a), normal, tint.rgb);
}

fn lamplit_blend(old: MeshPoint, fresh: MeshPoint, uv: vec2f, tint: vec4f, instance: Instance) -> LamplitModel {
    let blend = between(old, fresh, instance.shade_and_blend.w, instance.leap);
    return lamplit(MeshPoint(mix(old.position, fresh.position, blend), mix(old.normal, fresh.normal, blend)), uv, tint, instance);
}

@vertex
fn lamplit_vertex(@builtin(vertex_index) index: u32, @location(0) uv: vec2f, instance: Instance) -> LamplitModel {
    return lamplit_blend(compact_point(instance.poses.x + index), compact_point(instance.poses.y + index), uv, WHITE, instance);
}

@fragment
fn lamplit_fragment(in: LamplitModel) -> Fragment {
    let across = in.pixel.xy * frame.pixel_to_cell / 32.0 - 1.0;
    let point = frame.from_clip * vec3f(across.x, -across.y, 1.0) / in.pixel.w;
    let normal = in.normal * inverseSqrt(dot(in.normal, in.normal) + 1e-12);
    let to_shadow = point * select(0.0, -IN_HAND_PULL, in.pixel.z >= IN_HAND);
    // Its normals are smoother than its triangles, which would otherwise shade each other.
    let plain = Spot(in.pixel, point, normal, normal, vec2f(), 1.5, to_shadow);
    // A skin whose maps could not be read has only the flat layer, and reading past the last gives that.
    let shine = shine_on(with_relief(plain, tiling_sampler, in.uv, 1.0));
    let direct = (shine.dynamic + shine.fixed * nearness(point)) * 0.5;
    // Quake holds models back in bright light, and this does so by degrees.
    let light = in.ambient.rgb + direct * (SKIN_GAIN / (1.0 + 2.0 * (largest(direct) + largest(in.ambient.rgb))));
    let doubled = min(light, vec3f(1.0)) * select(2.0, 1.0, DIM);
    return wear_skin(in.pixel, in.uv, vec4f(doubled * in.tint, in.ambient.a), shine.highlights);
}
