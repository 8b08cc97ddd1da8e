//! The order of a frame's passes.

use std::time::Instant;

use temblor_assets::LoadStep;
use temblor_compose::{Composer, PassFormat};
use temblor_gfx::{Error, GpuTimer, Offscreen, RenderDevice, Target, TargetFormat};
use temblor_scene::{Frame, PASSES, Report};
use temblor_screenfx::Phase;

use crate::camera::Camera;
use crate::globals::Bindings;
use crate::postfx::Effect;
use crate::programs::DEPTH_FORMAT;
use crate::route::{CanvasPlace, Route};
use crate::screen::{Filter, Screen};
use crate::screen_effects::ScreenEffects;
use crate::sight::Mood;
use crate::skyroom::Skyroom;
use crate::stage::Stage;

/// Draws frames to any target that it is handed. [`Renderer`](crate::Renderer) adds a target of its own.
pub struct Painter {
    gpu: RenderDevice,
    bindings: Bindings,
    stage: Stage,
    skyroom: Skyroom,
    effects: ScreenEffects,
    screen: Screen,
    composer: Composer,
    unfiltered: Option<Offscreen>,
    timer: Option<GpuTimer<{ PASSES.len() }>>,
    /// That of the latest frame.
    pub(crate) submission: Option<wgpu::SubmissionIndex>,
}

/// What the steps of one frame share.
struct Job<'a> {
    frame: &'a Frame,
    route: Route,
    encoder: wgpu::CommandEncoder,
    globals: Globals,
    report: Report,
}

/// Group 0, and its offsets.
struct Globals(wgpu::BindGroup, [u32; 3]);

impl Globals {
    fn bind(&self, pass: &mut wgpu::RenderPass<'_>) {
        pass.set_bind_group(0, &self.0, &self.1);
    }
}

impl Painter {
    /// A painter with no level. `gpu` should have been opened with [`device_options`](crate::device_options).
    pub fn new(gpu: &RenderDevice) -> Self {
        let bindings = Bindings::new(gpu);
        Self {
            gpu: gpu.clone(),
            stage: Stage::new(gpu, &bindings),
            skyroom: Skyroom::default(),
            effects: ScreenEffects::new(gpu),
            screen: Screen::new(gpu, &bindings.layout),
            bindings,
            composer: Composer::new(&gpu.device, &gpu.queue),
            unfiltered: None,
            timer: GpuTimer::new(gpu),
            submission: None,
        }
    }

    /// Whether `frame` has a level that is still to be uploaded.
    pub(crate) fn must_load(&self, frame: &Frame) -> bool {
        self.stage.must_load(frame)
    }

    /// Uploads the frame's level and builds its pipelines, unless that has been done.
    pub(crate) fn prepare(
        &mut self,
        frame: &Frame,
        format: wgpu::TextureFormat,
        begin: impl Fn(LoadStep),
    ) -> Result<Mood, Error> {
        let mood = Mood::new(frame, self.bindings.filtering(&frame.settings), self.bindings.in_software);
        begin(LoadStep::Upload);
        self.stage.load(frame)?;
        begin(LoadStep::Pipelines);
        self.stage.warm(frame, mood, self.effects.options(&frame.settings), format);
        Ok(mood)
    }

    /// Submits `frame` to `target`, which is of the frame's size and not sRGB, and reports what that cost.
    pub fn paint(&mut self, frame: &Frame, target: &Target) -> Result<Report, Error> {
        let started = Instant::now();
        let mood = self.prepare(frame, target.format, |_| {})?;

        let camera = Camera::new(&frame.scene.view.unwrap_or_default());
        let has_scene = self.stage.has_scene(frame);
        let samples = has_scene.then(|| self.effects.options(&frame.settings).samples);
        let route = Route::new(&self.gpu, (&mut self.screen, &mut self.unfiltered), frame, target, samples)?;
        let mut report = Report::default();
        if let Some(samples) = samples {
            self.screen.warm(TargetFormat { format: target.format, samples });
            let shared = (&mut self.stage, &mut self.bindings, &mut self.effects);
            report = self.skyroom.paint(&self.gpu, shared, frame, mood, &route.scene)?;
            self.effects.prepare(frame, &camera, &route.scene)?;
            self.stage.select(frame, &camera, mood);
        }
        let offsets = self.stage.push(&mut self.bindings.upload, frame, &camera, has_scene);
        let globals = Globals(self.bindings.flush(&self.gpu, frame), offsets);
        self.prepare_canvas(frame, &mut report);
        report.gpu_times = self.timer.as_mut().filter(|_| frame.settings.speeds).and_then(GpuTimer::take);

        let mut job = Job { frame, route, encoder: self.gpu.encoder(), globals, report };
        self.record(&mut job, has_scene);
        let (commands, mut report) = (job.encoder.finish(), job.report);
        // A software driver may draw while it is being handed the commands.
        report.cpu_time = started.elapsed();
        self.submission = self.gpu.queue.submit([commands]);

        let counters = self.gpu.take_counters();
        report.bytes_uploaded += counters.bytes_uploaded;
        report.texture_uploads += counters.texture_uploads;
        report.pipelines_built = counters.pipelines_built;
        self.gpu.check().map(|()| report)
    }

    fn prepare_canvas(&mut self, frame: &Frame, report: &mut Report) {
        let stats = self.composer.prepare(&frame.canvas, frame.size);
        report.draws += stats.draws;
        report.triangles += u64::from(stats.quads) * 2;
        report.bytes_uploaded += stats.bytes_uploaded;
        report.texture_uploads += stats.images_uploaded;
    }

    /// The steps between two marks are one of the [`PASSES`].
    fn record(&mut self, job: &mut Job<'_>, has_scene: bool) {
        let speeds = job.frame.settings.speeds;
        self.mark(job);
        if has_scene {
            self.stage.cast_shadows(&mut job.encoder, &self.bindings.upload, &mut job.report);
            self.stage.cull(&mut job.encoder, &self.bindings.upload, speeds);
        }
        self.mark(job);
        let depth = if has_scene && self.stage.has_occluders() { self.draw_occluders(job) } else { None };
        self.mark(job);
        if let Some(depth) = depth {
            self.stage.cull_hidden(&mut job.encoder, &self.bindings.upload, &depth);
        }
        self.mark(job);
        if has_scene {
            self.draw_scene(job);
        } else {
            self.draw_canvas_alone(job);
        }
        self.mark(job);
        self.waver_and_scale(job);
        self.run_chain(job);
        self.grade(job);
        self.mark(job);
        if has_scene {
            self.stage.count(&mut job.encoder, speeds, &mut job.report);
        }
    }

    fn mark(&mut self, job: &mut Job<'_>) {
        if let Some(timer) = self.timer.as_mut().filter(|_| job.frame.settings.speeds) {
            timer.mark(&mut job.encoder);
        }
    }

    /// Returns their depth.
    fn draw_occluders(&mut self, Job { encoder, globals, report, .. }: &mut Job<'_>) -> Option<Target> {
        self.effects.passes.draw_ahead(encoder, |pass, setup| {
            globals.bind(pass);
            self.stage.draw_occluders(pass, &self.bindings.upload, setup, report);
        })
    }

    fn draw_scene(&mut self, Job { frame, route, encoder, globals, report }: &mut Job<'_>) {
        let is_tinted =
            frame.settings.show_buffer.is_none() && frame.scene.view.is_some_and(|view| view.blend.w > 0.0);
        let stats = self.effects.passes.draw(encoder, self.stage.has_transparent(), |pass, setup| {
            globals.bind(pass);
            self.stage.draw(pass, &self.bindings.upload, setup, frame.settings.show_triangles, report);
            if setup.phase == Phase::Overlay && is_tinted {
                self.screen.tint(pass, setup.format, report);
            }
            if setup.phase == Phase::Overlay && route.canvas == CanvasPlace::Scene {
                self.composer
                    .draw(pass, PassFormat { depth: Some(DEPTH_FORMAT), ..route.scene.format.into() });
            }
        });
        report.draws += stats.draws;
        report.triangles += u64::from(stats.decals) * 2;
    }

    fn draw_canvas_alone(&mut self, Job { route, encoder, .. }: &mut Job<'_>) {
        self.composer
            .draw(&mut route.scene.begin_pass(encoder, Some(wgpu::Color::BLACK)), route.scene.format);
    }

    fn waver_and_scale(&mut self, Job { route, encoder, globals, report, .. }: &mut Job<'_>) {
        for (filter, output) in route.filters.iter().flatten() {
            let mut pass = output.begin_pass(encoder, Some(wgpu::Color::BLACK));
            globals.bind(&mut pass);
            self.screen.apply(&mut pass, *filter, report);
            if route.canvas == CanvasPlace::Filter(*filter) {
                self.composer.draw(&mut pass, output.format);
            }
        }
    }

    /// Also draws the canvas, where no other pass can.
    fn run_chain(&mut self, Job { frame, route, encoder, report, .. }: &mut Job<'_>) {
        let Route { picture, finished, .. } = &*route;
        if route.canvas == CanvasPlace::BeforeChain {
            self.composer.draw(&mut picture.begin_pass(encoder, None), picture.format);
        }
        if let Some(effect) = Effect::of(frame).filter(|_| route.has_chain) {
            report.draws += effect.apply(&self.gpu, encoder, frame, [picture, finished]);
        }
        if route.canvas == CanvasPlace::AfterChain {
            self.composer.draw(&mut finished.begin_pass(encoder, None), finished.format);
        }
    }

    fn grade(&mut self, Job { route, encoder, globals, report, .. }: &mut Job<'_>) {
        if let Some(output) = &route.graded {
            let mut pass = output.begin_pass(encoder, Some(wgpu::Color::BLACK));
            globals.bind(&mut pass);
            self.screen.apply(&mut pass, Filter::Grade, report);
        }
    }
}
