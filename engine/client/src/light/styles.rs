//! Patterns of letters, ten a second, that make lights flicker: `a` is dark, `m` normal and `z` about double.

use bstr::{BStr, BString};
use temblor_scene::LIGHT_STYLES;

const LETTERS_PER_SECOND: f64 = 10.0;
const LETTER_VALUE: f32 = 22.0 / 256.0;
/// A change of this many letters is meant as a blink, and is not smoothed.
const BLINK: f32 = 6.0;

#[derive(Debug, Default)]
pub struct LightStyles {
    patterns: Vec<BString>,
}

impl LightStyles {
    /// The styles that game code usually sets, for a map that is shown without any.
    pub fn standard() -> Self {
        const NUMBERED: [&str; 12] = [
            "m",
            "mmnmmommommnonmmonqnmmo",
            "abcdefghijklmnopqrstuvwxyzyxwvutsrqponmlkjihgfedcba",
            "mmmmmaaaaammmmmaaaaaabcdefgabcdefg",
            "mamamamamama",
            "jklmnopqrstuvwxyzyxwvutsrqponmlkj",
            "nmonqnmomnmomomno",
            "mmmaaaabcdefgmmmmaaaammmaamm",
            "mmmaaammmaaammmabcdefaaaammmmabcdefmmmaaaa",
            "aaaaaaaazzzzzzzz",
            "mmamammmmammamamaaamammma",
            "abcdefghijklmnopqrrqponmlkjihgfedcba",
        ];
        Self { patterns: NUMBERED.map(BString::from).into() }
    }

    pub fn set(&mut self, style: u16, pattern: &BStr) {
        let style = usize::from(style);
        if style >= LIGHT_STYLES {
            return;
        }
        self.patterns.resize(self.patterns.len().max(style + 1), BString::default());
        self.patterns[style] = pattern.into();
    }

    pub fn patterns(&self) -> impl Iterator<Item = (u16, &BStr)> {
        (0..).zip(self.patterns.iter().map(AsRef::as_ref))
    }

    /// Every style's value at `time`.
    pub fn values(&self, time: f64, smooth: bool) -> [f32; LIGHT_STYLES] {
        let letters = time.max(0.0) * LETTERS_PER_SECOND;
        let mut values = [1.0; LIGHT_STYLES];
        for (value, pattern) in
            values.iter_mut().zip(&self.patterns).filter(|(_, pattern)| !pattern.is_empty())
        {
            let first = letters as usize % pattern.len();
            let [now, next] =
                [first, (first + 1) % pattern.len()].map(|at| f32::from(pattern[at].saturating_sub(b'a')));
            let blend = if smooth && (next - now).abs() < BLINK { letters.fract() as f32 } else { 0.0 };
            *value = (now + (next - now) * blend) * LETTER_VALUE;
        }
        values
    }
}
