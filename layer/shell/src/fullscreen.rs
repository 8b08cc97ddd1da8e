//! Covering a monitor, and giving it back.

use std::time::{Duration, Instant};

use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::monitor::{MonitorHandle, VideoModeHandle};
use winit::window::{Fullscreen, Window};

use crate::Monitor;

/// Volume keys and changes of mode take the focus for less than this.
const BLINK: Duration = Duration::from_millis(400);
/// For so long after a change of mode, what the system says of the monitor may be out of date.
const AFTERMATH: Duration = Duration::from_secs(1);

/// How a window stands to its monitor.
#[derive(Debug, Default)]
pub(crate) struct Cover {
    /// The place and size to go back to, while the window is fullscreen and just after.
    windowed: Option<(Option<PhysicalPosition<i32>>, PhysicalSize<u32>)>,
    /// The mode to be in whenever the window has the focus.
    exclusive: Option<(Monitor, VideoModeHandle)>,
    /// The monitor whose mode was last changed, as it was before.
    borrowed: Option<Monitor>,
    in_force: Option<Fullscreen>,
    changed: Option<Instant>,
    focus_lost: Option<Instant>,
    #[cfg(all(unix, not(target_vendor = "apple")))]
    pub x11: Option<crate::x11::Server>,
}

impl Cover {
    /// Goes borderless, or with `None` back to a window.
    pub fn set_borderless(&mut self, window: &Window, wanted: Option<Fullscreen>) {
        self.exclusive = None;
        self.apply(window, wanted);
    }

    /// The mode is set by the next [`follow_focus`](Self::follow_focus).
    pub fn set_exclusive(&mut self, monitor: &Monitor, mode: VideoModeHandle) {
        self.exclusive = Some((monitor.clone(), mode));
    }

    /// Keeps an exclusive mode in force only while the window has the focus.
    pub fn follow_focus(&mut self, window: &Window, focused: bool) {
        let Some((monitor, mode)) = &self.exclusive else { return };
        if focused {
            self.focus_lost = None;
            if self.awaits_focus() {
                let wanted = Fullscreen::Exclusive(mode.clone());
                self.borrowed = Some(monitor.clone());
                self.apply(window, Some(wanted));
            }
        } else if self.is_exclusive() && self.focus_lost.get_or_insert_with(Instant::now).elapsed() > BLINK {
            // If the user has done it, doing it again might catch the window as it comes back.
            let is_minimized = window.is_minimized() == Some(true);
            self.apply(window, None);
            if !is_minimized {
                window.set_minimized(true);
            }
        }
    }

    /// Whether the system has said that the monitors have changed, since the last call.
    pub fn monitors_changed(&mut self) -> bool {
        #[cfg(all(unix, not(target_vendor = "apple")))]
        if let Some(server) = &mut self.x11 {
            return server.monitors_changed();
        }
        false
    }

    pub fn awaits_focus(&self) -> bool {
        let is_in_force = |mode| matches!(&self.in_force, Some(Fullscreen::Exclusive(own)) if own == mode);
        self.exclusive.as_ref().is_some_and(|(_, mode)| !is_in_force(mode))
    }

    /// Gives the desktop its mode back, as the window closes.
    pub fn close(&mut self, window: &Window) {
        if self.is_exclusive() {
            self.tell_system(window, None);
        }
    }

    fn is_exclusive(&self) -> bool {
        matches!(self.in_force, Some(Fullscreen::Exclusive(_)))
    }

    /// The monitor of which the system would give this program's mode as the desktop's.
    pub fn borrowed(&self) -> Option<&Monitor> {
        self.borrowed.as_ref().filter(|_| self.is_exclusive() || self.is_fresh())
    }

    /// Notes the size that the window is to have when it is not fullscreen, and says whether that is now.
    pub fn set_windowed_size(&mut self, size: PhysicalSize<u32>) -> bool {
        self.windowed.iter_mut().for_each(|windowed| windowed.1 = size);
        self.in_force.is_none()
    }

    /// That size, while the window may have another.
    pub fn windowed_size(&self) -> Option<PhysicalSize<u32>> {
        self.windowed.filter(|_| self.in_force.is_some() || self.is_fresh()).map(|(_, size)| size)
    }

    /// The size to keep through a change of scale factor, if that comes only of a change of mode.
    pub fn size_to_keep(&self, window: &Window) -> Option<PhysicalSize<u32>> {
        if self.in_force.is_some() { Some(window.inner_size()) } else { self.windowed_size() }
    }

    /// On a bare X server nobody else sizes a fullscreen window.
    fn is_unmanaged(&self) -> bool {
        #[cfg(all(unix, not(target_vendor = "apple")))]
        if let Some(server) = &self.x11 {
            return !server.has_manager;
        }
        false
    }

    fn tell_system(&mut self, window: &Window, wanted: Option<Fullscreen>) {
        // On Windows winit panics at a monitor that is gone, as one may be on coming back from another program.
        let is_gone =
            monitor_of(&wanted).is_some_and(|own| window.available_monitors().all(|other| other != own));
        let wanted = if is_gone { Some(Fullscreen::Borderless(None)) } else { wanted };
        #[cfg(all(unix, not(target_vendor = "apple")))]
        if let Some(server) = &mut self.x11 {
            let (mode, covering) = match wanted {
                Some(Fullscreen::Exclusive(mode)) => {
                    let covering = Fullscreen::Borderless(Some(mode.monitor()));
                    (Some(mode), Some(covering))
                }
                other => (None, other),
            };
            // Where the mode is refused, the window is borderless.
            let _ = server.set_mode(mode.as_ref());
            return window.set_fullscreen(covering);
        }
        window.set_fullscreen(wanted);
    }

    fn is_fresh(&self) -> bool {
        self.changed.is_some_and(|changed| changed.elapsed() < AFTERMATH)
    }

    fn apply(&mut self, window: &Window, wanted: Option<Fullscreen>) {
        if wanted == self.in_force {
            // The user may have had the window manager change it.
            return self.tell_system(window, wanted);
        }
        if self.in_force.is_none() && !self.is_fresh() {
            self.windowed = Some((window.outer_position().ok(), window.inner_size()));
        }
        if !self.is_exclusive() && !matches!(wanted, Some(Fullscreen::Exclusive(_))) {
            self.borrowed = self.borrowed.take().filter(|_| self.is_fresh());
        }
        // Else the first monitor would stay in its mode, and a window manager would not move the window.
        if self.in_force.is_some() && monitor_of(&self.in_force) != monitor_of(&wanted) {
            window.set_fullscreen(None);
        }
        self.tell_system(window, wanted.clone());
        let size = match (&wanted, self.windowed) {
            (None, Some((place, size))) => {
                place.into_iter().for_each(|place| window.set_outer_position(place));
                Some(size)
            }
            (Some(Fullscreen::Exclusive(mode)), _) if self.is_unmanaged() => Some(mode.size()),
            (Some(_), _) if self.is_unmanaged() => {
                let monitor = monitor_of(&wanted).or_else(|| window.current_monitor());
                monitor.map(|monitor| monitor.size())
            }
            _ => None,
        };
        let _ = size.map(|size| window.request_inner_size(size));
        (self.in_force, self.changed) = (wanted, Some(Instant::now()));
    }
}

fn monitor_of(fullscreen: &Option<Fullscreen>) -> Option<MonitorHandle> {
    match fullscreen.as_ref()? {
        Fullscreen::Exclusive(mode) => Some(mode.monitor()),
        Fullscreen::Borderless(monitor) => monitor.clone(),
    }
}
