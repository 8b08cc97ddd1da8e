// The source and the fragment stage of a shader that draws a list's calls.

var<private> chain_call: CanvasFragment;

fn source(uv: vec2f) -> vec4f {
    return canvas_sample(chain_call, uv);
}

fn source_texel(place: vec2i) -> vec4f {
    return source((vec2f(place) + 0.5) / source_size());
}

fn source_size() -> vec2f {
    return canvas_source_size(chain_call);
}

@fragment
fn chain_list(in: CanvasFragment) -> @location(0) vec4f {
    chain_call = in;
    return canvas_output(shade(Pixel(in.position.xy, canvas_uv(in), canvas_color(in), canvas_normal(in))));
}
