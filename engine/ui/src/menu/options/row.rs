//! One option, and short ways to write it down.

use super::control::{Control, Words};

pub const OFF_OR_ON: Words = &[("0", "Off"), ("1", "On")];

#[derive(Clone)]
pub struct Row {
    pub label: &'static str,
    pub control: Control,
    pub help: &'static str,
    /// Whether the game is shown for a moment after a change.
    pub is_visual: bool,
}

impl Row {
    pub fn is_heading(&self) -> bool {
        matches!(self.control, Control::Heading)
    }

    pub fn variable_to_reset(&self) -> Option<&'static str> {
        self.control.variable().filter(|_| !matches!(self.control, Control::Picked { .. }))
    }
}

pub fn row(label: &'static str, control: Control, help: &'static str) -> Row {
    Row { label, control, help, is_visual: false }
}

/// A row that changes the picture.
pub fn visual(label: &'static str, control: Control, help: &'static str) -> Row {
    Row { is_visual: true, ..row(label, control, help) }
}

pub fn heading(label: &'static str) -> Row {
    row(label, Control::Heading, "")
}

pub fn switch(variable: &'static str) -> Control {
    Control::Choice(variable, OFF_OR_ON)
}

pub fn slider(variable: &'static str, left: f32, right: f32, notches: u16) -> Control {
    Control::Slider { variable, left, right, notches }
}
