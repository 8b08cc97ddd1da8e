//! Links, targets and users' shaders.

use std::sync::mpsc;
use std::time::Duration;

use temblor_canvas::{Canvas, Color, Image, Rect, vec2};
use temblor_compose::{
    ADDITIVE, Chain, ChainError, ChainStats, Link, Shader, Target, TargetOptions, TargetSize,
};
use temblor_gfx::Offscreen;

use crate::{ALL, BLUE, Bench, RED, SIZE, assert_picture, place};

const TINT: &str = "struct Params { amount: f32, color: vec4f }
var<uniform> params: Params;
fn shade(in: Pixel) -> vec4f { return mix(in.color, params.color, params.amount); }";

impl Bench {
    /// Runs `chain` on a texture that, like a window's, cannot be sampled, and that starts blue.
    pub fn try_chain(
        &mut self,
        chain: &mut Chain,
        canvas: &Canvas,
        size: [u32; 2],
        format: wgpu::TextureFormat,
    ) -> Result<(temblor_gfx::Image, ChainStats), ChainError> {
        let texture = self.gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: size[0], height: size[1], depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        let target = temblor_gfx::Target { view: texture.create_view(&Default::default()), format, size };
        let mut encoder = self.gpu.encoder();
        target.begin_pass(&mut encoder, Some(wgpu::Color::BLUE));
        let stats = chain.run(&mut self.composer, &mut encoder, canvas, &target)?;
        self.gpu.submit(encoder);
        Ok((Offscreen { target, texture }.read(&self.gpu).unwrap(), stats))
    }

    pub fn chain(&mut self, chain: &mut Chain, canvas: &Canvas) -> (temblor_gfx::Image, ChainStats) {
        self.try_chain(chain, canvas, SIZE, Offscreen::FORMAT).unwrap()
    }
}

pub fn showing(image: &Image) -> Canvas {
    let mut canvas = Canvas::default();
    canvas.painter().image(image, vec2(0.0, 0.0), Color::WHITE);
    canvas
}

fn places() -> Canvas {
    showing(&Image::from_fn(SIZE[0], SIZE[1], place))
}

fn returning(expression: &str) -> Shader {
    Shader::new(
        "test",
        &format!("var extra: texture_2d<f32>; fn shade(in: Pixel) -> vec4f {{ return {expression}; }}"),
    )
    .unwrap()
}

fn chain_of(links: impl IntoIterator<Item = Link>) -> Chain {
    let mut chain = Chain::new();
    links.into_iter().for_each(|link| _ = chain.push(link));
    chain
}

#[test]
fn one_upload_is_drawn_by_every_link() {
    let (mut bench, canvas, mut chain) = (Bench::new(), places(), Chain::new());
    let [plain, mirrored] = [(); 2].map(|()| chain.add_target(TargetOptions::default()));
    chain.push(Link::list().to(plain));
    chain.push(Link::list_with(&returning("source(1.0 - in.uv)")).to(mirrored));
    let join = returning(
        "vec4f(source_texel(vec2i(in.position)).r, textureSample(extra, smooth_sampler, in.uv).r, 0, 1)",
    );
    chain.push(Link::filter(plain, &join).input("extra", mirrored).unwrap());
    bench.chain(&mut chain, &canvas);
    let (picture, stats) = bench.chain(&mut chain, &canvas);
    assert_picture(&picture, |x, _| Color::rgb(x as u8, 39 - x as u8, 0));
    let alone = bench.chain(&mut chain_of([Link::list()]), &canvas).1;
    assert_eq!((stats.passes, stats.list.bytes_uploaded), (3, alone.list.bytes_uploaded));
    assert!(chain.view(mirrored).is_some() && chain.view(Target::OUTPUT).is_none());
}

#[test]
fn the_window_is_read_and_drawn_to_like_any_target() {
    let (mut bench, canvas) = (Bench::new(), places());
    let shift = || Link::filter(Target::OUTPUT, &returning("source_texel(vec2i(in.position) - vec2i(1, 0))"));
    let (picture, stats) = bench.chain(&mut chain_of([Link::list(), shift(), shift(), shift()]), &canvas);
    assert_picture(&picture, |x, y| place(x.saturating_sub(3), y));
    assert_eq!(stats.passes, 4);

    let double = || Link::copy(Target::OUTPUT).blend(ADDITIVE);
    let (picture, _) = bench.chain(&mut chain_of([Link::list(), double(), double()]), &canvas);
    assert_picture(&picture, |x, y| Color::rgb(4 * x as u8, 4 * y as u8, 36));

    let mut chain = chain_of([Link::list()]);
    assert_eq!(bench.chain(&mut chain, &canvas).1.passes, 1);
    let aside = chain.add_target(TargetOptions::default());
    chain.push(Link::copy(Target::OUTPUT).to(aside));
    for format in [Offscreen::FORMAT, wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8UnormSrgb] {
        assert_picture(&bench.try_chain(&mut chain, &canvas, SIZE, format).unwrap().0, place);
    }
}

#[test]
fn a_finished_picture_keeps_its_bytes_in_any_format() {
    let (mut bench, formats) = (Bench::new(), [Offscreen::FORMAT, wgpu::TextureFormat::Rgba8UnormSrgb]);
    for pair in formats.into_iter().flat_map(|from| formats.map(|to| [from, to])) {
        let [from, to] = pair.map(|format| Offscreen::new(&bench.gpu, SIZE, format).unwrap());
        let (gpu, mut encoder) = (&bench.gpu, bench.gpu.encoder());
        chain_of([Link::list()]).run(&mut bench.composer, &mut encoder, &places(), &from.target).unwrap();
        Chain::new().filter(&gpu.device, &gpu.queue, &mut encoder, &from.target.view, &to.target).unwrap();
        gpu.submit(encoder);
        assert_picture(&to.read(gpu).unwrap(), place);
    }
    let hollow = returning("in.color").instance().with_texture("extra", &Image::placeholder(2, 2)).unwrap();
    let refusal = bench.try_chain(&mut chain_of([Link::list_with(hollow)]), &places(), SIZE, formats[0]);
    assert!(refusal.unwrap_err().to_string().contains("pass the TextureView"));
}

#[test]
fn the_output_starts_as_the_background_or_is_laid_over() {
    let (mut bench, mut canvas, mut chain) = (Bench::new(), Canvas::default(), Chain::new());
    canvas.painter().fill(Rect::new(0.0, 0.0, 5.0, 30.0), RED);
    let list = chain.push(Link::list());
    for (background, rest) in [(Some(Color::WHITE), Color::WHITE), (None, BLUE)] {
        chain.background = background;
        for (enabled, left) in [(true, RED), (false, rest)] {
            chain.set_enabled(list, enabled);
            assert_picture(&bench.chain(&mut chain, &canvas).0, |x, _| if x < 5 { left } else { rest });
        }
    }
}

#[test]
fn targets_have_sizes_floats_and_memory() {
    let (mut bench, mut chain) = (Bench::new(), Chain::new());
    let sum = chain.add_target(TargetOptions { size: TargetSize::Height(15), float: true, keep: true });
    chain.push(Link::filter(sum, &returning("in.color + 10.0")).to(sum));
    chain.push(Link::filter(sum, &returning("vec4f(in.color.r, source_size(), 255.0) / 255.0")));
    for expected in [10, 20, 30] {
        assert_picture(&bench.chain(&mut chain, &Canvas::default()).0, |_, _| Color::rgb(expected, 20, 15));
    }
    let (wide, _) = bench.try_chain(&mut chain, &Canvas::default(), [60, 30], Offscreen::FORMAT).unwrap();
    assert_eq!(wide.pixel(0, 0), [10, 30, 15, 255]);

    let mut refusal =
        |chain: &mut Chain| bench.try_chain(chain, &Canvas::default(), SIZE, Offscreen::FORMAT).unwrap_err();
    assert_eq!(refusal(&mut chain_of([Link::copy(sum)])), ChainError::ForeignTarget);
    chain.add_target(TargetOptions { size: TargetSize::Scale(1e9), ..Default::default() });
    assert!(matches!(refusal(&mut chain), ChainError::Size { .. }));
}

#[test]
fn instances_have_their_own_values_share_a_pipeline_and_outlive_a_device() {
    let shader = Shader::new("tint", TINT).unwrap();
    let tinted = |color| shader.instance().with("amount", 1.0).unwrap().with("color", color).unwrap();
    let mut canvas = Canvas::default();
    for x in 0..40 {
        canvas
            .painter()
            .with_material(&tinted(place(x, 0)).to_material())
            .fill(Rect::new(x as f32, 0.0, 1.0, 30.0), RED);
    }
    let mut chain = chain_of([Link::list()]);
    let links = [(); 2].map(|()| chain.push(Link::filter(Target::OUTPUT, &shader)));
    for mut bench in [Bench::new(), Bench::new()] {
        assert_picture(&bench.render(&canvas, Offscreen::FORMAT).0, |x, _| place(x, 0));
        assert_eq!(shader.pipeline_count(), 1);
        chain[links[0]].set("color", Color::WHITE).unwrap();
        for (amount, expected) in [(0.0, place(7, 0)), (1.0, Color::WHITE)] {
            chain[links[0]].set("amount", amount).unwrap();
            assert_eq!(bench.chain(&mut chain, &canvas).0.pixel(7, 3), expected.0);
        }
        assert_eq!(shader.pipeline_count(), 2);
    }
}

#[test]
fn every_type_of_value_and_texture_arrives() {
    let wgsl = "struct P { a: f32, b: vec3f, c: i32, d: vec2f, e: u32, f: mat4x4f, g: array<vec4f, 2> }
        var first: texture_2d<f32>; var<uniform> p: P; var unset: texture_2d<f32>;
        fn shade(in: Pixel) -> vec4f {
            let sums = vec4f(p.a + p.b.z + f32(p.c), p.d.y + f32(p.e) + p.f[3].x, p.g[1].w, 0) / 255.0;
            return sums + textureLoad(first, vec2i(1, 0), 0) + textureLoad(unset, vec2i(), 0);
        }";
    let fill = |shader: Shader| {
        let numbers = shader.instance().with("a", 1.0)?.with("b", [0.0, 0.0, 20.0])?.with("c", -4)?;
        let numbers =
            numbers.with("d", vec2(0.0, 8.0))?.with("e", 16_u32)?.with("g", &[[0.0; 4], [64.0; 4]][..])?;
        let moved = glam::Mat4::from_translation(glam::Vec3::X * 32.0);
        numbers.with("f", moved)?.with_texture("first", &Image::from_fn(2, 1, place))
    };
    let link = Link::filter(Target::OUTPUT, Shader::new("types", wgsl).and_then(fill).unwrap());
    assert_picture(&Bench::new().chain(&mut chain_of([link]), &Canvas::default()).0, |_, _| {
        Color::rgb(18, 56, 73)
    });
}

#[test]
fn faults_name_the_file_the_line_and_the_cure() {
    const GOOD: &str = "fn shade(in: Pixel) -> vec4f { return in.color; }";
    let cases = [
        (
            "fn shade(in: Pixel) -> vec4f {\n  return colour;\n}",
            "a.wgsl:2:10: no definition in scope for identifier: `colour`",
        ),
        ("// é\nfn shade(in: Pixel) -> vec4f {\n  return in.uv;\n}", "a.wgsl:3:"),
        ("fn shade(in: Pixel) -> vec4f {\n  return in.color;\n\n", "a.wgsl:2:19: the text ends too soon"),
        ("\nfn shade(uv: vec2f) -> vec4f { return vec4f(); }", "a.wgsl:2:1: it must be `fn shade(in: Pixel)"),
        ("", "a.wgsl: a shader needs `fn shade"),
        ("@fragment fn main() {}", "`main` is an entry point"),
        (&format!("{GOOD}\nfn source() {{}}"), "a.wgsl:2:4: redefinition of `source`"),
        (&format!("{GOOD}\n@group(0) @binding(3) var t: texture_2d<f32>;"), "a.wgsl:2:23: leave out @group"),
        (&format!("{GOOD}\nvar<uniform> t: f32;"), "a.wgsl:2:1: put all parameters in one struct"),
        (&format!("{GOOD}\nvar s: sampler;"), "sample them with `smooth_sampler`"),
        (&format!("{GOOD}\noverride n: f32;"), "a.wgsl:2:1: nothing sets an `override`"),
        (
            &format!("{GOOD}\nstruct P {{ on: vec2i }} var<uniform> p: P;"),
            "the parameter `on` must be an f32",
        ),
        (&GOOD.replace(".color", &".bgra".repeat(20_000)), "over 200 signs, accesses or `else if`s"),
        (&GOOD.replace("in.color", &"- ".repeat(30_000)), "a.wgsl:1:439: over 200"),
        (&GOOD.replace("return", &format!("if true {{}}{}", "else if true {}".repeat(8000))), "over 200"),
        (&" ".repeat(Shader::MOST_BYTES + 1), "at most 131072 bytes"),
    ];
    for (wgsl, expected) in cases {
        let fault = Shader::new("a.wgsl", wgsl).unwrap_err().to_string();
        assert!(fault.contains(expected), "{fault}");
        let from_windows = format!("\u{feff}{}", wgsl.replace('\n', "\r\n"));
        assert_eq!(Shader::new("a.wgsl", &from_windows).unwrap_err().to_string(), fault);
    }
    let (signs, accesses, branches) =
        ("- ".repeat(200), ".bgra".repeat(199), "else if in.uv.x > 2.0 {}".repeat(200));
    let deepest = format!("if in.uv.x > 2.0 {{}} {branches} return {signs} in.color{accesses}");
    Shader::new("deepest", &GOOD.replace("return in.color", &deepest)).unwrap();
    let mut tint = Shader::new("tint", TINT).unwrap().instance();
    assert!(tint.set("amuont", 1.0).unwrap_err().message.ends_with("the shader has `amount`, `color`"));
    assert!(tint.set("amount", 1).unwrap_err().message.ends_with("is of type f32, but was given i32"));
    assert!(
        Link::list_with(tint)
            .input("mask", Target::OUTPUT)
            .unwrap_err()
            .message
            .contains("no texture `mask`")
    );
}

#[test]
fn a_saved_file_is_reloaded_and_the_last_good_one_stays() {
    let folder = tempfile::tempdir().unwrap();
    let (path, draft) = (folder.path().join("my tint.wgsl"), folder.path().join("draft"));
    std::fs::write(&path, TINT).unwrap();
    let (tell, told) = mpsc::channel();
    let shader = Shader::watch(&path, move |saved| _ = tell.send(saved)).unwrap();
    let save_by_renaming = |text: &str| {
        std::fs::write(&draft, text).and_then(|()| std::fs::rename(&draft, &path)).unwrap();
        told.recv_timeout(Duration::from_secs(20)).unwrap()
    };
    let mut instance = shader.instance().with("amount", 1.0).unwrap().with("color", RED).unwrap();
    let (mut bench, mut chain) = (Bench::new(), chain_of([Link::filter(Target::OUTPUT, instance.clone())]));
    let mut color = move || Color(bench.chain(&mut chain, &Canvas::default()).0.pixel(0, 0));
    assert_eq!(color(), RED);

    let moved = "\u{feff}struct P { color: vec4f }\r\nvar<uniform> p: P;\r\nfn shade(in: Pixel) -> vec4f { return p.color.bgra; }";
    assert_eq!((save_by_renaming(moved), color()), (Ok(()), BLUE));
    instance.set("amount", 0.5).unwrap();
    let fault = save_by_renaming(&moved.replace("bgra", "oops")).unwrap_err();
    assert!(fault.to_string().contains("my tint.wgsl:3:"));
    assert_eq!((shader.fault(), color()), (Some(fault), BLUE));
    assert_eq!((save_by_renaming(TINT), shader.fault(), color()), (Ok(()), None, RED));

    drop((shader, instance, color));
    assert_eq!(told.recv_timeout(Duration::from_secs(20)), Err(mpsc::RecvTimeoutError::Disconnected));
}

#[test]
fn a_text_that_only_the_device_refuses_leaves_the_last_good_one_too() {
    let (shader, mut bench, mut canvas) = (returning("in.color.bgra"), Bench::new(), Canvas::default());
    canvas.painter().fill(ALL, RED);
    let mut chain = chain_of([Link::list_with(&shader)]);
    assert_picture(&bench.chain(&mut chain, &canvas).0, |_, _| BLUE);
    shader.replace("fn canvas_uv() {} fn shade(in: Pixel) -> vec4f { return in.color; }").unwrap();
    assert_picture(&bench.chain(&mut chain, &canvas).0, |_, _| BLUE);
    assert!(shader.fault().unwrap().message.contains("canvas_uv"));
    assert!(Bench::new().try_chain(&mut chain, &canvas, SIZE, Offscreen::FORMAT).is_err());
}
