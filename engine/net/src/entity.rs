//! Entities: whole states (baselines and static entities) and updates against a baseline.
//!
//! An update starts with a byte whose top bit is set. That byte and up to three more are flags that say which
//! fields follow; a field that is left out has its baseline's value, not its last one.

use glam::Vec3;

use crate::wire::{extend_flags, flag, high_byte};
use crate::{Error, Reader, Writer};

/// Opacity in a byte: 0 is the default, then 1 (invisible) to 255 (opaque).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Alpha(pub u8);

impl Alpha {
    /// Opaque, except that liquids obey `r_wateralpha`.
    pub const DEFAULT: Self = Self(0);
    pub const INVISIBLE: Self = Self(1);

    /// From game code's `.alpha`, where 0 is the default and below 0 invisible.
    pub fn from_field(alpha: f32) -> Self {
        if alpha == 0.0 { Self::DEFAULT } else { Self(((alpha * 254.0 + 1.0).clamp(1.0, 255.0) + 0.5) as u8) }
    }

    /// From 0 to 1, or `None` for the default.
    pub fn opacity(self) -> Option<f32> {
        self.0.checked_sub(1).map(|steps| f32::from(steps) / 254.0)
    }
}

/// Size in 16ths.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Scale(pub u8);

impl Scale {
    pub const ONE: Self = Self(16);

    /// From game code's `.scale`, where 0 means 1.
    pub fn from_field(scale: f32) -> Self {
        if scale == 0.0 { Self::ONE } else { Self((scale * 16.0) as u8) }
    }

    /// The factor to draw with.
    pub fn factor(self) -> f32 {
        f32::from(self.0) / 16.0
    }
}

impl Default for Scale {
    fn default() -> Self {
        Self::ONE
    }
}

/// The bits of [`EntityState::effects`].
pub mod entity_effect {
    pub const BRIGHT_FIELD: u8 = 1;
    pub const MUZZLE_FLASH: u8 = 2;
    pub const BRIGHT_LIGHT: u8 = 4;
    pub const DIM_LIGHT: u8 = 8;
    /// These three are the rerelease's. Older mods use their bits for other things.
    pub const QUAD_LIGHT: u8 = 16;
    pub const PENTAGRAM_LIGHT: u8 = 32;
    pub const CANDLE_LIGHT: u8 = 64;
}

/// All that a client knows of an entity.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct EntityState {
    pub origin: Vec3,
    pub angles: Vec3,
    pub model: u16,
    pub frame: u16,
    /// The player, from 1, whose colours it wears; 0 for none.
    pub colormap: u8,
    pub skin: u8,
    /// Baselines and static entities do not carry effects.
    pub effects: u8,
    pub alpha: Alpha,
    pub scale: Scale,
}

/// How an entity differs from its baseline in this frame.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct EntityUpdate {
    pub entity: u16,
    pub origin: [Option<f32>; 3],
    pub angles: [Option<f32>; 3],
    pub model: Option<u16>,
    pub frame: Option<u16>,
    pub colormap: Option<u8>,
    pub skin: Option<u8>,
    pub effects: Option<u8>,
    pub alpha: Option<Alpha>,
    pub scale: Option<Scale>,
    /// It moves in steps, as monsters do, and the client is to smooth them.
    pub step: bool,
    /// Time to its next think in 255ths of a second; `None` means a tenth of a second.
    pub next_think: Option<u8>,
}

impl EntityUpdate {
    /// The most bytes that one update takes.
    pub const MAX_SIZE: usize = 40;

    /// The update that turns `baseline` into `state`. A coordinate within 0.1 of the baseline is left out.
    pub fn between(entity: u16, baseline: &EntityState, state: &EntityState) -> Self {
        fn changed<T: PartialEq>(old: T, new: T) -> Option<T> {
            (old != new).then_some(new)
        }
        let moved = |i: usize| (state.origin[i] - baseline.origin[i]).abs() >= 0.1;
        Self {
            entity,
            origin: [0, 1, 2].map(|i| moved(i).then_some(state.origin[i])),
            angles: [0, 1, 2].map(|i| changed(baseline.angles[i], state.angles[i])),
            model: changed(baseline.model, state.model),
            frame: changed(baseline.frame, state.frame),
            colormap: changed(baseline.colormap, state.colormap),
            skin: changed(baseline.skin, state.skin),
            effects: changed(baseline.effects, state.effects),
            alpha: changed(baseline.alpha, state.alpha),
            scale: changed(baseline.scale, state.scale),
            step: false,
            next_think: None,
        }
    }

    /// The state that this update describes.
    pub fn apply(&self, baseline: &EntityState) -> EntityState {
        EntityState {
            origin: Vec3::from([0, 1, 2].map(|i| self.origin[i].unwrap_or(baseline.origin[i]))),
            angles: Vec3::from([0, 1, 2].map(|i| self.angles[i].unwrap_or(baseline.angles[i]))),
            model: self.model.unwrap_or(baseline.model),
            frame: self.frame.unwrap_or(baseline.frame),
            colormap: self.colormap.unwrap_or(baseline.colormap),
            skin: self.skin.unwrap_or(baseline.skin),
            effects: self.effects.unwrap_or(baseline.effects),
            alpha: self.alpha.unwrap_or(baseline.alpha),
            scale: self.scale.unwrap_or(baseline.scale),
        }
    }
}

const SECOND_BYTE: u32 = 1;
const ORIGIN: [u32; 3] = [1 << 1, 1 << 2, 1 << 3];
const ANGLES: [u32; 3] = [1 << 8, 1 << 4, 1 << 9];
const STEP: u32 = 1 << 5;
const FRAME: u32 = 1 << 6;
pub(crate) const UPDATE: u8 = 1 << 7;
const MODEL: u32 = 1 << 10;
const COLORMAP: u32 = 1 << 11;
const SKIN: u32 = 1 << 12;
const EFFECTS: u32 = 1 << 13;
const WIDE_ENTITY: u32 = 1 << 14;
/// In protocol 15 only.
const NEHAHRA_ALPHA: u32 = 1 << 15;
const ALPHA: u32 = 1 << 16;
const FRAME_HIGH: u32 = 1 << 17;
const MODEL_HIGH: u32 = 1 << 18;
const NEXT_THINK: u32 = 1 << 19;
const SCALE: u32 = 1 << 20;

const STATE_WIDE_MODEL: u32 = 1;
const STATE_WIDE_FRAME: u32 = 2;
const STATE_ALPHA: u32 = 4;
const STATE_SCALE: u32 = 8;

impl Writer<'_> {
    /// Writes an entity update; the same as [`ServerMessage::Update`](crate::ServerMessage::Update).
    pub fn update(&mut self, update: &EntityUpdate) -> &mut Self {
        let classic = [
            (MODEL, update.model.map(|model| model as u8)),
            (FRAME, update.frame.map(|frame| frame as u8)),
            (COLORMAP, update.colormap),
            (SKIN, update.skin),
            (EFFECTS, update.effects),
        ];
        let extended = [
            (ALPHA, update.alpha.map(|alpha| alpha.0)),
            (SCALE, update.scale.map(|scale| scale.0)),
            (FRAME_HIGH, update.frame.and_then(high_byte)),
            (MODEL_HIGH, update.model.and_then(high_byte)),
            (NEXT_THINK, update.next_think),
        ];
        let extended = if self.protocol.is_extended() { &extended[..] } else { &[] };

        let mut bits = flag(update.step, STEP) | flag(update.entity > 255, WIDE_ENTITY);
        for (bit, value) in classic.iter().chain(extended) {
            bits |= flag(value.is_some(), *bit);
        }
        for i in 0..3 {
            bits |= flag(update.origin[i].is_some(), ORIGIN[i]) | flag(update.angles[i].is_some(), ANGLES[i]);
        }
        let (bits, [third, fourth]) = extend_flags(bits);
        let second = (bits > 255).then_some((bits >> 8) as u8);
        self.u8(UPDATE | (bits | flag(second.is_some(), SECOND_BYTE)) as u8);
        self.optional(second).optional(third).optional(fourth).index(update.entity, update.entity > 255);

        for (_, value) in classic {
            self.optional(value);
        }
        for (coord, angle) in update.origin.into_iter().zip(update.angles) {
            if let Some(coord) = coord {
                self.coord(coord);
            }
            if let Some(angle) = angle {
                self.angle(angle);
            }
        }
        for (_, value) in extended {
            self.optional(*value);
        }
        self
    }

    /// Writes the first of `codes` and the classic form if that holds `state`, else the second and flags.
    pub(crate) fn entity_state(
        &mut self,
        codes: [u8; 2],
        entity: Option<u16>,
        state: &EntityState,
    ) -> &mut Self {
        let needs = flag(state.model > 255, STATE_WIDE_MODEL)
            | flag(state.frame > 255, STATE_WIDE_FRAME)
            | flag(state.alpha != Alpha::DEFAULT, STATE_ALPHA)
            | flag(state.scale != Scale::ONE, STATE_SCALE);
        let bits = flag(self.protocol.is_extended(), needs);
        self.u8(codes[usize::from(bits != 0)]);
        if let Some(entity) = entity {
            self.u16(entity);
        }
        self.optional((bits != 0).then_some(bits as u8));
        self.index(state.model, bits & STATE_WIDE_MODEL != 0)
            .index(state.frame, bits & STATE_WIDE_FRAME != 0);
        self.u8(state.colormap).u8(state.skin);
        for i in 0..3 {
            self.coord(state.origin[i]).angle(state.angles[i]);
        }
        self.optional((bits & STATE_ALPHA != 0).then_some(state.alpha.0));
        self.optional((bits & STATE_SCALE != 0).then_some(state.scale.0))
    }
}

impl Reader<'_> {
    pub(crate) fn update(&mut self, first: u8) -> Result<EntityUpdate, Error> {
        let mut bits = u32::from(first);
        bits |= u32::from(self.flagged(bits, SECOND_BYTE, Self::u8)?.unwrap_or(0)) << 8;
        if self.protocol.is_extended() {
            bits = self.extend_flags(bits)?;
        }
        let mut update = EntityUpdate {
            entity: self.index(bits & WIDE_ENTITY != 0)?,
            model: self.flagged(bits, MODEL, Self::u8)?.map(u16::from),
            frame: self.flagged(bits, FRAME, Self::u8)?.map(u16::from),
            colormap: self.flagged(bits, COLORMAP, Self::u8)?,
            skin: self.flagged(bits, SKIN, Self::u8)?,
            effects: self.flagged(bits, EFFECTS, Self::u8)?,
            step: bits & STEP != 0,
            ..EntityUpdate::default()
        };
        for i in 0..3 {
            update.origin[i] = self.flagged(bits, ORIGIN[i], Self::coord)?;
            update.angles[i] = self.flagged(bits, ANGLES[i], Self::angle)?;
        }
        if !self.protocol.is_extended() {
            update.alpha = self.flagged(bits, NEHAHRA_ALPHA, Self::nehahra_alpha)?;
            return Ok(update);
        }
        update.alpha = self.flagged(bits, ALPHA, Self::u8)?.map(Alpha);
        update.scale = self.flagged(bits, SCALE, Self::u8)?.map(Scale);
        for (bit, field) in [(FRAME_HIGH, &mut update.frame), (MODEL_HIGH, &mut update.model)] {
            if let Some(high) = self.flagged(bits, bit, Self::u8)? {
                *field = Some(field.unwrap_or(0) | u16::from(high) << 8);
            }
        }
        update.next_think = self.flagged(bits, NEXT_THINK, Self::u8)?;
        Ok(update)
    }

    /// A count of floats, the alpha, and a fullbright switch that no engine obeys.
    fn nehahra_alpha(&mut self) -> Result<Alpha, Error> {
        let (count, alpha) = (self.f32()?, self.f32()?);
        if count == 2.0 {
            self.f32()?;
        }
        Ok(Alpha::from_field(alpha))
    }

    pub(crate) fn entity_state(&mut self, has_flags: bool) -> Result<EntityState, Error> {
        let bits = if has_flags { u32::from(self.u8()?) } else { 0 };
        let mut state = EntityState {
            model: self.index(bits & STATE_WIDE_MODEL != 0)?,
            frame: self.index(bits & STATE_WIDE_FRAME != 0)?,
            colormap: self.u8()?,
            skin: self.u8()?,
            ..EntityState::default()
        };
        for i in 0..3 {
            state.origin[i] = self.coord()?;
            state.angles[i] = self.angle()?;
        }
        state.alpha = self.flagged(bits, STATE_ALPHA, Self::u8)?.map_or(Alpha::DEFAULT, Alpha);
        state.scale = self.flagged(bits, STATE_SCALE, Self::u8)?.map_or(Scale::ONE, Scale);
        Ok(state)
    }
}
