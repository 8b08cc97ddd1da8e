//! What the video variables ask for, checked against what the machine offers.

use glam::{UVec2, Vec2};
use temblor_canvas::Rect;
use temblor_console::{Variable, Variables};
use temblor_formats::text::leading_number;
use temblor_scene::{Framing, Hardware, Monitor, VideoMode};

use super::variables::*;

const WINDOW_SIZES: [[u32; 2]; 2] = [[320, 200], [8192, 8192]];

/// How the window stands to its monitor.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Cover {
    #[default]
    Window,
    Borderless,
    Exclusive(VideoMode),
}

/// What is done with a picture of another size than the window.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum Stretch {
    Centred,
    #[default]
    Enlarged,
    Stretched,
}

/// What whoever has the window is to bring about.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct VideoPlan {
    pub cover: Cover,
    /// The name of a monitor that is there. With none, the window stays where it is.
    pub monitor: Option<String>,
    /// The window's size while it is not fullscreen.
    pub window: [u32; 2],
    /// Part of an adapter's name, or nothing for the best.
    pub adapter: String,
    /// The picture's size, if that is not the window's.
    picture: Option<[u32; 2]>,
    stretch: Stretch,
}

/// The player's own value. A demo or a server has no say in video settings.
pub(super) fn text(variables: &Variables, variable: &Variable) -> String {
    variables.own_text(variable.name).unwrap_or_default().to_string().trim().into()
}

pub fn number(variables: &Variables, variable: &Variable) -> u32 {
    leading_number(text(variables, variable).as_bytes()) as u32
}

/// The monitor that `vid_monitor` names, by its name or by its number from 1.
pub(super) fn monitor<'a>(
    variables: &Variables,
    hardware: &'a Hardware,
) -> Result<Option<&'a Monitor>, String> {
    let (name, monitors) = (text(variables, &VID_MONITOR), &hardware.monitors);
    if name.is_empty() {
        return Ok(monitors.get(hardware.monitor_in_use));
    }
    let by_number = || monitors.get(name.parse::<usize>().ok()?.checked_sub(1)?);
    let found = monitors.iter().find(|monitor| monitor.name.eq_ignore_ascii_case(&name)).or_else(by_number);
    found.map(Some).ok_or_else(|| format!("There is no monitor \"{name}\" (vid_monitor)"))
}

/// The mode that `vid_fullmode` names, on that monitor.
pub(super) fn mode(variables: &Variables, hardware: &Hardware) -> Result<Option<VideoMode>, String> {
    let Some(monitor) = monitor(variables, hardware)? else { return Ok(None) };
    let name = text(variables, &VID_FULLMODE);
    monitor
        .find(&name)
        .map(Some)
        .ok_or_else(|| format!("{} has no mode \"{name}\" (vid_fullmode)", monitor.name))
}

impl VideoPlan {
    /// The part that can be known before there is a window.
    pub fn windowed(variables: &Variables) -> Self {
        let [least, most] = WINDOW_SIZES.map(UVec2::from);
        let size = UVec2::new(number(variables, &VID_WIDTH), number(variables, &VID_HEIGHT));
        Self {
            window: size.clamp(least, most).into(),
            adapter: text(variables, &VID_ADAPTER),
            ..Self::default()
        }
    }

    /// The whole, or why the machine cannot do it. A window needs neither its monitor nor its mode to be there.
    pub(super) fn new(variables: &Variables, hardware: &Hardware) -> Result<Self, String> {
        let name = monitor(variables, hardware).ok().flatten().map(|monitor| monitor.name.clone());
        let fullscreen = number(variables, &VID_FULLSCREEN);
        if fullscreen == 0 {
            let monitor = name.filter(|_| !text(variables, &VID_MONITOR).is_empty());
            return Ok(Self { monitor, ..Self::windowed(variables) });
        }
        let mode = mode(variables, hardware)?;
        Ok(Self {
            cover: mode.filter(|_| fullscreen == 2).map_or(Cover::Borderless, Cover::Exclusive),
            monitor: name,
            picture: mode.filter(|_| !text(variables, &VID_FULLMODE).is_empty()).map(|mode| mode.size),
            stretch: match number(variables, &VID_STRETCH) {
                0 => Stretch::Centred,
                1 => Stretch::Enlarged,
                _ => Stretch::Stretched,
            },
            ..Self::windowed(variables)
        })
    }

    /// The mode that the monitor is to be put into, with its name.
    pub(super) fn exclusive(&self) -> Option<(Option<String>, VideoMode)> {
        let Cover::Exclusive(mode) = self.cover else { return None };
        Some((self.monitor.clone(), mode))
    }

    /// The size to draw at for a window of this size, and where in it the picture goes.
    pub fn frame(&self, window: [u32; 2]) -> ([u32; 2], Option<Framing>) {
        let Some(picture) = self.picture.filter(|&picture| picture != window) else { return (window, None) };
        let [room, size] = [window, picture].map(|size| UVec2::from(size).as_vec2());
        let largest = (room / size).min_element();
        let shown = match self.stretch {
            Stretch::Centred => size * largest.min(1.0),
            Stretch::Enlarged => size * largest,
            Stretch::Stretched => room,
        };
        let shown = shown.round().max(Vec2::ONE);
        (picture, Some(Framing { window, area: Rect::at(((room - shown) / 2.0).floor(), shown) }))
    }
}
