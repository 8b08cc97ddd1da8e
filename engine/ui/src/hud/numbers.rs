//! Numbers in the large and small digits.

use crate::pen::Pen;

const DIGIT_WIDTH: i32 = 24;
const MARK_WIDTH: i32 = 16;

/// `number` in three places, held to what fits there and padded on the left with spaces.
pub fn three_places(number: i32) -> [u8; 3] {
    let size = number.clamp(-99, 999).abs();
    let mut places = [100, 10, 1]
        .map(|unit| if size >= unit || unit == 1 { b'0' + (size / unit % 10) as u8 } else { b' ' });
    if number < 0 {
        places[usize::from(size < 10)] = b'-';
    }
    places
}

fn advance(character: u8) -> i32 {
    if matches!(character, b':' | b'/') { MARK_WIDTH } else { DIGIT_WIDTH }
}

pub fn large_width(text: &[u8]) -> i32 {
    text.iter().copied().map(advance).sum()
}

/// Draws digits, spaces and `-:/` in the large pictures: the red ones for an `alarm`.
pub fn draw_large(pen: &mut Pen<'_>, mut x: i32, y: i32, text: &[u8], alarm: bool) {
    let set = if alarm { "anum" } else { "num" };
    for &character in text {
        let drawn = match character {
            b' ' => true,
            b'-' => pen.picture(x, y, format_args!("{set}_minus")),
            b':' => pen.picture(x, y, "num_colon"),
            b'/' => pen.picture(x, y, "num_slash"),
            digit => pen.picture(x, y, format_args!("{set}_{}", char::from(digit))),
        };
        if !drawn {
            pen.enlarged(x, y + 4, [character]);
        }
        x += advance(character);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_are_padded_signed_and_held_to_three_places() {
        let places = [0, 7, 40, 100, 12345, -5, -40, i32::MIN].map(super::three_places);
        assert_eq!(
            places,
            [b"  0", b"  7", b" 40", b"100", b"999", b" -5", b"-40", b"-99"].map(|text| *text)
        );
    }
}
