//! What the renderer draws.

use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use temblor_particles::gfx::{Image, Key, Offscreen, PipelineState, RenderDevice};
use temblor_particles::gfx::{ShaderDescriptor, ShaderId, ShaderServer, Transforms, wgpu};
use temblor_particles::glam::{Vec2, Vec3, vec3};
use temblor_particles::screenfx::{DEPTH_FORMAT, OUTPUT, Options, Phase, ScreenFx, wgsl, with_targets};
use temblor_particles::*;

use crate::{effect, snapshot};

/// A grey wall at y = 4, which is a depth of 36.
const WALL: &str = "
    @vertex fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
        return vec4f(vec2f(vec2u(index & 1u, index >> 1u)) * 144.0 - 36.0, 1.0, 36.0);
    }
    @fragment fn fragment(@builtin(position) pixel: vec4f) -> Fragment {
        return opaque(vec3f(0.4), vec3f(0.0), 1.0, KIND_FIXED, place_of(pixel));
    }";
const GREY: [u8; 3] = [102; 3];

/// Looks along y from y = -32, where a unit at y = 0 is a pixel.
struct Studio {
    gpu: RenderDevice,
    renderer: Renderer,
    fx: ScreenFx,
    wall: (ShaderServer, ShaderId),
    options: Options,
    fog: f32,
    stats: Stats,
}

/// Pipelines are slow to build, so the tests share one.
fn studio() -> MutexGuard<'static, Studio> {
    static STUDIO: LazyLock<Mutex<Studio>> = LazyLock::new(|| Mutex::new(Studio::new()));
    let mut studio = STUDIO.lock().unwrap_or_else(PoisonError::into_inner);
    (studio.options, studio.fog, studio.renderer.simulation) = Default::default();
    studio
}

impl Studio {
    fn new() -> Self {
        let gpu = RenderDevice::headless().unwrap();
        let state = |key| {
            let depth = wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::Always),
                stencil: Default::default(),
                bias: Default::default(),
            };
            with_targets(key, PipelineState { depth: Some(depth), ..Default::default() })
        };
        let (mut shaders, sources) = (ShaderServer::new(&gpu), &[wgsl::OUTPUT, WALL]);
        let wall = shaders.add(&ShaderDescriptor {
            label: "wall",
            sources,
            groups: &[],
            overrides: &[OUTPUT],
            state,
        });
        let (renderer, fx, (options, fog, stats)) =
            (Renderer::new(&gpu), ScreenFx::new(&gpu), Default::default());
        Self { gpu, renderer, fx, wall: (shaders, wall), options, fog, stats }
    }

    fn shoot(&mut self, snapshot: &Snapshot) -> Image {
        let eye = Transforms::default().looking(Vec3::Y * -32.0, Vec3::Y, Vec3::Z);
        let transforms = eye.perspective(Vec2::splat(90_f32.to_radians()), 1.0);
        let view =
            View { fog: self.fog, sorted: !self.options.order_independent, ..View::new(transforms, 64) };
        let picture = Offscreen::new(&self.gpu, [64; 2], Offscreen::FORMAT).unwrap();
        let mut encoder = self.gpu.encoder();
        self.stats = self.renderer.prepare(&mut encoder, snapshot, &view);
        self.fx.prepare(&picture.target, &transforms, &self.options, &[]).unwrap();
        self.fx.draw(&mut encoder, true, |pass, setup| match setup.phase {
            Phase::Opaque => {
                pass.set_pipeline(self.wall.0.pipeline(self.wall.1, setup.key(Key::NONE), setup.format));
                pass.draw(0..3, 0..1);
            }
            Phase::Transparent => self.renderer.draw(pass, setup),
            Phase::Overlay => {}
        });
        self.gpu.submit(encoder);
        picture.read(&self.gpu).unwrap()
    }

    /// The colour at a place from the middle, with y up, of squares that are each one emitter's keys.
    fn squares(&mut self, emitters: &[&str]) -> impl Fn(i32, i32) -> [u8; 3] + use<> {
        let tables =
            emitters.iter().map(|keys| format!("[[emitter]]; count = 1; sprite = 'square'; {keys}; "));
        let image = self.shoot(&played(&effect(&tables.collect::<String>()), 0.0));
        move |x, y| *image.pixel((32 + x) as u32, (32 - y) as u32).first_chunk().unwrap()
    }
}

fn played(effect: &Arc<Effect>, time: f64) -> Snapshot {
    let mut system = System::default();
    let (end, direction) = (Some(vec3(25.0, -5.0, 20.0)), vec3(0.3, -1.0, 0.5));
    system.play(effect, 0.0, Spawn { end, direction, ..Spawn::at(Vec3::ZERO) });
    system.update(time, &Floor(Vec3::Z));
    snapshot(&system)
}

#[track_caller]
fn assert_near(seen: [u8; 3], wanted: [u8; 3]) {
    assert!(seen.iter().zip(wanted).all(|(a, b)| a.abs_diff(b) <= 3), "{seen:?} is not {wanted:?}");
}

#[test]
fn each_blend_does_its_arithmetic_over_a_square_of_its_size() {
    let mut studio = studio();
    for (blend, wanted) in [("alpha", [179, 51, 51]), ("add", [230, 102, 102]), ("darken", [51, 102, 102])] {
        let at = studio
            .squares(&[&format!("at = 'start'; size = 20; color = '#f00'; alpha = 0.5; blend = '{blend}'")]);
        assert_near(at(9, 9), wanted);
        assert_eq!([at(11, 0), at(0, -11)], [GREY; 2]);
    }
    studio.fog = 1.0 / 32.0;
    assert_near(studio.squares(&["at = 'start'; size = 20; color = '#000'"])(0, 0), [51; 3]);
}

#[test]
fn the_nearer_covers_the_farther_and_the_wall_hides_what_is_behind_it() {
    let [near, far] = ["at = 'start'; offset = [0, -9, 0]; color = '#f00'", "at = 'start'; color = '#00f'"];
    let mut studio = studio();
    assert_eq!([studio.squares(&[near, far])(0, 0), studio.squares(&[far, near])(0, 0)], [[255, 0, 0]; 2]);
    assert_eq!(studio.squares(&["at = 'start'; offset = [0, 5, 0]"])(0, 0), GREY);
}

#[test]
fn a_spark_trails_behind_its_head() {
    let at = studio().squares(&["at = 'start'; facing = 'velocity'; velocity = [0, 0, 100]; stretch = 0.2"]);
    assert_eq!([at(0, 1), at(0, -20), at(0, 4), at(3, -10)], [[255; 3], [255; 3], GREY, GREY]);
}

#[test]
fn with_screen_effects_they_fade_at_the_wall_and_smoke_leaves_fire_bright() {
    let mut studio = studio();
    studio.options = Options { soft_edges: true, order_independent: true, ..Options::default() };
    // The wall is half of its radius behind it.
    assert_near(studio.squares(&["at = 'start'; size = 16; color = '#000'"])(0, 0), [51; 3]);
    assert_near(studio.squares(&["at = 'start'; size = 16; color = '#000'; soft = 0"])(0, 0), [0; 3]);

    let fire = "at = 'start'; blend = 'add'; color = '#c00'; soft = 0";
    let smoke = "at = 'start'; color = '#000'; soft = 0; offset = [0, 1, 0]";
    assert_near(studio.squares(&[fire, smoke])(0, 0), [204, 0, 0]);
    let blood = studio.squares(&["at = 'start'; blend = 'darken'; color = '#0ff'; soft = 0"])(0, 0);
    assert!(blood[0] > 60 && blood[1] < 3, "{blood:?}");
}

#[test]
fn an_image_stands_upright_and_runs_through_its_cells() {
    let cells = Picture::from_fn(600, 300, |x, y| {
        [if x < 300 { 255 } else { 0 }, if y < 150 { 255 } else { 0 }, 0, 255]
    });
    let text = "version = 1\n[[emitter]]\ncount = 1\nat = 'start'\nsize = 40\nsprite = 'a.png'\ngrid = [2, 1]\nanimate = true";
    let (flip, mut studio) = (Arc::new(Effect::parse("", text, |_| Ok(cells.clone())).unwrap()), studio());
    let [early, late] = [0.25, 0.75].map(|time| studio.shoot(&played(&flip, time)));
    let seen = [early.pixel(32, 20), early.pixel(32, 44), late.pixel(32, 20)];
    assert_eq!(seen, [[255, 255, 0, 255], [255, 0, 0, 255], [0, 255, 0, 255]]);
}

#[test]
fn the_gpu_draws_what_the_cpu_does_and_a_frozen_time_stands_still() {
    let emitters = ["'camera'; hit = 'bounce'", "'velocity'; drag = 2", "'flat'; animate = true; fade = 0.5"].map(|keys| {
        format!(
            "[[emitter]]; count = 12; outward = 40; gravity = 60; size = [0.5, 9]; grow = 3; angle = [0, 360]; spin = 90
             scale = [1, 2]; color = ['#f80', '#08f']; alpha = [1, 0.2]; sprite = 'chip'; blend = 'add'; facing = {keys}; "
        )
    });
    let all = effect(
        &(emitters.concat() + "[[beam]]; segments = 5; wander = 4; blend = 'darken'; sprite = 'beam'"),
    );
    let (mut studio, snapshot) = (studio(), played(&all, 0.6));
    studio.fog = 0.02;
    let [cpu, gpu, again] = [Simulation::Cpu, Simulation::Gpu, Simulation::Gpu].map(|simulation| {
        studio.renderer.simulation = simulation;
        studio.shoot(&snapshot)
    });
    assert_eq!(studio.stats, Stats { draws: 2, on_cpu: 0, on_gpu: 41 });
    assert!(cpu.pixels.iter().filter(|pixel| pixel[..3] != GREY).count() > 500);
    assert!(cpu.bytes().iter().zip(gpu.bytes()).all(|(a, b)| a.abs_diff(*b) <= 2));
    assert_eq!(gpu, again);
}

#[test]
fn a_hundred_thousand_particles_are_one_draw_for_each_blend_and_are_uploaded_once() {
    let emitters = ["dot", "smoke"].into_iter().flat_map(|sprite| {
        ["alpha", "add", "darken"].map(|blend| {
            format!("[[emitter]]; count = 16667; at = 'start'; scatter = 15; size = 0.3; sprite = '{sprite}'; blend = '{blend}'; ")
        })
    });
    let (mut studio, mut system) = (studio(), System::default());
    system.play(&effect(&emitters.collect::<String>()), 0.0, Spawn::at(Vec3::ZERO));
    system.update(0.0, &());
    studio.renderer.simulation = Simulation::Cpu;
    studio.shoot(&snapshot(&system));
    assert_eq!(studio.stats, Stats { draws: 3, on_cpu: 100_002, on_gpu: 0 });

    studio.renderer.simulation = Simulation::Gpu;
    let view = View { sorted: false, ..View::new(Transforms::default(), 64) };
    let [first, second] = [0.1, 0.2].map(|time| {
        system.update(time, &());
        let mut encoder = studio.gpu.encoder();
        let stats = studio.renderer.prepare(&mut encoder, &snapshot(&system), &view);
        assert_eq!(stats, Stats { draws: 3, on_cpu: 0, on_gpu: 100_002 });
        studio.gpu.take_counters().bytes_uploaded
    });
    assert!(first > 8_000_000 && second < 30_000, "{first} and then {second} bytes");
}

#[test]
fn they_are_drawn_in_a_pass_of_ones_own() {
    let Studio { gpu, renderer, .. } = &mut *studio();
    let [picture, depth] =
        [Offscreen::FORMAT, DEPTH_FORMAT].map(|format| Offscreen::new(gpu, [8; 2], format).unwrap());
    let camera = Transforms::default().looking(Vec3::Y * -32.0, Vec3::Y, Vec3::Z).lens(0.5, Vec2::ONE, 1.0);
    let (dot, mut encoder) =
        (effect("[[emitter]]; count = 1; at = 'start'; size = 8; sprite = 'disc'"), gpu.encoder());
    renderer.prepare(&mut encoder, &played(&dot, 0.0), &View::new(camera, 8));
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(picture.target.attachment(Some(wgpu::Color::BLUE)))],
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: &depth.target.view,
            depth_ops: Some(wgpu::Operations::default()),
            stencil_ops: None,
        }),
        ..Default::default()
    });
    renderer.draw(&mut pass, &screenfx::Setup::plain(Offscreen::FORMAT));
    drop(pass);
    gpu.submit(encoder);
    let image = picture.read(gpu).unwrap();
    assert!(image.pixel(4, 4)[0] > 240 && image.pixel(0, 0) == [0, 0, 255, 255]);
}
