//! The pages of the options, and their rows. Variables go by name, as most belong to other crates.

use super::control::Control::{self, Action, Choice, Listed, Picked, Sign};
use super::control::Words;
use super::picker::Offer;
use super::row::{Row, heading, row, slider, switch, visual};
use super::{display, graphics, section};
use crate::menu::{Reply, dialog, keys};
use crate::{Focus, Host};

/// A page below the first.
#[derive(Debug, Clone, Copy)]
pub enum Section {
    Display,
    Graphics,
    Interface,
    Sound,
    Game,
    Mouse,
    Gamepad,
}

impl Section {
    const ALL: [Self; 7] =
        [Self::Display, Self::Graphics, Self::Interface, Self::Sound, Self::Game, Self::Mouse, Self::Gamepad];

    pub fn title(self) -> &'static str {
        ["Display", "Graphics", "Interface", "Sound", "Game", "Mouse", "Gamepad"][self as usize]
    }

    pub fn rows(self) -> Vec<Row> {
        [display::rows, graphics::rows, interface, sound, game, mouse, gamepad][self as usize]()
    }
}

pub fn first_page() -> Vec<Row> {
    use Section::*;
    fn open(page: Section, host: &Host<'_>) -> Reply {
        Reply::Open(section(page, host))
    }
    let pages = [
        controls(),
        row("Mouse...", Action(|host| open(Mouse, host)), "How the mouse turns the view."),
        row(
            "Gamepad...",
            Action(|host| open(Gamepad, host)),
            "The sticks' speed, dead zones and curves, and rumble.",
        ),
        row(
            "Display...",
            Action(|host| open(Display, host)),
            "The window, the monitor and its modes, and brightness.",
        ),
        row(
            "Graphics...",
            Action(|host| open(Graphics, host)),
            "The preset and its parts, textures, models and water.",
        ),
        row("Interface...", Action(|host| open(Interface, host)), "The HUD, the menus and the console."),
        row("Sound...", Action(|host| open(Sound, host)), "The loudness of sounds and music."),
        row("Game...", Action(|host| open(Game, host)), "The view, running, autosave and demos."),
        heading("Most used"),
    ];
    let most_used = ["r_preset", "gamma", "sensitivity", "volume", "bgmvolume"];
    let all = everything();
    let find = |name| all.iter().find(|row| row.control.variable() == Some(name)).cloned();
    pages.into_iter().chain(most_used.into_iter().filter_map(find)).chain(other()).collect()
}

/// Every option, below the name of its page.
pub fn everything() -> Vec<Row> {
    let page = |page: Section| {
        [heading(page.title())].into_iter().chain(page.rows().into_iter().filter(|row| !row.is_heading()))
    };
    Section::ALL.into_iter().flat_map(page).chain(other()).chain([controls()]).collect()
}

fn controls() -> Row {
    row("Controls...", Action(|host| Reply::Open(keys(host))), "Bind keys and buttons to moves and weapons.")
}

fn other() -> [Row; 3] {
    fn ask_to_reset(_: &mut Host<'_>) -> Reply {
        Reply::Open(dialog::ask_warily("Give every setting its default?", "resetcfg"))
    }
    [
        heading("Other"),
        row("Console", Action(|_| Reply::Leave(Focus::Console)), "Type commands and set any variable."),
        row(
            "Reset options",
            Action(ask_to_reset),
            "Give every stored setting its default. Keys stay as they are.",
        ),
    ]
}

fn scale(variable: &'static str) -> Control {
    // As many as fit the window.
    let sizes = |host: &Host<'_>| {
        let largest = (host.size[0] / 320).min(host.size[1] / 200).max(1);
        let whole = (1..=largest).map(|scale| (scale.to_string(), format!("{scale}x")));
        [("0".into(), "Auto".into())].into_iter().chain(whole).collect()
    };
    Listed(sizes, variable)
}

fn interface() -> Vec<Row> {
    const STYLES: Words = &[("0", "Classic"), ("1", "Corners"), ("2", "Sides"), ("3", "QuakeWorld")];
    const DETAILS: Words =
        &[("100", "Full"), ("110", "No inventory"), ("120", "Off"), ("130", "Off, no gun")];
    const WIDTHS: Words = &[("1.33", "4:3"), ("1.78", "16:9"), ("2.39", "21:9"), ("0", "Whole window")];
    const CROSSHAIRS: Words = &[("0", "Off"), ("1", "Cross"), ("2", "Dot")];
    const FONTS: Words = &[("0", "Classic"), ("1", "Smooth")];
    vec![
        heading("HUD"),
        visual(
            "HUD style",
            Choice("hudstyle", STYLES),
            "Quake's status bar, or its figures along the edges. A mod's own HUD comes first.",
        ),
        visual("HUD detail", Choice("viewsize", DETAILS), "How much of the status bar is shown."),
        visual("HUD scale", scale("scr_sbarscale"), "The size of the status bar and of centred messages."),
        visual(
            "HUD width",
            Choice("scr_hudaspect", WIDTHS),
            "Keeps the HUD's edges this near the middle of an ultrawide screen.",
        ),
        visual(
            "HUD opacity",
            slider("scr_sbaralpha", 0.0, 1.0, 20),
            "How solid the status bar's background is.",
        ),
        visual("Crosshair", Choice("crosshair", CROSSHAIRS), "The mark that shows where you aim."),
        visual("Crosshair scale", scale("scr_crosshairscale"), "The size of that mark."),
        row("Show frame rate", switch("scr_showfps"), "Show the frames drawn each second."),
        row("Show level time", switch("scr_clock"), "Show a clock of how long this level has taken."),
        heading("Menus and console"),
        row("Menu scale", scale("scr_menuscale"), "The size of these menus."),
        row("Console scale", scale("scr_conscale"), "The size of the console's text and of messages."),
        row("Console opacity", slider("scr_conalpha", 0.0, 1.0, 20), "How solid the console is over a game."),
        row(
            "Message time",
            slider("con_notifytime", 0.0, 10.0, 10),
            "The seconds that messages stay at the top of the screen.",
        ),
        row("Font", Choice("scr_font", FONTS), "The letters of the console, menus and messages."),
    ]
}

fn sound() -> Vec<Row> {
    vec![
        row("Sound volume", slider("volume", 0.0, 1.0, 20), "The loudness of the game's sounds."),
        row("Music volume", slider("bgmvolume", 0.0, 1.0, 20), "The loudness of the music."),
        row("Water muffling", slider("snd_waterfx", 0.0, 2.0, 8), "How dull sounds are under water."),
    ]
}

fn game() -> Vec<Row> {
    const RECOIL: Words = &[("0", "Off"), ("1", "Abrupt"), ("2", "Smooth")];
    const FORMATS: Words = &[("png", "PNG"), ("jpg", "JPEG"), ("tga", "TGA")];
    const LANGUAGES: Words = &[
        ("auto", "Auto"),
        ("english", "English"),
        ("french", "French"),
        ("german", "German"),
        ("italian", "Italian"),
        ("spanish", "Spanish"),
    ];
    vec![
        heading("View"),
        visual(
            "Field of view",
            slider("fov", 60.0, 130.0, 14),
            "How wide the view is, in degrees on a 4:3 screen.",
        ),
        row(
            "Zoomed view",
            slider("zoom_fov", 15.0, 60.0, 9),
            "The field of view while the zoom key is held.",
        ),
        visual("Show weapon", switch("r_drawviewmodel"), "Draw the gun in your hand."),
        row("View bob", slider("cl_bob", 0.0, 0.04, 8), "How much the view rises and falls as you run."),
        row(
            "View lean",
            slider("cl_rollangle", 0.0, 4.0, 8),
            "The degrees that the view rolls in a sidestep.",
        ),
        row("Recoil", Choice("v_gunkick", RECOIL), "How the view kicks when you fire."),
        row(
            "Screen flashes",
            slider("gl_cshiftpercent", 0.0, 100.0, 10),
            "The strength of the tints of damage, pickups and liquids.",
        ),
        heading("Play"),
        row("Always run", switch("cl_alwaysrun"), "Run without holding a key. The run key then walks."),
        row(
            "Autosave",
            switch("sv_autosave"),
            "Save now and then, at a safe moment. Each map has one autosave.",
        ),
        row(
            "Autosave every",
            slider("sv_autosave_interval", 15.0, 300.0, 19),
            "The least seconds between two autosaves.",
        ),
        row(
            "Load on death",
            switch("sv_autoload"),
            "After dying, go back to this level's last save and not to its start.",
        ),
        row(
            "Language",
            Choice("language", LANGUAGES),
            "The language of the rerelease's messages, from the next map on.",
        ),
        heading("Demos and pictures"),
        row("Record demos", switch("cl_autodemo"), "Record every level that you play."),
        row("Demos at start", switch("cl_startdemos"), "Play the game's demos behind the menu."),
        row(
            "Screenshots",
            Choice("scr_screenshot_format", FORMATS),
            "The kind of file that a screenshot is.",
        ),
        row(
            "Map pictures",
            switch("r_automapshot"),
            "Take a thumbnail for these menus on the first visit to a map.",
        ),
    ]
}

fn mouse() -> Vec<Row> {
    vec![
        row(
            "Mouse speed",
            slider("sensitivity", 0.5, 12.0, 46),
            "The sensitivity: how far the view turns as the mouse moves.",
        ),
        row("Invert mouse", Sign("m_pitch"), "Pushing the mouse forward looks down."),
        row("Mouse look", switch("freelook"), "The mouse looks up and down. When this is off, it walks."),
        row("Level the view", switch("lookspring"), "With mouse look off, the view comes level by itself."),
        row("Mouse sidesteps", switch("lookstrafe"), "Moving the mouse sideways steps, and does not turn."),
    ]
}

fn gamepad() -> Vec<Row> {
    const STICKS: Words = &[("0", "Right"), ("1", "Left")];
    let shown = |host: &Host<'_>| match host.console.variables.find_number("joy_device").unwrap_or_default()
        as isize
    {
        ..0 => "Off".into(),
        0 => if host.hardware.pads.is_empty() { "None found" } else { "Any" }.into(),
        number => host.hardware.pads.get(number as usize - 1).map_or("Unplugged", String::as_str).into(),
    };
    let offers = |host: &Host<'_>| {
        let pads = ["Any"].into_iter().chain(host.hardware.pads.iter().map(String::as_str)).zip(0..);
        pads.chain([("Off", -1)]).map(|(word, number)| Offer::new(word, "joy_device", number)).collect()
    };
    vec![
        row(
            "Gamepad",
            Picked { variable: "joy_device", shown, offers },
            "Which controller plays. They can be plugged in at any time.",
        ),
        row("Buttons...", Action(|host| Reply::Open(keys(host))), "Bind buttons to moves and weapons."),
        row("Rumble", slider("joy_rumble", 0.0, 1.0, 20), "The strength of the vibration."),
        row(
            "Trigger travel",
            slider("joy_deadzone_trigger", 0.05, 0.9, 17),
            "How far a trigger is pulled before it counts.",
        ),
        heading("Looking"),
        row(
            "Look stick",
            Choice("joy_swapmovelook", STICKS),
            "The stick that turns the view. The other one moves.",
        ),
        row(
            "Turn speed",
            slider("joy_sensitivity_yaw", 60.0, 720.0, 66),
            "Degrees a second to the sides, with the stick all the way over.",
        ),
        row(
            "Tilt speed",
            slider("joy_sensitivity_pitch", 30.0, 480.0, 45),
            "Degrees a second up and down, with the stick all the way over.",
        ),
        row("Invert stick", switch("joy_invert"), "Pushing the stick forward looks down."),
        row(
            "Look curve",
            slider("joy_exponent", 1.0, 4.0, 12),
            "Above 1, the response to small pushes is gentler, for finer aim.",
        ),
        row(
            "Look dead zone",
            slider("joy_deadzone_look", 0.0, 0.5, 20),
            "Smaller pushes do nothing. Raise it if the view drifts.",
        ),
        heading("Moving"),
        row(
            "Move curve",
            slider("joy_exponent_move", 1.0, 4.0, 12),
            "Above 1, the response to small pushes is a slower walk.",
        ),
        row(
            "Move dead zone",
            slider("joy_deadzone_move", 0.0, 0.5, 20),
            "Smaller pushes do nothing. Raise it if you creep.",
        ),
    ]
}
