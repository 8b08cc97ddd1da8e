//! Monitors and their video modes.

use std::cmp::Reverse;

use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::monitor::{MonitorHandle, VideoModeHandle};
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use winit::window::WindowId;

use crate::Error;

/// A resolution together with one of the refresh rates that a monitor offers for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VideoMode {
    /// The width and height in pixels, as the monitor is turned.
    pub size: [u32; 2],
    /// Thousandths of a refresh a second, or 0 where the system does not say.
    pub millihertz: u32,
}

/// A monitor as it was when it was listed.
#[derive(Clone, Debug)]
pub struct Monitor {
    /// What the system calls it. No two in a list have the same.
    pub name: String,
    /// The mode that the desktop uses.
    pub desktop: VideoMode,
    /// That and every other that can be set, each once: the largest first, and of one size the fastest first.
    pub modes: Vec<VideoMode>,
    /// Real pixels for each of the desktop's units.
    pub scale_factor: f32,
    pub(crate) handle: MonitorHandle,
    /// Whether it stands on its side, so that the system's modes have width and height the other way round.
    is_turned: bool,
}

impl Monitor {
    pub(crate) fn list(
        handles: impl Iterator<Item = MonitorHandle>,
        display: &impl HasDisplayHandle,
    ) -> Vec<Self> {
        let raw = display.display_handle().map(|handle| handle.as_raw());
        let is_x11 = matches!(raw, Ok(RawDisplayHandle::Xlib(_) | RawDisplayHandle::Xcb(_)));
        let mut monitors: Vec<Self> = Vec::new();
        for handle in handles {
            let mut name = handle.name().unwrap_or_else(|| "Monitor".into());
            if monitors.iter().any(|other| other.name == name) {
                name = format!("{name} ({})", monitors.len() + 1);
            }
            let millihertz = handle.refresh_rate_millihertz().unwrap_or(0);
            let desktop = VideoMode { size: handle.size().into(), millihertz };
            let listed: Vec<_> = handle.video_modes().map(|mode| VideoMode::of(&mode)).collect();
            let (modes, is_turned) = on_offer(&listed, desktop, is_x11);
            let scale_factor = handle.scale_factor() as f32;
            monitors.push(Self { name, desktop, modes, scale_factor, handle, is_turned });
        }
        monitors
    }

    /// The system's own form of `mode`, with the most colours.
    pub(crate) fn native(&self, mode: VideoMode) -> Option<VideoModeHandle> {
        let listed = if self.is_turned { mode.turned() } else { mode };
        let matching = self.handle.video_modes().filter(|native| VideoMode::of(native) == listed);
        matching.min_by_key(|native| Reverse(native.bit_depth())).filter(|_| self.modes.contains(&mode))
    }
}

impl VideoMode {
    fn of(native: &VideoModeHandle) -> Self {
        Self { size: native.size().into(), millihertz: native.refresh_rate_millihertz() }
    }

    fn turned(self) -> Self {
        Self { size: [self.size[1], self.size[0]], ..self }
    }
}

/// The modes in order, and whether the monitor is turned. X11 refuses a mode that would reach beyond the desktop.
fn on_offer(listed: &[VideoMode], desktop: VideoMode, must_fit: bool) -> (Vec<VideoMode>, bool) {
    let has_size = |wanted: VideoMode| listed.iter().any(|mode| mode.size == wanted.size);
    let is_turned = !has_size(desktop) && has_size(desktop.turned());
    let fits = |mode: &VideoMode| mode.size[0] <= desktop.size[0] && mode.size[1] <= desktop.size[1];
    let modes = listed.iter().map(|&mode| if is_turned { mode.turned() } else { mode });
    let mut modes: Vec<_> = modes.filter(|mode| !must_fit || fits(mode)).chain([desktop]).collect();
    modes.sort_by_key(|&mode| Reverse(mode));
    modes.dedup();
    (modes, is_turned)
}

/// Lists the monitors, for a program that opens no window: like [`run`](crate::run), it can be called only once, on the
/// main thread. A program with a window asks [`Window::monitors`](crate::Window::monitors).
pub fn monitors() -> Result<Vec<Monitor>, Error> {
    struct Survey(Option<Vec<Monitor>>);

    impl ApplicationHandler for Survey {
        fn resumed(&mut self, event_loop: &ActiveEventLoop) {
            self.0 = Some(Monitor::list(event_loop.available_monitors(), event_loop));
            event_loop.exit();
        }

        fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, _: WindowEvent) {}
    }

    let mut survey = Survey(None);
    let _ = crate::run::event_loop()?.run_app(&mut survey);
    survey.0.ok_or(Error::Disconnected)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn modes<const N: usize>(list: [(u32, u32, u32); N]) -> [VideoMode; N] {
        list.map(|(width, height, hertz)| VideoMode { size: [width, height], millihertz: hertz * 1000 })
    }

    #[test]
    fn modes_come_once_each_with_their_own_rates() {
        let listed =
            modes([(800, 600, 75), (1920, 1080, 60), (800, 600, 144), (800, 600, 75), (3840, 2160, 30)]);
        let sorted = modes([(3840, 2160, 30), (1920, 1080, 60), (800, 600, 144), (800, 600, 75)]);
        assert_eq!(on_offer(&listed, listed[1], false), (sorted.to_vec(), false));
        assert_eq!(on_offer(&listed, listed[1], true).0, sorted[1..]);
    }

    #[test]
    fn a_monitor_on_its_side_has_upright_modes() {
        let upright = modes([(1080, 1920, 60), (600, 800, 75)]);
        assert_eq!(
            on_offer(&modes([(1920, 1080, 60), (800, 600, 75)]), upright[0], true),
            (upright.to_vec(), true)
        );
    }
}
