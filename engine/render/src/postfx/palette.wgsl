// Brings the picture into the game's palette, with an ordered dither.
//
// Four colours are picked in turn, each making up for the error of those before it, and the pixels of a 2x2 tile take
// one each. So the dither is as strong as the palette's own gaps, whatever palette that is.

struct Params {
    dither: f32,
    grain: f32,
}

var<uniform> params: Params;
var nearest: texture_2d<f32>;

// Alpha is replaced by brightness, to sort by.
fn pick(color: vec3f) -> vec4f {
    let cell = vec3i(saturate(color) * 63.0 + 0.5);
    let found = textureLoad(nearest, vec2i(cell.b * 64 + cell.r, cell.g), 0).rgb;
    return vec4f(found, dot(found, vec3f(0.3, 0.59, 0.11)));
}

fn darker(a: vec4f, b: vec4f) -> vec4f {
    return select(b, a, a.w <= b.w);
}

fn lighter(a: vec4f, b: vec4f) -> vec4f {
    return select(a, b, a.w <= b.w);
}

fn shade(in: Pixel) -> vec4f {
    let grain = max(select(round(source_size().y / 400.0), floor(params.grain), params.grain > 0.0), 1.0);
    let spot = floor(in.position / grain);
    let wanted = source(in.uv + ((spot + 0.5) * grain - in.position) / source_size()).rgb;
    let a = pick(wanted);
    let b = pick(wanted + (wanted - a.rgb) * params.dither);
    let c = pick(wanted + (2.0 * wanted - a.rgb - b.rgb) * params.dither);
    let d = pick(wanted + (3.0 * wanted - a.rgb - b.rgb - c.rgb) * params.dither);

    let darks = array(darker(a, b), darker(c, d));
    let lights = array(lighter(a, b), lighter(c, d));
    let middle = array(lighter(darks[0], darks[1]), darker(lights[0], lights[1]));
    // The two darkest lie on one diagonal, so an even mix is a chessboard.
    let odd = vec2u(spot) % 2u == vec2u(1u);
    let low = select(darker(darks[0], darks[1]), darker(middle[0], middle[1]), odd.y);
    let high = select(lighter(middle[0], middle[1]), lighter(lights[0], lights[1]), odd.y);
    return vec4f(select(low, high, odd.x != odd.y).rgb, 1.0);
}
