use std::collections::hash_map::Entry;
use std::hash::Hash;

use rustc_hash::FxHashMap;

/// Keeps what was used lately. When the young generation has outgrown its budget, the old one is dropped.
pub(super) struct Cache<K, V> {
    /// With each value's cost.
    young: FxHashMap<K, (V, usize)>,
    old: FxHashMap<K, (V, usize)>,
    spent: usize,
    budget: usize,
}

impl<K: Hash + Eq, V> Cache<K, V> {
    pub fn new(budget: usize) -> Self {
        Self { young: FxHashMap::default(), old: FxHashMap::default(), spent: 0, budget }
    }

    /// The value for `key`. If there is none, `make` gives it and its cost.
    pub fn get(&mut self, key: K, make: impl FnOnce() -> (V, usize)) -> &mut V {
        if self.spent > self.budget {
            self.old = std::mem::take(&mut self.young);
            self.spent = 0;
        }
        match self.young.entry(key) {
            Entry::Occupied(known) => &mut known.into_mut().0,
            Entry::Vacant(room) => {
                let (value, cost) = self.old.remove(room.key()).unwrap_or_else(make);
                self.spent += cost;
                &mut room.insert((value, cost)).0
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_in_use_stays_and_the_rest_is_dropped() {
        let mut cache = Cache::new(10);
        for step in 1..1000 {
            assert_eq!(*cache.get(0, || (step, 1)), 1);
            cache.get(step, || (step, 1));
        }
        assert!(cache.young.len() + cache.old.len() <= 22);
    }
}
