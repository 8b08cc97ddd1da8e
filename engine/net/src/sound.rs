//! Sounds that start once, and sounds that loop for the whole level.

use glam::Vec3;

use crate::server_message::code;
use crate::wire::flag;
use crate::{Error, Reader, Writer};

/// A sound that an entity makes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Sound {
    pub entity: u16,
    /// A new sound replaces the entity's last on the same channel, except on channel 0.
    pub channel: u8,
    /// Its place in the level's list of sounds.
    pub sound: u16,
    /// 255 is full volume.
    pub volume: u8,
    /// From 0 (heard everywhere) to 4; sent in 64ths.
    pub attenuation: f32,
    pub origin: Vec3,
}

/// A sound that loops in one place.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct StaticSound {
    pub origin: Vec3,
    pub sound: u16,
    /// 255 is full volume.
    pub volume: u8,
    /// As in [`Sound`].
    pub attenuation: f32,
}

const VOLUME: u32 = 1;
const ATTENUATION: u32 = 2;
const WIDE_ENTITY: u32 = 8;
const WIDE_SOUND: u32 = 16;

impl Writer<'_> {
    pub(crate) fn sound(&mut self, sound: &Sound) -> &mut Self {
        let (wide_entity, wide_sound) = (sound.entity >= 8192 || sound.channel >= 8, sound.sound > 255);
        if (wide_entity || wide_sound) && !self.protocol.is_extended() {
            return self;
        }
        let volume = (sound.volume != 255).then_some(sound.volume);
        let attenuation = (sound.attenuation != 1.0).then_some((sound.attenuation * 64.0) as u8);
        let bits = flag(volume.is_some(), VOLUME)
            | flag(attenuation.is_some(), ATTENUATION)
            | flag(wide_entity, WIDE_ENTITY)
            | flag(wide_sound, WIDE_SOUND);
        self.u8(code::SOUND).u8(bits as u8).optional(volume).optional(attenuation);
        if wide_entity {
            self.u16(sound.entity).u8(sound.channel);
        } else {
            self.entity_channel(sound.entity, sound.channel);
        }
        self.index(sound.sound, wide_sound).point(sound.origin)
    }

    pub(crate) fn entity_channel(&mut self, entity: u16, channel: u8) -> &mut Self {
        self.u16(entity << 3 | u16::from(channel & 7))
    }

    pub(crate) fn static_sound(&mut self, sound: &StaticSound) -> &mut Self {
        let wide = sound.sound > 255;
        if wide && !self.protocol.is_extended() {
            return self;
        }
        self.u8(if wide { code::WIDE_STATIC_SOUND } else { code::STATIC_SOUND });
        self.point(sound.origin)
            .index(sound.sound, wide)
            .u8(sound.volume)
            .u8((sound.attenuation * 64.0) as u8)
    }

    pub(crate) fn local_sound(&mut self, sound: u16) -> &mut Self {
        let wide = sound > 255;
        if wide && !self.protocol.is_extended() {
            return self;
        }
        self.u8(code::LOCAL_SOUND).u8(flag(wide, WIDE_SOUND) as u8).index(sound, wide)
    }
}

impl Reader<'_> {
    pub(crate) fn sound(&mut self) -> Result<Sound, Error> {
        let bits = u32::from(self.u8()?);
        let volume = self.flagged(bits, VOLUME, Self::u8)?.unwrap_or(255);
        let attenuation = self.flagged(bits, ATTENUATION, Self::attenuation)?.unwrap_or(1.0);
        let (entity, channel) =
            if bits & WIDE_ENTITY != 0 { (self.u16()?, self.u8()?) } else { self.entity_channel()? };
        let sound = self.index(bits & WIDE_SOUND != 0)?;
        Ok(Sound { entity, channel, sound, volume, attenuation, origin: self.point()? })
    }

    pub(crate) fn entity_channel(&mut self) -> Result<(u16, u8), Error> {
        self.u16().map(|both| (both >> 3, (both & 7) as u8))
    }

    pub(crate) fn static_sound(&mut self, wide: bool) -> Result<StaticSound, Error> {
        Ok(StaticSound {
            origin: self.point()?,
            sound: self.index(wide)?,
            volume: self.u8()?,
            attenuation: self.attenuation()?,
        })
    }

    pub(crate) fn local_sound(&mut self) -> Result<u16, Error> {
        let bits = u32::from(self.u8()?);
        self.index(bits & WIDE_SOUND != 0)
    }

    fn attenuation(&mut self) -> Result<f32, Error> {
        self.u8().map(|steps| f32::from(steps) / 64.0)
    }
}
