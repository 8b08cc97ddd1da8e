//! What a mapper is shown of a running game, and what is kept of the player when its map is loaded anew.

use std::ops::ControlFlow;
use std::sync::Arc;

use bstr::BString;
use glam::Vec3;
use temblor_console::Console;
use temblor_formats::Bsp;
use temblor_formats::bsp::Skyroom;
use temblor_progs::{Edict, Kind};
use temblor_world::{VisibleSet, leafs_touching};

use crate::Server;
use crate::codes::{flag, movetype, solid};

/// Half of the size of the box that stands for an entity with none.
const POINT_REACH: f32 = 4.0;

/// An entity's box.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Marker {
    pub edict: Edict,
    pub mins: Vec3,
    pub maxs: Vec3,
    pub kind: MarkerKind,
}

/// What an entity is, at a glance.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MarkerKind {
    /// It can be hurt, and has health left.
    Living,
    /// A door, a lift or a wall.
    Brush,
    /// Any other with a model.
    Shown,
    Trigger,
    Other,
}

/// Where a player is, and which cheats are on.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Stance {
    origin: Vec3,
    movetype: f32,
    cheats: i32,
}

impl Server {
    /// The map, as it was when the level began.
    pub fn world(&self) -> &Arc<Bsp> {
        &self.level.precache.map
    }

    /// Has clients sent what can be seen from `skyroom`, in place of the map's own.
    pub fn set_skyroom(&mut self, skyroom: Option<Skyroom>) {
        self.level.skyroom = skyroom;
    }

    /// The boxes of all entities but the world, or only of those that may be seen from `eye`.
    pub fn markers(&self, eye: Option<Vec3>) -> Vec<Marker> {
        let mut markers: Vec<_> = self.entities().skip(1).map(|edict| self.marker(edict)).collect();
        if let Some(eye) = eye {
            let mut visible = VisibleSet::default();
            visible.look_from_around(self.world(), eye);
            let stop_if_seen = |leaf| {
                if visible.contains(leaf) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            markers.retain(|marker| {
                leafs_touching(self.world(), marker.mins - 1.0, marker.maxs + 1.0, stop_if_seen).is_break()
            });
        }
        markers
    }

    fn marker(&self, edict: Edict) -> Marker {
        let fields = &self.machine.edicts[edict];
        let kind = match fields.solid {
            _ if fields.takedamage != 0.0 && fields.health > 0.0 => MarkerKind::Living,
            solid::BSP => MarkerKind::Brush,
            _ if fields.modelindex != 0.0 => MarkerKind::Shown,
            solid::TRIGGER => MarkerKind::Trigger,
            _ => MarkerKind::Other,
        };
        let reach = if fields.mins == fields.maxs { POINT_REACH } else { 0.0 };
        let (mins, maxs) = (fields.origin + fields.mins - reach, fields.origin + fields.maxs + reach);
        Marker { edict, mins, maxs, kind }
    }

    /// The entities that `edict` has for targets, and those that have it for one. Mods number further fields, such
    /// as `target2`, and those count too.
    pub fn links(&self, edict: Edict) -> [Vec<Marker>; 2] {
        let Some(edict) = self.machine.edicts.get(edict.into()) else { return Default::default() };
        let offsets_of = |stems: &[&[u8]]| -> Vec<usize> {
            let is_named = |name: &[u8]| {
                stems
                    .iter()
                    .filter_map(|stem| name.strip_prefix(*stem))
                    .any(|rest| rest.iter().all(u8::is_ascii_digit))
            };
            let fields = self
                .machine
                .program()
                .fields()
                .filter(|(name, field)| field.kind == Kind::String && is_named(name));
            fields.map(|(_, field)| field.offset).collect()
        };
        let (targets, names) = (offsets_of(&[b"target", b"killtarget"]), offsets_of(&[b"targetname"]));
        let text = |edict, offset| self.machine.strings.get(self.machine.edicts.field(edict, offset));
        [(&targets, &names), (&names, &targets)].map(|(ours, theirs)| {
            let words: Vec<_> =
                ours.iter().map(|&offset| text(edict, offset)).filter(|word| !word.is_empty()).collect();
            let is_linked =
                |&other: &Edict| theirs.iter().any(|&offset| words.contains(&text(other, offset)));
            self.entities().skip(1).filter(is_linked).map(|other| self.marker(other)).collect()
        })
    }

    /// An entity's fields, as `edict` prints them.
    pub fn describe(&self, edict: Edict) -> Option<BString> {
        Some(self.machine.describe(self.machine.edicts.get(edict.into())?))
    }

    /// How a [player](Server::player) stands.
    pub fn stance(&self, player: Edict) -> Stance {
        let fields = &self.machine.edicts[player];
        let flies = [movetype::NOCLIP, movetype::FLY].contains(&fields.movetype);
        Stance {
            origin: fields.origin,
            movetype: if flies { fields.movetype } else { movetype::WALK },
            cheats: fields.flags.get() & (flag::GOD | flag::NO_TARGET),
        }
    }

    /// Puts a player as `stance` says. If that is now inside something, it turns `noclip` on and returns false.
    pub fn take_stance(&mut self, player: Edict, stance: Stance, console: &mut Console) -> bool {
        let mut game = self.game(console);
        let fields = &mut game[player];
        (fields.origin, fields.oldorigin, fields.velocity) = (stance.origin, stance.origin, Vec3::ZERO);
        fields.movetype = stance.movetype;
        fields.flags.set(stance.cheats, true);
        fields.flags.set(flag::ON_GROUND, false);
        game.link(player);
        let is_free = stance.movetype == movetype::NOCLIP || game.stuck_in(player).is_none();
        if !is_free {
            game[player].movetype = movetype::NOCLIP;
        }
        is_free
    }
}
