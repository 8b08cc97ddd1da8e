//! How an option is shown and changed.

use temblor_canvas::Color;
use temblor_console::{Source, Variables};
use temblor_scene::look::{PARTS, R_PRESET};

use super::picker::{Offer, picker};
use crate::Host;
use crate::art::glyph;
use crate::menu::sheet::MARGIN;
use crate::menu::{Reply, around};
use crate::pen::{LETTER, Pen, area};
use crate::scale;

/// The letters between a slider's ends.
const TRACK: i32 = 10;
/// How far its knob can move.
const TRAVEL: f32 = ((TRACK - 1) * LETTER) as f32;
/// The value of a part that follows `r_preset`.
const AUTO: (&str, &str) = ("auto", "Auto");

/// A variable's values, each with its word.
pub type Words = &'static [(&'static str, &'static str)];

#[derive(Clone)]
pub enum Control {
    /// Names the rows below it.
    Heading,
    /// Enter does something.
    Action(fn(&mut Host<'_>) -> Reply),
    Choice(&'static str, Words),
    /// A part of the look, which can also follow the preset.
    Part(&'static str, Words),
    /// A choice whose values and words are found when the page opens, and which then becomes [`Control::Among`].
    Listed(fn(&Host<'_>) -> Vec<(String, String)>, &'static str),
    Among(&'static str, Vec<(String, String)>),
    /// Chosen on a page of its own, as each change is a stir. What is shown is the word of the offer in force.
    Picked {
        variable: &'static str,
        shown: fn(&Host<'_>) -> String,
        offers: fn(&Host<'_>) -> Vec<Offer>,
    },
    /// On while a variable is negative.
    Sign(&'static str),
    Slider {
        variable: &'static str,
        left: f32,
        right: f32,
        notches: u16,
    },
    /// Typed text of at most this length.
    Text(&'static str, usize),
}

impl Control {
    pub fn variable(&self) -> Option<&'static str> {
        match *self {
            Self::Heading | Self::Action(_) => None,
            Self::Choice(variable, _)
            | Self::Part(variable, _)
            | Self::Listed(_, variable)
            | Self::Among(variable, _)
            | Self::Picked { variable, .. }
            | Self::Sign(variable)
            | Self::Slider { variable, .. }
            | Self::Text(variable, _) => Some(variable),
        }
    }

    fn number(&self, variables: &Variables) -> f32 {
        self.variable().and_then(|variable| variables.find_number(variable)).unwrap_or_default()
    }

    fn text<'a>(&self, variables: &'a Variables) -> &'a [u8] {
        self.variable().and_then(|variable| variables.find_text(variable)).unwrap_or_default()
    }

    /// The values and words of a choice.
    pub fn words(&self) -> Vec<(&str, &str)> {
        match self {
            Self::Choice(_, words) => words.to_vec(),
            Self::Part(_, words) => [&[AUTO], *words].concat(),
            Self::Among(_, words) => words.iter().map(|(value, word)| (&**value, &**word)).collect(),
            _ => Vec::new(),
        }
    }

    /// Where a slider's knob is, from 0 to 1.
    fn fraction(&self, variables: &Variables) -> f32 {
        let Self::Slider { left, right, .. } = self else { return 0.0 };
        ((self.number(variables) - left) / (right - left)).clamp(0.0, 1.0)
    }

    /// Which of its values a choice has, unless the console gave it another.
    fn chosen(&self, variables: &Variables) -> Option<usize> {
        if self.variable().is_some_and(|name| scale::is_automatic(name, variables)) {
            return Some(0);
        }
        self.words().iter().position(|(value, _)| match value.parse::<f32>() {
            Ok(value) => value == self.number(variables),
            Err(_) => self.text(variables).eq_ignore_ascii_case(value.as_bytes()),
        })
    }

    /// The words for its value.
    fn shown(&self, host: &Host<'_>) -> Vec<u8> {
        let variables = &host.console.variables;
        match (self, self.chosen(variables)) {
            (Self::Heading | Self::Action(_), _) => Vec::new(),
            (Self::Picked { shown, .. }, _) => shown(host).into(),
            (Self::Sign(_), _) => if self.number(variables) < 0.0 { "On" } else { "Off" }.into(),
            (Self::Part(variable, words), Some(0)) => {
                let part = PARTS.iter().find(|part| part.variable.name == *variable);
                let value = part.map(|part| part.value(variables));
                let word = words.iter().find(|(own, _)| own.parse().ok() == value);
                format!("{} ({})", AUTO.1, word.map_or("On", |(_, word)| word)).into()
            }
            (_, Some(index)) => self.words()[index].1.into(),
            (_, None) => self.text(variables).into(),
        }
    }

    /// Draws it from `x` on. A choice that `is_chosen` has arrows to click.
    pub fn draw(&self, pen: &mut Pen<'_>, x: i32, y: i32, is_chosen: bool, host: &Host<'_>) {
        let (variables, end) = (&host.console.variables, pen.width - MARGIN - LETTER);
        if let Self::Slider { .. } = self {
            let [left, middle, right] = glyph::SLIDER;
            pen.glyphs(x - 4, y, [left].into_iter().chain([middle; TRACK as usize]).chain([right]));
            pen.glyphs(x + 4 + (self.fraction(variables) * TRAVEL).round() as i32, y, [glyph::SLIDER_KNOB]);
            let figure_x = x + (TRACK + 2) * LETTER;
            return pen.text(
                figure_x,
                y,
                pen.fitted(self.number(variables).to_string(), end + LETTER - figure_x),
            );
        }
        pen.text(x, y, pen.fitted(self.shown(host), end - x));
        if is_chosen && !self.words().is_empty() {
            for step in 0..4 {
                let (top, height) = (y + step, 7 - 2 * step);
                pen.fill(area(x - 6 - step, top, 1, height), Color::WHITE.faded(0.7));
                pen.fill(area(end + 3 + step, top, 1, height), Color::WHITE.faded(0.7));
            }
        }
    }

    /// Turns the option one way or the other.
    pub fn step(&self, steps: i32, variables: &mut Variables) -> Reply {
        let (Some(variable), words) = (self.variable(), self.words()) else { return Reply::Nothing };
        match *self {
            Self::Sign(_) => variables.set_number(variable, -self.number(variables), Source::Player),
            Self::Slider { notches, .. } => {
                return self
                    .slide_to(self.fraction(variables) + steps as f32 / f32::from(notches), variables);
            }
            _ if words.is_empty() => return Reply::Nothing,
            _ => {
                let next = self.chosen(variables).map_or(0, |index| around(index, steps, words.len()));
                // Games differ in their presets, so a return to this one's is no choice for the others.
                let is_games_own = variable == R_PRESET.name
                    && variables.reset(variable, Source::Player)
                    && self.chosen(variables) == Some(next);
                is_games_own || variables.set(variable, words[next].0, Source::Player)
            }
        };
        Reply::Changed
    }

    /// What Enter does to the option called `label`.
    pub fn enter(&self, label: &'static str, host: &mut Host<'_>) -> Reply {
        let offers = match self {
            Self::Action(action) => return action(host),
            Self::Picked { offers, .. } => offers(host),
            Self::Among(variable, words) if words.len() > 8 => {
                words.iter().map(|(value, word)| Offer::new(word, variable, value)).collect()
            }
            _ => return self.step(1, &mut host.console.variables),
        };
        if offers.is_empty() { Reply::Nothing } else { Reply::Open(picker(label, offers, &self.shown(host))) }
    }

    /// Whether a slider is at `x` from the start of the values.
    pub fn grips(&self, x: f32) -> bool {
        matches!(self, Self::Slider { .. }) && (-4..(TRACK + 2) * LETTER - 4).contains(&(x as i32))
    }

    /// Puts a slider's knob at that `x`.
    pub fn drag_to(&self, x: f32, variables: &mut Variables) -> Reply {
        self.slide_to((x - LETTER as f32) / TRAVEL, variables)
    }

    fn slide_to(&self, fraction: f32, variables: &mut Variables) -> Reply {
        let Self::Slider { variable, left, right, notches } = *self else { return Reply::Nothing };
        let notch = (fraction.clamp(0.0, 1.0) * f32::from(notches)).round();
        // Thousandths keep 0.70000005 out of the player's config.
        let value = ((left + (right - left) * notch / f32::from(notches)) * 1000.0).round() / 1000.0;
        if value == self.number(variables) || value.is_nan() {
            return Reply::Nothing;
        }
        variables.set_number(variable, value, Source::Player);
        Reply::Changed
    }
}
