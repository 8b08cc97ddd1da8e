//! The `^` codes that colour text, as DarkPlaces and FTE began them.

use glam::{Vec3, Vec4, vec4};

/// What `^0` to `^9` multiply the text's colour by.
const NUMBERED: [Vec4; 10] = [
    vec4(0.0, 0.0, 0.0, 1.0),
    vec4(1.0, 0.33, 0.33, 1.0),
    vec4(0.0, 1.0, 0.33, 1.0),
    vec4(1.0, 1.0, 0.33, 1.0),
    vec4(0.33, 0.33, 1.0, 1.0),
    vec4(0.33, 1.0, 1.0, 1.0),
    vec4(1.0, 0.33, 1.0, 1.0),
    Vec4::ONE,
    vec4(1.0, 1.0, 1.0, 0.5),
    vec4(0.5, 0.5, 0.5, 1.0),
];
/// The bit that picks the font's other colour.
const TINT: u8 = 128;

/// The glyphs of marked-up text, each with the red, green, blue and opacity to multiply it by.
pub struct Glyphs<'a> {
    rest: &'a [u8],
    shade: Vec4,
    tint: u8,
}

impl<'a> Glyphs<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        match text {
            // As in the console, these tint the whole line.
            [1 | 2, rest @ ..] => Self { rest, shade: Vec4::ONE, tint: TINT },
            rest => Self { rest, shade: Vec4::ONE, tint: 0 },
        }
    }

    /// Obeys the code after a `^`. Gives its length and the glyph that it stands for, or `None` if it is no code.
    fn obey(&mut self, code: &[u8]) -> Option<(usize, Option<u8>)> {
        match *code {
            [b'^', ..] => return Some((1, Some(b'^' | self.tint))),
            [b'U', ..] => return Some((5, Some(glyph_for(hexadecimal(code.get(1..5)?)?)))),
            [b'{', ..] => {
                let end = code.iter().take(8).position(|&byte| byte == b'}')?;
                return Some((end + 1, Some(glyph_for(hexadecimal(&code[1..end])?))));
            }
            [b'x', ..] => {
                let digits = hexadecimal(code.get(1..4)?)?;
                let color = Vec3::from([8, 4, 0].map(|shift| (digits >> shift & 15) as f32)) / 15.0;
                self.shade = color.extend(self.shade.w);
                return Some((4, None));
            }
            // Colours of a terminal, which no engine of Quake's line shows.
            [b'&', front, back, ..] if [front, back].iter().all(|&c| c == b'-' || c.is_ascii_hexdigit()) => {
                return Some((3, None));
            }
            [digit @ b'0'..=b'9', ..] => self.shade = NUMBERED[usize::from(digit - b'0')],
            [b'h', ..] => self.shade.w = if self.shade.w == 1.0 { 0.5 } else { 1.0 },
            [b'a' | b'm', ..] => self.tint ^= TINT,
            [b'd', ..] => (self.shade, self.tint) = (Vec4::ONE, 0),
            // Blinking, and a stack of styles, likewise.
            [b'b' | b's' | b'r', ..] => {}
            _ => return None,
        }
        Some((1, None))
    }
}

impl Iterator for Glyphs<'_> {
    type Item = (u8, Vec4);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let (&byte, rest) = self.rest.split_first()?;
            let code = if byte == b'^' { self.obey(rest) } else { None };
            let (length, glyph) = code.unwrap_or((0, Some(byte | self.tint)));
            self.rest = &rest[length..];
            if let Some(glyph) = glyph {
                return Some((glyph, self.shade));
            }
        }
    }
}

fn hexadecimal(digits: &[u8]) -> Option<u32> {
    digits.iter().try_fold(0, |number, &digit| Some(number << 4 | char::from(digit).to_digit(16)?))
}

/// Quake's own characters lie in Unicode's private area.
fn glyph_for(code_point: u32) -> u8 {
    if matches!(code_point, 0x20..=0x7f | 0xe000..=0xe0ff) { code_point as u8 } else { b'?' }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(marked: &str) -> Vec<u8> {
        Glyphs::new(marked.as_bytes()).map(|(glyph, _)| glyph).collect()
    }

    #[test]
    fn codes_take_no_room_and_broken_ones_show_as_they_are() {
        assert_eq!(text("^1a^xf80b^&F-c^b^^^Ue001^{41}^U0416"), b"abc^\x01A?");
        assert_eq!(text("^z^xf8^{41^U00^"), b"^z^xf8^{41^U00^");
        assert_eq!(text("a^ma^da"), b"a\xe1a");
        assert_eq!(text("\x01a^aa"), b"\xe1a");
    }

    #[test]
    fn a_colour_lasts_until_the_next() {
        let shades: Vec<_> = Glyphs::new(b"a^4bc^h^x0f0d^de").map(|(_, shade)| shade).collect();
        assert_eq!(shades, [Vec4::ONE, NUMBERED[4], NUMBERED[4], vec4(0.0, 1.0, 0.0, 0.5), Vec4::ONE]);
    }
}
