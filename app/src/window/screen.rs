//! Brings the window into line with the host's plan, and tells the host of the monitors.

use temblor_scene::{Monitor, VideoMode};
use temblor_shell::{self as shell, Window};

use crate::Host;
use crate::host::{Cover, VideoPlan};

pub struct Screen {
    monitors: Vec<shell::Monitor>,
    /// What the window was last asked to be.
    pub plan: VideoPlan,
}

impl Screen {
    /// For a window that was opened by `plan`.
    pub fn new(plan: VideoPlan) -> Self {
        Self { monitors: Vec::new(), plan }
    }

    pub fn survey(&mut self, window: &Window, host: &mut Host) {
        self.monitors = window.monitors();
        let in_use = self.monitors.iter().position(|monitor| window.is_on(monitor));
        host.offer_monitors(self.monitors.iter().map(offer).collect(), in_use.unwrap_or(0));
    }

    /// Leaves alone what has not changed, such as the size that the player has dragged the window to.
    pub fn follow(&mut self, plan: &VideoPlan, window: &mut Window) {
        if *plan == self.plan {
            return;
        }
        let before = std::mem::replace(&mut self.plan, plan.clone());
        if plan.window != before.window {
            window.resize(plan.window);
        }
        if (plan.cover, &plan.monitor) == (before.cover, &before.monitor) {
            return;
        }
        let monitor = self.monitors.iter().find(|monitor| Some(&monitor.name) == plan.monitor.as_ref());
        match (plan.cover, monitor) {
            // The place that it had before going fullscreen may be on another monitor.
            (Cover::Window, Some(monitor)) if before.cover != Cover::Window || !window.is_on(monitor) => {
                window.move_to(monitor)
            }
            (Cover::Window, _) => window.set_fullscreen(false),
            (_, None) => window.set_fullscreen(true),
            (Cover::Borderless, Some(monitor)) => window.cover(monitor, None),
            (Cover::Exclusive(VideoMode { size, millihertz }), Some(monitor)) => {
                window.cover(monitor, Some(shell::VideoMode { size, millihertz }));
            }
        }
    }
}

/// `monitor` as the engine knows it.
pub fn offer(monitor: &shell::Monitor) -> Monitor {
    let mode = |&shell::VideoMode { size, millihertz }| VideoMode { size, millihertz };
    Monitor {
        name: monitor.name.clone(),
        desktop: mode(&monitor.desktop),
        modes: monitor.modes.iter().map(mode).collect(),
    }
}
