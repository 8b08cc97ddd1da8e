//! The player's own state, sent every frame: 16 to 32 flag bits, the classic fields, then their high bytes.

use glam::Vec3;

use crate::wire::{extend_flags, flag, high_byte};
use crate::{Alpha, Error, Reader, Writer};

/// What only the player's own client is told.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ClientData {
    pub view_height: i8,
    /// The pitch that suits the slope ahead.
    pub ideal_pitch: i8,
    /// Weapon recoil, sent in whole degrees.
    pub punch: Vec3,
    /// Sent in steps of 16.
    pub velocity: Vec3,
    pub items: u32,
    pub on_ground: bool,
    pub in_water: bool,
    pub weapon_frame: u16,
    pub armor: u16,
    pub weapon_model: u16,
    pub health: i16,
    pub ammo: u16,
    /// Shells, nails, rockets and cells.
    pub ammo_counts: [u16; 4],
    /// The low byte of the weapon's item bit; in the mission packs, the number of that bit.
    pub active_weapon: u8,
    pub weapon_alpha: Alpha,
}

const USUAL_VIEW_HEIGHT: i8 = 22;

impl Default for ClientData {
    fn default() -> Self {
        Self {
            view_height: USUAL_VIEW_HEIGHT,
            ideal_pitch: 0,
            punch: Vec3::ZERO,
            velocity: Vec3::ZERO,
            items: 0,
            on_ground: false,
            in_water: false,
            weapon_frame: 0,
            armor: 0,
            weapon_model: 0,
            health: 0,
            ammo: 0,
            ammo_counts: [0; 4],
            active_weapon: 0,
            weapon_alpha: Alpha::DEFAULT,
        }
    }
}

const VIEW_HEIGHT: u32 = 1;
const IDEAL_PITCH: u32 = 1 << 1;
const PUNCH_X: u32 = 1 << 2;
const VELOCITY_X: u32 = 1 << 5;
/// Items are sent whether or not this is set.
const ITEMS: u32 = 1 << 9;
const ON_GROUND: u32 = 1 << 10;
const IN_WATER: u32 = 1 << 11;
const WEAPON_FRAME: u32 = 1 << 12;
const ARMOR: u32 = 1 << 13;
const WEAPON_MODEL: u32 = 1 << 14;
const WEAPON_ALPHA: u32 = 1 << 25;

impl ClientData {
    /// The fields that may have a high byte, each with its flag, in the order of the wire.
    fn wide_fields(&mut self) -> [(u32, &mut u16); 8] {
        let [shells, nails, rockets, cells] = &mut self.ammo_counts;
        [
            (1 << 16, &mut self.weapon_model),
            (1 << 17, &mut self.armor),
            (1 << 18, &mut self.ammo),
            (1 << 19, shells),
            (1 << 20, nails),
            (1 << 21, rockets),
            (1 << 22, cells),
            (1 << 24, &mut self.weapon_frame),
        ]
    }
}

impl Writer<'_> {
    pub(crate) fn client_data(&mut self, mut data: ClientData) -> &mut Self {
        let extended = self.protocol.is_extended();
        let signed = |value: f32| Some(value as i8 as u8).filter(|&byte| byte != 0);
        let low = |value: u16| (value != 0).then_some(value as u8);
        let motion = [
            (VIEW_HEIGHT, (data.view_height != USUAL_VIEW_HEIGHT).then_some(data.view_height as u8)),
            (IDEAL_PITCH, signed(data.ideal_pitch.into())),
            (PUNCH_X, signed(data.punch.x)),
            (VELOCITY_X, signed(data.velocity.x / 16.0)),
            (PUNCH_X << 1, signed(data.punch.y)),
            (VELOCITY_X << 1, signed(data.velocity.y / 16.0)),
            (PUNCH_X << 2, signed(data.punch.z)),
            (VELOCITY_X << 2, signed(data.velocity.z / 16.0)),
        ];
        let gear = [
            (WEAPON_FRAME, low(data.weapon_frame)),
            (ARMOR, low(data.armor)),
            (WEAPON_MODEL, low(data.weapon_model)),
        ];
        let highs = data.wide_fields().map(|(bit, value)| (bit, high_byte(*value).filter(|_| extended)));
        let alpha = (extended && data.weapon_alpha != Alpha::DEFAULT).then_some(data.weapon_alpha.0);

        let mut bits = ITEMS | flag(data.on_ground, ON_GROUND) | flag(data.in_water, IN_WATER);
        for (bit, value) in motion.iter().chain(&gear).chain(&highs) {
            bits |= flag(value.is_some(), *bit);
        }
        let (bits, [third, fourth]) = extend_flags(bits | flag(alpha.is_some(), WEAPON_ALPHA));
        self.u16(bits as u16).optional(third).optional(fourth);
        self.present(&motion).i32(data.items as i32).present(&gear);
        self.i16(data.health).u8(data.ammo as u8).raw(&data.ammo_counts.map(|count| count as u8));
        self.u8(data.active_weapon).present(&highs).optional(alpha)
    }

    fn present(&mut self, fields: &[(u32, Option<u8>)]) -> &mut Self {
        fields.iter().fold(self, |writer, (_, value)| writer.optional(*value))
    }
}

impl Reader<'_> {
    pub(crate) fn client_data(&mut self) -> Result<ClientData, Error> {
        let bits = u32::from(self.u16()?);
        let bits = self.extend_flags(bits)?;
        let mut data = ClientData {
            view_height: self.flagged(bits, VIEW_HEIGHT, Self::i8)?.unwrap_or(USUAL_VIEW_HEIGHT),
            ideal_pitch: self.flagged(bits, IDEAL_PITCH, Self::i8)?.unwrap_or(0),
            on_ground: bits & ON_GROUND != 0,
            in_water: bits & IN_WATER != 0,
            ..ClientData::default()
        };
        for i in 0..3 {
            data.punch[i] = self.flagged(bits, PUNCH_X << i, Self::i8)?.map_or(0.0, f32::from);
            data.velocity[i] = self.flagged(bits, VELOCITY_X << i, Self::i8)?.map_or(0.0, f32::from) * 16.0;
        }
        data.items = self.i32()? as u32;
        data.weapon_frame = self.flagged(bits, WEAPON_FRAME, Self::u8)?.map_or(0, u16::from);
        data.armor = self.flagged(bits, ARMOR, Self::u8)?.map_or(0, u16::from);
        data.weapon_model = self.flagged(bits, WEAPON_MODEL, Self::u8)?.map_or(0, u16::from);
        data.health = self.i16()?;
        data.ammo = self.u8()?.into();
        for count in &mut data.ammo_counts {
            *count = self.u8()?.into();
        }
        data.active_weapon = self.u8()?;
        for (bit, field) in data.wide_fields() {
            *field |= self.flagged(bits, bit, Self::u8)?.map_or(0, u16::from) << 8;
        }
        data.weapon_alpha = self.flagged(bits, WEAPON_ALPHA, Self::u8)?.map_or(Alpha::DEFAULT, Alpha);
        Ok(data)
    }
}
