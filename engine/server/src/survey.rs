//! What a mapper is shown of a running game.

use std::ops::ControlFlow;
use std::sync::Arc;

use bstr::BString;
use glam::Vec3;
use temblor_formats::Bsp;
use temblor_formats::bsp::Skyroom;
use temblor_progs::{Edict, Kind};
use temblor_world::{VisibleSet, leafs_touching};

use crate::Server;
use crate::codes::solid;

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
}
