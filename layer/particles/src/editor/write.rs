//! Values as a person would type them.

use glam::Vec3;
use toml_edit::Value;

use crate::Curve;
use crate::effect::field::Slot;

pub fn value(slot: &Slot<'_>) -> Value {
    match slot {
        Slot::Flag(flag) => (**flag).into(),
        Slot::Text(text) => text.as_str().into(),
        Slot::Choice(choice) => choice.words()[choice.chosen()].into(),
        Slot::Number(value) => number(**value),
        Slot::Whole(value) => number(**value as f32),
        Slot::Pair(pair) => pair.iter().map(|&part| number(part as f32)).collect(),
        Slot::Span(span) => one_or_all([span.min, span.max], number),
        Slot::Vector(vector) => one_or_all(vector.to_array(), number),
        Slot::Curve(keys) => curve(keys, number),
        Slot::Gradient(keys) => curve(keys, color),
        Slot::Tint(colors) => one_or_all(**colors, color),
    }
}

/// With no digits that an `f32` does not mean.
pub fn number(value: f32) -> Value {
    value.to_string().parse().unwrap_or(0.into())
}

pub fn bytes(color: Vec3) -> [u8; 3] {
    color.to_array().map(|part| (part * 255.0).round() as u8)
}

pub fn hex(color: Vec3) -> String {
    let [r, g, b] = bytes(color);
    format!("#{r:02x}{g:02x}{b:02x}")
}

fn color(color: Vec3) -> Value {
    hex(color).into()
}

fn one_or_all<T: Copy + PartialEq, const N: usize>(parts: [T; N], part: fn(T) -> Value) -> Value {
    if parts == [parts[0]; N] { part(parts[0]) } else { parts.into_iter().map(part).collect() }
}

fn curve<T: Copy>(Curve { keys }: &Curve<T>, part: fn(T) -> Value) -> Value {
    if let [(_, only)] = keys[..] {
        return part(only);
    }
    let are_even =
        keys.iter().enumerate().all(|(index, key)| key.0 == index as f32 / (keys.len() - 1) as f32);
    let key = |&(time, value): &(f32, T)| match are_even {
        true => part(value),
        false => [number((time * 1e3).round() / 1e3), part(value)].into_iter().collect(),
    };
    keys.iter().map(key).collect()
}
