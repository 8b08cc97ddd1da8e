//! The order of a frame's passes.

use std::time::Instant;

use temblor_assets::LoadStep;
use temblor_compose::{Composer, PassFormat};
use temblor_gfx::{Error, GpuTimer, Offscreen, RenderDevice, Target};
use temblor_scene::{Frame, PASSES, Report};

use crate::camera::Camera;
use crate::globals::Bindings;
use crate::postfx::Effect;
use crate::programs::DEPTH_FORMAT;
use crate::screen::{Filter, Screen};
use crate::sight::Mood;
use crate::skyroom::Skyroom;
use crate::stage::Stage;

/// Draws frames to any target that it is handed. [`Renderer`](crate::Renderer) adds a target of its own.
pub struct Painter {
    gpu: RenderDevice,
    bindings: Bindings,
    stage: Stage,
    skyroom: Skyroom,
    screen: Screen,
    composer: Composer,
    depth: Option<Offscreen>,
    unfiltered: Option<Offscreen>,
    timer: Option<GpuTimer<{ PASSES.len() }>>,
    /// That of the latest frame.
    pub(crate) submission: Option<wgpu::SubmissionIndex>,
}

/// Where a frame's passes draw. Without effects there is one pass, straight to the output.
struct Route {
    output: Target,
    /// The scene's depth buffer, if there is a scene.
    depth: Option<Target>,
    /// The scene before it wavers.
    unwarped: Option<Target>,
    /// What a mod's chain reads.
    unfiltered: Option<Target>,
    /// The scene and the canvas before gamma and contrast.
    ungraded: Option<Target>,
}

impl Painter {
    /// A painter with no level. `gpu` should have been opened with [`device_options`](crate::device_options).
    pub fn new(gpu: &RenderDevice) -> Self {
        let bindings = Bindings::new(gpu);
        Self {
            gpu: gpu.clone(),
            stage: Stage::new(gpu, &bindings),
            skyroom: Skyroom::default(),
            screen: Screen::new(gpu, &bindings.layout),
            bindings,
            composer: Composer::new(&gpu.device, &gpu.queue),
            depth: None,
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
        self.stage.warm(frame, mood, format);
        Ok(mood)
    }

    /// Submits `frame` to `target`, which is of the frame's size and not sRGB, and reports what that cost.
    pub fn paint(&mut self, frame: &Frame, target: &Target) -> Result<Report, Error> {
        let started = Instant::now();
        let mood = self.prepare(frame, target.format, |_| {})?;

        let camera = Camera::new(&frame.scene.view.unwrap_or_default());
        let has_scene = self.stage.has_scene(frame);
        let route = self.route(frame, target, has_scene)?;
        let mut skyroom = Report::default();
        if let Some(depth) = &route.depth {
            let shared = (&mut self.stage, &mut self.bindings);
            skyroom = self.skyroom.paint(&self.gpu, shared, frame, mood, target.format, depth)?;
            self.stage.select(frame, &camera, mood);
        }
        let offsets = self.stage.push(&mut self.bindings.upload, frame, &camera, has_scene);
        let globals = self.bindings.flush(&self.gpu, frame);
        let mut report = self.prepare_canvas(frame);
        report.draws += skyroom.draws;
        report.triangles += skyroom.triangles;

        let mut encoder = self.gpu.encoder();
        report.gpu_times = self.timer.as_mut().filter(|_| frame.settings.speeds).and_then(GpuTimer::take);
        let bind_globals = |pass: &mut wgpu::RenderPass<'_>| pass.set_bind_group(0, &globals, &offsets);
        self.record(&mut encoder, frame, &route, bind_globals, &mut report);
        let commands = encoder.finish();
        // A software driver may draw while it is being handed the commands.
        report.cpu_time = started.elapsed();
        self.submission = self.gpu.queue.submit([commands]);

        let counters = self.gpu.take_counters();
        report.bytes_uploaded += counters.bytes_uploaded;
        report.texture_uploads += counters.texture_uploads;
        report.pipelines_built = counters.pipelines_built;
        self.gpu.check().map(|()| report)
    }

    fn route(&mut self, frame: &Frame, output: &Target, has_scene: bool) -> Result<Route, Error> {
        let settings = &frame.settings;
        let wavers = has_scene && settings.water_warp && frame.scene.view.is_some_and(|view| view.underwater);
        let graded = settings.gamma != 1.0 || settings.contrast != 1.0;
        let mut depth = None;
        if has_scene {
            self.screen.warm(output.format);
            depth =
                Some(Offscreen::reuse(&mut self.depth, &self.gpu, output.size, DEPTH_FORMAT)?.target.clone());
        }
        let mut unfiltered = None;
        if Effect::of(frame).is_some_and(|effect| has_scene || effect.covers_hud) {
            unfiltered = Some(
                Offscreen::reuse(&mut self.unfiltered, &self.gpu, output.size, output.format)?.target.clone(),
            );
        } else {
            self.unfiltered = None;
        }
        let mut input =
            |wanted: bool, filter| wanted.then(|| self.screen.input(&self.gpu, filter, output)).transpose();
        Ok(Route {
            output: output.clone(),
            depth,
            unwarped: input(wavers, Filter::Waver)?,
            unfiltered,
            ungraded: input(graded, Filter::Grade)?,
        })
    }

    fn prepare_canvas(&mut self, frame: &Frame) -> Report {
        let stats = self.composer.prepare(&frame.canvas, frame.size);
        Report {
            draws: stats.draws,
            triangles: u64::from(stats.quads) * 2,
            bytes_uploaded: stats.bytes_uploaded,
            texture_uploads: stats.images_uploaded,
            ..Report::default()
        }
    }

    fn record(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame,
        route: &Route,
        bind_globals: impl Fn(&mut wgpu::RenderPass<'_>),
        report: &mut Report,
    ) {
        let (upload, format, speeds) = (&self.bindings.upload, route.output.format, frame.settings.speeds);
        let finished = route.ungraded.as_ref().unwrap_or(&route.output);
        let picture = route.unfiltered.as_ref().unwrap_or(finished);
        let effect = Effect::of(frame).filter(|_| route.unfiltered.is_some());
        let canvas_follows_effect = effect.is_some_and(|effect| !effect.covers_hud);
        let scene = route.unwarped.as_ref().unwrap_or(picture);
        let with_occluders = route.depth.as_ref().filter(|_| self.stage.has_occluders());
        let mut timer = self.timer.as_mut().filter(|_| speeds);
        let mut mark =
            |encoder: &mut wgpu::CommandEncoder| timer.iter_mut().for_each(|timer| timer.mark(encoder));

        mark(encoder);
        if route.depth.is_some() {
            self.stage.cull(encoder, upload, speeds);
        }
        mark(encoder);
        if let Some(depth) = with_occluders {
            let mut pass = begin_pass(encoder, scene, Some(depth), Part::First);
            bind_globals(&mut pass);
            self.stage.draw_occluders(&mut pass, upload, format, report);
        }
        mark(encoder);
        if let Some(depth) = with_occluders {
            self.stage.cull_hidden(encoder, upload, depth);
        }
        mark(encoder);

        let part = if with_occluders.is_some() { Part::Last } else { Part::Whole };
        let mut pass = begin_pass(encoder, scene, route.depth.as_ref(), part);
        if route.depth.is_some() {
            bind_globals(&mut pass);
            self.stage.draw(&mut pass, upload, format, frame.settings.show_triangles, report);
            if frame.scene.view.is_some_and(|view| view.blend.w > 0.0) {
                self.screen.tint(&mut pass, format, report);
            }
        }
        if route.unwarped.is_none() && !canvas_follows_effect {
            let depth = route.depth.as_ref().map(|depth| depth.format);
            self.composer.draw(&mut pass, PassFormat { depth, ..format.into() });
        }
        drop(pass);
        mark(encoder);

        if route.unwarped.is_some() {
            let mut pass = begin_pass(encoder, picture, None, Part::Whole);
            bind_globals(&mut pass);
            self.screen.apply(&mut pass, Filter::Waver, report);
            if !canvas_follows_effect {
                self.composer.draw(&mut pass, format);
            }
        }
        if let Some(effect) = effect {
            report.draws += effect.apply(&self.gpu, encoder, frame, [picture, finished]);
        }
        if canvas_follows_effect {
            self.composer.draw(&mut finished.begin_pass(encoder, None), format);
        }
        if route.ungraded.is_some() {
            let mut pass = begin_pass(encoder, &route.output, None, Part::Whole);
            bind_globals(&mut pass);
            self.screen.apply(&mut pass, Filter::Grade, report);
        }
        mark(encoder);
        if route.depth.is_some() {
            self.stage.count(encoder, speeds, report);
        }
    }
}

/// How much of a picture a pass draws.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Whole,
    First,
    Last,
}

pub fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    color: &Target,
    depth: Option<&Target>,
    part: Part,
) -> wgpu::RenderPass<'a> {
    let clears = part != Part::Last;
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(color.attachment(clears.then_some(wgpu::Color::BLACK)))],
        depth_stencil_attachment: depth.map(|depth| wgpu::RenderPassDepthStencilAttachment {
            view: &depth.view,
            depth_ops: Some(wgpu::Operations {
                load: if clears { wgpu::LoadOp::Clear(0.0) } else { wgpu::LoadOp::Load },
                store: if part == Part::First { wgpu::StoreOp::Store } else { wgpu::StoreOp::Discard },
            }),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}
