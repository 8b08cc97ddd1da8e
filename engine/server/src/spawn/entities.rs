//! Gives each entity of the map's text its fields, and hands it to game code.

use std::borrow::Cow;

use bstr::{BString, ByteSlice};
use glam::Vec3;
use rustc_hash::FxHashSet;
use temblor_console::common::DEATHMATCH;
use temblor_formats::entities;
use temblor_progs::{Edict, Owner, ValueError};

use crate::Error;
use crate::game::Game;

/// Bits of `.spawnflags` that leave an entity out, for each skill.
const NOT_IN_SKILL: [i32; 4] = [256, 512, 1024, 1024];
const NOT_IN_DEATHMATCH: i32 = 2048;

/// An entity of the map for which the game code has no spawn function.
#[derive(Debug, Clone, PartialEq)]
pub struct Unspawned {
    pub classname: BString,
    /// Such as `*3`; empty if it has none.
    pub model: BString,
    pub origin: Vec3,
    pub angles: Vec3,
}

/// In entity text `\n` is a line break, and a backslash swallows any other character after it.
pub fn unescape(text: &[u8]) -> Cow<'_, [u8]> {
    if !text.contains(&b'\\') {
        return text.into();
    }
    let mut bytes = text.iter().copied();
    let next =
        || bytes.next().map(|byte| if byte == b'\\' && bytes.next() == Some(b'n') { b'\n' } else { byte });
    std::iter::from_fn(next).collect()
}

impl Game<'_> {
    pub(super) fn spawn_entities(&mut self, text: &[u8], no_monsters: bool) -> Result<(), Error> {
        let blocks = entities::parse(text).map_err(|fault| self.map_error(fault))?;
        let is_deathmatch = self.console.variables.flag(&DEATHMATCH);
        let left_out =
            if is_deathmatch { NOT_IN_DEATHMATCH } else { NOT_IN_SKILL[usize::from(self.level.skill)] };
        let mut reported = FxHashSet::default();
        for (index, block) in blocks.iter().enumerate() {
            let edict = if index == 0 { Edict::WORLD } else { self.spawn()? };
            let filled = self.fill(edict, block);
            filled.map_err(|fault| self.map_error(format_args!("entity {index}: {fault}")))?;
            let class = self.text(self[edict].classname);
            let is_unwanted =
                self[edict].spawnflags.any(left_out) || (no_monsters && class.starts_with(b"monster_"));
            match self.machine.program().function(class) {
                _ if is_unwanted && index > 0 => self.remove(edict),
                Some(function) => {
                    // Between two entities is a safe place to cut what game code writes for joining clients.
                    self.level.signon();
                    self.call(function, edict)?;
                }
                None => self.leave_unspawned(edict, &mut reported),
            }
        }
        Ok(())
    }

    /// Each class is `reported` once.
    fn leave_unspawned(&mut self, edict: Edict, reported: &mut FxHashSet<BString>) {
        let fields = &self[edict];
        let (classname, model) = (BString::from(self.text(fields.classname)), self.text(fields.model).into());
        let entity = Unspawned { classname, model, origin: fields.origin, angles: fields.angles };
        if reported.insert(entity.classname.clone()) {
            let (class, [x, y, z]) = (&entity.classname, entity.origin.to_array());
            self.console.print_line(format_args!("No spawn function for \"{class}\", first at {x} {y} {z}"));
        }
        if edict != Edict::WORLD {
            self.level.unspawned.push(entity);
            self.remove(edict);
        }
    }

    /// Sets fields from a block of the map's entity text. Keys that the game code does not have are skipped.
    fn fill(&mut self, edict: Edict, block: &entities::Entity) -> Result<(), ValueError> {
        for &(key, value) in &block.pairs {
            let (name, value): (&[u8], _) = match key.as_bytes() {
                // These are for the map's compilers.
                [b'_', ..] => continue,
                // Editors write a lone yaw as `angle`, and `light` is taken by the function of that name.
                b"angle" => (b"angles", [b"0 ", value.as_bytes()].concat().into()),
                b"light" => (b"light_lev", unescape(value)),
                name => (name, unescape(value)),
            };
            if let Some(field) = self.machine.program().field(name) {
                self.machine.set_value(Owner::Edict(edict), field, &value)?;
            }
        }
        Ok(())
    }

    fn map_error(&self, fault: impl std::fmt::Display) -> Error {
        Error::Map { map: self.level.name.clone(), fault: fault.to_string() }
    }
}
