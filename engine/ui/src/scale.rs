//! How large each part of the interface is drawn.

use temblor_canvas::{UVec2, Vec2, vec2};
use temblor_console::{Variable, Variables};

use crate::Host;
use crate::variables::{SCR_CONSCALE, SCR_CROSSHAIRSCALE, SCR_MENUSCALE, SCR_SBARSCALE};

/// The screen that Quake's art was laid out for.
pub const CLASSIC: Vec2 = vec2(320.0, 200.0);

/// Pixels to a texel. At each of these a classic screen fits the window.
#[derive(Debug, Clone, Copy)]
pub struct Scales {
    pub window: Vec2,
    pub console: f32,
    pub crosshair: f32,
    pub hud: f32,
    pub menu: f32,
    /// For the menus that are long lists, which have smaller letters than the others in a large window.
    pub sheet: f32,
}

/// A part of the window with units of its own.
#[derive(Debug, Clone, Copy)]
pub struct Screen {
    /// In pixels.
    pub corner: Vec2,
    pub scale: f32,
    pub size: Vec2,
}

impl Screen {
    /// Where `pixel` is, in these units.
    pub fn place_of(&self, pixel: Vec2) -> Vec2 {
        (pixel - self.corner) / self.scale
    }
}

/// Whether `name` is a scale that the player has not chosen, and which so grows with the window.
pub fn is_automatic(name: &str, variables: &Variables) -> bool {
    let scales = [&SCR_CONSCALE, &SCR_CROSSHAIRSCALE, &SCR_MENUSCALE, &SCR_SBARSCALE];
    scales.into_iter().any(|scale| scale.name == name && variables.is_default(scale))
}

impl Scales {
    pub fn new(host: &Host<'_>) -> Self {
        let window = UVec2::from(host.size).max(UVec2::ONE).as_vec2();
        let largest = (window / CLASSIC).min_element();
        let variables = &host.console.variables;
        let scale = |variable: &Variable, automatic: f32| {
            // Only a whole number keeps texels even.
            let automatic = automatic.min(largest).floor();
            let wanted = match variables.number(variable) {
                ..=0.0 => automatic,
                // A game's scripts were written for one size of screen, and seldom for 4K.
                least if variables.is_default(variable) => least.max(automatic),
                chosen => chosen,
            };
            wanted.max(1.0).min(largest)
        };
        let small = (window.y / 480.0).round();
        Self {
            window,
            console: scale(&SCR_CONSCALE, small),
            crosshair: scale(&SCR_CROSSHAIRSCALE, small),
            hud: scale(&SCR_SBARSCALE, (window.y / 360.0).round()),
            menu: scale(&SCR_MENUSCALE, window.y / 240.0),
            sheet: scale(&SCR_MENUSCALE, (window.y / 360.0).round().max(2.0)),
        }
    }

    /// The classic screen that menus and intermissions are laid out on.
    pub fn menu_screen(&self) -> Screen {
        Screen { corner: self.centered(self.menu), scale: self.menu, size: CLASSIC }
    }

    /// As much as fits of `largest`, in the middle of the window.
    pub fn sheet_screen(&self, largest: Vec2) -> Screen {
        let size = (self.window / self.sheet).floor().clamp(CLASSIC, largest);
        Screen {
            corner: ((self.window - size * self.sheet) / 2.0).floor().max(Vec2::ZERO),
            scale: self.sheet,
            size,
        }
    }

    /// The top left pixel of a classic screen in the middle of the window.
    pub fn centered(&self, scale: f32) -> Vec2 {
        ((self.window - CLASSIC * scale) / 2.0).floor()
    }
}
