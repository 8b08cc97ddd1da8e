//! God mode, flying, free goods and going places.

use glam::Vec3;
use temblor_console::Args;
use temblor_progs::{Edict, EdictFields};

use super::{ClientId, PlayerCommand};
use crate::codes::{flag, movetype};
use crate::game::Game;

/// For each armour, best first: more than this amount gets it, the share of damage that it takes, and its item bit.
const ARMORS: [(f32, f32, i32); 3] = [(150.0, 0.8, 1 << 15), (100.0, 0.6, 1 << 14), (f32::MIN, 0.3, 1 << 13)];
const ANY_ARMOR: i32 = 7 << 13;
/// The letters that `give` takes for ammunition, and the fields that they fill. The last three are Rogue's.
const AMMUNITION: [(u8, &[&str]); 7] = [
    (b's', &["ammo_shells", "ammo_shells1"]),
    (b'n', &["ammo_nails", "ammo_nails1"]),
    (b'r', &["ammo_rockets", "ammo_rockets1"]),
    (b'c', &["ammo_cells", "ammo_cells1"]),
    (b'l', &["ammo_lava_nails"]),
    (b'm', &["ammo_multi_rockets"]),
    (b'p', &["ammo_plasma"]),
];

impl Game<'_> {
    /// With no argument the cheat flips.
    pub(super) fn toggle_cheat(&mut self, slot: ClientId, cheat: PlayerCommand, args: &Args) {
        let player = self.edict_of(slot);
        let wanted = |now: bool| if args.count() == 0 { !now } else { args.number(1) != 0.0 };
        let set_flag = |fields: &mut EdictFields, flag| {
            let on = wanted(fields.flags.any(flag));
            fields.flags.set(flag, on);
            on
        };
        let set_movement = |fields: &mut EdictFields, kind| {
            let on = wanted(fields.movetype == kind);
            fields.movetype = if on { kind } else { movetype::WALK };
            on
        };
        let (name, on) = match cheat {
            PlayerCommand::God => ("godmode", set_flag(&mut self[player], flag::GOD)),
            PlayerCommand::Notarget => ("notarget", set_flag(&mut self[player], flag::NO_TARGET)),
            PlayerCommand::Fly => ("flymode", set_movement(&mut self[player], movetype::FLY)),
            _ => ("noclip", set_movement(&mut self[player], movetype::NOCLIP)),
        };
        self.reply(slot, format!("{name} {}\n", if on { "ON" } else { "OFF" }));
    }

    pub(super) fn give_goods(&mut self, slot: ClientId, args: &Args) {
        let (player, amount) = (self.edict_of(slot), args.number(2).trunc());
        let is_hipnotic = self.machine.program().global(b"IT_MJOLNIR").is_some();
        let fields = &mut self[player];
        match args.bytes(1).to_ascii_lowercase()[..] {
            [b'6', b'a'] if is_hipnotic => fields.items.set(1 << 16, true),
            [b'9'] if is_hipnotic => fields.items.set(1 << 23, true),
            [b'0'] if is_hipnotic => fields.items.set(1 << 7, true),
            [digit @ b'2'..=b'9'] => fields.items.set(1 << (digit - b'2'), true),
            [b'h', ..] => fields.health = amount,
            [b'a', ..] if amount >= 0.0 && args.count() > 1 => {
                let (_, share, item) =
                    ARMORS.into_iter().find(|&(least, ..)| amount > least).unwrap_or(ARMORS[2]);
                (fields.armorvalue, fields.armortype) = (amount, share);
                fields.items.set(ANY_ARMOR, false);
                fields.items.set(item, true);
            }
            [letter, ..] if let Some((_, names)) = AMMUNITION.iter().find(|(own, _)| *own == letter) => {
                self.give_ammunition(player, names, amount);
            }
            _ => self.reply(slot, "usage: give 2-8, or give h|a|s|n|r|c AMOUNT\n"),
        }
    }

    fn give_ammunition(&mut self, player: Edict, names: &[&str], amount: f32) {
        for name in names {
            if let Some(field) = self.machine.program().field(name.as_bytes()) {
                self.machine.edicts.set_field(player, field.offset, amount);
            }
        }
        // Game code copies this only when the weapon fires or changes.
        let fields = &mut self[player];
        fields.currentammo = match fields.weapon.get() {
            1 | 2 => fields.ammo_shells,
            4 | 8 => fields.ammo_nails,
            16 | 32 => fields.ammo_rockets,
            64 => fields.ammo_cells,
            _ => fields.currentammo,
        };
    }

    /// Takes what `viewpos` prints, brackets and all.
    pub(super) fn set_position(&mut self, slot: ClientId, args: &Args) {
        let words = args.joined(1);
        let words = words.split(|byte| b" ()".contains(byte)).filter(|word| !word.is_empty());
        let numbers: Vec<f32> =
            words.map(|word| temblor_formats::text::leading_number(word) as f32).collect();
        let player = self.edict_of(slot);
        let fields = &mut self[player];
        if !matches!(numbers.len(), 3 | 5 | 6) || !numbers.iter().all(|number| number.is_finite()) {
            let ([x, y, z], [pitch, yaw, roll]) = (fields.origin.to_array(), fields.v_angle.to_array());
            let place = format!("{x:.0} {y:.0} {z:.0} {pitch:.0} {yaw:.0} {roll:.0}");
            return self.reply(slot, format!("usage: setpos X Y Z [PITCH YAW [ROLL]]\nnow: {place}\n"));
        }
        (fields.origin, fields.velocity) = (Vec3::from_slice(&numbers), Vec3::ZERO);
        if let [_, _, _, pitch, yaw, ref roll @ ..] = numbers[..] {
            (fields.angles, fields.fixangle) =
                (Vec3::new(pitch, yaw, roll.first().copied().unwrap_or(0.0)), 1.0);
        }
        if std::mem::replace(&mut fields.movetype, movetype::NOCLIP) != movetype::NOCLIP {
            self.reply(slot, "noclip ON\n");
        }
        self.link(player);
    }
}
