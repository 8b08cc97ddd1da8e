//! The rows of the options. Variables go by name, as most belong to other crates.

use super::control::Control::{self, Action, Choice, Sign, Slider};
use crate::Focus;
use crate::menu::{Reply, dialog, keys};

pub struct Row {
    pub label: &'static str,
    pub control: Control,
    pub help: &'static str,
}

const fn row(label: &'static str, control: Control, help: &'static str) -> Row {
    Row { label, control, help }
}

const fn switch(variable: &'static str) -> Control {
    Choice(variable, &[("0", "Off"), ("1", "On")])
}

const fn scale(variable: &'static str) -> Control {
    Choice(
        variable,
        &[("0", "Auto"), ("1", "1x"), ("2", "2x"), ("3", "3x"), ("4", "4x"), ("5", "5x"), ("6", "6x")],
    )
}

const fn slider(variable: &'static str, left: f32, right: f32, notches: u16) -> Control {
    Slider { variable, left, right, notches }
}

const TEXTURES: &[(&str, &str)] =
    &[("GL_NEAREST_MIPMAP_LINEAR", "Crisp"), ("GL_LINEAR_MIPMAP_LINEAR", "Smooth")];
const ANISOTROPY: &[(&str, &str)] = &[("1", "Off"), ("2", "2x"), ("4", "4x"), ("8", "8x"), ("16", "16x")];
const CROSSHAIRS: &[(&str, &str)] = &[("0", "Off"), ("1", "Cross"), ("2", "Dot")];
const FONTS: &[(&str, &str)] = &[("0", "Classic"), ("1", "Smooth")];
const HUDS: &[(&str, &str)] =
    &[("100", "Full"), ("110", "No inventory"), ("120", "Off"), ("130", "Off, no gun")];

pub const ROWS: &[Row] = &[
    row("Controls", Action(|_| Reply::Open(keys())), "Choose the keys and buttons."),
    row("Mouse speed", slider("sensitivity", 0.5, 12.0, 46), "How far the view turns as the mouse moves."),
    row("Invert mouse", Sign("m_pitch"), "Pushing the mouse forward looks down."),
    row("Always run", switch("cl_alwaysrun"), "Run without holding a key. The run key then walks."),
    row("Sound volume", slider("volume", 0.0, 1.0, 20), "The loudness of the game's sounds."),
    row("Music volume", slider("bgmvolume", 0.0, 1.0, 20), "The loudness of the music."),
    row("Fullscreen", switch("vid_fullscreen"), "Cover the whole monitor."),
    row("Vertical sync", switch("vid_vsync"), "Wait for the monitor: no tearing, but a little more delay."),
    row("Field of view", slider("fov", 60.0, 130.0, 14), "How wide the view is, in degrees on a 4:3 screen."),
    row(
        "Brightness",
        slider("gamma", 1.2, 0.5, 14),
        "Lightens the shadows. The figure is gamma: 1 is the game's own.",
    ),
    row("Contrast", slider("contrast", 1.0, 2.0, 10), "Makes bright parts brighter."),
    row("Textures", Choice("gl_texturemode", TEXTURES), "Square texels, as in 1996, or blended ones."),
    row(
        "Anisotropy",
        Choice("gl_texture_anisotropy", ANISOTROPY),
        "Keeps distant floors sharp, at some cost in speed.",
    ),
    row("Crosshair", Choice("crosshair", CROSSHAIRS), "The mark that shows where you aim."),
    row("HUD", Choice("viewsize", HUDS), "How much of the status bar is shown."),
    row("HUD scale", scale("scr_sbarscale"), "The size of the status bar, as far as it fits."),
    row("HUD opacity", slider("scr_sbaralpha", 0.0, 1.0, 20), "How solid the status bar's background is."),
    row("Menu scale", scale("scr_menuscale"), "The size of these menus, as far as they fit."),
    row("Console scale", scale("scr_conscale"), "The size of the console's text and of messages."),
    row("Font", Choice("scr_font", FONTS), "The letters of the console, menus and messages."),
    row("Show frame rate", switch("scr_showfps"), "Show the frames drawn each second."),
    row("Console", Action(|_| Reply::Leave(Focus::Console)), "Type commands and set any variable."),
    row(
        "Reset options",
        Action(|_| ask_to_reset()),
        "Give every stored setting its default. Keys stay as they are.",
    ),
];

fn ask_to_reset() -> Reply {
    Reply::Open(dialog::ask("Give every setting its default?", |host| {
        host.console.queue("resetcfg");
        Reply::Back
    }))
}
