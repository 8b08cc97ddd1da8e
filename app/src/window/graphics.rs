//! The device and its render thread, and replacing them in mid-game.

use std::collections::VecDeque;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use temblor_console::Source;
use temblor_gfx::wgpu::{Backend, Instance};
use temblor_render::{DeviceOptions, Error, R_POSTFX, RenderDevice, RenderThread, Renderer, device_options};
use temblor_scene::Frame;
use temblor_shell::Window;

use super::shortage::Shortage;
use crate::Host;
use crate::error::Result;
use crate::host::video::{self, variables::VID_LOSEDEVICE};

/// A device that is lost sooner than this after being replaced has a lasting fault.
const LEAST_DEVICE_LIFE: Duration = Duration::from_secs(10);
/// So many losses in a row end the program.
const MOST_LOSSES: u32 = 3;

/// A renderer for `window`, and its device, which is `gpu` if that can present.
pub fn renderer_for(gpu: RenderDevice, window: &Window) -> Result<(RenderDevice, Renderer)> {
    if gpu.adapter.get_info().backend == Backend::Gl {
        // OpenGL presents only to a window system that it was told of when it started.
        let name = gpu.description();
        drop(gpu);
        return open(window, &name);
    }
    attach(gpu, window)
}

fn options(window: &Window, adapter: &str) -> DeviceOptions {
    device_options().with_display(window.handle()).preferring(adapter)
}

fn usable_adapters() -> Vec<String> {
    let usable = device_options().survey().into_iter().filter(|adapter| adapter.fault.is_none());
    let mut names: Vec<String> = usable.map(|adapter| adapter.description).collect();
    names.dedup();
    names
}

struct Device {
    thread: RenderThread,
    gpu: RenderDevice,
    /// The `vid_adapter` that it was opened for.
    asked_for: String,
    is_thrown_away: bool,
}

#[derive(Default)]
pub struct Graphics {
    /// `None` from a fault until the start of the next frame.
    device: Option<Device>,
    /// Keeps the driver loaded from one device to the next. Mesa leaks memory each time that it is loaded.
    driver: Option<Instance>,
    /// Frames that have come back from the renderer.
    free_frames: Vec<Frame>,
    /// Frames that the next device is to draw, as one may hold a screenshot.
    undrawn: VecDeque<Frame>,
    /// When the last loss was, and how many came in quick succession.
    losses: Option<(Instant, u32)>,
    pub has_drawn: bool,
    pub shortage: Shortage,
}

impl Graphics {
    /// Starts on `best`, unless the player has chosen another adapter.
    pub fn start(best: RenderDevice, adapter: &str, window: &Window, host: &mut Host) -> Result<Self> {
        host.hardware.adapters = LazyLock::new(usable_adapters);
        let opened = match is_called(&best, adapter) {
            true => renderer_for(best, window),
            false => {
                drop(best);
                open(window, adapter)
            }
        };
        // Of two GPUs, only one may be wired to the monitor.
        let others =
            |fault| host.hardware.adapters.iter().find_map(|name| open(window, name).ok()).ok_or(fault);
        let opened = opened.or_else(others)?;
        let mut graphics = Self::default();
        graphics.take_over(opened, adapter, host)?;
        Ok(graphics)
    }

    /// Opens a device if there is none, or the player has chosen another adapter. Says whether it did.
    pub fn rebuild(&mut self, window: &Window, host: &mut Host) -> Result<bool> {
        let wanted = |host: &Host| host.video_plan().map(|plan| plan.adapter.clone()).unwrap_or_default();
        let is_wanted =
            |device: &Device| host.video_plan().is_none_or(|plan| plan.adapter == device.asked_for);
        if self.device.as_ref().is_some_and(is_wanted) {
            return Ok(false);
        }
        self.wait(host)?;
        // A window takes one swap chain at a time.
        self.device = None;
        let opened = open(window, &wanted(host)).or_else(|fault| {
            host.video_failed(fault);
            self.driver = None;
            attach(temblor_shell::reopen_device(&options(window, &wanted(host)))?, window)
        })?;
        self.take_over(opened, &wanted(host), host)?;
        while let Some(frame) = self.undrawn.pop_front_if(|_| self.device.is_some()) {
            self.hand_over(frame)?;
            self.wait(host)?;
        }
        Ok(true)
    }

    pub fn free_frame(&mut self) -> Frame {
        self.free_frames.pop().unwrap_or_default()
    }

    /// Waits for the frame in flight. It fails only if drawing cannot go on.
    pub fn wait(&mut self, host: &mut Host) -> Result {
        let Some(device) = &mut self.device else { return Ok(()) };
        let Some((mut frame, drawn)) = device.thread.take_back()? else { return Ok(()) };
        let Err(fault) = drawn else {
            self.has_drawn = true;
            self.shortage.drawn(&frame);
            host.video_works();
            host.frame_drawn(&mut frame);
            self.free_frames.push(frame);
            return Ok(());
        };
        // A loss can show as any fault at first, and is told only to those who wait.
        match device.gpu.wait().err().filter(|error| matches!(error, Error::Lost(_))).unwrap_or(fault) {
            fault @ Error::Lost(_) if device.is_thrown_away => self.redraw(frame, &fault, host),
            fault @ Error::TooLarge(_) => host.abandon_game(fault.into()),
            fault if host.video_failed(&fault) => self.device = None,
            fault @ (Error::Lost(_) | Error::Surface(_)) => {
                let earlier = self.losses.filter(|(last, _)| last.elapsed() < LEAST_DEVICE_LIFE);
                let count = earlier.map_or(1, |(_, count)| count + 1);
                if count == MOST_LOSSES {
                    return self.try_smaller(&frame, fault, host);
                }
                self.losses = Some((Instant::now(), count));
                self.redraw(frame, &fault, host);
                if count > 1 {
                    // A mod's shader that never ends is one cause. This lasts for the level, and is not stored.
                    host.console.variables.set(R_POSTFX.name, "", Source::Server);
                    self.undrawn.iter_mut().for_each(|frame| frame.post_effect = None);
                }
            }
            fault => return self.try_smaller(&frame, fault, host),
        }
        Ok(())
    }

    /// Lack of memory shows as any kind of fault, so each is put down to the window's size while that has grown.
    fn try_smaller(&mut self, frame: &Frame, fault: Error, host: &mut Host) -> Result {
        if !self.shortage.failed(frame) {
            return Err(fault.into());
        }
        host.tell(format_args!(
            "The window is too large to draw in full, so a smaller picture is tried: {fault}"
        ));
        self.undrawn.clear();
        (self.device, self.losses) = (None, Some((Instant::now(), MOST_LOSSES - 1)));
        Ok(())
    }

    /// Starts drawing `frame`. Call [`Graphics::wait`] first.
    pub fn submit(&mut self, frame: Frame, host: &mut Host) -> Result {
        let variables = &mut host.console.variables;
        if let Some(device) = self.device.as_mut().filter(|device| !device.is_thrown_away)
            && variables.flag(&VID_LOSEDEVICE)
            && let Some(left) = video::number(variables, &VID_LOSEDEVICE).checked_sub(1)
        {
            variables.set(VID_LOSEDEVICE.name, left.to_string(), Source::Player);
            device.gpu.device.destroy();
            device.is_thrown_away = true;
        }
        self.hand_over(frame)
    }

    fn hand_over(&mut self, frame: Frame) -> Result {
        match &mut self.device {
            Some(device) => drop(device.thread.submit(frame)?),
            None => self.undrawn.push_back(frame),
        }
        Ok(())
    }

    fn redraw(&mut self, frame: Frame, fault: &Error, host: &mut Host) {
        host.console.print_line(format_args!("Starting video again, as {fault}"));
        self.device = None;
        self.undrawn.push_back(frame);
    }

    fn take_over(
        &mut self,
        (gpu, renderer): (RenderDevice, Renderer),
        adapter: &str,
        host: &mut Host,
    ) -> Result {
        if !is_called(&gpu, adapter) {
            host.console.print_line(format_args!("The adapter \"{adapter}\" (vid_adapter) cannot be used"));
        }
        host.hardware.adapter_in_use = gpu.description();
        host.hardware.sample_counts = temblor_render::sample_counts(&gpu);
        host.console.print_line(format_args!("Video: {}", gpu.description()));
        self.driver = Some(gpu.instance.clone());
        let thread = RenderThread::spawn(renderer)?;
        self.device = Some(Device { thread, gpu, asked_for: adapter.into(), is_thrown_away: false });
        Ok(())
    }
}

fn open(window: &Window, adapter: &str) -> Result<(RenderDevice, Renderer)> {
    attach(RenderDevice::open(&options(window, adapter))?, window)
}

fn attach(gpu: RenderDevice, window: &Window) -> Result<(RenderDevice, Renderer)> {
    let renderer = Renderer::for_window(&gpu, window.handle())?;
    Ok((gpu, renderer))
}

fn is_called(gpu: &RenderDevice, name: &str) -> bool {
    gpu.description().to_lowercase().contains(&name.to_lowercase())
}
