//! Playing in a window: events go to the host, and its frames go to the render thread.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use glam::Vec2;
use temblor_console::{Key, Source, Variables};
use temblor_gfx::wgpu::Backend;
use temblor_render::{R_POSTFX, RenderDevice, RenderThread, Renderer, device_options};
use temblor_scene::Frame;
use temblor_shell::{Event, Handler, Icon, Settings, Window};

use crate::clipboard::Clipboard;
use crate::error::Result;
use crate::host::variables::{VID_FULLSCREEN, VID_HEIGHT, VID_LOSEDEVICE, VID_WIDTH};
use crate::pacing::{Overlap, Pacer};
use crate::terminal::{self, Interruption};
use crate::{CommandLine, Host, Role, keys};

/// A device that is lost again so soon after being replaced is not going to work.
const LEAST_DEVICE_LIFE: Duration = Duration::from_secs(10);

pub fn run(line: &CommandLine) -> Result {
    // Starting the driver takes about as long as loading a map, so they go side by side.
    let (gpu, host) = std::thread::scope(|scope| {
        let gpu = scope.spawn(|| RenderDevice::open(&device_options()));
        let host = start_host(line);
        (gpu.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), host)
    });
    let (mut host, gpu) = (host?, gpu?);
    if host.wants_to_quit() {
        return host.shut_down();
    }
    let mode = Mode::wanted(&host.console.variables);
    let settings = settings(mode.size, mode.fullscreen);
    let outcome = temblor_shell::run(&settings, |window| Session::start(&mut host, gpu, window, line));
    let stored = host.shut_down();
    outcome.flatten().and(stored)
}

pub fn settings(size: [u32; 2], fullscreen: bool) -> Settings {
    Settings { title: "Temblor".into(), app_id: "temblor".into(), icon: icon(), size, fullscreen }
}

/// A renderer for `window`, and its device, which is `gpu` if that can present.
pub fn renderer_for(mut gpu: RenderDevice, window: &Window) -> Result<(RenderDevice, Renderer)> {
    if gpu.adapter.get_info().backend == Backend::Gl {
        // OpenGL presents only to a window system that it was told of when it started.
        drop(gpu);
        gpu = RenderDevice::open(&device_options().with_display(window.handle()))?;
    }
    let renderer = Renderer::for_window(&gpu, window.handle())?;
    Ok((gpu, renderer))
}

fn icon() -> Option<Icon> {
    let picture = image::load_from_memory(temblor_landfall::ICON_PNG).ok()?.into_rgba8();
    let size = picture.dimensions().into();
    Icon::from_rgba(picture.into_raw(), size)
}

fn start_host(line: &CommandLine) -> Result<Host> {
    let mut host = Host::new(line, Role::Player)?;
    terminal::mirror_console(&mut host, line)?;
    if !line.no_sound {
        host.open_sound_card();
    }
    host.run_commands();
    Ok(host)
}

/// What the `vid_` variables ask of the window.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Mode {
    size: [u32; 2],
    fullscreen: bool,
}

impl Mode {
    fn wanted(variables: &Variables) -> Self {
        let side = |variable, least: u32| (variables.number(variable) as u32).clamp(least, 8192);
        Self {
            size: [side(&VID_WIDTH, 320), side(&VID_HEIGHT, 200)],
            fullscreen: variables.flag(&VID_FULLSCREEN),
        }
    }
}

struct Session<'a> {
    host: &'a mut Host,
    /// `None` while a lost device is still to be replaced.
    graphics: Option<Graphics>,
    last_loss: Option<Instant>,
    /// Frames that have come back from the renderer.
    free_frames: Vec<Frame>,
    mode: Mode,
    uses_mouse: bool,
    pacer: Pacer,
    overlap: Overlap,
    /// How long this frame has waited for the renderer.
    waited: Duration,
    interruption: Interruption,
    /// Why the loop has to end.
    end: Option<Result>,
}

struct Graphics {
    renderer: RenderThread,
    gpu: RenderDevice,
}

impl Graphics {
    fn start(gpu: RenderDevice, window: &Window, host: &mut Host) -> Result<Self> {
        let (gpu, renderer) = renderer_for(gpu, window)?;
        let adapter = gpu.adapter.get_info();
        host.console.print_line(format_args!("Video: {} ({})", adapter.name, adapter.backend));
        Ok(Self { renderer: RenderThread::spawn(renderer)?, gpu })
    }

    /// A loss can show as any fault at first, and is told only to those who wait.
    fn loss(&self) -> Option<temblor_render::Error> {
        self.gpu.wait().err().filter(|error| matches!(error, temblor_render::Error::Lost(_)))
    }
}

impl<'a> Session<'a> {
    fn start(host: &'a mut Host, gpu: RenderDevice, window: &Window, line: &CommandLine) -> Result<Self> {
        host.clipboard = Clipboard::of_the_desktop();
        Ok(Self {
            graphics: Some(Graphics::start(gpu, window, host)?),
            last_loss: None,
            free_frames: Vec::new(),
            mode: Mode::wanted(&host.console.variables),
            host,
            uses_mouse: !line.no_mouse,
            pacer: Pacer::new(),
            overlap: Overlap::default(),
            waited: Duration::ZERO,
            interruption: Interruption::watch(),
            end: None,
        })
    }

    fn wait_for_renderer(&mut self) {
        let (Some(graphics), start) = (&mut self.graphics, Instant::now()) else { return };
        match graphics.renderer.wait() {
            Ok(Some(mut frame)) => {
                self.host.frame_drawn(&mut frame);
                self.free_frames.push(frame);
            }
            Ok(None) => {}
            Err(error @ temblor_render::Error::TooLarge(_)) => self.host.abandon_game(error.into()),
            Err(error) => match graphics.loss() {
                Some(loss) if self.last_loss.is_none_or(|last| last.elapsed() > LEAST_DEVICE_LIFE) => {
                    self.host.console.print_line(format_args!("Starting video again, as {loss}"));
                    // A mod's shader that never ends is one cause. This lasts for the level, and is not stored.
                    self.host.console.variables.set(R_POSTFX.name, "", Source::Server);
                    (self.graphics, self.last_loss) = (None, Some(Instant::now()));
                }
                loss => self.end = Some(Err(loss.unwrap_or(error).into())),
            },
        }
        self.waited += start.elapsed();
    }

    /// Hands `frame` to the renderer, or else replaces a lost device and leaves the frame out.
    fn submit(&mut self, frame: Frame, window: &Window) -> Result {
        let Some(graphics) = &mut self.graphics else {
            let gpu = temblor_shell::reopen_device(&device_options())?;
            self.graphics = Some(Graphics::start(gpu, window, self.host)?);
            return Ok(());
        };
        if self.host.console.variables.flag(&VID_LOSEDEVICE) {
            self.host.console.variables.reset(VID_LOSEDEVICE.name, Source::Player);
            graphics.gpu.device.destroy();
        }
        Ok(graphics.renderer.submit(frame).map(drop)?)
    }

    fn follow_mode(&mut self, window: &mut Window) {
        let mode = Mode::wanted(&self.host.console.variables);
        if std::mem::replace(&mut self.mode, mode) != mode {
            window.set_fullscreen(mode.fullscreen);
            if !mode.fullscreen {
                window.resize(mode.size);
            }
        }
        window.grab_mouse(self.uses_mouse && self.host.wants_mouse());
    }
}

impl Handler for Session<'_> {
    type Exit = Result;

    fn wait(&mut self) {
        if !self.overlap.pays() {
            self.wait_for_renderer();
        }
        self.pacer.sleep(self.host.frame_period());
    }

    fn event(&mut self, event: Event) {
        match event {
            Event::Key { key, down } => {
                keys::from_key(key).into_iter().for_each(|key| self.host.key(key, down))
            }
            Event::Text(character) => self.host.text(character),
            Event::Button { button, down } if self.uses_mouse => {
                self.host.key(keys::from_button(button), down)
            }
            Event::Wheel(notches) if self.uses_mouse => {
                let key = if notches > 0 { Key::MWHEELUP } else { Key::MWHEELDOWN };
                (0..notches.unsigned_abs())
                    .flat_map(|_| [true, false])
                    .for_each(|down| self.host.key(key, down));
            }
            Event::Motion(motion) => self.host.mouse_moved(Vec2::from(motion)),
            Event::Cursor(place) if self.uses_mouse => self.host.cursor(place),
            Event::Focus(false) => self.host.focus_lost(),
            Event::Drop(path) => self.host.drop_file(path),
            Event::Close => self.end = Some(Ok(())),
            _ => {}
        }
    }

    fn frame(&mut self, window: &mut Window) -> ControlFlow<Result> {
        let start = Instant::now();
        self.host.size = window.size();
        self.host.advance(self.pacer.lap());
        let mut frame = self.free_frames.pop().unwrap_or_default();
        self.host.draw(&mut frame);
        let preparing = start.elapsed();

        self.wait_for_renderer();
        self.overlap.note(preparing, std::mem::take(&mut self.waited));
        if self.host.wants_to_quit() || self.interruption.happened() {
            self.end.get_or_insert(Ok(()));
        }
        if let Some(end) = self.end.take() {
            return ControlFlow::Break(end);
        }
        self.follow_mode(window);
        match self.submit(frame, window) {
            Ok(()) => ControlFlow::Continue(()),
            failed => ControlFlow::Break(failed),
        }
    }
}
