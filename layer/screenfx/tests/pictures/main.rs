//! Coloured cards in front of a wall, drawn through the effects and checked by their pixels.

use glam::{Vec2, Vec3, Vec4};
use temblor_gfx::{
    Field, Image, Key, Offscreen, PipelineState, RenderDevice, ShaderDescriptor, ShaderId, ShaderServer,
    Slot, TextureShape, Transforms, vertex,
};
use temblor_screenfx::{DEPTH_FORMAT, Decal, Mark, OUTPUT, Options, Phase, ScreenFx, wgsl, with_targets};

const SIDE: u32 = 64;
const CLEAR: Field = Field::flag("CLEAR", 0);
const SOFT: Field = Field::flag("SOFT", 1);

/// Its x, y, depth and half width, then its premultiplied colour.
type Card = [[f32; 4]; 2];

const WALL: Card = [[0.0, 0.0, 10.0, 20.0], [0.2, 0.2, 0.2, 1.0]];
const FIREBALL: Card = [[0.0, 0.0, 5.0, 1.0], [0.6, 0.3, 0.0, 0.0]];

fn card(depth: f32, color: [f32; 4]) -> Card {
    [[0.0, 0.0, depth, depth / 2.0], color]
}

fn state(key: Key) -> PipelineState {
    const BUFFERS: &[Option<wgpu::VertexBufferLayout<'static>>] =
        &[vertex::per_instance::<Card>(&wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4])];
    let state = PipelineState {
        fragment: if key.has(CLEAR) { "clear" } else { "solid" },
        buffers: BUFFERS,
        primitive: wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..Default::default()
        },
        depth: Some(wgpu::DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(!key.has(CLEAR)),
            depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        blend: key.has(CLEAR).then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        ..Default::default()
    };
    with_targets(key, state)
}

struct Studio {
    gpu: RenderDevice,
    fx: ScreenFx,
    shaders: ShaderServer,
    shader: ShaderId,
    layout: wgpu::BindGroupLayout,
    options: Options,
    decals: Vec<Decal>,
    solids: Vec<Card>,
}

impl Studio {
    fn new(options: Options) -> Self {
        let gpu = RenderDevice::headless().unwrap();
        let layout = gpu.bind_group_layout("card", &[(wgpu::ShaderStages::FRAGMENT, Slot::IntegerTexture)]);
        let mut shaders = ShaderServer::new(&gpu);
        let sources = &[wgsl::OUTPUT, wgsl::GEOMETRY, include_str!("card.wgsl")];
        let shader = shaders.add(&ShaderDescriptor {
            label: "card",
            sources,
            groups: &[&layout],
            overrides: &[OUTPUT, SOFT],
            state,
        });
        Self {
            fx: ScreenFx::new(&gpu),
            gpu,
            shaders,
            shader,
            layout,
            options,
            decals: Vec::new(),
            solids: vec![WALL],
        }
    }

    /// What is solid, and then `cards` in their order.
    fn shoot(&mut self, cards: &[Card]) -> Result<Image, temblor_screenfx::Error> {
        let gpu = &self.gpu;
        let screen = Offscreen::new(gpu, [SIDE; 2], Offscreen::FORMAT)?;
        let buffer = gpu.buffer("cards", &[&self.solids, cards].concat(), wgpu::BufferUsages::VERTEX);
        let blank = gpu.empty_texture(
            "blank",
            TextureShape { format: wgpu::TextureFormat::R32Uint, ..TextureShape::flat([1; 2]) },
        );
        let camera = Transforms::default().perspective(Vec2::splat(90f32.to_radians()), 0.1);
        self.fx.prepare(&screen.target, &camera, &self.options, &self.decals)?;
        let (mut encoder, solids) = (gpu.encoder(), self.solids.len() as u32);
        self.fx.draw(&mut encoder, !cards.is_empty(), |pass, setup| {
            let (key, instances) = match setup.phase {
                Phase::Opaque => (Key::NONE, 0..solids),
                Phase::Transparent => (Key::NONE.with(CLEAR, true), solids..solids + cards.len() as u32),
                Phase::Overlay => return,
            };
            let key = setup.key(key.with(SOFT, setup.geometry.is_some()));
            let geometry = wgpu::BindingResource::TextureView(setup.geometry.as_ref().unwrap_or(&blank));
            pass.set_pipeline(self.shaders.pipeline(self.shader, key, setup.format));
            pass.set_bind_group(0, &gpu.bind_group(&self.layout, [geometry]), &[]);
            pass.set_vertex_buffer(0, buffer.slice(..));
            pass.draw(0..4, instances);
        });
        gpu.submit(encoder);
        screen.read(gpu)
    }

    fn middle(&mut self, cards: &[Card]) -> [u8; 4] {
        self.shoot(cards).unwrap().pixel(SIDE / 2, SIDE / 2)
    }
}

#[track_caller]
fn assert_near(found: [u8; 4], wanted: [u8; 4]) {
    assert!(
        found.into_iter().zip(wanted).all(|(a, b)| a.abs_diff(b) <= 1),
        "found {found:?}, wanted {wanted:?}"
    );
}

#[test]
fn swapping_the_order_of_transparent_draws_changes_nothing() {
    let [red, green, blue] =
        [card(3.0, [0.5, 0.0, 0.0, 0.5]), card(5.0, [0.0, 0.5, 0.0, 0.5]), card(7.0, [0.0, 0.0, 0.5, 0.5])];
    let mut studio = Studio::new(Options::default());
    let sorted = studio.middle(&[blue, green, red]);
    assert_ne!(sorted, studio.middle(&[red, green, blue]), "without the effect, order matters");
    for samples in ScreenFx::sample_counts(&studio.gpu, Offscreen::FORMAT) {
        studio.options = Options { order_independent: true, samples, ..Options::default() };
        let mixed = studio.middle(&[red, green, blue]);
        assert_near(studio.middle(&[blue, green, red]), mixed);
        assert_near(studio.middle(&[green, red, blue]), mixed);
        assert!(
            mixed.into_iter().zip(sorted).all(|(a, b)| a.abs_diff(b) < 20),
            "{mixed:?} is near {sorted:?}"
        );
    }
}

#[test]
fn a_fireball_is_as_bright_with_smoke_behind_it_or_around_it() {
    let mut studio = Studio::new(Options { order_independent: true, ..Options::default() });
    let alone = studio.middle(&[FIREBALL]);
    assert_near(alone, [204, 128, 51, 255]);
    // The smoke is as grey as the wall, so any change would be the fireball's loss.
    for depth in [8.0, 5.0, 4.9] {
        let smoke = card(depth, [0.16, 0.16, 0.16, 0.8]);
        assert_near(studio.middle(&[smoke, FIREBALL, smoke, smoke]), alone);
    }
}

#[test]
fn a_fireball_glows_and_smoke_does_not() {
    let mut studio = Studio::new(Options::default());
    for order_independent in [false, true] {
        studio.options = Options { glow: 1.0, order_independent, ..Options::default() };
        let mut beside = |card| studio.shoot(&[card]).unwrap().pixel(SIDE / 2 + 9, SIDE / 2);
        assert!(beside(FIREBALL)[0] > 60);
        assert_eq!(beside([FIREBALL[0], [0.9; 4]]), [51, 51, 51, 255]);
    }
}

#[test]
fn a_step_darkens_the_wall_beside_it_and_nothing_else_at_any_coarseness() {
    let mut studio = Studio::new(Options::default());
    studio.solids.push([[-5.0, 0.0, 9.0, 5.0], [0.2, 0.2, 0.2, 1.0]]);
    for (occlusion_coarseness, smooth_occlusion) in [(1, false), (2, true), (4, true)] {
        let options = Options { occlusion: 1.0, occlusion_radius: 3.0, ..Options::default() };
        studio.options = Options { occlusion_coarseness, smooth_occlusion, ..options };
        let picture = studio.shoot(&[]).unwrap();
        let row: Vec<_> = (0..SIDE).map(|x| picture.pixel(x, SIDE / 2)[0]).collect();
        assert!(row[32] < 45 && row[32..].is_sorted(), "{row:?}");
        assert!(
            row[..32].iter().chain(&row[42 + 4 * occlusion_coarseness as usize..]).all(|&grey| grey == 51),
            "{row:?}"
        );
    }
}

#[test]
fn smooth_occlusion_leaves_no_halo_around_what_is_far_in_front_nor_on_the_background() {
    let background = wgpu::Color::WHITE;
    let mut studio = Studio::new(Options { background, ..Options::default() });
    studio.solids = vec![[[-4.8, 0.0, 10.0, 5.0], WALL[1]], [[0.0, 0.0, 2.0, 0.53], [0.6, 0.6, 0.6, 1.0]]];
    let plain = studio.shoot(&[]).unwrap();
    studio.options = Options { occlusion: 2.0, occlusion_radius: 3.0, ..studio.options };
    assert!(studio.options.smooth_occlusion && studio.shoot(&[]).unwrap() == plain);
}

#[test]
fn a_card_fades_as_it_nears_the_wall() {
    let mut studio = Studio::new(Options::default());
    let white = |depth| [card(depth, [1.0; 4])];
    assert_eq!(studio.middle(&white(9.99)), [255; 4]);
    for samples in [1, 4] {
        studio.options = Options { soft_edges: true, samples, ..Options::default() };
        assert_eq!([8.0, 9.75, 9.999].map(|depth| studio.middle(&white(depth))[0]), [255, 102, 51]);
    }
}

#[test]
fn a_decal_shows_its_own_image_under_what_is_transparent_and_from_inside_its_box() {
    let mut studio = Studio::new(Options { decals: true, ..Options::default() });
    studio.fx.set_decal_images(vec![Image::from_fn(3, 3, |_, _| [0, 255, 0, 255])]);
    let decal = Decal {
        color: Vec4::ONE,
        depth: 30.0,
        ..Decal::new(Mark::Image(0), Vec3::NEG_Z * 10.0, Vec3::Z, 4.0)
    };
    studio.decals = vec![decal, Decal { mark: Mark::Image(1), ..decal }];
    let picture = studio.shoot(&[]).unwrap();
    assert_eq!(picture.pixels.iter().filter(|&&pixel| pixel == [0, 51, 0, 255]).count(), 26 * 26);
    assert_near(studio.middle(&[card(5.0, [0.4, 0.0, 0.0, 0.5])]), [102, 26, 0, 255]);

    studio.gpu.take_counters();
    let [red, green, blue] = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]]
        .map(|color| Image::from_fn(3, 3, |_, _| color));
    studio.decals.remove(0);
    for (second, seen) in [(red, [51, 0, 0, 255]), (blue, [0, 0, 51, 255])] {
        studio.fx.set_decal_images(vec![green.clone(), second]);
        assert_eq!(studio.middle(&[]), seen);
    }
    assert_eq!(studio.gpu.take_counters().pipelines_built, 0, "a new image must not stall the game");
}

#[test]
fn no_effects_build_nothing_and_a_wrong_count_of_samples_is_named() {
    let mut studio = Studio::new(Options::default());
    assert_eq!(studio.middle(&[]), [51, 51, 51, 255]);
    assert_eq!(studio.gpu.take_counters().pipelines_built, 1, "the wall's");
    studio.options.samples = 3;
    assert!(studio.shoot(&[]).unwrap_err().to_string().contains("3 samples a pixel are not on offer"));
}
