//! Effects that the client plays out by itself: a kind byte, then fields that depend on it.

use glam::Vec3;

use crate::{Error, Reader, Writer};

/// An effect at one point. The numbers are those that game code writes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PointEffect {
    Spike = 0,
    SuperSpike = 1,
    Gunshot = 2,
    Explosion = 3,
    TarExplosion = 4,
    WizardSpike = 7,
    KnightSpike = 8,
    LavaSplash = 10,
    Teleport = 11,
}

impl PointEffect {
    /// Every one, in the order of their numbers.
    pub const ALL: [Self; 9] = [
        Self::Spike,
        Self::SuperSpike,
        Self::Gunshot,
        Self::Explosion,
        Self::TarExplosion,
        Self::WizardSpike,
        Self::KnightSpike,
        Self::LavaSplash,
        Self::Teleport,
    ];
}

/// Which model a beam is made of. The numbers are those that game code writes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BeamKind {
    Lightning1 = 5,
    Lightning2 = 6,
    Lightning3 = 9,
    Grapple = 13,
}

impl BeamKind {
    /// Every one, in the order of their numbers.
    pub const ALL: [Self; 4] = [Self::Lightning1, Self::Lightning2, Self::Lightning3, Self::Grapple];
}

/// A short-lived effect.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum TempEntity {
    Point {
        effect: PointEffect,
        origin: Vec3,
    },
    /// Replaces the last beam of the same entity.
    Beam {
        kind: BeamKind,
        entity: u16,
        start: Vec3,
        end: Vec3,
    },
    /// An explosion in a run of palette colours.
    ColoredExplosion {
        origin: Vec3,
        first_color: u8,
        colors: u8,
    },
}

const COLORED_EXPLOSION: u8 = 12;

impl Writer<'_> {
    pub(crate) fn temp_entity(&mut self, temp: &TempEntity) -> &mut Self {
        match *temp {
            TempEntity::Point { effect, origin } => self.u8(effect as u8).point(origin),
            TempEntity::Beam { kind, entity, start, end } => {
                self.u8(kind as u8).u16(entity).point(start).point(end)
            }
            TempEntity::ColoredExplosion { origin, first_color, colors } => {
                self.u8(COLORED_EXPLOSION).point(origin).u8(first_color).u8(colors)
            }
        }
    }
}

impl Reader<'_> {
    pub(crate) fn temp_entity(&mut self) -> Result<TempEntity, Error> {
        let code = self.u8()?;
        if let Some(effect) = PointEffect::ALL.into_iter().find(|&effect| effect as u8 == code) {
            Ok(TempEntity::Point { effect, origin: self.point()? })
        } else if let Some(kind) = BeamKind::ALL.into_iter().find(|&kind| kind as u8 == code) {
            Ok(TempEntity::Beam { kind, entity: self.u16()?, start: self.point()?, end: self.point()? })
        } else if code == COLORED_EXPLOSION {
            Ok(TempEntity::ColoredExplosion {
                origin: self.point()?,
                first_color: self.u8()?,
                colors: self.u8()?,
            })
        } else {
            self.nehahra_temp_entity(code)
        }
    }
}
