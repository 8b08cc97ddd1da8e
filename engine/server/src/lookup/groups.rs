//! Edicts sorted into groups by a number.

use rustc_hash::FxHashMap;
use temblor_progs::Edict;

#[derive(Debug, Default)]
pub struct Groups {
    /// By edict.
    keys: Vec<Option<u32>>,
    /// Groups that empty are kept, so that filling them again allocates nothing.
    members: FxHashMap<u32, Vec<Edict>>,
}

impl Groups {
    /// Moves an edict to a group, or to none. Gives whether that changed anything.
    #[inline]
    pub fn place(&mut self, edict: Edict, key: Option<u32>) -> bool {
        if self.keys.len() <= edict.index() {
            self.keys.resize(edict.index() + 1, None);
        }
        let old = std::mem::replace(&mut self.keys[edict.index()], key);
        if old == key {
            return false;
        }
        if let Some(group) = old.and_then(|old| self.members.get_mut(&old)) {
            group.remove(group.partition_point(|&member| member < edict));
        }
        if let Some(group) = key.map(|key| self.members.entry(key).or_default()) {
            group.insert(group.partition_point(|&member| member < edict), edict);
        }
        true
    }

    /// The members of a group that come after `edict`, in order.
    pub fn after(&self, key: u32, edict: Edict) -> &[Edict] {
        self.members.get(&key).map_or(&[], |group| &group[group.partition_point(|&member| member <= edict)..])
    }
}
