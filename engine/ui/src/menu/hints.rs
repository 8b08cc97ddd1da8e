//! The row along a sheet's foot that says what the keys do. Each hint is also a button for the mouse.

use temblor_canvas::{Color, Rect, Vec2};
use temblor_console::Key;

use super::sheet::{HINTS, MARGIN};
use crate::pen::{LETTER, Pen, area, width_of};

/// A key, and a word for what it does.
pub type Hint = (Key, &'static str);

const GAP: i32 = 10;

fn name_of(key: Key, on_pad: bool) -> &'static str {
    match (key, on_pad) {
        (Key::ENTER, false) => "Enter",
        (Key::ENTER, true) => "A",
        (Key::ESCAPE, false) => "Esc",
        (Key::ESCAPE, true) => "B",
        (Key::DEL, false) => "Del",
        (Key::DEL, true) => "X",
        _ => "Y",
    }
}

/// Each hint with its place, on a sheet that is `height` tall.
fn placed(hints: &[Hint], on_pad: bool, height: i32) -> impl Iterator<Item = (Hint, Rect)> {
    hints.iter().scan(MARGIN, move |x, &(key, word)| {
        let width = width_of(name_of(key, on_pad)) + LETTER / 2 + width_of(word);
        let left = std::mem::replace(x, *x + width + GAP);
        Some(((key, word), area(left - 2, height - HINTS, width + 4, HINTS - 2)))
    })
}

/// The key whose hint is under `point`.
pub fn key_at(hints: &[Hint], on_pad: bool, height: i32, point: Vec2) -> Option<Key> {
    placed(hints, on_pad, height).find(|(_, place)| place.contains(point)).map(|((key, _), _)| key)
}

pub fn draw(pen: &mut Pen<'_>, hints: &[Hint], on_pad: bool, pointer: Option<Vec2>) {
    for ((key, word), place) in placed(hints, on_pad, pen.height) {
        let is_pointed_at = pointer.is_some_and(|point| place.contains(point));
        pen.fill(place, Color::WHITE.faded(if is_pointed_at { 0.2 } else { 0.07 }));
        let (x, y, name) = (place.min.x as i32 + 2, place.min.y as i32 + 2, name_of(key, on_pad));
        pen.text(x, y, name);
        pen.tinted(x + pen.width_of(name) + LETTER / 2, y, word);
    }
}
