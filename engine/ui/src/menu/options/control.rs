//! How an option is shown and changed.

use temblor_console::{Source, Variables};

use crate::Host;
use crate::art::glyph;
use crate::menu::{Reply, around};
use crate::pen::{LETTER, Pen};
use crate::wrap::first_columns;

/// Where values start.
const X: i32 = 168;
/// The letters between a slider's ends.
const TRACK: i32 = 10;
/// How far its knob can move.
const TRAVEL: f32 = ((TRACK - 1) * LETTER) as f32;

pub enum Control {
    /// Enter does something.
    Action(fn(&mut Host<'_>) -> Reply),
    /// A variable's values, each with its word.
    Choice(&'static str, &'static [(&'static str, &'static str)]),
    /// On while a variable is negative.
    Sign(&'static str),
    Slider {
        variable: &'static str,
        left: f32,
        right: f32,
        notches: u16,
    },
}

impl Control {
    pub fn variable(&self) -> Option<&'static str> {
        match *self {
            Self::Action(_) => None,
            Self::Choice(variable, _) | Self::Sign(variable) | Self::Slider { variable, .. } => {
                Some(variable)
            }
        }
    }

    fn number(&self, variables: &Variables) -> f32 {
        self.variable().and_then(|variable| variables.find_number(variable)).unwrap_or_default()
    }

    /// Where a slider's knob is, from 0 to 1.
    fn fraction(&self, variables: &Variables) -> f32 {
        let Self::Slider { left, right, .. } = self else { return 0.0 };
        ((self.number(variables) - left) / (right - left)).clamp(0.0, 1.0)
    }

    /// Which of its values a choice has, unless the console gave it another.
    fn chosen(&self, variables: &Variables) -> Option<usize> {
        let Self::Choice(variable, values) = self else { return None };
        let text = variables.find_text(variable)?;
        values.iter().position(|(value, _)| {
            value.parse().map_or(text.eq_ignore_ascii_case(value.as_bytes()), |value: f32| {
                value == self.number(variables)
            })
        })
    }

    pub fn draw(&self, pen: &mut Pen<'_>, y: i32, variables: &Variables) {
        let number = self.number(variables);
        match self {
            Self::Action(_) => pen.text(X, y, "..."),
            Self::Sign(_) => pen.text(X, y, if number < 0.0 { "On" } else { "Off" }),
            Self::Choice(variable, values) => match self.chosen(variables) {
                Some(index) => pen.text(X, y, values[index].1),
                None => pen.text(X, y, first_columns(variables.find_text(variable).unwrap_or_default(), 18)),
            },
            Self::Slider { .. } => {
                let [left, middle, right] = glyph::SLIDER;
                pen.glyphs(X - 4, y, [left].into_iter().chain([middle; TRACK as usize]).chain([right]));
                pen.glyphs(
                    X + 4 + (self.fraction(variables) * TRAVEL).round() as i32,
                    y,
                    [glyph::SLIDER_KNOB],
                );
                pen.text(X + (TRACK + 2) * LETTER, y, first_columns(number.to_string().as_bytes(), 5));
            }
        }
    }

    /// Turns the option one way or the other.
    pub fn step(&self, steps: i32, variables: &mut Variables) -> Reply {
        match *self {
            Self::Action(_) => return Reply::Nothing,
            Self::Sign(variable) => variables.set_number(variable, -self.number(variables), Source::Player),
            Self::Choice(variable, values) => {
                let next = self.chosen(variables).map_or(0, |index| around(index, steps, values.len()));
                variables.set(variable, values[next].0, Source::Player)
            }
            Self::Slider { notches, .. } => {
                return self
                    .slide_to(self.fraction(variables) + steps as f32 / f32::from(notches), variables);
            }
        };
        Reply::Changed
    }

    /// Whether `x` is on a slider.
    pub fn grips(&self, x: f32) -> bool {
        matches!(self, Self::Slider { .. }) && (X - 4..X - 4 + (TRACK + 2) * LETTER).contains(&(x as i32))
    }

    /// Puts a slider's knob under `x`.
    pub fn drag_to(&self, x: f32, variables: &mut Variables) -> Reply {
        self.slide_to((x - (X + LETTER) as f32) / TRAVEL, variables)
    }

    fn slide_to(&self, fraction: f32, variables: &mut Variables) -> Reply {
        let Self::Slider { variable, left, right, notches } = *self else { return Reply::Nothing };
        let notch = (fraction.clamp(0.0, 1.0) * f32::from(notches)).round();
        // Hundredths keep 0.70000005 out of the player's config.
        let value = ((left + (right - left) * notch / f32::from(notches)) * 100.0).round() / 100.0;
        if value == self.number(variables) {
            return Reply::Nothing;
        }
        variables.set_number(variable, value, Source::Player);
        Reply::Changed
    }
}
