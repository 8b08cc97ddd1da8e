//! What Nehahra adds to protocol 15. Each message is read as the nearest standard one, and none is written.

use crate::{BeamKind, Error, PointEffect, Protocol, Reader, ServerMessage, TempEntity};

/// The number that its demos give for protocol 15.
const VERSION: i32 = 250;

const SHOW_PICTURE: u8 = 35;
const HIDE_PICTURE: u8 = 36;
const SKYBOX_SIZE: u8 = 50;
const FOG: u8 = 51;

const TINTED_EXPLOSION: u8 = 16;
const MODEL_BEAM: u8 = 17;
const SMOKE: u8 = 18;

pub(crate) fn standard_version(number: i32) -> i32 {
    if number == VERSION { Protocol::NetQuake.number() } else { number }
}

impl<'a> Reader<'a> {
    pub(crate) fn nehahra_message(&mut self, code: u8) -> Result<ServerMessage<'a>, Error> {
        match code {
            // A slot, a picture, and where it goes.
            SHOW_PICTURE => _ = (self.string()?, self.string()?, self.u8()?, self.u8()?),
            HIDE_PICTURE => _ = self.string()?,
            SKYBOX_SIZE => _ = self.coord()?,
            FOG if self.u8()? == 0 => return Ok(ServerMessage::Fog { density: 0, color: [0; 3], fade: 0 }),
            FOG => {
                let density = (self.finite()? * 255.0).round() as u8;
                return Ok(ServerMessage::Fog {
                    density,
                    color: [self.u8()?, self.u8()?, self.u8()?],
                    fade: 0,
                });
            }
            _ => return Err(Error::UnknownServerMessage(code)),
        }
        Ok(ServerMessage::Nop)
    }

    pub(crate) fn nehahra_temp_entity(&mut self, code: u8) -> Result<TempEntity, Error> {
        Ok(match code {
            TINTED_EXPLOSION => {
                let (origin, _color) = (self.point()?, self.point()?);
                TempEntity::Point { effect: PointEffect::Explosion, origin }
            }
            MODEL_BEAM => {
                let (_model, entity) = (self.string()?, self.u16()?);
                TempEntity::Beam {
                    kind: BeamKind::Lightning1,
                    entity,
                    start: self.point()?,
                    end: self.point()?,
                }
            }
            SMOKE => {
                let (origin, _color) = (self.point()?, self.u8()?);
                TempEntity::Point { effect: PointEffect::Gunshot, origin }
            }
            _ => return Err(Error::UnknownTempEntity(code)),
        })
    }
}
