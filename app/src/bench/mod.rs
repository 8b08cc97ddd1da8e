//! `temblor bench`: plays every frame of a demo as fast as it can, and says what they cost.
//!
//! The demo is played twice. The first lap times the GPU's passes, and warms the driver's caches. The second times
//! whole frames, with no timer in their way.

mod figures;
mod parts;

use std::ops::ControlFlow;
use std::time::Instant;

use temblor_console::Source;
use temblor_gfx::wgpu::{Backend, Backends};
use temblor_render::{RenderDevice, RenderThread, Renderer, device_options};
use temblor_scene::Frame;
use temblor_shell::{Event, Handler, Window};

use self::figures::{Figures, Sample};
use crate::command_line::BenchOptions;
use crate::demo_file::Demo;
use crate::error::{Error, Result};
use crate::host::{TICK, UNTIMED_FRAMES};
use crate::library::Start;
use crate::{CommandLine, Host, terminal, tool, window};

pub fn run(line: &CommandLine, options: &BenchOptions) -> Result {
    let mut wanted = device_options();
    if options.no_gpu {
        wanted.backends = Backends::NOOP;
    }
    let gpu = RenderDevice::open(&wanted)?;
    if options.parts {
        let rows = parts::measure(|commands| Ok(play(line, options, gpu.clone(), commands)?.mean_frame()))?;
        return terminal::print(&if options.json { parts::to_json(&rows) } else { parts::to_text(&rows) });
    }
    let figures = play(line, options, gpu, "")?;
    terminal::print(&if options.json { figures.to_json() } else { figures.to_string() })
}

/// `commands` run after those of the command line.
fn play(line: &CommandLine, options: &BenchOptions, gpu: RenderDevice, commands: &str) -> Result<Figures> {
    let mut host = tool::start_host(line, options.size)?;
    tool::run_commands(&mut host, &line.commands)?;
    host.console.queue_from(commands.as_bytes(), Source::Launch);
    host.run_commands();
    let demo = match host.take_start() {
        Some(Start::Demo(demo)) => demo,
        _ => Demo::find(host.assets(), &options.demo)?,
    };
    if options.window {
        let start = |window: &mut Window| {
            let (gpu, renderer) = window::renderer_for(gpu, window)?;
            Bench::new(host, demo, &gpu, renderer)
        };
        temblor_shell::run(&window::settings(options.size, false), start).flatten()
    } else {
        let mut bench = Bench::new(host, demo, &gpu, Renderer::offscreen(&gpu))?;
        std::iter::repeat_with(|| bench.step()).find_map(Result::transpose).expect("it goes on until it ends")
    }
}

struct Bench {
    host: Host,
    demo: Demo,
    adapter: String,
    /// False on the device that only checks commands.
    draws: bool,
    renderer: RenderThread,
    free_frame: Frame,
    /// The samples of the first lap, once it is over.
    first_lap: Option<Vec<Sample>>,
    lap: Vec<Sample>,
    last_finish: Instant,
    is_closed: bool,
}

impl Bench {
    fn new(mut host: Host, demo: Demo, gpu: &RenderDevice, renderer: Renderer) -> Result<Self> {
        host.play_every_frame(demo.clone())?;
        Ok(Self {
            host,
            demo,
            adapter: gpu.description(),
            draws: gpu.adapter.get_info().backend != Backend::Noop,
            renderer: RenderThread::spawn(renderer)?,
            free_frame: Frame::default(),
            first_lap: None,
            lap: Vec::new(),
            last_finish: Instant::now(),
            is_closed: false,
        })
    }

    /// Prepares a frame while the one before is drawn. Gives the figures after the last.
    fn step(&mut self) -> Result<Option<Figures>> {
        let started = Instant::now();
        self.host.advance(TICK);
        self.host.take_failure()?;
        let mut frame = std::mem::take(&mut self.free_frame);
        self.host.draw(&mut frame);
        frame.settings.speeds =
            self.draws && self.first_lap.is_none() && self.lap.len() >= UNTIMED_FRAMES as usize;
        let game = started.elapsed();

        if let Some(drawn) = self.renderer.wait()? {
            let whole = std::mem::replace(&mut self.last_finish, Instant::now()).elapsed();
            if drawn.scene.view.is_some() {
                self.lap.push(Sample { whole, game, report: drawn.report.clone() });
            }
            self.free_frame = drawn;
        }
        if self.host.client.status().demo {
            return Ok(self.renderer.submit(frame).map(|_| None)?);
        }
        self.end_lap()
    }

    fn end_lap(&mut self) -> Result<Option<Figures>> {
        let lap: Vec<Sample> = self.lap.drain(..).skip(UNTIMED_FRAMES as usize).collect();
        if lap.is_empty() {
            return Err(Error::refused(format!("{}: it is too short to time", self.demo.name)));
        }
        let Some(first_lap) = &self.first_lap else {
            self.first_lap = Some(lap);
            return self.host.play_every_frame(self.demo.clone()).map(|()| None);
        };
        Ok(Some(Figures::new(&self.demo.name, &self.adapter, self.host.size, first_lap, &lap)))
    }
}

impl Handler for Bench {
    type Exit = Result<Figures>;

    fn event(&mut self, event: Event) {
        self.is_closed |= matches!(event, Event::Close);
    }

    fn frame(&mut self, window: &mut Window) -> ControlFlow<Self::Exit> {
        if self.is_closed {
            return ControlFlow::Break(Err(Error::refused("the window was closed before the demo's end")));
        }
        self.host.size = window.size();
        self.step().transpose().map_or(ControlFlow::Continue(()), ControlFlow::Break)
    }
}
