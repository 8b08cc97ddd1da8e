//! DarkPlaces' `.rtlights`: a lamp on each line, which starts with `!` if it casts no shadows.
//!
//! ```text
//! x y z  radius  r g b  style  "cubemap"  corona  pitch yaw roll  corona_size  ambient diffuse specular  flags
//! ```
//!
//! A line may end anywhere after the style. FTE's `#` lines and `name=value` words are passed over.

use bstr::ByteSlice;
use glam::Vec3;

use super::{Corona, Falloff, Lamp, MAX_LAMPS};
use crate::bsp::LIGHT_STYLES;
use crate::error::{FormatError, Result};
use crate::text::{Token, Tokens, checked, lines};

const LEAST_WORDS: usize = 8;
const CUBEMAP: usize = 8;
/// The flag of lamps that shine when the world is lit in real time.
const REALTIME: u32 = 2;
const DEFAULTS: [f32; 18] =
    [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.25, 0.0, 1.0, 1.0, REALTIME as f32];

/// The lamps of a `.rtlights` file.
pub fn parse_rtlights(text: &[u8]) -> Result<Vec<Lamp>> {
    let mut lamps = Vec::new();
    for (number, line) in (1_usize..).zip(lines(checked(text)?)) {
        let fault = |fault: String| FormatError::Malformed(format!("line {number}: {fault}"));
        lamps.extend(read_line(line.trim_ascii()).map_err(fault)?);
        if lamps.len() > MAX_LAMPS {
            return Err(fault(format!("there are more than {MAX_LAMPS} lights")));
        }
    }
    Ok(lamps)
}

fn read_line(line: &[u8]) -> std::result::Result<Option<Lamp>, String> {
    if line.starts_with(b"#") {
        return Ok(None);
    }
    let (mut values, mut count) = (DEFAULTS, 0);
    for (value, token) in values.iter_mut().zip(Tokens::new(line.strip_prefix(b"!").unwrap_or(line))) {
        let Token::Word(word) = token else { return Err("expected a number, found a brace".into()) };
        if count != CUBEMAP {
            let number = word.to_str_lossy().parse().ok().filter(|number: &f32| number.is_finite());
            match number {
                Some(number) => *value = number,
                None if word.contains(&b'=') => break,
                None => return Err(format!("expected a number, found {:?}", &word[..word.len().min(40)])),
            }
        }
        count += 1;
    }
    if (1..LEAST_WORDS).contains(&count) {
        return Err(format!("expected a place, a radius, a colour and a style, found only {count} numbers"));
    }
    let [x, y, z, reach, red, green, blue, style, _, corona, .., size, ambient, diffuse, gloss, flags] =
        values;
    let (color, strength) =
        (Vec3::new(red, green, blue).max(Vec3::ZERO), ambient.max(0.0) + diffuse.max(0.0));
    let lamp = Lamp {
        origin: Vec3::new(x, y, z),
        color: color * strength * 128.0,
        falloff: falloff(reach),
        cone: None,
        angle_scale: diffuse.max(0.0) / strength.max(1e-3),
        style: (style as u16).min(LIGHT_STYLES as u16 - 1),
        casts_shadows: !line.starts_with(b"!"),
        gloss: gloss.max(0.0) / strength.max(1e-3),
        corona: (corona > 0.0 && size > 0.0)
            .then(|| Corona { color: (color * corona).min(Vec3::ONE), radius: reach * size }),
    };
    Ok((flags as u32 & REALTIME != 0 && lamp.is_usable()).then_some(lamp))
}

/// Within 3% of DarkPlaces' `min(1, 2 (1 - x) / (1 + x²))`, where `x` is the share of the reach.
fn falloff(reach: f32) -> Falloff {
    Falloff { reach, ramp: 1.707, divisor: Vec3::new(1.03, -0.5 / reach, 1.2 / (reach * reach)) }
}
