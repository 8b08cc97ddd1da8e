//! The progress bar of a long load. The render thread draws it unasked, as the game is too busy to send frames.

use std::time::{Duration, Instant};

use temblor_assets::LoadStep;
use temblor_canvas::{Canvas, Color, Rect, UVec2, vec2};
use temblor_compose::Composer;
use temblor_gfx::{Display, Error, RenderDevice};

/// A shorter load shows nothing, rather than a flash of black.
const PATIENCE: Duration = Duration::from_millis(500);
/// Where the bar is when each step begins, by the steps' usual shares, and at the end.
const MARKS: [f32; 5] = [0.0, 0.35, 0.5, 0.9, 1.0];
/// Within a step it covers half of the way to the next mark in this many seconds, and so on.
const HALF_TIME: f32 = 1.0;

pub struct Curtain {
    last_frame: Instant,
    step: Option<(LoadStep, Instant)>,
    /// Made on first use.
    composer: Option<Composer>,
}

impl Curtain {
    pub fn new() -> Self {
        Self { last_frame: Instant::now(), step: None, composer: None }
    }

    /// Notes that a real frame has been drawn.
    pub fn raise(&mut self) {
        (self.last_frame, self.step) = (Instant::now(), None);
    }

    /// Shows the bar if `step` has kept the window waiting for long.
    pub fn show(&mut self, gpu: &RenderDevice, display: &mut Display, step: LoadStep) -> Result<(), Error> {
        let began = self.step.filter(|&(last, _)| last == step).map_or_else(Instant::now, |(_, began)| began);
        self.step = Some((step, began));
        if self.last_frame.elapsed() < PATIENCE {
            return Ok(());
        }
        let Some(next) = display.acquire()? else { return Ok(()) };
        let composer = self.composer.get_or_insert_with(|| Composer::new(&gpu.device, &gpu.queue));
        composer.prepare(&bar(next.target.size, filled(step, began.elapsed())), next.target.size);
        let mut encoder = gpu.encoder();
        composer
            .draw(&mut next.target.begin_pass(&mut encoder, Some(wgpu::Color::BLACK)), next.target.format);
        gpu.submit(encoder);
        display.present(next);
        Ok(())
    }
}

fn filled(step: LoadStep, spent: Duration) -> f32 {
    let [start, end] = [0, 1].map(|side| MARKS[step as usize + side]);
    end - (end - start) * (-spent.as_secs_f32() / HALF_TIME).exp2()
}

fn bar(screen: [u32; 2], filled: f32) -> Canvas {
    let screen = UVec2::from(screen).as_vec2();
    let size = vec2(screen.x * 0.4, screen.y / 90.0).ceil();
    let corner = ((screen - size) / 2.0).floor();
    let mut canvas = Canvas::default();
    canvas.painter().fill(Rect::at(corner, size), Color::rgb(48, 44, 40));
    canvas.painter().fill(Rect::at(corner, size * vec2(filled, 1.0)), Color::rgb(224, 152, 64));
    canvas
}

#[test]
fn the_bar_never_goes_back_nor_past_its_end() {
    use LoadStep::*;
    let moments = [Map, Models, Upload, Pipelines]
        .map(|step| [0, 1, 9].map(|at| filled(step, Duration::from_secs(at))));
    assert!(moments.as_flattened().is_sorted_by(|a, b| a < b));
    assert!(moments[0][0] == 0.0 && moments[3][2] <= 1.0);
}
