//! The entities that a pusher may move, by where they are and by what they stand on.

use temblor_progs::{Edict, EdictFields, Edicts, Entity};

use super::MOVABLES;
use super::groups::Groups;
use crate::codes::{flag, movetype};
use crate::grid::{Bounds, Grid};

#[derive(Debug)]
pub struct Movables {
    pub grid: Grid,
    riders: Groups,
}

/// What an entity stands on.
fn ground(fields: &EdictFields) -> Option<Entity> {
    fields.flags.any(flag::ON_GROUND).then_some(fields.groundentity)
}

impl Movables {
    pub fn new(world: Bounds) -> Self {
        Self { grid: Grid::new(world), riders: Groups::default() }
    }

    /// Catches up with the edicts. Gives whether that may change the list for those after `after`.
    pub fn refresh(&mut self, edicts: &mut Edicts, after: Edict) -> bool {
        let mut is_news = false;
        edicts.take_changes(MOVABLES, |edict, fields| {
            let fields = fields.filter(|fields| {
                !matches!(fields.movetype, movetype::PUSH | movetype::NONE | movetype::NOCLIP)
            });
            let has_moved = self.grid.place(edict, fields.map(|fields| Bounds::of(&fields)));
            let has_stepped = self.riders.place(edict, fields.and_then(|fields| Some(ground(&fields)?.0)));
            is_news |= (has_moved || has_stepped) && edict > after;
        });
        is_news
    }

    /// Lists, last first, those after `after` that stand on `pusher` or are inside its `reach`.
    /// With each is whether it stands on it.
    pub fn list(
        &self,
        edicts: &Edicts,
        pusher: Edict,
        reach: &Bounds,
        after: Edict,
        list: &mut Vec<(Edict, bool)>,
    ) {
        list.clear();
        list.extend(self.riders.after(pusher.number().into(), after).iter().map(|&rider| (rider, true)));
        self.grid.search(reach, |edict| {
            let bounds = Bounds::of(&edicts[edict]);
            let is_clear = (reach.maxs.cmple(bounds.mins) | reach.mins.cmpge(bounds.maxs)).any();
            if edict > after && !is_clear && ground(&edicts[edict]) != Some(pusher.into()) {
                list.push((edict, false));
            }
        });
        list.sort_unstable_by(|first, second| second.cmp(first));
    }
}
