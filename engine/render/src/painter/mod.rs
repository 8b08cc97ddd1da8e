//! Paints a frame on a target. `route.rs` finds the targets on the way there, and `passes.rs` has the order of passes.

mod filters;
mod passes;
mod route;
mod screen_effects;
mod skyroom;

use std::time::Instant;

use temblor_assets::LoadStep;
use temblor_compose::Composer;
use temblor_gfx::{Error, GpuTimer, RenderDevice, Target, TargetFormat};
use temblor_scene::{Frame, PASSES, Report};

pub use screen_effects::sample_counts;

use self::filters::Filters;
use self::route::Route;
use self::screen_effects::ScreenEffects;
use crate::camera::Camera;
use crate::globals::{Bindings, GlobalGroup};
use crate::sight::Mood;
use crate::stage::{Demands, Stage};

pub struct Painter {
    gpu: RenderDevice,
    bindings: Bindings,
    stage: Stage,
    /// The picture of the skyroom, once a level has had one.
    skyroom: Option<Target>,
    screen_effects: ScreenEffects,
    filters: Filters,
    composer: Composer,
    timer: Option<GpuTimer<{ PASSES.len() }>>,
    /// That of the latest frame.
    pub submission: Option<wgpu::SubmissionIndex>,
}

/// What the passes of one frame share.
struct Job<'a> {
    frame: &'a Frame,
    has_scene: bool,
    route: Route,
    encoder: wgpu::CommandEncoder,
    globals: GlobalGroup,
    report: &'a mut Report,
}

impl Painter {
    /// `gpu` should have been opened with [`device_options`](crate::device_options).
    pub fn new(gpu: &RenderDevice) -> Self {
        let bindings = Bindings::new(gpu);
        Self {
            gpu: gpu.clone(),
            stage: Stage::new(gpu, &bindings.layout),
            skyroom: None,
            screen_effects: ScreenEffects::new(gpu),
            filters: Filters::new(gpu, &bindings.layout),
            bindings,
            composer: Composer::new(&gpu.device, &gpu.queue),
            timer: GpuTimer::new(gpu),
            submission: None,
        }
    }

    /// Whether [`Self::load`] has anything to do, which may take seconds.
    pub fn must_load(&self, frame: &Frame, format: wgpu::TextureFormat) -> bool {
        self.stage.must_load(frame, self.demands(frame, format))
    }

    /// Uploads the frame's level and builds its pipelines, unless that has been done.
    pub fn load(
        &mut self,
        frame: &Frame,
        format: wgpu::TextureFormat,
        begin: impl Fn(LoadStep),
    ) -> Result<(), Error> {
        if self.must_load(frame, format) {
            begin(LoadStep::Upload);
            self.stage.upload(frame)?;
            begin(LoadStep::Pipelines);
            self.stage.warm(frame, self.demands(frame, format));
        }
        Ok(())
    }

    /// Submits `frame` to `target`, which is of the frame's size and not sRGB, and reports what that cost.
    pub fn paint(&mut self, frame: &Frame, target: &Target) -> Result<Report, Error> {
        let (started, mut report) = (Instant::now(), Report::default());
        self.load(frame, target.format, |_| {})?;

        let mood = self.mood(frame);
        let samples =
            self.stage.has_scene(frame).then(|| self.screen_effects.options(&frame.settings).samples);
        let route = Route::new(&mut self.filters, frame, target, samples)?;
        if let Some(samples) = samples {
            self.filters.warm(TargetFormat { format: target.format, samples });
            self.paint_skyroom(frame, mood, &route.scene, &mut report)?;
        }
        self.upload_canvas(frame, &mut report);
        report.gpu_times = self.timer.as_mut().filter(|_| frame.settings.speeds).and_then(GpuTimer::take);
        let commands = self.encode(frame, mood, route, &mut report)?;
        // A software driver may draw while it is being handed the commands.
        report.cpu_time = started.elapsed();
        self.submission = self.gpu.queue.submit([commands]);

        let counters = self.gpu.take_counters();
        report.bytes_uploaded += counters.bytes_uploaded;
        report.texture_uploads += counters.texture_uploads;
        report.pipelines_built = counters.pipelines_built;
        self.gpu.check().map(|()| report)
    }

    fn mood(&self, frame: &Frame) -> Mood {
        Mood::new(frame, self.bindings.filtering(&frame.settings), self.bindings.in_software)
    }

    fn demands(&self, frame: &Frame, format: wgpu::TextureFormat) -> Demands {
        Demands::new(frame, self.mood(frame), self.screen_effects.options(&frame.settings), format)
    }

    fn upload_canvas(&mut self, frame: &Frame, report: &mut Report) {
        let stats = self.composer.prepare(&frame.canvas, frame.size);
        report.draws += stats.draws;
        report.triangles += u64::from(stats.quads) * 2;
        report.bytes_uploaded += stats.bytes_uploaded;
        report.texture_uploads += stats.images_uploaded;
    }

    /// Selects the frame's draws, uploads all that they read, and records its passes.
    fn encode(
        &mut self,
        frame: &Frame,
        mood: Mood,
        route: Route,
        report: &mut Report,
    ) -> Result<wgpu::CommandBuffer, Error> {
        let (camera, has_scene) =
            (Camera::new(&frame.scene.view.unwrap_or_default()), self.stage.has_scene(frame));
        if has_scene {
            self.screen_effects.prepare(frame, &camera, &route.scene)?;
            self.stage.select(frame, &camera, mood);
        }
        let offsets = self.stage.push(&mut self.bindings.upload, frame, &camera);
        let globals = self.bindings.flush(&self.gpu, frame, offsets);
        let mut job = Job { frame, has_scene, route, encoder: self.gpu.encoder(), globals, report };
        self.record(&mut job);
        Ok(job.encoder.finish())
    }
}
