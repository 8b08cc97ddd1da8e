//! Effects that game code calls up by name.
//!
//! They travel as lines of stuffed text that other engines take for comments, so those still play the game or its
//! demo. DarkPlaces' own messages are read too, as game code may write them byte by byte.
//!
//! | Line | Is |
//! |---|---|
//! | `//fx name N "NAME"` | [`EffectMessage::Name`] |
//! | `//fx at N X Y Z`, and perhaps `VX VY VZ COUNT` | [`EffectMessage::Point`] |
//! | `//fx line N X Y Z X Y Z` | [`EffectMessage::Trail`] |
//! | `//fx on N ENTITY` | [`EffectMessage::Follow`] |

use bstr::{BStr, ByteSlice};
use glam::Vec3;

use crate::server_message::code::{POINT_EFFECT, STUFF_TEXT, TRAIL_EFFECT};
use crate::{Error, Reader, Writer};

const FARTHEST: f32 = 1e7;

/// `effect` is a number that a [`EffectMessage::Name`] has given a meaning.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum EffectMessage<'a> {
    Name {
        effect: u16,
        name: &'a BStr,
    },
    /// Places and velocities are sent in hundredths.
    Point {
        effect: u16,
        origin: Vec3,
        velocity: Vec3,
        count: u16,
    },
    Trail {
        effect: u16,
        start: Vec3,
        end: Vec3,
    },
    /// The entity's trail in this frame.
    Follow {
        effect: u16,
        entity: u16,
    },
}

fn words(vector: Vec3) -> String {
    let plain = |axis: f32| if axis.abs() < FARTHEST { (axis * 100.0).round() / 100.0 } else { 0.0 };
    let [x, y, z] = vector.to_array().map(plain);
    format!("{x} {y} {z}")
}

impl Writer<'_> {
    pub(crate) fn effect(&mut self, message: &EffectMessage) -> &mut Self {
        let line = match *message {
            EffectMessage::Name { effect, name } => {
                // These would end the comment for other engines.
                let name: Vec<u8> = name.bytes().filter(|&byte| byte >= b' ' && byte != b'"').collect();
                [format!("name {effect} \"").as_bytes(), &name, b"\""].concat()
            }
            EffectMessage::Point { effect, origin, velocity: Vec3::ZERO, count: 1 } => {
                format!("at {effect} {}", words(origin)).into()
            }
            EffectMessage::Point { effect, origin, velocity, count } => {
                format!("at {effect} {} {} {count}", words(origin), words(velocity)).into()
            }
            EffectMessage::Trail { effect, start, end } => {
                format!("line {effect} {} {}", words(start), words(end)).into()
            }
            EffectMessage::Follow { effect, entity } => format!("on {effect} {entity}").into(),
        };
        self.u8(STUFF_TEXT).raw(b"//fx ").raw(&line).string(b"\n")
    }
}

/// The message that stuffed text stands for, if it is one of these.
pub(crate) fn from_text(text: &BStr) -> Option<EffectMessage<'_>> {
    let (kind, rest) = text.strip_prefix(b"//fx ")?.strip_suffix(b"\n")?.split_once_str(" ")?;
    let (effect, rest) = rest.split_once_str(" ")?;
    let effect = effect.to_str().ok()?.parse().ok()?;
    if kind == b"name" {
        let name = rest.strip_prefix(b"\"")?.strip_suffix(b"\"")?.as_bstr();
        return Some(EffectMessage::Name { effect, name });
    }
    let number = |word: &str| word.parse().ok().filter(|number: &f32| number.abs() <= FARTHEST);
    let numbers: Vec<f32> = rest.to_str().ok()?.split(' ').map(number).collect::<Option<_>>()?;
    let vector = |first: usize| Vec3::from_slice(&numbers[first..]);
    Some(match (kind, numbers.len()) {
        (b"at", 3) => EffectMessage::Point { effect, origin: vector(0), velocity: Vec3::ZERO, count: 1 },
        (b"at", 7) => {
            EffectMessage::Point { effect, origin: vector(0), velocity: vector(3), count: numbers[6] as u16 }
        }
        (b"line", 6) => EffectMessage::Trail { effect, start: vector(0), end: vector(3) },
        (b"on", 1) => EffectMessage::Follow { effect, entity: numbers[0] as u16 },
        _ => return None,
    })
}

impl<'a> Reader<'a> {
    pub(crate) fn darkplaces_effect(&mut self, code: u8) -> Result<EffectMessage<'a>, Error> {
        if code == TRAIL_EFFECT {
            let (_entity, effect) = (self.u16()?, self.u16()?);
            return Ok(EffectMessage::Trail { effect, start: self.point()?, end: self.point()? });
        }
        let (effect, origin) = (self.u16()?, self.point()?);
        let (velocity, count) =
            if code == POINT_EFFECT { (self.point()?, self.u16()?) } else { (Vec3::ZERO, 1) };
        Ok(EffectMessage::Point { effect, origin, velocity, count })
    }
}
