//! Video settings: which are accepted, which have to be confirmed, and what stands in for those that do not work.
//!
//! Whoever has the window tells the host what the machine offers, and carries out its [`VideoPlan`].

mod plan;
mod shortcut;
pub(crate) mod variables;

use std::fmt::Display;

use temblor_console::{Remembered, Source, Variable, Variables};
use temblor_scene::look::R_PRESET;
use temblor_scene::{Monitor, VideoMode};

pub(crate) use self::plan::number;
pub use self::plan::{Cover, VideoPlan};
use self::shortcut::Shortcut;
use self::variables::*;
use super::Host;
use crate::error::{Error, Result};
use crate::info;

const SECONDS_TO_CONFIRM: f32 = 10.0;
/// Of the frames that come back after a change, the first two may be from before it.
const FRAMES_TO_PROVE: u32 = 3;
const SAMPLES: &str = "vid_fsaa";

/// What is put back when a change is refused, fails or is not confirmed.
const GUARDED: [&str; 9] = [
    VID_FULLSCREEN.name,
    VID_FULLMODE.name,
    VID_MONITOR.name,
    VID_WIDTH.name,
    VID_HEIGHT.name,
    VID_STRETCH.name,
    VID_ADAPTER.name,
    SAMPLES,
    "r_scale",
];
const SMALL_WINDOW: [(&str, &str); 5] = [
    (VID_FULLSCREEN.name, "0"),
    (VID_FULLMODE.name, ""),
    (VID_MONITOR.name, ""),
    (VID_WIDTH.name, "640"),
    (VID_HEIGHT.name, "480"),
];
const PLAIN_DRAWING: [(&str, &str); 3] = [(VID_ADAPTER.name, ""), (SAMPLES, "0"), ("r_scale", "1")];

/// The guarded variables at one moment, and what they came to.
#[derive(Debug, Clone, Default)]
struct Settings {
    values: Vec<Remembered>,
    plan: VideoPlan,
}

#[derive(Debug, Default)]
pub(super) struct Video {
    /// `None` while there is no window.
    present: Option<Settings>,
    /// The last that were seen to work, until the present ones are.
    fallback: Option<Settings>,
    frames_drawn: u32,
    /// The exclusive mode that the player has seen working, with its monitor.
    trusted: Option<(Option<String>, VideoMode)>,
    /// The variables that hold safe values, for this run, in place of the player's.
    stand_ins: Vec<&'static str>,
    pub shortcut: Shortcut,
    changes_seen: u64,
}

impl Settings {
    fn new(variables: &Variables, plan: VideoPlan) -> Self {
        Self { values: GUARDED.iter().filter_map(|name| variables.remember(name)).collect(), plan }
    }

    fn differs(&self, name: &str, variables: &Variables) -> bool {
        self.values
            .iter()
            .any(|value| value.name() == name && Some(value.own_text()) != variables.own_text(name))
    }

    fn recall(&self, variables: &mut Variables) {
        self.values.iter().for_each(|value| variables.recall(value));
    }
}

impl Host {
    /// Sets aside all that could have kept the last start from showing anything. Call it before opening the window.
    pub fn start_safely(&mut self) {
        self.stand_in(&PLAIN_DRAWING);
        // No stand-in, as accepting a video mode is not choosing a preset.
        self.console.variables.set(R_PRESET.name, "classic", Source::Launch);
        self.go_to_small_window("The last start never reached its first frame");
    }

    /// Takes the monitors, and the place among them of the window's, at the start and whenever they may have changed.
    pub fn offer_monitors(&mut self, monitors: Vec<Monitor>, in_use: usize) {
        // One that is asleep may be missing from the list.
        if monitors.is_empty() && self.video.present.is_some() {
            return;
        }
        (self.hardware.monitors, self.hardware.monitor_in_use) = (monitors, in_use);
        let plan = match VideoPlan::new(&self.console.variables, &self.hardware) {
            Ok(_) if self.video.present.is_some() => return,
            Ok(plan) => plan,
            // What was set just now gets its own answer.
            Err(_) if self.has_new_video_settings() => return,
            Err(gone) => {
                self.revert_video();
                self.go_to_small_window(gone);
                VideoPlan::windowed(&self.console.variables)
            }
        };
        self.video.trusted = plan.exclusive();
        self.video.present = Some(Settings::new(&self.console.variables, plan));
    }

    /// What the window should be like, once [`Host::offer_monitors`] has been called.
    pub fn video_plan(&self) -> Option<&VideoPlan> {
        self.video.present.as_ref().map(|present| &present.plan)
    }

    /// Whether a video variable has been set since the host last advanced.
    pub fn has_new_video_settings(&self) -> bool {
        let variables = &self.console.variables;
        let differs = |present: &Settings| GUARDED.iter().any(|name| present.differs(name, variables));
        variables.changes() != self.video.changes_seen && self.video.present.as_ref().is_some_and(differs)
    }

    /// Notes that a frame has been drawn without fault.
    pub fn video_works(&mut self) {
        self.video.frames_drawn = self.video.frames_drawn.saturating_add(1);
        if self.video.frames_drawn >= FRAMES_TO_PROVE && self.hardware.seconds_to_confirm.is_none() {
            self.video.fallback = None;
        }
    }

    /// Goes back on the change that `fault` may have come of, and says whether there was one.
    pub fn video_failed(&mut self, fault: impl Display) -> bool {
        let reverted = self.revert_video();
        if reverted {
            self.fail(Error::refused(format!("The video settings were put back, after this: {fault}")));
        }
        reverted
    }

    /// Undoes a change that is not yet confirmed or seen to work, and says whether there was one.
    fn revert_video(&mut self) -> bool {
        self.hardware.seconds_to_confirm = None;
        let Some(fallback) = self.video.fallback.take() else { return false };
        fallback.recall(&mut self.console.variables);
        self.video.present = Some(fallback);
        true
    }

    pub(super) fn follow_video(&mut self, real_seconds: f64) {
        // The ten seconds are for looking, so they begin with the first picture.
        if let Some(left) = &mut self.hardware.seconds_to_confirm
            && self.video.frames_drawn >= FRAMES_TO_PROVE
        {
            *left -= real_seconds as f32;
            if *left <= 0.0 && self.revert_video() {
                self.console.print_line("The video settings were put back, as they were not confirmed");
            }
        }
        self.take_new_video_settings();
    }

    /// Undoes what is refused or unconfirmed, before the settings are stored for the last time.
    pub(super) fn settle_video(&mut self) {
        self.take_new_video_settings();
        if self.hardware.seconds_to_confirm.is_some() {
            self.revert_video();
        }
    }

    pub(super) fn run_video_command(&mut self, command: VideoCommand) -> Result {
        match command {
            VideoCommand::Confirm => {
                self.take_new_video_settings();
                self.hardware.seconds_to_confirm = None;
                self.keep_video();
            }
            VideoCommand::Revert => {
                self.take_new_video_settings();
                if self.hardware.seconds_to_confirm.is_none() {
                    return Err(Error::refused("No change of video settings is waiting to be confirmed"));
                }
                self.revert_video();
            }
            VideoCommand::Describe => self.console.print_line(info::describe_hardware(&self.hardware)),
            VideoCommand::Restart => {}
        }
        Ok(())
    }

    fn take_new_video_settings(&mut self) {
        let is_new = self.has_new_video_settings();
        self.video.changes_seen = self.console.variables.changes();
        let Some(mut before) = self.video.present.take_if(|_| is_new) else { return };
        let plan = match self.check_change(&before) {
            Ok(plan) => plan,
            Err(reason) => {
                self.console.print_line(format_args!("{reason}. vid_describemodes lists what is on offer."));
                before.recall(&mut self.console.variables);
                return self.video.present = Some(before);
            }
        };
        let in_use = self.hardware.monitors.get(self.hardware.monitor_in_use).map(|monitor| &monitor.name);
        let moves =
            plan.monitor != before.plan.monitor && plan.monitor.is_some() && plan.monitor.as_ref() != in_use;
        let is_new_mode = plan.exclusive().is_some_and(|mode| {
            [before.plan.exclusive(), self.video.trusted.clone()]
                .iter()
                .all(|known| known.as_ref() != Some(&mode))
        });
        let is_risky = moves || is_new_mode || plan.adapter != before.plan.adapter;
        if moves {
            // The way back has to name the monitor, though no variable does.
            before.plan.monitor = in_use.cloned();
        }
        self.video.present = Some(Settings::new(&self.console.variables, plan));
        self.video.frames_drawn = 0;
        self.video.fallback.get_or_insert(before);
        if is_risky {
            self.hardware.seconds_to_confirm = Some(SECONDS_TO_CONFIRM);
            self.console
                .print_line("Keep these video settings with vid_confirm, or they go back in ten seconds");
        } else if self.hardware.seconds_to_confirm.is_none() {
            self.keep_video();
        }
    }

    /// Only what is on offer can be chosen, whether or not it would take effect now.
    fn check_change(&self, before: &Settings) -> std::result::Result<VideoPlan, String> {
        let (variables, hardware) = (&self.console.variables, &self.hardware);
        let is_named = |variable: &Variable| {
            before.differs(variable.name, variables) && !plan::text(variables, variable).is_empty()
        };
        if is_named(&VID_MONITOR) {
            plan::monitor(variables, hardware)?;
        }
        if is_named(&VID_FULLMODE) {
            plan::mode(variables, hardware)?;
        }
        let plan = VideoPlan::new(variables, hardware)?;
        let is_meant = |name: &String| name.to_lowercase().contains(&plan.adapter.to_lowercase());
        if is_named(&VID_ADAPTER) && !hardware.adapters.iter().any(is_meant) {
            return Err(format!("There is no adapter \"{}\" (vid_adapter)", plan.adapter));
        }
        let samples = variables.find_number(SAMPLES).unwrap_or(0.0) as u32;
        if before.differs(SAMPLES, variables) && samples > 1 && !hardware.sample_counts.contains(&samples) {
            return Err(format!("This adapter cannot take {samples} samples a pixel ({SAMPLES})"));
        }
        Ok(plan)
    }

    /// The player has accepted what they see, so that is what the next start shows too.
    fn keep_video(&mut self) {
        let (variables, video) = (&mut self.console.variables, &mut self.video);
        for name in video.stand_ins.drain(..) {
            let value = variables.own_text(name).unwrap_or_default().to_owned();
            variables.set(name, value, Source::Player);
        }
        if let Some(present) = &mut video.present {
            video.trusted = present.plan.exclusive().or(video.trusted.take());
            *present = Settings::new(variables, present.plan.clone());
        }
    }

    fn stand_in(&mut self, values: &[(&'static str, &str)]) {
        for &(name, value) in values {
            self.console.variables.set(name, value, Source::Launch);
            self.video.stand_ins.push(name);
        }
    }

    fn go_to_small_window(&mut self, cause: impl Display) {
        self.stand_in(&SMALL_WINDOW);
        self.fail(Error::refused(format!(
            "{cause}, so this is a small window. Choose other video settings under Options, or your own will be \
             tried again at the next start."
        )));
    }
}
