//! Storage for entities: one flat array of words, the same number for each edict.

use std::cell::Cell;
use std::ops::{Deref, Index, IndexMut};

use bytemuck::{Pod, Zeroable};

use crate::changes::{Changes, Watcher};
use crate::layout::{EdictFields, FIELD_WORDS};

/// The protocol's entity numbers are signed shorts.
const MAX_EDICTS: usize = 32767;
/// Keeps game code with a huge number of fields to 1 GiB.
const MAX_WORDS: usize = 1 << 28;

/// An entity as game code holds it: any number at all. [`Edicts::get`] checks it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Entity(pub u32);

/// An edict that exists, whether in use or free.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Edict(u16);

impl Edict {
    /// Edict 0, which is the map itself.
    pub const WORLD: Self = Self(0);

    /// Its number, for messages.
    #[inline]
    pub fn number(self) -> u16 {
        self.0
    }

    /// Its number, for tables.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl From<Edict> for Entity {
    #[inline]
    fn from(edict: Edict) -> Self {
        Self(edict.0.into())
    }
}

impl PartialEq<Edict> for Entity {
    #[inline]
    fn eq(&self, edict: &Edict) -> bool {
        *self == Self::from(*edict)
    }
}

/// All the fields of one edict. Dereferences to those that the engine knows.
#[derive(Debug, Clone, Copy)]
pub struct Fields<'a>(&'a [u32]);

impl Fields<'_> {
    /// The one-word field at `offset`, or zero if there is none.
    #[inline]
    pub fn get<T: Pod>(self, offset: usize) -> T {
        bytemuck::cast(self.0.get(offset).copied().unwrap_or(0))
    }
}

impl Deref for Fields<'_> {
    type Target = EdictFields;

    #[inline]
    fn deref(&self) -> &EdictFields {
        &bytemuck::cast_slice(&self.0[..FIELD_WORDS])[0]
    }
}

/// All edicts. Indexing gives the fields that the engine knows.
#[derive(Debug, Clone)]
pub struct Edicts {
    pub(crate) words: Vec<u32>,
    pub(crate) stride: usize,
    /// 2^48 over `stride`, rounded up. Multiplying by it finds a word's edict sooner than dividing does.
    pub(crate) per_stride: u64,
    pub(crate) changes: Box<Changes>,
    free: Vec<bool>,
    listed: Cell<u64>,
}

impl Edicts {
    /// Starts with the world alone.
    pub(crate) fn new(stride: usize) -> Self {
        let per_stride = (1_u64 << 48).div_ceil(stride as u64);
        let (changes, listed) = (bytemuck::zeroed_box(), Cell::new(0));
        Self { words: vec![0; stride], stride, per_stride, changes, free: vec![false], listed }
    }

    /// How many there are, free ones included.
    #[inline]
    pub fn count(&self) -> usize {
        self.free.len()
    }

    /// The edict with this number, if there is one.
    #[inline]
    pub fn get(&self, entity: Entity) -> Option<Edict> {
        ((entity.0 as usize) < self.count()).then_some(Edict(entity.0 as u16))
    }

    /// The edict that a field refers to; a wild value counts as the world.
    #[inline]
    pub fn resolve(&self, entity: Entity) -> Edict {
        self.get(entity).unwrap_or_default()
    }

    /// Every edict that exists now, in order. The iterator borrows nothing, so they may change meanwhile.
    pub fn all(&self) -> impl DoubleEndedIterator<Item = Edict> + use<> {
        self.listed.update(|listed| listed + self.count() as u64);
        (0..self.count() as u16).map(Edict)
    }

    /// The edicts in use that come after `edict`.
    pub fn after(&self, edict: Edict) -> impl Iterator<Item = Edict> {
        (edict.0 + 1..self.count() as u16).map(Edict).filter(|&later| {
            self.listed.update(|listed| listed + 1);
            !self.is_free(later)
        })
    }

    /// Visits, in order, each edict that has been added, freed or written to since `watcher` last asked.
    /// It is given with its fields, or with `None` if it is free.
    #[inline]
    pub fn take_changes(&mut self, watcher: Watcher, mut visit: impl FnMut(Edict, Option<Fields>)) {
        self.changes.take(watcher, self.free.len(), |index| {
            self.listed.update(|listed| listed + 1);
            let fields = Fields(&self.words[index * self.stride..][..self.stride]);
            visit(Edict(index as u16), (!self.free[index]).then_some(fields));
        });
    }

    /// How many edicts the three methods above have gone through in all: a measure of work that is the same
    /// on every machine.
    pub fn listed(&self) -> u64 {
        self.listed.get()
    }

    /// Adds a zeroed edict, unless there are too many.
    pub fn push(&mut self) -> Option<Edict> {
        if self.count() == MAX_EDICTS || self.words.len() + self.stride > MAX_WORDS {
            return None;
        }
        self.words.resize(self.words.len() + self.stride, 0);
        self.changes.note(self.count());
        self.free.push(false);
        Some(Edict(self.count() as u16 - 1))
    }

    /// Forgets every edict but the world, which is zeroed. Older handles must not be used afterwards.
    pub fn reset(&mut self) {
        *self = Self::new(self.stride);
    }

    /// Whether the edict has been removed. Its fields stay readable.
    #[inline]
    pub fn is_free(&self, edict: Edict) -> bool {
        self.free[edict.index()]
    }

    /// Marks the edict as removed.
    pub fn mark_free(&mut self, edict: Edict) {
        self.changes.note(edict.index());
        self.free[edict.index()] = true;
    }

    /// Zeroes the edict and marks it as in use.
    pub fn clear(&mut self, edict: Edict) {
        self.words_mut(edict).fill(0);
        self.free[edict.index()] = false;
    }

    /// Gives one edict all the fields of another.
    pub fn copy(&mut self, from: Edict, to: Edict) {
        self.changes.note(to.index());
        let start = from.index() * self.stride;
        self.words.copy_within(start..start + self.stride, to.index() * self.stride);
    }

    /// The one-word field at `offset`, or zero if there is none.
    #[inline]
    pub fn field<T: Pod>(&self, edict: Edict, offset: usize) -> T {
        Fields(self.words(edict)).get(offset)
    }

    /// Sets the one-word field at `offset`, if there is one.
    pub fn set_field<T: Pod>(&mut self, edict: Edict, offset: usize, value: T) {
        if let Some(word) = self.words_mut(edict).get_mut(offset) {
            *word = bytemuck::cast(value);
        }
    }

    #[inline]
    pub(crate) fn words(&self, edict: Edict) -> &[u32] {
        &self.words[edict.index() * self.stride..][..self.stride]
    }

    pub(crate) fn words_mut(&mut self, edict: Edict) -> &mut [u32] {
        self.changes.note(edict.index());
        &mut self.words[edict.index() * self.stride..][..self.stride]
    }
}

impl Default for Edicts {
    /// The world alone, with only the fields that the engine knows.
    fn default() -> Self {
        Self::new(FIELD_WORDS)
    }
}

impl Index<Edict> for Edicts {
    type Output = EdictFields;

    #[inline]
    fn index(&self, edict: Edict) -> &EdictFields {
        let start = edict.index() * self.stride;
        &bytemuck::cast_slice(&self.words[start..start + FIELD_WORDS])[0]
    }
}

impl IndexMut<Edict> for Edicts {
    #[inline]
    fn index_mut(&mut self, edict: Edict) -> &mut EdictFields {
        self.changes.note(edict.index());
        let start = edict.index() * self.stride;
        &mut bytemuck::cast_slice_mut(&mut self.words[start..start + FIELD_WORDS])[0]
    }
}
