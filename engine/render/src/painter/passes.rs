//! The order of a frame's passes.

use temblor_compose::PassFormat;
use temblor_gfx::Target;
use temblor_screenfx::{DEPTH_FORMAT, Phase};

use super::filters::Filter;
use super::route::{CanvasPlace, Route};
use super::{Job, Painter};
use crate::postfx::ModChain;

impl Painter {
    /// The steps between two marks are one of the [`PASSES`](temblor_scene::PASSES).
    pub(super) fn record(&mut self, job: &mut Job<'_>) {
        let speeds = job.frame.settings.speeds;
        self.mark(job);
        if job.has_scene {
            self.stage.cast_shadows(&mut job.encoder, &self.bindings.upload, job.report);
            self.stage.cull(&mut job.encoder, &self.bindings.upload, speeds);
        }
        self.mark(job);
        let depth = self.draw_occluders(job);
        self.mark(job);
        if let Some(depth) = depth {
            self.stage.cull_hidden(&mut job.encoder, &self.bindings.upload, &depth);
        }
        self.mark(job);
        if job.has_scene {
            self.draw_scene(job);
        } else {
            self.draw_canvas_alone(job);
        }
        self.mark(job);
        self.waver_and_scale(job);
        self.run_chain(job);
        self.grade(job);
        self.mark(job);
        if job.has_scene {
            self.stage.count(&mut job.encoder, speeds, job.report);
        }
    }

    fn mark(&mut self, job: &mut Job<'_>) {
        if let Some(timer) = self.timer.as_mut().filter(|_| job.frame.settings.speeds) {
            timer.mark(&mut job.encoder);
        }
    }

    /// Returns their depth, if the frame has any.
    fn draw_occluders(
        &mut self,
        Job { has_scene, encoder, globals, report, .. }: &mut Job<'_>,
    ) -> Option<Target> {
        if !(*has_scene && self.stage.has_occluders()) {
            return None;
        }
        self.screen_effects.passes.draw_ahead(encoder, |pass, setup| {
            globals.bind(pass);
            self.stage.draw_occluders(pass, &self.bindings.upload, setup, report);
        })
    }

    fn draw_scene(&mut self, Job { frame, route, encoder, globals, report, .. }: &mut Job<'_>) {
        let is_tinted =
            frame.settings.show_buffer.is_none() && frame.scene.view.is_some_and(|view| view.blend.w > 0.0);
        let stats = self.screen_effects.passes.draw(encoder, self.stage.has_transparent(), |pass, setup| {
            globals.bind(pass);
            self.stage.draw(pass, &self.bindings.upload, setup, frame.settings.show_triangles, report);
            if setup.phase == Phase::Overlay && is_tinted {
                self.filters.tint(pass, setup.format, report);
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
            self.filters.apply(&mut pass, *filter, report);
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
        if let Some(chain) = ModChain::of(frame).filter(|_| route.has_chain) {
            report.draws += chain.apply(&self.gpu, encoder, frame, [picture, finished]);
        }
        if route.canvas == CanvasPlace::AfterChain {
            self.composer.draw(&mut finished.begin_pass(encoder, None), finished.format);
        }
    }

    fn grade(&mut self, Job { route, encoder, globals, report, .. }: &mut Job<'_>) {
        if let Some(output) = &route.graded {
            let mut pass = output.begin_pass(encoder, Some(wgpu::Color::BLACK));
            globals.bind(&mut pass);
            self.filters.apply(&mut pass, Filter::Grade, report);
        }
    }
}
